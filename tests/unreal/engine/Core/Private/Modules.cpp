#include "StandIn/Modules.h"

#include "Modules/ModuleInterface.h"
#include "StandIn/Tasks.h"

namespace StandIn
{
struct FModuleRecord
{
	FName Name;
	IModuleInterface* (*Create)();
	IModuleInterface* Started;
};

static TArray<FModuleRecord> Modules;

static FModuleRecord* FindModule(FName Name)
{
	return Modules.FindByPredicate([Name](const FModuleRecord& Module) { return Module.Name == Name; });
}

bool RegisterModule(const char* Name, IModuleInterface* (*Create)())
{
	Modules.Add({Name, Create, nullptr});
	return true;
}

IModuleInterface* FindStartedModule(FName Name)
{
	const FModuleRecord* const Module = FindModule(Name);
	return Module ? Module->Started : nullptr;
}

IModuleInterface& StartModule(FName Name)
{
	FModuleRecord* const Module = FindModule(Name);
	checkf(Module, TEXT("No module is named %s"), *Name.ToString());
	if (!Module->Started)
	{
		Module->Started = Module->Create();
		Module->Started->StartupModule();
	}
	return *Module->Started;
}

void StartModules()
{
	for (const FModuleRecord& Module : Modules)
	{
		StartModule(Module.Name);
	}
}

void ShutdownModules()
{
	FinishTasks();
	for (int32 Index = Modules.Num() - 1; Index >= 0; --Index)
	{
		if (IModuleInterface*& Started = Modules[Index].Started)
		{
			Started->ShutdownModule();
			delete Started;
			Started = nullptr;
		}
	}
}
}
