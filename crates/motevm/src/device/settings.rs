//! What firmware decides about its apps.

use mote_package::Names;

use super::PublicKey;
use crate::Options;

/// Start from [`Settings::new`], and assign to the fields that should differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings<'a> {
    /// Packages and commands must be signed with one of these. With none, the device is open to anyone.
    pub trusted_keys: &'a [PublicKey],
    /// What apps may ask for, separated by spaces. A class, such as `i2c`, includes each narrowing of it,
    /// and `*` is everything.
    pub capabilities: &'a str,
    /// How many apps it can hold, up to 16. The default is 8. Later firmware may raise it.
    pub apps: u8,
    /// The pages for entries and data, of which one is spare. It counts only when the flash is first
    /// written. The default is 4.
    pub journal_pages: u8,
    /// The storage quota of an app that names none, in bytes. The default is 1,024.
    pub storage: u32,
    /// How much of the latest output is kept. It is rounded up to a power of two, and the default is 1,024.
    pub log_bytes: u32,
    /// How long an app must run to count as sound. Its previous version is then freed, and its crashes are
    /// forgiven. The default is 300.
    pub probation_seconds: u16,
    pub options: Options,
    /// The pages at the end of the flash that hold the applets' objects. With none, which is the default,
    /// there is no card. Once it has been written, the number cannot change.
    #[cfg(feature = "card")]
    pub card_pages: u16,
    /// The card's memories, whose RAM comes out of the buffer. The default is 4 KiB and 1 KiB.
    /// With no persistent memory there is no card either, but its pages are kept for later firmware.
    #[cfg(feature = "card")]
    pub card: super::CardSizes,
    /// How long an applet's command or install may run if anything else is waiting for the card. The
    /// default is 60.
    #[cfg(feature = "card")]
    pub card_seconds: u16,
}

impl<'a> Settings<'a> {
    pub fn new(trusted_keys: &'a [PublicKey], capabilities: &'a str) -> Self {
        Settings {
            trusted_keys,
            capabilities,
            apps: 8,
            journal_pages: 4,
            storage: 1024,
            log_bytes: 1024,
            probation_seconds: 300,
            options: Options::default(),
            #[cfg(feature = "card")]
            card_pages: 0,
            #[cfg(feature = "card")]
            card: super::CardSizes::new(4096, 1024),
            #[cfg(feature = "card")]
            card_seconds: 60,
        }
    }

    pub(super) fn reserved_pages(&self) -> usize {
        core::cfg_select! {
            feature = "card" => self.card_pages.into(),
            _ => 0,
        }
    }

    pub(super) fn grants(&self, capability: &str) -> bool {
        Names(self.capabilities).iter().any(|granted| {
            let narrowing = capability.as_bytes().strip_prefix(granted.as_bytes());
            granted == "*" || matches!(narrowing, Some([] | [b':', ..]))
        })
    }
}
