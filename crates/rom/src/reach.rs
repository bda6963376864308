//! Finds what a running program can reach, which leaves out all that only the set-up used.
//!
//! A process reaches the library through the helpers, hooks and landmarks alone. From those, objects
//! lead to objects, strings and functions, and a function's operands lead to bindings, constants and
//! other functions.

use std::collections::BTreeMap;
use std::ops::Range;

use mote_heap::Word;
use mote_isa::js::{Decoded, Function, Kind, Opcode, Prologue, Unit};
use mote_js::bootstrap::{self, Hook, Identity, Snapshot, Stored};
use mote_package::{Key, Package};

/// Something in the library, with its place or its number among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Binding(usize),
    Object(usize),
    /// A function that closures are made of as programs run.
    Template(usize),
    Function(usize),
    String(usize),
    Number(usize),
    Native(usize),
}

impl Item {
    pub fn of_word(word: Word) -> Option<Item> {
        match word.payload(bootstrap::FOREIGN_STRING) {
            Some(key) => Some(Item::String(key as usize)),
            None => word.is_pointer().then(|| Item::Object(word.address().index())),
        }
    }

    fn of_operand(kind: Kind, value: i32) -> Option<Item> {
        match kind {
            Kind::Library | Kind::Global => Some(Item::Binding(value as usize)),
            Kind::Function => Some(Item::Template(value as usize)),
            Kind::Native => Some(Item::Native(value as usize)),
            Kind::Number => Some(Item::Number(value as usize)),
            Kind::Key if !Key(value as u16).is_well_known() => Some(Item::String(value as usize)),
            _ => None,
        }
    }
}

/// The library as its set-up left it.
pub struct Whole<'a> {
    pub package: Package<'a>,
    pub unit: Unit<'a>,
    pub snapshot: &'a Snapshot,
    /// For each function, whether it was compiled for size, and so must be packed.
    pub compact: &'a [bool],
    /// The engine knows this many bindings by number.
    pub fixed: usize,
}

impl Whole<'_> {
    /// Each item that stays, and how many others name it.
    pub fn reachable(&self) -> BTreeMap<Item, usize> {
        let (mut uses, mut pending) =
            (BTreeMap::new(), Vec::from_iter((0..self.fixed).map(Item::Binding)));
        // The engine makes closures of this one itself.
        let native = self.snapshot.bindings[Hook::NativeFunction.binding()].address().index();
        if let Identity::Closure { offset, .. } = self.snapshot.objects[&native].identity {
            pending.push(Item::Template(self.index_at(offset)));
        }
        while let Some(item) = pending.pop() {
            let count = uses.entry(item).or_default();
            *count += 1;
            match item {
                _ if *count > 1 => {}
                Item::Binding(index) => {
                    pending.extend(Item::of_word(self.snapshot.bindings[index]))
                }
                Item::Object(at) => {
                    let Stored { words, tagged, identity } = &self.snapshot.objects[&at];
                    pending.extend(words[..*tagged].iter().copied().filter_map(Item::of_word));
                    if let Identity::Closure { offset, .. } = *identity {
                        pending.push(Item::Function(self.index_at(offset)));
                    }
                }
                Item::Template(index) => pending.push(Item::Function(index)),
                Item::Function(index) => pending.extend(self.operands(index).iter().map(|it| it.1)),
                Item::String(_) | Item::Number(_) | Item::Native(_) => {}
            }
        }
        uses
    }

    /// The bindings that one instruction names, and whose objects nothing else leads to.
    pub fn called_once(&self) -> Vec<u16> {
        let uses = self.reachable();
        let is_single = |item| uses.get(&item) == Some(&1);
        let bindings = self.snapshot.bindings.iter().enumerate().skip(self.fixed);
        let single = bindings.filter(|&(index, &word)| {
            is_single(Item::Binding(index)) && Item::of_word(word).is_some_and(is_single)
        });
        single.map(|(index, _)| index as u16).collect()
    }

    /// How often each string is loaded by the compact functions among `items`.
    pub fn compact_loads(&self, items: &[Item]) -> BTreeMap<Item, usize> {
        let mut loads = BTreeMap::new();
        for &item in items {
            let Item::Function(index) = item else { continue };
            for (_, instruction) in self.instructions(index) {
                if self.compact[index] && instruction.opcode == Opcode::LoadKey {
                    let named =
                        instruction.operands().filter_map(|it| Item::of_operand(it.0, it.1));
                    named.for_each(|string| *loads.entry(string).or_default() += 1);
                }
            }
        }
        loads
    }

    /// Prints the bytes of code of each function that stays, and where its source is.
    pub fn list_sizes(&self) {
        for item in self.reachable().into_keys() {
            let Item::Function(index) = item else { continue };
            let span = self.span(index);
            if let Some(it) = self.unit.lines.locate((span.start + Prologue::SIZE) as u32) {
                let file = String::from_utf8_lossy(it.file);
                let file = crate::path_in_library(&file);
                println!("{:>5} {file}:{} f{index}", span.len(), it.line);
            }
        }
    }

    pub fn function(&self, index: usize) -> Function {
        self.unit.function(index).expect("the compiler wrote the table")
    }

    /// Of the function whose prologue is at `offset`.
    pub fn index_at(&self, offset: u32) -> usize {
        let is_earlier =
            |&entry: &_| Function::from_bytes(entry).is_some_and(|it| it.offset < offset);
        self.unit.functions.partition_point(is_earlier)
    }

    /// Where a function lies in the code, with its prologue.
    pub fn span(&self, index: usize) -> Range<usize> {
        let body = self.unit.body(index).expect("the compiler wrote the table");
        body.start as usize - Prologue::SIZE..body.end as usize
    }

    /// A function's instructions, and how far into its span each is.
    fn instructions(&self, index: usize) -> impl Iterator<Item = (usize, Decoded<'_>)> {
        let (code, mut next) = (&self.unit.code[self.span(index).start..], Prologue::SIZE);
        let length = self.span(index).len();
        std::iter::from_fn(move || {
            let start = Some(next).filter(|&start| start < length)?;
            let instruction = Decoded::read(&code[start..]).expect("the compiler wrote the code");
            next += instruction.size;
            Some((start, instruction))
        })
    }

    /// What a function's code names, and how far into its span. Each operand but a native has 16 bits.
    pub fn operands(&self, index: usize) -> Vec<(usize, Item)> {
        let mut operands = Vec::new();
        for (start, instruction) in self.instructions(index) {
            let mut at = start + instruction.opcode.size();
            for (kind, value) in instruction.operands() {
                operands.extend(Item::of_operand(kind, value).map(|item| (at, item)));
                at += kind.width().size();
            }
        }
        operands
    }
}
