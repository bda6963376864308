//! The firmware's output, clock and noise.

use core::ffi::{c_char, c_void};

use motevm::{Board, Event, Stream};

use crate::machine::mote_vm_t;

#[repr(u32)]
pub enum mote_stream_t {
    MOTE_STREAM_OUTPUT,
    MOTE_STREAM_ERRORS,
}

/// Only `unix_millis` may be NULL.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_board_t {
    /// Takes a piece of a program's text. It has no NUL, and is good until this returns.
    pub write: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            stream: mote_stream_t,
            text: *const c_char,
            length: usize,
        ),
    >,
    /// Microseconds since any fixed moment. It never goes back.
    pub micros: Option<unsafe extern "C" fn(user: *mut c_void) -> u64>,
    /// Bits that differ from one start to the next.
    pub entropy: Option<unsafe extern "C" fn(user: *mut c_void) -> u32>,
    /// Milliseconds since 1970 began. Without it, `Date` counts from the start of `micros`.
    pub unix_millis: Option<unsafe extern "C" fn(user: *mut c_void) -> i64>,
}

impl mote_board_t {
    pub(crate) fn is_complete(&self) -> bool {
        self.write.is_some() && self.micros.is_some() && self.entropy.is_some()
    }
}

pub(crate) struct Firmware(pub &'static mote_vm_t);

impl Firmware {
    fn ask<T>(&self, function: Option<unsafe extern "C" fn(*mut c_void) -> T>) -> Option<T> {
        // SAFETY: the firmware gave the function, to be called with this pointer.
        function.map(|function| unsafe { function(self.0.user) })
    }
}

impl Board for Firmware {
    fn write(&mut self, stream: Stream, text: &str) {
        let stream = match stream {
            Stream::Output => mote_stream_t::MOTE_STREAM_OUTPUT,
            Stream::Errors => mote_stream_t::MOTE_STREAM_ERRORS,
        };
        if let Some(write) = self.0.board.write {
            // SAFETY: the firmware gave the function, and the text outlives the call.
            unsafe { write(self.0.user, stream, text.as_ptr().cast(), text.len()) }
        }
    }

    fn micros(&mut self) -> u64 {
        self.ask(self.0.board.micros).unwrap_or(0)
    }

    fn unix_millis(&mut self) -> i64 {
        self.ask(self.0.board.unix_millis).unwrap_or_else(|| (self.micros() / 1000) as i64)
    }

    fn entropy(&mut self) -> u32 {
        self.ask(self.0.board.entropy).unwrap_or(0)
    }

    fn next_event(&mut self) -> Option<Event> {
        self.0.events.take()
    }
}
