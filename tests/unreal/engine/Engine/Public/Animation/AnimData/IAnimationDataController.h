#pragma once

#include "Animation/AnimData/CurveIdentifier.h"
#include "CoreMinimal.h"
#include "Misc/FrameRate.h"

// [GLTF glTFRuntimeParserSkeletalMeshes.cpp]; the curve flags are [unconfirmed]
class IAnimationDataController
{
public:
	virtual void OpenBracket(const FText& InTitle, bool bShouldTransact = true) = 0;
	virtual void CloseBracket(bool bShouldTransact = true) = 0;
	virtual void InitializeModel() = 0;
	virtual void SetFrameRate(FFrameRate FrameRate, bool bShouldTransact = true) = 0;
	virtual void SetNumberOfFrames(FFrameNumber NewLengthInFrames, bool bShouldTransact = true) = 0;
	virtual bool AddBoneCurve(FName BoneName, bool bShouldTransact = true) = 0;
	virtual bool SetBoneTrackKeys(FName BoneName, const TArray<FVector3f>& PositionalKeys, const TArray<FQuat4f>& RotationalKeys,
		const TArray<FVector3f>& ScalingKeys, bool bShouldTransact = true) = 0;
	virtual bool AddCurve(const FAnimationCurveIdentifier& CurveId, int32 CurveFlags = 0x00000004, bool bShouldTransact = true) = 0;
	virtual bool SetCurveKeys(
		const FAnimationCurveIdentifier& CurveId, const TArray<FRichCurveKey>& CurveKeys, bool bShouldTransact = true) = 0;
	virtual void NotifyPopulated() = 0;

protected:
	virtual ~IAnimationDataController() = default;
};
