//! Plain data: what apps keep in the device's store, and send to each other.

use mote_isa::verify::Sealed;
use mote_kernel::{App, Board, DataError, DataRequest, Refusal};

use crate::Vm;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PostError {
    #[error("the app's first process has ended, or none of an Erlang app's listens")]
    Ended,
    /// There may be room once the app has run.
    #[error("the app's mailbox is full")]
    Full,
}

/// None of these reads a package.
impl<B: Board> Vm<'_, B> {
    /// What an app wants of the [store](crate::Options::store). It gives the same request until that
    /// is [answered](Self::answer), or its process has ended. While there is one, [`Self::step`]
    /// gives `Ready` after a single turn.
    pub fn data_request(&mut self) -> Option<(App, DataRequest<'_>)> {
        self.kernel.data_request()
    }

    /// Answers the request that [`Self::data_request`] last gave. Only `Get` and `KeyAfter` have bytes.
    pub fn answer(&mut self, answer: Result<Option<&[u8]>, DataError>) {
        _ = self.kernel.answer(answer);
    }

    /// Sends `{ app: "", data }` to an app's first process, or to an Erlang app's listener.
    pub fn post(&mut self, app: App, plain_data: &[u8]) -> Result<(), PostError> {
        let to = self.kernel.receiver(app, "").ok_or(PostError::Ended)?;
        let parcel = self.kernel.post(to, "", plain_data.len(), 0);
        parcel.and_then(|it| self.kernel.fill(it, plain_data)).map_err(|_| PostError::Full)
    }
}

/// The app that is called `name`, if it takes messages from `sender`, and the sender's own name.
pub(crate) fn find_receiver<'a>(
    packages: &[Option<Sealed<'a>>],
    sender: App,
    name: &str,
) -> Result<(App, &'a str), Refusal> {
    let manifest = |app: usize| Some((*packages.get(app)?)?.open()?.manifest());
    let sender = manifest(sender.0.into()).map_or("", |it| it.name);
    for app in 0..packages.len() {
        let Some(receiver) = manifest(app).filter(|it| it.name == name) else { continue };
        let allows =
            |it: &str| it.strip_prefix("receive:").is_some_and(|it| it == "*" || it == sender);
        // An app without a name would pass for the firmware.
        let is_allowed = !sender.is_empty() && receiver.capabilities.iter().any(allows);
        return if is_allowed { Ok((App(app as u8), sender)) } else { Err(Refusal::NotAllowed) };
    }
    Err(Refusal::NoReceiver)
}
