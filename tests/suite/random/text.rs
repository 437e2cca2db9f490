//! A case as plan text.

use super::case::{Base, Case, Constraint, Source};
use crate::reference::keys::seconds;
use crate::support::{cook_with, document};
use poseplan::Target;
use poseplan_compiler::{Compiled, Refusal};
use std::fmt::{self, Display};

fn optional(out: &mut fmt::Formatter<'_>, key: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{key} = {value}"))
}

/// The parameter `constrained` switches all the constraints off, to show the pose that they start from.
impl Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "skeleton = 'rig'\nmax_events = {}\n[params]\nconstrained = 1", self.max_events)?;
        for (index, number) in self.defaults.numbers.iter().enumerate() {
            writeln!(out, "n{index} = {number}")?;
        }
        writeln!(out, "vector = {}\nrotation = {}", self.defaults.vector, self.defaults.rotation)?;
        self.write_clips(out)?;
        for (index, mask) in self.masks.iter().enumerate() {
            writeln!(out, "[masks.m{index}]")?;
            mask.iter().try_for_each(|(name, weight)| writeln!(out, "{name} = {weight}"))?;
        }
        self.write_layers(out)?;
        self.write_constraints(out)?;
        writeln!(
            out,
            "[fallback]\nhold = {}\nfade = {}",
            seconds(self.fallback.hold),
            seconds(self.fallback.fade)
        )?;
        optional(out, "then", self.fallback.then.map(|clip| format!("'c{clip}'")))
    }
}

impl Case {
    pub fn compile(&self) -> Result<Compiled, Refusal> {
        self.cook(Target::Client)
    }

    pub fn cook(&self, target: Target) -> Result<Compiled, Refusal> {
        let clips = self.clips.iter().map(|clip| clip.source.clone()).collect();
        cook_with(&self.to_string(), [("rig", document(self.skeleton.clone(), clips))], target)
    }

    fn write_clips(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, clip) in self.clips.iter().enumerate() {
            writeln!(out, "[clips.c{index}]\nfile = 'rig'\nindex = {index}")?;
            writeln!(out, "loop = {}\ntolerance = {}", clip.looping, clip.tolerance)?;
            let event = |(at, &time)| format!("{{ name = 'e{at}', time = {} }}", seconds(time));
            let events: Vec<String> = clip.events.iter().enumerate().map(event).collect();
            writeln!(out, "events = [{}]", events.join(", "))?;
            let Some(additive) = clip.additive else { continue };
            writeln!(out, "additive = '{}'", if additive.is_mesh { "mesh" } else { "local" })?;
            match additive.base {
                Base::FirstFrame => {}
                Base::Reference => writeln!(out, "base = 'reference'")?,
                Base::Frame { clip, time } => {
                    writeln!(out, "base = {{ clip = 'c{clip}', time = {} }}", seconds(time))?
                }
            }
        }
        Ok(())
    }

    fn write_layers(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, layer) in self.layers.iter().enumerate() {
            writeln!(out, "[[layers]]\nname = 'l{index}'\nevents = {}", layer.has_events)?;
            writeln!(out, "priority = {}\nweight = {}", layer.priority, layer.weight)?;
            optional(out, "stage", layer.is_additive.then_some("'additive'"))?;
            optional(out, "mask", layer.mask.map(|mask| format!("'m{mask}'")))?;
            match &layer.source {
                Source::Tracks(most) => writeln!(out, "source.tracks = {most}")?,
                Source::Clip { clip, rate, start } => {
                    writeln!(out, "source.clip = 'c{clip}'\nsource.rate = {rate}")?;
                    optional(out, "source.start", *start)?;
                }
            }
        }
        Ok(())
    }

    fn write_constraints(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (weight, constraint)) in self.constraints.iter().enumerate() {
            writeln!(
                out,
                "[[constraints]]\nname = 'k{index}'\nweight = 'constrained * {}'",
                weight.expression()
            )?;
            match constraint {
                Constraint::Ik { tip, target, pole } => {
                    writeln!(out, "[constraints.two_bone_ik]\ntip = 'b{tip}'\ntarget = {target}")?;
                    optional(out, "pole", pole.as_ref())?;
                }
                Constraint::Write(write) => {
                    writeln!(out, "[constraints.write_bone]\nbone = 'b{}'", write.bone)?;
                    optional(out, "space", write.is_component.then_some("'component'"))?;
                    optional(out, "mode", write.is_added.then_some("'add'"))?;
                    optional(out, "translation", write.translation.as_ref())?;
                    optional(out, "rotation", write.rotation.as_ref())?;
                    optional(out, "scale", write.scale.as_ref())?;
                }
            }
        }
        Ok(())
    }
}
