//! From entries of `[clips]` to clips on the plan's skeleton.

use super::binding::{Binder, Bound};
use super::clip_spec::{Base, ClipSpec, inside};
use super::pairing::Warnings;
use super::shared::SharedClip;
use super::sources::Sources;
use crate::compress::BasePose;
use crate::cook::{BoundClip, Entry, Keys, TargetSettings};
use crate::lint::{Usage, clip_warnings};
use crate::{Code, Resolver, SourceDocument};
use poseplan::contract::RootPolicy;
use poseplan::def::{Rig, Stage};
use poseplan::{Skeleton, Target, Ticks, Transform};
use std::collections::BTreeMap;

/// The plan's clips, in order. Each has at most one of `bound` and `shared`, and neither if it was refused.
pub(super) struct Clips<'a> {
    specs: &'a [ClipSpec<'a>],
    bound: Vec<Option<Bound>>,
    shared: Vec<Option<SharedClip<'a>>>,
    warnings: Warnings<'a>,
}

impl<'a> Clips<'a> {
    pub fn load(
        specs: &'a [ClipSpec<'a>],
        (sources, resolver): (&Sources, &dyn Resolver),
        rig: Option<&SourceDocument>,
        require_rest_pose: bool,
        target: Target,
    ) -> Self {
        let mut warnings = Warnings::default();
        let bound = Binder::new(sources, resolver, rig, require_rest_pose).bind(specs, &mut warnings);
        let shared =
            specs.iter().map(|spec| SharedClip::load(spec.cooked.as_ref()?, resolver, target)).collect();
        Self { specs, bound, shared, warnings }
    }

    /// Each clip's name, and its stage where that is known.
    pub fn stages(&self) -> Vec<(&'a str, Option<Stage>)> {
        let stage = |spec: &ClipSpec<'_>, shared: &Option<SharedClip<'_>>| match spec.cooked {
            Some(_) => shared.as_ref().map(|shared| shared.clip().header.stage()),
            None => Some(spec.stage()),
        };
        self.specs
            .iter()
            .zip(&self.shared)
            .map(|(spec, shared)| (spec.node.key, stage(spec, shared)))
            .collect()
    }

    /// As far as they are known: a clip that was refused has only those that the plan writes for it.
    pub fn curve_names(&self) -> impl Iterator<Item = &str> {
        let bound = self.bound.iter().flatten().flat_map(|bound| &bound.clip.curves);
        let written = self.specs.iter().flat_map(|spec| &spec.curves);
        let shared = self.shared.iter().flatten().flat_map(|shared| &shared.clip().keys.curves);
        bound.chain(written).map(|curve| &curve.name).chain(shared.map(|(name, _)| name)).map(String::as_str)
    }

    /// Makes the last checks of every clip. `None` if any was refused.
    pub fn into_entries(mut self, rig: Rig<'_>, settings: &TargetSettings) -> Option<Vec<Entry>> {
        let mut warnings = std::mem::take(&mut self.warnings);
        let entry = |(index, spec): (usize, &ClipSpec<'a>)| match &self.shared[index] {
            Some(shared) => shared.entry(spec, rig, &mut warnings),
            None => self.entry(spec, self.bound[index].as_ref()?, &rig.contract.skeleton, settings),
        };
        let entries: Vec<Option<Entry>> = self.specs.iter().enumerate().map(entry).collect();
        warnings.report();
        entries.into_iter().collect()
    }

    fn entry(
        &self,
        spec: &ClipSpec<'_>,
        bound: &Bound,
        skeleton: &Skeleton,
        settings: &TargetSettings,
    ) -> Option<Entry> {
        let Bound { clip, root, inputs, rest_is_proved } = bound;
        let (mut header, mut inputs) =
            (spec.node.check(Entry::header_of(spec.node.key, clip))?, inputs.clone());
        header.additive = spec.additive.map(|(space, _)| space);
        spec.add_to(&mut header);
        let base = match spec.additive.map(|(_, base)| base) {
            None => None,
            Some(Base::Reference) => Some(BasePose { bones: skeleton.rest_pose(), curves: BTreeMap::new() }),
            Some(Base::FirstFrame) => Some(BasePose::of(clip, skeleton, Ticks::ZERO)),
            Some(Base::Frame { clip, time, node }) => {
                if self.specs[clip.get()].cooked.is_some() {
                    return node
                        .refuse(Code::InvalidValue, "a base needs source keys, and that clip is cooked");
                }
                let Bound { clip, inputs: base_inputs, .. } = self.bound[clip.get()].as_ref()?;
                inputs.extend_from_slice(base_inputs);
                let mut base = BasePose::of(clip, skeleton, inside(&clip.name, clip.duration, time, node)?);
                if *root != RootPolicy::Animated {
                    // A held root must not be measured against one that has travelled.
                    base.bones[0] =
                        Transform { scale: base.bones[0].scale, ..clip.local_pose(skeleton, Ticks::ZERO)[0] };
                }
                Some(base)
            }
        };
        let usage = Usage {
            looping: header.looping,
            root_motion: *root == RootPolicy::RootMotion,
            root_is_locked: *root == RootPolicy::Locked,
            additive_base: base.as_ref().map(|base| &base.bones[..]),
        };
        clip_warnings(skeleton, clip, &usage)
            .into_iter()
            .for_each(|warning| spec.node.report_at_key(warning));
        let tolerance = settings.tolerance(spec.tolerance);
        let keys = Keys::Source(BoundClip { clip: clip.clone(), base, root: root.clone(), tolerance });
        Some(Entry { header, keys, inputs, rest_is_proved: *rest_is_proved, place: spec.node.place() })
    }
}
