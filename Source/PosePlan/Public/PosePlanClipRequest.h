#pragma once

#include "CoreMinimal.h"
#include "Delegates/Delegate.h"

class FPosePlanClipRequest;
struct FPosePlanRustRequest;

DECLARE_DELEGATE_OneParam(FPosePlanLoadClip, const TSharedRef<FPosePlanClipRequest>&);

/** A wish for the bytes of one clip from `poseplan cook`. One thread at a time may use it. Destroyed unanswered, it fails. */
class POSEPLAN_API FPosePlanClipRequest
{
public:
	/** Bind it to supply clips your own way. It is called on the game thread. Unbound, Content/PosePlanClips/ID.cooked is read. */
	static FPosePlanLoadClip& OnLoad();

	explicit FPosePlanClipRequest(const TSharedRef<FPosePlanRustRequest>& InRequest);

	/** As it was given to PlayCookedClip, so possibly by a stranger. */
	const FString& GetClipId() const;

	int64 GetRevision() const;

	/** Once false, always false: loading may stop. */
	bool IsWanted() const;

	/** Checks and fits the clip on this thread, and keeps no reference to the bytes. Only the first answer counts. */
	void Complete(TConstArrayView<uint8> Artifact);

	void Fail(const FString& Cause);

private:
	TSharedRef<FPosePlanRustRequest> Request;
	FString ClipId;
	int64 Revision;
};
