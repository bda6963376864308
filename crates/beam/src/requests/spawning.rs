//! Starting a process with a fun.

use mote_heap::Word;
use mote_isa::beam::term::NIL;
use mote_isa::beam::{Helper, atom};
use mote_kernel::{Index, Priority, Reason, Tie};

use super::Request;
use crate::context::{begin, room_to_begin};
use crate::machine::Machine;
use crate::pace::PIECE;
use crate::packing::Packet;
use crate::process::Process;
use crate::stop::{OrStop, Result, Stop};
use crate::terms::{Root, index, pid_record};

// The flags of `Native::Spawn`.
const LINKED: usize = 1;
const MONITORED: usize = 2;
const HIDDEN: usize = 4;
const HOLDING: usize = 8;

impl Machine<'_> {
    pub fn spawn(&mut self, fun: Word, flags: Word) -> Result {
        let flags = index(flags).or_badarg()?;
        self.request = Some(Request::Spawn(self.pack(fun)?, flags));
        Err(Stop::Request)
    }
}

impl Process<'_, '_> {
    /// Starts a process in [`Helper::Run`] with a packed fun. The child's pid takes the packet's place.
    pub(super) fn spawn(&mut self, packet: Packet, flags: usize) -> Result {
        let (app, collections) = (self.kernel.app(self.index)?, self.kernel.statistics.collections);
        let Ok(child) = self.kernel.spawn(app, u32::MAX, Priority::Normal, Root::COUNT, NIL) else {
            return Ok(atom::UNDEFINED);
        };
        if let Err(stop) = self.hand_over(child, packet, collections) {
            self.kernel.end(child, Reason::OUT_OF_MEMORY)?;
            return if stop == Stop::OutOfMemory { Ok(atom::UNDEFINED) } else { Err(stop) };
        }
        // The last tie is cut first, and OTP tells links before monitors.
        for (flag, tie) in [(MONITORED, Tie::Monitor), (LINKED, Tie::Bond)] {
            if flags & flag != 0 && !self.add_tie(child, tie)? {
                let pid = self.kernel.pid(child)?;
                self.kernel.untie(self.index, pid, Tie::Monitor)?;
                self.kernel.end(child, Reason::NORMAL)?;
                return Ok(atom::UNDEFINED);
            }
        }
        if flags & HIDDEN != 0 {
            self.kernel.hide(child)?;
        }
        if flags & HOLDING != 0 {
            self.lend(child, |machine| machine.holds_signals = true)?;
        }
        let (pid, packet) = (self.kernel.pid(child)?, self.packet_since(collections, packet)?);
        let heap = self.kernel.open(self.index)?.0.into_heap(&[])?;
        packet.replace(heap, pid_record(pid))
    }

    /// A fun that is too large to copy without a pause is the child's first message instead, and the
    /// helper is given `[]`.
    fn hand_over(&mut self, child: Index, packet: Packet, collections: u32) -> Result<()> {
        let (entry, is_large) = (self.program.entry(Helper::Run), packet.words > PIECE);
        loop {
            let packet = self.packet_since(collections, packet)?;
            let (mut block, parent) = self.kernel.open_beside(child, self.index)?;
            let packed = parent.get(packet.start().index()..packet.end().index()).or_fault()?;
            let packed = if is_large { &[NIL] } else { packed };
            if begin(&mut block, entry, packed).is_some() {
                return if is_large { self.deliver(child, packet, false) } else { Ok(()) };
            }
            let need = room_to_begin(packed.len());
            self.kernel.make_room(child, need, self.board)?;
        }
    }
}
