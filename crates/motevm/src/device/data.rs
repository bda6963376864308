//! `mote:store`, answered from flash.

use mote_store::{Error, Store};

use super::lives::slot_of;
use super::{Device, Flash, Slot};
use crate::{App, Board, DataError, DataRequest, Vm};

/// Does a piece of the work of a machine's [request](Vm::data_request), and says whether it had one.
/// `account` gives an app's slot and its quota. This is for a machine that is not a [`Device`]'s.
pub fn answer_from<B: Board, F: Flash>(
    store: &mut Store<F>,
    vm: &mut Vm<B>,
    account: impl FnOnce(App) -> Option<(Slot, u32)>,
) -> bool {
    let Some((app, request)) = vm.data_request() else { return false };
    let answer = account(app).ok_or(Error::Flash).and_then(|(slot, quota)| {
        let (key, value) = match request {
            DataRequest::Get { key } => return Ok(store.get(slot, key)),
            DataRequest::KeyAfter { key } => return Ok(store.key_after(slot, key)),
            DataRequest::Set { key, value } => (key, value),
            DataRequest::Remove { key } => (key, &[][..]),
        };
        store.set(slot, key, value, quota).map(|()| None)
    });
    if answer != Err(Error::Busy) {
        vm.answer(answer.map_err(|error| match error {
            Error::OverQuota => DataError::OverQuota,
            Error::TooLarge => DataError::TooLarge,
            Error::Full => DataError::Full,
            _ => DataError::Failed,
        }));
    }
    true
}

impl<B: Board, F: Flash> Device<'_, B, F> {
    pub(super) fn answer_data(&mut self) -> bool {
        answer_from(&mut self.store, &mut self.vm, |app| {
            let slot = slot_of(self.lives, app)?;
            Some((slot, self.lives.get(usize::from(slot.0))?.storage_quota))
        })
    }
}
