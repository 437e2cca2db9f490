//! From entries of `[clips]` to clips on the plan's skeleton.

use super::binding::{Binder, Bound};
use super::clip_spec::{Base, ClipSpec, inside};
use super::pairing::Warnings;
use super::root_spec::Rooted;
use super::shared::SharedClip;
use super::sources::Sources;
use crate::compress::BasePose;
use crate::cook::{BoundClip, Entry, Keys, TargetSettings};
use crate::lint::{Usage, clip_warnings};
use crate::{AssetRef, Code, Problem, Resolver, SourceDocument};
use poseplan::contract::RootPolicy;
use poseplan::def::{AssetLink, Rig, Stage};
use poseplan::{Skeleton, Target, Ticks, Transform};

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
        let stage = |index: usize, spec: &ClipSpec<'_>| {
            let additive = match (&self.bound[index], spec.additive) {
                _ if spec.cooked.is_some() => self.shared[index].as_ref()?.clip().header.additive,
                (_, Some(written)) => written,
                (Some(bound), None) => bound.clip.additive,
                (None, None) if spec.file.as_ref().is_some_and(|file| is_document(&file.asset)) => {
                    return None;
                }
                (None, None) => None,
            };
            Some(if additive.is_some() { Stage::Additive } else { Stage::Override })
        };
        self.specs.iter().enumerate().map(|(index, spec)| (spec.node.key, stage(index, spec))).collect()
    }

    /// As far as they are known: a clip that was refused has only those that the plan writes for it.
    pub fn curve_names(&self) -> impl Iterator<Item = &str> {
        let bound = self.bound.iter().flatten().flat_map(|bound| &bound.clip.curves);
        let written = self.specs.iter().flat_map(|spec| &spec.curves);
        let shared = self.shared.iter().flatten().flat_map(|shared| &shared.clip().keys.curves);
        let made = self.specs.iter().flat_map(|spec| spec.made_curves.names());
        let keyed = bound.chain(written).map(|curve| &curve.name).chain(shared.map(|(name, _)| name));
        keyed.map(String::as_str).chain(made)
    }

    /// Makes the last checks of every clip. One that was refused is `None`.
    pub fn into_entries(mut self, rig: Rig<'_>, settings: &TargetSettings) -> Vec<Option<Entry>> {
        let mut warnings = std::mem::take(&mut self.warnings);
        let entry = |(index, spec): (usize, &ClipSpec<'a>)| match &self.shared[index] {
            Some(shared) => shared.entry(spec, rig, &mut warnings),
            None => self.entry(spec, self.bound[index].as_ref()?, &rig.contract.skeleton, settings),
        };
        let entries: Vec<Option<Entry>> = self.specs.iter().enumerate().map(entry).collect();
        warnings.report();
        entries
    }

    fn entry(
        &self,
        spec: &ClipSpec<'_>,
        bound: &Bound,
        skeleton: &Skeleton,
        settings: &TargetSettings,
    ) -> Option<Entry> {
        let Bound { clip, root, inputs, rest_is_proved, departure, documented_base } = bound;
        let (mut header, mut inputs) =
            (spec.node.check(Entry::header_of(spec.node.key, clip))?, inputs.clone());
        let (space, base_choice) = spec.additive(clip).unzip();
        header.additive = space;
        spec.add_to(&mut header);
        let mut rooted = spec.root.apply(skeleton, clip, root, space.is_some());
        spec.shape.close(&mut rooted, &spec.curves);
        spec.made_curves.add_to(&mut rooted, skeleton, header.looping);
        let Rooted { clip: rooted, policy, extracted } = rooted;
        header.asset = spec.asset().map(|name| {
            let unkeyed =
                skeleton.bones().iter().zip(&rooted.bones).filter(|(_, keys)| **keys == Default::default());
            let unkeyed = unkeyed.map(|(bone, _)| bone.name.clone()).collect();
            AssetLink { name: name.to_owned(), is_verbatim: departure.is_none(), unkeyed }
        });
        spec.foot_markers.iter().for_each(|feet| feet.add_to(&mut header, clip, skeleton));
        spec.check_root_motion(spec.additive.is_none() && space.is_some());
        check_sampler(spec, *departure);
        let base = match base_choice {
            None => None,
            Some(Base::Reference) => Some(BasePose::without_curves(skeleton.rest_pose())),
            Some(Base::Documented) => documented_base.clone().map(BasePose::without_curves),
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
        // A documented base only carries the deltas, and is not the pose that they were animated on.
        let chosen_base = base.as_ref().filter(|_| !matches!(base_choice, Some(Base::Documented)));
        let usage = Usage {
            additive_base: chosen_base.map(|base| &base.bones[..]),
            // `straight` is also how a take that stands is turned and centred.
            extracted: extracted.as_ref().filter(|_| !spec.root.is_straight()),
            ..Usage::new(header.looping, &policy)
        };
        clip_warnings(skeleton, &rooted, &usage)
            .into_iter()
            .for_each(|warning| spec.node.report_at_key(warning));
        let (tolerance, is_engine_sampled) =
            (settings.tolerance(spec.tolerance), spec.engine_sampled.is_some());
        let keys = Keys::Source(BoundClip {
            clip: rooted,
            base,
            root: policy,
            extracted: extracted.map(|it| it.track),
            tolerance,
            is_engine_sampled,
        });
        Some(Entry { header, keys, inputs, rest_is_proved: *rest_is_proved, place: spec.node.place() })
    }
}

/// Only a source document can say that a clip is additive.
fn is_document(asset: &AssetRef) -> bool {
    match asset {
        AssetRef::File(path) => path.to_ascii_lowercase().ends_with(".clip.json"),
        AssetRef::Asset(_) => true,
    }
}

fn check_sampler(spec: &ClipSpec<'_>, departure: Option<&str>) {
    let Some(node) = spec.engine_sampled else { return };
    let cause = match (spec.asset(), departure) {
        (None, _) => {
            "the engine can sample only its own assets: `file = { asset = \"/Game/...\" }`".to_owned()
        }
        (_, Some(key)) => format!("the engine samples the asset as it is, and `{key}` here changes it"),
        _ => return,
    };
    node.report(Problem::error(Code::InvalidValue, cause));
}
