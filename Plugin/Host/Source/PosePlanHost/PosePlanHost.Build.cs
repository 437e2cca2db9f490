using UnrealBuildTool;

public class PosePlanHost : ModuleRules
{
	public PosePlanHost(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.Add("Core");
	}
}
