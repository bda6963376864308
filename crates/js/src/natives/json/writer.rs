//! Writes plain data as JSON, as much at a time as fits a [`Piece`]. The library writes the rest:
//! whatever would run a program's code or throw, and the brackets of whatever is too large.

use mote_heap::Word;
use mote_isa::well_known;
use mote_package::Text;

use crate::interpreter::Arguments;
use crate::machine::{Machine, Result};
use crate::natives::Answer;
use crate::natives::piece::Piece;
use crate::natives::plain_objects::{data_property, plain_member};
use crate::natives::text::is_unescaped;
use crate::object::{Class, Dense, Object};
use crate::strings::Str;
use crate::value::{Value, constant};

/// How deeply one call goes into arrays and objects. A cycle ends there, and the library reports it.
const DEEPEST: usize = 8;
/// Members that are left out take no room, so a piece needs this bound too.
const MOST_STEPS: usize = 8 * Machine::STEPS_PER_CALL;
const STEPS_PER_MEMBER: usize = 16;

/// An array or an object that is being written.
#[derive(Clone, Copy)]
struct Level {
    holder: Object,
    is_array: bool,
    is_empty: bool,
    next: usize,
    count: usize,
}

struct Writer {
    steps: usize,
    /// What starts a line at the outermost level, and what each level adds to that.
    margin: Str,
    gap: Str,
    /// The objects that the library is inside.
    ancestors: Option<Dense>,
    piece: Piece,
}

/// `JSON.stringify` of a small array or object, and nothing more.
pub fn stringify(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    let root = arguments.get(machine, 0)?.as_object().filter(|_| arguments.len() == 1);
    let mut writer = Writer::new();
    let written = root.and_then(|root| writer.container(machine, root, 0));
    written.map(|()| writer.piece.finish(machine).map(Value::from)).transpose()
}

pub fn member(
    machine: &mut Machine,
    lead: Str,
    key: Value,
    gap: Str,
    value: Value,
) -> Result<Option<Str>> {
    let mut writer = Writer { gap, ..Writer::new() };
    let mut write = || {
        writer.piece.push_string(machine, lead)?;
        writer.key(machine, machine.as_string(key))?;
        if value.is_object() { Some(()) } else { writer.primitive(machine, value) }
    };
    write().map(|()| writer.piece.finish(machine)).transpose()
}

pub fn members(
    machine: &mut Machine,
    cursor: Object,
    holder: Object,
    keys_or_count: Value,
    start: usize,
    is_empty: bool,
    margin: Str,
) -> Result<Str> {
    let [_, gap, ancestors] = machine.heap.array(cursor.0 + Object::FIRST_SLOT)?;
    let ancestors = machine.elements_of(Value::word(ancestors)).ok();
    let mut writer = Writer { margin, gap: Str(gap), ancestors, ..Writer::new() };
    let keys = machine.elements_of(keys_or_count).ok();
    let count = keys.map_or(keys_or_count.as_int().unwrap_or(0) as usize, |keys| keys.length);
    let mut level = Level { holder, is_array: keys.is_none(), is_empty, next: start, count };
    let (mut end, mut length) = (start, 0);
    while end < count && writer.whole_member(machine, &mut level, keys).is_some() {
        (end, length) = (level.next, writer.piece.length);
    }
    writer.piece.length = length;
    writer.piece.finish_at(machine, cursor, end)
}

pub fn escape(machine: &mut Machine, cursor: Object, string: Str, start: usize) -> Result<Str> {
    let mut writer = Writer::new();
    let end = writer.escaped(machine.text(string)?, start);
    writer.piece.finish_at(machine, cursor, end)
}

/// Its methods give `None` for what must be left to the library.
impl Writer {
    #[inline(always)]
    fn new() -> Writer {
        let (margin, gap) = (Str::EMPTY, Str::EMPTY);
        Writer { steps: 0, margin, gap, ancestors: None, piece: Piece::new() }
    }

    fn spend(&mut self, machine: &mut Machine, steps: usize) -> Option<()> {
        machine.charge(steps);
        self.steps += steps;
        (self.steps <= MOST_STEPS).then_some(())
    }

    /// A member of the outermost level, which may have changed since its `keys` were listed.
    fn whole_member(
        &mut self,
        machine: &mut Machine,
        level: &mut Level,
        keys: Option<Dense>,
    ) -> Option<()> {
        let listed = keys.and_then(|keys| machine.word_at(keys.element(level.next)).ok());
        match self.begin_member(machine, level, 0, listed)? {
            Some(object) => self.container(machine, object, 1),
            None => Some(()),
        }
    }

    /// An array or an object whose members are indented so many times.
    fn container(&mut self, machine: &mut Machine, root: Object, indent: usize) -> Option<()> {
        let (mut levels, mut depth) = ([self.open(machine, root)?; DEEPEST], 0);
        loop {
            let level = levels.get_mut(depth)?;
            if level.next < level.count {
                if let Some(object) = self.begin_member(machine, level, indent + depth, None)? {
                    depth += 1;
                    *levels.get_mut(depth)? = self.open(machine, object)?;
                }
                continue;
            }
            if !level.is_empty {
                self.new_line(machine, (indent + depth).saturating_sub(1))?;
            }
            self.piece.push_ascii(if level.is_array { b"]" } else { b"}" })?;
            match depth.checked_sub(1) {
                Some(outer) => depth = outer,
                None => return Some(()),
            }
        }
    }

    fn open(&mut self, machine: &mut Machine, holder: Object) -> Option<Level> {
        if let Some(ancestors) = self.ancestors {
            self.spend(machine, ancestors.length)?;
            let mut all = machine.heap.slice(ancestors.element(0), ancestors.length).ok()?.iter();
            all.all(|&ancestor| ancestor != holder.word()).then_some(())?;
        }
        let to_json = data_property(machine, holder.into(), const { well_known::name("toJSON") })?;
        // A journal means that the search for that method was a long one.
        (to_json == Value::UNDEFINED && !machine.has_journal()).then_some(())?;
        let (is_array, count) = match machine.plain_elements(holder.into()) {
            Some(elements) => (true, elements.length),
            None => {
                let body = machine.body(holder).ok().filter(|it| it.class() == Class::OBJECT)?;
                (false, machine.positions(body.shape).ok()?)
            }
        };
        self.piece.push_ascii(if is_array { b"[" } else { b"{" })?;
        Some(Level { holder, is_array, is_empty: true, next: 0, count })
    }

    /// Writes the next member, or if its value is an object, all that comes before that.
    fn begin_member(
        &mut self,
        machine: &mut Machine,
        level: &mut Level,
        indent: usize,
        listed_key: Option<Word>,
    ) -> Option<Option<Object>> {
        self.spend(machine, STEPS_PER_MEMBER)?;
        let (key, value) = if level.is_array {
            let elements = machine.plain_elements(level.holder.into())?;
            (None, Arguments::of_array(elements).get(machine, level.next).ok()?)
        } else {
            let (key, value) = plain_member(machine, level.holder, level.next)?;
            (Some(listed_key.is_none_or(|listed| listed == key.0).then_some(key)?), value)
        };
        level.next += 1;
        if value == Value::UNDEFINED && !level.is_array {
            return Some(None);
        }
        if !core::mem::take(&mut level.is_empty) {
            self.piece.push(b','.into())?;
        }
        self.new_line(machine, indent)?;
        self.key(machine, key)?;
        if !value.is_object() {
            self.primitive(machine, value)?;
        }
        Some(value.as_object())
    }

    #[inline]
    fn new_line(&mut self, machine: &Machine, indent: usize) -> Option<()> {
        if self.gap == Str::EMPTY {
            return Some(());
        }
        self.piece.push_string(machine, self.margin)?;
        (0..indent).try_for_each(|_| self.piece.push_string(machine, self.gap))
    }

    fn key(&mut self, machine: &Machine, key: Option<Str>) -> Option<()> {
        let Some(key) = key else { return Some(()) };
        self.quoted(machine, key)?;
        self.piece.push_ascii(if self.gap == Str::EMPTY { b":" } else { b": " })
    }

    fn primitive(&mut self, machine: &mut Machine, value: Value) -> Option<()> {
        if let Some(string) = machine.as_string(value) {
            return self.quoted(machine, string);
        }
        match value.as_word() {
            Some(constant::TRUE) => self.piece.push_ascii(b"true"),
            Some(constant::FALSE) => self.piece.push_ascii(b"false"),
            None if value.as_number()?.is_finite() => {
                self.steps += if value.as_int().is_some() { 0 } else { Piece::STEPS_PER_FRACTION };
                self.piece.push_number(machine, value)
            }
            None | Some(constant::NULL | constant::UNDEFINED) => self.piece.push_ascii(b"null"),
            Some(_) => None,
        }
    }

    fn quoted(&mut self, machine: &Machine, string: Str) -> Option<()> {
        let text = machine.text(string).ok()?;
        self.piece.push(b'"'.into())?;
        (self.escaped(text, 0) == text.len()).then(|| self.piece.push(b'"'.into()))?
    }

    /// Writes as much of a text as fits, and says where it stopped.
    fn escaped(&mut self, text: Text, mut at: usize) -> usize {
        while let Some(unit) = text.get(at) {
            let length = self.piece.length;
            let taken = match is_unescaped(unit) {
                true => self.piece.push(unit).map(|()| 1),
                false => self.unusual(unit, text.get(at + 1).unwrap_or(0)),
            };
            let Some(taken) = taken else {
                self.piece.length = length;
                break;
            };
            at += taken;
        }
        at
    }

    /// Writes a surrogate pair or an escape, and says how many units that stands for.
    fn unusual(&mut self, unit: u16, next: u16) -> Option<usize> {
        if let (0xd800..0xdc00, 0xdc00..0xe000) = (unit, next) {
            self.piece.push(unit)?;
            return self.piece.push(next).map(|()| 2);
        }
        let digit = |shift: u8| b"0123456789abcdef"[usize::from(unit >> shift & 15)];
        match super::ESCAPES.iter().find(|&&[escaped, _]| unit == escaped.into()) {
            Some(&[_, letter]) => self.piece.push_ascii(&[b'\\', letter]),
            None => self.piece.push_ascii(&[b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]),
        }?;
        Some(1)
    }
}
