//! `[[expect]]`: what a scenario says must be true of its run.

mod read;
mod watch;

pub(super) use read::read_all;

use super::{Player, Scenario};
use crate::{Code, Place, Problem};
use poseplan::glam::DVec3;
use poseplan::{BoneIndex, LayerId, SimdLevel, Workspace};
use std::ops::RangeInclusive;
use watch::{Still, Watch};

#[derive(Debug)]
pub(super) struct Expectation {
    name: String,
    place: Place,
    frames: RangeInclusive<usize>,
    claim: Claim,
}

#[derive(Debug)]
enum Claim {
    State {
        name: String,
        layer: Option<LayerId>,
        is_once_enough: bool,
    },
    Event {
        name: String,
        kind: Option<&'static str>,
        count: RangeInclusive<usize>,
    },
    Diagnostic {
        code: String,
        count: RangeInclusive<usize>,
    },
    Position {
        bone: BoneIndex,
        at: DVec3,
        within: f64,
        is_in_world: bool,
    },
    FootSlide {
        bone: BoneIndex,
        planted: Planted,
        most: f64,
    },
    /// About a bone that the plan's target drops. The scenario still plays.
    Unposed,
}

#[derive(Clone, Copy, Debug)]
enum Planted {
    ByCurve(usize),
    /// In centimetres above the ground.
    Below(f64),
}

/// How one of a scenario's expectations came out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The expectation's `name`, or else what it says.
    pub name: String,
    /// What the run did, in words.
    pub found: String,
    /// `None` if it held.
    pub failure: Option<Problem>,
}

impl Verdict {
    fn new(name: &str, place: Option<&Place>, (has_held, found): (bool, String)) -> Self {
        let failure = (!has_held).then(|| Problem {
            place: place.cloned().map(Box::new),
            ..Problem::error(Code::ExpectationFailed, format!("{name}: {found}"))
        });
        Self { name: name.to_owned(), found, failure }
    }
}

impl Scenario {
    /// Plays every frame, and judges each expectation. One more verdict, the last, says whether the character
    /// reported only diagnostics that are expected.
    pub fn test(&self, simd: SimdLevel) -> Result<Vec<Verdict>, Problem> {
        let (mut player, mut workspace) = (Player::new(self), Workspace::with_simd(simd));
        let mut watches: Vec<Watch<'_>> = self.expectations.iter().map(Watch::new).collect();
        let mut surprise = None;
        while let Some(frame) = player.advance()? {
            workspace.set_lod(player.lod());
            let mut pose = player.character().evaluate(&mut workspace);
            let curves = &pose.curves().to_vec();
            let still = Still { frame, player: &player, pose: pose.component_transforms(), curves };
            watches.iter_mut().for_each(|watch| watch.see(&still));
            let mut diagnostics = player.character().diagnostics().iter();
            surprise = surprise.or_else(|| {
                let found = diagnostics
                    .find(|it| !self.expectations.iter().any(|own| own.foresees(it.code(), frame)))?;
                Some(format!("{} at frame {frame}: {}", found.code(), found.describe(&self.plan)))
            });
        }
        let last =
            (surprise.is_none(), surprise.unwrap_or_else(|| format!("none in {} frames", self.frames)));
        let verdicts = self.expectations.iter().zip(&watches);
        let verdicts = verdicts.map(|(own, watch)| Verdict::new(&own.name, Some(&own.place), watch.result()));
        Ok(verdicts.chain([Verdict::new("no unexpected diagnostic", None, last)]).collect())
    }
}

impl Expectation {
    fn foresees(&self, diagnostic: &str, frame: usize) -> bool {
        self.frames.contains(&frame)
            && matches!(&self.claim, Claim::Diagnostic { code, .. } if code == diagnostic)
    }
}
