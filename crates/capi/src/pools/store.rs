//! The pools themselves. They only grow, so what they have given out stays good.

use core::cell::Cell;
use core::ffi::c_char;
use core::{fmt, iter};

use motevm::{Lender, Loan, Value};

use super::{MOTE_MOST_LOANS, MOTE_MOST_STRINGS, mote_pool_sizes_t};
use crate::carving::{Carver, bytes_for};
use crate::status::*;

const _: () = assert!(MOTE_MOST_LOANS == Loan::BYTES_KEYS);
const _: () = assert!(MOTE_MOST_LOANS + MOTE_MOST_STRINGS == Loan::TEXT_KEYS);

/// Items by key, in the order in which they came.
struct Pool<T: 'static> {
    items: &'static [Cell<T>],
    count: Cell<u16>,
}

impl<T: Copy> Pool<T> {
    fn new(capacity: u16, fill: T, buffer: &mut Carver) -> Result<Self> {
        let items = Cell::from_mut(buffer.filled(capacity.into(), fill)?).as_slice_of_cells();
        Ok(Pool { items, count: Cell::new(0) })
    }

    fn get(&self, key: u16) -> Option<T> {
        self.items.get(usize::from(key)).filter(|_| key < self.count.get()).map(Cell::get)
    }

    fn find(&self, test: impl Fn(T) -> bool) -> Option<u16> {
        (0..self.count.get()).find(|&key| self.get(key).is_some_and(&test))
    }

    /// The item is made only if there is room for it.
    fn push(&self, item: impl FnOnce() -> Result<T>) -> Result<u16> {
        let place = self.items.get(usize::from(self.count.get()));
        place.ok_or(Failure::new(MOTE_ERR_FULL, "the pool is full"))?.set(item()?);
        Ok(self.count.replace(self.count.get() + 1))
    }
}

#[derive(Clone, Copy)]
struct Entry {
    /// A NUL follows it.
    text: &'static str,
    /// The key of the string before it in its bucket.
    older: u16,
}

const NO_KEY: u16 = u16::MAX;

pub(crate) struct Pools {
    strings: Pool<Entry>,
    /// The key of the newest string with each hash.
    buckets: &'static [Cell<u16>],
    unused_text: Cell<&'static mut [u8]>,
    numbers: Pool<Value>,
    loans: Pool<Loan<'static>>,
}

impl mote_pool_sizes_t {
    pub(crate) fn bytes(self) -> usize {
        bytes_for::<Entry>(self.strings.into())
            + bytes_for::<u16>(self.strings.into())
            + bytes_for::<u8>(self.text_bytes.into())
            + bytes_for::<Value>(self.numbers.into())
            + bytes_for::<Loan>(self.loans.into())
    }
}

impl Pools {
    pub fn new(sizes: mote_pool_sizes_t, buffer: &mut Carver) -> Result<Pools> {
        if sizes.strings > MOTE_MOST_STRINGS || sizes.loans > MOTE_MOST_LOANS {
            return Err(Failure::of(MOTE_ERR_ARGUMENT));
        }
        Ok(Pools {
            strings: Pool::new(sizes.strings, Entry { text: "", older: NO_KEY }, buffer)?,
            buckets: Cell::from_mut(buffer.filled(sizes.strings.into(), NO_KEY)?)
                .as_slice_of_cells(),
            unused_text: Cell::new(buffer.filled(sizes.text_bytes.into(), 0)?),
            numbers: Pool::new(sizes.numbers, Value::UNDEFINED, buffer)?,
            loans: Pool::new(sizes.loans, Loan::Bytes(&[]), buffer)?,
        })
    }

    /// If the text is new, `keep` gives the same where it will stay, with a NUL after it.
    pub fn add_string(
        &self,
        text: &str,
        keep: impl FnOnce() -> Result<&'static str>,
    ) -> Result<u16> {
        let fnv = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = text.bytes().fold(0x811c_9dc5, fnv) as usize;
        let bucket = hash.checked_rem(self.buckets.len()).and_then(|at| self.buckets.get(at));
        let newest = bucket.map_or(NO_KEY, Cell::get);
        let entry = |key| Some((key, self.strings.get(key)?));
        let mut chain = iter::successors(entry(newest), |(_, it)| entry(it.older));
        if let Some((key, _)) = chain.find(|(_, it)| it.text == text) {
            return Ok(key);
        }
        let key = self.strings.push(|| Ok(Entry { text: keep()?, older: newest }))?;
        bucket.into_iter().for_each(|bucket| bucket.set(key));
        Ok(key)
    }

    /// The room starts as zeros, so a NUL follows the copy.
    pub fn copy(&self, text: &str) -> Result<&'static str> {
        const FULL: Failure = Failure::new(MOTE_ERR_FULL, "the pool has no room for the text");
        let mut unused = self.unused_text.take();
        let room = unused.split_off_mut(..=text.len());
        self.unused_text.set(unused);
        let copy = room.and_then(|room| room.get_mut(..text.len())).ok_or(FULL)?;
        copy.copy_from_slice(text.as_bytes());
        str::from_utf8(copy).map_err(|_| FULL)
    }

    pub fn add_number(&self, number: f64) -> Result<u16> {
        let number = Value::number(number);
        self.numbers.find(|it| it == number).map_or_else(|| self.numbers.push(|| Ok(number)), Ok)
    }

    pub fn add_loan(&self, loan: Loan<'static>) -> Result<u16> {
        let is_same = |other| match (loan, other) {
            (Loan::Bytes(one), Loan::Bytes(other)) => core::ptr::eq(one, other),
            (Loan::Shared(one), Loan::Shared(other)) => core::ptr::eq(one, other),
            _ => false,
        };
        self.loans.find(is_same).map_or_else(|| self.loans.push(|| Ok(loan)), Ok)
    }

    pub fn string(&self, key: i32) -> Result<*const c_char> {
        look_up(&self.strings, key).map(|entry| entry.text.as_ptr().cast())
    }

    pub fn number(&self, key: i32) -> Result<Value> {
        look_up(&self.numbers, key)
    }

    /// To the runtime all are loans, and the strings come after the bytes.
    pub fn lender_key_of_string(&self, key: i32) -> Result<u16> {
        look_up(&self.strings, key).map(|_| MOTE_MOST_LOANS + key as u16)
    }

    pub fn lender_key_of_bytes(&self, key: i32) -> Result<u16> {
        look_up(&self.loans, key).map(|_| key as u16)
    }
}

fn look_up<T: Copy>(pool: &Pool<T>, key: i32) -> Result<T> {
    let item = u16::try_from(key).ok().and_then(|key| pool.get(key));
    item.ok_or(Failure::argument("the key is not in the pool"))
}

impl Lender for Pools {
    fn loan(&self, key: u16) -> Option<Loan<'_>> {
        match key.checked_sub(MOTE_MOST_LOANS) {
            Some(key) => self.strings.get(key).map(|entry| Loan::Text(entry.text)),
            None => self.loans.get(key),
        }
    }
}

impl fmt::Debug for Pools {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Pools")
    }
}
