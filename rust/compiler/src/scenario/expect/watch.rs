//! Following one expectation through a run.

use super::{Claim, Expectation, Planted};
use crate::scenario::Player;
use poseplan::glam::{DVec3, Vec3Swizzles};
use poseplan::{BoneIndex, Transform};

/// A contact curve above this is a planted foot.
const PLANTED: f32 = 0.99;

/// One frame's results.
pub(super) struct Still<'a> {
    pub frame: usize,
    pub player: &'a Player<'a>,
    /// In component space.
    pub pose: &'a [Transform],
    pub curves: &'a [f32],
}

impl Still<'_> {
    fn in_world(&self, bone: BoneIndex) -> DVec3 {
        let placement = self.player.placement();
        placement.translation + placement.rotation * self.pose[bone.get()].translation.as_dvec3()
    }

    fn is_planted(&self, place: DVec3, rule: Planted) -> bool {
        match rule {
            Planted::ByCurve(curve) => self.curves[curve] > PLANTED,
            Planted::Below(height) => {
                place.z - self.player.mover().map_or(0.0, |it| it.ground().height(place.xy())) < height
            }
        }
    }
}

pub(super) struct Watch<'a> {
    expectation: &'a Expectation,
    /// Of frames in the state, of events, of diagnostics, or of stances that lasted.
    count: usize,
    /// What went wrong first, or for what is counted, when it first happened.
    first: Option<String>,
    /// The greatest distance, with its frame and the bone's place then.
    worst: Option<(f64, usize, DVec3)>,
    /// Where and when the present stance began.
    landing: Option<(DVec3, usize)>,
}

impl<'a> Watch<'a> {
    pub fn new(expectation: &'a Expectation) -> Self {
        Self { expectation, count: 0, first: None, worst: None, landing: None }
    }

    pub fn see(&mut self, still: &Still<'_>) {
        let (frame, character) = (still.frame, still.player.character());
        if !self.expectation.frames.contains(&frame) {
            return;
        }
        match self.expectation.claim {
            Claim::State { ref name, layer, .. } => {
                let states = character.machine_states().filter(|(own, _)| layer.is_none_or(|it| it == *own));
                let states: Vec<&str> = states.map(|(_, state)| state).collect();
                if states.contains(&name.as_str()) {
                    self.count += 1;
                } else if self.first.is_none() {
                    let found = if states.is_empty() {
                        "no state".into()
                    } else {
                        format!("`{}`", states.join("`, `"))
                    };
                    self.first = Some(format!("at frame {frame} it is in {found}"));
                }
            }
            Claim::Event { ref name, kind, .. } => {
                let named = character.events().filter(|event| event.name == name);
                self.tally(
                    named.filter(|event| kind.is_none_or(|it| it == event.kind.name())).count(),
                    frame,
                );
            }
            Claim::Diagnostic { ref code, .. } => {
                self.tally(character.diagnostics().iter().filter(|it| it.code() == code).count(), frame);
            }
            Claim::Position { bone, at, is_in_world, .. } => {
                let place = if is_in_world {
                    still.in_world(bone)
                } else {
                    still.pose[bone.get()].translation.into()
                };
                self.measure(place.distance(at), frame, place);
            }
            Claim::Unposed => {}
            Claim::FootSlide { bone, planted, .. } => {
                let place = still.in_world(bone);
                self.landing =
                    still.is_planted(place, planted).then(|| self.landing.unwrap_or((place, frame)));
                if let Some((landing, since)) = self.landing.filter(|(_, since)| *since < frame) {
                    self.count += usize::from(frame == since + 1);
                    self.measure(place.xy().distance(landing.xy()), frame, place);
                }
            }
        }
    }

    fn tally(&mut self, count: usize, frame: usize) {
        if count > 0 && self.count == 0 {
            self.first = Some(format!(", first at frame {frame}"));
        }
        self.count += count;
    }

    fn measure(&mut self, distance: f64, frame: usize, place: DVec3) {
        if self.worst.is_none_or(|(worst, ..)| distance > worst || distance.is_nan()) {
            self.worst = Some((distance, frame, place));
        }
    }

    /// Whether it held, and what was found.
    pub fn result(&self) -> (bool, String) {
        let (count, first) = (self.count, self.first.as_deref());
        match (&self.expectation.claim, self.worst) {
            (Claim::State { is_once_enough, .. }, _) => {
                let frames = self.expectation.frames.clone().count();
                let share = format!("in it for {count} of {frames} frames");
                match first.filter(|_| count == 0 || !is_once_enough) {
                    Some(first) => (false, format!("{share}; {first}")),
                    None => (true, share),
                }
            }
            (Claim::Event { count: wanted, .. } | Claim::Diagnostic { count: wanted, .. }, _) => {
                let words = match (*wanted.start(), *wanted.end()) {
                    (least, usize::MAX) => format!("at least {least}"),
                    (least, most) if least == most => least.to_string(),
                    (least, most) => format!("{least} to {most}"),
                };
                (
                    wanted.contains(&count),
                    format!("expected {words}, and found {count}{}", first.unwrap_or("")),
                )
            }
            (Claim::Position { within, .. }, Some((distance, frame, place))) => (
                distance <= *within,
                format!(
                    "at frame {frame} it is at {place:.3}, which is {distance:.3} cm away; the limit is {within}"
                ),
            ),
            (Claim::FootSlide { most, .. }, Some((distance, frame, _))) => (
                distance <= *most,
                format!(
                    "the worst of {count} stances has slid {distance:.3} cm by frame {frame}; the limit is {most}"
                ),
            ),
            (Claim::Unposed, _) => (false, "the plan's target does not pose that bone".into()),
            (_, None) => {
                (false, "it is never planted for two frames running, so nothing was measured".into())
            }
        }
    }
}
