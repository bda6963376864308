//! Who owns each chunk of the arena, and the lists that some chunks hold.

use bytemuck::{Pod, Zeroable};
use mote_heap::{Error, Stop};

use crate::arena::{Chunk, footprint};
use crate::{Checked, Index, Kernel, Result};

/// The kernel's own lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Apps,
    Processes,
    Names,
    Claims,
    /// The text of the firmware's last call that threw.
    Error,
}

/// The chunks that a process may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Block,
    /// Once the process has ended, this holds the text of its reason.
    Mailbox,
    Ties,
    Name,
    Foreign,
    /// What the engine has loaded for this process alone.
    Code,
    /// What it has asked of the store, or the answer.
    Request,
}

impl Table {
    pub const COUNT: usize = Table::Error as usize + 1;
}

impl Role {
    pub const COUNT: usize = Role::Request as usize + 1;
}

/// `process:24 role:8`, where a role past the last is a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner(u32);

impl From<Table> for Owner {
    fn from(table: Table) -> Owner {
        Owner(Role::COUNT as u32 + table as u32)
    }
}

impl Owner {
    pub fn of(process: Index, role: Role) -> Owner {
        Owner(process.0 << 8 | role as u32)
    }

    fn part(self) -> usize {
        self.0 as u8 as usize
    }

    pub fn process(self) -> Option<Index> {
        (self.part() < Role::COUNT).then_some(Index(self.0 >> 8))
    }
}

/// The first slot of a list. The items follow it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub length: u32,
    /// For the list's user.
    pub note: u32,
}

impl Kernel<'_> {
    #[inline]
    fn place(&mut self, owner: Owner) -> Checked<&mut Chunk> {
        match owner.process() {
            Some(process) => self.record(process)?.chunks.get_mut(owner.part()),
            None => self.state.tables.get_mut(owner.part() - Role::COUNT),
        }
        .ok_or(Stop)
    }

    #[inline]
    pub(crate) fn chunk(&mut self, owner: Owner) -> Checked<Chunk> {
        self.place(owner).copied()
    }

    pub(crate) fn contents(&mut self, owner: Owner) -> Checked<&mut [u64]> {
        self.chunk(owner).map(|chunk| self.arena.get_mut(chunk))
    }

    /// Sets a chunk's size if there is free memory for it. Chunks may move, but no block collects.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn set_size(&mut self, owner: Owner, size: usize) -> Result<()> {
        match self.chunk(owner)? {
            Chunk::NONE if size == 0 => Ok(()),
            chunk => self.resize(owner, chunk, size),
        }
    }

    #[inline(never)]
    fn resize(&mut self, owner: Owner, chunk: Chunk, size: usize) -> Result<()> {
        let (old, new) = (footprint(self.arena.size(chunk)), footprint(size));
        if new > old && new - old > self.headroom(owner.process())? {
            return Err(Error::Full);
        }
        match self.arena.resize(chunk, size, owner.0) {
            Err(Error::Full) => {
                self.arena.slide(chunk, size, owner.0)?;
                self.find_chunks_again()?;
            }
            moved => *self.place(owner)? = moved?,
        }
        if let Some(process) = owner.process() {
            let app = self.app_of(process)?;
            app.used = app.used + new as u32 - old as u32;
        }
        self.charge(old.abs_diff(new).min(old) / 2);
        self.statistics.peak_bytes = self.statistics.peak_bytes.max(self.bytes_in_use() as u32);
        Ok(())
    }

    /// As [`Self::set_size`], but blocks first give up their spare room if they must.
    pub(crate) fn demand(&mut self, owner: Owner, size: usize) -> Result<()> {
        let old = self.contents(owner)?.len();
        self.squeeze(owner.process(), footprint(size).saturating_sub(footprint(old)), None)?;
        self.set_size(owner, size)
    }

    /// The tables come first, since one of them is the way to the rest.
    fn find_chunks_again(&mut self) -> Result<()> {
        for wants_tables in [true, false] {
            let mut chunk = Chunk::NONE;
            while let Some((next, owner)) = self.arena.after(chunk) {
                chunk = next;
                if Owner(owner).process().is_none() == wants_tables {
                    *self.place(Owner(owner))? = chunk;
                }
            }
        }
        self.charge(self.arena.used());
        Ok(())
    }

    pub(crate) fn head(&mut self, owner: Owner) -> Checked<Option<&mut Head>> {
        Ok(self.contents(owner)?.first_mut().map(bytemuck::must_cast_mut))
    }

    pub(crate) fn list<T: Pod>(&mut self, owner: impl Into<Owner>) -> Checked<&mut [T]> {
        self.contents(owner.into()).and_then(items)
    }

    /// The same for a table, more quickly.
    #[inline]
    pub(crate) fn table<T: Pod>(&mut self, table: Table) -> Checked<&mut [T]> {
        items(self.arena.get_mut(self.state.tables[table as usize]))
    }

    /// One item of a table, more quickly still.
    #[inline]
    pub(crate) fn entry<T: Pod>(&mut self, table: Table, position: u32) -> Checked<&mut T> {
        let (start, size) = (self.state.tables[table as usize].start(), size_of::<T>() / 8);
        let head: Head = bytemuck::must_cast(*self.arena.slots.get(start).ok_or(Stop)?);
        if start == 0 || position >= head.length {
            return Err(Stop);
        }
        let at = start + 1 + position as usize * size;
        let slots = self.arena.slots.get_mut(at..at + size).ok_or(Stop)?;
        bytemuck::try_from_bytes_mut(bytemuck::must_cast_slice_mut(slots)).map_err(|_| Stop)
    }

    /// Makes sure that one more item of so many slots can be added without failing. Blocks may collect.
    fn reserve_slots(&mut self, owner: Owner, item: usize) -> Result<()> {
        let length = self.head(owner)?.map_or(0, |head| head.length);
        let size = 1 + (length as usize + 1) * item;
        if self.contents(owner)?.len() < size {
            #[cfg(feature = "testing")]
            self.count_allocation();
            let roomy = size + length as usize / 4 * item;
            self.set_size(owner, roomy).or_else(|_| self.demand(owner, size))?;
            if let Some(head) = self.head(owner)?.filter(|_| length == 0) {
                *head = Head::zeroed();
            }
        }
        Ok(())
    }

    /// Blocks may collect.
    pub(crate) fn push<T: Pod>(&mut self, owner: impl Into<Owner>, item: T) -> Result<()> {
        let slots = self.lengthen(owner.into(), size_of::<T>() / 8)?;
        let items = bytemuck::try_cast_slice_mut(slots).unwrap_or_default();
        *items.first_mut().ok_or(Error::Fault)? = item;
        Ok(())
    }

    /// Adds an item of so many slots, and gives them.
    #[inline(never)]
    fn lengthen(&mut self, owner: Owner, item: usize) -> Result<&mut [u64]> {
        self.reserve_slots(owner, item)?;
        let head = self.head(owner)?.ok_or(Error::Fault)?;
        let start = 1 + head.length as usize * item;
        head.length += 1;
        self.contents(owner)?.get_mut(start..start + item).ok_or(Error::Fault)
    }

    /// The last item takes its place.
    pub(crate) fn swap_remove<T: Pod>(&mut self, owner: impl Into<Owner>, at: usize) -> Result<T> {
        let owner = owner.into();
        let items = self.list::<T>(owner)?;
        let (last, length) = (*items.last().ok_or(Error::Fault)?, items.len() - 1);
        let removed = core::mem::replace(items.get_mut(at).ok_or(Error::Fault)?, last);
        self.truncate::<T>(owner, length).map(|()| removed)
    }

    pub(crate) fn truncate<T: Pod>(
        &mut self,
        owner: impl Into<Owner>,
        length: usize,
    ) -> Result<()> {
        self.truncate_slots(owner.into(), length, size_of::<T>() / 8)
    }

    fn truncate_slots(&mut self, owner: Owner, length: usize, item: usize) -> Result<()> {
        let Some(head) = self.head(owner)? else { return Ok(()) };
        head.length = length as u32;
        if 2 * length * item >= self.contents(owner)?.len() {
            return Ok(());
        }
        self.set_size(owner, if length == 0 { 0 } else { 1 + length * item })
    }

    /// Fills a chunk with a short text. Blocks may collect.
    pub(crate) fn set_text(&mut self, owner: Owner, text: &str) -> Result<()> {
        self.demand(owner, (1 + text.len()).div_ceil(8))?;
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(self.contents(owner)?);
        let (length, rest) = bytes.split_first_mut().ok_or(Error::Fault)?;
        *length = text.len().try_into().map_err(|_| Error::TooLarge)?;
        rest.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte);
        Ok(())
    }

    /// Empty if there is no such chunk.
    pub(crate) fn text(&mut self, owner: Owner) -> Checked<&str> {
        let bytes: &[u8] = bytemuck::must_cast_slice(self.contents(owner)?);
        let Some((&length, rest)) = bytes.split_first() else { return Ok("") };
        rest.get(..length.into()).and_then(|text| str::from_utf8(text).ok()).ok_or(Stop)
    }
}

#[inline]
fn items<T: Pod>(list: &mut [u64]) -> Checked<&mut [T]> {
    let Some((head, rest)) = list.split_first_mut() else { return Ok(&mut []) };
    let slots = bytemuck::must_cast::<_, Head>(*head).length as usize * (size_of::<T>() / 8);
    let items = rest.get_mut(..slots).and_then(|rest| bytemuck::try_cast_slice_mut(rest).ok());
    items.ok_or(Stop)
}
