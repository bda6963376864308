//! The natives that need the kernel, and so run while the block is not lent.
//!
//! The kernel may move or collect any block whenever it finds memory. So an argument that is a pointer
//! is [read](Process::read) afresh after that, and a result that is one is [made](Process::with_room) last.

mod data;
mod devices;
mod inspection;
mod names;
mod own_share;
mod sending;
mod spawning;
mod text;
mod ties;

use mote_heap::Word;
use mote_isa::beam::{Native, atom};
use mote_kernel::{Index, Traits};

pub use self::sending::Letter;
use crate::machine::Machine;
use crate::natives::Arguments;
use crate::packing::Packet;
use crate::process::Process;
use crate::stop::{OrStop, Result, Stop};

#[derive(Clone, Copy, Debug)]
pub enum Request {
    Send(Letter),
    /// A fun, and the flags of [`Native::Spawn`].
    Spawn(Packet, usize),
    Native(Native, Arguments),
}

impl Process<'_, '_> {
    /// Gives the instruction's result or its error. With [`Stop::Paused`] the turn ends, and the
    /// instruction runs again in the next.
    pub(crate) fn serve(&mut self, request: Request) -> Result {
        match request {
            Request::Send(letter) => self.send(letter),
            Request::Spawn(packet, flags) => self.spawn(packet, flags),
            Request::Native(native, arguments) => self.serve_native(native, arguments),
        }
    }

    fn serve_native(&mut self, native: Native, arguments: Arguments) -> Result {
        let [first, second, third, _] = arguments;
        match native {
            Native::Finish => self.finish(),
            Native::Leave => Ok(self.kernel.begin_leaving(self.index).map(|()| atom::OK)?),
            Native::Farewell => self.farewell(first),
            Native::Stop => self.stop(first),
            Native::Tie => self.tie(first, second),
            Native::Untie => self.untie(first, second),
            Native::Listener => self.listener(first, second, third),
            Native::IsAlive => Ok(atom::boolean(self.find_staying(first)?.is_some())),
            Native::Unsettle => {
                self.find(first)?.map_or(Ok(()), |it| self.kernel.unsettle(it))?;
                Ok(atom::OK)
            }
            Native::IsUnsettled => {
                let process = self.find_staying(first)?;
                Ok(atom::boolean(process.map_or(Ok(false), |it| self.kernel.is_unsettled(it))?))
            }
            Native::Register => self.register(second),
            Native::Unregister => self.unregister(),
            Native::Whereis => self.whereis(),
            Native::NameOf => self.name_of(first),
            Native::ProcessAt => self.process_at(first),
            Native::Details => self.details(first),
            Native::Statistics => self.statistics(),
            Native::Reference => self.new_reference(),
            Native::SetPriority => self.set_priority(first),
            Native::SetQuota => self.set_quota(first),
            Native::Collect => self.collect(first),
            Native::Write => self.write(second, third),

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

    /// The same, but one that is only telling others of its end counts as ended.
    fn find_staying(&mut self, pid: Word) -> Result<Option<Index>> {
        Ok(self.find(pid)?.filter(|&it| self.is_staying(it)))
    }

    fn is_staying(&mut self, process: Index) -> bool {
        !self.kernel.traits(process).contains(Traits::LEAVING)
    }

    fn new_pid(&mut self, process: Index) -> Result {
        let pid = self.kernel.pid(process)?;
        self.with_room(|machine| machine.terms.new_pid(pid))
    }
}
