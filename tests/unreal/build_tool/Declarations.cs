// The part of UnrealBuildTool that the plugin's rules use. Each declaration names its source; docs/stand-in.md has the tags.
using System;
using System.Collections.Generic;

namespace UnrealBuildTool
{
	// [CESIUM CesiumRuntime.Build.cs] [VRM4U VRM4U.Build.cs] Compared with ==, and ToString gives the name. Not an enum, so no switch.
	public sealed class UnrealTargetPlatform
	{
		public static readonly UnrealTargetPlatform Win64 = new UnrealTargetPlatform("Win64");
		public static readonly UnrealTargetPlatform Linux = new UnrealTargetPlatform("Linux");
		public static readonly UnrealTargetPlatform Mac = new UnrealTargetPlatform("Mac");
		public static readonly UnrealTargetPlatform Android = new UnrealTargetPlatform("Android");

		private readonly string Name;
		private UnrealTargetPlatform(string InName) { Name = InName; }
		public override string ToString() { return Name; }
	}

	// [KAWAII KawaiiPhysics.Build.cs] The members. [unconfirmed] The type's name, which no rule spells.
	public class ReadOnlyBuildVersion
	{
		public int MajorVersion { get; internal set; }
		public int MinorVersion { get; internal set; }
	}

	// [CESIUM CesiumRuntime.Build.cs] [KAWAII KawaiiPhysics.Build.cs]
	public class ReadOnlyTargetRules
	{
		public UnrealTargetPlatform Platform { get; internal set; }
		public bool bBuildEditor { get; internal set; }
		public ReadOnlyBuildVersion Version { get; internal set; }

		internal string NextModuleDirectory;
	}

	// [unconfirmed]
	public class BuildException : Exception
	{
		public BuildException(string Message) : base(Message) { }
		public BuildException(string Format, params object[] Arguments) : base(string.Format(Format, Arguments)) { }
	}

	// [DOC module-properties-in-unreal-engine]
	public class ModuleRules
	{
		public ModuleRules(ReadOnlyTargetRules InTarget) { ModuleDirectory = InTarget.NextModuleDirectory; }

		// [CESIUM CesiumRuntime.Build.cs]
		public enum PCHUsageMode { Default, UseExplicitOrSharedPCHs }
		public PCHUsageMode PCHUsage;
		public string ModuleDirectory { get; private set; }
		public List<string> PublicDependencyModuleNames = new List<string>();
		public List<string> PrivateDependencyModuleNames = new List<string>();
		public List<string> PublicIncludePaths = new List<string>();
		public List<string> PrivateIncludePaths = new List<string>();
		public List<string> PublicDefinitions = new List<string>();
		public List<string> PublicAdditionalLibraries = new List<string>();
		public List<string> PublicSystemLibraries = new List<string>();
		public List<string> PublicFrameworks = new List<string>();

		// [ACL ACLPlugin.Build.cs]
		public List<string> PrivateDefinitions = new List<string>();

		// [DOC integrating-third-party-libraries-into-unreal-engine]
		public enum ModuleType { CPlusPlus, External }
		public ModuleType Type;

		// [unconfirmed]
		public List<string> PublicSystemIncludePaths = new List<string>();
	}

	// [CESIUM dev.Target.cs]
	public class TargetInfo { }
	public enum TargetType { Game, Editor }

	// [unconfirmed] `Latest`. The types are in CESIUM's rules.
	public enum BuildSettingsVersion { Latest }
	public enum EngineIncludeOrderVersion { Latest }

	// [CESIUM dev.Target.cs]
	public abstract class TargetRules
	{
		protected TargetRules(TargetInfo Target) { }
		public TargetType Type { get; set; }
		public BuildSettingsVersion DefaultBuildSettings { get; set; }
		public List<string> ExtraModuleNames { get; } = new List<string>();

		// [unconfirmed]
		public EngineIncludeOrderVersion IncludeOrderVersion { get; set; }
	}
}
