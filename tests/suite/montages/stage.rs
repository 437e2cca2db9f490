//! The puppet, with slots over a still base.

use crate::puppet::Puppet;
use poseplan::montage::{MontageStatus, PlayMontage, PlaybackId};
use poseplan::{MontageId, SectionId, Transform};

pub const CLIPS: &str = r#"skeleton = "puppet"
[params]
go = false
on = 1.0
[clips]
zero = { file = "puppet", name = "zero" }
ten = { file = "puppet", name = "ten" }
twenty = { file = "puppet", name = "twenty" }
instant = { file = "puppet", name = "instant", events = [{ name = "once", time = 0 }] }
ramp = { file = "puppet", name = "ramp" }
marked = { file = "puppet", name = "ramp", events = [{ name = "first", time = 0 }, { name = "last", time = 1 }] }
plus_ten = { file = "puppet", name = "ten", additive = "local", base = "reference" }
walk = { file = "puppet", name = "walk", root_motion = true, events = [{ name = "step", time = 0.5 }] }
run = { file = "puppet", name = "run", root_motion = true, loop = true }
swerve = { file = "puppet", name = "swerve", root_motion = true }
[masks]
upper = { spine = 1.0 }
"#;

pub const LAYERS: &str = r#"[[layers]]
name = "base"
source = { clip = "zero" }
[[layers]]
name = "body"
priority = 1
weight = "on"
source = { slot = "DefaultSlot" }
[[layers]]
name = "arms"
priority = 2
mask = "upper"
source = { slot = "Arms" }
"#;

/// Plan text for a montage that cuts in and out. `keys` are separated by `;`.
pub fn cut(name: &str, keys: &str) -> String {
    faded(name, &format!("blend_in = 0; blend_out = 0; {keys}"))
}

pub fn faded(name: &str, keys: &str) -> String {
    format!("[montages.{name}]\n{}\n", keys.replace(';', "\n"))
}

pub fn text(top: &str, parts: &[String]) -> String {
    format!("{top}\n{CLIPS}{LAYERS}{}", parts.concat())
}

/// From the artifact, after a step of no time.
pub fn staged(top: &str, parts: &[String]) -> Puppet {
    started(crate::graph::parts::files::ALONE.play(&text(top, parts)))
}

pub fn started(mut puppet: Puppet) -> Puppet {
    puppet.step(0.0);
    puppet
}

impl Puppet {
    pub fn montage(&self, name: &str) -> MontageId {
        self.plan.montage(name).unwrap()
    }

    pub fn section(&self, montage: &str, name: &str) -> SectionId {
        self.plan.montages()[self.montage(montage).get()].section(name).unwrap()
    }

    pub fn start(&mut self, name: &str) -> PlaybackId {
        self.start_with(name, |_| {})
    }

    pub fn start_with(&mut self, name: &str, adjust: impl FnOnce(&mut PlayMontage)) -> PlaybackId {
        let mut play = PlayMontage::new(self.montage(name));
        adjust(&mut play);
        self.controls.play_montage(play).unwrap()
    }

    pub fn playbacks(&self) -> Vec<MontageStatus> {
        self.character.montages().collect()
    }

    /// The last update's events, such as `begin blade 0.25, ended swing! 1`, with `!` for interrupted.
    pub fn heard(&self) -> String {
        let one = |event: poseplan::Event<'_>| {
            let is_result = event.kind.name().contains("end") && event.kind != poseplan::EventKind::StateEnd;
            let flag = if is_result && event.was_interrupted { "!" } else { "" };
            format!(
                "{} {}{flag} {}",
                event.kind.name(),
                event.name,
                (event.offset.seconds() * 1e4).round() / 1e4
            )
        };
        self.character.events().map(one).collect::<Vec<_>>().join(", ")
    }

    /// The root motion of some equal steps, one after another.
    pub fn travel(&mut self, step: f64, count: usize) -> Transform {
        (0..count).fold(Transform::IDENTITY, |place, _| place * self.step(step).character.root_motion())
    }
}
