//! Why a pose is what it is. [`Explanation`] holds the facts, and its `Display` says them in words.

mod constraints;
mod listing;
mod montages;
mod searches;
mod text;

pub use montages::MontageShare;
pub use searches::{Candidate, MotionSearch};

use crate::actions::Track;
use crate::binding::BindingTicket;
use crate::compose::{GapRows, Lineup, Playing};
use crate::def::SourceDef;
use crate::host::StandIn;
use crate::plan::Site;
use crate::vm::Program;
use crate::{BoneIndex, ClipId, LayerId, Plan};
use serde::Serialize;

/// One pose, stage by stage. Every list of weights has one entry for each of `bones`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The bones' labels, in the skeleton's order.
    pub bones: Vec<String>,
    /// The VM's tasks, a line each.
    pub program: Vec<String>,
    /// By falling priority, then file order. A layer that plays in both stages has an entry for each.
    pub overrides: Vec<LayerShare>,
    /// What the override layers left over.
    pub gap: GapShare,
    /// In the order applied.
    pub additives: Vec<LayerShare>,
    /// In the order applied, with those that ran in graphs. A `scripted` constraint has an entry for each of its scripts.
    pub constraints: Vec<ConstraintShare>,
    /// Each of the plan's variables, with its value.
    pub variables: Vec<(String, f32)>,
    /// The plan's own montages that are playing, oldest first.
    pub montages: Vec<MontageShare>,
    /// Each warp target that is set, with where it is from the character.
    pub warp_targets: Vec<(String, [f32; 3])>,
    /// The last search of each `motion_match` that is playing.
    pub searches: Vec<MotionSearch>,
}

/// A layer's part in one stage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LayerShare {
    /// The layer's name.
    pub name: String,
    /// Its priority, which only the override stage uses.
    pub priority: i32,
    /// The weight that it asked for.
    pub weight: f32,
    /// What it is playing.
    pub clips: Vec<ClipShare>,
    /// The weight that it got. In the additive stage, the amount applied.
    pub weights: Vec<f32>,
    /// Why it has no bone at all, if so.
    pub refusal: Option<String>,
    /// What it did about a clip made for the other stage, if anything.
    pub mismatch: Option<String>,
    /// What became of each late clip that its tracks asked for.
    pub bindings: Vec<String>,
    /// If its source is a graph, each relevant trait, indented by its depth.
    pub nodes: Vec<String>,
}

/// One clip on a layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClipShare {
    /// The clip's name.
    pub clip: String,
    /// Where it is, in seconds; for [`Sampler::Montage`], as a share of its length.
    pub time: f64,
    /// Who makes its pose.
    pub sampler: Sampler,
    /// Its part of the layer's `weights`.
    pub weights: Vec<f32>,
}

/// Where a clip's pose comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sampler {
    /// Its cooked keys.
    Keys,
    /// The host, at a time that the plan keeps.
    Host,
    /// The host, for a slot's clip that the plan does not have.
    Montage,
    /// The host's input pose, which has no time.
    Input,
    /// Nobody: it is the reference pose, or the additive identity.
    Neutral,
}

impl Sampler {
    fn of(plan: &Plan, program: &Program, clip: ClipId) -> Self {
        match StandIn::of(clip) {
            Some(StandIn::Snapshot(_)) => Self::Neutral,
            Some(StandIn::Input) => Self::Input,
            Some(StandIn::Reference | StandIn::Identity) => Self::Neutral,
            Some(StandIn::Montage(..)) => Self::Montage,
            None if program.pins.clip(plan, clip).is_hosted() => Self::Host,
            None => Self::Keys,
        }
    }
}

/// Who fills the budget that no layer took.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GapShare {
    /// The last pose that had no gap.
    pub held: Vec<f32>,
    /// The plan's fallback.
    pub fallback: Vec<f32>,
    /// A clip's name, or `reference`.
    pub then: String,
}

/// A constraint's part.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ConstraintShare {
    /// The constraint's name.
    pub name: String,
    /// Its key in plan text.
    pub kind: &'static str,
    /// From 0, where it is skipped, to 1.
    pub weight: f32,
    /// The bones whose local transforms it changes.
    pub bones: Vec<BoneIndex>,
    /// Where an IK chain is reaching, in component space.
    pub target: Option<[f32; 3]>,
    /// The last LOD at which it runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_lod: Option<u8>,
}

pub(crate) fn explain(
    plan: &Plan,
    layer_weights: &[f32],
    (tracks, arena, params, stage): (&[Track], &[u64], &[f32], &crate::montage::StageView<'_>),
    lineup: &Lineup,
    program: &Program,
) -> Explanation {
    let frame = Frame { plan, layer_weights, tracks, arena, params, lineup, program };
    let in_file_order = (0..plan.def.layers.len() as u16).map(LayerId);
    let mut overrides: Vec<LayerShare> =
        plan.layer_order.iter().filter_map(|&layer| frame.layer(layer, false)).collect();
    name_winners(&mut overrides);
    let rows = GapRows::of(program);
    Explanation {
        bones: plan.skeleton().indices().map(|bone| plan.skeleton().label(bone)).collect(),
        program: listing::lines(plan, program),
        overrides,
        montages: montages::shares(plan, stage, lineup, program),
        searches: lineup.frame.searches(plan, arena),
        warp_targets: stage
            .targets()
            .map(|(name, at)| (name.to_owned(), at.translation.to_array()))
            .collect(),
        variables: (plan.def.params.iter().enumerate())
            .filter(|(_, def)| matches!(def.role, crate::def::ParamRole::Variable(_)))
            .map(|(index, def)| (def.name.clone(), params[plan.packing.start(index)]))
            .collect(),
        gap: GapShare {
            held: frame.bone_weights(rows.held),
            fallback: frame.bone_weights(rows.then),
            then: plan
                .def
                .fallback
                .then
                .map_or("reference", |clip| plan.clips()[clip.get()].name())
                .to_owned(),
        },
        additives: in_file_order.filter_map(|layer| frame.layer(layer, true)).collect(),
        constraints: constraints::nested(plan, program)
            .chain(
                (0..plan.def.constraints.len()).flat_map(|index| constraints::shares(plan, program, index)),
            )
            .collect(),
    }
}

const OUTRANKED: &str = "higher priorities took the whole budget of every bone that it reaches";

fn name_winners(overrides: &mut [LayerShare]) {
    for index in 0..overrides.len() {
        let (higher, [layer, ..]) = overrides.split_at_mut(index) else { continue };
        if layer.refusal.as_deref() == Some(OUTRANKED) {
            let winners =
                higher.iter().filter(|other| other.refusal.is_none() && other.priority > layer.priority);
            let names: Vec<&str> = winners.map(|other| other.name.as_str()).collect();
            layer.refusal = Some(format!("{OUTRANKED} ({})", names.join(", ")));
        }
    }
}

struct Frame<'a> {
    plan: &'a Plan,
    layer_weights: &'a [f32],
    tracks: &'a [Track],
    arena: &'a [u64],
    params: &'a [f32],
    lineup: &'a Lineup,
    program: &'a Program,
}

impl Frame<'_> {
    fn bone_weights(&self, row: usize) -> Vec<f32> {
        self.plan
            .skeleton()
            .indices()
            .map(|bone| self.program.weight(row, self.plan.masks.class_of(bone)))
            .collect()
    }

    /// `None` if the layer has no part in this stage.
    fn layer(&self, layer: LayerId, is_additive: bool) -> Option<LayerShare> {
        let (plan, def) = (self.plan, &self.plan.def.layers[layer.get()]);
        let is_here = |(row, playing): &(usize, &Playing)| {
            playing.layer == layer && (*row >= self.lineup.overrides) == is_additive
        };
        let rows: Vec<(usize, &Playing)> = self.lineup.playing.iter().enumerate().filter(is_here).collect();
        let is_declared_additive = def.stage == crate::def::Stage::Additive;
        let (belongs_to_additive, substituted) = match (&plan.sites[layer.get()], &def.source) {
            (Site::Clip { clip, .. }, SourceDef::Clip { clip: asked, .. }) => (
                plan.clips()[clip.get()].is_additive(),
                (clip != asked).then(|| plan.clips()[asked.get()].name()),
            ),
            _ => (is_declared_additive, None),
        };
        if rows.is_empty() && belongs_to_additive != is_additive {
            return None;
        }
        let clip_share = |&(row, playing): &(usize, &Playing)| ClipShare {
            clip: self.program.pins.clip(plan, playing.clip).name().to_owned(),
            time: playing.time.seconds(),
            sampler: Sampler::of(self.plan, self.program, playing.clip),
            weights: self.bone_weights(row),
        };
        let clips: Vec<ClipShare> = rows.iter().map(clip_share).collect();
        let total = |bone: BoneIndex| clips.iter().fold(0.0, |sum, clip| sum + clip.weights[bone.get()]);
        let weights: Vec<f32> = plan.skeleton().indices().map(total).collect();
        let weight = self.layer_weights[layer.get()];
        let late_clips =
            self.tracks.iter().filter(|track| track.id().layer() == layer).filter_map(Track::late_clip);
        let tickets = late_clips.filter_map(|clip| self.program.pins.ticket(plan, clip));
        let bindings: Vec<String> = tickets.map(|ticket| BindingTicket(ticket.clone()).to_string()).collect();
        let is_slot = matches!(def.source, SourceDef::Slot { .. });
        let is_graph = matches!(def.source, SourceDef::Graph(_));
        let refusal = match rows.as_slice() {
            _ if weights.iter().any(|&weight| weight > 0.0) => None,
            _ if weight == 0.0 => Some("it is asleep at weight 0"),
            [] if !bindings.is_empty() => Some("no late clip has bound, and there is no placeholder"),
            [] if is_slot => Some("no montage is playing in its slot"),
            [] if is_graph => Some("its graph plays nothing"),
            [] => Some("it has no track playing"),
            rows if !rows.iter().any(|(_, playing)| self.claims_a_bone(playing)) => {
                Some("its masks and track weights are 0 on every bone")
            }
            _ => Some(OUTRANKED),
        };
        let demoted = (is_declared_additive != is_additive && !is_slot && !is_graph)
            .then(|| "AdditiveMismatch: moved to its clip's own stage".to_owned());
        let mismatch = substituted
            .map(|asked| format!("AdditiveMismatch: a substitute plays in place of `{asked}`"))
            .or(demoted);
        let refusal = refusal.map(str::to_owned);
        Some(LayerShare {
            name: def.name.clone(),
            priority: def.priority,
            weight,
            clips,
            weights,
            refusal,
            mismatch,
            bindings,
            nodes: if is_declared_additive == is_additive {
                self.lineup.frame.describe(plan, layer, self.arena, self.params)
            } else {
                Vec::new()
            },
        })
    }

    fn claims_a_bone(&self, playing: &Playing) -> bool {
        let masks = &self.plan.masks;
        (0..masks.classes()).any(|class| {
            let own = playing.track.map_or(1.0, |track| track.weight * masks.class_weight(track.mask, class));
            own * masks.class_weight(playing.layer_mask, class) > 0.0
        })
    }
}
