using UnrealBuildTool;

public class PosePlanBench : ModuleRules
{
	public PosePlanBench(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "PosePlan" });
	}
}
