#include "PosePlanClipRequest.h"

#include "PosePlanConvert.h"

FPosePlanLoadClip& FPosePlanClipRequest::OnLoad()
{
	static FPosePlanLoadClip Delegate;
	return Delegate;
}

FPosePlanClipRequest::FPosePlanClipRequest(const TSharedRef<FPosePlanRustRequest>& InRequest)
	: Request(InRequest)
	, ClipId(PosePlan::ToText(InRequest->Request->asset()))
	, Revision(static_cast<int64>(InRequest->Request->revision()))
{
}

const FString& FPosePlanClipRequest::GetClipId() const
{
	return ClipId;
}

int64 FPosePlanClipRequest::GetRevision() const
{
	return Revision;
}

bool FPosePlanClipRequest::IsWanted() const
{
	return Request->Request->is_wanted();
}

void FPosePlanClipRequest::Complete(TConstArrayView<uint8> Artifact)
{
	Request->Request->complete(PosePlan::ToSlice(Artifact));
}

void FPosePlanClipRequest::Fail(const FString& Cause)
{
	const TArray<uint8> Utf8 = PosePlan::ToUtf8(Cause);
	Request->Request->fail(PosePlan::ToSlice(Utf8));
}
