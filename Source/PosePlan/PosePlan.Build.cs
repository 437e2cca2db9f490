using UnrealBuildTool;

public class PosePlan : ModuleRules
{
	public PosePlan(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine" });

		// Private, and in this module alone: each module that linked the archive would have its own Rust statics.
		PrivateDependencyModuleNames.Add("PosePlanRust");

		if (Target.bBuildEditor)
		{
			PrivateDependencyModuleNames.AddRange(new[] { "DerivedDataCache", "TargetPlatform" });
		}
	}
}
