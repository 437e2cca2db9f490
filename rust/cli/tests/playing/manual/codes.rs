//! `docs/diagnostics.md` has every code, with its remedy, and no other.

use super::{files, read};
use poseplan_compiler::Code;
use std::collections::BTreeSet;

const PAGE: &str = "docs/diagnostics.md";

#[test]
fn each_of_the_compilers_codes_has_its_own_remedy() {
    let page = read(PAGE);
    let rows = Code::ALL.iter().map(|code| format!("| `{code}` | {} |", code.remedy().replace('|', "\\|")));
    let missing: Vec<String> = rows.filter(|row| !page.contains(row)).collect();
    assert!(missing.is_empty(), "{PAGE} lacks:\n{}", missing.join("\n"));
}

/// The runtime keeps no list of all its codes: they are the names in its `code` functions, and those that the bridge posts.
fn runtime_codes() -> BTreeSet<String> {
    let is_code = |text: &&str| text.starts_with(char::is_uppercase) && text.chars().all(char::is_alphabetic);
    let mut codes = BTreeSet::new();
    for source in ["rust/runtime/src", "rust/bridge/src"].into_iter().flat_map(|it| files(it, "rs")).map(read)
    {
        for (start, end) in [("fn code", "\n    }\n"), (".post_diagnostic(", ",")] {
            let parts = source.split(start).skip(1).filter_map(|rest| rest.split(end).next());
            codes.extend(
                parts.flat_map(|part| part.split('"').skip(1).step_by(2)).filter(is_code).map(String::from),
            );
        }
    }
    codes
}

#[test]
fn the_page_lists_exactly_the_codes_that_there_are() {
    let page = read(PAGE);
    let cells = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    let listed: BTreeSet<String> = cells.map(|(code, _)| code.to_owned()).collect();
    let known: BTreeSet<String> = Code::ALL.iter().map(Code::to_string).chain(runtime_codes()).collect();
    let differing: Vec<_> = listed.symmetric_difference(&known).collect();
    assert!(differing.is_empty(), "{PAGE} and the code differ in {differing:?}");
}

#[test]
fn a_scenario_can_expect_every_diagnostic_of_a_character() {
    let source = read("rust/runtime/src/report.rs");
    let arms = source.split_once("fn code").unwrap().1.split_once("\n    }\n").unwrap().0;
    assert_eq!(arms.split('"').skip(1).step_by(2).collect::<Vec<_>>(), poseplan::Diagnostic::CODES);
}
