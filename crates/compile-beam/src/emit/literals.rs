//! Lays constants out as the engine's objects. Equal objects are stored once.

use std::collections::BTreeSet;

use mote_heap::{Header, Layout, Tag, Word};
use mote_isa::beam::term::{self, BOXED, LITERALS, NIL, NODE_ENTRIES, PAIR, TEXT, TUPLE, class};

use super::pools::Pools;
use crate::term::Term;
use crate::{Error, Map};

/// Far less than could be addressed, and more than any chip has.
const MOST_WORDS: usize = 1 << 24;

pub fn section(pools: &mut Pools) -> Result<Vec<u8>, Error> {
    let constants = std::mem::take(&mut pools.constants);
    let mut writer = Writer {
        pools,
        words: Vec::new(),
        objects: Map::default(),
        text: Text::of(constants.iter()),
    };
    let table: Vec<_> = constants.iter().map(|term| writer.term(term)).collect::<Result<_, _>>()?;
    let mut bytes = Vec::new();
    for words in [&table, &writer.words] {
        bytes.extend((words.len() as u32).to_le_bytes());
        bytes.extend(words.iter().flat_map(|word| word.0.to_le_bytes()));
    }
    bytes.extend(writer.text.bytes);
    Ok(bytes)
}

/// The lists of bytes, where one that is the end of another lies within it.
struct Text {
    bytes: Vec<u8>,
    /// Where each starts, by its bytes from last to first.
    offsets: Map<Vec<u8>, usize>,
}

impl Text {
    fn of<'a>(constants: impl Iterator<Item = &'a Term>) -> Text {
        let mut strings = BTreeSet::new();
        for constant in constants {
            constant.walk(&mut |term| strings.extend([reversed_text(term)]));
        }
        let (mut text, mut last) =
            (Text { bytes: Vec::new(), offsets: Map::default() }, Vec::new());
        for string in strings.into_iter().rev().filter(|string| !string.is_empty()) {
            if !last.starts_with(&string) {
                text.bytes.extend(string.iter().rev().chain([&0]));
                last.clone_from(&string);
            }
            let offset = text.bytes.len() - 1 - string.len();
            text.offsets.insert(string, offset);
        }
        text
    }
}

/// As much of the end of a proper list as the text can hold, last byte first.
fn reversed_text(term: &Term) -> Vec<u8> {
    let byte = |element: &Term| match *element {
        Term::Small(byte @ 1..=255) => Some(byte as u8),
        _ => None,
    };
    match term {
        Term::List(elements, tail) if **tail == Term::Nil => {
            elements.iter().rev().map_while(byte).collect()
        }
        _ => Vec::new(),
    }
}

struct Writer<'p, 'a> {
    pools: &'p mut Pools<'a>,
    words: Vec<Word>,
    /// Where each object is, by its words.
    objects: Map<Vec<u32>, usize>,
    text: Text,
}

impl Writer<'_, '_> {
    fn term(&mut self, term: &Term) -> Result<Word, Error> {
        match term {
            Term::Small(value) => Ok(Word::int(*value)),
            Term::Nil => Ok(NIL),
            Term::Atom(atom) => Ok(term::atom(self.pools.key(atom)?)),
            Term::Big(value) => {
                let mut bytes = value.to_signed_bytes_le();
                let sign = if bytes.last().is_some_and(|&last| last >= 0x80) { 0xff } else { 0 };
                bytes.resize(bytes.len().next_multiple_of(4), sign);
                self.data(Layout::Limbs, bytes.len() / 4, &bytes)
            }
            Term::Float(bits) => self.data(Layout::Floats, 1, &bits.to_le_bytes()),
            Term::Bits(bytes, bits) => {
                let binary = self.data(Layout::Bytes, bytes.len(), bytes)?;
                match bits % 8 {
                    0 => Ok(binary),
                    _ => self.record(class::SLICE, &[binary, Word::ZERO, Word::count(*bits)]),
                }
            }
            Term::Tuple(elements) => {
                let elements = self.terms(elements.iter())?;
                self.tuple(&elements)
            }
            Term::List(elements, tail) => {
                let text = reversed_text(term);
                let mut list = match self.text.offsets.get(&text) {
                    Some(&offset) => Word::pointer(PAIR, TEXT + offset),
                    None => self.term(tail)?,
                };
                for element in elements.iter().rev().skip(text.len()) {
                    let head = self.term(element)?;
                    list = self.object(PAIR, [head, list])?;
                }
                Ok(list)
            }
            Term::Map(entries) => self.map(entries),
            Term::Fun(id) => self.record(class::FUN, &[Word::count(self.pools.function(*id))]),
            Term::Export(name) => {
                let module = term::atom(self.pools.key(&name.module)?);
                let function = term::atom(self.pools.key(&name.name)?);
                let index = self.pools.export(name).map_or(NIL, Word::count);
                self.record(class::EXPORT, &[module, function, Word::int(name.arity.into()), index])
            }
        }
    }

    fn terms<'t>(&mut self, terms: impl Iterator<Item = &'t Term>) -> Result<Vec<Word>, Error> {
        terms.map(|term| self.term(term)).collect()
    }

    /// Builds the tree from its leaves up, with the nodes of each level about equally full.
    fn map(&mut self, entries: &[(Term, Term)]) -> Result<Word, Error> {
        let mut level = Vec::new();
        for (key, value) in entries {
            level.push(Child { key: self.term(key)?, value: self.term(value)?, entries: 1 });
        }
        let mut class = class::MAP;
        while level.len() > NODE_ENTRIES {
            let width = level.len().div_ceil(level.len().div_ceil(NODE_ENTRIES));
            level = level.chunks(width).map(|it| self.node(class, it)).collect::<Result<_, _>>()?;
            class = class::BRANCH;
        }
        Ok(self.node(class, &level)?.value)
    }

    fn node(&mut self, class: u8, children: &[Child]) -> Result<Child, Error> {
        let keys = Vec::from_iter(children.iter().map(|child| child.key));
        let entries = children.iter().map(|child| child.entries).sum();
        let mut fields = vec![self.tuple(&keys)?, Word::count(entries)];
        fields.extend(children.iter().map(|child| child.value));
        Ok(Child {
            key: keys.first().copied().unwrap_or(NIL),
            value: self.record(class, &fields)?,
            entries,
        })
    }

    fn tuple(&mut self, elements: &[Word]) -> Result<Word, Error> {
        let header = Header::new(Layout::Tuple, elements.len());
        self.object(TUPLE, [header.0].iter().chain(elements).copied())
    }

    fn record(&mut self, class: u8, fields: &[Word]) -> Result<Word, Error> {
        let header = Header::record(class, fields.len() as u8);
        self.object(BOXED, [header.0].iter().chain(fields).copied())
    }

    fn data(&mut self, layout: Layout, items: usize, bytes: &[u8]) -> Result<Word, Error> {
        if items > Header::MAX_LENGTH {
            return Err(Error::TooLarge("a literal binary has less than 32 MB".into()));
        }
        let word =
            |bytes: &[u8]| Word(bytes.iter().rev().fold(0, |word, &it| word << 8 | u32::from(it)));
        self.object(
            BOXED,
            [Header::new(layout, items).0].into_iter().chain(bytes.chunks(4).map(word)),
        )
    }

    fn object(&mut self, tag: Tag, words: impl IntoIterator<Item = Word>) -> Result<Word, Error> {
        let words = Vec::from_iter(words.into_iter().map(|word| word.0));
        let place = *self.objects.entry(words).or_insert_with_key(|words| {
            self.words.extend(words.iter().copied().map(Word));
            self.words.len() - words.len()
        });
        match self.words.len() {
            ..=MOST_WORDS => Ok(Word::pointer(tag, LITERALS + place)),
            _ => Err(Error::TooLarge("a package holds at most 64 MB of literals".into())),
        }
    }
}

/// An entry of a map's node: a key and its value, or a smaller map and its least key.
struct Child {
    key: Word,
    value: Word,
    entries: usize,
}
