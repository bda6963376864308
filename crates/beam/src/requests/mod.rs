//! The natives that need the kernel, and so run while the block is not lent.
//!
//! The kernel may move or collect any block whenever it finds memory. So an argument that is a pointer
//! is [read](Process::read) afresh after that, and a result that is one is [made](Process::with_room) last.

mod data;
mod devices;
mod sending;
mod spawning;

use mote_heap::Word;
use mote_isa::beam::Native;
use mote_kernel::Index;

pub use self::sending::Letter;
use crate::machine::Machine;
use crate::natives::Arguments;
use crate::process::Process;
use crate::stop::{OrStop, Result, Stop};

#[derive(Clone, Copy, Debug)]
pub enum Request {
    Send(Letter),
    Native(Native, Arguments),
}

impl Process<'_, '_> {
    /// Gives the instruction's result or its error. With [`Stop::Paused`] the turn ends, and the
    /// instruction runs again in the next.
    pub(crate) fn serve(&mut self, request: Request) -> Result {
        match request {
            Request::Send(letter) => self.send(letter),
            Request::Native(native, arguments) => self.serve_native(native, arguments),
        }
    }

    fn serve_native(&mut self, native: Native, arguments: Arguments) -> Result {
        let [first, second, third, _] = arguments;
        match native {
            Native::OpenDevice => self.open_device(first, third),
            Native::CloseDevice => self.close_device(first),
            Native::DeviceNote => self.device_note(first),
            Native::QueryDevice => self.query_device(first, second),
            Native::CommandDevice => self.command_device(first, second, third),
            Native::Transfer => self.transfer(first, third),
            Native::AskStore => self.ask_store(),
            Native::SendData => self.send_data(),
            Native::Listen => self.listen(),
            Native::KeepParcels => self.keep_parcels(first),
            _ => Err(Stop::Fault),
        }
    }

    /// As [`Self::with_room`], with the native's arguments as they are now.
    pub(crate) fn read<T>(
        &mut self,
        mut work: impl FnMut(&mut Machine, Arguments) -> Result<T>,
    ) -> Result<T> {
        self.with_room(|machine| {
            let arguments = machine.native_arguments()?;
            work(machine, arguments)
        })
    }

    /// The process that a pid names, if it is alive and in this app. The word must be fresh.
    pub(crate) fn find(&mut self, pid: Word) -> Result<Option<Index>> {
        let pid = self.lend(self.index, |machine| machine.terms.pid(pid))?.or_badarg()?;
        Ok(self.kernel.find_beside(self.index, pid))
    }
}
