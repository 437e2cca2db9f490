// Runs compiled rules for one target, and prints what each module set as lines of MODULE, FIELD and VALUE.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using UnrealBuildTool;

static class Program
{
	// RULES.dll PLATFORM editor|game MINOR_VERSION FILE.Build.cs...
	static void Main(string[] Arguments)
	{
		Assembly Rules = Assembly.LoadFrom(Arguments[0]);
		var Target = new ReadOnlyTargetRules
		{
			Platform = (UnrealTargetPlatform)typeof(UnrealTargetPlatform).GetField(Arguments[1]).GetValue(null),
			bBuildEditor = Arguments[2] == "editor",
			Version = new ReadOnlyBuildVersion { MajorVersion = 5, MinorVersion = int.Parse(Arguments[3]) },
		};
		for (int Index = 4; Index < Arguments.Length; ++Index)
		{
			string Name = Path.GetFileName(Arguments[Index]).Split('.')[0];
			Target.NextModuleDirectory = Path.GetDirectoryName(Arguments[Index]);
			try
			{
				Describe(Name, (ModuleRules)Activator.CreateInstance(Rules.GetType(Name, true), Target));
			}
			catch (TargetInvocationException Failure) when (Failure.InnerException is BuildException)
			{
				Print(Name, "Refusal", Failure.InnerException.Message);
			}
		}
	}

	static void Describe(string Name, ModuleRules Module)
	{
		Print(Name, "Type", Module.Type.ToString());
		foreach (FieldInfo Field in typeof(ModuleRules).GetFields())
		{
			foreach (string Value in Field.GetValue(Module) as List<string> ?? new List<string>())
			{
				Print(Name, Field.Name, Value);
			}
		}
	}

	static void Print(string Name, string Field, string Value)
	{
		Console.WriteLine(Name + "\t" + Field + "\t" + Value);
	}
}
