#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR
#include "PosePlanTestWorld.h"

class UAnimSequence;
class UPosePlanAsset;

namespace PosePlanTests
{
/** A world for specs of the plan asset. No plan from another spec is loaded beside it, and none of its own outlives it. */
class POSEPLANTESTS_API FEditorWorld : public FTestWorld
{
public:
	FEditorWorld();
	~FEditorWorld();

	UAnimSequence& MakeSway(int32 Seed);

	/** A plan that plays one clip, without loss. Its clip is on line 6, and Options goes after the clip's file. */
	FString OneClipText(const UAnimSequence& Sequence, const FString& Options = FString()) const;
	UPosePlanAsset& MakeOneClipPlan(const UAnimSequence& Sequence, const FString& Options = FString());

	/** Imports a file as the Content Browser would. Null if it is refused. */
	UPosePlanAsset* Import(const FString& Filename);

	/** Takes over an asset that the editor would have kept. */
	UPosePlanAsset* Adopt(UPosePlanAsset* Plan);

	/** Checks a new character's pose after some frames against the engine's own pose of Sequence. */
	bool TestPlays(FAutomationTestBase& Test, const FString& What, UPosePlanAsset& Plan, const UAnimSequence& Sequence);

private:
	TArray<UPosePlanAsset*> ToDiscard;
};

POSEPLANTESTS_API FString NewPackageName();

/** Passes the time that the editor needs to notice changed files and clips. */
POSEPLANTESTS_API void LetEditorCatchUp();

/** Tells an object that the Details panel has changed one of its properties. */
POSEPLANTESTS_API void FinishEdit(UObject& Object, FName Property);

/** Gives an asset a new name in a new package, and leaves nothing at the old path. */
POSEPLANTESTS_API void MoveAsset(UObject& Asset);

POSEPLANTESTS_API void WriteTextFile(const FString& Filename, const FString& Text);

/** Any number of messages, but at least one, must contain Text. */
POSEPLANTESTS_API void ExpectProblem(FAutomationTestBase& Test, const FString& Text);
} // namespace PosePlanTests
#endif
