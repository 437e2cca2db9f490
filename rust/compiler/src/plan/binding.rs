//! Bringing each source clip onto the plan's skeleton: as it is where the two pair, or else by its profile.

use super::clip_spec::ClipSpec;
use super::pairing::{self, Warnings};
use super::sources::{Named, Sources};
use crate::cook::record;
use crate::resolver::text_hash;
use crate::retarget::Profile;
use crate::{AssetRef, Problem, Refusal, Resolver, SourceClip, SourceDocument};
use poseplan::contract::{Compatibility, Level, RootPolicy};
use poseplan::keys::{BoneChannels, Channel};
use poseplan::{Bone, BoneIndex, SourceRecord, Ticks, Transform};
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A source clip on the plan's skeleton.
pub(super) struct Bound {
    pub clip: SourceClip,
    pub root: RootPolicy,
    pub inputs: Vec<SourceRecord>,
    pub rest_is_proved: bool,
    /// The first of the plan's keys by which it differs from its document.
    pub departure: Option<&'static str>,
    /// Where its document says that it is additive: that document's rest pose, brought along with it.
    pub documented_base: Option<Vec<Transform>>,
}

pub(super) struct Binder<'h> {
    sources: &'h Sources,
    resolver: &'h dyn Resolver,
    rig: Option<&'h SourceDocument>,
    require_rest_pose: bool,
    /// A `None` in either was refused, and is not reported again.
    pairings: BTreeMap<AssetRef, Option<Compatibility>>,
    profiles: BTreeMap<AssetRef, Option<(Arc<Profile>, SourceRecord)>>,
}

/// A clip that has been chosen and checked. It holds nothing of the plan's text, so that any thread can carry it.
struct Passage<'h> {
    document: &'h SourceDocument,
    clip: Cow<'h, SourceClip>,
    rig: &'h SourceDocument,
    route: Route,
    inputs: Vec<SourceRecord>,
    rest_is_proved: bool,
}

/// A clip on the rig, with what is doubtful about it.
struct Carried {
    clip: SourceClip,
    documented_base: Option<Vec<Transform>>,
    doubts: Vec<Problem>,
}

enum Route {
    Direct(Vec<Option<BoneIndex>>),
    Retarget(Arc<Profile>),
}

impl<'h> Binder<'h> {
    pub fn new(
        sources: &'h Sources,
        resolver: &'h dyn Resolver,
        rig: Option<&'h SourceDocument>,
        require_rest_pose: bool,
    ) -> Self {
        Self {
            sources,
            resolver,
            rig,
            require_rest_pose,
            pairings: BTreeMap::new(),
            profiles: BTreeMap::new(),
        }
    }

    /// An entry is `None` where the clip was refused, or is cooked already.
    pub fn bind<'a>(mut self, specs: &[ClipSpec<'a>], warnings: &mut Warnings<'a>) -> Vec<Option<Bound>> {
        let passages: Vec<_> = specs.iter().map(|spec| self.passage(spec, warnings)).collect();
        let carried: Vec<_> =
            passages.par_iter().map(|passage| passage.as_ref().map(Passage::carry)).collect();
        let finish = |((spec, passage), carried): ((&ClipSpec<'a>, Option<Passage<'_>>), Option<_>)| {
            let Passage { document, clip: own, inputs, rest_is_proved, .. } = passage?;
            let Carried { mut clip, documented_base, doubts } =
                spec.retarget.as_ref().map_or(spec.node, |profile| profile.node).check_all(carried?)?;
            warnings.add(spec.file.as_ref()?, doubts);
            clip.curves.retain(|curve| spec.curves.iter().all(|written| written.name != curve.name));
            clip.curves.extend(spec.curves.iter().cloned());
            let policy = &document.root_policy;
            let (root, departure) = (spec.root_policy(policy, &own), spec.departure(policy, &own));
            Some(Bound { clip, root, inputs, rest_is_proved, departure, documented_base })
        };
        specs.iter().zip(passages).zip(carried).map(finish).collect()
    }

    fn passage<'a>(&mut self, spec: &ClipSpec<'a>, warnings: &mut Warnings<'a>) -> Option<Passage<'h>> {
        let profile = spec.retarget.as_ref().map(|named| self.profile(named));
        let (file, (choice, choice_node)) = (spec.file.as_ref()?, spec.choice.as_ref()?);
        let (document, record) = self.sources.get(file)?;
        let (clip, rig) =
            (choice_node.check(document.clip(choice)).and_then(|clip| spec.shape.trimmed(clip)), self.rig?);
        let mut inputs = vec![record.clone()];
        let (route, rest_is_proved) = match profile {
            Some(profile) => {
                pairing::admit_retargeted(file, document, rig, self.require_rest_pose)?;
                let (profile, record) = profile?;
                inputs.push(record);
                (Route::Retarget(profile), document.rest_is_trusted)
            }
            None => {
                let pair = || pairing::pair(file, document, rig, self.require_rest_pose, warnings);
                let pairing = self.pairings.entry(file.asset.clone()).or_insert_with(pair).as_ref()?;
                (Route::Direct(pairing.source_of.clone()), pairing.level == Level::RestPoseVerified)
            }
        };
        Some(Passage { document, clip: clip?, rig, route, inputs, rest_is_proved })
    }

    fn profile(&mut self, Named { asset, node }: &Named<'_>) -> Option<(Arc<Profile>, SourceRecord)> {
        let read = || {
            let text = node.check(self.resolver.read_text(asset))?;
            let profile = node.check_all(Profile::read(&asset.to_string(), &text))?;
            Some((Arc::new(profile), record(asset.portable_name(), 0, text_hash(&text))))
        };
        self.profiles.entry(asset.clone()).or_insert_with(read).clone()
    }
}

impl Passage<'_> {
    fn carry(&self) -> Result<Carried, Refusal> {
        let (clip, doubts) = self.bring(&self.clip)?;
        let rest = self.clip.additive.map(|_| self.bring(&self.at_rest())).transpose()?;
        let documented_base = rest.map(|(rest, _)| rest.local_pose(&self.rig.skeleton, Ticks::ZERO));
        Ok(Carried { clip, documented_base, doubts })
    }

    fn bring(&self, clip: &SourceClip) -> Result<(SourceClip, Vec<Problem>), Refusal> {
        match &self.route {
            Route::Direct(source_of) => Ok((clip.reordered(source_of), Vec::new())),
            Route::Retarget(profile) => {
                profile.apply(self.document, clip, self.rig).map(|done| (done.clip, done.warnings))
            }
        }
    }

    /// The clip with each channel that it has held at its document's rest value, which the rig's need not equal.
    fn at_rest(&self) -> SourceClip {
        let held = |(keys, Bone { rest, .. }): (&BoneChannels, &Bone)| BoneChannels {
            translation: keys.translation.as_ref().and(Channel::constant(rest.translation).ok()),
            rotation: keys.rotation.as_ref().and(Channel::constant(rest.rotation).ok()),
            scale: keys.scale.as_ref().and(Channel::constant(rest.scale).ok()),
        };
        let bones = self.clip.bones.iter().zip(self.document.skeleton.bones()).map(held).collect();
        SourceClip::new(&self.clip.name, Ticks::ZERO, bones, Vec::new())
    }
}
