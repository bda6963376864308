//! ECMAScript regular expressions (ES2025 with Annex B), with no allocator and no recursion.
//!
//! `compile` turns a pattern into position-independent bytes. [`Program`] runs them. Both keep all
//! their state in the caller's memory, so that they can stop at any point and go on after everything
//! has moved.
//!
//! ```
//! use mote_package::Text;
//! use mote_regexp::{Flags, Outcome, Program, Properties, compile};
//!
//! let (pattern, mut bytes) = (Text::Narrow(br"(\d+) ?mV"), [0; 512]);
//! let length = loop {
//!     let step = compile(pattern, Flags::NONE, Properties::COMMON, &mut bytes, &mut 100);
//!     if let Some(length) = step.unwrap() {
//!         break length;
//!     }
//! };
//! let program = Program::new(&bytes[..length]).unwrap();
//!
//! let mut state = vec![0; program.least_state()];
//! program.start(&mut state, 0, false);
//! loop {
//!     match program.run(Text::Narrow(b"battery: 3300 mV"), &mut state, &mut 100) {
//!         Outcome::Paused => {}
//!         Outcome::NeedsRoom => state.resize(state.len() * 2, 0),
//!         outcome => break assert_eq!(outcome, Outcome::Matched),
//!     }
//! }
//! assert_eq!(program.capture(&state, 1), Some(9..13));
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod atom;
mod case;
#[cfg(feature = "compile")]
mod compile;
mod flags;
mod instruction;
mod matcher;
mod program;
mod utf16;

#[cfg(feature = "compile")]
pub use compile::{
    Error, MAX_GROUPS, MAX_NAMES, MAX_NESTING, MAX_PROGRAM_BYTES, MAX_TOKEN_LENGTH, compile,
};
pub use flags::Flags;
pub use matcher::{Captures, Outcome};
#[cfg(feature = "compile")]
pub use mote_unicode::properties::Properties;
pub use program::Program;
