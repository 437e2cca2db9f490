//! How a clip's row and a parameter's row are written. What already agrees is left as it was typed.

use super::section::Row;
use super::{number, replace, set};
use crate::ffi::{ClipRow, ParamKind, ParamRow};
use crate::outline::{clip_of, param_of};
use crate::problems::lossy;
use poseplan::keys::KeyValue;
use poseplan_compiler::{Code, Problem};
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

fn given(name: &[u8]) -> Option<String> {
    Some(lossy(name).into_owned()).filter(|name| !name.trim().is_empty())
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
        // The space before the closing brace belongs to whichever value was last.
        if keys(table) != keys_before
            && let Some(inline) =
                entry.as_inline_table_mut().filter(|inline| !inline.to_string().trim().contains('\n'))
        {
            inline.fmt();
        }
        Ok(())
    }
}

impl Row for ParamRow<'_> {
    const SECTION: &'static str = "params";

    fn is_listed(entry: &Item) -> bool {
        param_of(entry).is_some()
    }

    fn listed_as(&self) -> &[u8] {
        self.listed_as
    }

    fn name(&self) -> Option<String> {
        let name = given(self.name)?;
        // Expressions must be able to name it, but a name that was typed in the text is its author's affair.
        Some(if self.name == self.listed_as { name } else { super::uses::identifier(&name) })
    }

    fn blank(&self) -> Option<Item> {
        Some(toml_edit::value(0.0))
    }

    fn write(&self, entry: &mut Item) -> Result<(), Problem> {
        let numbers = match self.kind {
            ParamKind::Float => &self.value[..1],
            ParamKind::Vector => &self.value[..3],
            // As it is just after a change of kind.
            _ if self.value == [0.0; 4] => &[0.0, 0.0, 0.0, 1.0],
            _ => &self.value[..],
        };
        let bits = |numbers: &[f32]| numbers.iter().map(|number| number.to_bits()).collect::<Vec<_>>();
        if param_of(entry).is_some_and(|old| bits(&old) == bits(numbers)) {
            return Ok(());
        }
        if let Some(bad) = numbers.iter().find(|number| !number.is_sane()) {
            return Err(Problem::error(
                Code::InvalidValue,
                format!("parameter `{}` cannot be {bad:?}", lossy(self.name)),
            ));
        }
        let value =
            if let [only] = numbers { number(*only) } else { numbers.iter().copied().map(number).collect() };
        match entry.as_table_like_mut() {
            Some(table) => set(table, "default", Some(value)),
            None => entry.as_value_mut().into_iter().for_each(|slot| replace(slot, value.clone())),
        }
        Ok(())
    }
}
