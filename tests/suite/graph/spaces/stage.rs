//! The puppet, with travelling clips of several lengths.

use crate::puppet::{Puppet, clip, puppet_file, skeleton};
use crate::support::compile_with;
use poseplan::Ticks;
use poseplan::glam::Vec3;
use poseplan::keys::{BoneChannels, Channel, Interpolation};
use poseplan_compiler::{Compiled, Refusal};

const TOP: &str = "skeleton = 'puppet'\nroot_motion = 'everything'\n[params]\nx = 0.0\ny = 0.0\nrate = 1.0\n";

/// A clip `msN` lasts N milliseconds, in which its root travels 100 cm.
pub fn try_plan(parts: &[String]) -> Result<Compiled, Refusal> {
    let mut file = puppet_file();
    for milliseconds in [500, 600, 800, 1000, 2000] {
        let length = Ticks(Ticks::SECOND.0 / 1000 * milliseconds);
        let travel =
            Channel::new(Interpolation::Linear, vec![Ticks::ZERO, length], vec![Vec3::ZERO, Vec3::X * 100.0]);
        let travel = travel.unwrap();
        let mut clip = clip(&skeleton(), &format!("ms{milliseconds}"), |bone| BoneChannels {
            translation: bone.parent.is_none().then(|| travel.clone()),
            ..Default::default()
        });
        clip.duration = length;
        file.clips.push(clip);
    }
    compile_with(&format!("{TOP}{}", parts.concat()), [("puppet", file)])
}

pub fn play(parts: &[String]) -> Puppet {
    Puppet::of(&try_plan(parts).unwrap_or_else(|refusal| panic!("{refusal}")).plan)
}

/// Plan text for a travelling loop. It fires an event of its own name at each marker.
pub fn cycle(name: &str, milliseconds: u32, markers: &[(&str, f64)]) -> String {
    let list = |event: Option<&str>| {
        let mark = |(marker, time): &(&str, f64)| {
            format!("{{ name = '{}', time = {time} }}", event.unwrap_or(marker))
        };
        markers.iter().map(mark).collect::<Vec<_>>().join(", ")
    };
    format!(
        "[clips.{name}]\nfile = 'puppet'\nname = 'ms{milliseconds}'\nloop = true\nroot_motion = true\n\
         markers = [{}]\nevents = [{}]\n",
        list(None),
        list(Some(name))
    )
}

pub fn once(cycle: String) -> String {
    cycle.replace("loop = true", "loop = false")
}

impl Puppet {
    /// Each clip that the override layers play, with its time and its weight on the root.
    pub fn playing(&self) -> Vec<(String, f64, f32)> {
        let clips = self.character.explain().overrides.into_iter().flat_map(|layer| layer.clips);
        clips.map(|clip| (clip.clip, clip.time, clip.weights[0])).collect()
    }

    #[track_caller]
    pub fn time_of(&self, clip: &str) -> f64 {
        self.playing().into_iter().find(|(name, ..)| name == clip).expect("it is playing").1
    }

    #[track_caller]
    pub fn assert_times(&self, expected: &[(&str, f64)]) {
        for (clip, time) in expected {
            let found = self.time_of(clip);
            assert!((found - time).abs() < 1e-6, "`{clip}` is at {found}, not {time}");
        }
    }

    pub fn travelled(&self) -> f32 {
        self.character.root_motion().translation.x
    }
}
