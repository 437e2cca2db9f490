//! Clips that were cooked alone. They are moved onto the plan's bones, and never compressed again.

use super::clip_spec::ClipSpec;
use super::pairing::Warnings;
use super::sources::Named;
use crate::cook::{Entry, Keys, record};
use crate::{AssetRef, Problem, Resolver};
use poseplan::contract::FindingKind;
use poseplan::def::{ClipDef, Definition, Rig};
use poseplan::{ArtifactKind, Manifest, Target};

pub(super) struct SharedClip<'a> {
    file: Named<'a>,
    manifest: Manifest,
    definition: Definition,
}

impl<'a> SharedClip<'a> {
    /// `{target}` in the name stands for the target's, so that one plan cooks for them all.
    pub fn load(named: &Named<'a>, resolver: &dyn Resolver, target: Target) -> Option<Self> {
        let asset = match &named.asset {
            AssetRef::File(name) => AssetRef::File(name.replace("{target}", target.name())),
            AssetRef::Asset(name) => AssetRef::Asset(name.replace("{target}", target.name())),
        };
        let bytes = named.node.check(resolver.read_bytes(&asset))?;
        let loaded = Definition::from_artifact(&bytes, ArtifactKind::Clip, Some(target));
        let (manifest, definition) = named
            .node
            .check(loaded.map_err(|error| Problem::from(error).in_file(asset.to_string(), None)))?;
        Some(Self { file: Named { asset, node: named.node }, manifest, definition })
    }

    pub fn clip(&self) -> &ClipDef {
        &self.definition.clips[0]
    }

    pub fn entry(&self, spec: &ClipSpec<'a>, rig: Rig<'_>, warnings: &mut Warnings<'a>) -> Option<Entry> {
        let Named { asset, node } = &self.file;
        let rebound = self.definition.rebind(self.clip(), rig);
        let (ClipDef { mut header, keys }, findings) =
            node.check(rebound.map_err(|refusal| Problem::from(&refusal).in_file(asset.to_string(), None)))?;
        warnings.add(&self.file, findings.iter().map(Problem::from));
        header.name = spec.node.key.to_owned();
        spec.add_to(&mut header);
        let Manifest { source, content_hash, clips, .. } = &self.manifest;
        Some(Entry {
            header,
            keys: Keys::Shared(keys, clips.first().cloned().unwrap_or_default()),
            inputs: vec![record(asset.portable_name(), source.revision, content_hash.clone())],
            rest_is_proved: findings.iter().all(|finding| finding.kind != FindingKind::HierarchyOnly),
            place: spec.node.place(),
        })
    }
}
