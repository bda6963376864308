//! Commands from outside the device, such as an NFC field or a link.

use super::{Caller, CardBytes, Job, Reader, Response, Thrown};
use crate::Board;
use crate::device::{Cause, Device, Flash, Outcome, Phase};

/// What the card holds, and what it has written since the device started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardReport {
    pub used: CardBytes,
    pub capacity: CardBytes,
    /// The records that it has written to flash, and their bytes.
    pub writes: u32,
    pub bytes_written: u32,
    pub erases: u32,
}

impl<'a, B: Board, F: Flash> Device<'a, B, F> {
    fn reader(&self) -> Outcome<&Reader<'a>> {
        self.reader.as_ref().ok_or(Cause::NoCard.into())
    }

    /// One that has crashed may take for ever.
    fn is_starting_apps(&self) -> bool {
        self.lives.iter().any(|it| it.phase == Phase::STARTING && it.crashes == 0)
    }

    /// Whether the card has nothing left to do: no command, no applet to install and no object to delete.
    pub fn is_card_idle(&self) -> bool {
        let is_idle = |it: &Reader| it.job == Job::None && it.card.is_idle() && !it.may_tidy;
        self.reader().is_err()
            || self.reader().is_ok_and(is_idle)
                && !self.is_starting_apps()
                && self.unstarted_app().is_none()
    }

    /// Gives the card a command APDU. It is [busy](Cause::Busy) until the card is free, and the apps that
    /// are starting have started.
    pub fn send_to_card(&mut self, command: &[u8]) -> Outcome {
        let is_starting = self.is_starting_apps();
        let reader = self.reader.as_mut().ok_or(Cause::NoCard)?;
        let is_free = reader.job == Job::None && reader.card.is_idle();
        reader.is_terminal_waiting = true;
        if !reader.admits(Caller::Terminal) || !is_free || is_starting || self.begin_card_chore() {
            return Err(Cause::Busy.into());
        }
        let reader = self.reader.as_mut().ok_or(Cause::NoCard)?;
        reader.begin(Caller::Terminal, Job::Terminal);
        reader.card.submit(None, command);
        Ok(())
    }

    /// The response to that command, with its status word. It is busy until there is one. Apps' commands
    /// wait a second for this call, and may then take the response's place.
    pub fn card_response(&mut self) -> Outcome<&[u8]> {
        if let Some(Reader { response: response @ Response::Unread, .. }) = &mut self.reader {
            *response = Response::Read;
        }
        self.peek_at_response()
    }

    pub(in crate::device) fn peek_at_response(&self) -> Outcome<&[u8]> {
        match self.reader()? {
            Reader { job: Job::Terminal, .. } => Err(Cause::Busy.into()),
            Reader { response: Response::Gone, .. } => Err(Cause::ResponseLost.into()),
            reader => Ok(reader.card.response()),
        }
    }

    /// What an applet threw to end that command or its install, an `ISOException` included.
    pub fn card_exception(&self) -> Option<&Thrown> {
        self.reader().ok()?.card.thrown()
    }

    /// Ends the terminal's session, as taking a card from the field would. A command of its that is
    /// running is given up.
    pub fn reset_card(&mut self) {
        let Some(reader) = &mut self.reader else { return };
        if reader.session.holder.take_if(|it| *it == Caller::Terminal).is_some()
            && matches!(reader.job, Job::Terminal | Job::None)
        {
            reader.card.reset();
            (reader.job, reader.response, reader.may_tidy) = (Job::None, Response::Gone, true);
        }
    }

    pub fn card_report(&self) -> Outcome<CardReport> {
        let card = &self.reader()?.card;
        let (used, counts) = (card.used(self.store.flash().mapped(), None), card.counts());
        Ok(CardReport {
            used,
            capacity: card.capacity(),
            writes: counts.records,
            bytes_written: counts.bytes,
            erases: counts.erases,
        })
    }
}
