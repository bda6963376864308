//! Drops the declarations of imported modules that nothing reaches, and the files that need not run.

use oxc::allocator::{Allocator, CloneIn};
use oxc::span::GetSpan;

use super::exports::{Resolution, Search, Target};
use super::parts::Use;
use super::receivers::Receiver;
use super::record::Export;
use super::shortcuts::{self, Shortcuts};
use super::{File, FileId, Files, Format};
use crate::{Map, Set};

/// Something that the program cannot do without.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item<'a> {
    /// A file that is imported, whether or not anything in it is used.
    Imported(FileId),
    /// Whatever a file does besides declaring things.
    Effects(FileId),
    Statement(FileId, usize),
    Name(FileId, &'a str),
    /// A namespace object, for the exports that are read from it by name.
    Namespace(FileId),
    /// One that gets into the hands of code that may read anything.
    WholeNamespace(FileId),
}

pub fn shake<'a>(allocator: &'a Allocator, files: &mut Files<'a>) {
    let (live, shortcuts) = Marker::new(allocator, files).mark();
    // The order of a facade's exports must not depend on hashing.
    let mut names = Vec::from_iter(live.iter().filter_map(|&item| match item {
        Item::Name(file, name) if files.all[file].format != Format::Module => Some((file, name)),
        _ => None,
    }));
    names.sort_by_key(|&(_, name)| name);
    for ((id, file), shortcuts) in (0..).map(FileId).zip(&mut files.all).zip(shortcuts) {
        let runs = live.contains(&Item::Effects(id));
        file.needs_namespace = live.contains(&Item::Namespace(id));
        let is_live =
            |index| runs && (!file.is_module() || live.contains(&Item::Statement(id, index)));
        let kept = Vec::from_iter((0..file.program.body.len()).map(is_live));
        if kept.contains(&false) || !shortcuts.is_empty() {
            let (mut program, mut kept) = (file.program.clone_in(allocator), kept.into_iter());
            program.body.retain(|_| kept.next() == Some(true));
            shortcuts::take(allocator, &mut program, &shortcuts);
            (file.program, file.shortcuts) = (allocator.alloc(program), shortcuts);
        }
        let body = &file.program.body;
        file.spawns.retain(|spawn| body.iter().any(|it| it.span().contains_inclusive(spawn.span)));
        if !runs {
            file.links.clear();
        }
        if let Format::Facade(_) = file.format {
            file.record.exports.clear();
        }
    }
    for (file, name) in names {
        files.all[file].record.exports.insert(name, Export::Local(name));
    }
}

struct Marker<'m, 'a> {
    allocator: &'a Allocator,
    files: &'m Files<'a>,
    /// The statements that declare each top-level name.
    declarations: Map<(FileId, &'a str), Vec<usize>>,
    live: Set<Item<'a>>,
    pending: Vec<Item<'a>>,
    /// Of each file.
    shortcuts: Vec<Shortcuts<'a>>,
}

impl<'m, 'a> Marker<'m, 'a> {
    fn new(allocator: &'a Allocator, files: &'m Files<'a>) -> Self {
        let mut declarations = Map::<_, Vec<_>>::default();
        for (id, file) in (0..).map(FileId).zip(&files.all) {
            for (index, part) in file.survey.parts.iter().enumerate() {
                for &name in &part.declares {
                    declarations.entry((id, name)).or_default().push(index);
                }
            }
        }
        let shortcuts = vec![Shortcuts::default(); files.all.len()];
        Marker {
            allocator,
            files,
            shortcuts,
            declarations,
            live: Set::default(),
            pending: Vec::new(),
        }
    }

    fn mark(mut self) -> (Set<Item<'a>>, Vec<Shortcuts<'a>>) {
        for &root in &self.files.roots {
            self.keep_everything(root);
        }
        self.pending.extend(self.files.offered().map(Item::WholeNamespace));
        while let Some(item) = self.pending.pop() {
            if self.live.insert(item) {
                self.follow(item);
            }
        }
        (self.live, self.shortcuts)
    }

    fn keep_everything(&mut self, id: FileId) {
        let statements = 0..self.files.all[id].survey.parts.len();
        self.pending.extend(statements.map(|index| Item::Statement(id, index)));
        self.pending.push(Item::Effects(id));
    }

    fn follow(&mut self, item: Item<'a>) {
        let files = self.files;
        match item {
            Item::Imported(id) => {
                let file = &files.all[id];
                self.pending.extend(file.has_side_effects.then_some(Item::Effects(id)));
                self.pending
                    .extend(file.dependencies.iter().flatten().map(|&it| Item::Imported(it)));
            }
            Item::Effects(id) => {
                let file = &files.all[id];
                let effects = file.survey.parts.iter().enumerate().filter(|(_, it)| !it.is_pure);
                self.pending.extend(effects.map(|(index, _)| Item::Statement(id, index)));
                self.pending.push(Item::Imported(id));
                if let Format::Facade(source) = file.format {
                    self.pending.extend([Item::Effects(source), Item::Name(id, "default")]);
                }
                if !file.is_module() {
                    self.pending.extend(file.spawns.iter().map(|it| Item::Effects(it.worker)));
                }
                for linked in file.linked() {
                    self.pending.push(Item::Effects(linked));
                    let is_module = files.all[linked].is_module();
                    self.pending.extend(is_module.then_some(Item::WholeNamespace(linked)));
                }
            }
            Item::Statement(id, index) => {
                let part = &files.all[id].survey.parts[index];
                part.uses.iter().for_each(|it| self.keep_use(id, it));
                let span = files.all[id].program.body[index].span();
                let spawns =
                    files.all[id].spawns.iter().filter(|it| span.contains_inclusive(it.span));
                self.pending.extend(spawns.map(|it| Item::Effects(it.worker)));
                if part.calls_eval {
                    self.keep_everything(id);
                    for &name in files.all[id].record.imports.keys() {
                        self.keep_use(id, &Use { name, path: Vec::new(), is_called: false });
                    }
                }
            }
            Item::Name(id, name) => {
                let statements = self.declarations.get(&(id, name)).into_iter().flatten();
                self.pending.extend(statements.map(|&index| Item::Statement(id, index)));
                self.pending.push(Item::Effects(id));
            }
            Item::Namespace(_) => {}
            Item::WholeNamespace(id) if files.all[id].format == Format::Native => {
                self.pending.push(Item::Name(id, "default"));
            }
            Item::WholeNamespace(id) => {
                self.pending.extend([Item::Namespace(id), Item::Effects(id)]);
                for name in files.exported_names(id) {
                    let target = self.find(|search| search.resolve(id, name));
                    self.keep(target);
                }
            }
        }
    }

    /// A module that passes on a name that is used counts as used itself.
    fn find(
        &mut self,
        find: impl FnOnce(&mut Search<'_, 'a>) -> Resolution<'a>,
    ) -> Option<Target<'a>> {
        let mut search = self.files.search();
        let target = find(&mut search).target();
        self.pending.extend(search.through.into_iter().map(Item::Effects));
        target
    }

    fn keep(&mut self, target: Option<Target<'a>>) {
        self.pending.extend(match target {
            Some(Target::Local(file, name)) => Some(Item::Name(file, name)),
            Some(Target::Namespace(file)) => Some(Item::WholeNamespace(file)),
            Some(Target::Native(_)) | None => None,
        });
    }

    fn keep_use(&mut self, id: FileId, used: &Use<'a>) {
        let mut target = self.find(|search| search.local(id, used.name));
        let (mut spelling, mut shortcut) = (used.name.to_owned(), None);
        for (position, &(name, span)) in used.path.iter().enumerate() {
            let Some(Target::Namespace(file)) = target else { break };
            target = self.find(|search| search.resolve(file, name));
            let is_called = used.is_called && position + 1 == used.path.len();
            match (target, if is_called { self.receiver(target) } else { Receiver::Ignored }) {
                (Some(target), Receiver::Ignored) => {
                    spelling = format!("{spelling}.{name}");
                    shortcut = Some((span, target));
                }
                (_, Receiver::Used) => self.pending.push(Item::WholeNamespace(file)),
                _ => self.pending.push(Item::Namespace(file)),
            }
        }
        if let Some((span, target)) = shortcut {
            self.shortcuts[id].insert(span, (self.allocator.alloc_str(&spelling), target));
        }
        self.keep(target);
    }

    fn receiver(&self, target: Option<Target<'a>>) -> Receiver {
        let Some(Target::Local(file, name)) = target else { return Receiver::Ignored };
        let File { format, survey, .. } = &self.files.all[file];
        let statements = self.declarations.get(&(file, name)).into_iter().flatten();
        let unseen = if format.builtin().is_some() { Receiver::Ignored } else { Receiver::Used };
        statements.map(|&index| survey.parts[index].receiver).max().unwrap_or(unseen)
    }
}
