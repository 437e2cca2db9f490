//! `[wants]` and `[presets]`: the clips that a sub-plan expects from the plans that include it.

use super::family::Family;
use super::includes::{each_source_entry, plans_in};
use crate::text::{Node, Table};
use crate::{Code, Problem};
use poseplan::limits;
use std::collections::{HashMap, HashSet};

/// Something that a sub-plan would do, if it were given more clips. It is not a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// In the sub-plan's words.
    pub adds: String,
    /// The names to declare them under.
    pub clips: Vec<String>,
}

/// One entry of `[wants]`.
pub(super) struct Want<'a> {
    pub node: Node<'a>,
    pub adds: &'a str,
    pub is_required: bool,
    /// Where its `else` is named.
    pub stand_in: Option<Node<'a>>,
    /// Tables of clip keys, the strongest first.
    pub defaults: Vec<Node<'a>>,
}

/// Those of a whole family.
#[derive(Default)]
pub(super) struct Wants<'a> {
    /// Each with its file's scope before its name.
    pub all: Vec<(String, Want<'a>)>,
    /// The defaults of each clip that supplies a want, by its member and key.
    pub defaults: HashMap<(usize, &'a str), Vec<Node<'a>>>,
    pub notes: Vec<Note>,
}

impl<'a> Wants<'a> {
    pub fn new(family: &Family<'a>) -> Self {
        let mut wants = Self::default();
        if let Some(node) = family.top().get("wants") {
            let cause = "`[wants]` asks the plans that include this one for clips, and none includes it";
            node.report_at_key(Problem::error(Code::InvalidValue, cause));
        }
        let mut includers = None;
        for (index, member) in family.members.iter().enumerate().skip(1) {
            for want in read(&member.table) {
                let includers = includers.get_or_insert_with(|| Includers::new(family));
                let (suppliers, lack) = includers.supply(index, want.node.key);
                for supplier in suppliers {
                    wants.defaults.entry((supplier, want.node.key)).or_default().extend(&want.defaults);
                }
                match lack {
                    Some(inclusion) if want.is_required => inclusion.report(want.missing(member.path)),
                    Some(_) => wants.note(&want),
                    None => {}
                }
                wants.all.push((format!("{}/{}", member.scope, want.node.key), want));
            }
        }
        wants
    }

    fn note(&mut self, want: &Want<'_>) {
        let clip = want.node.key.to_owned();
        match self.notes.iter_mut().find(|note| note.adds == want.adds) {
            Some(note) if note.clips.contains(&clip) => {}
            Some(note) => note.clips.push(clip),
            None => self.notes.push(Note { adds: want.adds.to_owned(), clips: vec![clip] }),
        }
    }
}

/// One file's.
pub(super) fn read<'a>(file: &Table<'a>) -> Vec<Want<'a>> {
    let presets = file.list("presets", limits::CLIPS, Node::entries);
    let nodes = file.list("wants", limits::CLIPS, Node::entries);
    let (own_clips, wanted) = (clip_names(file), HashSet::<&str>::from_iter(nodes.iter().map(|it| it.key)));
    let mut wants: Vec<Want<'a>> = nodes.iter().map(|&node| Want::read(node, &presets)).collect();
    for want in &mut wants {
        if own_clips.contains(want.node.key) {
            let cause = format!("`{}` is among this file's own `[clips]` too", want.node.key);
            want.node.report_at_key(Problem::error(Code::DuplicateName, cause));
        }
        want.stand_in = want.stand_in.and_then(|node| match node.text()? {
            name if wanted.contains(name) || own_clips.contains(name) => Some(node),
            name => {
                let cause = format!("`{name}` is not among this file's `[wants]` or `[clips]`");
                let problem = Problem::error(Code::UnknownClip, cause);
                node.check(Err(problem.suggesting(name, nodes.iter().map(|it| it.key))))
            }
        });
    }
    cut_cycles(&mut wants);
    wants
}

/// Refuses and removes the `else` that closes each.
fn cut_cycles(wants: &mut [Want<'_>]) {
    let places: HashMap<&str, usize> = wants.iter().enumerate().map(|(at, it)| (it.node.key, at)).collect();
    let mut reached_from = vec![None; wants.len()];
    for first in 0..wants.len() {
        let (mut chain, mut next) = (Vec::new(), Some(first));
        while let Some(at) = next.filter(|&at| reached_from[at].is_none()) {
            reached_from[at] = Some(first);
            chain.push(at);
            next = wants[at].stand_in.and_then(|node| places.get(node.as_text()?).copied());
        }
        let Some(start) = chain.iter().position(|&at| Some(at) == next) else { continue };
        let names: Vec<&str> = chain[start..].iter().chain(&next).map(|&at| wants[at].node.key).collect();
        let cause = format!("`else` leads round in a circle: {}", names.join(" → "));
        if let Some(node) = chain.last().and_then(|&last| wants[last].stand_in.take()) {
            node.report(Problem::error(Code::InvalidValue, cause));
        }
    }
}

impl<'a> Want<'a> {
    fn read(node: Node<'a>, presets: &[Node<'a>]) -> Self {
        let table = node.table(&["adds", "required", "else", "with"]);
        let get = |key| table.as_ref().and_then(|table| table.get(key));
        let defaults = |item: Node<'a>| {
            let keys = match item.as_text() {
                Some(_) => {
                    let names = presets.iter().map(|preset| preset.key);
                    presets[usize::from(item.name_among("preset", Code::InvalidValue, names)?)]
                }
                None => item,
            };
            if keys.is_table() { Some(keys) } else { keys.mismatch("a table of a clip's keys") }
        };
        Self {
            node,
            adds: table.as_ref().and_then(|table| table.require("adds")?.text()).unwrap_or_default(),
            is_required: get("required").and_then(Node::boolean).unwrap_or(false),
            stand_in: get("else"),
            defaults: get("with")
                .into_iter()
                .flat_map(Node::one_or_more)
                .rev()
                .filter_map(defaults)
                .collect(),
        }
    }

    /// Whether its defaults give a clip key any value but `false`.
    pub fn turns_on(&self, key: &str) -> bool {
        self.defaults.iter().find_map(|keys| keys.peek(key)).is_some_and(|it| it.as_boolean() != Some(false))
    }

    fn missing(&self, path: &str) -> Problem {
        let cause = format!("`{path}` needs a clip called `{}`, which adds: {}", self.node.key, self.adds);
        Problem::error(Code::MissingClip, cause)
    }
}

fn clip_names<'a>(file: &Table<'a>) -> HashSet<&'a str> {
    let clips = file.get("clips").filter(|clips| clips.is_table()).and_then(Node::entries);
    clips.into_iter().flatten().map(|clip| clip.key).collect()
}

/// For each member, who includes it and where, and the names of its own clips.
struct Includers<'a> {
    parents: Vec<Vec<(usize, Node<'a>)>>,
    clips: Vec<HashSet<&'a str>>,
}

impl<'a> Includers<'a> {
    fn new(family: &Family<'a>) -> Self {
        let mut parents = vec![Vec::new(); family.members.len()];
        for (parent, member) in family.members.iter().enumerate() {
            each_source_entry(member.table.node, |entry| {
                for plan in plans_in(entry) {
                    family.named(plan).into_iter().for_each(|child| parents[child].push((parent, plan)));
                }
            });
        }
        Self { parents, clips: family.members.iter().map(|member| clip_names(&member.table)).collect() }
    }

    /// The nearest member that declares `clip` on each way up to the top plan, and where a way without one ends.
    fn supply(&self, member: usize, clip: &str) -> (Vec<usize>, Option<Node<'a>>) {
        let (mut suppliers, mut lack) = (Vec::new(), None);
        let (mut pending, mut seen) = (vec![member], HashSet::from([member]));
        while let Some(child) = pending.pop() {
            for &(parent, inclusion) in self.parents[child].iter().filter(|it| seen.insert(it.0)) {
                match parent {
                    _ if self.clips[parent].contains(clip) => suppliers.push(parent),
                    0 => lack = Some(inclusion),
                    _ => pending.push(parent),
                }
            }
        }
        (suppliers, lack)
    }
}
