//! Drops from an image what only its set-up used.
//!
//! A running process reaches the library through the helpers, hooks and landmarks alone. From those,
//! objects lead to objects, strings and functions, and a function's operands lead to bindings,
//! constants and other functions. The rest goes, and what stays is numbered afresh.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use miette::{IntoDiagnostic, Result};
use mote_heap::{Address, Header, Layout, Word};
use mote_isa::js::{Decoded, Function, Handler, Kind, Prologue, Unit};
use mote_js::bootstrap::{self, CodeAddress};
use mote_package::write::{NumberPoolWriter, PackageWriter, StringPoolWriter};
use mote_package::{Key, Package, Section};

use crate::Image;

/// Something in the image, with its place or its number among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Binding(usize),
    Object(usize),
    Function(usize),
    String(usize),
    Number(usize),
}

impl Item {
    fn of_word(word: Word) -> Option<Item> {
        match word.payload(bootstrap::FOREIGN_STRING) {
            Some(key) => Some(Item::String(key as usize)),
            None => word
                .is_pointer()
                .then(|| Item::Object(word.address().index() - Address::ROM.index())),
        }
    }

    fn of_key(key: Key) -> Option<Item> {
        (!key.is_well_known()).then_some(Item::String(key.0.into()))
    }

    fn of_operand(kind: Kind, value: i32) -> Option<Item> {
        match kind {
            Kind::Library | Kind::Global => Some(Item::Binding(value as usize)),
            Kind::Function => Some(Item::Function(value as usize)),
            Kind::Number => Some(Item::Number(value as usize)),
            Kind::Key => Item::of_key(Key(value as u16)),
            _ => None,
        }
    }
}

/// The library as its set-up left it.
pub struct Whole<'a> {
    pub package: Package<'a>,
    pub unit: Unit<'a>,
    pub words: &'a [Word],
}

/// The new place or number of each item that stays.
type Places = BTreeMap<Item, usize>;

impl Whole<'_> {
    /// The engine knows the first `fixed` bindings by number.
    pub fn pruned(&self, fixed: usize) -> Result<Image> {
        let (mut strings, mut numbers) = (StringPoolWriter::default(), NumberPoolWriter::default());
        let (mut places, mut offsets) = (Places::new(), BTreeMap::new());
        let (mut word_count, mut code_size) = (bootstrap::FIRST_BINDING, 0);
        for item in self.reachable(fixed) {
            let advance = |count: &mut usize, size| std::mem::replace(count, *count + size);
            let place = match item {
                Item::Binding(_) => advance(&mut word_count, 1) - bootstrap::FIRST_BINDING,
                Item::Object(at) => advance(&mut word_count, self.header(at).size()),
                Item::Function(index) => {
                    offsets.insert(index, advance(&mut code_size, self.span(index).len()));
                    offsets.len() - 1
                }
                Item::String(key) => {
                    let text = self.unit.strings.get(Key(key as u16)).expect("keys are pooled");
                    strings.insert(&Vec::from_iter(text.units())).into_diagnostic()?.0.into()
                }
                Item::Number(index) => {
                    let number = self.unit.numbers.get(index as u16).expect("numbers are pooled");
                    numbers.insert(number).into_diagnostic()?.into()
                }
            };
            places.insert(item, place);
        }

        let mut package = PackageWriter::from(self.package);
        package
            .set(Section::Strings, strings.to_unsearchable_bytes(self.unit.strings.well_known))
            .set(Section::Numbers, numbers.to_bytes())
            .set(Section::Globals, Vec::new());
        self.write_functions(&places, &offsets, &mut package);
        Ok(Image { code: package.finish(), objects: self.objects(&places, &offsets) })
    }

    fn reachable(&self, fixed: usize) -> BTreeSet<Item> {
        let (mut reached, mut pending) =
            (BTreeSet::new(), Vec::from_iter((0..fixed).map(Item::Binding)));
        while let Some(item) = pending.pop() {
            if !reached.insert(item) {
                continue;
            }
            match item {
                Item::Binding(index) => {
                    pending.extend(Item::of_word(self.words[bootstrap::FIRST_BINDING + index]));
                }
                Item::Object(at) if self.header(at).holds_words() => {
                    pending.extend(self.object(at).iter().copied().filter_map(Item::of_word));
                    pending.extend(self.function_of(at).map(Item::Function));
                }
                Item::Function(index) => {
                    pending.extend(Item::of_key(self.function(index).name));
                    pending.extend(self.operands(index).into_iter().map(|(_, item)| item));
                }
                Item::Object(_) | Item::String(_) | Item::Number(_) => {}
            }
        }
        reached
    }

    fn write_functions(
        &self,
        places: &Places,
        offsets: &BTreeMap<usize, usize>,
        package: &mut PackageWriter,
    ) {
        let (mut code, mut functions, mut handlers) = (Vec::new(), Vec::new(), Vec::new());
        for (&index, &offset) in offsets {
            let (function, span) = (self.function(index), self.span(index));
            let moved = |old: u32| old - function.offset + offset as u32;
            code.extend(&self.unit.code[span.clone()]);
            for (at, item) in self.operands(index) {
                let operand = &mut code[moved(at as u32) as usize..][..size_of::<u16>()];
                operand.copy_from_slice(&(places[&item] as u16).to_le_bytes());
            }
            let name =
                Item::of_key(function.name).map_or(function.name, |it| Key(places[&it] as u16));
            functions.extend(Function { offset: offset as u32, name, ..function }.to_bytes());
            for handler in self.unit.handlers.iter().copied().map(Handler::from_bytes) {
                if span.contains(&(handler.start as usize)) {
                    let [start, end, target] =
                        [handler.start, handler.end, handler.target].map(moved);
                    handlers.extend(Handler { start, end, target, ..handler }.to_bytes());
                }
            }
        }
        code.extend([0; Unit::PADDING]);
        package
            .set(Section::Code, code)
            .set(Section::Functions, functions)
            .set(Section::Handlers, handlers);
    }

    fn objects(&self, places: &Places, offsets: &BTreeMap<usize, usize>) -> Vec<u8> {
        let moved = |word: Word| match Item::of_word(word) {
            Some(item @ Item::Object(_)) => word.moved_to(Address::ROM + places[&item]),
            Some(item) => Word::immediate(bootstrap::FOREIGN_STRING, places[&item] as u32),
            None => word,
        };
        // The block's own state and the process's roots are never read from ROM.
        let mut words = vec![Word(0); bootstrap::FIRST_BINDING];
        for (&item, &place) in places {
            match item {
                Item::Binding(index) => {
                    words.push(moved(self.words[bootstrap::FIRST_BINDING + index]))
                }
                Item::Object(at) if self.header(at).holds_words() => {
                    words.extend(self.object(at).iter().copied().map(moved));
                    if let Some(index) = self.function_of(at) {
                        let distance = offsets[&index] as i32 - self.function(index).offset as i32;
                        let code = &mut words[place + bootstrap::CLOSURE_CODE];
                        *code = CodeAddress::from_word(*code).plus(distance).to_word();
                    }
                }
                Item::Object(at) => words.extend(self.object(at)),
                Item::Function(_) | Item::String(_) | Item::Number(_) => break,
            }
        }
        words.into_iter().flat_map(|word| word.0.to_le_bytes()).collect()
    }

    fn header(&self, at: usize) -> Header {
        Header::of(self.words[at]).expect("every JavaScript object has a header")
    }

    fn object(&self, at: usize) -> &[Word] {
        &self.words[at..][..self.header(at).size()]
    }

    /// The function that an object is a closure of.
    fn function_of(&self, at: usize) -> Option<usize> {
        let header = self.header(at);
        (header.is(Layout::Record) && header.class() == bootstrap::CLOSURE_CLASS).then(|| {
            let offset = CodeAddress::from_word(self.words[at + bootstrap::CLOSURE_CODE]).offset();
            let is_earlier =
                |&entry: &_| Function::from_bytes(entry).is_some_and(|it| it.offset < offset);
            self.unit.functions.partition_point(is_earlier)
        })
    }

    fn function(&self, index: usize) -> Function {
        self.unit.function(index).expect("the compiler wrote the table")
    }

    /// Where a function lies in the code, with its prologue.
    fn span(&self, index: usize) -> Range<usize> {
        let body = self.unit.body(index).expect("the compiler wrote the table");
        body.start as usize - Prologue::SIZE..body.end as usize
    }

    /// What a function's code names, and where. Each such operand has 16 bits.
    fn operands(&self, index: usize) -> Vec<(usize, Item)> {
        let (span, mut operands) = (self.span(index), Vec::new());
        let mut start = span.start + Prologue::SIZE;
        while start < span.end {
            let instruction =
                Decoded::read(&self.unit.code[start..]).expect("the compiler wrote the code");
            let mut at = start + instruction.opcode.size();
            for (kind, value) in instruction.operands() {
                operands.extend(Item::of_operand(kind, value).map(|item| (at, item)));
                at += kind.width().size();
            }
            start += instruction.size;
        }
        operands
    }
}
