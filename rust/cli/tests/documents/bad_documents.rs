//! Hand edits: the sound ones load, and the others get a code, a line and a cause.

use crate::support::{FIXTURE, mark, wave};
use poseplan_compiler::{Code, Problem, SourceDocument};

fn edited(from: &str, to: &str) -> Result<SourceDocument, Problem> {
    assert!(FIXTURE.contains(from), "{from}");
    SourceDocument::from_text("wave", &FIXTURE.replacen(from, to, 1))
}

#[test]
fn each_fault_is_named_on_its_line() {
    let key = "[0.033333333, 0.0, 0.6, 0.0, 0.8]";
    for (from, to, code, cause) in [
        (r#""format": 1,"#, r#""format": 2, "novelty": 0,"#, Code::UnsupportedFormat, "format 2"),
        (r#""revision": 3"#, r#""revision": -3"#, Code::TypeMismatch, "revision"),
        (r#""revision": 3"#, r#""revision" 3"#, Code::Syntax, "not JSON"),
        (r#""revision": 3"#, r#""revision": 3, "revision": 4"#, Code::DuplicateName, "twice"),
        (r#""markers""#, r#""marker""#, Code::UnknownKey, "did you mean `markers`"),
        (r#", "time": 0.25"#, "", Code::MissingKey, "`time`"),
        (r#""time": 0.25"#, r#""time": 1.1"#, Code::InvalidValue, "outside the clip"),
        (r#""time": 0.25"#, r#""time": -0.1"#, Code::InvalidValue, "outside the clip"),
        (r#""hello""#, r#""""#, Code::InvalidValue, "needs a name"),
        (r#""duration": 1"#, r#""duration": 1e400"#, Code::InvalidValue, "lasts"),
        (r#""parent": null"#, r#""parent": "left""#, Code::InvalidValue, "after its parent"),
        (r#""scale": [1.0, 1.0, 1.0]"#, r#""scale": [1.0, 1.0]"#, Code::TypeMismatch, "3 numbers"),
        (r#""scale": [1.0, 1.0, 1.0]"#, r#""scale": [1e99, 1, 1]"#, Code::InvalidValue, "finite"),
        (r#""bone": "left""#, r#""bone": "lefty""#, Code::UnknownBone, "did you mean `left`"),
        (r#""bone": 4"#, r#""bone": "hand""#, Code::AmbiguousBoneName, "position"),
        (r#""bone": 4"#, r#""bone": 65540"#, Code::UnknownBone, "65540"),
        (r#"4, "part": "scale""#, r#"0, "part": "translation""#, Code::DuplicateName, "already has keys"),
        (r#""name": "reach""#, r#""name": "left""#, Code::DuplicateName, "`left`"),
        (r#""target": 3"#, r#""target": 0"#, Code::InvalidValue, "itself"),
        (r#""step""#, r#""bezier""#, Code::InvalidValue, "bezier"),
        (key, "[-1, 0, 0.6, 0, 0.8]", Code::InvalidKey, "earlier"),
        (key, "[1, 0, 0, 0, 0]", Code::InvalidKey, "length zero"),
        (key, "[1, 0, 0, 1e39, 0]", Code::InvalidKey, "finite"),
        (key, "[1, 0, 0, 1]", Code::InvalidKey, "5 numbers"),
        (key, "[]", Code::InvalidKey, "5 numbers"),
        (key, "[1, 0, 0, null, 1]", Code::TypeMismatch, "a number"),
        (key, "[1e300, 0, 0, 0, 1]", Code::LimitExceeded, "86400"),
    ] {
        let problem = edited(from, to).expect_err(to);
        let line = FIXTURE.lines().position(|line| line.contains(from)).map(|index| index + 1);
        assert_eq!((problem.code, problem.place.as_ref().unwrap().line), (code, line), "{problem}");
        assert!(problem.to_string().contains(cause), "{problem}");
    }
}

#[test]
fn changed_bones_are_refused_until_the_signature_is_deleted() {
    for (from, to) in [("[5.0, 0.0, 10.0]", "[5.5, 0.0, 10.0]"), ("true", "false")] {
        assert_eq!(edited(from, to).unwrap_err().code, Code::SignatureMismatch);
        let unsigned = FIXTURE.lines().filter(|line| !line.contains("signature")).collect::<String>();
        let accepted = SourceDocument::from_text("wave", &unsigned.replacen(from, to, 1)).unwrap();
        assert_ne!(accepted.contract().hash(), wave().contract().hash());
        assert!(accepted.to_text().contains("signature"));
    }
}

#[test]
fn policies_virtual_bones_and_marks_may_be_edited_by_hand() {
    assert_eq!(edited("root_motion", "orbit").unwrap().root_policy.name(), "orbit");
    assert_eq!(edited("reach", "grasp").unwrap().virtual_bones[0].name, "grasp");
    let events = edited("0.25", "1.0004").unwrap().clips.remove(0).events;
    assert_eq!(events, [mark("bye", 0.75), mark("hello", 1.0)]);
}

#[test]
fn damage_anywhere_is_refused_or_gives_a_document_that_saves() {
    let text = FIXTURE.trim_end();
    for at in 0..text.len() {
        assert!(SourceDocument::from_text("wave", &text[..at]).is_err(), "cut at {at}");
        for replacement in ["", "9", "-", "\"", "[", "é"] {
            let damaged = [&text[..at], replacement, &text[at + 1..]].concat();
            match SourceDocument::from_text("wave", &damaged) {
                Ok(loaded) => assert_eq!(SourceDocument::from_text("wave", &loaded.to_text()), Ok(loaded)),
                Err(problem) => assert!(problem.place.unwrap().line.is_some()),
            }
        }
    }
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert_eq!(edited("\"wave\"", &deep).unwrap_err().code, Code::TypeMismatch);
}
