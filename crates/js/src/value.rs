//! The 64-bit values in registers, and how they become the heap's 32-bit words.

mod bits;

use mote_heap::{Address, Header, Heap, Layout, Stop, Tag, Word};
use mote_isa::well_known;
use mote_package::Key;

use self::bits::Bits;
use crate::bigint::BigInt;
use crate::object::Object;
use crate::single;

/// Points to a JavaScript object.
pub const OBJECT: Tag = Tag::First;
/// Points to a string, a symbol, a BigInt, or something of the engine's own. Its header tells which.
pub const BOXED: Tag = Tag::Second;
/// Points to a number that is no 31-bit integer. Registers hold the number, never the pointer.
pub const FLOAT: Tag = Tag::Third;

/// The kinds of immediate word.
pub mod immediate {
    pub const CONSTANT: u8 = 0;
    /// A well-known string or symbol, or a string of the package.
    pub const KEY: u8 = 1;
    /// A string in the library's pool, under its key. Below those it is lent, and past them a guest's.
    pub const FOREIGN_STRING: u8 = 2;
    pub const BIGINT: u8 = 8;
}

/// The constants come in pairs that differ in one bit, so that one test finds either.
pub mod constant {
    use super::{Word, immediate::CONSTANT};

    pub const UNDEFINED: Word = Word::immediate(CONSTANT, 0);
    pub const NULL: Word = Word::immediate(CONSTANT, 1);
    pub const FALSE: Word = Word::immediate(CONSTANT, 2);
    pub const TRUE: Word = Word::immediate(CONSTANT, 3);
    pub const HOLE: Word = Word::immediate(CONSTANT, 4);
    /// In a global's slot only: a script has declared it, and has yet to initialise it.
    pub const UNINITIALIZED: Word = Word::immediate(CONSTANT, 5);

    pub const PAIR_BIT: u32 = UNDEFINED.0 ^ NULL.0;
}

#[inline(always)]
pub const fn key_word(key: Key) -> Word {
    Word::immediate(immediate::KEY, key.0 as u32)
}

#[inline(always)]
pub const fn boxed(address: Address) -> Word {
    Word::pointer(BOXED, address)
}

/// | High half | Low half |
/// |---|---|
/// | [`INT`] | a 32-bit integer |
/// | [`WORD`], which is one more | a [`Word`] that is not a number |
/// | anything else | with the high half, the complement of a double |
///
/// The doubles that this leaves out are NaNs that arithmetic never makes. An integral number may
/// come either way, and only speed depends on which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(Bits);

/// The high half of an integer.
const INT: u32 = Bits::LEAST_HIGH;
/// The high half of a word.
pub const WORD: u32 = INT + 1;

const FLOAT_HEADER: Word = Header::new(Layout::Floats, 1).0;

impl Value {
    pub const UNDEFINED: Value = Value::word(constant::UNDEFINED);
    pub const NULL: Value = Value::word(constant::NULL);
    pub const FALSE: Value = Value::word(constant::FALSE);
    pub const TRUE: Value = Value::word(constant::TRUE);
    pub const HOLE: Value = Value::word(constant::HOLE);

    /// What a register holds. One that is all zeros holds the integer zero.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Value {
        Value(Bits::new(bits))
    }

    /// It may refuse a register that has never been written, and then takes less code.
    #[inline(always)]
    pub fn from_written_bits(bits: u64) -> Option<Value> {
        Bits::exact(bits).map(Value)
    }

    #[inline(always)]
    pub const fn from_halves(high: u32, low: u32) -> Value {
        Value::from_bits((high as u64) << 32 | low as u64)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0.get()
    }

    #[inline(always)]
    pub const fn high(self) -> u32 {
        (self.bits() >> 32) as u32
    }

    #[inline(always)]
    pub const fn low(self) -> u32 {
        self.bits() as u32
    }

    #[inline(always)]
    pub const fn int(value: i32) -> Value {
        Value::from_halves(INT, value as u32)
    }

    /// For the result of arithmetic. Bits from elsewhere go through [`Value::number`].
    #[inline(always)]
    pub fn double(value: f64) -> Value {
        if single::ENABLED { single::nearest(value) } else { Value::from_bits(!value.to_bits()) }
    }

    /// Any double at all, as an integer if it is one.
    pub fn number(value: f64) -> Value {
        match exact_int(value) {
            Some(int) => Value::int(int),
            None if value.is_nan() => Value::double(f64::NAN),
            None => Value::double(value),
        }
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn unsigned(value: u32) -> Value {
        i32::try_from(value).map_or_else(|_| Value::double(value.into()), Value::int)
    }

    #[inline(always)]
    pub const fn bool(value: bool) -> Value {
        Value::word(Word(constant::FALSE.0 | (value as u32 * constant::PAIR_BIT)))
    }

    /// For a word that is known not to be a number. Any other goes through [`Value::load`].
    #[inline(always)]
    pub const fn word(word: Word) -> Value {
        Value::from_halves(WORD, word.0)
    }

    #[inline(always)]
    pub const fn key(key: Key) -> Value {
        Value::word(key_word(key))
    }

    #[cfg_attr(all(target_os = "none", feature = "fast"), inline)]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn load(heap: &Heap, word: Word) -> Result<Value, Stop> {
        Value::load_with(heap, word, |at| heap.array(at + 1).ok()).ok_or(Stop)
    }

    /// The same with no call, unless it is a number in ROM.
    #[inline(always)]
    pub fn load_from_ram(heap: &Heap, word: Word) -> Option<Value> {
        Value::load_with(heap, word, |at| {
            heap.ram().get(at.index() + 1..at.index() + 3)?.first_chunk().copied()
        })
    }

    #[inline(always)]
    fn load_with(
        heap: &Heap,
        word: Word,
        halves: impl Fn(Address) -> Option<[Word; 2]>,
    ) -> Option<Value> {
        if word.is_int() {
            Some(Value::int(word.to_int()))
        } else if !word.has_tag(FLOAT) {
            Some(Value::word(word))
        } else if single::ENABLED {
            single::load(heap, word.address()).ok()
        } else {
            halves(word.address()).map(|[low, high]| Value::from_halves(!high.0, !low.0))
        }
    }

    /// The word that stands for this value in the heap, which for some numbers allocates.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn store(self, heap: &mut Heap) -> Result<Word, Stop> {
        if let Some(number) = single::held_in(self) {
            return single::store(number, heap);
        }
        let number = match self.high() {
            INT => match Word::try_int(self.low() as i32) {
                Some(word) => return Ok(word),
                None => f64::from(self.low() as i32),
            },
            WORD => return Ok(Word(self.low())),
            _ => f64::from_bits(!self.bits()),
        };
        let [low, high]: [Word; 2] = bytemuck::must_cast(number);
        let (at, words) = heap.reserve(3)?;
        *words.first_chunk_mut().ok_or(Stop)? = [FLOAT_HEADER, low, high];
        Ok(Word::pointer(FLOAT, at))
    }

    #[inline(always)]
    pub const fn as_int(self) -> Option<i32> {
        if self.high() == INT { Some(self.low() as i32) } else { None }
    }

    /// The integer in a register, if one has been written there.
    #[inline(always)]
    pub const fn int_in(register: u64) -> Option<i32> {
        if register >> 32 == INT as u64 { Some(register as i32) } else { None }
    }

    #[inline(always)]
    pub const fn both_ints(self, other: Value) -> Option<(i32, i32)> {
        if self.high() == INT && other.high() == INT {
            Some((self.low() as i32, other.low() as i32))
        } else {
            None
        }
    }

    #[inline(always)]
    pub const fn as_word(self) -> Option<Word> {
        if self.high() == WORD { Some(Word(self.low())) } else { None }
    }

    #[inline(always)]
    pub fn as_number(self) -> Option<f64> {
        // On a chip a double comes back in registers, and an option of one does not.
        if cfg!(feature = "fast") && !single::ENABLED && self.high() > WORD {
            return Some(f64::from_bits(!self.bits()));
        } else if cfg!(target_os = "none") {
            return (self.high() != WORD).then(|| self.to_double());
        }
        self.number_inside()
    }

    #[inline(never)]
    fn to_double(self) -> f64 {
        self.number_inside().unwrap_or(f64::NAN)
    }

    #[inline(always)]
    fn number_inside(self) -> Option<f64> {
        if let Some(number) = single::held_in(self) {
            return Some(number.into());
        }
        match self.high() {
            high if high > WORD => Some(f64::from_bits(!self.bits())),
            WORD => None,
            _ => Some(f64::from(self.low() as i32)),
        }
    }

    /// A number's whole part, or the nearest that the type holds.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn as_whole(self) -> Option<u64> {
        self.as_number().map(|number| number as u64)
    }

    /// The same in 32 bits.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn as_length(self) -> Option<u32> {
        self.as_whole().map(|whole| whole.try_into().unwrap_or(u32::MAX))
    }

    /// The 32-bit integer that this number is equal to, however it is held.
    pub fn as_exact_int(self) -> Option<i32> {
        self.as_int().or_else(|| exact_int(self.as_number()?))
    }

    /// The same, unless it is negative.
    #[inline]
    pub fn as_index(self) -> Option<usize> {
        self.as_exact_int()?.try_into().ok()
    }

    #[inline(always)]
    pub const fn as_object(self) -> Option<Object> {
        // With wide registers, rotating the tag to the top lets one comparison test the high half too.
        let is_object = if cfg!(target_pointer_width = "64") {
            (self.bits() ^ (WORD as u64) << 32).rotate_right(3) < 1 << 29
        } else {
            self.high() == WORD && Word(self.low()).has_tag(OBJECT)
        };
        if is_object { Some(Object(Word(self.low()).address())) } else { None }
    }

    #[inline(always)]
    pub const fn is_object(self) -> bool {
        self.as_object().is_some()
    }

    /// Where a [`BOXED`] pointer leads.
    #[inline(always)]
    pub fn as_boxed(self) -> Option<Address> {
        self.as_word().filter(|word| word.has_tag(BOXED)).map(Word::address)
    }

    #[inline(always)]
    pub const fn is_nullish(self) -> bool {
        self.high() == WORD && self.low() | constant::PAIR_BIT == constant::NULL.0
    }

    #[inline(always)]
    pub const fn is_bool(self) -> bool {
        self.high() == WORD && self.low() | constant::PAIR_BIT == constant::TRUE.0
    }

    /// This needs no heap, because the empty string is always its well-known key, and `0n` an immediate.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn is_truthy(self) -> bool {
        if let Some(number) = single::held_in(self) {
            return number.abs() > 0.0;
        }
        match self.high() {
            WORD => {
                self != Value::FALSE
                    && self != BigInt::ZERO
                    && !self.is_nullish()
                    && self != Value::key(well_known::EMPTY)
            }
            INT => self.low() != 0,
            _ => (1..=f64::INFINITY.to_bits()).contains(&(!self.bits() << 1 >> 1)),
        }
    }
}

impl Default for Value {
    fn default() -> Value {
        Value::int(0)
    }
}

/// Negative zero is not an integer.
#[cfg_attr(target_os = "none", inline(never))]
fn exact_int(value: f64) -> Option<i32> {
    // Without hardware for doubles, a cast takes three comparisons besides.
    let int = if cfg!(target_os = "none") { mote_number::to_int32(value) } else { value as i32 };
    Some(int).filter(|&int| f64::from(int).to_bits() == value.to_bits())
}

/// Shows the collector the words among a stack's registers. To it, a frame's link is a double.
pub fn visit_stack(stack: &mut [u64], visit: &mut dyn FnMut(Word) -> Word) {
    for register in stack {
        if let Some(word) = Value::from_bits(*register).as_word() {
            *register = Value::word(visit(word)).bits();
        }
    }
}
