//! Graph sources. The runtime's traits read and check them; this carries text there, with
//! sub-plans put in, and faults back.

use super::bones::with_advice;
use super::family::Family;
use super::includes::{is_sub_plan, linked_plans};
use crate::text::Node;
use crate::{Code, Problem, Severity};
use poseplan::def::{Data, Value};
use poseplan::graph::Fault;
use std::cell::{Cell, RefCell};

/// An artifact's JSON may nest 128 deep, with the plan's own few levels above.
const DEEPEST: usize = 100;

/// Sub-plans that each include the next twice would otherwise fill the memory.
const MOST_VALUES: usize = 1 << 21;

/// The place of every value that has been taken from the text.
pub(super) struct Origins<'a> {
    nodes: RefCell<Vec<Node<'a>>>,
    family: &'a Family<'a>,
    /// The files that are being expanded, from the top plan down.
    open: RefCell<Vec<usize>>,
    is_overfull: Cell<bool>,
}

impl<'a> Origins<'a> {
    pub fn new(family: &'a Family<'a>) -> Self {
        Self { nodes: RefCell::default(), family, open: vec![0].into(), is_overfull: false.into() }
    }

    /// A value that the compiler has made, whose faults are reported at `node`.
    pub fn made(&self, node: Node<'a>, data: Data) -> Value {
        self.nodes.borrow_mut().push(node);
        Value { data, origin: self.nodes.borrow().len() as u32 - 1 }
    }

    pub fn value(&self, node: Node<'a>) -> Option<Value> {
        self.nested(node, 0)
    }

    /// One of a file's `[montages]`. A sub-plan that it plays must not be that file.
    pub fn montage(&self, node: Node<'a>, member: usize) -> Option<Value> {
        self.open.borrow_mut().push(member);
        let value = self.value(node);
        self.open.borrow_mut().pop();
        value
    }

    fn nested(&self, node: Node<'a>, depth: usize) -> Option<Value> {
        if depth > DEEPEST {
            return node
                .refuse(Code::LimitExceeded, format!("tables and arrays nest over {DEEPEST} deep here"));
        }
        let data = if let Some(text) = node.as_text() {
            Data::Text(text.to_owned())
        } else if let Some(flag) = node.as_boolean() {
            Data::Flag(flag)
        } else if node.is_array() {
            Data::List(all(node.items()?.into_iter().map(|item| self.nested(item, depth + 1)))?)
        } else if node.is_table() {
            Data::Table(all(node.entries()?.into_iter().map(|entry| self.entry(entry, depth + 1)))?)
        } else {
            Data::Number(node.number_in(-1e15..=1e15)?)
        };
        Some(self.made(node, data))
    }

    fn entry(&self, entry: Node<'a>, depth: usize) -> Option<(String, Value)> {
        Some(match linked_plans(entry) {
            Some(plans) => ("select".to_owned(), self.linked(entry, &plans, depth)?),
            None if is_sub_plan(entry) => ("plan".to_owned(), self.sub_plan(entry, depth)?),
            None => (entry.key.to_owned(), self.nested(entry, depth)?),
        })
    }

    /// The layers and constraints of the file that `path` names.
    fn sub_plan(&self, path: Node<'a>, depth: usize) -> Option<Value> {
        let (index, members) = (self.family.named(path)?, &self.family.members);
        if let Some(first) = self.open.borrow().iter().position(|&open| open == index) {
            let open = self.open.borrow();
            let files: Vec<&str> = open[first..].iter().chain([&index]).map(|&it| members[it].path).collect();
            return path.refuse(Code::PlanCycle, format!("a plan includes itself: {}", files.join(" → ")));
        }
        if self.nodes.borrow().len() > MOST_VALUES {
            let cause = "the plan is too large once its sub-plans are put in";
            return (!self.is_overfull.replace(true)).then(|| path.refuse(Code::LimitExceeded, cause))?;
        }
        self.open.borrow_mut().push(index);
        let lists = ["initially", "assign", "layers", "constraints"]
            .into_iter()
            .filter_map(|key| members[index].table.get(key));
        let lists = all(lists.map(|list| self.entry(list, depth + 1)));
        self.open.borrow_mut().pop();
        let name = ("name".to_owned(), self.made(path, Data::Text(members[index].scope.clone())));
        Some(self.made(path, Data::Table([name].into_iter().chain(lists?).collect())))
    }

    /// A `select` among sub-plans.
    fn linked(&self, node: Node<'a>, plans: &[Node<'a>], depth: usize) -> Option<Value> {
        let table = node.table(&["name", "plans", "transition", "max"])?;
        let by = table.require("name").filter(|name| name.text().is_some());
        let case = |&path: &Node<'a>| {
            let source = vec![("plan".to_owned(), self.sub_plan(path, depth + 3)?)];
            Some((path.key.to_owned(), self.made(path, Data::Table(source))))
        };
        let (cases, list) = (all(plans.iter().map(case))?, table.get("plans")?);
        if cases.is_empty() {
            return list.refuse(Code::InvalidValue, "`plans` needs at least one plan");
        }
        let own = [by?.under("by")].into_iter().chain(table.get("transition")).chain(table.get("max"));
        let mut entries = all(own.map(|entry| self.entry(entry, depth + 1)))?;
        entries.push(("cases".to_owned(), self.made(list, Data::Table(cases))));
        Some(self.made(node, Data::Table(entries)))
    }

    pub fn report(&self, fault: Fault) {
        let node = self.nodes.borrow()[fault.origin as usize];
        let (is_at_key, problem) = (fault.is_at_key, with_advice(fault.into(), node));
        if is_at_key { node.report_at_key(problem) } else { node.report(problem) }
    }
}

/// Each is read even after one fails.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        let mut problem = Self::error(Code::named(fault.code).unwrap_or(Code::InvalidValue), fault.message);
        if fault.is_warning {
            problem.severity = Severity::Warning;
        }
        match fault.misspelt {
            Some(misspelt) => problem.suggesting(&misspelt.0, &misspelt.1),
            None => problem,
        }
    }
}
