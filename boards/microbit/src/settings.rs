//! How each image divides the chip.

use motevm::device::{PublicKey, Settings};

const TRUSTED_KEYS: &[PublicKey] = &include!(concat!(env!("OUT_DIR"), "/trusted_keys.rs"));

/// A card's holds the longest short APDU, with a signature.
pub const FRAME: usize = if cfg!(feature = "card") { 388 } else { 320 };

#[cfg(not(feature = "card"))]
pub fn settings() -> Settings<'static> {
    let mut settings = Settings::new(TRUSTED_KEYS, "digital send receive code");
    (settings.apps, settings.journal_pages, settings.log_bytes) = (4, 5, 512);
    settings
}

#[cfg(feature = "card")]
pub fn settings() -> Settings<'static> {
    use motevm::device::CardSizes;

    let mut settings = Settings::new(TRUSTED_KEYS, "receive");
    (settings.apps, settings.journal_pages, settings.log_bytes) = (2, 5, 128);
    (settings.card_pages, settings.card) = match cfg!(feature = "card-crypto") {
        true => (16, CardSizes::new(5632, 4608)),
        false => (32, CardSizes::new(8192, 1280)),
    };
    settings.card.stack = 512;
    settings
}
