//! One text file, and the problems found in it.

use super::Node;
use crate::{Code, Place, Problem, Refusal};
use std::cell::RefCell;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) struct Report<'a> {
    file: &'a str,
    text: &'a str,
    line_starts: Vec<usize>,
    problems: RefCell<Vec<Problem>>,
}

impl Report<'_> {
    pub fn place(&self, offset: usize) -> Place {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column =
            self.text.get(self.line_starts[line - 1]..offset).map(|before| before.chars().count() + 1);
        Place { file: self.file.to_owned(), line: Some(line), column }
    }

    /// A problem found in another file keeps that place in its message.
    pub fn add(&self, offset: usize, mut problem: Problem) {
        if let Some(elsewhere) = problem.place.replace(Box::new(self.place(offset))) {
            problem.message = format!("{elsewhere}: {}", problem.message);
        }
        self.problems.borrow_mut().push(problem);
    }

    pub fn has_errors(&self) -> bool {
        self.problems.borrow().iter().any(Problem::is_error)
    }
}

/// Parses `text` and hands its top table to `build`, which reports problems through the nodes that it reads.
/// The result comes with the warnings.
pub(crate) fn read<T>(
    file: &str,
    text: &str,
    build: impl FnOnce(Node<'_>) -> Option<T>,
) -> Result<(T, Vec<Problem>), Refusal> {
    let text = text.trim_start_matches('\u{feff}');
    let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let report = Report { file, text, line_starts, problems: RefCell::default() };
    let (table, mut errors) = DeTable::parse_recoverable(text);
    // One slip makes the parser stumble several times on its line.
    let offset = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    errors.sort_by_key(offset);
    errors.dedup_by_key(|error| report.place(offset(error)).line);
    for error in &errors {
        report.add(offset(error), Problem::error(Code::Syntax, error.message()));
    }
    let top = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    let built =
        errors.is_empty().then(|| build(Node::top(&report, &top))).flatten().filter(|_| !report.has_errors());
    let mut problems = report.problems.take();
    problems.sort_by_key(|problem| problem.place.as_ref().map(|place| (place.line, place.column)));
    problems.dedup();
    match built {
        Some(built) => Ok((built, problems)),
        None => Err(Refusal(problems)),
    }
}
