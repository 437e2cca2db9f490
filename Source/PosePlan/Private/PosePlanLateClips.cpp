#include "PosePlanLateClips.h"

#include "Engine/AssetManager.h"
#include "Engine/StreamableManager.h"
#include "HAL/FileManager.h"
#include "Misc/Char.h"
#include "Misc/FileHelper.h"
#include "Misc/PackageName.h"
#include "Misc/Paths.h"
#include "PosePlanClipRequest.h"
#include "UObject/SoftObjectPath.h"

namespace PosePlan
{
/** An id may come from a stranger, and must not name a file outside the folder. */
static bool IsSafeClipId(const FString& Id)
{
	for (int32 Index = 0; Index < Id.Len(); ++Index)
	{
		const TCHAR Letter = Id[Index];
		if (!FChar::IsAlnum(Letter) && Letter != TEXT('_') && Letter != TEXT('-') && Letter != TEXT('.') && Letter != TEXT('/'))
		{
			return false;
		}
	}
	return !Id.IsEmpty() && Id[0] != TEXT('/') && !Id.Contains(TEXT("..")) && FPaths::ValidatePath(Id);
}

/** A task, since the engine abandons its thread pool's queue before modules shut down, and waiting for that would hang. */
template <typename BodyType>
static UE::Tasks::FTask LaunchJob(BodyType&& Body)
{
	return UE::Tasks::Launch(TEXT("PosePlanLateClip"), Forward<BodyType>(Body), UE::Tasks::ETaskPriority::BackgroundNormal);
}

static void ReadClipFile(FPosePlanClipRequest& Request, const FString& Path)
{
	if (!Request.IsWanted())
	{
		return;
	}
	TArray<uint8> Bytes;
	if (FFileHelper::LoadFileToArray(Bytes, *Path, FILEREAD_Silent))
	{
		Request.Complete(Bytes);
	}
	else
	{
		Request.Fail(FString::Printf(TEXT("%s could not be read"), *Path));
	}
}
} // namespace PosePlan

FPosePlanLateClips& FPosePlanLateClips::Get()
{
	static FPosePlanLateClips Instance;
	return Instance;
}

TSharedRef<FPosePlanMountedAssets> FPosePlanLateClips::Serve(const poseplan::Binder& Binder)
{
	TSharedPtr<FPosePlanMountedAssets> Assets = Mounted.Pin();
	if (!Assets.IsValid())
	{
		Assets = MakeShared<FPosePlanMountedAssets>();
		Mounted = Assets;
	}
	if (Binders.IsEmpty())
	{
		Ticker = FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateRaw(this, &FPosePlanLateClips::Tick), 0.0f);
	}
	Binders.AddUnique(&Binder);
	StartRequests(Binder);
	return Assets.ToSharedRef();
}

void FPosePlanLateClips::Shutdown()
{
	if (!Binders.IsEmpty())
	{
		FTSTicker::RemoveTicker(Ticker);
	}
	for (const UE::Tasks::FTask& Job : Jobs)
	{
		Job.Wait();
	}
	Binders.Empty();
	Jobs.Empty();
	Mounts.Empty();
	FPosePlanClipRequest::OnLoad().Unbind();
}

bool FPosePlanLateClips::Tick(float /*DeltaSeconds*/)
{
	Jobs.RemoveAll([](const UE::Tasks::FTask& Job) { return Job.IsCompleted(); });

	// A copy, since a game's loader may play another clip.
	for (const poseplan::Binder* Binder : TArray<const poseplan::Binder*>(Binders))
	{
		StartRequests(*Binder);
	}
	Mounts.RemoveAll([this](const FMount& Mount) { return FinishMount(Mount); });
	return true;
}

void FPosePlanLateClips::StartRequests(const poseplan::Binder& Binder)
{
	for (;;)
	{
		rust::Box<poseplan::Request> Next = Binder.next_request();
		const poseplan::RequestKind Kind = Next->kind();
		if (Kind == poseplan::RequestKind::Nothing)
		{
			return;
		}
		const TSharedRef<FPosePlanClipRequest> Request = MakeShared<FPosePlanClipRequest>(MakeShared<FPosePlanRustRequest>(MoveTemp(Next)));
		if (Kind == poseplan::RequestKind::Load)
		{
			StartLoad(Request);
		}
		else
		{
			StartMount(Request);
		}
	}
}

void FPosePlanLateClips::StartLoad(const TSharedRef<FPosePlanClipRequest>& Request)
{
	if (FPosePlanClipRequest::OnLoad().ExecuteIfBound(Request))
	{
		return;
	}
	if (!PosePlan::IsSafeClipId(Request->GetClipId()))
	{
		Request->Fail(TEXT("its id is not a path inside Content/PosePlanClips, made of letters, digits, '_', '-', '.' and '/'"));
		return;
	}
	const FString Path = FPaths::ProjectContentDir() / TEXT("PosePlanClips") / (Request->GetClipId() + TEXT(".cooked"));
	Jobs.Add(PosePlan::LaunchJob([Request, Path]() { PosePlan::ReadClipFile(*Request, Path); }));
}

void FPosePlanLateClips::StartMount(const TSharedRef<FPosePlanClipRequest>& Request)
{
	FString Path = Request->GetClipId();
	if (!Path.Contains(TEXT(".")))
	{
		Path += TEXT(".") + FPackageName::GetShortName(Path);
	}
	if (Path.Len() >= NAME_SIZE || !FPackageName::IsValidLongPackageName(FPackageName::ObjectPathToPackageName(Path), true))
	{
		Request->Fail(TEXT("it is not the path of an asset, such as /Game/Props/Sword"));
		return;
	}
	FMount& Mount = Mounts.AddDefaulted_GetRef();
	Mount.Request = Request;
	Mount.Handle = UAssetManager::GetStreamableManager().RequestAsyncLoad(FSoftObjectPath(Path));
}

bool FPosePlanLateClips::FinishMount(const FMount& Mount)
{
	const TSharedPtr<FPosePlanMountedAssets> Assets = Mounted.Pin();
	if (!Assets.IsValid() || !Mount.Request->IsWanted())
	{
		return true;
	}
	if (Mount.Handle.IsValid() && Mount.Handle->IsLoadingInProgress())
	{
		return false;
	}
	if (!Mount.Handle.IsValid() || Mount.Handle->GetLoadedAsset() == nullptr)
	{
		Mount.Request->Fail(TEXT("the engine could not load it"));
		return true;
	}
	Assets->Handles.Add(Mount.Request->GetClipId(), Mount.Handle);

	// The last answer packs the clip, which is too slow for the game thread.
	Jobs.Add(PosePlan::LaunchJob([Request = Mount.Request]() { Request->Complete(TConstArrayView<uint8>()); }));
	return true;
}
