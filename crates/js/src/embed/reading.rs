//! What the firmware can learn of a value.

use core::ops::Range;

use mote_heap::{Header, Layout, Word};
use mote_isa::js::{Flags, Types};
use mote_package::Text;

use super::{Attempt, Error, Result, Scope, Value, Visit};
use crate::loans::Loan;
use crate::machine::{Machine, OrFault};
use crate::object::typed::Typed;
use crate::object::{Class, Closure};
use crate::strings::{Str, encode_utf8};
use crate::value::{self, boxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    Undefined,
    Null,
    Boolean,
    /// A number that an `i32` holds.
    Integer,
    Number,
    /// A string in the process's heap.
    String,
    /// A string that is read where it lies: in flash, or in a loan.
    ForeignString,
    Symbol,
    BigInt,
    /// An array.
    List,
    /// A typed array, a `DataView` or an `ArrayBuffer`.
    Buffer,
    Object,
    Class,
    Function,
    /// One of the firmware's functions.
    Native,
    /// One of the firmware's objects.
    Foreign,
}

/// Where some bytes are, until anything is next allocated.
#[derive(Clone, Debug)]
pub enum Place<'a> {
    InBlock(Range<usize>),
    Outside(&'a [u8]),
}

/// A process's memory, through which several [places](Place) can be read at once.
#[derive(Clone, Copy, Debug)]
pub struct Memory<'m>(&'m [u8]);

impl<'m> Memory<'m> {
    pub fn bytes(self, place: Place<'m>) -> Result<&'m [u8]> {
        match place {
            Place::InBlock(range) => self.0.get(range).ok_or(Error::Stale),
            Place::Outside(bytes) => Ok(bytes),
        }
    }

    pub fn text(self, place: Place<'m>) -> Result<&'m str> {
        str::from_utf8(self.bytes(place)?).map_err(|_| Error::Stale)
    }
}

fn range_in_block(machine: &Machine, bytes: &[u8]) -> Option<Range<usize>> {
    let block = bytemuck::must_cast_slice::<_, u8>(machine.heap.ram()).as_ptr_range();
    let start =
        block.contains(&bytes.as_ptr()).then(|| bytes.as_ptr().addr() - block.start.addr())?;
    Some(start..start + bytes.len())
}

impl Visit<'_, '_> {
    fn string(&self, value: Value) -> Attempt<Str> {
        Ok(self.machine.as_string(self.import(value)?).ok_or(Error::Expected("a string"))?)
    }

    fn kind(&self, value: Value) -> Attempt<Kind> {
        let (machine, inner) = (&*self.machine, self.import(value)?);
        let Some(object) = inner.as_object() else {
            return Ok(match machine.type_of(inner)? {
                _ if value == Value::NULL => Kind::Null,
                _ if value.as_integer().is_some() => Kind::Integer,
                Types::BOOLEAN => Kind::Boolean,
                Types::NUMBER => Kind::Number,
                Types::STRING if inner.as_boxed().is_some_and(|it| !it.in_rom()) => Kind::String,
                Types::STRING => Kind::ForeignString,
                Types::SYMBOL => Kind::Symbol,
                Types::BIGINT => Kind::BigInt,
                _ => Kind::Undefined,
            });
        };
        Ok(match (machine.class_of(object)?, Closure::of(&machine.heap, inner)) {
            (_, Some(closure)) if self.is_native(closure)? => Kind::Native,
            (_, Some(it)) if machine.prologue(it.code)?.flags.contains(Flags::CLASS) => Kind::Class,
            (Class::FOREIGN, _) => Kind::Foreign,
            (Class::ARRAY_BUFFER | Class::DATA_VIEW, _) => Kind::Buffer,
            (class, _) if class.is_typed_array() => Kind::Buffer,
            (class, _) if class.is_callable() => Kind::Function,
            (class, _) if class.is_array() => Kind::List,
            _ => Kind::Object,
        })
    }

    fn property(&mut self, value: Value, key: value::Value) -> Attempt<value::Value> {
        let value = self.import(value)?;
        if value.is_nullish() {
            return Err(Error::Expected("an object").into());
        }
        self.machine.restart_instruction()?;
        Ok(self.machine.get_directly(value, key)?.map_err(|_| Error::NeedsCode)?)
    }
}

impl<'a> Scope<'_, 'a, '_> {
    pub fn kind(&mut self, value: Value) -> Result<Kind> {
        let mut kind = Kind::Undefined;
        self.look(&mut |visit| visit.kind(value).map(|found| kind = found)).map(|()| kind)
    }

    /// A property that is no getter's.
    pub fn get(&mut self, object: Value, name: &str) -> Result<Value> {
        self.work(&mut |visit| visit.key(name).and_then(|key| visit.property(object, key.into())))
    }

    pub fn item(&mut self, list: Value, index: u32) -> Result<Value> {
        self.work(&mut |visit| visit.property(list, value::Value::unsigned(index)))
    }

    /// How many items a list has.
    pub fn length(&mut self, list: Value) -> Result<u32> {
        let length =
            if self.kind(list)? == Kind::List { self.get(list, "length")? } else { Value::NULL };
        length.as_number().map(|length| length as u32).ok_or(Error::Expected("an array"))
    }

    /// A global that the program has declared, or a property of the global object.
    pub fn global(&mut self, name: &str) -> Result<Value> {
        let globals = self.globals()?;
        self.work(&mut |visit| {
            let key = visit.key(name)?.into();
            match visit.machine.find_lexical(key)? {
                Some((at, _)) if visit.machine.word_at(at)? == value::constant::UNINITIALIZED => {
                    Ok(value::Value::UNDEFINED)
                }
                Some((at, _)) => Ok(visit.machine.value_at(at)?),
                None => visit.property(globals, key),
            }
        })
    }

    /// ASCII is not copied. A lone surrogate becomes U+FFFD.
    pub fn text(&mut self, string: Value) -> Result<&str> {
        let place = self.encode(string).and_then(|encoded| self.locate_text(encoded))?;
        self.memory()?.text(place)
    }

    /// What a buffer or a view holds, not copied.
    pub fn bytes(&mut self, buffer: Value) -> Result<&[u8]> {
        let place = self.locate_bytes(buffer)?;
        self.memory()?.bytes(place)
    }

    pub fn bytes_mut(&mut self, buffer: Value) -> Result<&mut [u8]> {
        let Place::InBlock(range) = self.locate_bytes(buffer)? else {
            return Err(Error::Expected("a buffer that is not lent"));
        };
        self.block()?.get_mut(range).ok_or(Error::Stale)
    }

    /// The first step to reading several strings at once: a string whose bytes are this one's UTF-8.
    pub fn encode(&mut self, string: Value) -> Result<Value> {
        let program = self.process.program;
        self.work(&mut |visit| {
            let string = visit.string(string)?;
            let (machine, text) = (&*visit.machine, visit.machine.text(string)?);
            let stays = range_in_block(machine, text.bytes()).is_some()
                || string.pooled_text(program).is_some();
            if stays && matches!(text, Text::Narrow(bytes) if bytes.is_ascii()) {
                return Ok(string.into());
            }
            let header = Header::new(Layout::Bytes, text.chars().map(char::len_utf8).sum());
            let copy = visit.machine.allocate_paced(header, Word(0), false)?;
            let (older, words) = visit.machine.heap.split_at(copy)?;
            encode_utf8(
                string.text(&older, visit.machine.program)?,
                bytemuck::must_cast_slice_mut(words),
            );
            Ok(value::Value::word(boxed(copy)))
        })
    }

    /// Of what [`Self::encode`] gave. It does not allocate.
    pub fn locate_text(&mut self, encoded: Value) -> Result<Place<'a>> {
        let (program, mut place) = (self.process.program, Place::Outside(&[]));
        self.look(&mut |visit| {
            let string = visit.string(encoded)?;
            let in_block = range_in_block(visit.machine, visit.machine.text(string)?.bytes());
            let outside = || string.pooled_text(program).map(|text| Place::Outside(text.bytes()));
            place = in_block.map(Place::InBlock).or_else(outside).or_fault()?;
            Ok(())
        })?;
        Ok(place)
    }

    /// It does not allocate.
    pub fn locate_bytes(&mut self, buffer: Value) -> Result<Place<'a>> {
        let mut range = 0..0;
        self.look(&mut |visit| {
            let object = visit.import(buffer)?.as_object();
            let found = object.and_then(|it| Typed::bytes_of(&visit.machine.heap, it.0));
            range = found.ok_or(Error::Expected("a buffer"))?;
            Ok(())
        })?;
        match self.process.program.lent_at(range.start) {
            None => Ok(Place::InBlock(range)),
            Some((Loan::Bytes(bytes), at)) => {
                bytes.get(at..at + range.len()).map(Place::Outside).ok_or(Error::Stale)
            }
            Some(_) => Err(Error::Expected("a buffer that is not shared")),
        }
    }

    pub fn memory(&mut self) -> Result<Memory<'_>> {
        self.block().map(|bytes| Memory(bytes))
    }

    fn block(&mut self) -> Result<&mut [u8]> {
        let opened = self.process.kernel.open(self.process.index);
        let heap = opened.and_then(|(block, _)| block.into_heap(&[])).map_err(|_| Error::Ended)?;
        Ok(bytemuck::must_cast_slice_mut(heap.into_ram()))
    }
}
