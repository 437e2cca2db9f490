//! What a plan gives to its variables.

use super::{Builder, Number, Setting};
use crate::instance::Settings;
use crate::{ParamId, Plan};

/// A variable, and what it is to be given.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub(super) variable: ParamId,
    pub(super) value: Number,
    /// Whether that is only the target of its spring.
    pub(super) is_sprung: bool,
}

/// Makes each in turn. Returns whether a value was not finite.
#[inline]
pub(crate) fn assign(assignments: &[Assignment], plan: &Plan, params: &mut [f32]) -> bool {
    let mut met_non_finite = false;
    for Assignment { variable, value, is_sprung } in assignments {
        let mut settings = Settings::new(plan, params);
        let value = plan.def.params[variable.get()].info.admit(settings.number(value));
        met_non_finite |= settings.met_non_finite;
        if *is_sprung {
            params[plan.packing.start(variable.get()) + 2] = value;
        } else {
            plan.packing.put(variable.get(), [value, 0.0, value, 0.0], params);
        }
    }
    met_non_finite
}

/// A plan's `[initially]` and `[assign]`, which come before its layers.
#[derive(Debug, Default)]
pub(crate) struct Preamble {
    pub initially: Vec<Assignment>,
    pub always: Vec<Assignment>,
}

impl Preamble {
    pub(super) const KEYS: [&str; 2] = ["initially", "assign"];

    pub(super) fn read(tables: [Option<Setting<'_>>; 2], builder: &mut Builder<'_>) -> Self {
        let [initially, always] =
            tables.map(|table| table.and_then(|it| builder.assignments(it)).unwrap_or_default());
        Self { initially, always }
    }

    pub fn is_empty(&self) -> bool {
        self.initially.is_empty() && self.always.is_empty()
    }
}
