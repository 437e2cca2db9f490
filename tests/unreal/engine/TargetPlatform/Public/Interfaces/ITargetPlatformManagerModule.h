#pragma once

class ITargetPlatform;

class ITargetPlatformManagerModule
{
public:
	// [ACL ACLStatsDumpCommandlet.cpp]
	virtual ITargetPlatform* GetRunningTargetPlatform() = 0;

	// [unconfirmed]
	virtual ~ITargetPlatformManagerModule() = default;
};
