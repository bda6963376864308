//! What firmware decides about its apps.

use core::ffi::c_char;

use motevm::App;
use motevm::device::{PublicKey, Settings};

use crate::pointers::Fence;
use crate::status::*;

/// An Ed25519 public key.
#[repr(C)]
pub struct mote_public_key_t {
    pub bytes: [u8; 32],
}

/// A number that is zero takes its default. The keys and the capabilities must stay as they are
/// while the machine lives.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_settings_t {
    /// Packages, and the link's commands, must be signed with one of these.
    pub trusted_keys: *const mote_public_key_t,
    pub trusted_key_count: usize,
    /// It takes packages and commands from anyone. A device must have either this or keys.
    pub is_open: bool,
    /// What apps may ask for, separated by spaces, or NULL for nothing. A class, such as `send`,
    /// includes each narrowing of it, and `*` is everything.
    pub capabilities: *const c_char,
    /// How many apps it can hold, up to 16. The default is 8. Later firmware may raise it.
    pub apps: u8,
    /// The pages for entries and data, of which one is spare. It counts only when the flash is first
    /// written. The default is 4.
    pub journal_pages: u8,
    /// How long an app must run to count as sound. Its previous version is then freed, and its crashes
    /// are forgiven. The default is 300.
    pub probation_seconds: u16,
    /// The storage quota of an app that names none, in bytes. The default is 1,024.
    pub storage: u32,
    /// How much of the latest output is kept for the link. It is rounded up to a power of two, and the
    /// default is 1,024.
    pub log_bytes: u32,
}

impl mote_settings_t {
    /// The keys and the capabilities must be NULL, or stay as they are.
    pub(super) unsafe fn check(self) -> Result<Settings<'static>> {
        if self.is_open != (self.trusted_key_count == 0) || usize::from(self.apps) > App::MOST {
            return Err(Failure::of(MOTE_ERR_ARGUMENT));
        }
        // SAFETY: the caller's promise is the same, and a `PublicKey` is just its 32 bytes.
        let mut settings = unsafe {
            let keys = self.trusted_keys.cast::<PublicKey>();
            let capabilities = if self.capabilities.is_null() {
                ""
            } else {
                Fence::NONE.c_text(self.capabilities)?
            };
            Settings::new(Fence::NONE.items(keys, self.trusted_key_count)?, capabilities)
        };
        set_unless_zero(&mut settings.apps, self.apps);
        set_unless_zero(&mut settings.journal_pages, self.journal_pages);
        set_unless_zero(&mut settings.probation_seconds, self.probation_seconds);
        set_unless_zero(&mut settings.storage, self.storage);
        set_unless_zero(&mut settings.log_bytes, self.log_bytes);
        Ok(settings)
    }
}

fn set_unless_zero<T: Default + PartialEq>(setting: &mut T, given: T) {
    if given != T::default() {
        *setting = given;
    }
}
