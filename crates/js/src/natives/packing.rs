//! Primitives as a run of words that means the same in every process of an app.
//!
//! A word that points nowhere stands for itself. Any other is followed by a copy of its
//! object, which holds no pointers. `library/support/packing.js` makes whole values of these.

use mote_heap::{Address, Header, Layout, Word};

use super::bytes;
use crate::machine::{Machine, OrFault, Result};
use crate::object::Object;
use crate::pace::Pace;
use crate::value::{Value, boxed, constant, immediate};

/// A stream's slots: its bytes, and how many words of them have been written or read.
const BYTES: usize = 0;
const POSITION: usize = 1;

pub fn pack(machine: &mut Machine, stream: Object, value: Value) -> Result<()> {
    // A guest's strings are numbered for one process only.
    let is_shared = |word: Word| word.payload(immediate::KEY).is_some();
    if let Some(string) = machine.as_string(value).filter(|string| !is_shared(string.0)) {
        let text = machine.text(string)?;
        let layout = if text.is_wide() { Layout::Units } else { Layout::Bytes };
        let (header, length) = (Header::new(layout, text.len()), text.len());
        return append(machine, stream, string.0, Some(header), &mut |machine, copy| {
            machine.copy_text_paced(copy, 0, string, 0..length)
        });
    }
    let word = machine.store(value)?;
    if !word.is_pointer() {
        return append(machine, stream, word, None, &mut |_, _| Ok(()));
    }
    let header = bytes::header(machine, word.address())?;
    append(machine, stream, word, Some(header), &mut |machine, copy| {
        machine.paced(Pace::BULK, header.size() - 1, &mut |machine, words| {
            let place = |object: Address| (object + words.start).first_byte();
            machine.copy_bytes(place(word.address()), place(copy), 4 * words.len())
        })
    })
}

fn append(
    machine: &mut Machine,
    stream: Object,
    word: Word,
    header: Option<Header>,
    fill: &mut dyn FnMut(&mut Machine, Address) -> Result<()>,
) -> Result<()> {
    let slots = machine.internal(stream, POSITION).and(machine.internal(stream, BYTES))?;
    let [mut bytes, position] = machine.heap.array(slots)?;
    let (start, end) =
        (position.to_count(), position.to_count() + 1 + header.map_or(0, Header::size));
    if bytes == constant::UNDEFINED || machine.heap.header(bytes.address())?.items() < end {
        let (tasks, size) = (machine.tasks, Header::new(Layout::Limbs, end + start / 2 + 8));
        let roomier = machine.allocate_paced(size, Word(0), Pace::BULK.is_long(start))?;
        if start > 0 {
            machine.copy_paced(bytes.address() + 1, roomier + 1, start)?;
        }
        bytes = boxed(roomier);
        machine.set_word(slots, bytes)?;
        machine.forget_tasks(tasks)?;
    }
    let at = bytes.address() + 1 + start;
    match header {
        None => machine.set_word(at, word)?,
        Some(header) => {
            let pointer =
                if word.is_pointer() { word.moved_to(Address(0)) } else { boxed(Address(0)) };
            machine.heap.write(at, &[pointer, header.0])?;
            fill(machine, at + 1)?;
        }
    }
    machine.set_word(slots + POSITION, Word::count(end))
}

pub fn unpack(machine: &mut Machine, stream: Object) -> Result {
    let slots = machine.internal(stream, POSITION).and(machine.internal(stream, BYTES))?;
    let [bytes, position] = machine.heap.array(slots)?;
    let mut word = *machine.heap.contents(bytes.address())?.get(position.to_count()).or_fault()?;
    let mut size = 1;
    if word.is_pointer() {
        let source = bytes.address() + 2 + position.to_count();
        let header =
            Some(machine.heap.header(source)?).filter(|it| !it.holds_words()).or_fault()?;
        let copy = machine.allocate_paced(header, Word(0), false)?;
        machine.copy_paced(source + 1, copy + 1, header.size() - 1)?;
        (word, size) = (word.moved_to(copy), 1 + header.size());
    }
    machine.set_word(slots + POSITION, Word::count(position.to_count() + size))?;
    machine.load(word)
}
