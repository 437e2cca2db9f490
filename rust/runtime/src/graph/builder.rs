//! From a graph as it is written to one that can play. The compiler runs this to check, and the loader to build.

mod databases;
mod extent;
mod names;
mod slots;
mod wants;

use super::node::{Graph, Node, Root};
use super::{Constraint, EventId, Fault, NodeId, Setting, Table, Task, TaskId, Trait, TraitType, Traits};
use crate::def::{
    AdditiveSpace, ClipHeader, ConstraintDef, ConstraintKind, ParamRole, SourceDef, Stage, Value,
};
use crate::expression::Names;
use crate::{BoneIndex, ParamId, Skeleton, limits};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What a plan declares for its graphs to name.
#[doc(hidden)]
#[allow(missing_docs, reason = "the compiler's interface")]
pub struct Declared<'a> {
    pub traits: &'a Traits,
    /// The whole of it, whatever the target.
    pub skeleton: &'a Skeleton,
    /// Each one's name, and its header unless it was refused.
    pub clips: Vec<(&'a str, Option<&'a ClipHeader>)>,
    pub masks: Vec<&'a str>,
    /// Top-level tables that traits read for themselves.
    pub tables: &'a [(String, Value)],
    /// Each layer's.
    pub sources: Vec<(&'a SourceDef, Stage)>,
    pub constraints: &'a [ConstraintDef],
}

/// Every fault of the layers' graphs.
#[doc(hidden)]
pub fn check(declared: &Declared<'_>, names: &mut Names) -> Vec<Fault> {
    build(declared, names).1
}

/// What the graphs need of a plan that it does not declare.
#[doc(hidden)]
#[derive(Default)]
pub struct Survey {
    /// Each bone that is made from another which is not its ancestor, with that other.
    pub reads: Vec<(BoneIndex, BoneIndex)>,
    /// Those that mirrors swap, whether or not a clip has both sides.
    pub curves: Vec<String>,
}

#[doc(hidden)]
pub fn survey(declared: &Declared<'_>, names: &mut Names) -> Survey {
    let Graph { reads, mirrors, .. } = build(declared, names).0;
    Survey { reads, curves: mirrors.into_iter().flat_map(|mirror| mirror.curves.into_keys()).collect() }
}

/// The databases that the graphs search, for the compiler to fill.
#[doc(hidden)]
pub fn databases(declared: &Declared<'_>, names: &mut Names) -> Vec<crate::matching::Spec> {
    build(declared, names).0.databases.into_iter().map(|database| database.spec).collect()
}

/// The graph can play only if none of the faults is an error.
pub(crate) fn build(declared: &Declared<'_>, names: &mut Names) -> (Graph, Vec<Fault>) {
    let faults = RefCell::default();
    let mut builder = Builder {
        declared,
        names,
        faults: &faults,
        clips: declared.clips.iter().zip(0..).map(|((name, _), id)| (*name, id)).collect(),
        wants: BTreeMap::new(),
        lacks_clip: false,
        graph: Graph::default(),
        stage: Stage::Override,
        space: None,
        scopes: Vec::new(),
        depth: 0,
        layer: crate::LayerId(0),
        is_injected: false,
        own_tasks: Vec::new(),
        mirrors_read: HashMap::new(),
        mirrors_beneath: BTreeSet::new(),
    };
    // A clip that several sub-plans declare is stored once.
    for alias in builder.top_table("clip_aliases").and_then(Setting::entries).unwrap_or_default() {
        let clip = alias.text().and_then(|name| builder.clips.get(name).copied());
        builder.clips.extend(clip.map(|clip| (alias.key, clip)));
    }
    builder.read_wants();
    builder.graph.extent.words = 2;
    builder.graph.preamble =
        super::Preamble::read(super::Preamble::KEYS.map(|key| builder.top_table(key)), &mut builder);
    for &(source, stage) in &declared.sources {
        builder.layer = crate::LayerId(builder.graph.roots.len() as u16);
        if let SourceDef::Slot { name, .. } = source {
            builder.graph.repertoire.declare_slot(name, builder.layer);
        }
        let root = if let SourceDef::Graph(value) = source { builder.root(value, stage) } else { None };
        builder.graph.roots.push(root);
    }
    builder.graph.constraints = declared.constraints.iter().map(|def| builder.top_constraint(def)).collect();
    crate::montage::read(&mut builder);
    let mut graph = builder.graph;
    // The gap makes a pose for each mirror that it holds clips through.
    graph.extent.branches += graph.mirrors.len();
    graph.extent.tasks += 2 * graph.mirrors.len();
    faults.borrow_mut().extend(super::sync::prepare(&mut graph, declared));
    graph.zeros = vec![0; graph.nodes.iter().map(|node| node.extent.words).max().unwrap_or(0)];
    let clock = names.params.iter().position(|param| param.role == ParamRole::StateClock);
    graph.state_clock = clock.map(|param| ParamId(param as u16));
    if graph.is_empty() {
        graph.extent.words = 0;
    }
    // A montage's `source` is read once for each slot.
    let (mut faults, mut seen) = (faults.take(), BTreeSet::new());
    faults.retain(|fault| seen.insert((fault.origin, fault.message.clone())));
    (graph, faults)
}

/// What a trait reads its settings with.
pub struct Builder<'a> {
    declared: &'a Declared<'a>,
    pub(super) names: &'a mut Names,
    faults: &'a RefCell<Vec<Fault>>,
    clips: HashMap<&'a str, u16>,
    /// Each wanted clip, with its `else`.
    wants: BTreeMap<&'a str, Option<&'a str>>,
    /// Whether the node that is being built has named a wanted clip that is missing.
    lacks_clip: bool,
    pub(super) graph: Graph,
    stage: Stage,
    /// Of the additive clips met so far in this additive source.
    space: Option<AdditiveSpace>,
    /// The sub-plans that it is inside, as the prefixes of their names.
    scopes: Vec<String>,
    depth: usize,
    layer: crate::LayerId,
    /// Whether this is inside a montage's `source`.
    is_injected: bool,
    /// Those added by the trait that is being built.
    own_tasks: Vec<TaskId>,
    /// Each mirror table that has been named. `None` was refused.
    pub(super) mirrors_read: HashMap<String, Option<u16>>,
    /// Those in use so far in the node that is being built, and beneath it.
    pub(super) mirrors_beneath: BTreeSet<u16>,
}

impl<'a> Builder<'a> {
    fn root(&mut self, value: &'a Value, stage: Stage) -> Option<Root> {
        let (setting, known) = (
            Setting { key: "source", value, faults: self.faults, is_item: false },
            self.faults.borrow().len(),
        );
        let built = self.staged(stage, |builder| builder.source(setting));
        let Some((node, space)) = built else {
            let is_explained = self.faults.borrow()[known..].iter().any(|fault| !fault.is_warning);
            let has_refusals =
                self.declared.clips.iter().any(|(_, clip)| clip.is_none()) || !self.names.refused.is_empty();
            let fault = Fault::new("InvalidValue", "a trait refused its settings, and did not say why");
            return (!is_explained && !has_refusals).then(|| setting.check(Err(fault))).flatten();
        };
        let (extent, mut total) = (self.graph.node(node).extent, self.graph.extent);
        let link = total.append(node, extent);
        self.graph.extent = setting.check(total.checked())?;
        Some(Root { link, leaves: extent.leaves, is_full: self.graph.node(node).is_full, space })
    }

    fn top_constraint(&mut self, def: &'a ConstraintDef) -> Option<(Constraint, u16)> {
        let ConstraintKind::Trait(key, value) = &def.kind else { return None };
        let setting = Setting { key, value, faults: self.faults, is_item: false };
        let (constraint, mut total) = (Constraint::read(setting, None, self)?, self.graph.extent);
        let history = total.histories as u16;
        total.histories += usize::from(self.graph.tasks[constraint.task.get()].has_history());
        self.graph.extent = setting.check(total.checked())?;
        Some((constraint, history))
    }

    fn staged(
        &mut self,
        stage: Stage,
        read: impl FnOnce(&mut Self) -> Option<NodeId>,
    ) -> Option<(NodeId, AdditiveSpace)> {
        let outer = (std::mem::replace(&mut self.stage, stage), self.space.take());
        let built = read(self).map(|node| (node, self.space.unwrap_or(AdditiveSpace::Local)));
        (self.stage, self.space) = outer;
        built
    }

    /// A child of the same kind as this source: a pose, or an additive.
    ///
    /// It is a table of traits, lowest first, or just a clip's name. `traits = [...]` adds more, which may repeat.
    pub fn source(&mut self, setting: Setting<'_>) -> Option<NodeId> {
        if self.depth >= limits::GRAPH_DEPTH {
            return setting
                .refuse("LimitExceeded", format!("the graph is over {} traits deep", limits::GRAPH_DEPTH));
        }
        let stack = self.stack(setting)?;
        self.depth += stack.len();
        let mirrors_beside = std::mem::take(&mut self.mirrors_beneath);
        let outer_lacks_clip = std::mem::take(&mut self.lacks_clip);
        let mut built: Vec<_> = stack
            .iter()
            .map_while(|(kind, own, table)| (!self.lacks_clip).then(|| self.one_trait(*kind, *own, table)))
            .collect();
        self.mirrors_beneath.extend(mirrors_beside);
        self.depth -= stack.len();
        if std::mem::replace(&mut self.lacks_clip, outer_lacks_clip) {
            return self.nothing(setting);
        }
        if self.depth + stack.len() > limits::GRAPH_DEPTH || built.iter().any(Option::is_none) {
            let is_deep = built.iter().all(Option::is_some);
            return is_deep
                .then(|| setting.refuse("LimitExceeded", "the stack of traits is too deep"))
                .flatten();
        }
        let mut top = None;
        for ((kind, ..), (behaviour, tasks)) in stack.iter().zip(built.drain(..).flatten()) {
            let node = setting.check(self.node(kind.name, behaviour, top, &tasks))?;
            top = Some(NodeId(self.graph.nodes.len() as u16));
            self.graph.has_thresholds |= node.behaviour.max_lod().is_some();
            self.graph.nodes.push(node);
        }
        top
    }

    /// A child that is an additive, whatever this source is, with the space of its rotations.
    pub fn additive_source(&mut self, setting: Setting<'_>) -> Option<(NodeId, AdditiveSpace)> {
        self.staged(Stage::Additive, |builder| builder.source(setting))
    }

    /// A child that is a pose, whatever this source is.
    pub fn pose_source(&mut self, setting: Setting<'_>) -> Option<NodeId> {
        self.staged(Stage::Override, |builder| builder.source(setting)).map(|(node, _)| node)
    }

    /// Whether this source is an additive.
    pub fn is_additive(&self) -> bool {
        self.stage == Stage::Additive
    }

    /// In an additive source, the space of the deltas that have been met so far.
    pub fn space(&self) -> Option<AdditiveSpace> {
        self.is_additive().then(|| self.space.unwrap_or(AdditiveSpace::Local))
    }

    /// Says that this additive source has deltas in `space`. One source cannot mix the two.
    pub fn use_space(&mut self, setting: Setting<'_>, space: AdditiveSpace) -> Option<()> {
        if *self.space.get_or_insert(space) != space {
            return setting
                .refuse("AdditiveMismatch", "one additive source cannot mix `local` and `mesh` additives");
        }
        Some(())
    }

    fn one_trait(
        &mut self,
        kind: TraitType,
        own: Setting<'_>,
        table: &Table<'_>,
    ) -> Option<(Box<dyn Trait>, Vec<TaskId>)> {
        let outer = std::mem::take(&mut self.own_tasks);
        let behaviour = (kind.build)(own, table, self);
        behaviour.zip(Some(std::mem::replace(&mut self.own_tasks, outer)))
    }

    /// A node's traits, base first, each with its value and the table that it stands in.
    fn stack<'s>(&self, setting: Setting<'s>) -> Option<Vec<(TraitType, Setting<'s>, Table<'s>)>> {
        let traits = self.declared.traits;
        if setting.as_text().is_some() {
            let table = Table { whole: setting, entries: Vec::new(), has_unknown_keys: false };
            return Some(vec![(traits.named("clip")?, setting, table)]);
        }
        if !setting.is_table() {
            return setting.mismatch("a clip's name, or a table of traits");
        }
        let more =
            setting.entries()?.into_iter().find(|entry| entry.key == "traits").map(Setting::one_or_more);
        let (mut stack, mut is_misspelt) = (Vec::new(), false);
        for (whole, is_top) in
            [(setting, true)].into_iter().chain(more.into_iter().flatten().map(|it| (it, false)))
        {
            let entries = whole.entries()?;
            let named = || entries.iter().filter_map(|entry| Some((traits.named(entry.key)?, *entry)));
            let is_known = |key: &str| {
                (is_top && key == "traits")
                    || named().any(|(kind, _)| kind.name == key || kind.keys.contains(&key))
            };
            for entry in entries.iter().filter(|entry| !is_known(entry.key)) {
                is_misspelt = true;
                entry.report_at_key(unknown_key(entry.key, traits, named().map(|(kind, _)| kind)));
            }
            let table = || Table { whole, entries: entries.clone(), has_unknown_keys: is_misspelt };
            stack.extend(named().map(|(kind, own)| (kind, own, table())));
        }
        stack.sort_by_key(|(kind, ..)| !kind.is_base);
        match &stack[..] {
            [(first, ..), (second, own, _), ..] if second.is_base => {
                own.refuse("InvalidValue", format!("give `{}` or `{}`, not both", first.name, second.name))
            }
            [(first, ..), ..] if first.is_base => Some(stack),
            _ if is_misspelt => None,
            [(first, own, _), ..] => own.refuse(
                "NothingBeneath",
                format!("`{}` changes a source, and has none beneath it", first.name),
            ),
            [] => setting.refuse("MissingKey", "`clip`, or another source, is missing"),
        }
    }

    fn node(
        &self,
        name: &'static str,
        behaviour: Box<dyn Trait>,
        beneath: Option<NodeId>,
        tasks: &[TaskId],
    ) -> Result<Node, Fault> {
        if self.graph.nodes.len() >= limits::NODES {
            return Err(Fault::new("LimitExceeded", format!("the plan has over {} traits", limits::NODES)));
        }
        extent::lay_out(&self.graph, (name, behaviour), beneath, tasks, self.is_additive())
    }

    /// Adds a task that this trait may give, once an update, to [`super::Evaluate::push`].
    pub fn task(&mut self, task: impl Task + 'static) -> TaskId {
        self.boxed_task(Box::new(task))
    }

    pub(super) fn boxed_task(&mut self, task: Box<dyn Task>) -> TaskId {
        let id = TaskId(self.graph.tasks.len() as u32);
        self.graph.may_scale_unevenly |= task.may_scale_unevenly();
        self.graph.tasks.push(task);
        self.own_tasks.push(id);
        id
    }

    /// An event that this trait may fire.
    pub fn event(&mut self, name: &str) -> EventId {
        self.graph.events.push(name.to_owned());
        EventId(self.graph.events.len() as u32 - 1)
    }

    /// Reads settings that may name `state_time` and `time_left`.
    pub fn in_state<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.names.is_in_state, true);
        let result = read(self);
        self.names.is_in_state = outer;
        result
    }

    /// Reads settings in which a clip or mask `name` is first looked for as `scope/name`.
    pub fn in_scope<T>(&mut self, scope: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(format!("{scope}/"));
        let wanted = self.wanted_here();
        let outer = std::mem::replace(&mut self.names.wanted, wanted);
        let result = read(self);
        self.names.wanted = outer;
        self.scopes.pop();
        result
    }

    /// Those of all the plan's clips.
    pub(crate) fn headers(&self) -> impl Iterator<Item = &'a ClipHeader> + use<'a> {
        self.declared.clips.iter().filter_map(|(_, header)| *header)
    }

    /// The plan's whole skeleton.
    pub fn skeleton(&self) -> &'a Skeleton {
        self.declared.skeleton
    }

    /// One of the plan's top-level tables that only traits read, such as `mirrors`.
    pub fn top_table(&self, key: &str) -> Option<Setting<'a>> {
        let (key, value) = self.declared.tables.iter().find(|(known, _)| known == key)?;
        Some(Setting { key, value, faults: self.faults, is_item: false })
    }
}

fn unknown_key(key: &str, traits: &Traits, present: impl Iterator<Item = TraitType>) -> Fault {
    let message = match traits.0.iter().find(|kind| kind.keys.contains(&key)) {
        Some(owner) => format!("`{key}` goes with `{}`", owner.name),
        None => format!("`{key}` is not a key here, nor the name of a trait"),
    };
    let own_keys = present.flat_map(|kind| kind.keys.iter().copied());
    let known = own_keys.chain(traits.names()).chain(["tracks", "traits"]);
    Fault::new("UnknownKey", message).suggesting(key, known)
}
