#include "Containers/Ticker.h"

FTSTicker& FTSTicker::GetCoreTicker()
{
	static FTSTicker Ticker;
	return Ticker;
}

FTSTicker::FDelegateHandle FTSTicker::AddTicker(const FTickerDelegate& InDelegate, float InDelay)
{
	return Elements.Add_GetRef(MakeShared<FElement>(FElement{InDelegate, InDelay, 0}));
}

void FTSTicker::RemoveTicker(FDelegateHandle Handle)
{
	GetCoreTicker().Elements.Remove(Handle.Pin());
}

void FTSTicker::Tick(float DeltaTime)
{
	for (const TSharedPtr<FElement>& Element : TArray<TSharedPtr<FElement>>(Elements))
	{
		Element->Waited += DeltaTime;
		if (Elements.Contains(Element) && Element->Waited >= Element->Delay)
		{
			Element->Waited = 0;
			if (!Element->Delegate.IsBound() || !Element->Delegate.Execute(DeltaTime))
			{
				Elements.Remove(Element);
			}
		}
	}
}
