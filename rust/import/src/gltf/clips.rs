//! Gathers each animation's channels into a clip.

use super::accessors::Accessors;
use super::container::Container;
use super::keys::Keys;
use super::nodes::{NodeKeys, Nodes};
use super::{fold, lookup};
use crate::basis::Basis;
use crate::budget::{KeyBudget, check_count};
use crate::names::{CurveNames, or_numbered};
use crate::problems::{corrupt, within};
use gltf::json::animation::{Channel, Property};
use gltf::json::validation::Checked::{Invalid, Valid};
use gltf::json::{Animation, Root};
use poseplan::{Ticks, limits};
use poseplan_compiler::{Code, Problem, SourceClip, SourceCurve};
use std::collections::{BTreeMap, BTreeSet};

pub struct ClipReader<'a> {
    root: &'a Root,
    accessors: &'a Accessors<'a>,
    nodes: &'a Nodes,
    basis: Basis,
    budget: KeyBudget,
    /// For each node whose morph weights some clip animates, the names of their curves.
    curve_names: BTreeMap<usize, Vec<String>>,
    /// The first node that a clip shears.
    pub sheared: Option<usize>,
    pub warnings: Vec<Problem>,
}

/// What one animation's channels have given so far.
#[derive(Default)]
struct Gathered {
    duration: Ticks,
    keys: NodeKeys,
    curves: BTreeMap<usize, Vec<SourceCurve>>,
}

impl<'a> ClipReader<'a> {
    /// Checks what all the clips would cost before any is read.
    pub fn new(
        file: &'a Container,
        accessors: &'a Accessors,
        nodes: &'a Nodes,
        basis: Basis,
    ) -> Result<Self, Problem> {
        let root = &file.root;
        let mut budget = KeyBudget::for_clips(root.animations.len(), nodes.hierarchy.lineage_order().len())?;
        let curve_names = curve_names(file, nodes)?;
        for (index, animation) in root.animations.iter().enumerate() {
            let mut pay = |channel: &Channel| {
                lookup(&root.nodes, channel.target.node, "node")?;
                let names = curve_names.get(&channel.target.node.value()).filter(|_| is_weights(channel));
                let sampler = lookup(&animation.samplers, channel.sampler, "sampler")?;
                budget.spend(accessors.count(sampler.input)?, names.map_or(1, Vec::len).max(1)).map(drop)
            };
            let paid = animation.channels.iter().try_for_each(&mut pay);
            paid.map_err(|problem| within(format_args!("clip `{}`", clip_name(root, index)), problem))?;
        }
        Ok(Self { root, accessors, nodes, basis, budget, curve_names, sheared: None, warnings: Vec::new() })
    }

    pub fn clip(&mut self, index: usize) -> Result<SourceClip, Problem> {
        let (animation, name) = (&self.root.animations[index], clip_name(self.root, index));
        let mut gathered = Gathered::default();
        for channel in &animation.channels {
            let node = self.nodes.hierarchy.name(channel.target.node.value());
            let context = || format!("clip `{name}`, {} of `{node}`", path_name(channel));
            let was_keyed = self.gather(animation, channel, &mut gathered);
            if was_keyed.map_err(|problem| within(context(), problem))? {
                let warning =
                    Problem::warning(Code::CorruptFile, "it is keyed twice, and the later keys are used");
                self.warnings.push(within(context(), warning));
            }
        }
        self.sheared = self.sheared.or_else(|| self.nodes.first_sheared(&gathered.keys));
        let bones = fold::bone_channels(self.nodes, &gathered.keys, &mut self.budget)
            .map_err(|problem| within(format_args!("clip `{name}`"), problem))?;
        let curves = gathered.curves.into_values().flatten().collect();
        Ok(SourceClip::new(name, gathered.duration, bones, curves))
    }

    /// Adds a channel, and says whether it replaced an earlier one.
    fn gather(&self, animation: &Animation, channel: &Channel, clip: &mut Gathered) -> Result<bool, Problem> {
        let keys = Keys::new(self.accessors, lookup(&animation.samplers, channel.sampler, "sampler")?)?;
        clip.duration = clip.duration.max(keys.end());
        let (node, basis) = (channel.target.node.value(), &self.basis);
        Ok(match channel.target.path {
            Invalid => return Err(corrupt("its path is not translation, rotation, scale or weights")),
            Valid(Property::MorphTargetWeights) => {
                let names = &self.curve_names[&node];
                // Removing a file's meshes leaves their weights with nothing to drive.
                if names.is_empty() {
                    return Ok(false);
                }
                let curve = |(name, keys): (&String, _)| SourceCurve { name: name.clone(), keys };
                let curves = names.iter().zip(keys.weights(names.len())?).map(curve).collect();
                clip.curves.insert(node, curves).is_some()
            }
            _ if !self.nodes.hierarchy.moves_bones(node) => false,
            Valid(Property::Translation) => {
                clip.keys.entry(node).or_default().translation.replace(keys.translations(basis)?).is_some()
            }
            Valid(Property::Rotation) => {
                clip.keys.entry(node).or_default().rotation.replace(keys.rotations(basis)?).is_some()
            }
            Valid(Property::Scale) => {
                clip.keys.entry(node).or_default().scale.replace(keys.scales(basis)?).is_some()
            }
        })
    }
}

/// Names are given for the whole file at once, so that a curve has one name in every clip.
fn curve_names(file: &Container, nodes: &Nodes) -> Result<BTreeMap<usize, Vec<String>>, Problem> {
    let channels = file.root.animations.iter().flat_map(|animation| &animation.channels);
    let morphed: BTreeSet<_> =
        channels.filter(|channel| is_weights(channel)).map(|channel| channel.target.node).collect();
    let (mut taken, mut count, mut by_node) = (CurveNames::default(), 0, BTreeMap::new());
    for node in morphed {
        let mesh = lookup(&file.root.nodes, node, "node")?.mesh;
        let targets =
            mesh.and_then(|mesh| file.morph_targets.get(mesh.value())).map_or(&[][..], Vec::as_slice);
        count += targets.len() as u64;
        check_count(count, limits::CURVES, "or more animated morph targets")?;
        let owner = nodes.hierarchy.name(node.value());
        let claim = |(index, name): (usize, &Option<String>)| {
            taken.claim(owner, &or_numbered(name.as_deref(), &format!("{owner}.weight"), index))
        };
        by_node.insert(node.value(), targets.iter().enumerate().map(claim).collect());
    }
    Ok(by_node)
}

fn clip_name(root: &Root, index: usize) -> String {
    or_numbered(root.animations[index].name.as_deref(), "clip", index)
}

fn is_weights(channel: &Channel) -> bool {
    channel.target.path == Valid(Property::MorphTargetWeights)
}

fn path_name(channel: &Channel) -> &'static str {
    match channel.target.path {
        Valid(Property::Translation) => "translation",
        Valid(Property::Rotation) => "rotation",
        Valid(Property::Scale) => "scale",
        Valid(Property::MorphTargetWeights) => "weights",
        Invalid => "a channel",
    }
}
