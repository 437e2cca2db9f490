#pragma once

#include "Containers/Array.h"
#include "Delegates/Delegate.h"
#include "Templates/SharedPointer.h"

// [API FTSTicker]
using FTickerDelegate = TDelegate<bool(float)>;

class CORE_API FTSTicker
{
	struct FElement
	{
		FTickerDelegate Delegate;
		float Delay;
		float Waited;
	};

public:
	using FDelegateHandle = TWeakPtr<FElement>;

	static FTSTicker& GetCoreTicker();
	FDelegateHandle AddTicker(const FTickerDelegate& InDelegate, float InDelay = 0.0f);
	static void RemoveTicker(FDelegateHandle Handle);
	void Tick(float DeltaTime);

private:
	TArray<TSharedPtr<FElement>> Elements;
};
