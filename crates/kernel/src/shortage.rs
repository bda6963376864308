//! How much memory is left, and who pays when it runs out.

use mote_heap::Error;

use crate::chunks::{Owner, Role};
use crate::process::{Life, Marks, Record};
use crate::{App, Checked, Index, Kernel, Reason, Result, sizes};

/// The living processes of one app, or of all.
#[derive(Clone, Copy)]
struct Pool(Option<App>);

impl Pool {
    fn has(self, record: &Record) -> bool {
        record.life.is_alive() && self.0.is_none_or(|app| app == record.app)
    }
}

impl Kernel<'_> {
    /// The free slots that a process, or else the kernel, may take.
    pub(crate) fn headroom(&mut self, process: Option<Index>) -> Checked<usize> {
        #[cfg(feature = "testing")]
        if self.famine.is_refusing() {
            return Ok(0);
        }
        let Some(process) = process else { return Ok(self.arena.free()) };
        Ok(self.arena.free().min(self.quota_left(process)?))
    }

    /// Whether a process's app could grow severalfold. Then spare room is not worth the time to free.
    pub(crate) fn is_ample(&mut self, process: Index) -> Checked<bool> {
        Ok(self.headroom(Some(process))? / sizes::AMPLE > self.app_of(process)?.used as usize)
    }

    fn quota_left(&mut self, process: Index) -> Checked<usize> {
        #[cfg(feature = "testing")]
        if self.famine.is_refusing() {
            return Ok(0);
        }
        let app = self.app_of(process)?;
        // A slot for each word of a parcel covers the spare room in its mailbox too.
        Ok((app.quota + app.parcels).saturating_sub(app.used) as usize)
    }

    /// Says whether `slots` more are short, and if so whether within an app or in the whole arena.
    fn shortage(&mut self, process: Option<Index>, slots: usize) -> Checked<Option<Pool>> {
        Ok(match process {
            _ if self.headroom(process)? >= slots => None,
            // No other app is to blame for what this one's quota would not allow anyway.
            Some(process) if self.quota_left(process)? < slots => {
                Some(Pool(Some(self.app(process)?)))
            }
            _ => Some(Pool(None)),
        })
    }

    /// Trims blocks, other than that of `spared`, until `process` may take `slots` more.
    pub(crate) fn squeeze(
        &mut self,
        process: Option<Index>,
        slots: usize,
        spared: Option<Index>,
    ) -> Result<()> {
        #[cfg(feature = "testing")]
        if slots > 0 {
            self.count_allocation();
        }
        if self.headroom(process)? >= slots {
            return Ok(());
        }
        self.shed_records()?;
        let count = self.record_count()?;
        for _ in 0..count {
            let Some(pool) = self.shortage(process, slots)? else { break };
            let other = Index(self.state.processes.squeezed % count + 1);
            self.state.processes.squeezed = other.0;
            self.charge(Self::STEPS_PER_REDUCTION);
            let record = self.record(other)?;
            if record.life == Life::EXITING {
                self.set_size(Owner::of(other, Role::Block), 0)?;
            } else if pool.has(record) {
                if !record.marks.contains(Marks::TRIMMED) && Some(other) != spared {
                    self.trim(other)?;
                }
                self.shed_mailbox(other)?;
            }
        }
        Ok(())
    }

    /// As [`Self::squeeze`]. If that is not enough, the blame lies with the largest process, which is
    /// not always the one that happened to ask. Those of apps with a [promise](Self::promise) come last.
    pub(crate) fn seize(&mut self, process: Index, slots: usize, own_size: usize) -> Result<()> {
        self.squeeze(Some(process), slots, Some(process))?;
        while let Some(pool) = self.shortage(Some(process), slots)? {
            let mut largest = ((self.app_of(process)?.is_promised == 0, own_size), process);
            for other in (1..=self.record_count()?).map(Index).filter(|&other| other != process) {
                let record = *self.record(other)?;
                let size = self.arena.size(record.chunks[Role::Block as usize]);
                if pool.has(&record) {
                    let blame = (self.app_of(other)?.is_promised == 0, size);
                    if blame > largest.0 {
                        largest = (blame, other);
                    }
                }
            }
            if largest.1 == process {
                return Err(Error::Full);
            }
            self.end(largest.1, Reason::OUT_OF_MEMORY)?;
        }
        Ok(())
    }
}
