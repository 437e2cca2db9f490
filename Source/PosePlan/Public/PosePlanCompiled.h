#pragma once

#include "Animation/AnimTypes.h"
#include "CoreMinimal.h"
#include "UObject/Object.h"

#include "PosePlanCompiled.generated.h"

class UAnimSequence;
class UAnimSequenceBase;
class USkeleton;
struct FPosePlanRustPlan;

/** The kinds of thing that a plan names. Each kind is numbered from 0. */
enum class EPosePlanPart : uint8
{
	Bone,
	Curve,
	Parameter,
	Clip,
	Mask,
	Layer,
	Slot,
	PoseSnapshot,
	Montage,
	Warp,
	GroundProbe,
	Count
};

/** What the engine still has to know about one asset that a plan names. */
USTRUCT()
struct POSEPLAN_API FPosePlanClipLink
{
	GENERATED_BODY()

	/** Exactly as the plan names it. */
	UPROPERTY()
	FString Asset;

	/** The sequence's path name, which recognises it in a montage without keeping it loaded. */
	UPROPERTY()
	FString ObjectPath;

	/** Set only for a clip that the engine samples. */
	UPROPERTY()
	TObjectPtr<UAnimSequence> Sequence;

	/** In the order in which they were baked. */
	UPROPERTY()
	TArray<FAnimNotifyEvent> Notifies;

	void CopyNotifyObjectsInto(UObject& Outer);
};

/** One loaded plan. It never changes, so any thread may read it. */
UCLASS(Transient)
class POSEPLAN_API UPosePlanCompiled : public UObject
{
	GENERATED_BODY()

public:
	/** Null, with the cause in OutError, if the artifact is refused. Only an editor keeps a copy of the bytes. */
	static UPosePlanCompiled* Create(TConstArrayView<uint8> Artifact, const TArray<FPosePlanClipLink>& Links, FString& OutError);

	/** The plan that a skeleton's meshes play when none is chosen. Game thread. Null, and logged, if it is refused. */
	static UPosePlanCompiled* GetStock(const USkeleton& Skeleton);

	const TArray<FName>& GetNames(EPosePlanPart Part) const;

	/** INDEX_NONE if the plan has no such part. */
	int32 Find(EPosePlanPart Part, FName PartName) const;

	/** An enum parameter's names, in order. Any other parameter has none. */
	const TArray<FName>& GetChoices(int32 Parameter) const;

	/** One of its montages' sections, in order. */
	const TArray<FName>& GetSections(int32 Montage) const;

	/** The clip that was baked from this asset unchanged, or INDEX_NONE. It neither allocates nor compares text. */
	int32 FindBakedClip(const UAnimSequenceBase& Asset) const;

	/** Null for a clip or a montage that came from no asset. */
	const FPosePlanClipLink* FindLink(int32 Clip) const;
	const FPosePlanClipLink* FindMontageLink(int32 Montage) const;

	/** One of a clip's notifies, by its place among those that the plan kept. Null if the clip came from no asset. */
	const FAnimNotifyEvent* FindNotify(int32 Clip, int32 Notify) const;

	/** Whether a node's input pose can show. */
	bool HasInputLayer() const;

	/** The plan's curves in the order in which the engine keeps curves. */
	const TArray<int32>& GetSortedCurves() const;

	const FPosePlanRustPlan& GetRustPlan() const;

	/** For recordings. It is empty in a game, and for the stock plan. */
	const TArray<uint8>& GetArtifact() const { return KeptArtifact; }

private:
	struct FNameTable
	{
		TArray<FName> Names;
		TMap<FName, int32> Indices;
	};

	static UPosePlanCompiled* Adopt(const TSharedRef<FPosePlanRustPlan>& Loaded, FString& OutError);
	void ReadChoices();
	void ReadSections();
	void LinkClips(const TArray<FPosePlanClipLink>& Links);
	void LinkNotifies();
	void LinkMontages();

	UPROPERTY()
	TArray<FPosePlanClipLink> ClipLinks;

	TSharedPtr<FPosePlanRustPlan> RustPlan;
	TArray<uint8> KeptArtifact;
	TArray<FNameTable> Tables;
	TArray<TArray<FName>> Choices;
	TArray<TArray<FName>> Sections;
	TArray<int32> SortedCurves;
	TArray<int32> LinkOfClip;
	TArray<TArray<int32>> NotifiesOfClip;
	TArray<int32> LinkOfMontage;
	TMap<FName, TMap<FName, int32>> BakedClipsByPackage;
};
