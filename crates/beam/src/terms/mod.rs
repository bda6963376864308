//! Reading and making terms, whose layout is in [`mote_isa::beam::term`].

mod atoms;
mod bits;
mod maps;
mod numbers;
mod order;
mod queue;

use core::hint::cold_path;

use bytemuck::{Pod, Zeroable};
use mote_heap::{Address, Header, Heap, Layout, Word};
use mote_isa::beam::term::{self, BOXED, LITERALS, NIL, PAIR, TEXT, TUPLE, class, kind};
use mote_isa::beam::{Constant, Types, Unit, atom};
use mote_kernel::Pid;

pub use self::atoms::key;
pub use self::bits::{Bits, read_bits, write_bits};
pub use self::maps::{Node, Rank};
pub use self::numbers::Number;
pub use self::order::Comparison;
pub use self::queue::Root;
use crate::stop::{OrStop, Result, Stop};

/// A word where it lies. Among a package's literals it need not be aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Stored([u8; 4]);

impl Stored {
    #[inline(always)]
    pub fn word(self) -> Word {
        Word(u32::from_le_bytes(self.0))
    }
}

/// A process's heap, together with the literals that it may point to.
pub struct Terms<'a> {
    pub heap: Heap<'a>,
    pub unit: &'a Unit<'a>,
}

/// A small integer that is not negative.
#[inline(always)]
pub fn index(word: Word) -> Option<usize> {
    (word.is_int() && word.to_int() >= 0).then(|| word.to_count())
}

/// Whether two words that differ may yet be the same term.
#[inline(always)]
pub fn may_be_same(left: Word, right: Word) -> bool {
    left.is_pointer() && right.is_pointer()
}

#[inline(always)]
pub fn pid_record(pid: Pid) -> [Word; 3] {
    let [generation, place] = pid.split().map(|part| Word::count(part as usize));
    [Header::record(class::PID, 2).0, generation, place]
}

pub fn boolean(word: Word) -> Option<bool> {
    [atom::FALSE, atom::TRUE].contains(&word).then_some(word == atom::TRUE)
}

impl<'a> Terms<'a> {
    pub const MOST_ELEMENTS: usize = (1 << 24) - 1;

    #[inline(always)]
    pub fn constant(unit: &Unit, constant: Constant) -> Option<Word> {
        match constant {
            Constant::Atom(key) => Some(term::atom(key)),
            Constant::Pooled(place) => {
                unit.literals.constants.get(usize::from(place)).map(|&it| Stored(it).word())
            }
        }
    }

    /// All from `at` to the end of the heap, or of the literals.
    #[inline(always)]
    fn onward(&self, at: Address) -> Option<&[Stored]> {
        match self.heap.ram().get(at.index()..) {
            Some(words) => Some(bytemuck::must_cast_slice(words)),
            None => self.literals_onward(at),
        }
    }

    #[inline(always)]
    fn literals_onward(&self, at: Address) -> Option<&'a [Stored]> {
        let place = at.0.wrapping_sub(LITERALS.0) as usize;
        self.unit.literals.words.get(place..).map(bytemuck::must_cast_slice)
    }

    #[inline(always)]
    pub fn words(&self, at: Address, length: usize) -> Option<&[Stored]> {
        self.onward(at)?.get(..length)
    }

    #[inline(always)]
    pub fn get(&self, at: Address) -> Option<Word> {
        self.heap.ram().get(at.index()).copied().or_else(|| {
            cold_path();
            self.literals_onward(at)?.first().map(|it| it.word())
        })
    }

    #[inline(always)]
    pub fn array<const N: usize>(&self, at: Address) -> Option<[Word; N]> {
        self.onward(at)?.first_chunk().map(|words: &[Stored; N]| words.map(Stored::word))
    }

    /// Copies words into the heap, from it or from the literals.
    pub fn copy(&mut self, from: Address, to: Address, length: usize) -> Result<()> {
        let Some(literals) = self.literals_onward(from) else {
            return Ok(self.heap.copy(from, to, length)?);
        };
        let room: &mut [Stored] = bytemuck::must_cast_slice_mut(self.heap.slice_mut(to, length)?);
        room.copy_from_slice(literals.get(..length).or_fault()?);
        Ok(())
    }

    /// The head and the tail.
    #[inline(always)]
    pub fn pair(&self, word: Word) -> Option<[Word; 2]> {
        word.has_tag(PAIR).then(|| self.split(word))?
    }

    /// The same, for a word that is known to be a pair.
    #[inline(always)]
    pub fn split(&self, pair: Word) -> Option<[Word; 2]> {
        let at = pair.address().index();
        match self.heap.ram().get(at..at + 2) {
            Some(&[head, tail]) => Some([head, tail]),
            _ => {
                cold_path();
                literal_pair(self.unit, pair.address())
            }
        }
    }

    /// The number of elements.
    #[inline(always)]
    pub fn arity(&self, word: Word) -> Option<usize> {
        word.has_tag(TUPLE).then(|| self.get(word.address()))?.map(|header| Header(header).items())
    }

    #[inline]
    pub fn tuple(&self, word: Word) -> Option<&[Stored]> {
        self.words(word.address() + 1, self.arity(word)?)
    }

    /// Changes an element of a tuple in the heap. They count from zero.
    #[inline]
    pub fn overwrite(&mut self, tuple: Word, index: usize, value: Word) -> Option<()> {
        self.arity(tuple).filter(|&arity| index < arity)?;
        self.heap.set(tuple.address() + 1 + index, value).ok()
    }

    #[inline(always)]
    pub fn boxed(&self, word: Word) -> Option<Header> {
        word.has_tag(BOXED).then(|| self.get(word.address()))?.map(Header)
    }

    /// Its class and its fields.
    #[inline]
    pub fn record(&self, word: Word) -> Option<(u8, &[Stored])> {
        let header = self.boxed(word).filter(|header| header.is(Layout::Record))?;
        Some((header.class(), self.words(word.address() + 1, header.fields())?))
    }

    /// The fields of a record of a class that has just so many.
    #[inline(always)]
    pub fn fields<const N: usize>(&self, word: Word, class: u8) -> Option<[Word; N]> {
        let (header, rest) =
            self.onward(word.address()).filter(|_| word.has_tag(BOXED))?.split_first()?;
        let is_class = Header(header.word()).with_flags(0) == Header::record(class, N as u8);
        rest.first_chunk().filter(|_| is_class).map(|words: &[Stored; N]| words.map(Stored::word))
    }

    pub fn pid(&self, word: Word) -> Option<Pid> {
        self.fields(word, class::PID).map(|parts| Pid::join(parts.map(|it| it.to_count() as u32)))
    }

    /// It is empty for a word that is no term.
    #[inline]
    pub fn type_of(&self, word: Word) -> Types {
        match word {
            _ if word.is_int() => Types::INTEGER,
            _ if word.has_tag(PAIR) => Types::PAIR,
            _ if word.has_tag(TUPLE) => Types::TUPLE,
            _ if word.has_tag(BOXED) => self.boxed_type(word).unwrap_or(Types::empty()),
            NIL => Types::NIL,
            atom::TRUE | atom::FALSE => Types::BOOLEAN,
            _ if word.payload(kind::ATOM).is_some() => Types::OTHER_ATOM,
            _ => Types::empty(),
        }
    }

    fn boxed_type(&self, word: Word) -> Option<Types> {
        let header = self.boxed(word)?;
        Some(match (header.layout(), header.class()) {
            (Layout::Bytes, _) => Types::BINARY,
            (Layout::Limbs, _) => Types::INTEGER,
            (Layout::Floats, _) => Types::FLOAT,
            (Layout::Record, class::MAP | class::BRANCH) => Types::MAP,
            (Layout::Record, class::FUN | class::EXPORT) => Types::FUN,
            (Layout::Record, class::PID) => Types::PID,
            (Layout::Record, class::REFERENCE) => Types::REFERENCE,
            (Layout::Record, class::NAME) => Types::OTHER_ATOM,
            _ if self.bits(word)?.len().is_multiple_of(8) => Types::BINARY,
            _ => Types::OTHER_BITS,
        })
    }

    #[inline(always)]
    pub fn cons(&mut self, head: Word, tail: Word) -> Result {
        Ok(Word::pointer(PAIR, self.heap.push([head, tail])?))
    }

    pub fn new_list(&mut self, elements: &[Word]) -> Result {
        elements.iter().rev().try_fold(NIL, |tail, &head| self.cons(head, tail))
    }

    pub fn new_tuple(&mut self, elements: &[Word]) -> Result {
        let at = self.new_object(Header::new(Layout::Tuple, elements.len()), elements)?;
        Ok(Word::pointer(TUPLE, at))
    }

    /// It has at most 255 fields.
    pub fn new_record(&mut self, class: u8, fields: &[Word]) -> Result {
        let at = self.new_object(Header::record(class, fields.len() as u8), fields)?;
        Ok(Word::pointer(BOXED, at))
    }

    pub fn new_pid(&mut self, pid: Pid) -> Result {
        Ok(Word::pointer(BOXED, self.heap.push(pid_record(pid))?))
    }

    /// The error `{tag, value}`.
    pub fn tagged_error(&mut self, tag: Word, value: Word) -> Stop {
        self.new_tuple(&[tag, value]).map_or_else(|stop| stop, Stop::Error)
    }

    #[inline]
    fn new_object(&mut self, header: Header, contents: &[Word]) -> Result<Address> {
        let (at, words) = self.heap.reserve(1 + contents.len())?;
        let (first, rest) = words.split_first_mut().or_fault()?;
        *first = header.0;
        rest.iter_mut().zip(contents).for_each(|(place, &word)| *place = word);
        Ok(at)
    }
}

#[inline(never)]
fn literal_pair(unit: &Unit, at: Address) -> Option<[Word; 2]> {
    let Some(place) = at.0.checked_sub(TEXT.0) else {
        let words = unit.literals.words.get(at.0.wrapping_sub(LITERALS.0) as usize..)?;
        return words.first_chunk().map(|words: &[_; 2]| words.map(|it| Stored(it).word()));
    };
    let &[head, next] = unit.literals.text.get(place as usize..)?.first_chunk()?;
    Some([Word::int(head.into()), if next == 0 { NIL } else { Word::pointer(PAIR, at + 1) }])
}
