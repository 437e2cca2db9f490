#pragma once

class ITargetPlatform
{
public:
	// [API ITargetPlatformControls/IsServerOnly]
	virtual bool IsServerOnly() const = 0;

	// [unconfirmed]
	virtual ~ITargetPlatform() = default;
};
