//! Starting a process with a fun.

use mote_heap::Word;
use mote_isa::beam::term::NIL;
use mote_isa::beam::{Helper, atom};
use mote_kernel::{Index, Priority, Reason, Tie};

use crate::machine::Root;
use crate::pace::PIECE;
use crate::packing::{Packet, relocate, relocated};
use crate::process::{Process, prepare};
use crate::stop::{OrStop, Result, SYSTEM_LIMIT, Stop};
use crate::terms::index;

// The flags of `Native::Spawn`.
const LINKED: usize = 1;
const MONITORED: usize = 2;
const HIDDEN: usize = 4;
const HOLDING: usize = 8;

impl Process<'_, '_> {
    pub(super) fn spawn_with(&mut self, flags: Word) -> Result {
        let flags = index(flags).or_badarg()?;
        let child = match self.spawn(u32::MAX, Priority::Normal) {
            Err(SYSTEM_LIMIT) => return Ok(atom::UNDEFINED),
            child => child?,
        };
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
        self.new_pid(child)
    }

    /// Starts a process in [`Helper::Run`], with a copy of the native's first argument. One that is too
    /// large to copy without a pause is its first message instead, and the helper is given `[]`.
    fn spawn(&mut self, quota: u32, priority: Priority) -> Result<Index> {
        let packet = self.read(|machine, [fun, ..]| machine.pack(fun))?;
        let (app, collections) = (self.kernel.app(self.index)?, self.kernel.statistics.collections);
        let child = self.kernel.spawn(app, quota, priority, Root::COUNT, NIL);
        let child = child.map_err(|_| SYSTEM_LIMIT)?;
        self.hand_over(child, packet, collections).map(|()| child).or_else(|stop| {
            self.kernel.end(child, Reason::OUT_OF_MEMORY)?;
            Err(if stop == Stop::OutOfMemory { SYSTEM_LIMIT } else { stop })
        })
    }

    fn hand_over(&mut self, child: Index, packet: Packet, collections: u32) -> Result<()> {
        let entry = self.program.entry(Helper::Run);
        if packet.words > PIECE {
            prepare(self.kernel, child, entry, 0, |_| NIL)?;
            let packet = self.packet_since(collections, packet)?;
            return self.deliver(child, packet, false);
        }
        let fun = self.packet_since(collections, packet)?.start();
        let fun = self.kernel.open(self.index)?.0.into_heap(&[])?.get(fun)?;
        let start = prepare(self.kernel, child, entry, packet.words, |at| relocated(fun, at))?;
        let packet = self.packet_since(collections, packet)?;
        self.kernel.copy_between((self.index, packet.start()), (child, start), packet.words)?;
        let mut heap = self.kernel.open(child)?.0.into_heap(&[])?;
        relocate(heap.slice_mut(start, packet.words)?, start, 0);
        Ok(())
    }
}
