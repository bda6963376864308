//! What an engine may say of a process, for a language that passes on its own news of endings.

use crate::process::Life;
use crate::{Checked, Index, Kernel, Pid, Result};

bitflags::bitflags! {
    /// They lie above the generation in a process's record, and so go when that moves on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// It serves the others, and does not keep its app alive.
        const HIDDEN = Pid::GENERATIONS;
        /// It is as good as ended, and runs only to tell those who are tied to it.
        const LEAVING = Pid::GENERATIONS << 1;
        /// It has been sent something that may end it.
        const UNSETTLED = Pid::GENERATIONS << 2;
    }
}

impl Kernel<'_> {
    pub fn traits(&mut self, process: Index) -> Traits {
        Traits::from_bits_truncate(self.record(process).map_or(0, |it| it.generation))
    }

    fn add_trait(&mut self, process: Index, traits: Traits) -> Checked<()> {
        self.record(process).map(|record| record.generation |= traits.bits())
    }

    /// For a process that has just been spawned, and is not its app's first.
    pub fn hide(&mut self, process: Index) -> Checked<()> {
        self.app_of(process)?.living -= 1;
        self.add_trait(process, Traits::HIDDEN)
    }

    /// It gives up its name.
    pub fn begin_leaving(&mut self, process: Index) -> Result<()> {
        self.add_trait(process, Traits::LEAVING)?;
        self.unregister(process)
    }

    pub fn unsettle(&mut self, process: Index) -> Checked<()> {
        self.add_trait(process, Traits::UNSETTLED)
    }

    /// A process that is found waiting has dealt with all that it was sent.
    pub fn is_unsettled(&mut self, process: Index) -> Checked<bool> {
        let record = self.record(process)?;
        if record.life == Life::WAITING {
            record.generation &= !Traits::UNSETTLED.bits();
        }
        Ok(self.traits(process).contains(Traits::UNSETTLED))
    }

    /// The process, if it is alive and not leaving.
    pub fn find_staying(&mut self, pid: Pid) -> Option<Index> {
        self.find(pid).filter(|&it| !self.traits(it).contains(Traits::LEAVING))
    }
}
