//! `poseplan run`.

use super::files;
use super::playable::{Playable, frames_between};
use super::poses::{ContactSheet, bones_json, curves_json, number, numbers, write_bones};
use super::threads::Threads;
use crate::output::{Outcome, Output, report};
use poseplan::binding::BindingTicket;
use poseplan::recording::Recorder;
use poseplan::{Character, Clip, Diagnostic, Event, EventKind, SimdLevel, Target, Transform, Workspace};
use poseplan_compiler::scenario::{Mover, PathFollower, Player, Scenario};
use poseplan_compiler::{Code, Problem};
use poseplan_import::Files;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

/// How many frames a picture shows.
const PANELS: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    playable: Playable,
    /// Compile the plan for this target, and refuse an artifact that was cooked for another
    #[arg(long)]
    target: Option<Target>,
    #[command(flatten)]
    threads: Threads,
    /// Also draw evenly spaced frames into this PNG file
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// The first and last frames that the picture spans [default: all]
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], requires = "picture")]
    between: Option<Vec<usize>>,
    /// Also write a recording, which plays without the plan or its files
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// One frame's results.
pub struct Frame<'a> {
    pub number: usize,
    pub seconds: f64,
    pub character: &'a Character,
    pub mover: Option<&'a Mover>,
    pub path: Option<&'a PathFollower>,
    pub pose: &'a [Transform],
    pub curves: &'a [f32],
    pub tickets: Vec<&'a BindingTicket>,
}

/// Plays every frame, updating and evaluating on `pool`.
pub fn play(
    scenario: &Scenario,
    simd: SimdLevel,
    pool: &rayon::ThreadPool,
    each: impl FnMut(&Frame<'_>) -> Outcome,
) -> Outcome {
    play_with(&mut Player::new(scenario), scenario, simd, pool, each)
}

fn play_with(
    player: &mut Player<'_>,
    scenario: &Scenario,
    simd: SimdLevel,
    pool: &rayon::ThreadPool,
    mut each: impl FnMut(&Frame<'_>) -> Outcome,
) -> Outcome {
    let mut workspace = Workspace::with_simd(simd);
    while let Some(number) = pool.install(|| player.advance())? {
        workspace.set_lod(player.lod());
        let (pose, curves) = pool.install(|| {
            let mut pose = player.character().evaluate(&mut workspace);
            (pose.component_transforms().to_vec(), pose.curves().to_vec())
        });
        let seconds = scenario.time(number).seconds();
        each(&Frame {
            number,
            seconds,
            character: player.character(),
            mover: player.mover(),
            path: player.path(),
            pose: &pose,
            curves: &curves,
            tickets: player.tickets().collect(),
        })?;
    }
    Ok(())
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output, simd: SimdLevel) -> Outcome {
        let (scenario, opened) = self.playable.open(inputs, self.target)?;
        let mut player = Player::new(&scenario);
        if self.record.is_some() {
            let name = opened.file.file_name().unwrap_or_default().to_string_lossy();
            player.record(Recorder::new(&opened.plan, &name, Some(&opened.artifact)));
            if player.recorder().is_none() {
                let cause = "`--record` takes a scenario, and this is a recording already";
                return Err(self.playable.placed(Problem::error(Code::InvalidValue, cause)).into());
            }
        }
        let (frames, skeleton, mut sheet) =
            (scenario.frames(), scenario.plan().skeleton(), ContactSheet::default());
        let pictured = frames_between(self.between.as_deref(), frames)?;
        let spacing = pictured.len().div_ceil(PANELS);
        if !out.is_json {
            writeln!(out, "{frames} frames of {} bones on the {simd} path", skeleton.bones().len())?;
        }
        let mut path_error = 0.0;
        play_with(&mut player, &scenario, simd, &self.threads.pool()?, |frame| {
            path_error += frame.path.map_or(0.0, |path| path.position().distance(path.wanted().0));
            let is_pictured =
                pictured.contains(&frame.number) && (frame.number - pictured.start).is_multiple_of(spacing);
            if self.picture.is_some() && is_pictured {
                sheet.add(format!("frame {}", frame.number), frame.pose.to_vec(), &frame.character.explain());
                frame.mover.into_iter().for_each(|mover| sheet.stand_on(mover));
            }
            if out.is_json {
                return out.json(&frame.to_json());
            }
            frame.write_reports(out)?;
            if frame.number + 1 == frames {
                writeln!(out, "\nthe last frame, at {:.3} s (`--json` prints them all)", frame.seconds)?;
                if let Some(mover) = frame.mover {
                    let (position, velocity, yaw) = (mover.position(), mover.velocity(), mover.yaw());
                    writeln!(
                        out,
                        "the capsule is at {position:.1}, at yaw {yaw:.1}, with velocity {velocity:.1}"
                    )?;
                }
                if let Some(path) = frame.path {
                    let (position, mean) = (path.position(), path_error / frames as f64);
                    writeln!(
                        out,
                        "the character is at {position:.1}, and was {mean:.1} cm from the path on average"
                    )?;
                }
                write_bones(out, skeleton, frame.pose)?;
            }
            Ok(())
        })?;
        if let Some((path, recorder)) = self.record.zip(player.recorder()) {
            files::replace_artifact(&path, &recorder.to_bytes(), self.playable.inputs(&opened))?;
            if recorder.frames() < frames {
                let cause = format!("the recording was full after {} of {frames} frames", recorder.frames());
                report(&[Problem::warning(Code::LimitExceeded, cause)]);
            }
        }
        let title = self.playable.title();
        Ok(self.picture.map_or(Ok(()), |path| sheet.write(&path, title, skeleton))?)
    }
}

impl Frame<'_> {
    fn clip_name(&self, event: &Event<'_>) -> &str {
        self.character.clip(event.clip).map_or("", Clip::name)
    }

    /// A failed binding's ticket knows more than its diagnostic does.
    fn describe(&self, diagnostic: &Diagnostic) -> String {
        let is_its_ticket = |ticket: &&&BindingTicket| matches!(diagnostic, Diagnostic::BindFailed { track, .. } if *track == ticket.track());
        self.tickets
            .iter()
            .find(is_its_ticket)
            .map_or_else(|| diagnostic.describe(self.character.plan()), ToString::to_string)
    }

    fn to_json(&self) -> Value {
        let (plan, motion) = (self.character.plan(), self.character.root_motion());
        let velocity = self.character.root_velocity();
        let events = self.character.events().map(|event| {
            let mut fields = json!({
                "name": event.name,
                "layer": plan.layer_names().nth(event.layer.get()),
                "clip": self.clip_name(&event),
                "time": event.time.seconds(),
                "kind": event.kind.name(),
                "at": event.clock.seconds(),
            });
            if let Some((montage, _)) = event.montage {
                fields["montage"] = plan.montages()[montage.get()].name().into();
                fields["interrupted"] = event.was_interrupted.into();
            }
            fields
        });
        let diagnostics = self.character.diagnostics().iter();
        let bindings = self.tickets.iter().map(|ticket| {
            let (status, progress) = (format!("{:?}", ticket.status()), format!("{:?}", ticket.progress()));
            json!({ "asset": ticket.asset().id, "status": status, "progress": progress, "code": ticket.error().map(|error| error.code()) })
        });
        let mut line = json!({
            "frame": self.number,
            "time": self.seconds,
            "bones": bones_json(plan.skeleton(), self.pose),
            "curves": curves_json(plan.curves().iter().zip(self.curves.iter().copied())),
            "root_motion": { "translation": numbers(motion.translation.to_array()), "rotation": numbers(motion.rotation.to_array()) },
            "root_velocity": { "linear": numbers(velocity.linear.to_array()), "angular": numbers(velocity.angular.to_array()) },
            "bindings": bindings.collect::<Value>(),
            "events": events.collect::<Value>(),
            "diagnostics": diagnostics.map(|found| json!({ "code": found.code(), "message": self.describe(found) })).collect::<Value>(),
        });
        if let Some(mover) = self.mover {
            line["mover"] = json!({
                "position": mover.position().to_array(),
                "yaw": mover.yaw(),
                "velocity": mover.velocity().to_array(),
                "falling": mover.is_falling(),
            });
        }
        if let Some(path) = self.path {
            let (wanted, wanted_yaw) = path.wanted();
            line["path"] = json!({
                "position": path.position().to_array(),
                "yaw": path.yaw(),
                "wanted": wanted.to_array(),
                "wanted_yaw": wanted_yaw,
            });
        }
        let mut notifies = Vec::new();
        self.character.visit_notifies(|hit| {
            notifies.push(json!({
                "name": hit.notify.name,
                "layer": plan.layer_names().nth(hit.layer.get()),
                "time": hit.notify.time.seconds(),
                "duration": hit.notify.duration.seconds(),
                "weight": number(hit.weight),
            }));
        });
        if !notifies.is_empty() {
            line["notifies"] = notifies.into();
        }
        line
    }

    /// Its events and diagnostics, a line each.
    pub fn write_reports(&self, out: &mut Output) -> Outcome {
        let when = format!("frame {:>4}  {:7.3} s", self.number, self.seconds);
        for event in self.character.events() {
            let (kind, name) = (event.kind.name(), event.name);
            match (event.kind, event.montage) {
                (EventKind::BlendingOut | EventKind::Ended, _) => {
                    writeln!(
                        out,
                        "{when}  {kind} {name}{}",
                        if event.was_interrupted { ", interrupted" } else { "" }
                    )
                }
                (_, Some((montage, _))) => {
                    writeln!(
                        out,
                        "{when}  {kind} {name} from {}",
                        self.character.plan().montages()[montage.get()].name()
                    )
                }
                _ => writeln!(out, "{when}  {kind} {name} from {}", self.clip_name(&event)),
            }?;
        }
        for diagnostic in self.character.diagnostics() {
            writeln!(out, "{when}  {}: {}", diagnostic.code(), self.describe(diagnostic))?;
        }
        Ok(())
    }
}
