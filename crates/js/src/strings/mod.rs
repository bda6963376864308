//! Strings. All are flat, so reading one never allocates and indexing takes constant time.
//!
//! A string is a pool key, whose text stays in flash; a heap object of bytes or of 16-bit units; or a
//! view of part of one. The empty string is always its well-known key.

mod concatenate;
mod keys;
pub mod messages;
mod symbols;

use core::cmp::Ordering;
use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

pub use keys::{MOST_HASHED, PropertyKey, name, quick_hash};
use mote_heap::{Address, Header, Heap, Layout, Word};
use mote_isa::well_known;
use mote_package::{Key, Text};

use crate::machine::{Machine, OrFault, Result, Stop};
use crate::object::Class;
use crate::pace::Pace;
use crate::program::{Program, UnitId};
use crate::value::{BOXED, Value, boxed, immediate, key_word};

/// A word that is a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Str(pub Word);

impl Str {
    pub const EMPTY: Str = Str::known(well_known::EMPTY);
    /// In units. It leaves room for the marks and the spare room of a buffer that is appended to.
    pub const MAX_LENGTH: usize = Header::MAX_LENGTH - 255;

    pub const fn known(key: Key) -> Str {
        Str(key_word(key))
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(heap: &Heap, value: Value) -> Option<Str> {
        let word = value.as_word()?;
        let is_string = if word.has_tag(BOXED) {
            let header = heap.header(word.address()).ok()?;
            header.is(Layout::Bytes) || header.is(Layout::Units) || View::is(header)
        } else if let Some(key) = word.payload(immediate::KEY) {
            !well_known::SYMBOLS.contains(&(key as u16))
        } else {
            word.payload(immediate::FOREIGN_STRING).is_some()
        };
        is_string.then_some(Str(word))
    }

    /// Takes the heap and the program apart from the machine, for use with [`Heap::split_at`].
    pub fn text<'h>(self, heap: &'h Heap, program: &Program<'h>) -> Result<Text<'h>> {
        if !self.0.is_pointer() {
            return self.pooled_text(program).or_fault();
        }
        let View { buffer, start, length } = View::of(heap, self)?;
        let wide = heap.header(buffer)?.is(Layout::Units);
        Text::from_bytes(heap.bytes(buffer)?, wide).slice(start..start + length).or_fault()
    }

    pub fn pooled_text<'p>(self, program: &Program<'p>) -> Option<Text<'p>> {
        match self.0.payload(immediate::KEY).map(|key| Key(key as u16)) {
            Some(key) if key.is_well_known() => well_known::get(key),
            Some(key) => program.unit(UnitId::PACKAGE).strings.get(key),
            None => {
                let number = self.0.payload(immediate::FOREIGN_STRING)?;
                match u16::try_from(number) {
                    Ok(key) if Key(key).is_well_known() => program.lent_text(key),
                    Ok(key) => library_text(program, Key(key)),
                    Err(_) => program.guests?.string(number),
                }
            }
        }
    }
}

/// In the image, a key is a place in the pool's text: of a byte `size:7 is_wide:1`, and then the string.
fn library_text<'p>(program: &Program<'p>, key: Key) -> Option<Text<'p>> {
    let pool = &program.unit(UnitId::LIBRARY).strings;
    if cfg!(feature = "bootstrap") && program.rom.is_empty() {
        return pool.get(key);
    }
    let at = usize::from(key.0 - Key::FIRST_POOLED.0);
    let (&head, rest) = pool.table.text.get(at..)?.split_first()?;
    Some(Text::from_bytes(rest.get(..usize::from(head >> 1))?, head & 1 != 0))
}

impl From<Str> for Value {
    #[inline(always)]
    fn from(string: Str) -> Value {
        Value::word(string.0)
    }
}

/// A run of units in a heap object. As a record, it has these three fields.
#[derive(Clone, Copy, Debug)]
struct View {
    buffer: Address,
    start: usize,
    length: usize,
}

impl View {
    const HEADER: Header = Class::STRING_VIEW.header(3);
    /// Of a view whose buffer may be added to.
    const GROWABLE_HEADER: Header = Self::HEADER.with_flags(1);

    #[inline(always)]
    fn is(header: Header) -> bool {
        header.with_flags(0) == Self::HEADER
    }

    /// Any string in the heap, as a view.
    fn of(heap: &Heap, string: Str) -> Result<View> {
        let at = string.0.address();
        let header = heap.header(at)?;
        if !header.is(Layout::Record) {
            return Ok(View { buffer: at, start: 0, length: header.items() });
        }
        let [buffer, start, length] = heap.array(at + 1)?;
        Ok(View { buffer: buffer.address(), start: start.to_count(), length: length.to_count() })
    }

    fn allocate(self, heap: &mut Heap, header: Header) -> Result<Str> {
        let record =
            [header.0, boxed(self.buffer), Word::count(self.start), Word::count(self.length)];
        Ok(Str(boxed(heap.push(record)?)))
    }
}

/// A copy of this many units takes about as much room as a view.
const SHORTEST_VIEW: usize = 24;

impl Machine<'_> {
    pub fn as_string(&self, value: Value) -> Option<Str> {
        Str::of(&self.heap, value)
    }

    pub fn text(&self, string: Str) -> Result<Text<'_>> {
        string.text(&self.heap, self.program)
    }

    /// Zeroed room for `length` units, to be filled through [`Heap::bytes_mut`] or
    /// [`Machine::copy_text`], and then given to [`Machine::finish_string`].
    pub fn new_text_buffer(&mut self, length: usize, wide: bool) -> Result<Address> {
        if length > Header::MAX_LENGTH {
            return Err(self.string_too_long());
        }
        let header = Header::new(if wide { Layout::Units } else { Layout::Bytes }, length);
        self.allocate_paced(header, Word(0), Pace::BULK.is_long(length))
    }

    /// Makes a string of the first `length` units of a buffer. A collection will take back the rest.
    pub fn finish_string(&mut self, buffer: Address, length: usize) -> Result<Str> {
        let header = self.heap.header(buffer)?;
        if length == 0 {
            return Ok(Str::EMPTY);
        }
        self.set_word(buffer, Header::new(header.layout(), length.min(header.items())).0)?;
        Ok(Str(boxed(buffer)))
    }

    /// Copies text that is not in the heap.
    pub fn new_string(&mut self, text: Text) -> Result<Str> {
        if let (1, Some(unit @ ..256)) = (text.len(), text.get(0)) {
            return Ok(Str::known(Key(unit)));
        }
        let buffer = self.new_text_buffer(text.len(), text.is_wide())?;
        write_text(self.heap.bytes_mut(buffer)?, text.is_wide(), text)?;
        self.finish_string(buffer, text.len())
    }

    pub fn new_latin1(&mut self, bytes: &[u8]) -> Result<Str> {
        self.new_string(Text::Narrow(bytes))
    }

    pub fn new_utf8(&mut self, text: &str) -> Result<Str> {
        if text.is_ascii() {
            return self.new_latin1(text.as_bytes());
        }
        let length = text.encode_utf16().count();
        let buffer = self.new_text_buffer(length, true)?;
        let units = self.heap.bytes_mut(buffer)?.as_chunks_mut().0;
        units
            .iter_mut()
            .zip(text.encode_utf16())
            .for_each(|(slot, unit)| *slot = unit.to_le_bytes());
        self.finish_string(buffer, length)
    }

    /// The string of one unit. The first 256 are well known, and so are never allocated.
    pub fn character(&mut self, unit: u16) -> Result<Str> {
        if unit < 256 {
            Ok(Str::known(Key(unit)))
        } else {
            self.new_string(Text::Wide(&[unit.to_le_bytes()]))
        }
    }

    pub fn substring(&mut self, string: Str, range: Range<usize>) -> Result<Str> {
        let whole = self.text(string)?;
        let part = whole.slice(range.clone()).or_fault()?;
        let (length, wide) = (part.len(), part.is_wide());
        match part.get(0) {
            None => Ok(Str::EMPTY),
            Some(_) if length == whole.len() => Ok(string),
            Some(unit) if length == 1 => self.character(unit),
            _ => {
                if length >= SHORTEST_VIEW && string.0.is_pointer() {
                    let view = View::of(&self.heap, string)?;
                    // A view keeps its whole buffer alive, so it must be a fair part of it.
                    if length >= self.heap.header(view.buffer)?.items() / 4 {
                        let view = View { start: view.start + range.start, length, ..view };
                        return view.allocate(&mut self.heap, View::HEADER);
                    }
                }
                let buffer = self.new_text_buffer(length, wide)?;
                self.copy_text_paced(buffer, 0, string, range)?;
                Ok(Str(boxed(buffer)))
            }
        }
    }

    /// Copies part of a string into `buffer` at the unit `at`. The string may lie in that buffer.
    /// A wide string goes into a narrow buffer only if all the units copied are below 256.
    pub fn copy_text(
        &mut self,
        buffer: Address,
        at: usize,
        string: Str,
        range: Range<usize>,
    ) -> Result<()> {
        let wide = self.heap.header(buffer)?.is(Layout::Units);
        let start = buffer.first_byte() + (at << usize::from(wide));
        let end = start + (range.len() << usize::from(wide));
        if at + range.len() > self.heap.header(buffer)?.items() {
            return Err(Stop);
        }
        let source = if string.0.is_pointer() { Some(View::of(&self.heap, string)?) } else { None };
        let source =
            source.map(|view| Ok::<_, Stop>((view, self.heap.header(view.buffer)?))).transpose()?;
        let rom: &[u8] = bytemuck::must_cast_slice(self.heap.rom());

        // The source is before the place written, after it, or not in RAM.
        let ram: &mut [u8] = bytemuck::must_cast_slice_mut(self.heap.ram_mut());
        let (before, rest) = ram.split_at_mut_checked(start).or_fault()?;
        let (target, after) = rest.split_at_mut_checked(end - start).or_fault()?;
        let text = match source {
            None => string.pooled_text(self.program),
            Some((view, header)) => {
                let shift = usize::from(header.is(Layout::Units));
                let first = view.buffer.first_byte() + (view.start << shift);
                let bytes = match first.checked_sub(4 * Address::ROM.index()) {
                    Some(first) => rom.get(first..),
                    None if first < start => before.get(first..),
                    None => after.get(first.wrapping_sub(end)..),
                };
                bytes.map(|bytes| Text::from_bytes(bytes, shift == 1))
            }
        };
        write_text(target, wide, text.and_then(|text| text.slice(range)).or_fault()?)
    }

    /// As [`Machine::copy_text`], for a part of any length.
    pub fn copy_text_paced(
        &mut self,
        buffer: Address,
        at: usize,
        string: Str,
        range: Range<usize>,
    ) -> Result<()> {
        self.paced(Pace::BULK, range.len(), &mut |machine, part| {
            machine.copy_text(
                buffer,
                at + part.start,
                string,
                range.start + part.start..range.start + part.end,
            )
        })
    }

    pub fn same_text(&mut self, left: Str, right: Str) -> Result<bool> {
        let (left_text, right_text) = (self.text(left)?, self.text(right)?);
        if left_text.len() != right_text.len() || left_text.len() <= Self::STEPS_PER_REDUCTION {
            return Ok(left_text == right_text);
        }
        Ok(self.compare_text(left, right)?.is_eq())
    }

    pub fn compare_text(&mut self, left: Str, right: Str) -> Result<Ordering> {
        let lengths = (self.text(left)?.len(), self.text(right)?.len());
        let found = self.fold_paced(
            Pace::BULK,
            lengths.0.min(lengths.1),
            right.0,
            &mut |machine, same, range| {
                let part = |string| machine.text(string)?.slice(range.clone()).or_fault();
                Ok(match part(left)?.cmp(&part(right)?) {
                    Ordering::Equal => Continue(same),
                    order => Break(Word::int(order as i32)),
                })
            },
        )?;
        Ok(if found.is_int() { found.to_int().cmp(&0) } else { lengths.0.cmp(&lengths.1) })
    }

    #[cold]
    pub fn string_too_long(&mut self) -> Stop {
        self.range_error("Invalid string length")
    }
}

/// Writes as many characters as fit, and says how many units they were.
pub fn encode_utf8<'b>(text: Text, buffer: &'b mut [u8]) -> (&'b str, usize) {
    let (mut filled, mut units) = (0, 0);
    for char in text.chars() {
        let Some(room) = buffer.get_mut(filled..filled + char.len_utf8()) else { break };
        filled += char.encode_utf8(room).len();
        units += char.len_utf16();
    }
    (buffer.get(..filled).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default(), units)
}

/// Writes `text` at the start of `target`.
pub fn write_text(target: &mut [u8], wide: bool, text: Text) -> Result<()> {
    let target = target.get_mut(..text.len() << usize::from(wide)).or_fault()?;
    match text {
        Text::Narrow(bytes) if wide => {
            target
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(bytes)
                .for_each(|(unit, &byte)| *unit = [byte, 0]);
        }
        Text::Wide(units) if !wide => {
            target.iter_mut().zip(units).for_each(|(byte, unit)| *byte = unit[0])
        }
        _ => target.get_mut(..text.bytes().len()).or_fault()?.copy_from_slice(text.bytes()),
    }
    Ok(())
}
