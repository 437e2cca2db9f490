"""Builds the maps that `cargo xtask unreal-bench` plays.

POSEPLAN_BENCH_REQUEST names a JSON file. The outcome is written to the file that it names in turn, because the
editor's exit status also counts errors that have nothing to do with this script.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import unreal

import poseplan_demo

ROW_LENGTH = 15
SPACING = 300.0
# Clear of the origin, where the player's pawn appears, and just above the floor.
FIRST_CHARACTER = (500.0, 500.0, 100.0)


@dataclass(frozen=True)
class Subject:
    """The paths of what is compared."""

    mesh: str
    anim_blueprint: str
    plan: str
    character: str | None = None


def template_subject() -> Subject:
    template = poseplan_demo.find_template()
    return Subject(template.mesh, template.anim_blueprint, poseplan_demo.build("/PosePlanBench/Locomotion"))


def loaded(path: str, kind: type) -> Any:
    asset = unreal.EditorAssetLibrary.load_asset(path)
    if not isinstance(asset, kind):
        raise RuntimeError(f"{path} is missing, or is not a {kind.__name__}.")
    return asset


def loaded_class(path: str) -> Any:
    is_native = path.startswith("/Script/")
    found = unreal.load_class(None, path) if is_native else unreal.EditorAssetLibrary.load_blueprint_class(path)
    if found is None:
        raise RuntimeError(f"{path} is missing, or is not a class or a Blueprint.")
    return found


def spawn(actor_class: Any, x: float, y: float, z: float) -> Any:
    actors: Any = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    actor = actors.spawn_actor_from_class(actor_class, unreal.Vector(x, y, z))
    if actor is None:
        raise RuntimeError(f"Cannot place a {actor_class} in the map.")
    return actor


def spawn_floor() -> None:
    """A metre cube, stretched to a kilometre, with its top at zero."""
    floor = spawn(unreal.StaticMeshActor, 0.0, 0.0, -50.0)
    floor.static_mesh_component.set_static_mesh(loaded("/Engine/BasicShapes/Cube", unreal.StaticMesh))
    floor.set_actor_scale3d(unreal.Vector(1000.0, 1000.0, 1.0))


def spawn_character(subject: Subject, index: int, anim_class: Any) -> Any:
    x, y, z = FIRST_CHARACTER
    row, column = divmod(index, ROW_LENGTH)
    character_class = loaded_class(subject.character) if subject.character else unreal.Character
    character = spawn(character_class, x + row * SPACING, y + column * SPACING, z)
    mesh = character.mesh
    mesh.set_skeletal_mesh_asset(loaded(subject.mesh, unreal.SkeletalMesh))
    mesh.set_anim_instance_class(anim_class)
    # Nothing counts as rendered without a graphics device.
    always = unreal.VisibilityBasedAnimTickOption.ALWAYS_TICK_POSE_AND_REFRESH_BONES
    mesh.set_editor_property("visibility_based_anim_tick_option", always)
    return character


def build_map(subject: Subject, path: str, characters: int, *, uses_plan: bool) -> None:
    world = unreal.EditorLoadingAndSavingUtils.new_blank_map(False)
    spawn_floor()
    crowd = spawn(loaded_class("/Script/PosePlanBench.PosePlanBenchCrowd"), 0.0, 0.0, 0.0)
    if uses_plan:
        plan = loaded(subject.plan, unreal.PosePlanAsset)
        poseplan_demo.require_valid(plan, subject.plan)
        crowd.set_editor_property("plan", plan)
    anim_class = loaded_class("/Script/PosePlan.PosePlanAnimInstance" if uses_plan else subject.anim_blueprint)
    crowd.set_editor_property("characters", [spawn_character(subject, each, anim_class) for each in range(characters)])
    if not unreal.EditorLoadingAndSavingUtils.save_map(world, path):
        raise RuntimeError(f"Cannot save {path}.")


def build_square(subject: Subject, path: str, characters: int, matching_plan: str | None) -> None:
    world = unreal.EditorLoadingAndSavingUtils.new_blank_map(False)
    square = spawn(loaded_class("/Script/PosePlanBench.PosePlanBenchSquare"), 0.0, 0.0, 0.0)
    for name, asset in (("near_plan", matching_plan or subject.plan), ("far_plan", subject.plan)):
        plan = loaded(asset, unreal.PosePlanAsset)
        poseplan_demo.require_valid(plan, asset)
        square.set_editor_property(name, plan)
    square.set_editor_property("matches_motion", matching_plan is not None)
    square.set_editor_property("num_characters", characters)
    if not unreal.EditorLoadingAndSavingUtils.save_map(world, path):
        raise RuntimeError(f"Cannot save {path}.")


def main() -> None:
    request = json.loads(Path(os.environ["POSEPLAN_BENCH_REQUEST"]).read_text(encoding="utf-8"))
    try:
        unreal.AssetRegistryHelpers.get_asset_registry().search_all_assets(True)
        subject = Subject(**request["subject"]) if request["subject"] else template_subject()
        for each in request["maps"]:
            if each["is_square"]:
                build_square(subject, each["path"], each["characters"], request["matching_plan"])
            else:
                build_map(subject, each["path"], each["characters"], uses_plan=each["uses_plan"])
        outcome = {"built": f"{subject.plan} beside {subject.anim_blueprint}, on {subject.mesh}"}
    except RuntimeError as failure:
        outcome = {"failed": str(failure)}
    Path(request["outcome"]).write_text(json.dumps(outcome), encoding="utf-8")


if __name__ == "__main__":
    main()
