//! The documents that a plan names, each loaded once.

use crate::cook::document_record;
use crate::text::Node;
use crate::{AssetRef, Resolver, SourceDocument};
use poseplan::SourceRecord;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A file or asset, and where the plan names it.
pub(super) struct Named<'a> {
    pub asset: AssetRef,
    pub node: Node<'a>,
}

pub(super) fn asset_ref(node: Node<'_>) -> Option<Named<'_>> {
    let asset = match node.as_text() {
        Some(path) if node.own_path().is_empty() => AssetRef::File(path.replace('\\', "/")),
        Some(path) => AssetRef::File(crate::resolver::beside(node.own_path(), path)),
        None if node.is_table() => {
            AssetRef::Asset(node.table(&["asset"])?.require("asset")?.text()?.to_owned())
        }
        None => return node.mismatch("a path in quotes, or `{ asset = \"/Game/...\" }`"),
    };
    Some(Named { asset, node })
}

pub(super) struct Sources(BTreeMap<AssetRef, (Arc<SourceDocument>, SourceRecord)>);

impl Sources {
    /// A document's problems are reported where it is first named.
    pub fn load<'a>(names: impl Iterator<Item = &'a Named<'a>>, resolver: &dyn Resolver) -> Self {
        let mut first_mention = BTreeMap::new();
        for named in names {
            first_mention.entry(&named.asset).or_insert(named.node);
        }
        let assets: Vec<&AssetRef> = first_mention.keys().copied().collect();
        let load = |asset: &&AssetRef| {
            let document = resolver.resolve(asset)?;
            Ok((document_record(asset.portable_name(), &document), document))
        };
        let results: Vec<_> = assets.par_iter().map(load).collect();
        let loaded = first_mention.into_iter().zip(results).filter_map(|((asset, node), result)| {
            let (record, document) = node.check(result)?;
            document.warnings.iter().for_each(|warning| node.report(warning.clone()));
            Some((asset.clone(), (document, record)))
        });
        Self(loaded.collect())
    }

    pub fn get(&self, named: &Named<'_>) -> Option<(&SourceDocument, &SourceRecord)> {
        self.0.get(&named.asset).map(|(document, record)| (&**document, record))
    }
}
