//! What is settled before a plan plays: which wanted clips it was given, and calls whose answers cannot change.

use super::Names;
use crate::def::{Function, Number};
use crate::graph::Fault;
use crate::limits;

/// The functions that take a wanted clip's name.
pub(super) const OF_CLIPS: [&str; 2] = ["has", "plays"];

/// Whether an expression's text calls one of those.
pub(crate) fn asks_for_clips(text: &str) -> bool {
    let mut before_brackets = text.split('(').rev().skip(1);
    before_brackets.any(|part| OF_CLIPS.iter().any(|name| part.trim_end().ends_with(name)))
}

/// A clip that a sub-plan expects from the plans that include it.
#[derive(Debug)]
pub(crate) struct Wanted {
    pub name: String,
    pub is_supplied: bool,
    /// Whether it, or a clip along its `else` chain, is there.
    pub plays: bool,
}

impl Names {
    pub(super) fn ask_of_clip(&self, function: &str, clip: &str) -> Result<Number, Fault> {
        let Some(wanted) = self.wanted.iter().find(|wanted| wanted.name == clip) else {
            let message = format!("`{function}` asks about a clip under `[wants]`, and `{clip}` is not one");
            let known = self.wanted.iter().map(|wanted| &wanted.name);
            return Err(Fault::new("UnknownClip", message).suggesting(clip, known));
        };
        Ok(Number::Constant(if function == "has" { wanted.is_supplied } else { wanted.plays }.into()))
    }
}

/// The number, or a cheaper one that always has its value.
pub(super) fn folded(number: Number) -> Number {
    use Function::{And, If, Or};
    use Number::Constant;
    let Number::Call(function, arguments) = number else { return number };
    let mut arguments: Vec<Number> = arguments.into_iter().map(folded).collect();
    let kept = match (function, &arguments[..]) {
        (And, [Constant(0.0), _] | [_, Constant(1.0)]) | (Or, [Constant(1.0), _] | [_, Constant(0.0)]) => 0,
        (If, [Constant(0.0), ..]) => 2,
        (And | Or | If, [Constant(_), ..]) => 1,
        (If, [_, Constant(a), Constant(b)]) if a == b => 1,
        _ => {
            let is_constant = arguments.iter().all(|argument| matches!(argument, Constant(_)));
            let call = Number::Call(function, arguments);
            // One that is not finite stays a call, so that it is reported when it is read.
            let value = is_constant
                .then(|| call.evaluate(&Default::default()))
                .filter(|it| it.abs() <= limits::MAGNITUDE);
            return value.map_or(call, Constant);
        }
    };
    arguments.swap_remove(kept)
}
