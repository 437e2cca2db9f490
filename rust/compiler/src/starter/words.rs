//! What a clip's name says that it does. A wanted clip's name is read the same way, so the two can be compared.

use crate::retarget::words;
use std::collections::BTreeSet;

/// Each term, and the words for it. Where it matters, the better word is first.
const TERMS: &[(&str, &[&str])] = &[
    ("idle", &["idle", "idling", "stand", "standing"]),
    ("walk", &["walk", "walking"]),
    ("jog", &["jog", "jogging", "run", "running", "sprint", "sprinting"]),
    ("crouch", &["crouch", "crouched", "crouching", "sneak", "sneaking"]),
    ("forward", &["forward", "forwards", "fwd", "front"]),
    ("back", &["back", "backward", "backwards", "bwd"]),
    ("left", &["left", "l", "lt"]),
    ("right", &["right", "r", "rt"]),
    ("strafe", &["strafe", "strafing", "sidestep", "side"]),
    ("start", &["start", "begin", "takeoff"]),
    ("stop", &["stop", "end"]),
    ("pivot", &["pivot"]),
    ("turn", &["turn", "turning"]),
    ("enter", &["enter", "entry"]),
    ("exit", &["exit"]),
    ("jump", &["jump", "jumping"]),
    ("rise", &["rise", "rising", "ascend"]),
    ("apex", &["apex"]),
    ("fall", &["fall", "falling", "air", "airborne", "descend"]),
    ("land", &["land", "landing"]),
    ("recovery", &["recovery", "recover"]),
    ("lean", &["lean", "leaning"]),
    ("aim", &["aim", "aiming", "ao"]),
    ("up", &["up"]),
    ("down", &["down"]),
    ("centre", &["centre", "center", "neutral"]),
    ("loop", &["loop", "cycle"]),
];
/// A clip with one of these is something else, whatever other words it has.
const NOT_LOCOMOTION: &[&str] = &[
    "attack", "climb", "climbing", "crawl", "death", "die", "dodge", "hit", "hop", "leap", "lie", "pose",
    "roll", "sit", "sitting", "swim", "swimming", "tpose",
];
const GAITS: [&str; 3] = ["walk", "jog", "crouch"];
const SIDES: [&str; 4] = ["forward", "back", "left", "right"];
/// An unknown word says more against a clip than any choice among a term's words.
const UNKNOWN_WORD: usize = 8;

type Terms = BTreeSet<&'static str>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Meaning {
    pub terms: Terms,
    /// 0 for a name that says just that, in the plainest words.
    pub doubt: usize,
}

impl Meaning {
    /// `None` for a clip that is not locomotion, or changes from one kind to another in a way that has no term.
    pub fn of(name: &str) -> Option<Self> {
        let words = words(name);
        if words.iter().any(|word| NOT_LOCOMOTION.contains(&word.as_str())) {
            return None;
        }
        // A `2` may also be a take's number.
        let joints = words.iter().enumerate().filter(|(_, word)| *word == "to" || *word == "2");
        let mut halves = joints.map(|(at, _)| (Self::read(&words[..at]), Self::read(&words[at + 1..])));
        let Self { terms, doubt } = match halves
            .find(|(from, to)| !from.terms.is_empty() && !to.terms.is_empty())
        {
            Some((from, to)) => Self { terms: change(from.terms, to.terms)?, doubt: from.doubt + to.doubt },
            None => Self::read(&words),
        };
        Some(Self { terms: completed(terms), doubt })
    }

    fn read(words: &[String]) -> Self {
        let mut meaning = Self { terms: Terms::new(), doubt: 0 };
        for word in words {
            let rank = |spellings: &[&str]| spellings.iter().position(|spelling| spelling == word);
            match TERMS.iter().find_map(|(term, spellings)| Some((*term, rank(spellings)?))) {
                Some((term, rank)) => {
                    meaning.terms.insert(term);
                    meaning.doubt += rank;
                }
                // Of turns by several angles, this is the one to turn in place with.
                None if word == "90" => {}
                None => meaning.doubt += UNKNOWN_WORD,
            }
        }
        meaning
    }

    /// Those of the middle pose of an aim offset that this is a side of.
    pub fn centre(&self) -> Terms {
        let is_side = |term: &&str| SIDES.contains(term) || ["up", "down"].contains(term);
        self.terms.iter().map(|term| if is_side(term) { "centre" } else { term }).collect()
    }
}

/// The terms of a clip such as `StandToWalk`.
fn change(mut from: Terms, mut to: Terms) -> Option<Terms> {
    let [was_still, is_still] = [&mut from, &mut to].map(|terms| terms.remove("idle"));
    let is_crouch = |terms: &Terms| terms.iter().eq(&["crouch"]);
    let (mut terms, term) = match (was_still && from.is_empty(), is_still && to.is_empty()) {
        (true, false) if is_crouch(&to) => (to, "enter"),
        (true, false) => (to, "start"),
        (false, true) if is_crouch(&from) => (from, "exit"),
        (false, true) => (from, "stop"),
        _ => return None,
    };
    terms.insert(term);
    Some(terms)
}

/// Adds what goes without saying, and drops what says nothing more.
fn completed(mut terms: Terms) -> Terms {
    let has_any = |terms: &Terms, some: &[&str]| some.iter().any(|term| terms.contains(term));
    let is_loop = terms.remove("loop");
    if terms.remove("strafe") && !has_any(&terms, &GAITS) {
        terms.insert("walk");
    }
    if has_any(&terms, &["jump", "fall", "land"]) {
        terms.insert("jump");
        let is_held = terms.remove("idle") || is_loop;
        let phase =
            [("up", "rise"), ("down", "fall"), ("stop", "land")].into_iter().find(|it| terms.remove(it.0));
        terms.extend(phase.map(|(_, phase)| phase).or((is_held && terms.len() == 1).then_some("fall")));
        if terms.contains("recovery") {
            terms.insert("land");
        }
    }
    if terms.iter().eq(&["crouch"]) {
        terms.insert("idle");
    }
    if terms.contains("crouch") {
        terms.remove("walk");
    }
    if terms.contains("turn") {
        terms.remove("idle");
    }
    let only_travels =
        terms.iter().all(|term| GAITS.contains(term) || ["start", "stop", "pivot"].contains(term));
    if only_travels && has_any(&terms, &GAITS) {
        terms.insert("forward");
    }
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_many_styles_mean_what_the_wanted_names_do() {
        for (clip, want) in [
            ("Idle_Loop", "idle"),
            ("Armature|Walking_B", "walk_forward"),
            ("Walking_Backwards", "walk_back"),
            ("Running_Strafe_Left", "jog_left"),
            ("StrafeRight", "walk_right"),
            ("MM_Jog_Fwd_Start", "jog_start_forward"),
            ("Male1_B2_WalkToStand", "walk_stop_forward"),
            ("Male1_C06_StandToRunBack", "jog_start_back"),
            ("Crouch_Walk_Pivot_L", "crouch_pivot_left"),
            ("Crouch Walk", "crouch_forward"),
            ("Crouch_Loop", "crouch_idle"),
            ("Stand2Crouch", "crouch_enter"),
            ("CrouchToIdle", "crouch_exit"),
            ("Idle_TurnLeft_90", "turn_left"),
            ("Jump_Idle", "jump_fall"),
            ("Jump_Loop", "jump_fall"),
            ("JumpUp", "jump_rise"),
            ("Landing", "jump_land"),
            ("Jump_Recovery", "land_recovery"),
        ] {
            assert_eq!(Meaning::of(clip).unwrap().terms, Meaning::of(want).unwrap().terms, "{clip}");
        }
        for other in ["Sit_Chair_Idle", "Swim_Fwd_Loop", "WalkToRun", "Run2Jump2Walk"] {
            assert_eq!(Meaning::of(other), None, "{other}");
        }
        let doubts = ["Jog_Loop", "Run", "Sprint", "Jog_Sword"].map(|name| Meaning::of(name).unwrap().doubt);
        assert!(doubts.is_sorted_by(|a, b| a < b), "{doubts:?}");
    }
}
