//! How failures reach C: as a code, and as text.

use core::cell::Cell;
use core::ffi::c_char;

use motevm::Error;

/// MOTE_OK, or one of the MOTE_ERR codes. `mote_error` says more.
pub type mote_status_t = i32;

pub const MOTE_OK: mote_status_t = 0;
/// A pointer is NULL, misaligned or into the runtime's memory, text is not UTF-8, or a key or a
/// capacity is out of range.
pub const MOTE_ERR_ARGUMENT: mote_status_t = 1;
/// A value, a scope, an app or the machine is no longer good, or never was.
pub const MOTE_ERR_STALE: mote_status_t = 2;
/// The machine is already running or being visited, or the process is in the middle of its work.
pub const MOTE_ERR_BUSY: mote_status_t = 3;
/// A value or the machine is of the wrong kind, or a name is not in the tables.
pub const MOTE_ERR_TYPE: mote_status_t = 4;
pub const MOTE_ERR_NOT_BOOLEAN: mote_status_t = 5;
pub const MOTE_ERR_NOT_INTEGER: mote_status_t = 6;
pub const MOTE_ERR_NOT_NUMBER: mote_status_t = 7;
/// Only the program's own code could do it, as with a getter or a read-only property.
pub const MOTE_ERR_NEEDS_CODE: mote_status_t = 8;
/// The buffer or a quota is used up. A native that returns this ends its process.
pub const MOTE_ERR_MEMORY: mote_status_t = 9;
/// The process has ended.
pub const MOTE_ERR_ENDED: mote_status_t = 10;
pub const MOTE_ERR_THREW: mote_status_t = 11;
/// The function has not returned yet, or a device has more to do. Step, and ask again.
pub const MOTE_ERR_UNFINISHED: mote_status_t = 12;
/// The package did not pass verification, or needs something that this firmware lacks. Or a
/// device did not do as it was asked, and `mote_last_refusal` has the cause.
pub const MOTE_ERR_REFUSED: mote_status_t = 13;
/// There is no room in the queue of events, in the table of apps, or where a copy was to go.
pub const MOTE_ERR_FULL: mote_status_t = 14;
/// The flash is too small, or holds a store of another format, shape or number of apps.
pub const MOTE_ERR_INCOMPATIBLE: mote_status_t = 15;

#[derive(Clone, Copy)]
pub(crate) struct Failure {
    pub status: mote_status_t,
    /// What a native throws if it passes the status on.
    pub error: Error,
}

pub(crate) type Result<T> = core::result::Result<T, Failure>;

impl Failure {
    pub const fn new(status: mote_status_t, text: &'static str) -> Failure {
        Failure { status, error: Error::Message(text) }
    }

    pub const fn argument(text: &'static str) -> Failure {
        Failure::new(MOTE_ERR_ARGUMENT, text)
    }

    /// For a status that came with no explanation.
    pub fn of(status: mote_status_t) -> Failure {
        let error = match status {
            MOTE_ERR_ARGUMENT => Error::Message("an argument is not valid"),
            MOTE_ERR_STALE => Error::Stale,
            MOTE_ERR_BUSY => Error::Busy,
            MOTE_ERR_TYPE => Error::Expected("a value of another kind"),
            MOTE_ERR_NOT_BOOLEAN => Error::Expected("a boolean"),
            MOTE_ERR_NOT_INTEGER => Error::Expected("a whole number of 32 bits"),
            MOTE_ERR_NOT_NUMBER => Error::Expected("a number"),
            MOTE_ERR_NEEDS_CODE => Error::NeedsCode,
            MOTE_ERR_MEMORY => Error::OutOfMemory,
            MOTE_ERR_ENDED => Error::Ended,
            MOTE_ERR_UNFINISHED => Error::Unfinished,
            MOTE_ERR_FULL => Error::Message("there is no room"),
            _ => Error::Message("the firmware's function failed"),
        };
        Failure { status, error }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let status = match error {
            Error::Expected(_) | Error::OtherEngine => MOTE_ERR_TYPE,
            Error::Stale => MOTE_ERR_STALE,
            Error::NeedsCode => MOTE_ERR_NEEDS_CODE,
            Error::Busy => MOTE_ERR_BUSY,
            Error::OutOfMemory => MOTE_ERR_MEMORY,
            Error::Ended => MOTE_ERR_ENDED,
            Error::Unfinished => MOTE_ERR_UNFINISHED,
            _ => MOTE_ERR_THREW,
        };
        Failure { status, error }
    }
}

/// A machine's latest failure.
pub(crate) struct Report {
    failure: Cell<Option<Failure>>,
    text: Cell<[u8; Report::LONGEST + 1]>,
}

impl Report {
    /// As long as the runtime's own texts can be.
    const LONGEST: usize = 200;

    pub const fn new() -> Report {
        Report { failure: Cell::new(None), text: Cell::new([0; _]) }
    }

    pub fn record(&self, failure: Failure) -> mote_status_t {
        self.failure.set(Some(failure));
        match failure.error {
            // Whoever gave this has written what was thrown.
            Error::Threw => {}
            Error::Expected(what) => self.write(&["expected ", what]),
            error => self.write(&[error.reason()]),
        }
        failure.status
    }

    /// A failure whose text is not fixed.
    pub fn explain(&self, status: mote_status_t, pieces: &[&str]) -> Failure {
        self.write(pieces);
        Failure { status, error: Error::Threw }
    }

    pub fn write(&self, pieces: &[&str]) {
        let (cells, mut length) = (self.text.as_array_of_cells(), 0);
        for piece in pieces {
            let fitting = piece.floor_char_boundary(Report::LONGEST - length);
            let bytes = piece.bytes().take(fitting).chain([0]);
            cells.iter().skip(length).zip(bytes).for_each(|(cell, byte)| cell.set(byte));
            length += fitting;
        }
    }

    pub fn text(&self) -> *const c_char {
        self.text.as_ptr().cast()
    }

    /// Runs one of the firmware's functions. If that passes on the status of a call that it made, the
    /// failure is that call's.
    pub fn watch(&self, function: impl FnOnce() -> mote_status_t) -> Result<()> {
        self.failure.set(None);
        match function() {
            MOTE_OK => Ok(()),
            status => Err(self
                .failure
                .get()
                .filter(|it| it.status == status)
                .unwrap_or(Failure::of(status))),
        }
    }
}
