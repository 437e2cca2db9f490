#pragma once

#include "CoreMinimal.h"
#include "ToolMenuSection.h"

class UToolMenu
{
public:
	// [unconfirmed]
	FToolMenuSection& FindOrAddSection(const FName SectionName) { return Section; }

private:
	FToolMenuSection Section;
};
