using UnrealBuildTool;

public class PosePlanHostTarget : TargetRules
{
	public PosePlanHostTarget(TargetInfo Target) : base(Target)
	{
		Type = TargetType.Game;
		DefaultBuildSettings = BuildSettingsVersion.Latest;
		IncludeOrderVersion = EngineIncludeOrderVersion.Latest;
		ExtraModuleNames.Add("PosePlanHost");
	}
}
