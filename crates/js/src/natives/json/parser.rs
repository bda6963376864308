//! Parses a whole array or object, a member at a time, with all of its state in the cursor.
//!
//! It gives up at an error, and at a member that is long apart from what is nested in it. The
//! library then starts again, token by token.

use core::ops::Range;

use mote_heap::{Address, Word};

use super::{Cursor, ESCAPES, Reader, is_blank};
use crate::bindings::Landmark;
use crate::cache::{Access, Question};
use crate::machine::{Cause, Machine, OrFault, Result};
use crate::natives::plain_objects::put;
use crate::natives::text::write_unit;
use crate::object::{Class, Object};
use crate::strings::{PropertyKey, Str};
use crate::value::{Value, constant};

/// With its key and the white space around it. Copying so much is too short to pause in.
const LONGEST_MEMBER: usize = 2048;
/// An object is made with room for so many properties, and gives back what it has not used.
const USUAL_PROPERTIES: usize = 12;
const STEPS_PER_MEMBER: usize = 32;

/// What lies between two quotes.
struct Quoted {
    range: Range<usize>,
    has_escapes: bool,
}

enum Token {
    Scalar(Value),
    String(Quoted),
    Array,
    Object,
    Close,
}

enum Progress {
    Going,
    Done(Object),
    GaveUp,
}

pub fn parse(machine: &mut Machine, cursor: Object) -> Result<Option<Object>> {
    let mut has_advanced = false;
    loop {
        match step(machine, cursor) {
            Ok(Progress::Going) if machine.fuel > 0 => has_advanced = true,
            Ok(Progress::Done(root)) => return Ok(Some(root)),
            Ok(Progress::GaveUp) => return Ok(None),
            Err(stop) if !has_advanced => return Err(stop),
            // A step that found no room fails again by itself, and so asks for no more than it needs.
            _ => return Err(machine.stop(Cause::Unfinished)),
        }
    }
}

/// Takes a member or a closing bracket. An array or an object joins its parent while still empty.
fn step(machine: &mut Machine, record: Object) -> Result<Progress> {
    let cursor = Cursor::of(machine, record)?;
    // Each link of this list is a vector of an open array or object, and the link of its parent.
    let innermost = cursor.position_slot + 1;
    let link = machine.word_at(innermost)?;
    let [parent, outer] =
        if link.is_pointer() { machine.heap.array(link.address() + 1)? } else { [link; 2] };
    let parent = Object::of(parent);
    let elements = parent.and_then(|parent| machine.elements_of(parent.into()).ok());

    let text = machine.text(cursor.string)?;
    let limit = text.len().min(cursor.position + LONGEST_MEMBER);
    let mut reader = Reader { text: text.slice(0..limit).or_fault()?, at: cursor.position };
    let closer = parent.map(|_| if elements.is_some() { b']' } else { b'}' });
    let Some((key, token)) = reader.member(closer) else { return Ok(Progress::GaveUp) };
    let end = reader.at;

    let (mut link, mut progress) = (link, Progress::Going);
    let value = match token {
        Token::Scalar(value) => value,
        Token::String(quoted) => string(machine, cursor.string, quoted)?.into(),
        Token::Array | Token::Object => {
            let container = match token {
                Token::Array => machine.new_dense(0)?.array,
                _ => new_object(machine)?,
            };
            link = machine.new_vector(&[Object(container).word(), link])?;
            Object(container).into()
        }
        Token::Close => {
            let closed = parent.or_fault()?;
            trim(machine, closed)?;
            link = outer;
            if link == constant::UNDEFINED {
                progress = Progress::Done(closed);
            }
            Value::HOLE
        }
    };
    match (key, elements) {
        (Some(key), _) => {
            let key = property_key(machine, cursor.string, key)?;
            put(machine, Access::Define, parent.or_fault()?, key, value)?.or_fault()?;
        }
        (None, Some(mut elements)) if value != Value::HOLE => {
            machine.push_element(&mut elements, value)?;
        }
        _ => {}
    }
    machine.charge(STEPS_PER_MEMBER);
    machine.set_word(innermost, link)?;
    cursor.move_to(machine, end).map(|()| progress)
}

fn new_object(machine: &mut Machine) -> Result<Address> {
    let shape = machine.landmark_shape(Landmark::ObjectShape)?;
    Ok(machine.allocate_object(Class::OBJECT, shape, USUAL_PROPERTIES)?.0)
}

/// The collector takes back whatever a shorter header leaves out.
fn trim(machine: &mut Machine, object: Object) -> Result<()> {
    let body = machine.body(object)?;
    if body.class() != Class::OBJECT || body.at != body.home {
        return Ok(());
    }
    machine.set_word(body.home, Class::OBJECT.header(1 + machine.positions(body.shape)? as u8).0)
}

/// Documents repeat their names, so the cache is asked before a string is made and interned.
fn property_key(machine: &mut Machine, source: Str, name: Quoted) -> Result<PropertyKey> {
    let text = machine.text(source)?.slice(name.range.clone()).or_fault()?;
    let (hash, question) = (Word(text.hash() << 3), Question::Name.key());
    if let Some(key) = machine.cache.find(Access::Ask, hash, question).map(|it| Word(it.place))
        && !name.has_escapes
        && machine.text(Str(key))? == text
    {
        return Ok(PropertyKey(key));
    }
    let name = string(machine, source, name)?;
    let key = machine.property_key(name.into())?;
    if !key.0.is_int() {
        machine.cache.remember(Access::Ask, hash, question, key.0.0, 0);
    }
    Ok(key)
}

fn string(machine: &mut Machine, source: Str, quoted: Quoted) -> Result<Str> {
    let Quoted { range, has_escapes } = quoted;
    if !has_escapes {
        return machine.substring(source, range);
    }
    let (mut length, mut wide) = (0, false);
    let mut reader = Reader { text: machine.text(source)?, at: range.start };
    while reader.at < range.end {
        (length, wide) = (length + 1, wide | (reader.string_unit().or_fault()? > 0xff));
    }
    let buffer = machine.new_text_buffer(length, wide)?;
    let (older, words) = machine.heap.split_at(buffer)?;
    let mut bytes = bytemuck::must_cast_slice_mut::<Word, u8>(words).iter_mut();
    let mut reader = Reader { text: source.text(&older, machine.program)?, at: range.start };
    for _ in 0..length {
        write_unit(&mut bytes, wide, reader.string_unit().or_fault()?);
    }
    machine.finish_string(buffer, length)
}

impl Reader<'_> {
    /// Takes any white space and the unit after it, which is zero at the end.
    fn token(&mut self) -> u8 {
        loop {
            let unit = self.peek();
            self.at += 1;
            if !is_blank(unit.into()) {
                return unit;
            }
        }
    }

    /// What comes next in an array or an object that ends with `closer`, or else at the start.
    fn member(&mut self, closer: Option<u8>) -> Option<(Option<Quoted>, Token)> {
        // A member ends where its last token does, so only the first has an opener just before it.
        let is_opener = |unit: u16| unit == b'['.into() || unit == b'{'.into();
        let is_first = self.text.get(self.at.wrapping_sub(1)).is_none_or(is_opener);
        let mut unit = self.token();
        if Some(unit) == closer {
            return Some((None, Token::Close));
        } else if !is_first {
            (unit == b',').then(|| unit = self.token())?;
        }
        let mut key = None;
        if closer == Some(b'}') {
            key = Some((unit == b'"').then(|| self.quoted())??);
            (self.token() == b':').then(|| unit = self.token())?;
        }
        let token = match unit {
            b'[' => Token::Array,
            b'{' => Token::Object,
            _ if closer.is_none() => return None,
            b'"' => Token::String(self.quoted()?),
            _ => {
                self.at -= 1;
                let value = self.short_decimal().or_else(|| self.literal())?;
                // A number that reaches the limit may have been cut short.
                Token::Scalar((self.at < self.text.len()).then_some(value)?)
            }
        };
        Some((key, token))
    }

    /// Takes the rest of a string.
    fn quoted(&mut self) -> Option<Quoted> {
        let (start, mut has_escapes) = (self.at, false);
        loop {
            match self.text.get(self.at)? {
                0x22 => break,
                0x5c => has_escapes = self.string_unit().map(|_| true)?,
                0x20.. => self.at += 1,
                _ => return None,
            }
        }
        self.at += 1;
        Some(Quoted { range: start..self.at - 1, has_escapes })
    }

    /// Takes a unit or an escape.
    fn string_unit(&mut self) -> Option<u16> {
        let unit = self.text.get(self.at)?;
        self.at += 1;
        if unit != b'\\'.into() {
            return Some(unit);
        } else if !self.accept(b'u') {
            return Some(ESCAPES.iter().find(|&&[_, letter]| self.accept(letter))?[0].into());
        }
        (0..4).try_fold(0, |unit, _| {
            let digit = char::from(self.peek()).to_digit(16)?;
            self.at += 1;
            Some(unit << 4 | digit as u16)
        })
    }

    /// Takes a number of up to nine digits and no exponent, which one division rounds correctly.
    /// It takes nothing of any other.
    fn short_decimal(&mut self) -> Option<Value> {
        let mut ahead = Reader { ..*self };
        let sign = if ahead.accept(b'-') { -1 } else { 1 };
        let (mut whole, mut count, mut scale) = (0, 0, 0);
        loop {
            match ahead.peek() {
                // Only a fraction may follow a leading zero.
                digit @ b'0'..=b'9' if count < 9 && (whole > 0 || count == 0 || scale > 0) => {
                    (whole, count) = (whole * 10 + i32::from(digit - b'0'), count + 1);
                    scale *= 10;
                }
                b'.' if count > 0 && scale == 0 => scale = 1,
                b'0'..=b'9' | b'e' | b'E' => return None,
                _ if count == 0 || scale == 1 || whole == 0 && sign < 0 => return None,
                _ => break,
            }
            ahead.at += 1;
        }
        self.at = ahead.at;
        Some(match scale {
            0 => Value::int(sign * whole),
            _ => Value::number(f64::from(sign * whole) / f64::from(scale)),
        })
    }
}
