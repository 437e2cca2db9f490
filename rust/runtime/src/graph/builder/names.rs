//! Settings that name a plan's parts, or follow its parameters.

use super::Builder;
use super::wants::Found;
use crate::def::{ClipHeader, Number, ParamRole, Rotation, Vector};
use crate::expression::{self, Type};
use crate::graph::{Assignment, Fault, Setting};
use crate::{BoneIndex, BoneLookupError, ClipId, MaskId};

impl<'a> Builder<'a> {
    /// A number, or a parameter or expression in quotes.
    pub fn number(&mut self, setting: Setting<'_>) -> Option<Number> {
        self.typed(setting, Type::Number)
    }

    /// An expression that is true or false.
    pub fn condition(&mut self, setting: Setting<'_>) -> Option<Number> {
        self.typed(setting, Type::Bool)
    }

    pub(crate) fn typed(&mut self, setting: Setting<'_>, wanted: Type) -> Option<Number> {
        match (setting.as_text(), setting.as_flag(), wanted) {
            (Some(text), ..) => reported(setting, expression::parse_as(text, self.names, wanted)),
            (_, Some(flag), Type::Bool) => Some(Number::Constant(flag.into())),
            (.., Type::Number) if setting.as_number().is_some() => setting.fixed().map(Number::Constant),
            _ => setting.mismatch(&format!(
                "{}, or a parameter or expression in quotes",
                self.names.describe(wanted)
            )),
        }
    }

    /// An expression of any type.
    pub(crate) fn expression(&mut self, setting: Setting<'_>) -> Option<(Number, Type)> {
        reported(setting, expression::parse(setting.text()?, self.names))
    }

    fn components<const N: usize>(&mut self, setting: Setting<'_>) -> Option<[Number; N]> {
        let Some(name) = setting.as_text() else { return setting.array(|item| self.number(item)) };
        setting.check(self.names.components(name, setting.key))?
    }

    /// A vector parameter's name, or three numbers.
    pub fn vector(&mut self, setting: Setting<'_>) -> Option<Vector> {
        self.components(setting)
    }

    /// A rotation parameter's name, four numbers, or `{ axis, degrees }`.
    pub fn rotation(&mut self, setting: Setting<'_>) -> Option<Rotation> {
        if !setting.is_table() {
            return self.components(setting).map(Rotation::Quaternion);
        }
        let table = setting.table(&["axis", "degrees"])?;
        let axis = table.require("axis").and_then(|axis| self.vector(axis));
        Some(Rotation::AxisAngle { degrees: self.number(table.require("degrees")?)?, axis: axis? })
    }

    /// A table of variables, each with what to assign to it. `{ at_once = VALUE }` passes its spring by.
    pub fn assignments(&mut self, setting: Setting<'_>) -> Option<Vec<Assignment>> {
        let assignment = |entry: Setting<'_>| {
            let variable = entry.check(self.names.find(entry.key))??;
            let ParamRole::Variable(spring) = self.names.params[variable.get()].role else {
                return entry.refuse(
                    "TypeMismatch",
                    format!("`{}` is a parameter, which only the game sets", entry.key),
                );
            };
            let value = if entry.is_table() { entry.table(&["at_once"])?.require("at_once")? } else { entry };
            let is_sprung = spring.is_some() && !entry.is_table();
            Some(Assignment { variable, value: self.typed(value, self.names.type_of(variable))?, is_sprung })
        };
        setting.entries()?.into_iter().map(assignment).collect::<Vec<_>>().into_iter().collect()
    }

    /// What a name may stand for here, nearest first.
    pub(crate) fn scoped(&self, name: &str) -> Vec<String> {
        self.scopes.iter().rev().map(|scope| format!("{scope}{name}")).chain([name.to_owned()]).collect()
    }

    /// A clip of either kind.
    pub(crate) fn any_clip(&mut self, setting: Setting<'_>) -> Option<ClipId> {
        let name = setting.text()?;
        let found = match self.find_clip(name) {
            Found::Itself(clip) | Found::StandIn(clip) => Some(clip),
            Found::Missing if self.depth == 0 => {
                let cause = format!("a montage cannot do without `{name}`, and no plan supplies it");
                return setting.refuse("MissingClip", cause);
            }
            Found::Missing => {
                self.lacks_clip = true;
                return None;
            }
            Found::Unknown => None,
        };
        let unknown = || {
            let fault = Fault::new("UnknownClip", format!("the plan has no clip `{name}`"));
            fault.suggesting(name, self.declared.clips.iter().map(|(name, _)| name))
        };
        let clip = setting.check(found.ok_or_else(unknown))?;
        self.declared.clips[clip.get()].1.map(|_| clip)
    }

    /// A clip that is a pose or an additive, as this source is. For a wanted clip that is missing it gives `None`
    /// and no fault, and the whole node is left out.
    pub fn clip(&mut self, setting: Setting<'_>) -> Option<ClipId> {
        let (clip, name) = (self.any_clip(setting)?, setting.text()?);
        match (self.header(clip).additive, self.is_additive()) {
            (Some(space), true) => self.use_space(setting, space).map(|()| clip),
            (None, false) => Some(clip),
            (Some(_), false) => setting
                .refuse("AdditiveMismatch", format!("clip `{name}` is additive, and this source is not")),
            (None, true) => setting
                .refuse("AdditiveMismatch", format!("clip `{name}` is not additive, and this source is")),
        }
    }

    /// Of a clip that [`Self::clip`] gave.
    pub(crate) fn header(&self, clip: ClipId) -> &'a ClipHeader {
        self.declared.clips[clip.get()].1.expect("a clip without a header has no id")
    }

    /// A mask, or a blend profile.
    pub fn mask(&mut self, setting: Setting<'_>) -> Option<MaskId> {
        let (name, masks) = (setting.text()?, &self.declared.masks);
        let found = self.scoped(name).iter().find_map(|name| masks.iter().position(|known| known == name));
        let unknown =
            || Fault::new("UnknownMask", format!("the plan has no mask `{name}`")).suggesting(name, masks);
        setting.check(found.ok_or_else(unknown)).map(|mask| MaskId(mask as u16))
    }

    /// A curve's position among the plan's.
    pub(crate) fn curve(&self, setting: Setting<'_>) -> Option<usize> {
        self.curve_named(setting.text()?, setting)
    }

    pub(crate) fn curve_named(&self, name: &str, place: Setting<'_>) -> Option<usize> {
        place.check(self.names.curve_position(name))
    }

    /// One of [`Self::skeleton`]'s bones, by its own name or one from `[bones]`.
    pub fn bone(&mut self, setting: Setting<'_>) -> Option<BoneIndex> {
        self.bone_named(setting.text()?, setting)
    }

    pub(crate) fn bone_named(&mut self, name: &str, place: Setting<'_>) -> Option<BoneIndex> {
        let aliases = self.top_table("bone_aliases").and_then(Setting::entries);
        let alias = aliases.into_iter().flatten().find(|alias| alias.key == name);
        let (name, setting, skeleton) =
            (alias.map_or(Some(name), Setting::text)?, alias.unwrap_or(place), self.skeleton());
        setting.check(skeleton.find(name).map_err(|error| {
            match error {
                BoneLookupError::Unknown => {
                    Fault::new("UnknownBone", format!("the skeleton has no bone `{name}`"))
                        .suggesting(name, skeleton.bones().iter().map(|bone| &bone.name))
                }
                BoneLookupError::Ambiguous(_) => {
                    Fault::new("DuplicateBoneName", format!("several bones are called `{name}`"))
                }
            }
        }))
    }
}

fn reported<T>(setting: Setting<'_>, parsed: Result<T, Vec<Fault>>) -> Option<T> {
    parsed.map_err(|faults| faults.into_iter().for_each(|fault| setting.report(fault))).ok()
}
