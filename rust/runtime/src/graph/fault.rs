//! What is wrong with a graph's settings.

use std::fmt;

/// A mistake or a doubt. The compiler reports it at the line of the setting that it was given to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// One of the compiler's stable codes, such as `InvalidValue`.
    pub code: &'static str,
    /// The cause.
    pub message: String,
    /// Otherwise the plan is refused.
    pub is_warning: bool,
    /// A name that was not found, and those that it might have meant.
    pub misspelt: Option<Box<(String, Vec<String>)>>,
    #[doc(hidden)]
    pub origin: u32,
    /// Whether it is about the key, not its value.
    #[doc(hidden)]
    pub is_at_key: bool,
}

impl Fault {
    /// One that refuses the plan.
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), is_warning: false, misspelt: None, origin: 0, is_at_key: false }
    }

    /// One that does not.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(code, message) }
    }

    /// Has the compiler suggest whichever of `known` is nearest.
    #[must_use]
    pub fn suggesting<S: AsRef<str>>(self, misspelt: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        Self { misspelt: Some(Box::new((misspelt.to_owned(), known))), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.code, self.message)
    }
}
