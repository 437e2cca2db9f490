//! Each mistake is refused at its own line.

use super::rig::{EVERY_GAIT, cook, text};
use poseplan::Target;
use poseplan_compiler::Code;

#[track_caller]
fn assert_refused(text: &str, code: Code, words: &str) {
    let refusal = cook(text, Target::Client).expect_err(text);
    let errors: Vec<_> = refusal.0.iter().filter(|problem| problem.is_error()).collect();
    let line = text.lines().position(|line| line.ends_with("# here")).map(|line| line + 1);
    assert!(errors.len() == 1 && errors[0].code == code && refusal.to_string().contains(words), "{refusal}");
    assert_eq!(errors[0].place.as_ref().unwrap().line, line, "{refusal}");
}

#[test]
fn mistakes_in_a_node() {
    let other = "\n[databases.other]\nschema = { bones = [{ bone = 'head' }] }\nclips = ['idle']";
    for (node, code, words) in [
        ("database = 'mian'", Code::UnknownDatabase, "`main`"),
        ("database = []", Code::MissingKey, "last row"),
        ("database = [{ when = 'low', database = 'main' }]", Code::MissingKey, "last row"),
        ("database = [{ when = 'low', database = 'other' }, 'main']", Code::InvalidValue, "the same bones"),
        ("tags = { crouch = true }", Code::UnknownTag, "crouch"),
        ("intervl = 1", Code::UnknownKey, "`interval`"),
        ("interval = -1", Code::InvalidValue, "interval"),
        ("rate = [2, 1]", Code::InvalidValue, "least first"),
        ("steer = 'fast'", Code::UnknownParameter, "fast"),
    ] {
        assert_refused(&text(&format!("{node} # here"), &format!("{EVERY_GAIT}{other}")), code, words);
    }
    let additive = text("", EVERY_GAIT)
        .replace("[layers.source.motion_match]", "stage = 'additive'\n[layers.source.motion_match] # here");
    assert_refused(&additive, Code::AdditiveMismatch, "gives a pose");
}

#[test]
fn mistakes_in_a_database() {
    let many_tags: String = (0..33).map(|tag| format!("t{tag} = true, ")).collect();
    for (database, code, words) in [
        ("clips = ['wlak']", Code::UnknownClip, "`walk`"),
        ("clips = []", Code::InvalidValue, "no pose can be chosen"),
        ("margin = 4\nclips = ['once']", Code::InvalidValue, "no pose can be chosen"),
        ("clips = [{ clip = 'walk', exclude = [0.5, 0.2] }]", Code::InvalidValue, "start first"),
        ("clips = [{ clip = 'walk', tags = { a = [2, 3] } }]", Code::InvalidValue, "ends at 1.000 s"),
        ("clips = [{ clip = 'walk', tags = { a = 1 } }]", Code::TypeMismatch, "`true`"),
        ("clips = [{ clip = 'walk', mirror = true }]", Code::InvalidValue, "give the database a `mirror`"),
        (
            &format!("clips = [{{ clip = 'walk', tags = {{ {many_tags} z = false }} }}]"),
            Code::LimitExceeded,
            "32 tags",
        ),
        ("clips = ['walk']\nmirror = 'odd'", Code::UnknownMirror, "odd"),
        ("clips = ['walk']\nmirror = 'own'\n[mirrors.own]\npose = 'idel'", Code::UnknownClip, "`idle`"),
        ("clips = ['walk']\nrate = 0", Code::InvalidValue, "1 to 240"),
    ] {
        assert_refused(&text("", &format!("{database} # here")), code, words);
    }
}

#[test]
fn mistakes_in_a_schema() {
    for (schema, code, words) in [
        ("'leg'", Code::UnknownSchema, "`legs`"),
        ("{}", Code::MissingKey, "some weight"),
        ("{ bones = [{ bone = 'foot' }] }", Code::UnknownBone, "foot"),
        ("{ bones = [{ bone = 'head', position = -1 }] }", Code::InvalidValue, "0 to 1000"),
        ("{ trajectory = [{ time = 0 }] }", Code::InvalidValue, "same place"),
        (
            &format!("{{ bones = [{}] }}", "{ bone = 'head' }, ".repeat(11)),
            Code::LimitExceeded,
            "66 features",
        ),
    ] {
        let text = text("", EVERY_GAIT).replace("schema = 'legs'", &format!("schema = {schema} # here"));
        assert_refused(&text, code, words);
    }
}

#[test]
fn a_trajectory_of_clips_in_place_is_a_warning() {
    let in_place = text("", EVERY_GAIT).replace(", root_motion = true", "");
    let warnings = cook(&in_place, Target::Client).unwrap().warnings;
    assert!(
        warnings.iter().any(|it| it.code == Code::NoRootMotion && it.message.contains("database `main`"))
    );
}

#[test]
fn what_can_never_be_chosen_and_a_fade_into_an_exclusion_are_warned_of() {
    let excluding = "clips = [{ clip = 'once', exclude = [1, 2] }]";
    for (node, database, expected) in [
        ("", "clips = ['idle', { clip = 'walk', exclude = [0, 0.7] }]", Some("no pose of `walk`")),
        ("", "clips = [{ clip = 'once', tags = { late = [2.7, 3] } }]", Some("no pose tagged `late`")),
        ("", "clips = [{ clip = 'once', tags = { late = [2.5, 3] } }]", None),
        ("transition = 0.5", excluding, Some("a `margin` of 1 s")),
        ("transition = 0.5", "clips = ['once']", None),
        ("transition = { seconds = 0.5, kind = 'inertial' }", excluding, None),
        ("", excluding, None),
    ] {
        let warnings = cook(&text(node, database), Target::Client).unwrap().warnings;
        let found: Vec<_> = warnings.iter().filter(|it| it.code == Code::InvalidValue).collect();
        assert_eq!(found.len(), usize::from(expected.is_some()), "{database}: {found:?}");
        assert!(found.iter().zip(expected).all(|(it, words)| it.message.contains(words)), "{found:?}");
    }
    let bare_bone = text("", EVERY_GAIT).replace("{ bone = \"foot_r\" }]", "'foot_r'] # here");
    assert_refused(&bare_bone, Code::TypeMismatch, "an entry of `bones` must be a table");
}
