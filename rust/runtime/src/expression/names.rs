//! What expressions can name.

use super::{Type, Wanted};
use crate::def::{Number, ParamDef, ParamRole, Scalar};
use crate::graph::Fault;
use crate::{ParamId, ParamValue, limits};
use std::collections::HashMap;

/// A plan's parameters and variables. Reading a curve or a state's time adds a hidden one.
#[derive(Debug, Default)]
pub struct Names {
    pub params: Vec<ParamDef>,
    /// Sorted.
    pub curves: Vec<String>,
    /// Names whose own declarations were refused. Their uses are not reported again.
    pub refused: Vec<String>,
    /// Whether `state_time` and `time_left` mean anything here.
    pub is_in_state: bool,
    /// What `has` and `plays` may ask about here.
    pub(crate) wanted: Vec<Wanted>,
    by_name: HashMap<String, ParamId>,
}

impl Names {
    pub fn new(params: Vec<ParamDef>, curves: Vec<String>) -> Self {
        let by_name = params.iter().zip(0..).map(|(param, id)| (param.name.clone(), ParamId(id))).collect();
        Self { params, curves, by_name, ..Self::default() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name) || self.refused.iter().any(|refused| refused == name)
    }

    /// `None` for a name that was refused.
    pub fn find(&self, name: &str) -> Result<Option<ParamId>, Fault> {
        let whole = name.split('.').next().unwrap_or(name);
        if self.has(name) || self.refused.iter().any(|refused| refused == whole) {
            return Ok(self.by_name.get(name).copied());
        }
        if self.has(&format!("{name}.translation")) {
            let message = format!("`{name}` is a transform; use a part of it, such as `{name}.translation`");
            return Err(Fault::new("TypeMismatch", message));
        }
        let declared =
            self.params.iter().filter(|it| matches!(it.role, ParamRole::Input | ParamRole::Variable(_)));
        let fault = Fault::new("UnknownParameter", format!("the plan has no parameter `{name}`"));
        Err(fault.suggesting(name, declared.map(|param| &param.name).chain(&self.refused)))
    }

    /// The parts of the vector or rotation that `name` is. `None` for a name that was refused.
    pub fn components<const N: usize>(&self, name: &str, key: &str) -> Result<Option<[Number; N]>, Fault> {
        let Some(param) = self.find(name)? else { return Ok(None) };
        let (expected, found) =
            (if N == 3 { "vector" } else { "rotation" }, self.params[param.get()].default.kind());
        if expected != found {
            return Err(Fault::new(
                "TypeMismatch",
                format!("`{key}` must be a {expected}, and `{name}` is a {found}"),
            ));
        }
        Ok(Some(std::array::from_fn(|component| Number::Param(param, component as u8))))
    }

    pub fn type_of(&self, param: ParamId) -> Type {
        match self.params[param.get()].info.scalar {
            Scalar::Bool => Type::Bool,
            Scalar::Enum(_) => Type::Enum(param),
            _ => Type::Number,
        }
    }

    /// The names of an enum; none for any other type.
    pub fn choices(&self, kind: Type) -> &[String] {
        match kind {
            Type::Enum(param) => match &self.params[param.get()].info.scalar {
                Scalar::Enum(names) => names,
                _ => &[],
            },
            _ => &[],
        }
    }

    pub fn describe(&self, kind: Type) -> String {
        match kind {
            Type::Bool => "true or false".to_owned(),
            Type::Enum(_) => format!("one of {}", self.choices(kind).join(", ")),
            _ => "a number".to_owned(),
        }
    }

    pub(super) fn read(&self, name: &str, component: Option<&str>) -> Result<(Number, Type), Fault> {
        let Some(param) = self.find(name)? else { return Ok((Number::Constant(0.0), Type::Unknown)) };
        let (default, mismatch) =
            (self.params[param.get()].default, |text| Err(Fault::new("TypeMismatch", text)));
        let component = match (default, component) {
            (ParamValue::Float(_), None) => return Ok((Number::Param(param, 0), self.type_of(param))),
            (ParamValue::Vector(_) | ParamValue::Rotation(_), Some(axis @ ("x" | "y" | "z"))) => {
                axis.as_bytes()[0] - b'x'
            }
            (ParamValue::Rotation(_), Some("w")) => 3,
            (_, None) => {
                return mismatch(format!(
                    "`{name}` is a {}; use one of its numbers, such as `{name}.x`",
                    default.kind()
                ));
            }
            (_, Some(part)) => {
                return mismatch(format!("`{name}` is a {}, which has no `{part}`", default.kind()));
            }
        };
        Ok((Number::Param(param, component), Type::Number))
    }

    pub(crate) fn curve_position(&self, curve: &str) -> Result<usize, Fault> {
        self.curves.binary_search_by(|known| known.as_str().cmp(curve)).map_err(|_| {
            let fault = Fault::new("UnknownCurve", format!("none of the plan's clips has a curve `{curve}`"));
            fault.suggesting(curve, &self.curves)
        })
    }

    pub(super) fn curve(&mut self, curve: &str) -> Result<Number, Fault> {
        self.curve_position(curve)?;
        Ok(Number::Param(self.hidden(ParamRole::Curve(curve.to_owned()))?, 0))
    }

    pub(super) fn state_clock(&mut self, name: &str, component: u8) -> Result<Number, Fault> {
        if !self.is_in_state {
            return Err(Fault::new(
                "InvalidExpression",
                format!("`{name}` has a meaning only inside a state machine"),
            ));
        }
        Ok(Number::Param(self.hidden(ParamRole::StateClock)?, component))
    }

    pub(super) fn step_time(&mut self) -> Result<Number, Fault> {
        Ok(Number::Param(self.hidden(ParamRole::StateClock)?, 2))
    }

    fn hidden(&mut self, role: ParamRole) -> Result<ParamId, Fault> {
        let found = self.params.iter().rposition(|param| param.role == role).unwrap_or(self.params.len());
        if found == limits::PARAMS {
            let message =
                format!("parameters, variables and curves that are read number over {}", limits::PARAMS);
            return Err(Fault::new("LimitExceeded", message));
        }
        if found == self.params.len() {
            self.params.push(ParamDef { role, ..ParamDef::new("", 0.0.into()) });
        }
        Ok(ParamId(found as u16))
    }
}
