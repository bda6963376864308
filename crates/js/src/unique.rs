//! The weak set that gives each shape, and each name made at run time, a single identity.
//!
//! It is a weak vector: the number of buckets ever filled, then a power of two of buckets. Nothing
//! in it hashes by address, so a collection only leaves gaps where members have died.

use mote_heap::{Address, Header, Layout, Word};

use crate::machine::{Machine, OrFault, Result, Root};
use crate::pace::Pace;
use crate::value::{boxed, constant};

const FILLED: usize = 1;
const BUCKETS: usize = 2;
const FREE: Word = Word::ZERO;

impl Machine<'_> {
    fn unique_buckets(&self) -> Result<&[Word]> {
        match self.root(Root::Unique)? {
            constant::HOLE => Ok(&[]),
            set => self.heap.contents(set.address())?.get(1..).or_fault(),
        }
    }

    pub fn find_unique(
        &mut self,
        hash: u32,
        matches: &dyn Fn(&mut Machine, Word) -> Result<bool>,
    ) -> Result<Option<Word>> {
        for bucket in probes(hash, self.unique_buckets()?.len()) {
            match self.unique_buckets()?.get(bucket).copied().or_fault()? {
                FREE => break,
                Word::CLEARED => {}
                member if matches(self, member)? => return Ok(Some(member)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Adds what [`Machine::find_unique`] did not find.
    pub fn add_unique(&mut self, member: Word) -> Result<()> {
        let size = self.unique_buckets()?.len();
        let mut set = self.root(Root::Unique)?.address();
        if size == 0 || self.word_at(set + FILLED)?.to_count() >= size / 4 * 3 {
            set = self.rebuild_unique(set, size)?;
        }
        self.place_unique(set, member)
    }

    fn rebuild_unique(&mut self, old: Address, old_size: usize) -> Result<Address> {
        let member = |machine: &Machine, bucket| {
            Ok(Some(machine.word_at(old + BUCKETS + bucket)?)
                .filter(|&word| word != FREE && word != Word::CLEARED))
        };
        let tasks = self.tasks;
        let members = self.count_paced(old_size, &|machine, bucket| {
            member(machine, bucket).map(|it| it.is_some())
        })?;
        let size = (members * 2).next_power_of_two().max(8);
        let set = self.allocate_paced(
            Header::new(Layout::Weak, 1 + size),
            FREE,
            Pace::SEARCH.is_long(old_size),
        )?;
        self.paced(Pace::SEARCH, old_size, &mut |machine, mut buckets| {
            buckets.try_for_each(|bucket| {
                member(machine, bucket)?.map_or(Ok(()), |it| machine.place_unique(set, it))
            })
        })?;
        self.set_root(Root::Unique, boxed(set))?;
        self.forget_tasks(tasks)?;
        Ok(set)
    }

    fn place_unique(&mut self, set: Address, member: Word) -> Result<()> {
        let hash = self.stable_hash(member)?;
        let (filled, buckets) = self.heap.contents_mut(set)?.split_first_mut().or_fault()?;
        let free = probes(hash, buckets.len()).find(|&bucket| buckets.get(bucket) == Some(&FREE));
        *free.and_then(|bucket| buckets.get_mut(bucket)).or_fault()? = member;
        *filled = Word::count(filled.to_count() + 1);
        Ok(())
    }
}

/// Every bucket of a power of two of them once, starting at the one for `hash`. The strides grow,
/// which breaks up the runs of full buckets.
pub fn probes(hash: u32, buckets: usize) -> impl Iterator<Item = usize> {
    let mut bucket = scatter(hash) as usize;
    (0..buckets).map(move |stride| {
        bucket = bucket.wrapping_add(stride);
        bucket & (buckets - 1)
    })
}

/// Lets every bit of `hash` reach the low ones.
pub fn scatter(hash: u32) -> u32 {
    let product = hash.wrapping_mul(0x9e37_79b1);
    product ^ product >> 15
}
