//! The runtime against the reference evaluator, on every frame and at every SIMD level.

use super::cases::{self, Player, Scene};
use super::model::{Event, Frame, Model};
use crate::random::clips::CURVES;
use crate::reference::constraints::{BOUND, difference};
use crate::reference::keys::SECOND;
use poseplan::{Character, SimdLevel, Workspace};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Each must be above a leaf with weight, in many frames of many cases.
const COVERED: &str = "clip, evaluator, reference, identity, input, snapshot, blend, add, time_scale, masked layer, \
    additive layer, local additive, mesh additive, select by bool, select by number, select by enum, chooser, stack, \
    machine, at_end, conduit, alias, any state, several transitions in one update, fade, fade with a profile, linear, \
    smooth, in, out, sine, interrupted fade, full stack, inertial, dead, inertia with a profile, 1D blend space, \
    2D blend space, triangle, smoothing, wrapping axis, aim_offset, can_lead, always_lead, always_follow, \
    follows by markers, follows by phase, joins a group, wakes and leads, difference, plan, linked, mirror, \
    mirrored additive, two_bone_ik, write_bone, events, root motion, curves, \
    curves of an old source, state events, silenced state events, spring, curve(), dropped bones, past a threshold";

#[derive(Default)]
struct Tally {
    frames: usize,
    bones: usize,
    unchecked_bones: usize,
    /// In how many frames.
    met: BTreeMap<&'static str, usize>,
    /// What ended the case early.
    doubt: Option<&'static str>,
}

fn check_events(scene: &Scene, character: &Character, frame: &Frame) -> Result<(), String> {
    // In ticks of the clip. A blend space rounds its members' rates, to a few parts in ten million.
    let slack = if scene.has_sync { SECOND as f64 * 1e-5 } else { 2.0 };
    let (mut expected, mut latest) = (frame.events.clone(), 0.0);
    for found in character.events() {
        let offset = found.offset.0 as f64;
        let matches = |event: &Event| {
            (event.layer, event.name.as_str()) == (found.layer.get(), found.name)
                && event.place.is_none_or(|place| place == (found.clip.get(), found.time.0))
                && (event.offset - offset).abs() <= slack * event.slowness
        };
        let position = expected.iter().position(matches).filter(|_| offset >= latest);
        expected
            .remove(position.ok_or_else(|| format!("{found:?} is out of order, or not among {expected:?}"))?);
        latest = offset;
    }
    let is_full = character.events().len() == scene.assets.max_events;
    let is_missed = |event: &&Event| !is_full || event.offset + slack * event.slowness < latest;
    expected.iter().find(is_missed).map_or(Ok(()), |event| Err(format!("{event:?} did not fire")))
}

fn check_frame(
    scene: &Scene,
    player: &Player,
    frame: &Frame,
    workspaces: &mut [Workspace],
) -> Result<(), String> {
    check_events(scene, &player.character, frame)?;
    let motion = player.character.root_motion().into();
    if difference(&frame.root_motion, &motion) > BOUND {
        return Err(format!("the root motion is {motion:?}, not {:?}", frame.root_motion));
    }
    for workspace in workspaces {
        let (simd, pose) = (workspace.simd(), player.evaluate(workspace));
        for (bone, (found, expected)) in pose.locals().zip(&frame.locals).enumerate() {
            let error = expected.map_or(0.0, |expected| difference(&expected, &found.into()));
            if !found.is_finite() || error > BOUND {
                return Err(format!(
                    "bone {bone} is off by {error:.5} on {simd}\n{found:?}, not {expected:?}"
                ));
            }
        }
        for (name, expected) in CURVES.iter().zip(&frame.curves) {
            let index = player.character.plan().curves().iter().position(|known| known == name);
            let found = index.map_or(0.0, |index| f64::from(pose.curves()[index]));
            if !found.is_finite() || (found - expected).abs() > BOUND {
                return Err(format!("curve {name} is {found}, not {expected} on {simd}"));
            }
        }
    }
    Ok(())
}

fn check_case(scene: &Scene) -> Result<Tally, String> {
    let plan = scene.compile().map_err(|refusal| refusal.to_string())?;
    let mut workspaces: Vec<Workspace> = SimdLevel::available().map(Workspace::with_simd).collect();
    let (mut player, mut model, mut tally) = (Player::new(scene, &plan), Model::new(scene), Tally::default());
    for (number, cue) in scene.cues.iter().enumerate() {
        player.update(cue);
        let frame = model.update(cue);
        tally.doubt = frame.doubt;
        if frame.doubt.is_some() {
            break;
        }
        check_frame(scene, &player, &frame, &mut workspaces).map_err(|problem| {
            let cue = |cue: &cases::Cue| {
                format!(
                    "{:?}, stance {}, step {}, LOD {}\n",
                    cue.inputs.numbers, cue.stance, cue.step, cue.lod
                )
            };
            let cues: String = scene.cues[..=number].iter().map(cue).collect();
            format!("frame {number}: {problem}\n{:?}\n{cues}{}", frame.met, player.character.explain())
        })?;
        let unchecked = frame.locals.iter().filter(|local| local.is_none()).count();
        tally.frames += 1;
        tally.bones += frame.locals.len();
        tally.unchecked_bones += unchecked;
        let outputs = [
            (!frame.events.is_empty(), "events"),
            (frame.root_motion.translation.length() > 0.01, "root motion"),
            (frame.curves.iter().any(|curve| curve.abs() > 0.01), "curves"),
        ];
        let outputs = outputs.into_iter().filter(|output| output.0).map(|output| output.1);
        // Only a frame that was checked in full counts.
        for what in frame.met.into_iter().chain(outputs).filter(|_| unchecked == 0) {
            *tally.met.entry(what).or_default() += 1;
        }
    }
    Ok(tally)
}

#[test]
fn every_source_agrees_with_the_reference_at_every_simd_level() {
    let results: Vec<_> =
        cases::seeds(0..1000).into_par_iter().map(|seed| (seed, check_case(&Scene::random(seed)))).collect();
    let failures: Vec<_> =
        results.iter().filter_map(|(seed, result)| Some((*seed, result.as_ref().err()?))).collect();
    failures.iter().for_each(|(seed, problem)| println!("seed {seed}, {problem}\n{}", Scene::random(*seed)));
    let tallies: Vec<&Tally> = results.iter().filter_map(|(_, result)| result.as_ref().ok()).collect();
    let total = |count: fn(&Tally) -> usize| tallies.iter().copied().map(count).sum::<usize>();
    let (bones, unchecked) = (total(|tally| tally.bones), total(|tally| tally.unchecked_bones));
    let doubts: Vec<_> = tallies.iter().filter_map(|tally| tally.doubt).collect();
    println!(
        "{} frames, {unchecked} of {bones} bones unchecked, doubts {doubts:?}",
        total(|tally| tally.frames)
    );
    let is_rare = |what: &&str| {
        let counts: Vec<usize> = tallies.iter().filter_map(|tally| tally.met.get(what).copied()).collect();
        let frames: usize = counts.iter().sum();
        println!("{what}: {frames} frames of {} cases", counts.len());
        frames < 50 || counts.len() < 20
    };
    let rare: Vec<&str> = COVERED.split(", ").filter(is_rare).collect();
    assert!(
        failures.is_empty(),
        "these seeds disagree: {:?}",
        Vec::from_iter(failures.iter().map(|it| it.0))
    );
    // A few chosen seeds need not cover everything.
    if results.len() < 1000 {
        return;
    }
    assert!(rare.is_empty(), "too few cases have {rare:?}");
    assert!(unchecked * 50 < bones, "too many bones went unchecked");
    assert!(doubts.len() * 20 < tallies.len(), "too many cases ended early");
}
