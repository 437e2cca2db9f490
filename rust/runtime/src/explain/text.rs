//! An explanation in words.

use super::{Explanation, LayerShare, Sampler};
use crate::BoneIndex;
use std::fmt;

/// Such as "weight 0.300 to 1.000 on 40 bones".
pub(super) fn spread(weights: &[f32]) -> String {
    let reached = || weights.iter().copied().filter(|&weight| weight > 0.0);
    let (least, most) = (reached().fold(f32::INFINITY, f32::min), reached().fold(0.0, f32::max));
    let bones = match reached().count() {
        0 => return "no bones".to_owned(),
        1 => "1 bone".to_owned(),
        count => format!("{count} bones"),
    };
    if most - least < 5e-4 {
        format!("weight {most:.3} on {bones}")
    } else {
        format!("weight {least:.3} to {most:.3} on {bones}")
    }
}

/// Such as "run at 0.2000 s".
pub(super) fn moment(clip: &str, sampler: Sampler, time: f64) -> String {
    match sampler {
        Sampler::Keys => format!("{clip} at {time:.4} s"),
        Sampler::Host => format!("{clip} at {time:.4} s (sampled by the host)"),
        Sampler::Montage => format!("{clip} at {:.1}% (sampled by the host)", time * 100.0),
        Sampler::Input | Sampler::Neutral => clip.to_owned(),
    }
}

impl Explanation {
    /// Everything that has a part in one bone, in the order applied, such as `legs 0.70, attack 0.30, + flinch 0.50`.
    pub fn makers(&self, bone: BoneIndex) -> String {
        let on_bone = |weights: &[f32]| weights.get(bone.get()).copied().unwrap_or(0.0);
        let overrides = self.overrides.iter().map(|layer| (layer.name.clone(), on_bone(&layer.weights)));
        let gap = [
            ("held pose".to_owned(), on_bone(&self.gap.held)),
            (format!("fallback {}", self.gap.then), on_bone(&self.gap.fallback)),
        ];
        let additives =
            self.additives.iter().map(|layer| (format!("+ {}", layer.name), on_bone(&layer.weights)));
        let constraints = self.constraints.iter().filter(|constraint| constraint.bones.contains(&bone));
        let constraints =
            constraints.map(|constraint| (format!("then {}", constraint.name), constraint.weight));
        let parts =
            overrides.chain(gap).chain(additives).chain(constraints).filter(|(_, weight)| *weight > 0.0);
        parts.map(|(name, weight)| format!("{name} {weight:.2}")).collect::<Vec<_>>().join(", ")
    }
}

fn write_layer(out: &mut fmt::Formatter<'_>, layer: &LayerShare, asked: &str) -> fmt::Result {
    match &layer.refusal {
        Some(reason) => writeln!(out, "  {} ({asked}): nothing, because {reason}", layer.name)?,
        None => writeln!(out, "  {} ({asked}): {}", layer.name, spread(&layer.weights))?,
    }
    for clip in &layer.clips {
        write!(out, "    {}", moment(&clip.clip, clip.sampler, clip.time))?;
        if layer.clips.len() > 1 {
            write!(out, ": {}", spread(&clip.weights))?;
        }
        writeln!(out)?;
    }
    layer
        .mismatch
        .iter()
        .chain(&layer.bindings)
        .chain(&layer.nodes)
        .try_for_each(|note| writeln!(out, "    {note}"))
}

/// The program and the stages. [`Explanation::makers`] gives the bones.
impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "program")?;
        self.program
            .iter()
            .enumerate()
            .try_for_each(|(index, line)| writeln!(out, "  {index:>2}  {line}"))?;
        writeln!(out, "override layers")?;
        for layer in &self.overrides {
            write_layer(out, layer, &format!("priority {}, weight {:.3}", layer.priority, layer.weight))?;
        }
        writeln!(out, "gap")?;
        writeln!(out, "  held pose: {}", spread(&self.gap.held))?;
        writeln!(out, "  fallback {}: {}", self.gap.then, spread(&self.gap.fallback))?;
        if !self.additives.is_empty() {
            writeln!(out, "additive layers")?;
        }
        self.additives
            .iter()
            .try_for_each(|layer| write_layer(out, layer, &format!("weight {:.3}", layer.weight)))?;
        if !self.constraints.is_empty() {
            writeln!(out, "constraints")?;
        }
        for constraint in &self.constraints {
            write!(out, "  {} ({}): ", constraint.name, constraint.kind)?;
            if constraint.kind == "scripted" {
                writeln!(out, "nothing, because no bone script has weight")?;
            } else if constraint.kind == "virtual_bone" && constraint.weight > 0.0 {
                writeln!(out, "weight {:.3}, noted for later constraints", constraint.weight)?;
            } else if constraint.bones.is_empty() && constraint.kind != "virtual_bone" {
                writeln!(out, "nothing, because this target drops its bone")?;
            } else if constraint.weight > 0.0 {
                let bones: Vec<&str> =
                    constraint.bones.iter().map(|bone| self.bones[bone.get()].as_str()).collect();
                writeln!(out, "weight {:.3} on {}", constraint.weight, bones.join(" and "))?;
            } else {
                writeln!(out, "nothing, because its weight is 0")?;
            }
        }
        if !self.montages.is_empty() || !self.warp_targets.is_empty() {
            writeln!(out, "montages")?;
        }
        self.montages.iter().try_for_each(|montage| writeln!(out, "  {montage}"))?;
        self.warp_targets
            .iter()
            .try_for_each(|(name, at)| writeln!(out, "  warp target {name} at {at:.1?}"))?;
        if !self.searches.is_empty() {
            writeln!(out, "motion matching")?;
        }
        self.searches.iter().try_for_each(|search| write!(out, "{search}"))?;
        if !self.variables.is_empty() {
            writeln!(out, "variables")?;
        }
        self.variables.iter().try_for_each(|(name, value)| writeln!(out, "  {name} = {value:.3}"))
    }
}
