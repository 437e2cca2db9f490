//! Graph sources. The runtime's traits read and check them; this only carries text there, and faults back.

use crate::text::Node;
use crate::{Code, Problem, Severity};
use poseplan::def::{Data, Value};
use poseplan::graph::Fault;
use std::cell::RefCell;

/// An artifact's JSON may nest 128 deep, with the plan's own few levels above.
const DEEPEST: usize = 100;

/// The place of every value that has been taken from the text.
#[derive(Default)]
pub(super) struct Origins<'a>(RefCell<Vec<Node<'a>>>);

impl<'a> Origins<'a> {
    pub fn value(&self, node: Node<'a>) -> Option<Value> {
        self.nested(node, 0)
    }

    fn nested(&self, node: Node<'a>, depth: usize) -> Option<Value> {
        if depth > DEEPEST {
            return node
                .refuse(Code::LimitExceeded, format!("tables and arrays nest over {DEEPEST} deep here"));
        }
        let origin = self.0.borrow().len() as u32;
        self.0.borrow_mut().push(node);
        let data = if let Some(text) = node.as_text() {
            Data::Text(text.to_owned())
        } else if let Some(flag) = node.as_boolean() {
            Data::Flag(flag)
        } else if node.is_array() {
            Data::List(all(node.items()?.into_iter().map(|item| self.nested(item, depth + 1)))?)
        } else if node.is_table() {
            let entry = |entry: Node<'a>| Some((entry.key.to_owned(), self.nested(entry, depth + 1)?));
            Data::Table(all(node.entries()?.into_iter().map(entry))?)
        } else {
            Data::Number(node.number_in(-1e15..=1e15)?)
        };
        Some(Value { data, origin })
    }

    pub fn report(&self, fault: Fault) {
        let node = self.0.borrow()[fault.origin as usize];
        if fault.is_at_key { node.report_at_key(fault.into()) } else { node.report(fault.into()) }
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
