using UnrealBuildTool;

public class PosePlanHostEditorTarget : TargetRules
{
	public PosePlanHostEditorTarget(TargetInfo Target) : base(Target)
	{
		Type = TargetType.Editor;
		DefaultBuildSettings = BuildSettingsVersion.Latest;
		IncludeOrderVersion = EngineIncludeOrderVersion.Latest;
		ExtraModuleNames.Add("PosePlanHost");
	}
}
