//! The runtime against the reference evaluator, on seeded cases, at every SIMD level.
//!
//! Errors grow along a chain of bones and through IK, so one end-to-end bound would have to be loose. Instead each
//! stage starts from the runtime's checked result of the one before: layers, then constraints, then component space.
//! `POSEPLAN_SEEDS=1000..9000` tries other cases.

use crate::random::case::{Case, Command, Cue};
use crate::reference::math::{Placement, angle_between, component};
use crate::reference::{Bounded, Frame, Reference, constraints};
use poseplan::{
    Character, Controls, Diagnostic, LayerId, LocalPose, Plan, SimdLevel, Step, Ticks, TrackId, Workspace,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// For weights, curves, and component space relative to its size: `f32` rounding over a few dozen operations.
const ROUNDING: f64 = 1e-5;

type Check = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}

/// How often each thing that the comparison ought to meet was met.
#[derive(Debug, Default)]
struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    fn count(&mut self, what: &'static str, happened: bool) {
        *self.0.entry(what).or_default() += usize::from(happened);
    }
}

pub struct Driver {
    controls: Controls,
    pub character: Character,
    tracks: Vec<TrackId>,
}

impl Driver {
    pub fn new(plan: &Arc<Plan>, is_constrained: bool) -> Self {
        let mut controls = Controls::new(plan);
        controls.set(plan.param("constrained").unwrap(), f32::from(is_constrained)).unwrap();
        Self { controls, character: Character::new(plan), tracks: Vec::new() }
    }

    pub fn update(&mut self, cue: &Cue) {
        let (controls, tracks) = (&mut self.controls, &mut self.tracks);
        let param = |name: &str| self.character.plan().param(name).unwrap();
        for (index, number) in cue.inputs.numbers.into_iter().enumerate() {
            controls.set(param(&format!("n{index}")), number).unwrap();
        }
        controls.set(param("vector"), cue.inputs.vector).unwrap();
        controls.set(param("rotation"), cue.inputs.rotation).unwrap();
        for command in &cue.commands {
            match *command {
                Command::Play { layer, play, .. } => {
                    controls.play(LayerId(layer as u16), play).map(|id| tracks.push(id))
                }
                Command::Stop { serial, fade } => controls.stop(tracks[serial], fade),
                Command::StopAll { layer, fade } => controls.stop_all(LayerId(layer as u16), fade),
                Command::Weight { serial, to, fade } => controls.set_weight(tracks[serial], to, fade),
                Command::Rate { serial, rate } => controls.set_rate(tracks[serial], rate),
                Command::Pause { serial, is_paused } => controls.set_paused(tracks[serial], is_paused),
            }
            .unwrap();
        }
        self.character.update(&controls.snapshot(), Step::from_ticks(Ticks(cue.step)).unwrap());
    }
}

fn check_weights(character: &Character, frame: &Frame) -> Check {
    let explanation = character.explain();
    let layers = explanation.overrides.iter().chain(&explanation.additives);
    let expected = |name: &str| &frame.layer_weights[character.plan().layer(name).unwrap().get()];
    let mut rows: Vec<_> =
        layers.map(|layer| (layer.name.as_str(), &layer.weights, expected(&layer.name))).collect();
    require!(rows.len() == frame.layer_weights.len(), "{} layers are explained", rows.len());
    rows.push(("the held pose", &explanation.gap.held, &frame.held_weights));
    rows.push(("the fallback", &explanation.gap.fallback, &frame.fallback_weights));
    for (name, found, expected) in rows {
        let agrees = |(found, expected): (&f32, &f64)| (f64::from(*found) - expected).abs() <= ROUNDING;
        require!(
            found.len() == expected.len() && found.iter().zip(expected).all(agrees),
            "{name} has weights {found:?}, not {expected:?}"
        );
    }
    Ok(())
}

fn check_reports(case: &Case, driver: &Driver, frame: &Frame) -> Check {
    let (found, kept): (Vec<_>, _) =
        (driver.character.events().collect(), frame.events.len().min(case.max_events));
    let agrees =
        |(event, &(offset, layer, clip, index)): (&poseplan::Event<'_>, &(f64, usize, usize, usize))| {
            (event.layer.get(), event.clip.get(), event.time.0)
                == (layer, clip, case.clips[clip].events[index])
                && event.name == format!("e{index}")
                && (event.offset.0 as f64 - offset).abs() < 1.0
        };
    require!(
        found.len() == kept && found.iter().zip(&frame.events).all(agrees),
        "the events are {found:?}, not {:?}",
        frame.events
    );
    let mut expected: Vec<_> =
        frame.evicted.iter().map(|&serial| Diagnostic::TrackEvicted(driver.tracks[serial])).collect();
    expected.extend(frame.reports_missing_base.then_some(Diagnostic::MissingBaseContribution));
    expected.extend(
        (kept < frame.events.len()).then(|| Diagnostic::EventsDropped((frame.events.len() - kept) as u64)),
    );
    let mut found = driver.character.diagnostics().to_vec();
    found.retain(|diagnostic| !diagnostic.code().starts_with("NonFinite"));
    require!(
        found.len() == expected.len() && expected.iter().all(|diagnostic| found.contains(diagnostic)),
        "the diagnostics are {found:?}, not {expected:?}"
    );
    Ok(())
}

fn check_layers(case: &Case, pose: &LocalPose<'_>, curves: &[String], frame: &Frame) -> Check {
    for (bone, (found, expected)) in pose.locals().map(Placement::from).zip(&frame.locals).enumerate() {
        let Bounded { value, centimetres, radians, factor } = *expected;
        require!(
            found.translation.distance(value.translation) <= centimetres
                && angle_between(found.rotation, value.rotation) <= radians
                && (found.rotation.length() - 1.0).abs() <= ROUNDING
                && found.scale.abs_diff_eq(value.scale, factor),
            "bone {bone} is {found:?}, not {expected:?}"
        );
    }
    for (name, &found) in curves.iter().zip(pose.curves()) {
        let expected = frame.curve(case, name);
        require!((f64::from(found) - expected).abs() <= ROUNDING, "curve {name} is {found}, not {expected}");
    }
    Ok(())
}

fn check_component(case: &Case, pose: &mut LocalPose<'_>, locals: &[Placement]) -> Check {
    let mut matrices = vec![[0.0; 16]; locals.len()];
    pose.write_matrices(&mut matrices).unwrap();
    let mut path_lengths: Vec<f64> = Vec::new();
    for (bone, (&found, matrix)) in pose.component_transforms().iter().zip(matrices).enumerate() {
        let parent = case.skeleton.bones()[bone].parent.map(|parent| parent.get());
        let (found, above) = (Placement::from(found), component(&case.skeleton, locals, parent));
        let expected = above.child(&locals[bone]);
        path_lengths.push(
            parent.map_or(1.0, |at| path_lengths[at]) + above.translation.distance(expected.translation),
        );
        let (centimetres, factor) =
            (ROUNDING * path_lengths[bone], ROUNDING * (1.0 + expected.scale.length()));
        require!(
            found.translation.distance(expected.translation) <= centimetres
                && angle_between(found.rotation, expected.rotation) <= ROUNDING
                && found.scale.abs_diff_eq(expected.scale, factor),
            "bone {bone} is {found:?} in component space, not {expected:?}"
        );
        let expected = expected.matrix().to_cols_array();
        let agrees = |at: usize| {
            (f64::from(matrix[at]) - expected[at]).abs() <= if at < 12 { factor } else { centimetres }
        };
        require!((0..16).all(agrees), "bone {bone} has the matrix {matrix:?}, not {expected:?}");
    }
    Ok(())
}

fn check_poses(
    case: &Case,
    cue: &Cue,
    drivers: &[Driver; 2],
    frame: &Frame,
    workspace: &mut Workspace,
    tally: &mut Tally,
) -> Check {
    let [free, constrained] = drivers.each_ref().map(|driver| &driver.character);
    let pose = free.evaluate(workspace);
    check_layers(case, &pose, free.plan().curves(), frame)?;
    let expected = constraints::apply_if_stable(
        case,
        &cue.inputs,
        &pose.locals().map(Placement::from).collect::<Vec<_>>(),
    );
    let is_constrained = case.constraints.iter().any(|(weight, _)| weight.value(&cue.inputs) > 0.0);
    tally.count("constrained poses", is_constrained);
    tally.count("singular constraints", expected.is_none());
    let mut pose = constrained.evaluate(workspace);
    require!(pose.locals().all(|local| local.is_finite()), "the pose is not finite");
    let locals: Vec<Placement> = pose.locals().map(Placement::from).collect();
    for (bone, (expected, found)) in expected.iter().flatten().zip(&locals).enumerate() {
        require!(
            constraints::difference(expected, found) <= constraints::BOUND,
            "constraints leave bone {bone} at {found:?}, not {expected:?}"
        );
    }
    check_component(case, &mut pose, &locals)
}

fn check_case(case: &Case, workspaces: &mut [Workspace], tally: &mut Tally) -> Check {
    let plan = case.compile().map_err(|refusal| refusal.to_string())?.plan;
    let mut tolerances = Vec::new();
    for (clip, spec) in plan.clips().iter().zip(&case.clips) {
        tally.count(if clip.is_exact() { "exact clips" } else { "quantised clips" }, true);
        tally.count("quantised additives", !clip.is_exact() && clip.is_additive());
        tally.count("clips that could not be quantised", clip.is_exact() && spec.tolerance > 0.0);
        tolerances.push(if clip.is_exact() { 0.0 } else { spec.tolerance });
    }
    let mut reference = Reference::new(case, tolerances);
    let mut drivers = [false, true].map(|is_constrained| Driver::new(&plan, is_constrained));
    for (number, cue) in case.cues.iter().enumerate() {
        drivers.iter_mut().for_each(|driver| driver.update(cue));
        let (frame, character) = (reference.update(cue), &drivers[1].character);
        let context = |problem| {
            format!("frame {number}: {problem}\n{:?}\n{}", &case.cues[..=number], character.explain())
        };
        check_weights(character, &frame)
            .and_then(|()| check_reports(case, &drivers[1], &frame))
            .map_err(context)?;
        for workspace in &mut *workspaces {
            check_poses(case, cue, &drivers, &frame, workspace, tally)
                .map_err(|problem| context(format!("{problem} ({})", workspace.simd())))?;
        }
        for bone in &frame.locals {
            tally.count("bones", true);
            tally.count("sign ties", !bone.radians.is_finite());
            tally.count("bones bound within 0.0001 rad", bone.radians < 1e-4);
        }
        tally.count("frames with events", !frame.events.is_empty());
        tally.count("frames that drop events", frame.events.len() > case.max_events);
        tally.count("frames with evictions", !frame.evicted.is_empty());
        tally.count("frames with a held pose", frame.held_weights.iter().any(|&weight| weight > 0.0));
    }
    Ok(())
}

#[test]
fn the_runtime_agrees_with_the_reference_at_every_simd_level() {
    let seeds = std::env::var("POSEPLAN_SEEDS").unwrap_or("0..1000".into());
    let (first, end) = seeds.split_once("..").expect("POSEPLAN_SEEDS is a range, such as 0..400");
    let mut workspaces: Vec<Workspace> = SimdLevel::available().map(Workspace::with_simd).collect();
    let (mut tally, mut failures) = (Tally::default(), Vec::new());
    let seeds: std::ops::Range<u64> = first.parse().unwrap()..end.parse().unwrap();
    for seed in seeds.clone() {
        let case = Case::random(seed);
        if let Err(problem) = check_case(&case, &mut workspaces, &mut tally) {
            if failures.is_empty() {
                println!("seed {seed}, {problem}\n{case}");
            }
            failures.push(format!("seed {seed}, {}", problem.lines().next().unwrap_or_default()));
        }
    }
    println!("{:#?}", tally.0);
    assert!(failures.is_empty(), "{} cases disagree:\n{}", failures.len(), failures.join("\n"));
    // A few chosen seeds need not cover everything.
    if seeds.count() < 1000 {
        return;
    }
    assert!(tally.0.values().all(|&count| count > 0), "the cases miss something");
    assert!(tally.0["sign ties"] * 1000 < tally.0["bones"], "too many rotations went unchecked");
    assert!(
        tally.0["singular constraints"] * 50 < tally.0["constrained poses"],
        "too many constraints went unchecked"
    );
}
