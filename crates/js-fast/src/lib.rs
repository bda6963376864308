//! Where the JavaScript engine's fast loop becomes machine code.
//!
//! Firmware is built for size, which makes the loop much slower, and Cargo sets that only for
//! whole crates. The loop is generic, so it is compiled in the crate that names it: this one.
//!
//! ```toml
//! [profile.release.package.mote-js-fast]
//! opt-level = 2
//! ```

#![no_std]
#![forbid(unsafe_code)]

use mote_js::FastLoop;

#[inline(never)]
pub fn fast_loop() -> FastLoop {
    FastLoop::instantiate()
}
