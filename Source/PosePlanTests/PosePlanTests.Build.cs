using UnrealBuildTool;

public class PosePlanTests : ModuleRules
{
	public PosePlanTests(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "PosePlan" });

		if (Target.bBuildEditor)
		{
			PrivateDependencyModuleNames.AddRange(new[] { "DerivedDataCache", "PosePlanEditor", "TargetPlatform", "UnrealEd" });
		}
	}
}
