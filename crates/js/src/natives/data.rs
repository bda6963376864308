//! The [requests](super::requests) that carry plain data: to the store, and to other apps.

use mote_heap::{Address, Error};
use mote_kernel::{FindReceiver, Kernel, Refusal};

use super::kernel::count;
use super::requests::Values;
use crate::machine::{Cause, OrFault};
use crate::process::{Process, Result};
use crate::value::Value;

// The arguments of `sendData`. Those of `askStore` start alike.
const BYTES: usize = 0;
const LENGTH: usize = 1;
const WEIGHT: usize = 2;
const APP: usize = 3;
const NAME: usize = 4;

/// It runs each time that the process wakes, until there is an answer.
pub fn ask_store(process: &mut Process, [_, length, _]: Values) -> Result {
    match process.kernel.ask(process.index, count(length)?)? {
        Some((stage, _)) if stage.is_pending() => {}
        Some((stage, length)) => return Ok(Value::int((length as i32) << 3 | stage.0 as i32)),
        None => {
            let bytes = process.bytes_argument()?;
            process.kernel.copy_request(process.index, bytes)?;
        }
    }
    Err(Cause::Unfinished)
}

pub fn take_answer(process: &mut Process, [bytes, ..]: Values) -> Result {
    if let Some(bytes) = bytes.as_boxed() {
        process.kernel.copy_request(process.index, bytes + 1)?;
    }
    Ok(process.kernel.drop_request(process.index).map(|()| Value::UNDEFINED)?)
}

impl Process<'_, '_> {
    /// Answers a process that [needs another app](crate::Turn::NeedsReceiver).
    pub fn send_data(&mut self, find: FindReceiver) {
        match self.try_send_data(find) {
            Ok(refusal) => self.answer(&mut |_| Ok(Value::int(refusal.map_or(0, |it| it as i32)))),
            Err(cause) => _ = self.fail(cause),
        }
    }

    fn try_send_data(&mut self, find: FindReceiver) -> Result<Option<Refusal>> {
        let (buffer, own) = (&mut [0; Kernel::LONGEST_NAME], self.kernel.app(self.index)?);
        let (app, name) = (self.argument(APP)?, self.argument(NAME)?);
        let (app, sender) = match find(own, self.utf8(app, buffer)?) {
            Ok(found) => found,
            Err(refusal) => return Ok(Some(refusal)),
        };
        let name = self.utf8(name, buffer)?;
        let to = self.kernel.receiver(app, name);
        let Some(to) = to else { return Ok(Some(Refusal::NoReceiver)) };
        let (length, weight) = (count(self.argument(LENGTH)?)?, count(self.argument(WEIGHT)?)?);
        let parcel = match self.kernel.post(to, sender, length, weight) {
            Err(Error::Full) => return Ok(Some(Refusal::Full)),
            parcel => parcel?,
        };
        let bytes = self.bytes_argument()?;
        Ok(self.kernel.fill_from_block(parcel, self.index, bytes).map(|()| None)?)
    }

    pub(crate) fn argument(&mut self, index: usize) -> Result {
        self.with_room(&mut |machine| machine.waiting_argument(index))
    }

    pub(crate) fn bytes_argument(&mut self) -> Result<Address> {
        Ok(self.argument(BYTES)?.as_boxed().or_fault()? + 1)
    }
}
