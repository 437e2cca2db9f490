// Runs the specs of every linked module, or those whose names contain the first argument.

#include "Containers/UnrealString.h"
#include "StandIn/Modules.h"
#include "StandIn/Specs.h"

int main(int ArgumentCount, char** Arguments)
{
	StandIn::StartModules();
	const int32 Failures = StandIn::RunSpecs(ArgumentCount > 1 ? FString(Arguments[1]) : FString());
	StandIn::ShutdownModules();
	return Failures == 0 ? 0 : 1;
}
