#pragma once

#include "CoreMinimal.h"
#include "UObject/StrongObjectPtr.h"

class UAnimMontage;
class UAnimSequence;
class UAnimSequenceBase;
class UBlendSpace;
class UMirrorDataTable;
class UPosePlanAsset;
class UPosePlanTestNotify;
class UPosePlanTestNotifyState;
class USkeletalMesh;
class USkeleton;

namespace PosePlanTests
{
struct FTestBone
{
	FName Name;
	FName Parent;
	FTransform Reference;
};

struct FTestTrack
{
	FName Bone;

	/** One for each frame, and one more. */
	TArray<FTransform> Keys;
};

/** A straight line over the whole clip. */
struct FTestCurve
{
	FName Name;
	float First = 0.0f;
	float Last = 0.0f;
};

struct FTestKeys
{
	static constexpr int32 FramesPerSecond = 30;

	int32 Frames = FramesPerSecond;
	TArray<FTestTrack> Tracks;
	TArray<FTestCurve> Curves;
};

/** root, pelvis, spine_01, spine_02, head, and on sides _l and _r: upperarm, lowerarm, hand, finger, thigh, calf, foot. */
POSEPLANTESTS_API TArray<FTestBone> HumanBones();

/** The same bones, each longer by its own amount and turned a little. */
POSEPLANTESTS_API TArray<FTestBone> WithOtherProportions(TArray<FTestBone> Bones);

/** Without one bone and all below it. */
POSEPLANTESTS_API TArray<FTestBone> WithoutBone(const TArray<FTestBone>& Bones, FName Bone);

/** A loop in which every bone but the root turns, moves and scales in its own way. Each seed gives another. */
POSEPLANTESTS_API FTestKeys SwayKeys(const TArray<FTestBone>& Bones, int32 Seed, const TArray<FTestCurve>& Curves = {}, int32 Frames = 30);

/** Moves the root evenly, by Travel over the whole clip. */
POSEPLANTESTS_API FTestKeys WithTravel(FTestKeys Keys, const FVector& Travel);

/** Replaces $0 to $9 with the assets, as a plan names them: { asset = "PATH" }. */
POSEPLANTESTS_API FString NameAssets(const FString& Text, const TArray<const UObject*>& Assets);

POSEPLANTESTS_API UPosePlanTestNotify* AddNotify(UAnimSequenceBase& Sequence, FName Name, float Time);
POSEPLANTESTS_API UPosePlanTestNotifyState* AddNotifyState(UAnimSequenceBase& Sequence, FName Name, float Time, float Duration);
POSEPLANTESTS_API void AddMarker(UAnimSequence& Sequence, FName Name, float Time);

/** Makes assets, each in a clean package of its own under /Temp, and keeps them from garbage collection while it lives. */
class POSEPLANTESTS_API FTestAssets
{
public:
	USkeleton* MakeSkeleton(const TArray<FTestBone>& Bones);

	/** Add virtual bones to the skeleton first. Each of DroppedByLOD adds a level without that bone and all below it. */
	USkeletalMesh* MakeMesh(USkeleton& Skeleton, const TArray<FTestBone>& Bones, const TArray<FName>& DroppedByLOD = {});

	/** Its blends are linear. */
	UAnimMontage* MakeMontage(UAnimSequence& Sequence, FName Slot, float BlendSeconds = 0.0f, int32 Loops = 1);

#if WITH_EDITOR
	UAnimSequence* MakeSequence(USkeleton& Skeleton, const FTestKeys& Keys);

	/** Replaces the keys of the tracks and curves that are named. */
	static void SetKeys(UAnimSequence& Sequence, const FTestKeys& Keys);

	/** With no samples, and axes from 0 to 100. */
	UBlendSpace* MakeBlendSpace(USkeleton& Skeleton, int32 NumAxes);

	/** It pairs each bone that ends in _l with the one that ends in _r, across Y. */
	UMirrorDataTable* MakeMirrorTable(USkeleton& Skeleton);

	/** The text goes through NameAssets. Whether it compiled is the caller's to check. */
	UPosePlanAsset* MakePlan(const FString& Text, const TArray<const UObject*>& Assets);
#endif

	void Keep(UObject* Object);

	/** From now on only the object's users keep it. */
	void Release(const UObject* Object);

private:
	template <typename AssetType>
	AssetType* MakeAsset(const TCHAR* Kind);

	TArray<TStrongObjectPtr<UObject>> Kept;
};
} // namespace PosePlanTests
