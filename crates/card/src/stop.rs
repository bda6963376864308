//! Why an instruction did not finish.

use crate::system::System;

pub type Step<T = ()> = Result<T, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It is to run again in the next slice, once the flash has been written.
    Pause,
    /// With the reason, which only a `CardRuntimeException` has.
    Throw(System, u8),
    /// The code asked for what no compiler would, or the flash holds what the engine did not write.
    Fault,
}

impl Stop {
    pub const ARITHMETIC: Stop = Stop::Throw(System::ArithmeticException, 0);
    pub const OUT_OF_BOUNDS: Stop = Stop::Throw(System::ArrayIndexOutOfBoundsException, 0);
    pub const ARRAY_STORE: Stop = Stop::Throw(System::ArrayStoreException, 0);
    pub const CLASS_CAST: Stop = Stop::Throw(System::ClassCastException, 0);
    pub const NEGATIVE_SIZE: Stop = Stop::Throw(System::NegativeArraySizeException, 0);
    pub const NULL_POINTER: Stop = Stop::Throw(System::NullPointerException, 0);
    pub const SECURITY: Stop = Stop::Throw(System::SecurityException, 0);
    pub const ILLEGAL_VALUE: Stop = Stop::Throw(System::SystemException, 1);
    pub const NO_TRANSIENT_SPACE: Stop = Stop::Throw(System::SystemException, 2);
    pub const ILLEGAL_TRANSIENT: Stop = Stop::Throw(System::SystemException, 3);
    pub const NO_RESOURCE: Stop = Stop::Throw(System::SystemException, 5);
    pub const BUFFER_FULL: Stop = Stop::Throw(System::TransactionException, 3);
    pub const NO_RANDOMNESS: Stop = Stop::Throw(System::CryptoException, 5);

    #[inline]
    pub fn unless(self, holds: bool) -> Step {
        if holds { Ok(()) } else { Err(self) }
    }
}

pub trait OrFault<T> {
    fn or_fault(self) -> Step<T>;
}

impl<T> OrFault<T> for Option<T> {
    #[inline]
    fn or_fault(self) -> Step<T> {
        self.ok_or(Stop::Fault)
    }
}
