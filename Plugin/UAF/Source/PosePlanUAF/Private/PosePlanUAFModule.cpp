#include "Containers/Ticker.h"
#include "Modules/ModuleInterface.h"
#include "Modules/ModuleManager.h"
#include "PosePlanTraitState.h"

class FPosePlanUAFModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		Ticker = FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateStatic(&FPosePlanUAFModule::Tick), 0.0f);
	}

	virtual void ShutdownModule() override { FTSTicker::RemoveTicker(Ticker); }

private:
	static bool Tick(float /*DeltaSeconds*/)
	{
		FPosePlanTraitState::TakeSnapshots();
		return true;
	}

	FTSTicker::FDelegateHandle Ticker;
};

IMPLEMENT_MODULE(FPosePlanUAFModule, PosePlanUAF)
