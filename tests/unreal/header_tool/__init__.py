"""Stands in for Unreal's header tool: writes reflection code, and checks the real tool's rules."""
