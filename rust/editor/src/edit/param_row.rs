//! How a parameter's row is written. What already agrees is left as it was typed.

use super::section::{Row, given};
use super::{number, replace, set};
use crate::ffi::{ParamRow, ParamRowKind};
use crate::outline::{Param, choices_of, param_of};
use crate::problems::lossy;
use poseplan::Transform;
use poseplan::keys::KeyValue;
use poseplan_compiler::{Code, Problem};
use toml_edit::{InlineTable, Item, Value};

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
            ParamRowKind::Bool => {
                set_default(entry, (self.value[0] != 0.0).into());
                return Ok(());
            }
            ParamRowKind::Enum => return self.write_choice(entry),
            ParamRowKind::Transform => return self.write_transform(entry),
            ParamRowKind::Float => &self.value[..1],
            ParamRowKind::Vector => &self.value[..3],
            // As it is just after a change of kind.
            _ if self.value == [0.0; 4] => &[0.0, 0.0, 0.0, 1.0],
            _ => &self.value[..],
        };
        if !matches!(param_of(entry), Some(Param::Numbers(old)) if are_same(&old, numbers)) {
            set_default(entry, self.value_of(numbers)?);
        }
        Ok(())
    }
}

impl ParamRow<'_> {
    fn refusal(&self, what: &str) -> Problem {
        Problem::error(Code::InvalidValue, format!("parameter `{}` cannot be {what}", lossy(self.name)))
    }

    fn value_of(&self, numbers: &[f32]) -> Result<Value, Problem> {
        if let Some(bad) = numbers.iter().find(|number| !number.is_sane()) {
            return Err(self.refusal(&format!("{bad:?}")));
        }
        Ok(if let [only] = numbers { number(*only) } else { numbers.iter().copied().map(number).collect() })
    }

    fn write_choice(&self, entry: &mut Item) -> Result<(), Problem> {
        let Some(Param::Enum { choice: old, choices: listed }) = param_of(entry) else {
            return Err(self.refusal("an enum until the text gives it `choices`"));
        };
        let (wanted, choices) = (lossy(self.choice), choices_of(entry).unwrap_or_default());
        // Even a wrong one, which is the compiler's to report, and must not block other edits.
        if wanted == old {
            return Ok(());
        }
        let exact = choices.iter().find(|choice| **choice == wanted);
        let found =
            exact.or_else(|| choices.iter().find(|choice| choice.eq_ignore_ascii_case(wanted.trim())));
        let found = found.ok_or_else(|| self.refusal(&format!("`{wanted}`: its choices are {listed}")))?;
        let value = Value::from(*found);
        set_default(entry, value);
        Ok(())
    }

    fn write_transform(&self, entry: &mut Item) -> Result<(), Problem> {
        let old = if let Some(Param::Transform(old)) = param_of(entry) {
            old
        } else {
            *entry = Value::from_iter([("default", InlineTable::new())]).into();
            Transform::IDENTITY
        };
        let new = Transform::from(self.transform);
        let parts: [(&str, &[f32], &[f32]); 3] = [
            ("translation", &old.translation.to_array(), &new.translation.to_array()),
            ("rotation", &old.rotation.to_array(), &new.rotation.to_array()),
            ("scale", &old.scale.to_array(), &new.scale.to_array()),
        ];
        for (key, _, numbers) in parts.into_iter().filter(|(_, old, new)| !are_same(old, new)) {
            set_key(&mut entry["default"], key, self.value_of(numbers)?);
        }
        Ok(())
    }
}

fn are_same(one: &[f32], other: &[f32]) -> bool {
    one.iter().map(|number| number.to_bits()).eq(other.iter().map(|number| number.to_bits()))
}

fn set_default(entry: &mut Item, value: Value) {
    match entry.as_value_mut().filter(|slot| !slot.is_inline_table()) {
        Some(slot) => replace(slot, value),
        None => set_key(entry, "default", value),
    }
}

fn set_key(item: &mut Item, key: &str, value: Value) {
    let Some(table) = item.as_table_like_mut() else { return };
    let is_new = !table.contains_key(key);
    set(table, key, Some(value));
    if is_new {
        super::tidy(item);
    }
}
