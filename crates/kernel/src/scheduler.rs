//! Whose turn it is.

use bytemuck::{Pod, Zeroable};

use crate::process::Life;
use crate::{App, Board, Checked, Foreign, Index, Kernel, Result, Status};

/// When each has work, a priority gets four turns for every one that all below it share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Priority {
    High = 1,
    #[default]
    Normal,
    Low,
}

/// The queue before the priorities. A process that a timer or a device has woken gets one turn there.
pub const URGENT: u8 = 0;
pub const QUEUES: usize = Priority::Low as usize + 1;
const LONGEST_STREAK: u32 = 4;

/// The reductions in a turn, unless the process is the only one.
const TURN: i32 = 500;
/// The same while any process is waiting for a timer or a device.
const SHORT_TURN: i32 = 100;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Queue {
    /// A queue is a ring, so the first comes after this one.
    last: Index,
    /// The turns that it has taken in a row.
    streak: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Next {
    /// Run this process on [`Kernel::fuel`]. Then [preempt](Kernel::preempt) it, or have it
    /// [wait](Kernel::wait), whether or not it has ended meanwhile.
    Run(Index),
    /// Tell the firmware that a process which has ended held this.
    Finalize(Foreign),
    /// The turn went on the kernel's own work.
    Done,
    /// There is no turn to take, or there is news first.
    Report(Status),
}

impl Kernel<'_> {
    /// Fewer reductions than this are not worth starting another turn on.
    pub const LEAST_TURN: u32 = SHORT_TURN as u32;

    /// Fills [`Kernel::fuel`] with at most so many reductions.
    #[inline]
    pub fn begin_turn(&mut self, reductions: u32) {
        self.granted = reductions.min(i32::MAX as u32) as i32;
        self.fuel = self.granted;
        self.shorten_turn();
    }

    /// A process that was the only one has company.
    #[inline]
    pub(crate) fn shorten_turn(&mut self) {
        let turn = if self.is_awaited() { SHORT_TURN } else { TURN };
        if self.process_count() > 1 && self.fuel > turn {
            (self.granted, self.fuel) = (self.granted - (self.fuel - turn), turn);
        }
    }

    /// Gives up the rest of this turn, without counting it as spent. What is kept lets a process that
    /// was about to wait or end do so without another turn.
    pub(crate) fn give_way(&mut self) {
        const KEPT: i32 = 2;
        let left = self.fuel.max(KEPT) - KEPT;
        (self.granted, self.fuel) = (self.granted - left, self.fuel - left);
    }

    /// Whether any process is waiting for a timer or a device, and so should not be kept long.
    #[inline]
    pub(crate) fn is_awaited(&self) -> bool {
        self.state.timers > 0 || self.has_claims()
    }

    /// Gives the reductions that the turn took, which are never none.
    #[inline]
    pub fn end_turn(&mut self) -> u32 {
        let spent = self.granted.abs_diff(self.fuel).max(1);
        self.statistics.reductions += u64::from(spent);
        spent
    }

    pub fn next(&mut self, board: &mut dyn Board) -> Result<Next> {
        #[cfg(feature = "testing")]
        self.famine.note_turn(None);
        if let Some(status) = self.take_news(board) {
            return Ok(Next::Report(status));
        }
        let fuel = self.fuel;
        self.take_events(board)?;
        let until = self.wake_due(board)?;
        let Some(process) = self.dequeue()? else {
            self.shed_records()?;
            let idle = until.map_or(Status::Waiting, |until| Status::Sleeping { until });
            return Ok(Next::Report(if self.has_requests() { Status::Ready } else { idle }));
        };
        #[cfg(feature = "testing")]
        self.app(process).map(|app| self.famine.note_turn(Some(app)))?;
        if self.record(process)?.life == Life::EXITING {
            return self.wind_up(process, board);
        }
        self.rouse(process)?;
        // Finding it room may have moved the whole arena, which must not leave it no turn to take.
        (self.granted, self.fuel) =
            (self.granted.saturating_add(fuel.saturating_sub(self.fuel)), fuel);
        Ok(Next::Run(process))
    }

    /// Has an ending that was reported be reported again.
    pub fn repeat_news(&mut self, app: App) {
        self.state.ended_apps |= 1 << app.0;
    }

    /// Reports, once, that an app's first process has ended.
    fn take_news(&mut self, board: &mut dyn Board) -> Option<Status> {
        let app = App(self.state.ended_apps.checked_ilog2()? as u8);
        self.state.ended_apps ^= 1 << app.0;
        // Firmware may stop at this news, which must not leave that process's outputs on.
        let first = self.account(app).ok()?.first;
        _ = self.release_claims(first, board);
        Some(Status::Ended(app, self.ending(app)?.failure.map_or(Ok(()), Err)))
    }

    pub fn set_priority(&mut self, process: Index, priority: Priority) -> Result<()> {
        self.record(process)?.priority = priority as u8;
        Ok(())
    }

    /// Ends the turn of a process that has more to do, or has ended.
    pub fn preempt(&mut self, process: Index) -> Result<()> {
        self.reclaim_console(process, false);
        if self.wind_up_at_once(process)? {
            return Ok(());
        }
        let is_busy = self.granted >= TURN && self.fuel <= 0 && self.is_alive(process);
        let widened = if is_busy { self.widen(process) } else { Ok(()) };
        self.requeue(process).and(widened)
    }

    /// Puts a process at the back of its queue.
    pub fn requeue(&mut self, process: Index) -> Result<()> {
        let record = self.record(process)?;
        let favour = u8::from(record.marks.take_favoured_turn());
        let queue = if record.life.is_alive() { record.priority - favour } else { 0 };
        Ok(self.enqueue(process, queue.max(Priority::High as u8))?)
    }

    /// Ends a turn with nothing to do until a message or an event comes, or the clock reaches `due`.
    pub fn wait(&mut self, process: Index, due: Option<u64>) -> Result<()> {
        self.reclaim_console(process, true);
        self.set_newest(process, None)?;
        let record = self.record(process)?;
        match record.life {
            Life::READY => {
                (record.life, record.link) = (Life::WAITING, Index::NONE);
                due.map_or(Ok(()), |due| self.start_timer(process, due))?;
                return self.rest(process);
            }
            // It may have looked for work before that came.
            Life::NOTIFIED => record.life = Life::READY,
            _ => {}
        }
        self.requeue(process)
    }

    /// Tells a process that it may have something to do.
    pub fn notify(&mut self, process: Index) -> Result<()> {
        let priority = self.record(process)?.priority;
        Ok(self.wake(process, priority)?)
    }

    pub(crate) fn wake(&mut self, process: Index, queue: u8) -> Checked<()> {
        let record = self.record(process)?;
        match record.life {
            Life::WAITING => {
                record.life = Life::READY;
                self.stop_timer(process)?;
                return self.enqueue(process, queue);
            }
            Life::READY => record.life = Life::NOTIFIED,
            _ => {}
        }
        Ok(())
    }

    fn enqueue(&mut self, process: Index, queue: u8) -> Checked<()> {
        let last = &mut self.state.queues[usize::from(queue) % QUEUES].last;
        let first = match core::mem::replace(last, process).some() {
            Some(last) => core::mem::replace(&mut self.record(last)?.link, process),
            None => process,
        };
        self.record(process).map(|record| record.link = first)
    }

    fn dequeue(&mut self) -> Checked<Option<Index>> {
        let mut chosen = None;
        for (number, queue) in self.state.queues.iter_mut().enumerate() {
            let streak = core::mem::take(&mut queue.streak);
            if let Some(last) = queue.last.some() {
                chosen = Some((number, last));
                if streak < LONGEST_STREAK {
                    queue.streak = streak + 1;
                    break;
                }
            }
        }
        let Some((number, last)) = chosen else { return Ok(None) };
        self.is_urgent = number == usize::from(URGENT);
        let first = self.record(last)?.link;
        self.record(last)?.link = self.record(first)?.link;
        if first == last {
            self.state.queues[number % QUEUES].last = Index::NONE;
        }
        Ok(Some(first))
    }
}
