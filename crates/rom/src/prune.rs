//! Numbers afresh all that can be reached, and keeps one copy of whatever is alike.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use miette::{IntoDiagnostic, Result, bail, ensure, miette};
use mote_heap::{Address, Word};
use mote_isa::js::{Function, FunctionKind, Handler, Unit};
use mote_isa::well_known;
use mote_js::Profile;
use mote_js::bootstrap::{self, BuiltIn, Identity, Stored};
use mote_package::write::{NumberPoolWriter, PackageWriter, StringPoolWriter};
use mote_package::{Key, Package, Section, Text};

use crate::Image;
use crate::reach::{Item, Whole};
use crate::strings::{Strings, is_message};

/// An image in which only the function table and the handlers hold offsets, so code may still move.
pub struct Pruned {
    /// A package whose table has every function.
    pub code: Vec<u8>,
    /// Which of those are to be packed.
    pub compact: Vec<bool>,
    objects: Vec<Word>,
    /// In the order of their aliases.
    built_ins: Vec<Closure>,
    /// How many of those, from the first, are only ever called.
    short_count: usize,
    /// How many of the functions, from the first, a `NewClosure` names.
    templates: usize,
}

/// What a [`BuiltIn`] will say, while its code has no address yet.
struct Closure {
    /// The index of its function.
    index: usize,
    name: Key,
    length: u8,
}

impl Pruned {
    /// Ties the built-ins to their code, which leaves only the templates needing the table.
    pub fn link(self, packed: Vec<u8>) -> Result<Image> {
        let package = Package::parse(&self.code).into_diagnostic()?;
        let unit = Unit::read(&package).into_diagnostic()?;
        let mut halves = Vec::new();
        for (position, &Closure { index, name, length }) in self.built_ins.iter().enumerate() {
            let offset = unit.function(index).expect("the table has every function").offset;
            let outgrown = || miette!("the library has outgrown `BuiltIn`");
            if position < self.short_count {
                halves.push(u16::try_from(offset).ok().ok_or_else(outgrown)?);
            } else {
                let BuiltIn(Word(word)) =
                    BuiltIn::new(offset, name, length).ok_or_else(outgrown)?;
                halves.extend([word as u16, (word >> 16) as u16]);
            }
        }
        halves.resize(halves.len().next_multiple_of(2), 0);
        let mut objects = Vec::from_iter(self.objects.iter().flat_map(|word| word.0.to_le_bytes()));
        objects.extend(halves.into_iter().rev().flat_map(u16::to_le_bytes));
        ensure!(objects.len() <= 4 * Address::ROM_WORDS, "the library has too many objects");
        let mut writer = PackageWriter::from(package);
        writer.set(Section::Functions, unit.functions[..self.templates].as_flattened().to_vec());
        Ok(Image { code: writer.finish(), packed, objects })
    }
}

/// The new number of each item that stays. An object's is its address, with any alias.
type Places = BTreeMap<Item, usize>;

impl Whole<'_> {
    pub fn pruned(&self, profile: Profile) -> Result<Pruned> {
        // The most used get the lowest numbers, which are the cheapest to encode.
        let uses = self.reachable();
        let mut items = Vec::from_iter(uses.clone());
        items.sort_by_key(|&(item, uses)| match item {
            Item::Binding(index) if index < self.fixed => Reverse(usize::MAX),
            Item::Binding(_) | Item::String(_) | Item::Number(_) => Reverse(uses),
            // The table must ascend, and packed code comes last.
            Item::Template(index) => Reverse((!self.compact[index]).into()),
            _ => Reverse(0),
        });
        let items = Vec::from_iter(items.into_iter().map(|(item, _)| item));

        let mut places = Places::new();
        let only_called = items.iter().filter_map(|&item| {
            let Item::Binding(index) = item else { return None };
            let Item::Object(at) = Item::of_word(self.snapshot.bindings[index])? else {
                return None;
            };
            let identity = &self.stored(at).identity;
            let is_nameless = matches!(identity, Identity::Closure { name, .. } if name.is_empty());
            (is_nameless && uses[&Item::Object(at)] == 1).then_some(at)
        });
        let mut closures = Vec::from_iter(only_called);
        let short_count = closures.len();
        let objects = self.number_objects(&items, &mut closures, &mut places)?;
        let (mut strings, mut numbers) = (Strings::default(), NumberPoolWriter::default());
        // Names come first, since a built-in has few bits for its own.
        let mut built_ins = Vec::new();
        for at in closures {
            if let Identity::Closure { offset, ref name, length } = self.stored(at).identity {
                let name = strings.name(Text::Narrow(name.as_bytes()), profile)?;
                built_ins.push(Closure { index: self.index_at(offset), name, length });
            }
        }
        let (mut templates, mut messages) = (Vec::new(), Vec::new());
        let loads = self.compact_loads(&items);
        for &item in &items {
            let place = match item {
                Item::String(key)
                    if let text = self.text(Key(key as u16))
                        && is_message(text)
                        && loads.get(&item) == Some(&uses[&item]) =>
                {
                    messages.push((item, text.bytes()));
                    continue;
                }
                Item::String(key) => strings.key(self.text(Key(key as u16)))?.0.into(),
                Item::Number(index) => {
                    let number = self.unit.numbers.get(index as u16).expect("numbers are pooled");
                    numbers.insert(number).into_diagnostic()?.into()
                }
                Item::Template(index) => {
                    let function = self.function(index);
                    let name = strings.name(self.text(function.name), profile)?;
                    templates.push((index, Function { name, ..function }));
                    templates.len() - 1
                }
                Item::Native(native) if !profile.is_full() && native >= bootstrap::LEAN_NATIVES => {
                    bail!("lean has no native `{}`", bootstrap::NATIVE_NAMES[native])
                }
                _ => continue,
            };
            places.insert(item, place);
        }

        let (text, keys) =
            strings.finish(&Vec::from_iter(messages.iter().map(|&(_, bytes)| bytes)))?;
        places.extend(messages.iter().zip(keys).map(|(&(item, _), key)| (item, key.0.into())));
        let mut pool = StringPoolWriter::default().to_bytes(well_known::COUNT).into_diagnostic()?;
        pool.extend(text);
        let mut package = PackageWriter::from(self.package);
        package
            .set(Section::Manifest, Vec::new())
            .set(Section::Strings, pool)
            .set(Section::Numbers, numbers.to_bytes())
            .set(Section::Globals, Vec::new())
            .set(Section::Lines, Vec::new());
        let compact = self.write_functions(&templates, &mut built_ins, &places, &mut package)?;
        Ok(Pruned {
            code: package.finish(),
            compact,
            objects: self.write_objects(&items, &objects, &places, short_count),
            built_ins,
            short_count,
            templates: templates.len(),
        })
    }

    fn stored(&self, at: usize) -> &Stored {
        &self.snapshot.objects[&at]
    }

    fn text(&self, key: Key) -> Text<'_> {
        well_known::get(key).or_else(|| self.unit.strings.get(key)).expect("keys are pooled")
    }

    /// The closure in a binding that needs no word of its own.
    fn plain_closure_in(&self, binding: usize) -> Option<usize> {
        let Item::Object(at) = Item::of_word(self.snapshot.bindings[binding])? else { return None };
        (binding >= self.fixed && self.stored(at).words == self.snapshot.plain_closure)
            .then_some(at)
    }

    /// For each object, the first whose words will serve for it too.
    fn find_twins(&self, objects: &[usize]) -> BTreeMap<usize, usize> {
        let mut twins = BTreeMap::from_iter(objects.iter().map(|&at| (at, at)));
        loop {
            let canonical = |word: Word| match Item::of_word(word) {
                Some(Item::Object(at)) if matches!(self.stored(at).identity, Identity::None) => {
                    word.moved_to(Address(twins[&at] as u32)).0
                }
                _ => word.0,
            };
            let mut seen = BTreeMap::new();
            let found = BTreeMap::from_iter(objects.iter().map(|&at| {
                let Stored { words, tagged, identity } = self.stored(at);
                let (tagged, plain) = words.split_at(*tagged);
                let words =
                    tagged.iter().copied().map(canonical).chain(plain.iter().map(|it| it.0));
                match identity {
                    Identity::Address => (at, at),
                    _ => (at, *seen.entry(Vec::from_iter(words)).or_insert(at)),
                }
            }));
            if found == twins {
                return twins;
            }
            twins = found;
        }
    }

    /// Places the bindings and the objects, and gives those that take room. `closures` starts with
    /// the short ones, and gains the rest.
    fn number_objects(
        &self,
        items: &[Item],
        closures: &mut Vec<usize>,
        places: &mut Places,
    ) -> Result<Vec<usize>> {
        let (mut objects, mut bindings, short_count) = (Vec::new(), 0, closures.len());
        let mut alias_of = |at: usize| {
            let position = closures.iter().position(|&it| it == at).unwrap_or_else(|| {
                closures.push(at);
                closures.len() - 1
            });
            1 + position + position.saturating_sub(short_count)
        };
        for &item in items {
            match item {
                Item::Binding(index) if let Some(at) = self.plain_closure_in(index) => {
                    places.insert(item, BuiltIn::BINDINGS + alias_of(at));
                }
                Item::Binding(_) => {
                    places.insert(item, bindings);
                    bindings += 1;
                }
                Item::Object(at) => objects.push(at),
                _ => {}
            }
        }
        ensure!(bindings <= BuiltIn::BINDINGS, "the library has too many top-level variables");

        let (twins, mut kept) = (self.find_twins(&objects), Vec::new());
        let (mut addresses, mut top) =
            (BTreeMap::new(), Address::ROM + bootstrap::FIRST_BINDING + bindings);
        for at in objects {
            let Stored { words, identity, .. } = self.stored(at);
            let address = *addresses.entry(twins[&at]).or_insert_with(|| {
                if *words == self.snapshot.plain_closure {
                    return BuiltIn::PLAIN;
                }
                kept.push(at);
                let start = top;
                top = top + words.len();
                start
            });
            let alias = if let Identity::Closure { .. } = identity { alias_of(at) } else { 0 };
            places.insert(Item::Object(at), address.with_alias(alias).index());
        }
        Ok(kept)
    }

    fn write_objects(
        &self,
        items: &[Item],
        objects: &[usize],
        places: &Places,
        short_count: usize,
    ) -> Vec<Word> {
        let moved = |word: Word| match Item::of_word(word) {
            Some(item @ Item::Object(_)) => word.moved_to(Address(places[&item] as u32)),
            Some(item) => Word::immediate(bootstrap::FOREIGN_STRING, places[&item] as u32),
            None => word,
        };
        // Where a block has its own state and a process's roots, there is room for one record.
        let mut image = self.snapshot.plain_closure.map(moved).to_vec();
        image[BuiltIn::SHORT_COUNT] = Word::count(short_count);
        image.resize(bootstrap::FIRST_BINDING, Word(0));
        image.extend(items.iter().filter_map(|&item| match item {
            Item::Binding(index) if places[&item] < BuiltIn::BINDINGS => {
                Some(moved(self.snapshot.bindings[index]))
            }
            _ => None,
        }));
        for Stored { words, tagged, .. } in objects.iter().map(|&at| self.stored(at)) {
            image.extend(words[..*tagged].iter().copied().map(moved));
            image.extend(&words[*tagged..]);
        }
        image
    }

    /// Writes the templates and then the rest, and gives `built_ins` their functions' new indices.
    /// Says which are compact.
    fn write_functions(
        &self,
        templates: &[(usize, Function)],
        built_ins: &mut [Closure],
        places: &Places,
        package: &mut PackageWriter,
    ) -> Result<Vec<bool>> {
        let (mut code, mut table, mut handlers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut written, mut compact) = (BTreeMap::<_, usize>::new(), Vec::<bool>::new());
        let mut write = |index: usize, function: Function, may_share: bool| {
            let span = self.span(index);
            let mut bytes = self.unit.code[span.clone()].to_vec();
            for (at, item) in self.operands(index) {
                if let Item::Native(_) = item {
                    continue;
                }
                bytes[at..][..size_of::<u16>()]
                    .copy_from_slice(&(places[&item] as u16).to_le_bytes());
            }
            let all = self.unit.handlers.iter().copied().map(Handler::from_bytes);
            let own = Vec::from_iter(all.filter(|it| span.contains(&(it.start as usize))));
            let is_compact = self.compact[index];
            let twin = written.get(&bytes).filter(|&&twin| is_compact || !compact[twin]);
            if let Some(&twin) = twin.filter(|_| may_share && own.is_empty()) {
                return twin;
            }
            let moved = |old: u32| old - function.offset + code.len() as u32;
            for &handler in &own {
                let [start, end, target] = [handler.start, handler.end, handler.target].map(moved);
                handlers.extend(Handler { start, end, target, ..handler }.to_bytes());
            }
            table.push(Function { offset: code.len() as u32, ..function }.to_bytes());
            code.extend(&bytes);
            compact.push(is_compact);
            if own.is_empty() {
                written.insert(bytes, table.len() - 1);
            }
            table.len() - 1
        };
        for &(index, function) in templates {
            write(index, function, false);
        }
        let mut indices = BTreeMap::new();
        for Closure { index, name, .. } in built_ins {
            let function = Function { name: *name, ..self.function(*index) };
            let has_prototype =
                matches!(function.kind, FunctionKind::Generator | FunctionKind::AsyncGenerator);
            ensure!(!has_prototype, "a closure in ROM cannot be a generator");
            *index = *indices.entry(*index).or_insert_with(|| write(*index, function, true));
        }
        code.extend([0; Unit::PADDING]);
        package
            .set(Section::Code, code)
            .set(Section::Functions, table.into_flattened())
            .set(Section::Handlers, handlers);
        Ok(compact)
    }
}
