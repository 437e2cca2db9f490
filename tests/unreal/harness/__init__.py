"""Builds and checks the Unreal plugin against the stand-in engine."""
