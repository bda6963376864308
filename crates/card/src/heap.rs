//! Where objects lie, and making new ones.
//!
//! ```text
//! persistent  | accounts | wants deletion | has applets | objects →      zeros |
//! RAM         | buffer | reasons | library's statics | exchange | until reset →  workspace  ← until deselect |
//! ```
//!
//! Each kind grows in the order in which its objects were made, and only [deletion](crate::deletion)
//! closes gaps. A memory of zeros is an empty card.

use bytemuck::{Pod, Zeroable};

use crate::object::{GRANULE, Header, Lifetime, Object, Place, Reference, UnitId, WORD};
use crate::persistent::Persistent;
use crate::stop::{OrFault, Step, Stop};
use crate::system::System;

/// The APDU's buffer holds a header with an extended length and 255 bytes, or a response of 256.
pub const BUFFER_SIZE: usize = 264;
pub const LIBRARY_STATIC_CELLS: usize = 24;

pub const BUFFER: Place = Place::ram(0);
/// A cell for each of the system's objects.
const REASONS: usize = BUFFER_SIZE;
pub const LIBRARY_STATICS: Place = Place::ram(REASONS + 2 * System::ALL.len());
pub const EXCHANGE_START: usize = REASONS + 2 * (System::ALL.len() + LIBRARY_STATIC_CELLS);

pub const ACCOUNTS: usize = UnitId::PACKAGES + 1;
pub const WANTS_DELETION: Place = Place::flash(ACCOUNTS * size_of::<Account>());
pub const FIRST_OBJECT: Reference = Reference((ACCOUNTS + 1 + UnitId::PACKAGES / GRANULE) as u16);

/// A byte that is 1 once any of a package's applets has been installed.
pub fn has_applets(unit: UnitId) -> Place {
    WANTS_DELETION + GRANULE + usize::from(unit.0)
}

/// What one unit has. Only this changes with an allocation, besides the new header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Account {
    /// The object that holds its static fields, or the library's root.
    pub statics: Reference,
    pub granules: u16,
    pub words_until_reset: u16,
    pub words_until_deselect: u16,
}

impl Account {
    pub fn place(unit: UnitId) -> Place {
        Place::flash(usize::from(unit.0) * size_of::<Account>())
    }

    pub fn add(&mut self, header: Header) {
        let words = self.words_mut(header.lifetime);
        *words = words.wrapping_add(header.words() as u16);
        self.granules = self.granules.wrapping_add(header.granules() as u16);
    }

    pub fn words_mut(&mut self, lifetime: Lifetime) -> &mut u16 {
        match lifetime {
            Lifetime::UntilDeselect => &mut self.words_until_deselect,
            _ => &mut self.words_until_reset,
        }
    }

    pub fn usage(self) -> Bytes {
        let words = usize::from(self.words_until_reset) + usize::from(self.words_until_deselect);
        Bytes { persistent: usize::from(self.granules) * GRANULE, transient: words * WORD }
    }

    /// Of the sum of all the accounts, where the next object goes.
    pub fn top(self) -> Reference {
        Reference(FIRST_OBJECT.0.saturating_add(self.granules))
    }
}

/// An amount of each kind of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bytes {
    pub persistent: usize,
    pub transient: usize,
}

impl Bytes {
    fn less(self, other: Bytes) -> Bytes {
        Bytes {
            persistent: self.persistent.saturating_sub(other.persistent),
            transient: self.transient.saturating_sub(other.transient),
        }
    }
}

/// Both memories, for reading.
#[derive(Clone, Copy)]
pub struct View<'v, 'a> {
    pub flash: &'v [u8],
    pub persistent: &'v Persistent<'a>,
    pub ram: &'v [u8],
    pub transient_start: usize,
}

impl<'v> View<'v, '_> {
    /// As many as lie in a row.
    #[inline]
    fn bytes_at(self, place: Place) -> &'v [u8] {
        match place.is_ram() {
            true => self.ram.get(place.offset()..).unwrap_or_default(),
            false => self.persistent.bytes_at(self.flash, place.offset()),
        }
    }

    /// It stops at the end of the RAM.
    pub fn read(self, mut place: Place, mut out: &mut [u8]) {
        while let bytes = self.bytes_at(place)
            && let Some(piece @ [_, ..]) = out.split_off_mut(..out.len().min(bytes.len()))
        {
            piece.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from);
            place = place + piece.len();
        }
    }

    #[inline]
    pub fn get<T: Pod>(self, place: Place) -> T {
        let whole = self.bytes_at(place).get(..size_of::<T>());
        whole.and_then(|it| bytemuck::try_pod_read_unaligned(it).ok()).unwrap_or_else(|| {
            let mut value = T::zeroed();
            self.read(place, bytemuck::bytes_of_mut(&mut value));
            value
        })
    }

    pub fn account(self, unit: UnitId) -> Account {
        self.get(Account::place(unit))
    }

    /// The sum of all the accounts.
    pub fn total(self) -> Account {
        let accounts = (0..ACCOUNTS as u8).map(|unit| self.account(UnitId(unit)));
        accounts.fold(Account::default(), |sum, it| Account {
            granules: sum.granules.saturating_add(it.granules),
            words_until_reset: sum.words_until_reset.saturating_add(it.words_until_reset),
            words_until_deselect: sum.words_until_deselect.saturating_add(it.words_until_deselect),
            ..sum
        })
    }

    /// What there is for objects.
    pub fn capacity(self) -> Bytes {
        Bytes {
            persistent: self.persistent.size().saturating_sub(FIRST_OBJECT.place().offset()),
            transient: self.ram.len().saturating_sub(self.transient_start),
        }
    }

    /// What a unit with this quota may yet take.
    pub fn available(self, unit: UnitId, quota: Bytes) -> Bytes {
        let free = self.capacity().less(self.total().usage());
        let allowed = quota.less(self.account(unit).usage());
        Bytes {
            persistent: free.persistent.min(allowed.persistent),
            transient: free.transient.min(allowed.transient),
        }
    }

    /// One that is not the system's.
    #[inline]
    pub fn object(self, reference: Reference) -> Object {
        self.locate(reference, Header::from_bytes(self.get(reference.place())))
    }

    #[inline]
    pub fn locate(self, reference: Reference, header: Header) -> Object {
        let earlier = usize::from(header.extra) * WORD;
        let data = match header.lifetime {
            Lifetime::Persistent => reference.place() + GRANULE,
            Lifetime::UntilReset => Place::ram(self.transient_start + earlier),
            Lifetime::UntilDeselect => {
                Place::ram(self.ram.len().saturating_sub(earlier + header.words() * WORD))
            }
        };
        Object { header, data }
    }
}

/// The RAM above the arrays that are cleared on reset.
pub struct UpperRam<'r> {
    pub start: Place,
    /// What no array has.
    pub free: &'r mut [u8],
    pub until_deselect: &'r mut [u8],
}

/// Both memories, for one slice.
pub struct Heap<'h, 'a> {
    pub flash: &'h [u8],
    pub persistent: &'h mut Persistent<'a>,
    pub ram: &'h mut [u8],
    pub transient_start: usize,
}

impl<'a> Heap<'_, 'a> {
    #[inline]
    pub fn view(&self) -> View<'_, 'a> {
        let Heap { flash, transient_start, .. } = *self;
        View { flash, persistent: self.persistent, ram: self.ram, transient_start }
    }

    pub fn ram_at(&mut self, place: Place, size: usize) -> Step<&mut [u8]> {
        let rest = self.ram.get_mut(place.offset()..).filter(|_| place.is_ram());
        rest.and_then(|rest| rest.get_mut(..size)).or_fault()
    }

    /// Writes at most a line's worth, atomically. If it stops, it has changed nothing.
    pub fn write(&mut self, place: Place, bytes: &[u8]) -> Step {
        if place.is_ram() {
            let room = self.ram_at(place, bytes.len())?;
            room.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from);
            return Ok(());
        }
        self.persistent.prepare()?;
        self.persistent.write(self.flash, place.offset(), bytes)
    }

    #[inline]
    pub fn put<T: Pod>(&mut self, place: Place, value: T) -> Step {
        self.write(place, bytemuck::bytes_of(&value))
    }

    /// The one field that any of the system's objects has.
    pub fn reason_of(system: System) -> Place {
        Place::ram(REASONS + 2 * system as usize)
    }

    /// Makes an object of zeros. With `are_statics`, it becomes its unit's statics.
    pub fn allocate(
        &mut self,
        mut header: Header,
        quota: Bytes,
        are_statics: bool,
    ) -> Step<Reference> {
        let (view, unit) = (self.view(), header.owner.unit());
        let available = view.available(unit, quota);
        Stop::NO_TRANSIENT_SPACE.unless(header.words() * WORD <= available.transient)?;
        Stop::NO_RESOURCE.unless(header.granules() * GRANULE <= available.persistent)?;

        let (mut total, mut account) = (view.total(), view.account(unit));
        let reference = total.top();
        account.add(header);
        if are_statics {
            account.statics = reference;
        }
        if header.lifetime != Lifetime::Persistent {
            header.extra = *total.words_mut(header.lifetime);
            let data = view.locate(reference, header).data;
            self.ram_at(data, header.size())?.fill(0);
        }
        self.write(reference.place(), &header.to_bytes())?;
        let place = Account::place(unit).offset();
        self.persistent.write(self.flash, place, bytemuck::bytes_of(&account))?;
        Ok(reference)
    }

    pub fn upper_ram(&mut self) -> Step<UpperRam<'_>> {
        let total = self.view().total();
        let start = self.transient_start + usize::from(total.words_until_reset) * WORD;
        let rest = self.ram.get_mut(start..).or_fault()?;
        let free = rest.len().saturating_sub(usize::from(total.words_until_deselect) * WORD);
        let (free, until_deselect) = rest.split_at_mut_checked(free).or_fault()?;
        Ok(UpperRam { start: Place::ram(start), free, until_deselect })
    }

    /// Replaces each of so many references in RAM.
    pub fn map_ram(
        &mut self,
        place: Place,
        count: usize,
        map: &dyn Fn(Reference) -> Reference,
    ) -> Step {
        for cell in self.ram_at(place, 2 * count)?.as_chunks_mut().0 {
            *cell = map(Reference(u16::from_le_bytes(*cell))).0.to_le_bytes();
        }
        Ok(())
    }
}
