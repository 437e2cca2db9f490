//! One text file, and the problems found in it.

use super::Node;
use crate::fragments::Fragments;
use crate::resolver::beside;
use crate::{Code, Place, Problem, Refusal};
use poseplan::BoneIndex;
use std::cell::{OnceCell, RefCell};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) struct Report<'a> {
    file: String,
    /// From the folder of the file that includes it; empty for that file itself.
    pub own_path: &'a str,
    text: &'a str,
    line_starts: Vec<usize>,
    problems: RefCell<Vec<Problem>>,
    /// Other names that bones have in this file. `None` is for one that was refused.
    pub bone_aliases: OnceCell<Vec<(String, Option<BoneIndex>)>>,
}

impl Report<'_> {
    pub fn place(&self, offset: usize) -> Place {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column =
            self.text.get(self.line_starts[line - 1]..offset).map(|before| before.chars().count() + 1);
        Place { file: self.file.clone(), line: Some(line), column }
    }

    /// A problem found in another file keeps that place in its message.
    pub fn add(&self, offset: usize, mut problem: Problem) {
        if let Some(elsewhere) = problem.place.replace(Box::new(self.place(offset))) {
            problem.message = format!("{elsewhere}: {}", problem.message);
        }
        self.problems.borrow_mut().push(problem);
    }

    /// A file that is included twice is read twice, so each problem is kept once.
    fn in_order(&self) -> Vec<Problem> {
        let (mut problems, mut seen) = (self.problems.take(), std::collections::HashSet::new());
        problems.sort_by_key(|problem| problem.place.as_ref().map(|place| (place.line, place.column)));
        problems.retain(|problem| seen.insert(problem.to_string()));
        problems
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
    read_with(file, text, (&[], &Fragments::default()), |top, _| build(top))
}

/// The same, with the paths and texts of files that it includes, and the fragments that any of them names.
/// An included file is `None` if its syntax is wrong, or a fragment cannot be put in its place.
pub(crate) fn read_with<T>(
    file: &str,
    text: &str,
    (included, fragments): (&[(String, String)], &Fragments),
    build: impl for<'a> FnOnce(Node<'a>, &[Option<Node<'a>>]) -> Option<T>,
) -> Result<(T, Vec<Problem>), Refusal> {
    let others = included.iter().map(|(path, text)| parse(beside(file, path), path, text, fragments));
    let parsed: Vec<_> = [parse(file.to_owned(), "", text, fragments)].into_iter().chain(others).collect();
    let tops: Vec<_> =
        parsed.iter().map(|(report, top)| (!report.has_errors()).then(|| Node::top(report, top))).collect();
    let built = tops[0].and_then(|top| build(top, &tops[1..]));
    let problems: Vec<Problem> = parsed.iter().flat_map(|(report, _)| report.in_order()).collect();
    match built {
        Some(built) if !problems.iter().any(Problem::is_error) => Ok((built, problems)),
        _ => Err(Refusal(problems)),
    }
}

fn parse<'a>(
    file: String,
    own_path: &'a str,
    text: &'a str,
    fragments: &'a Fragments,
) -> (Report<'a>, Spanned<DeValue<'a>>) {
    let text = text.trim_start_matches('\u{feff}');
    let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let report = Report {
        file,
        own_path,
        text,
        line_starts,
        problems: RefCell::default(),
        bone_aliases: OnceCell::new(),
    };
    let (table, mut errors) = DeTable::parse_recoverable(text);
    // One slip makes the parser stumble several times on its line.
    let offset = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    errors.sort_by_key(offset);
    errors.dedup_by_key(|error| report.place(offset(error)).line);
    for error in &errors {
        let line = text.lines().nth(report.place(offset(error)).line.unwrap_or(1) - 1).unwrap_or_default();
        let message = [error.message(), advice(error.message(), line)].concat();
        report.add(offset(error), Problem::error(Code::Syntax, message));
    }
    let mut table = table.into_inner();
    if errors.is_empty() {
        fragments
            .expand(&mut table, own_path.is_empty())
            .into_iter()
            .for_each(|(offset, problem)| report.add(offset, problem));
    }
    (report, Spanned::new(0..0, DeValue::Table(table)))
}

/// For what comes of pasting a path or a name, where the parser's own words do not say what to do.
fn advice(message: &str, line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "; this line has curly quotes, and TOML takes only straight ones"
    } else if line.contains(['\u{a0}', '\u{3000}']) {
        "; this line has a no-break or full-width space, and TOML takes only plain ones"
    } else if line.contains('\\') && ["escape", "unicode"].iter().any(|word| message.contains(word)) {
        "; in double quotes `\\` starts an escape, so write a path with `/` or in single quotes"
    } else if line.starts_with("```") {
        "; this line is a Markdown fence, so remove it"
    } else if message.contains("unquoted key") {
        "; put any other name in quotes"
    } else {
        ""
    }
}
