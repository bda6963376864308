//! What the code in a package means: instruction sets, well-known strings, and verifiers.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(not(any(feature = "js", feature = "beam")))]
compile_error!("choose at least one engine with the feature `js` or `beam`");

#[cfg(feature = "beam")]
pub mod beam;
#[cfg(feature = "js")]
pub mod js;
pub mod verify;
#[cfg(feature = "js")]
pub mod well_known;
