//! How a clip's row is written. What already agrees is left as it was typed.

use super::section::{Row, given};
use super::{set, tidy};
use crate::ffi::ClipRow;
use crate::outline::clip_of;
use crate::problems::lossy;
use poseplan_compiler::Problem;
use poseplan_import::AssetName;
use toml_edit::{InlineTable, Item, Value};

/// `{ asset = "/Game/Hero/Run" }`.
pub(crate) fn file_value(asset: AssetName<'_>) -> Value {
    Value::from_iter([("asset", asset.short())])
}

/// What a clip is called until someone says otherwise.
pub(crate) fn clip_name(asset: AssetName<'_>) -> String {
    asset.object().to_owned()
}

impl Row for ClipRow<'_> {
    const SECTION: &'static str = "clips";

    fn is_listed(entry: &Item) -> bool {
        clip_of(entry).is_some()
    }

    fn listed_as(&self) -> &[u8] {
        self.listed_as
    }

    fn name(&self) -> Option<String> {
        given(self.name).or_else(|| AssetName::new(&lossy(self.asset)).ok().map(clip_name))
    }

    fn blank(&self) -> Option<Item> {
        (!self.asset.is_empty()).then(|| InlineTable::new().into())
    }

    fn write(&self, entry: &mut Item) -> Result<(), Problem> {
        let (Some(old), Some(table)) = (clip_of(entry), entry.as_table_like_mut()) else { return Ok(()) };
        let keys = |table: &dyn toml_edit::TableLike| {
            table.iter().map(|(key, _)| key.to_owned()).collect::<Vec<_>>()
        };
        let (asset, keys_before) = (lossy(self.asset), keys(table));
        if !asset.is_empty() && crate::named::object_path(&asset) != old.asset {
            let asset = AssetName::new(&asset)?;
            match table.get_mut("file").and_then(Item::as_table_like_mut) {
                Some(file) => set(file, "asset", Some(asset.short().into())),
                None => set(table, "file", Some(file_value(asset))),
            }
            // These chose a clip of the old file.
            ["cooked", "name", "index"].into_iter().for_each(|key| set(table, key, None));
        }
        let looping = self.sets_loop.then_some(self.is_looping);
        if looping != old.looping {
            set(table, "loop", looping.map(Value::from));
        }
        if self.is_engine_sampled != old.is_engine_sampled {
            set(table, "sampled_by", self.is_engine_sampled.then(|| "engine".into()));
        }
        if keys(table) != keys_before {
            tidy(entry);
        }
        Ok(())
    }
}
