//! Deleting what nothing can reach, and all that removed apps owned.
//!
//! It runs between commands, when there are no frames, so the stack's RAM holds its marks. The
//! objects slide down in one transaction, so a power cut leaves them all where they were.

use mote_store::memory::LINE;

use crate::heap::{
    ACCOUNTS, Account, FIRST_OBJECT, Heap, LIBRARY_STATICS, WANTS_DELETION, has_applets,
};
use crate::marks::Marks;
use crate::object::{GRANULE, Header, Lifetime, Reference, UnitId};
use crate::persistent::LINES_PER_STEP;
use crate::stop::{OrFault, Step, Stop};
use crate::system::System;

const ACCOUNT_CELLS: usize = ACCOUNTS * size_of::<Account>() / 2;

/// The cells that it needs for a persistent memory of so many bytes.
pub const fn scratch_cells(persistent: usize) -> usize {
    ACCOUNT_CELLS + Marks::cells(persistent / GRANULE)
}

/// How far the slide has got.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    /// Where the objects ended before.
    end: Reference,
    /// The next granules to read and to write.
    from: Reference,
    to: Reference,
    /// The object that is moving, whose header may have been written over, and where that was.
    moving: Option<(Header, Reference)>,
    /// What the objects that have moved come to.
    moved: Account,
    /// The accounts that have been written.
    settled: u8,
}

pub struct Deletion<'d, 'h, 'a> {
    heap: &'d mut Heap<'h, 'a>,
    accounts: &'d mut [Account],
    marks: Marks<'d>,
    /// How many of the library's statics are references.
    library_references: usize,
}

impl<'d, 'h, 'a> Deletion<'d, 'h, 'a> {
    pub fn new(
        heap: &'d mut Heap<'h, 'a>,
        scratch: &'d mut [u16],
        library_references: usize,
    ) -> Step<Self> {
        let scratch = scratch.get_mut(..scratch_cells(heap.persistent.size())).or_fault()?;
        let (accounts, bits) = scratch.split_at_mut_checked(ACCOUNT_CELLS).or_fault()?;
        let accounts = bytemuck::try_cast_slice_mut(accounts).ok().or_fault()?;
        Ok(Deletion { heap, accounts, marks: Marks::new(bits), library_references })
    }

    /// Marks what lives, without pausing, and begins the transaction. `removed` has a bit for each unit
    /// whose objects are to go whoever holds them.
    pub fn mark(&mut self, removed: u16) -> Slide {
        self.accounts.fill(Account::default());
        self.marks.clear();
        for unit in 0..ACCOUNTS as u8 {
            self.visit(self.heap.view().account(UnitId(unit)).statics, removed);
        }
        for cell in 0..self.library_references {
            self.visit(self.heap.view().get(LIBRARY_STATICS + 2 * cell), removed);
        }
        while let Some(reference) = self.marks.take_unscanned() {
            let object = self.heap.view().object(reference);
            for cell in 0..object.header.references() {
                self.visit(self.heap.view().get(object.data + 2 * cell), removed);
            }
        }
        self.marks.count();
        let end = self.heap.view().total().top();
        // The line where the accounts meet the objects is written twice, and a step asks for some to spare.
        self.heap.persistent.begin(end.place().offset().div_ceil(LINE) + 1 + LINES_PER_STEP);
        let (from, to) = (FIRST_OBJECT, FIRST_OBJECT);
        Slide { end, from, to, moving: None, moved: Account::default(), settled: 0 }
    }

    fn visit(&mut self, reference: Reference, removed: u16) {
        if reference < FIRST_OBJECT || System::of(reference).is_some() || self.marks.has(reference)
        {
            return;
        }
        let header = self.heap.view().object(reference).header;
        if u32::from(removed) >> header.owner.unit().0 & 1 == 0 {
            self.marks.add(reference, header.granules());
        }
    }

    /// Moves or clears one granule, or writes one account. It says whether all is done.
    pub fn advance(&mut self, slide: &mut Slide) -> Step<bool> {
        self.heap.persistent.prepare()?;
        if let Some((header, start)) = slide.moving {
            self.move_granule(slide, header, start)?;
        } else if slide.from < slide.end {
            self.start_object(slide)?;
        } else if slide.to < slide.end {
            self.heap.write(slide.to.place(), &[0; GRANULE])?;
            slide.to.0 += 1;
        } else if let Some(&account) = self.accounts.get(usize::from(slide.settled)) {
            let unit = UnitId(slide.settled);
            let statics = self.marks.forward(self.heap.view().account(unit).statics);
            self.heap.put(Account::place(unit), Account { statics, ..account })?;
            slide.settled += 1;
        } else if let Some(unit) = self.emptied_unit() {
            self.heap.put(has_applets(unit), 0_u8)?;
        } else {
            self.heap.put(WANTS_DELETION, 0_u8)?;
            self.heap.persistent.commit();
            let forward = |it| self.marks.forward(it);
            self.heap.map_ram(LIBRARY_STATICS, self.library_references, &forward)?;
            self.heap.upper_ram()?.free.fill(0);
            return Ok(true);
        }
        Ok(false)
    }

    /// One that has no objects left, and is still said to have applets.
    fn emptied_unit(&self) -> Option<UnitId> {
        let view = self.heap.view();
        let is_emptied =
            |&it: &UnitId| view.account(it).granules == 0 && view.get::<u8>(has_applets(it)) != 0;
        (0..UnitId::PACKAGES as u8).map(UnitId).find(is_emptied)
    }

    fn start_object(&mut self, slide: &mut Slide) -> Step {
        let (start, old) = (slide.from, self.heap.view().object(slide.from));
        let mut header = old.header;
        if !self.marks.has(start) {
            slide.from.0 = start.0.saturating_add(header.granules() as u16);
            return Ok(());
        }
        if header.lifetime != Lifetime::Persistent {
            header.extra = *slide.moved.words_mut(header.lifetime);
            let new = self.heap.view().locate(slide.to, header).data;
            self.heap.map_ram(old.data, header.references(), &|it| self.marks.forward(it))?;
            let (from, size) = (old.data.offset(), header.size());
            Stop::Fault.unless(from.max(new.offset()) + size <= self.heap.ram.len())?;
            self.heap.ram.copy_within(from..from + size, new.offset());
        }
        slide.moved.add(header);
        self.accounts.get_mut(usize::from(header.owner.unit().0)).or_fault()?.add(header);
        slide.moving = Some((header, start));
        Ok(())
    }

    fn move_granule(&mut self, slide: &mut Slide, header: Header, start: Reference) -> Step {
        const CELLS: usize = GRANULE / 2;
        let done = usize::from(slide.from.0 - start.0);
        let mut cells: [Reference; CELLS] = self.heap.view().get(slide.from.place());
        match done.checked_sub(1) {
            None => cells = bytemuck::must_cast(header.to_bytes()),
            Some(granule) => {
                let references = header.references().saturating_sub(granule * CELLS);
                cells.iter_mut().take(references).for_each(|it| *it = self.marks.forward(*it));
            }
        }
        self.heap.put(slide.to.place(), cells)?;
        (slide.from.0, slide.to.0) = (slide.from.0.wrapping_add(1), slide.to.0.wrapping_add(1));
        slide.moving.take_if(|_| done + 1 == header.granules());
        Ok(())
    }
}
