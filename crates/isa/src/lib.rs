//! What the code in a package means: instruction sets, well-known strings, and verifiers.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(not(any(feature = "js", feature = "beam", feature = "card")))]
compile_error!("choose at least one engine with the feature `js`, `beam` or `card`");

#[cfg(feature = "beam")]
pub mod beam;
#[cfg(feature = "card")]
pub mod card;
#[cfg(feature = "js")]
pub mod js;
mod listing;
pub mod verify;
#[cfg(feature = "js")]
pub mod well_known;
