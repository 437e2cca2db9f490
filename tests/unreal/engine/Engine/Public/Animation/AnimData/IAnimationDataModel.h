#pragma once

#include "Animation/AnimCurveTypes.h"
#include "CoreMinimal.h"
#include "Misc/Guid.h"

class IAnimationDataModel
{
public:
	// [PY]
	virtual bool IsValidBoneTrackName(const FName& TrackName) const = 0;
	virtual int32 GetNumberOfKeys() const = 0;
	virtual double GetPlayLength() const = 0;

	// [VRM4U VrmConvertPose.cpp]
	virtual const TArray<FFloatCurve>& GetFloatCurves() const = 0;

	// [API IAnimationDataModel/GenerateGuid]; that it covers keys and curves, and no property of the sequence, is [unconfirmed]
	virtual FGuid GenerateGuid() const = 0;

protected:
	virtual ~IAnimationDataModel() = default;
};
