//! A table with defaults beneath it, in which every entry keeps its own file and line.

use super::Node;

pub(crate) struct Merged<'a> {
    node: Node<'a>,
    /// `None` until it is given defaults.
    entries: Option<Vec<Merged<'a>>>,
}

impl<'a> Merged<'a> {
    pub fn new(node: Node<'a>) -> Self {
        Self { node, entries: None }
    }

    /// Adds `default` if its key is not here. Where both are tables, it does so for each of its entries.
    pub fn fill(&mut self, default: Node<'a>) {
        let Some(entries) = self.entries() else { return };
        match entries.iter_mut().find(|entry| entry.node.key == default.key) {
            None => entries.push(Self::new(default)),
            Some(own) if default.is_table() => {
                default.entries().into_iter().flatten().for_each(|inner| own.fill(inner));
            }
            Some(_) => {}
        }
    }

    /// Adds `default` if its key is not here.
    pub fn fill_whole(&mut self, default: Node<'a>) {
        if let Some(entries) = self.entries().filter(|all| all.iter().all(|it| it.node.key != default.key)) {
            entries.push(Self::new(default));
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.entries().into_iter().for_each(|entries| entries.retain(|entry| entry.node.key != key));
    }

    fn entries(&mut self) -> Option<&mut Vec<Self>> {
        if self.entries.is_none() && self.node.is_table() {
            self.entries = Some(self.node.entries()?.into_iter().map(Self::new).collect());
        }
        self.entries.as_mut()
    }

    pub fn node(&self) -> Node<'_> {
        self.node.with_entries(self.entries.as_deref())
    }
}
