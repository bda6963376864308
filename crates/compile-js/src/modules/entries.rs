//! What each kind of process runs: the main program, or a file that is spawned.

use indexmap::IndexSet;

use super::record::Export;
use super::{File, FileId, Files, Format};
use crate::Set;

pub struct Entry {
    /// The files that it is asked to run, in order.
    pub roots: Vec<FileId>,
    /// All that those can lead to, each after what it imports, as far as cycles allow.
    pub order: Vec<FileId>,
    /// The modules among them that are imported as a whole.
    pub namespaces: Set<FileId>,
}

/// A set of entries. Those beyond its width count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntrySet(u64);

impl EntrySet {
    fn insert(&mut self, index: usize) {
        self.0 |= 1 << index.min(u64::BITS as usize - 1);
    }

    /// None if an entry is in both.
    pub fn join(self, other: EntrySet) -> Option<EntrySet> {
        (self.0 & other.0 == 0).then_some(EntrySet(self.0 | other.0))
    }
}

impl Files<'_> {
    /// Works out what each kind of process runs, once nothing more is to be dropped.
    pub(super) fn plan_entries(&mut self) {
        let preloads = self.roots.split_last().map_or(&[][..], |(_, others)| others);
        let workers = self.workers().into_iter().map(|worker| {
            preloads
                .iter()
                .copied()
                .filter(|&it| it != worker && self.all[it].format == Format::Script)
                .chain([worker])
                .collect()
        });
        let mut main = self.entry(self.roots.clone());
        main.namespaces.extend(self.offered());
        let entries = Vec::from_iter(workers.map(|it| self.entry(it)).chain([main]));
        for (index, entry) in entries.iter().enumerate() {
            entry.order.iter().for_each(|&id| self.all[id].run_by.insert(index));
        }
        self.entries = entries;
    }

    /// The main module, if it has exports. The firmware may call them by name.
    pub fn offered(&self) -> Option<FileId> {
        let is_module = |&id: &FileId| self.all[id].format == Format::Module;
        self.roots
            .last()
            .copied()
            .filter(is_module)
            .filter(|&id| !self.exported_names(id).is_empty())
    }

    /// The files that are spawned by some process that can exist.
    fn workers(&self) -> IndexSet<FileId> {
        let (mut workers, mut seen, mut pending) =
            (IndexSet::new(), Set::default(), self.roots.clone());
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                let spawned = self.all[id].spawns.iter().map(|spawn| spawn.worker);
                workers.extend(spawned.clone());
                pending.extend(self.all[id].needs().chain(spawned));
            }
        }
        workers
    }

    fn entry(&self, roots: Vec<FileId>) -> Entry {
        let (mut order, mut seen) = (Vec::new(), Set::default());
        roots.iter().for_each(|&root| self.visit(root, &mut seen, &mut order));
        let namespaces = order.iter().flat_map(|&id| self.all[id].whole_imports()).collect();
        Entry { roots, order, namespaces }
    }

    fn visit(&self, id: FileId, seen: &mut Set<FileId>, order: &mut Vec<FileId>) {
        if seen.insert(id) {
            self.all[id].needs().for_each(|needed| self.visit(needed, seen, order));
            order.push(id);
        }
    }
}

impl File<'_> {
    /// The files that it may run in its own process.
    fn needs(&self) -> impl Iterator<Item = FileId> {
        let source = if let Format::Facade(source) = self.format { Some(source) } else { None };
        self.dependencies.iter().flatten().copied().chain(self.linked()).chain(source)
    }

    fn whole_imports(&self) -> impl Iterator<Item = FileId> {
        let reexports = self.record.exports.values().filter_map(Export::imported);
        let wholes = self.record.imports.values().chain(reexports).filter(|it| it.name.is_none());
        wholes.filter_map(|it| self.dependencies[it.request.0]).chain(self.linked())
    }
}
