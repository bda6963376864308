//! The board's pins and buses.
//!
//! The library comes in the package, so it is not trusted. These check the capability, who holds the
//! device, and that each request is one that [`Hardware`] may be given.

use mote_heap::Word;
use mote_io::{Class, Command, Device, Error, Hardware, Query, Settings};
use mote_isa::beam::atom;
use mote_isa::beam::term::BOXED;
use mote_kernel::{Index, Resource};

use crate::process::Process;
use crate::stop::{BADARG, OrStop, Result};
use crate::terms::index;

/// These go on from the complements of [`Error`]'s numbers.
const CLOSED: Word = Word::int(-6);
const NO_CAPABILITY: Word = Word::int(-7);

/// A claim's note is the library's flags, and then the class in so many bits.
const CLASS_BITS: u32 = 3;

/// A device that some process of this app has opened.
struct Open {
    device: Device,
    holder: Index,
    class: Class,
    note: u32,
}

impl Process<'_, '_> {
    pub(super) fn open_device(&mut self, id: Word, flags: Word) -> Result {
        let (device, flags) = (device(id)?, u16::try_from(number(flags)?).ok().or_badarg()?);
        let settings = self.read(|machine, [_, settings, ..]| {
            let mut numbers = [0; Settings::MOST_NUMBERS];
            for (place, given) in numbers.iter_mut().zip(machine.terms.tuple(settings).or_badarg()?)
            {
                *place = number(given.word())?;
            }
            Settings::from_numbers(numbers).or_badarg()
        })?;
        let class = Class::of(device, &settings).or_badarg()?;
        if !self.program.manifest.capabilities.iter().any(|it| class.is_granted_by(it, device)) {
            return Ok(NO_CAPABILITY);
        }
        let resource = Resource(device.id());
        if !self.kernel.claim(self.index, resource, self.board)? {
            return Ok(answer(Err(Error::Busy)));
        }
        *self.kernel.holding(resource).or_fault()?.1 =
            u32::from(flags) << CLASS_BITS | class as u32;
        let opened = self.hardware().and_then(|it| it.open(device, &settings));
        if opened.is_err() {
            self.kernel.release(self.index, resource, self.board)?;
        }
        Ok(answer(opened.map(|()| 0)))
    }

    pub(super) fn close_device(&mut self, id: Word) -> Result {
        if let Some(Open { device, holder, .. }) = self.opened(id)? {
            self.kernel.release(holder, Resource(device.id()), self.board)?;
        }
        Ok(atom::OK)
    }

    pub(super) fn device_note(&mut self, id: Word) -> Result {
        Ok(self.opened(id)?.map_or(CLOSED, |it| Word::count(it.note as usize)))
    }

    pub(super) fn query_device(&mut self, id: Word, query: Word) -> Result {
        let query = Query::from_number(number(query)?).or_badarg()?;
        let Some(Open { device, .. }) = self.opened(id)?.filter(|it| it.class.answers(query))
        else {
            return Ok(CLOSED);
        };
        Ok(answer(self.hardware().and_then(|it| it.query(device, query))))
    }

    pub(super) fn command_device(&mut self, id: Word, command: Word, value: Word) -> Result {
        let value = number(value)?;
        let command = Command::from_numbers(number(command)?, value).or_badarg()?;
        let Some(Open { device, class, .. }) =
            self.opened(id)?.filter(|it| it.class.obeys(command))
        else {
            return Ok(CLOSED);
        };
        if class == Class::Pwm {
            match self.hardware().and_then(|it| it.query(device, Query::Resolution)) {
                Ok(bits) if value.unbounded_shr(bits) != 0 => return Err(BADARG),
                Ok(_) => {}
                failed => return Ok(answer(failed)),
            }
        }
        Ok(answer(self.hardware().and_then(|it| it.command(device, command)).map(|()| 0)))
    }

    pub(super) fn transfer(&mut self, id: Word, written: Word) -> Result {
        let written = index(written).or_badarg()?;
        let Some(Open { device, class, .. }) = self.opened(id)? else { return Ok(CLOSED) };
        let longest = class.longest_transfer().or_badarg()?;
        self.read(|machine, [_, bytes, ..]| {
            let bits = machine.terms.binary(bytes).or_badarg()?;
            let length = Some(bits.len() / 8).filter(|it| (written..=longest).contains(it));
            let length = length.or_badarg()?;
            // Nothing after this needs room, so the transfer is never made twice.
            let copy = machine.terms.new_binary_from(bits)?.address();
            // A byte takes longer on a bus than many instructions do.
            machine.fuel = machine.fuel.saturating_sub(length as i32);
            let bytes = machine.terms.contents_mut(copy)?.get_mut(..length).or_fault()?;
            let (write, read) = bytes.split_at_mut_checked(written).or_fault()?;
            let moved = machine.board.hardware().ok_or(Error::Absent).and_then(|hardware| {
                let mut allows =
                    |query, length| hardware.query(device, query).map(|it| length <= it as usize);
                let fits = class != Class::Serial
                    || (write.is_empty() || allows(Query::Writable, write.len())?)
                        && (read.is_empty() || allows(Query::Readable, read.len())?);
                if fits { hardware.transfer(device, write, read) } else { Err(Error::Unsupported) }
            });
            Ok(moved.map_or_else(|error| answer(Err(error)), |()| Word::pointer(BOXED, copy)))
        })
    }

    fn opened(&mut self, id: Word) -> Result<Option<Open>> {
        let device = device(id)?;
        let Some((holder, &mut note)) = self.kernel.holding(Resource(device.id())) else {
            return Ok(None);
        };
        let is_own = self.kernel.app(holder)? == self.kernel.app(self.index)?;
        let class = Class::ALL.get((note % (1 << CLASS_BITS)) as usize).filter(|_| is_own);
        Ok(class.map(|&class| Open { device, holder, class, note }))
    }

    fn hardware(&mut self) -> mote_io::Result<&mut dyn Hardware> {
        self.board.hardware().ok_or(Error::Absent)
    }
}

fn number(word: Word) -> Result<u32> {
    index(word).map(|it| it as u32).or_badarg()
}

fn device(id: Word) -> Result<Device> {
    Device::from_id(number(id)?).or_badarg()
}

/// The answer, or the complement of the error's number.
fn answer(result: mote_io::Result<u32>) -> Word {
    Word::int(result.map_or_else(|error| !(error as i32), |it| it as i32 & Word::MAX_INT))
}
