using UnrealBuildTool;

public class PosePlanUAF : ModuleRules
{
	public PosePlanUAF(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		// UAF is experimental, and its names change with every release.
		if (Target.Version.MajorVersion != 5 || Target.Version.MinorVersion != 7)
		{
			throw new BuildException("PosePlanUAF is written for Unreal 5.7. Disable that plugin; PosePlan does not need it.");
		}

		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "PosePlan", "UAF", "UAFAnimGraph" });
	}
}
