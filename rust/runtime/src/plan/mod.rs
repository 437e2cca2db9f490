//! A checked plan, with everything that can be worked out before the first frame.

mod build;
mod cost;
mod hash;
mod names;
mod probe;
mod scales;
mod sites;

pub use cost::Cost;
pub use probe::Probe;
pub(crate) use scales::clip_is_uniform as clip_scales_are_uniform;
pub(crate) use sites::{Capacity, Site};

use crate::compose::EventCounters;
use crate::contract::SkeletonContract;
use crate::def::{PlanDef, Rig};
use crate::graph::Graph;
use crate::host::OwnerValue;
use crate::instance::StateLayout;
use crate::layout::Layout;
use crate::lod::PosedBones;
use crate::masks::Masks;
use crate::pose::Slot;
use crate::{BoneIndex, Clip, LayerId, ParamId, Skeleton, Target};
use std::sync::OnceLock;

/// A compiled plan: read-only, and shared by every character that plays it.
#[derive(Debug)]
pub struct Plan {
    target: Target,
    contract: SkeletonContract,
    /// The contract's, less the bones that this target drops.
    skeleton: Skeleton,
    clips: Vec<Clip>,
    curves: Vec<String>,
    /// For each constraint, the slots from a root down to its bone. None, if this target drops that bone.
    /// If there are bone scripts, one for each bone follows.
    chains: Vec<Vec<Slot>>,
    /// For the input pose and for montages' clips, if it can have them.
    pub(crate) stand_ins: Vec<Clip>,
    pub(crate) has_hosted_clips: bool,
    fit_key: OnceLock<blake3::Hash>,
    /// Differs between any two plans in a process.
    pub(crate) serial: u64,
    pub(crate) def: PlanDef,
    /// How many of its parameters the game sets. The rest are variables and hidden ones.
    pub(crate) inputs: usize,
    /// The parameters that each update must bring into range, or move on.
    pub(crate) tended: Vec<usize>,
    pub(crate) graph: Graph,
    /// For each bone of the contract, its place among those that are posed.
    posed: Vec<Option<BoneIndex>>,
    pub(crate) layout: Layout,
    /// From LOD 0.
    lods: Vec<PosedBones>,
    pub(crate) masks: Masks,
    /// In file order.
    pub(crate) sites: Vec<Site>,
    /// By falling priority, then file order.
    pub(crate) layer_order: Vec<LayerId>,
    /// The mask classes that constant weights do not always fill.
    pub(crate) gap_classes: Vec<u16>,
    pub(crate) capacity: Capacity,
    pub(crate) scales_are_uniform: bool,
    pub(crate) has_events: bool,
    /// Whether an update has more to do than play its layers' clips.
    pub(crate) has_logic: bool,
    /// Whether an update needs the budget even with no pose to make and no event to judge.
    pub(crate) logic_reads_weights: bool,
    pub(crate) event_counters: EventCounters,
    pub(crate) packing: crate::def::Packing,
    pub(crate) state_layout: StateLayout,
    pub(crate) hash: [u8; 16],
    pub(crate) hands_out_root_motion: bool,
}

impl Plan {
    /// What it was cooked for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// What a clip must fit to play on it. It has the whole skeleton, whatever the target.
    pub fn contract(&self) -> &SkeletonContract {
        &self.contract
    }

    /// The bones that it poses. The `lite` and `server` targets leave some out.
    #[inline]
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// A bone of [`Self::contract`]'s skeleton in [`Self::skeleton`], unless this target leaves it out.
    pub fn posed_bone(&self, bone: crate::BoneIndex) -> Option<crate::BoneIndex> {
        let Some(kept) = &self.def.kept_bones else { return Some(bone) };
        kept.binary_search(&bone).ok().map(|at| crate::BoneIndex(at as u16))
    }

    /// How many LODs it has, counting LOD 0.
    pub fn lods(&self) -> usize {
        self.lods.len()
    }

    /// How many bones it poses at a LOD. Any past its last has the bones of the last.
    pub fn bones_at_lod(&self, lod: u8) -> usize {
        self.lod(lod).hierarchy.len()
    }

    #[inline]
    pub(crate) fn lod(&self, lod: u8) -> &PosedBones {
        &self.lods[usize::from(lod).min(self.lods.len() - 1)]
    }

    /// Its clips, in the order of their [`ClipId`](crate::ClipId)s.
    #[inline]
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The names of its curves, sorted.
    #[inline]
    pub fn curves(&self) -> &[String] {
        &self.curves
    }

    /// A name from a clip, as it is seen through one of the mirrors or none.
    pub(crate) fn mirrored_name<'a>(&'a self, mirror: Option<u16>, name: &'a str) -> &'a str {
        mirror.map_or(name, |mirror| self.graph.mirrors[usize::from(mirror)].name(name))
    }

    /// Whether any layer plays the host's input pose.
    pub fn has_input(&self) -> bool {
        self.graph.has_input() || self.sites.iter().any(|site| matches!(site, Site::Input))
    }

    /// The parameters that [`crate::Controls::set_owner`] sets.
    pub fn bound_params(&self) -> &[(ParamId, OwnerValue)] {
        &self.def.bound
    }

    /// The most poses that one update can ask its host for.
    pub fn most_requests(&self) -> usize {
        self.capacity.requests
    }

    /// The most events that one update delivers: `max_events`, and the results of montages.
    pub fn most_events(&self) -> usize {
        self.def.max_events + self.capacity.notices
    }

    /// Of all that an update reads, and so the same for every target. Saves pass between plans that have the same.
    pub fn hash(&self) -> [u8; 16] {
        self.hash
    }

    /// Whether [`crate::Character::root_motion`] can be anything but still.
    pub fn hands_out_root_motion(&self) -> bool {
        self.hands_out_root_motion
    }

    pub(crate) fn rig(&self) -> Rig<'_> {
        Rig {
            contract: &self.contract,
            kept_bones: self.def.kept_bones.as_deref(),
            require_rest_pose: self.def.require_rest_pose,
        }
    }

    /// Equal for plans that would pack a late clip in the same way, and so can share it.
    pub(crate) fn fit_key(&self) -> blake3::Hash {
        *self.fit_key.get_or_init(|| {
            let slots: Vec<u16> = self.layout.slots().iter().map(|slot| slot.0).collect();
            let shape =
                (&self.contract, &self.def.kept_bones, self.def.require_rest_pose, slots, &self.curves);
            blake3::hash(&crate::artifact::to_postcard(&shape))
        })
    }

    pub(crate) fn param_name(&self, param: ParamId) -> Option<&str> {
        self.params().nth(param.get()).map(|(name, _)| name)
    }

    pub(crate) fn layer_name(&self, layer: LayerId) -> Option<&str> {
        self.layer_names().nth(layer.get())
    }

    #[inline]
    pub(crate) fn chain(&self, constraint: u16) -> &[Slot] {
        &self.chains[usize::from(constraint)]
    }

    /// One of the contract's bones, among those that this target poses.
    pub(crate) fn posed(&self, bone: BoneIndex) -> Option<BoneIndex> {
        self.posed[bone.get()]
    }

    /// Where a bone's chain is, in a plan with bone scripts or tasks of traits.
    pub(crate) fn script_chain(&self, bone: BoneIndex) -> u16 {
        self.def.constraints.len() as u16 + bone.0
    }

    /// The bone whose chain that is, if it is a script's.
    pub(crate) fn scripted_bone(&self, chain: u16) -> Option<BoneIndex> {
        chain.checked_sub(self.def.constraints.len() as u16).map(BoneIndex)
    }
}
