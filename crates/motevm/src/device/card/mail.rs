//! Commands from other apps, as messages of bytes. The response goes back the same way.

use super::{Caller, packages};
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
    /// Begins the next command that is waiting, if there is one. The apps take turns.
    #[inline(never)]
    pub(super) fn take_mail(&mut self) -> bool {
        let Some(reader) = &mut self.reader else { return false };
        let (kernel, count) = (&mut self.vm.kernel, self.lives.len());
        for place in
            (1..=count).filter_map(|it| (usize::from(reader.served.0) + it).checked_rem(count))
        {
            let app = self.lives.get(place).and_then(|it| it.app());
            let app = app.filter(|_| reader.started >> place & 1 != 0);
            let Some(process) = app.and_then(|it| kernel.first_process(it)) else { continue };
            let Some((sender, data)) = kernel.first_parcel(process) else { continue };
            let caller = self.store.find(sender.as_bytes()).map_or(Caller::Firmware, Caller::App);
            reader.served = Slot(place as u8);
            reader.submit(caller, Some(reader.served), bytes_in(data));
            _ = kernel.remove_message(process, 0);
            return true;
        }
        false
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
        let Some(Caller::App(to)) = reader.caller else { return Some(()) };
        let name = str::from_utf8(self.store.name(to)).ok()?;
        let (_, sender) =
            find_receiver(&packages(&self.store, self.lives, &self.vm)?, App(from.0), name).ok()?;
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
