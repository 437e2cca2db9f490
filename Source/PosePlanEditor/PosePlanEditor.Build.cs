using UnrealBuildTool;

public class PosePlanEditor : ModuleRules
{
	public PosePlanEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "PosePlan", "UnrealEd" });

		PrivateDependencyModuleNames.AddRange(new[]
		{
			"AssetDefinition", "AssetRegistry", "AssetTools", "ContentBrowser", "MessageLog", "Slate", "SlateCore", "ToolMenus"
		});
	}
}
