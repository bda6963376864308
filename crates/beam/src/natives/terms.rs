//! The natives on lists, tuples, binaries and the parts of other terms.

use mote_heap::{Header, Layout, Word};
use mote_isa::beam::term::{BOXED, NIL, TUPLE, class};
use mote_isa::beam::{Types, atom};
use mote_kernel::Pid;

use crate::machine::Machine;
use crate::pace::PIECE;
use crate::stop::{BADARG, OrStop, Result};
use crate::terms::{Terms, index};

impl Terms<'_> {
    pub(super) fn element(&self, place: Word, tuple: Word) -> Option<Word> {
        self.tuple(tuple)?.get(index(place)?.wrapping_sub(1)).map(|it| it.word())
    }

    pub(super) fn binary_part(&mut self, binary: Word, start: Word, length: Word) -> Result {
        let (start, length) = (
            index(start).or_badarg()? as i32,
            Some(length).filter(|it| it.is_int()).or_badarg()?.to_int(),
        );
        let first = usize::try_from(start + length.min(0)).map_err(|_| BADARG)?;
        let [offset, length] =
            [first, length.unsigned_abs() as usize].map(|bytes| bytes.saturating_mul(8));
        self.new_slice(
            class::SLICE,
            self.binary(binary).and_then(|it| it.part(offset, length)).or_badarg()?,
        )
    }

    pub(super) fn node_of(&self, word: Word) -> Result {
        self.type_of(word)
            .intersects(Types::PID | Types::REFERENCE)
            .then_some(atom::NONODE)
            .or_badarg()
    }

    pub(super) fn parts(&mut self, word: Word) -> Result {
        let has_parts = self.type_of(word).intersects(Types::FUN | Types::PID | Types::REFERENCE);
        let header = self.boxed(word).filter(|_| has_parts).or_badarg()?;
        let tuple = Header::new(Layout::Tuple, 1 + header.fields());
        let tuple = self.heap.allocate(tuple, Word::count(header.class().into()))?;
        self.copy(word.address() + 1, tuple + 2, header.fields())?;
        Ok(Word::pointer(TUPLE, tuple))
    }

    pub(super) fn assemble(&mut self, parts: Word) -> Result {
        let (class, fields) = self.tuple(parts).and_then(<[_]>::split_first).or_badarg()?;
        let class = index(class.word()).and_then(|it| u8::try_from(it).ok()).or_badarg()?;
        let is_below = |word: Word, limit: u32| index(word).is_some_and(|it| it < limit as usize);
        let is_sound = match (class, fields) {
            (class::EXPORT, &[module, name, arity, _]) => {
                return self.new_export(module.word(), name.word(), arity.word());
            }
            (class::FUN, [function, captured @ ..]) => {
                let function = index(function.word()).and_then(|it| self.unit.function(it));
                function.is_some_and(|it| captured.len() <= it.arity.into())
            }
            (class::PID, [generation, place]) => {
                is_below(generation.word(), Pid::GENERATIONS) && is_below(place.word(), Pid::PLACES)
            }
            (class::REFERENCE, [high, low, owner]) => {
                let has_owner = owner.word() == NIL || self.pid(owner.word()).is_some();
                has_owner && index(high.word()).and(index(low.word())).is_some()
            }
            _ => false,
        };
        let count = u8::try_from(fields.len()).ok().filter(|_| is_sound).or_badarg()?;
        let record = self.heap.allocate(Header::record(class, count), NIL)?;
        self.copy(parts.address() + 2, record + 1, count.into())?;
        Ok(Word::pointer(BOXED, record))
    }
}

impl Machine<'_> {
    pub(super) fn length(&mut self, list: Word) -> Result {
        let (mut rest, mut length) =
            self.task.map_or((list, 0), |task| (task.object, task.progress.to_count()));
        while let Some([_, tail]) = self.terms.pair(rest) {
            (rest, length) = (tail, length + 1);
            if length % PIECE == 0 {
                self.pace(PIECE, rest, Word::count(length))?;
            }
        }
        self.charge(length % PIECE);
        if rest == NIL { Ok(Word::count(length)) } else { Err(BADARG) }
    }

    pub(super) fn make_tuple(&mut self, size: Word, element: Word) -> Result {
        let size = index(size).filter(|&size| size <= Terms::MOST_ELEMENTS).or_badarg()?;
        self.new_tuple_paced(size, &|terms, first, range| {
            Ok(terms.heap.fill(first + range.start, range.len(), element)?)
        })
    }

    pub(super) fn set_element(&mut self, place: Word, tuple: Word, value: Word) -> Result {
        let (size, _) =
            self.terms.arity(tuple).zip(self.terms.element(place, tuple)).or_badarg()?;
        let copy = self.new_tuple_paced(size, &|terms, first, range| {
            terms.copy(tuple.address() + 1 + range.start, first + range.start, range.len())
        })?;
        self.terms.overwrite(copy, place.to_count() - 1, value).map(|()| copy).or_fault()
    }
}
