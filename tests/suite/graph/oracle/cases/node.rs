//! A graph as plain data. The compiler reads it as text, and the reference reads it as it is.

use crate::random::case::Constraint;
use crate::random::setting::Number;

/// What a source makes: a pose, or an additive in one of the two spaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Pose,
    Local,
    Mesh,
}

pub enum Node {
    Clip { clip: usize, rate: Number, start: Option<Number> },
    Evaluator { clip: usize, time: Number },
    Still(Still),
    Blend { sources: Box<[Node; 2]>, weight: Weight },
    Switch(Box<Switch>),
    Space(Box<Space>),
    Difference { of_and_base: Box<[Node; 2]>, kind: Kind },
    Plan(SubPlan),
    Stacked(Box<Node>, Box<Trait>),
}

pub enum Weight {
    Given(Number),
    /// `clamp(0.4 + reading / 4, 0.1, 0.9)`, so that no rounding decides whether a side sleeps.
    Follows(Reading),
}

/// What the character itself moves.
#[derive(Clone, Copy)]
pub enum Reading {
    /// A variable that is sent wherever the plain one is put.
    Spring,
    Curve(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Still {
    Reference,
    Identity,
    Input,
    Snapshot,
}

pub enum Trait {
    Add { source: Node, kind: Kind, weight: Number, mask: Option<usize>, is_aim_offset: bool },
    TimeScale(Number),
    Sync(Option<(usize, Role)>),
    Mirror(Condition),
    MaxLod(u8),
    Constraint(Number, Box<Constraint>),
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Role {
    AlwaysFollow,
    CanLead,
    AlwaysLead,
}

impl Role {
    pub fn name(self) -> &'static str {
        ["always_follow", "can_lead", "always_lead"][self as usize]
    }
}

pub enum Condition {
    Above(usize, f64),
    ReadingAbove(Reading, f64),
    Stance(usize),
    StateTimeAbove(f64),
    TimeLeftBelow(f64),
    Not(Box<Condition>),
    And(Box<[Condition; 2]>),
}

pub struct SubPlan {
    pub layers: Vec<Layer>,
    pub constraints: Vec<(Number, Constraint)>,
    /// For each of those.
    pub max_lods: Vec<Option<u8>>,
}

pub struct Layer {
    pub kind: Kind,
    pub priority: i32,
    pub weight: Number,
    pub mask: Option<usize>,
    pub has_events: bool,
    pub source: Node,
}

/// Any trait with transitions.
pub struct Switch {
    pub choice: Choice,
    pub sources: Vec<Node>,
    pub transition: Transition,
    pub max: usize,
}

pub enum Choice {
    /// The second source when it holds.
    Bool(Condition),
    Position(Number),
    /// A source for each stance in turn, and the last for the rest.
    Stance,
    /// A sub-plan for each stance.
    Linked,
    Chooser(Vec<(Condition, Option<Transition>)>),
    Stack(Number),
    Machine(Machine),
}

pub struct Transition {
    pub seconds: Number,
    pub kind: &'static str,
    pub easing: &'static str,
    pub profile: Option<usize>,
}

/// It has a state for each source, and perhaps a conduit after them.
pub struct Machine {
    pub initial: usize,
    /// What each state assigns to the variable on entry, update and exit.
    pub assignments: Vec<[Option<Number>; 3]>,
    pub has_conduit: bool,
    pub rules: Vec<Rule>,
    pub max_transitions: usize,
}

pub struct Rule {
    pub from: Leaves,
    pub to: usize,
    pub when: Option<Condition>,
    pub at_end: bool,
    pub transition: Option<Transition>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Leaves {
    State(usize),
    /// The alias of the first two states.
    Alias,
    Any,
}

pub struct Space {
    pub axes: Vec<Axis>,
    /// In order of `x`, then `y`.
    pub samples: Vec<([f64; 2], Node)>,
    pub is_synced: bool,
}

pub struct Axis {
    pub value: Number,
    pub smoothing: Option<f64>,
    /// `wrap` or `range`, over [`AXIS_ENDS`].
    pub ends: Option<&'static str>,
}

pub const AXIS_ENDS: [f64; 2] = [-1.0, 1.5];

impl Switch {
    pub fn transitions(&self) -> Vec<&Transition> {
        let others: Vec<_> = match &self.choice {
            Choice::Chooser(rows) => rows.iter().map(|row| &row.1).collect(),
            Choice::Machine(machine) => machine.rules.iter().map(|rule| &rule.transition).collect(),
            _ => Vec::new(),
        };
        others.into_iter().flatten().chain([&self.transition]).collect()
    }
}
