//! The values of `edit`'s flags.

use poseplan::keys::{Channel, Interpolation, KeyError};
use poseplan::{Mark, Ticks};
use std::str::FromStr;

fn seconds(text: &str) -> Option<Ticks> {
    text.trim().parse().ok().filter(|seconds: &f64| seconds.is_finite()).map(Ticks::from_seconds)
}

/// From `NAME@SECONDS`.
pub fn mark(text: &str) -> Result<Mark, &'static str> {
    let parts = text.rsplit_once('@');
    let mark = parts.and_then(|(name, time)| Some(Mark { name: name.into(), time: seconds(time)? }));
    mark.ok_or("it must be a name and a time in seconds, such as step@0.25")
}

/// As [`mark`] reads it.
pub fn mark_text(mark: &Mark) -> String {
    format!("{}@{:.3}", mark.name, mark.time.seconds())
}

/// To within a millisecond, which is how times are shown.
pub fn is_same_mark(a: &Mark, b: &Mark) -> bool {
    a.name == b.name && (a.time - b.time).seconds().abs() < 0.001
}

/// A name, or a name and a time.
#[derive(Clone)]
pub struct MarkPattern {
    pub text: String,
}

impl From<String> for MarkPattern {
    fn from(text: String) -> Self {
        Self { text }
    }
}

impl MarkPattern {
    pub fn matches(&self, candidate: &Mark) -> bool {
        candidate.name == self.text || mark(&self.text).is_ok_and(|wanted| is_same_mark(&wanted, candidate))
    }
}

#[derive(Clone)]
pub struct CurveKeys {
    pub name: String,
    /// Keys that are well spelt may still be refused.
    pub keys: Result<Channel<f32>, KeyError>,
}

impl FromStr for CurveKeys {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let key = |key: &str| {
            let (time, value) = key.split_once(':')?;
            Some((seconds(time)?, value.trim().parse::<f32>().ok()?))
        };
        let curve = text.rsplit_once('=').filter(|(name, _)| !name.is_empty()).and_then(|(name, keys)| {
            let (times, values) = keys.split(',').map(key).collect::<Option<_>>()?;
            Some(Self { name: name.into(), keys: Channel::new(Interpolation::Linear, times, values) })
        });
        curve.ok_or("it must be a name and its keys, each seconds:value, such as grip=0:0,0.5:1")
    }
}

#[derive(Clone)]
pub struct VirtualBoneNames {
    pub name: String,
    pub source: String,
    pub target: String,
}

impl FromStr for VirtualBoneNames {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = text.split_once('=').and_then(|(name, ends)| {
            let (source, target) = ends.split_once(',')?;
            Some(Self { name: name.into(), source: source.into(), target: target.into() })
        });
        names.ok_or("it must be a name and two bones, such as vb_hand=spine,hand_l")
    }
}
