//! A refusal or a warning: what, where, and what to do.

use crate::Code;
use poseplan::contract::Finding;
use poseplan::{ControlError, LoadError};
use std::fmt;

/// Whether a problem stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The work goes on.
    Warning,
    /// The input is refused.
    Error,
}

/// Where a problem is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file, as the user named it.
    pub file: String,
    /// From 1, in text files.
    pub line: Option<usize>,
    /// From 1, in characters, where it is known.
    pub column: Option<usize>,
}

/// Something wrong with the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops the work.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// The cause.
    pub message: String,
    /// Where it is.
    pub place: Option<Box<Place>>,
    /// The known name nearest to a misspelt one.
    pub suggestion: Option<String>,
}

impl Problem {
    /// A problem that refuses the input.
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, message: message.into(), place: None, suggestion: None }
    }

    /// A problem that lets the work go on.
    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    /// The same problem, letting the work go on.
    #[must_use]
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Places it in a file, on a line if the file is text.
    #[must_use]
    pub fn in_file(self, file: impl Into<String>, line: Option<usize>) -> Self {
        Self { place: Some(Box::new(Place { file: file.into(), line, column: None })), ..self }
    }

    /// Suggests whichever of `known` is nearest to `misspelt`, if any is near.
    #[must_use]
    pub fn suggesting<S: AsRef<str>>(self, misspelt: &str, known: impl IntoIterator<Item = S>) -> Self {
        const LEAST_SIMILARITY: f64 = 0.4;
        let wanted = misspelt.to_lowercase();
        let similarity = |name: &str| {
            let name = name.to_lowercase();
            let is_part = name.contains(&wanted) || wanted.contains(&name);
            let spelling = strsim::normalized_damerau_levenshtein(&wanted, &name);
            if is_part && name.len().min(wanted.len()) > 2 { 0.5 + spelling / 2.0 } else { spelling }
        };
        let scored = known.into_iter().map(|name| (similarity(name.as_ref()), name));
        let nearest =
            scored.filter(|(score, _)| *score >= LEAST_SIMILARITY).min_by(|a, b| b.0.total_cmp(&a.0));
        Self { suggestion: nearest.map(|(_, name)| name.as_ref().to_owned()), ..self }
    }

    /// Whether it refuses the input.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        [self.line, self.column].into_iter().flatten().try_for_each(|number| write!(formatter, ":{number}"))
    }
}

/// One line, in the form that editors and build logs recognise.
impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(formatter, "{place}: ")?;
        }
        write!(formatter, "{}[{}]: {}", self.severity, self.code, self.message)?;
        self.suggestion.iter().try_for_each(|name| write!(formatter, "; did you mean `{name}`?"))
    }
}

impl std::error::Error for Problem {}

impl From<LoadError> for Problem {
    fn from(error: LoadError) -> Self {
        Self::error(
            Code::named(error.code()).unwrap_or(Code::WrongTargetOrCorruptArtifact),
            error.to_string(),
        )
    }
}

impl From<&Finding> for Problem {
    fn from(finding: &Finding) -> Self {
        Self::error(Code::named(finding.kind.code()).unwrap_or(Code::HierarchyMismatch), finding.to_string())
    }
}

impl From<ControlError> for Problem {
    fn from(error: ControlError) -> Self {
        Self::error(Code::named(error.code()).unwrap_or(Code::InvalidValue), error.to_string())
    }
}

/// Everything that was wrong with refused input, warnings included, in the order of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub Vec<Problem>);

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|problem| writeln!(formatter, "{problem}"))
    }
}

impl std::error::Error for Refusal {}

/// Such as "`a`, `b`, `c` and 4 more".
pub(crate) fn name_list<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 5;
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(SHOWN).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
