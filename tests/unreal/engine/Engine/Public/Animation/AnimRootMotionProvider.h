#pragma once

#include "Animation/AttributesRuntime.h"
#include "CoreMinimal.h"

namespace UE::Anim
{
// [API IAnimRootMotionProvider]; its namespace is [unconfirmed]
class IAnimRootMotionProvider
{
public:
	/** The AnimationWarping plugin provides it, and the stand-in has no such plugin. */
	static const IAnimRootMotionProvider* Get() { return nullptr; }

	virtual bool SetRootMotion(const FTransform& RootMotionDelta, FStackAttributeContainer& OutAttributes) const = 0;

protected:
	virtual ~IAnimRootMotionProvider() = default;
};
}
