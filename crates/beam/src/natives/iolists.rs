//! Joins a short iolist into a binary of just its size. The library appends a longer one piece by piece.

use mote_heap::Word;
use mote_isa::beam::atom;
use mote_isa::beam::term::NIL;

use crate::machine::Machine;
use crate::stop::Result;
use crate::terms::Terms;

const MOST_BYTES: usize = 256;
const MOST_STEPS: usize = 2 * MOST_BYTES;
const MOST_DEPTH: usize = 12;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn try_join(&mut self, iolist: Word) -> Result {
        let (mut room, mut steps) = ([0; MOST_BYTES], 0);
        let joined = self.terms.join(iolist, &mut room, &mut steps);
        self.charge(steps);
        joined.map_or(Ok(atom::UNDEFINED), |bytes| self.terms.new_binary(bytes))
    }
}

impl Terms<'_> {
    fn join<'r>(&self, mut next: Word, room: &'r mut [u8], steps: &mut usize) -> Option<&'r [u8]> {
        let (mut tails, mut depth, mut length) = ([NIL; MOST_DEPTH], 0, 0);
        while *steps < MOST_STEPS {
            *steps += 1;
            match self.pair(next) {
                Some([head, tail]) if head.is_int() => {
                    *room.get_mut(length)? = head.to_int().try_into().ok()?;
                    (next, length) = (tail, length + 1);
                }
                Some([head, tail]) => {
                    *tails.get_mut(depth)? = tail;
                    (next, depth) = (head, depth + 1);
                }
                None => {
                    let bytes = if next == NIL { &[] } else { self.bytes(next)? };
                    room.get_mut(length..length + bytes.len())?.copy_from_slice(bytes);
                    length += bytes.len();
                    let Some(outer) = depth.checked_sub(1) else { return room.get(..length) };
                    (next, depth) = (*tails.get(outer)?, outer);
                }
            }
        }
        None
    }
}
