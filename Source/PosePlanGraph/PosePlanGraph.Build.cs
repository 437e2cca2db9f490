using UnrealBuildTool;

public class PosePlanGraph : ModuleRules
{
	public PosePlanGraph(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "PosePlan" });

		if (Target.bBuildEditor)
		{
			PublicDependencyModuleNames.Add("AnimGraph");
			PrivateDependencyModuleNames.AddRange(new[] { "BlueprintGraph", "UnrealEd" });
		}
	}
}
