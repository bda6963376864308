//! Finding pages for a package, and sliding packages together when the free ones are not in a row.

use bytemuck::{Pod, Zeroable};

use crate::{Error, Flash, Result, Store, flash};

/// Where a package lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Extent {
    /// Zero where there is none.
    pub length: u32,
    page: u16,
    /// While it moves, by how many pages it is going down.
    drop: u16,
    /// How many of its pages have gone there.
    moved: u32,
}

impl Extent {
    pub fn new(page: usize, length: u32) -> Self {
        Extent { length, page: page as u16, drop: 0, moved: 0 }
    }

    pub fn page(self) -> usize {
        self.page.into()
    }

    /// The first page that it holds or is moving to.
    pub fn start(self) -> usize {
        self.page.saturating_sub(self.drop).into()
    }

    pub fn end<F: Flash>(self, flash: &F) -> usize {
        self.page() + pages_for(flash, self.length)
    }
}

fn pages_for<F: Flash>(flash: &F, length: u32) -> usize {
    (length as usize).div_ceil(flash.page_size())
}

impl<F: Flash> Store<'_, F> {
    pub(crate) fn extents(&self) -> impl Iterator<Item = Extent> {
        let all = (0..2 * self.entries.len()).filter_map(|index| {
            let entry = self.entries.get(index / 2)?;
            Some(if index % 2 == 0 { entry.current } else { entry.previous })
        });
        all.filter(|extent| extent.length != 0)
    }

    /// Whether one that was read from the journal lies where a package may, and under no other.
    pub(crate) fn has_own_pages(&self, extent: Extent) -> bool {
        let (start, end) = (extent.start(), extent.end(&self.flash));
        let sharers = self.extents().filter(|it| it.start() < end && start < it.end(&self.flash));
        self.journal.pages() <= start
            && end <= self.journal.limit(&self.flash)
            && (extent.moved as usize) < end - extent.page()
            && sharers.count() == 1
    }

    /// A package that is moving is whole in its old place until the copy reaches that.
    pub(crate) fn bytes_of(&self, extent: Extent) -> Option<&[u8]> {
        let is_whole =
            extent.length != 0 && (extent.drop == 0 || extent.moved < extent.drop.into());
        let rest = self.flash.mapped().get(extent.page() * self.flash.page_size()..);
        rest?.get(..extent.length as usize).filter(|_| is_whole)
    }

    /// The room for packages, in bytes.
    pub fn capacity(&self) -> usize {
        (self.journal.limit(&self.flash) - self.journal.pages()) * self.flash.page_size()
    }

    /// The largest package that there is room for.
    pub fn free(&self) -> usize {
        let used: usize = self.extents().map(|extent| pages_for(&self.flash, extent.length)).sum();
        self.capacity().saturating_sub(used * self.flash.page_size())
    }

    /// Finds pages in a row, or does a piece of the work of freeing some.
    pub(crate) fn allocate(&mut self, length: u32) -> Result<Extent> {
        if length as usize > self.free() {
            return Err(if length as usize > self.capacity() {
                Error::TooLarge
            } else {
                Error::Full
            });
        }
        self.tidy()?;
        let (first, limit) = (self.journal.pages(), self.journal.limit(&self.flash));
        for mut page in [self.cursor.max(first), first] {
            while let end = page + pages_for(&self.flash, length)
                && end <= limit
            {
                let obstacle =
                    self.extents().find(|it| it.page() < end && page < it.end(&self.flash));
                match obstacle {
                    Some(obstacle) => page = obstacle.end(&self.flash),
                    None => {
                        self.cursor = end;
                        return Ok(Extent::new(page, length));
                    }
                }
            }
        }
        // The lowest package that has free pages below it goes down onto them.
        let mut floor = first;
        loop {
            let above = self.extents().filter(|it| it.page() >= floor);
            let lowest = above.min_by_key(|it| it.page).ok_or(Error::Full)?;
            if lowest.page() > floor {
                let drop = (lowest.page() - floor) as u16;
                return self
                    .replace(lowest, Extent { drop, moved: 0, ..lowest })
                    .and(Err(Error::Busy));
            }
            floor = lowest.end(&self.flash);
        }
    }

    /// Whether some package is in the middle of a move.
    pub fn is_moving(&self) -> bool {
        self.extents().any(|it| it.drop != 0)
    }

    /// Goes on with a move that [`begin`](Self::begin) started, perhaps before a reset.
    ///
    /// Each page is copied and then noted in the journal. Its old place is erased only for a later
    /// page, so the copy can always be made again.
    pub fn tidy(&mut self) -> Result {
        let Some(extent) = self.extents().find(|it| it.drop != 0) else { return Ok(()) };
        let (moved, page_size) = (extent.moved as usize, self.flash.page_size());
        if !self.has_copied {
            let (from, to) = ((extent.page() + moved) * page_size, extent.start() + moved);
            let length = (extent.length as usize - moved * page_size).min(page_size);
            flash::erase(&mut self.flash, to)?;
            let source: flash::Source = &|flash, place| flash.get(from + place).copied();
            flash::program(&mut self.flash, to * page_size, 0..length, source)?;
            self.has_copied = true;
        } else if moved + 1 < pages_for(&self.flash, extent.length) {
            self.replace(extent, Extent { moved: extent.moved + 1, ..extent })?;
        } else {
            self.replace(extent, Extent::new(extent.start(), extent.length))?;
        }
        Err(Error::Busy)
    }

    fn replace(&mut self, old: Extent, new: Extent) -> Result {
        for slot in self.slots() {
            let mut entry = self.entry(slot);
            let extent =
                if entry.current == old { &mut entry.current } else { &mut entry.previous };
            if *extent == old {
                *extent = new;
                return self.update(slot, entry);
            }
        }
        Ok(())
    }
}
