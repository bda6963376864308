//! Commands from other apps, as messages of bytes. The response goes back the same way.

use mote_kernel::Index;

use super::{Caller, Job, packages};
use crate::data::find_receiver;
use crate::device::{Device, Flash, Slot};
use crate::{App, Board};

/// In plain data, the first byte of bytes is this, with their length or the size of that.
const BYTES: u8 = 0x40;
const SIZE_OF_LENGTH: u8 = BYTES + 24;

/// Anything else is taken as no bytes at all, which the card refuses as too short.
fn bytes_in(data: &[u8]) -> &[u8] {
    let start = match data.first().map(|first| first.wrapping_sub(BYTES)) {
        Some(0..24) => 1,
        Some(size @ 24..28) => 1 + (1 << (size - 24)),
        _ => data.len(),
    };
    data.get(start..).unwrap_or_default()
}

impl<B: Board, F: Flash> Device<'_, B, F> {
    /// The mailbox of an app whose applets are ready.
    fn mailbox(&mut self, slot: Slot) -> Option<Index> {
        self.reader.as_ref().filter(|reader| reader.started >> slot.0 & 1 != 0)?;
        self.vm.kernel.first_process(self.lives.get(usize::from(slot.0))?.app()?)
    }

    pub(super) fn has_card_mail(&mut self) -> bool {
        self.store
            .slots()
            .any(|slot| self.mailbox(slot).is_some_and(|it| self.vm.kernel.has_mail(it)))
    }

    /// Begins a command that is waiting, if one's sender may have the card. The mailboxes take turns.
    #[inline(never)]
    pub(super) fn take_mail(&mut self) -> bool {
        let served = self.reader.as_ref().map_or(0, |reader| reader.served.0);
        let later = self.store.slots().filter(|slot| slot.0 > served);
        later.chain((0..=served).map(Slot)).any(|slot| self.take_mail_of(slot).is_some())
    }

    fn take_mail_of(&mut self, slot: Slot) -> Option<()> {
        let process = self.mailbox(slot)?;
        let (reader, kernel) = (self.reader.as_mut()?, &mut self.vm.kernel);
        let caller = |sender: &str| match sender {
            "" => Some(Caller::Firmware),
            name => self.store.find(name.as_bytes()).map(Caller::App),
        };
        let parcels =
            kernel.parcels(process).map(|(cursor, sender, data)| (cursor, caller(sender), data));
        let (cursor, caller, data) =
            { parcels }.find(|it| it.1.is_none_or(|it| reader.admits(it)))?;
        // What an app sent before it was removed is dropped.
        if let Some(caller) = caller {
            reader.begin(caller, Job::Mail(slot));
            reader.card.submit(Some(slot), bytes_in(data));
        }
        reader.served = slot;
        kernel.remove_message(process, cursor).ok()
    }

    /// A caller that does not take this app's messages, or has no room for one, gets nothing.
    #[inline(never)]
    pub(super) fn reply(&mut self, from: Slot) {
        if self.post_response(from).is_none() {
            self.log.tell(self.store.name(from), &["could not deliver a response"]);
        }
    }

    fn post_response(&mut self, from: Slot) -> Option<()> {
        let reader = self.reader.as_ref()?;
        let Some(Caller::App(to)) = reader.session.holder else { return Some(()) };
        let name = str::from_utf8(self.store.name(to)).ok()?;
        let (_, sender) = find_receiver(
            &packages(u16::MAX, &self.store, self.lives, &self.vm)?,
            App(from.0),
            name,
        )
        .ok()?;
        let (kernel, response) = (&mut self.vm.kernel, reader.card.response());
        let process = kernel.receiver(self.lives.get(usize::from(to.0))?.app()?, "")?;

        let [high, low] = (response.len() as u16).to_be_bytes();
        let head = [SIZE_OF_LENGTH + 1, high, low];
        let length = head.len() + response.len();
        let parcel =
            kernel.post(process, sender, length, length + mote_kernel::weight(&[BYTES])).ok()?;
        let [first, rest] = parcel.split(head.len());
        kernel.fill(first, &head).and(kernel.fill(rest, response)).ok()
    }
}
