"""Builds a locomotion plan for the mannequin of Unreal's Third Person template.

In the editor's Python console: `import poseplan_demo; poseplan_demo.build()`.
"""

from dataclasses import dataclass

import unreal

MANNEQUINS = "/Game/Characters/Mannequins"


@dataclass(frozen=True)
class Template:
    """One release's mannequin: its assets' names, and the speeds in cm/s at which its clips play alone."""

    anim_blueprint: str
    idle: str
    walk: str
    run: str
    walk_speed: float
    run_speed: float
    mesh: str = "SKM_Manny_Simple"


# From Unreal 5.6, and before it.
TEMPLATES = (
    Template("ABP_Unarmed", "MM_Idle", "MF_Unarmed_Walk_Fwd", "MF_Unarmed_Jog_Fwd", 300.0, 600.0),
    Template("ABP_Manny", "MM_Idle", "MM_Walk_Fwd", "MM_Run_Fwd", 230.0, 500.0),
)


def find_template() -> Template:
    """The project's mannequin, with each name replaced by its asset's path."""
    listed = (str(path).split(".")[0] for path in unreal.EditorAssetLibrary.list_assets(MANNEQUINS))
    paths = {path.rsplit("/", 1)[-1]: path for path in listed}
    for template in TEMPLATES:
        names = (template.anim_blueprint, template.idle, template.walk, template.run, template.mesh)
        if all(name in paths for name in names):
            blueprint, idle, walk, run, mesh = (paths[name] for name in names)
            return Template(blueprint, idle, walk, run, template.walk_speed, template.run_speed, mesh)
    raise RuntimeError(f"{MANNEQUINS} holds no mannequin that PosePlan knows. Add the Third Person content pack.")


def plan_text(template: Template) -> str:
    """Idle, walk and run, mixed by speed. The component fills in `speed` from its character."""
    walking = f"clamp(speed / {template.walk_speed}, 0, 1)"
    running = f"clamp((speed - {template.walk_speed}) / {template.run_speed - template.walk_speed}, 0, 1)"
    return f"""\
format = 1
skeleton = {{ asset = "{template.idle}" }}

[params]
speed = 0.0

[bind]
speed = "ground_speed"

[clips]
idle = {{ file = {{ asset = "{template.idle}" }}, loop = true }}
walk = {{ file = {{ asset = "{template.walk}" }}, loop = true }}
run = {{ file = {{ asset = "{template.run}" }}, loop = true }}

[[layers]]
name = "idle"
weight = "1 - {walking}"
source = {{ clip = "idle" }}

[[layers]]
name = "walk"
weight = "{walking} - {running}"
source = {{ clip = "walk" }}

[[layers]]
name = "run"
weight = "{running}"
source = {{ clip = "run" }}

[[layers]]
name = "actions"
priority = 10
source = {{ tracks = 2 }}
"""


def build(path: str = "/Game/PosePlanDemo/Locomotion") -> str:
    """Saves the plan at `path`, and returns that. A plan that is already there is left as it is."""
    if not unreal.EditorAssetLibrary.does_asset_exist(path):
        plan = unreal.PosePlanEditorLibrary.create_plan_from_text(path, plan_text(find_template()))
        if plan is None:
            raise RuntimeError(f"Cannot create {path}; the log has the cause.")
        require_valid(plan, path)
        if not unreal.EditorAssetLibrary.save_loaded_asset(plan, only_if_is_dirty=False):
            raise RuntimeError(f"Cannot save {path}.")
    return path


def require_valid(plan: unreal.Object, path: str) -> None:
    if not unreal.PosePlanEditorLibrary.is_plan_valid(plan):
        problems = "\n".join(unreal.PosePlanEditorLibrary.get_plan_problems(plan))
        raise RuntimeError(f"{path} does not compile:\n{problems}")
