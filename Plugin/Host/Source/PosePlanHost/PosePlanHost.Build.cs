using UnrealBuildTool;

public class PosePlanHost : ModuleRules
{
	public PosePlanHost(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "PosePlan" });
	}
}
