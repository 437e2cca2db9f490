#pragma once

// [API IConsoleManager/ProcessUserConsoleInput]
class FOutputDevice
{
};

// [unconfirmed]
class FOutputDeviceNull : public FOutputDevice
{
};
