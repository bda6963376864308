//! Why a device did not do as it was asked. It sends numbers, and the words are linked only where used.

pub type Outcome<T = ()> = Result<T, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", cause.reason())]
pub struct Refusal {
    pub cause: Cause,
    /// The cause says what it means, if anything.
    pub figure: u32,
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        cause.with(0)
    }
}

macro_rules! causes {
    ($($(#[$doc:meta])* $number:literal $cause:ident = $reason:literal,)+) => {
        /// The numbers are part of the link and of the store, and never change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Cause { $(#[doc = $reason] #[doc = ""] $(#[$doc])* $cause = $number,)+ }

        impl Cause {
            pub const ALL: &[Cause] = &[$(Cause::$cause),+];

            pub const fn reason(self) -> &'static str {
                match self { $(Cause::$cause => $reason,)+ }
            }
        }
    };
}

causes! {
    /// This is no failure: step the device, and ask again.
    1 Busy = "it has more to do",
    2 NotUnderstood = "the device does not understand the request",
    3 NotGreeted = "the device has been reset",
    4 Unproven = "the device demands proof of a key that it trusts",
    5 NoSuchApp = "there is no such app",
    6 Interrupted = "the install was interrupted by another, or has the wrong length",
    7 FlashFailed = "the device's flash failed",
    /// The figure is the bytes that are free for packages.
    8 FlashFull = "the device's flash is full",
    /// The figure is the most bytes that a package may have.
    9 TooLarge = "it is larger than the device's flash",
    10 Malformed = "it is not a package that this device can read",
    11 Damaged = "its checksum does not match, so it was altered or damaged",
    12 Unsigned = "it is not signed",
    13 Untrusted = "it is signed with a key that the device does not trust",
    14 Altered = "its signature does not match, so it was altered after it was signed",
    /// The figure is the number of the verifier's rule.
    15 Unsound = "its code breaks one of the verifier's rules",
    16 MissingEngine = "it needs an engine that the device lacks",
    /// The figure of this and the next two is a place in the manifest's list, from zero.
    17 MissingPart = "it needs a part that the device lacks",
    18 MissingNative = "it needs a native module that the device lacks",
    19 Forbidden = "it asks for a capability that the device does not grant",
    /// The figure of this and the next is the most that it could have, in bytes.
    20 TooMuchMemory = "it asks for more RAM than the device has left",
    21 TooMuchStorage = "it asks for more storage than the device has left",
    /// The figure is the installed app's slot.
    22 Older = "it is older than the version that is installed",
    23 BadName = "its name is empty, is over 64 bytes, or has a control character",
    /// The figure is how many the device can hold.
    24 TooManyApps = "the device holds as many apps as it can",
    25 OutOfMemory = "there is too little RAM to start it",
    26 Undelivered = "the app is not running, or its mailbox is full",
    27 DataFull = "the apps' data has filled the device's flash",
    28 Layout = "its classes, fields or final static arrays differ from those of the installed version, whose objects it would inherit",
    29 NoCard = "the device has no card",
    30 ResponseLost = "the card's response was not fetched in time",
    /// The figure is the most bytes that one may have.
    31 CommandTooLong = "the command is too long for the device's link",
}

impl Cause {
    pub const fn with(self, figure: u32) -> Refusal {
        Refusal { cause: self, figure }
    }

    pub fn from_number(number: u8) -> Option<Cause> {
        Cause::ALL.iter().copied().find(|&cause| cause as u8 == number)
    }
}
