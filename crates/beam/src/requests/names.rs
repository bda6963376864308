//! Registered names.

use mote_heap::{Error, Word};
use mote_isa::beam::atom;
use mote_kernel::{Index, Kernel};

use crate::process::Process;
use crate::stop::{OrStop, Result};

type Buffer = [u8; Kernel::LONGEST_NAME];

impl Process<'_, '_> {
    /// The text of the native's first argument, if the kernel can keep that as a name.
    fn name<'b>(&mut self, buffer: &'b mut Buffer) -> Result<Option<&'b str>> {
        let length = self.read(|machine, [name, ..]| {
            let text = machine.terms.atom_text(name).or_badarg()?;
            buffer.iter_mut().zip(text).for_each(|(place, &byte)| *place = byte);
            Ok(text.len())
        })?;
        Ok(buffer.get(..length).and_then(|it| str::from_utf8(it).ok()).filter(|it| !it.is_empty()))
    }

    fn holder(&mut self, name: Option<&str>) -> Result<Option<Index>> {
        let app = self.kernel.app(self.index)?;
        name.map_or(Ok(None), |name| Ok(self.kernel.whereis(app, name)?))
    }

    pub(super) fn register(&mut self, pid: Word) -> Result {
        let (process, buffer) = (self.find_staying(pid)?, &mut [0; _]);
        let Some(name) = self.name(buffer)? else { return Ok(atom::UNDEFINED) };
        let Some(process) = process else { return Ok(atom::FALSE) };
        if self.kernel.name_of(process)?.is_some() {
            return Ok(atom::FALSE);
        }
        match self.kernel.register(process, name) {
            Err(Error::Full | Error::TooLarge) => Ok(atom::UNDEFINED),
            was_free => Ok(atom::boolean(was_free?)),
        }
    }

    pub(super) fn unregister(&mut self) -> Result {
        let buffer = &mut [0; _];
        let name = self.name(buffer)?;
        let Some(holder) = self.holder(name)? else { return Ok(atom::FALSE) };
        self.kernel.unregister(holder)?;
        Ok(atom::TRUE)
    }

    pub(super) fn whereis(&mut self) -> Result {
        let buffer = &mut [0; _];
        let name = self.name(buffer)?;
        self.holder(name)?.map_or(Ok(atom::UNDEFINED), |holder| self.new_pid(holder))
    }

    pub(super) fn name_of(&mut self, pid: Word) -> Result {
        let Some(process) = self.find(pid)? else { return Ok(atom::UNDEFINED) };
        let Some(name) = self.kernel.name_of(process)? else { return Ok(atom::UNDEFINED) };
        let mut buffer: Buffer = [0; _];
        let copy = buffer.get_mut(..name.len()).or_fault()?;
        copy.copy_from_slice(name.as_bytes());
        self.with_room(|machine| machine.terms.new_binary(copy))
    }
}
