//! BigInts. One of up to 24 bits is an immediate, and any other is the fewest limbs that hold it in
//! two's complement, so each has just one form.

mod operators;

use mote_heap::{Address, Header, Heap, Layout, Word};
use mote_number::{integer, long, natural};
use mote_package::Text;

use crate::machine::{Machine, OrFault, Result, Stop};
use crate::strings::Str;
use crate::value::{BOXED, Value, boxed, immediate};

#[derive(Clone, Copy, Debug)]
pub enum BigInt {
    /// Its one limb.
    Small(u32),
    Boxed(Address),
}

/// Flipped in an immediate's payload, so that zero is one bit away from `false` and one test finds both.
const FLIPPED: u32 = 2;
/// The longest whose digits the engine works out. The library does the rest, and can pause.
const SHORT_LIMBS: usize = 4;

impl BigInt {
    pub const ZERO: Value = Self::immediate(0);

    const fn immediate(limb: u32) -> Value {
        Value::word(Word::immediate(immediate::BIGINT, limb ^ FLIPPED))
    }

    fn of(heap: &Heap, value: Value) -> Option<BigInt> {
        let word = value.as_word()?;
        if word.has_tag(BOXED) {
            let is_limbs = heap.header(word.address()).ok()?.is(Layout::Limbs);
            return is_limbs.then_some(BigInt::Boxed(word.address()));
        }
        word.payload(immediate::BIGINT).map(|payload| BigInt::Small(extend(payload ^ FLIPPED)))
    }

    pub fn limbs<'h>(&'h self, heap: &'h Heap) -> Result<&'h [u32]> {
        match self {
            BigInt::Small(limb) => Ok(core::slice::from_ref(limb)),
            BigInt::Boxed(at) => Ok(bytemuck::must_cast_slice(heap.contents(*at)?)),
        }
    }
}

/// Spreads the sign of 24 bits over a limb.
fn extend(bits: u32) -> u32 {
    ((bits << 8) as i32 >> 8) as u32
}

fn as_immediate(trimmed: &[u32]) -> Option<Value> {
    let limb = integer::limb(trimmed, 0);
    (trimmed.len() <= 1 && extend(limb) == limb).then(|| BigInt::immediate(limb))
}

/// Fills the first slice from the other two.
type Writer<'w> = &'w mut dyn FnMut(&mut [u32], &[u32], &[u32]);

impl Machine<'_> {
    /// Lean firmware can tell from this that there are none, and links nothing that would handle one.
    #[inline(always)]
    pub fn as_bigint(&self, value: Value) -> Option<BigInt> {
        if self.program.profile.is_full() { BigInt::of(&self.heap, value) } else { None }
    }

    /// Whether it is a BigInt that only the library can turn into text.
    pub fn is_long_bigint(&self, value: Value) -> bool {
        self.as_bigint(value)
            .is_some_and(|it| it.limbs(&self.heap).is_ok_and(|limbs| limbs.len() > SHORT_LIMBS))
    }

    pub fn bigint_too_large(&mut self) -> Stop {
        self.range_error("Maximum BigInt size exceeded")
    }

    /// Copies limbs that are not in the heap.
    pub fn new_bigint(&mut self, limbs: &[u32]) -> Result {
        let limbs = integer::trimmed(limbs);
        as_immediate(limbs).map(Ok).unwrap_or_else(|| {
            self.build_bigint(limbs.len(), [BigInt::Small(0); 2], &mut |out, _, _| {
                integer::add(out, limbs, &[], false)
            })
        })
    }

    /// A literal, which is a string of its bytes, the lowest first. The rest are zero.
    pub fn load_bigint(&mut self, bytes: Value) -> Result {
        let string = self.as_string(bytes).or_fault()?;
        let text = self.text(string)?;
        if text.len() < 3 {
            return Ok(BigInt::immediate(limb_of(text, 0)));
        }
        let at = self.new_limbs(text.len() / 4 + 1)?;
        let (older, limbs) = self.heap.split_at(at)?;
        let text = string.text(&older, self.program)?;
        limbs.iter_mut().enumerate().for_each(|(index, limb)| limb.0 = limb_of(text, index));
        self.finish_bigint(at)
    }

    fn new_limbs(&mut self, length: usize) -> Result<Address> {
        self.charge(length);
        self.heap.allocate(Header::new(Layout::Limbs, length), Word(0))
    }

    fn write_limbs(&mut self, length: usize, from: [BigInt; 2], write: Writer) -> Result<Address> {
        let at = self.new_limbs(length)?;
        let (older, out) = self.heap.split_at(at)?;
        write(bytemuck::must_cast_slice_mut(out), from[0].limbs(&older)?, from[1].limbs(&older)?);
        Ok(at)
    }

    /// The BigInt that `write` puts in `length` limbs, of which two may be spare.
    pub fn build_bigint(&mut self, length: usize, from: [BigInt; 2], write: Writer) -> Result {
        if length > integer::MAX_LIMBS + 2 {
            return Err(self.bigint_too_large());
        }
        let at = self.write_limbs(length, from, write)?;
        self.finish_bigint(at)
    }

    /// Gives new limbs their one form. A collection will take back the spare ones.
    fn finish_bigint(&mut self, at: Address) -> Result {
        let limbs = integer::trimmed(bytemuck::must_cast_slice(self.heap.contents(at)?));
        match (as_immediate(limbs), limbs.len()) {
            (Some(small), _) => Ok(small),
            (_, length @ ..=integer::MAX_LIMBS) => {
                self.set_word(at, Header::new(Layout::Limbs, length).0)?;
                Ok(Value::word(boxed(at)))
            }
            _ => Err(self.bigint_too_large()),
        }
    }

    /// Does a piece of a multiplication or a division, and gives the result if that was the last.
    pub fn advance_bigint(&mut self, work: Address) -> Result<Option<Value>> {
        const FUEL: isize = Machine::STEPS_PER_CALL as isize;
        let mut fuel = FUEL;
        let limbs = bytemuck::must_cast_slice_mut(self.heap.contents_mut(work)?);
        let place = long::advance(limbs, &mut fuel);
        self.charge((FUEL - fuel) as usize);
        let Some(place) = place else { return Ok(None) };
        let at = self.new_limbs(place.len())?;
        self.heap.copy(work + 1 + place.start, at + 1, place.len())?;
        self.finish_bigint(at).map(Some)
    }

    /// In decimal. `None` for a long one.
    pub fn bigint_text(&mut self, bigint: BigInt) -> Result<Option<Str>> {
        let limbs = bigint.limbs(&self.heap)?;
        let (mut rest, mut text) = ([0; SHORT_LIMBS], [b'-'; 10 * SHORT_LIMBS]);
        let Some(rest) = rest.get_mut(..limbs.len()) else { return Ok(None) };
        integer::magnitude(rest, limbs);
        let mut count = usize::from(integer::is_negative(limbs));
        for digit in text.iter_mut().rev() {
            (*digit, count) = (b'0' + natural::divide(rest, 10) as u8, count + 1);
            if natural::trimmed(rest).is_empty() {
                break;
            }
        }
        self.charge(count * SHORT_LIMBS);
        self.new_latin1(text.get(text.len() - count..).or_fault()?).map(Some)
    }
}

fn limb_of(bytes: Text, index: usize) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes.get(4 * index + byte).unwrap_or(0) as u8))
}
