//! Which process holds each device or channel, and so hears of its events.

use bytemuck::{Pod, Zeroable};

use crate::arena::Chunk;
use crate::chunks::Table;
use crate::scheduler::URGENT;
use crate::{Board, Checked, Event, Index, Kernel, Result};

/// Something that one process at a time may hold. The first 65,536 are the firmware's own channels,
/// whose events arrive as messages. The rest are devices, whose events are only counted as news.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Resource(pub u32);

impl Resource {
    pub const fn channel(number: u16) -> Resource {
        Resource(number as u32)
    }

    fn is_channel(self) -> bool {
        u16::try_from(self.0).is_ok()
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Claim {
    resource: Resource,
    holder: Index,
    has_news: u32,
    /// Whatever the engine wants to remember of it.
    note: u32,
}

/// The most events that are taken between two turns, so that a storm of them cannot stop the rest.
const MOST_AT_ONCE: usize = 16;

impl Kernel<'_> {
    /// Says whether it was free. One whose holder has ended is.
    pub fn claim(
        &mut self,
        holder: Index,
        resource: Resource,
        board: &mut dyn Board,
    ) -> Result<bool> {
        if let Some(other) = self.claim_on(resource)?.map(|claim| claim.holder) {
            if self.is_alive(other) {
                return Ok(false);
            }
            self.release_claims(other, board)?;
        }
        self.push(Table::Claims, Claim { resource, holder, ..Claim::zeroed() }).map(|()| true)
    }

    pub fn release(
        &mut self,
        holder: Index,
        resource: Resource,
        board: &mut dyn Board,
    ) -> Result<()> {
        self.release_each(&|claim| claim.holder == holder && claim.resource == resource, board)
    }

    /// The living process that holds a resource, and its engine's note, which starts as zero.
    pub fn holding(&mut self, resource: Resource) -> Option<(Index, &mut u32)> {
        let holder = self.claim_on(resource).ok()??.holder;
        self.is_alive(holder).then_some(())?;
        Some((holder, &mut self.claim_on(resource).ok()??.note))
    }

    /// One of the process's devices that has had an event since it last asked. They take turns.
    pub fn take_device_news(&mut self, holder: Index) -> Result<Option<Resource>> {
        let claims = self.table::<Claim>(Table::Claims)?;
        let found = claims.iter().position(|claim| claim.holder == holder && claim.has_news != 0);
        let Some(later @ &mut [taken, ..]) = found.and_then(|at| claims.get_mut(at..)) else {
            return Ok(None);
        };
        let served = Claim { has_news: 0, ..taken };
        later.iter_mut().rev().fold(served, |carried, place| core::mem::replace(place, carried));
        Ok(Some(taken.resource))
    }

    /// Puts all of that news in the process's mailbox, as events, and says whether there was any.
    #[inline]
    pub fn mail_device_news(&mut self, holder: Index) -> Result<bool> {
        let mut has_news = false;
        while self.has_claims()
            && let Some(source) = self.take_device_news(holder)?
        {
            self.send_event(holder, Event { source, value: 0 })?;
            has_news = true;
        }
        Ok(has_news)
    }

    /// Gives news to a resource whose note is not zero, if it is this process's.
    pub(crate) fn remind(&mut self, holder: Index, resource: Resource) {
        if let Ok(Some(claim)) = self.claim_on(resource) {
            claim.has_news |= u32::from(claim.holder == holder && claim.note != 0);
        }
    }

    #[inline]
    pub(crate) fn has_claims(&self) -> bool {
        self.state.tables[Table::Claims as usize] != Chunk::NONE
    }

    pub(crate) fn release_claims(&mut self, holder: Index, board: &mut dyn Board) -> Result<()> {
        self.release_each(&|claim| claim.holder == holder, board)
    }

    pub(crate) fn take_events(&mut self, board: &mut dyn Board) -> Result<()> {
        let next = || {
            let source = board.hardware().and_then(|it| it.poll()).map(|it| Resource(it.id()));
            source.map(|source| Event { source, value: 0 }).or_else(|| board.next_event())
        };
        for event in core::iter::from_fn(next).take(MOST_AT_ONCE) {
            let Some(claim) = self.claim_on(event.source)? else { continue };
            claim.has_news = (!event.source.is_channel()).into();
            let holder = claim.holder;
            if event.source.is_channel() && self.is_alive(holder) {
                self.send_event(holder, event)?;
            }
            self.wake(holder, URGENT)?;
        }
        Ok(())
    }

    fn claim_on(&mut self, resource: Resource) -> Checked<Option<&mut Claim>> {
        Ok(self.table::<Claim>(Table::Claims)?.iter_mut().find(|it| it.resource == resource))
    }

    fn release_each(&mut self, test: &dyn Fn(&Claim) -> bool, board: &mut dyn Board) -> Result<()> {
        while let Some(at) = self.table::<Claim>(Table::Claims)?.iter().position(test) {
            board.release(self.swap_remove::<Claim>(Table::Claims, at)?.resource);
        }
        Ok(())
    }
}
