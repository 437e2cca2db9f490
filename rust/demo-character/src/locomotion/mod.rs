//! A full locomotion set. A footstep planner makes every clip that steps; the others are key postures.

mod air;
mod body;
mod footsteps;
mod path;
mod poses;
mod styles;
mod weapon;

use crate::actions::Action;
use crate::rig::Rig;
use crate::{bake, idle};
use body::Performance;
use path::{Path, RAMP};
use poseplan::glam::{DQuat, DVec2, DVec3};
use poseplan_compiler::SourceClip;
use styles::{CROUCH, JOG, Style, WALK};

const SIDES: [(&str, DVec2); 4] =
    [("forward", DVec2::Y), ("back", DVec2::NEG_Y), ("left", DVec2::X), ("right", DVec2::NEG_X)];
/// Frames from the root's last move to the idle pose.
const SETTLING: f64 = 14.0;

pub fn clips(rig: &Rig) -> Vec<SourceClip> {
    let idle =
        |name, style: &Style| bake::clip(rig, name, idle::FRAMES, |at| idle::alive(style.standing, at));
    let mut clips = vec![idle("idle", &WALK), idle("crouch_idle", &CROUCH)];
    for style in [&WALK, &JOG, &CROUCH] {
        for (side, direction) in SIDES {
            let (velocity, lead) = (direction * style.speed, style.cycle + RAMP);
            let kinds = [
                ("", Path::Cycle { velocity }, style.cycle),
                ("_start", Path::Start { velocity }, lead + style.cycle / 2.0),
                ("_stop", Path::Stop { velocity, at: lead }, lead + SETTLING),
                ("_pivot", Path::Pivot { velocity, at: lead }, 2.0 * lead),
            ];
            clips.extend(kinds.map(|(kind, path, frames)| {
                stepped(rig, &format!("{}{kind}_{side}", style.name), style, path, frames)
            }));
        }
    }
    for (prefix, style) in [("", &WALK), ("crouch_", &CROUCH)] {
        for (side, degrees_left) in [("left", 90.0), ("right", -90.0)] {
            let name = format!("{prefix}turn_{side}");
            clips.push(stepped(rig, &name, style, Path::Turn { degrees_left }, path::TURN + SETTLING));
        }
    }
    let keyed =
        |(name, action): (&str, Action)| bake::clip(rig, name, action.frames(), |at| action.posture(at));
    clips.extend(poses::actions().into_iter().chain(air::actions()).chain(weapon::actions()).map(keyed));

    let mut landing = keyed(("jump_land", air::landing()));
    bake::move_root(&mut landing, |frame| (DVec3::Z * air::height_to_fall(frame), DQuat::IDENTITY));
    let mut reload = keyed(("reload", weapon::reload()));
    reload.curves.push(bake::curve("off_hand_free", &weapon::OFF_HAND_FREE));
    clips.extend([landing, reload]);
    clips
}

fn stepped(rig: &Rig, name: &str, style: &Style, path: Path, frames: f64) -> SourceClip {
    let performance = Performance::new(style, path, frames);
    let mut clip = bake::clip(rig, name, frames as u32, |frame| performance.posture(frame.into()));
    bake::move_root(&mut clip, |frame| (path.position(frame.into()), path.rotation(frame.into())));
    clip
}
