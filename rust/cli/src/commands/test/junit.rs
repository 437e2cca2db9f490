//! Results as JUnit XML: a suite for each scenario, and a case for each expectation.

use super::{Suite, totals};
use poseplan_compiler::Problem;

pub(super) fn write(suites: &[Suite]) -> String {
    let (counts, suites) = (counts(totals(suites)), suites.iter().map(suite).collect::<String>());
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"poseplan\" {counts}>\n{suites}</testsuites>\n"
    )
}

fn counts([passed, failures, errors]: [usize; 3]) -> String {
    format!("tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\"", passed + failures + errors)
}

fn suite(suite: &Suite) -> String {
    let file = escaped(&suite.file);
    let case = |name: &str, inside: String| {
        format!(
            "    <testcase classname=\"{file}\" file=\"{file}\" name=\"{}\">{inside}</testcase>\n",
            escaped(name)
        )
    };
    let cases: String = match &suite.verdicts {
        Ok(verdicts) => {
            verdicts.iter().map(|it| case(&it.name, fault("failure", it.failure.as_slice()))).collect()
        }
        Err(refusal) => case("it can be played", fault("error", &refusal.0)),
    };
    let (counts, seconds) = (counts(suite.counts()), suite.seconds);
    format!("  <testsuite name=\"{file}\" {counts} time=\"{seconds:.3}\">\n{cases}  </testsuite>\n")
}

fn fault(tag: &str, problems: &[Problem]) -> String {
    let Some(first) = problems.iter().find(|problem| problem.is_error()) else { return String::new() };
    let text: String = problems.iter().map(|problem| escaped(&format!("{problem}\n"))).collect();
    format!("<{tag} type=\"{}\" message=\"{}\">{text}</{tag}>", first.code, escaped(&first.message))
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(letter)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}
