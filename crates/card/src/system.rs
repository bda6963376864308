//! The system's objects: the arrays, the APDU and the exceptions that are always there.
//!
//! They take no flash, and any context may use them. So that none can be kept for later, storing one
//! in a field or an array is a `SecurityException`.

use mote_isa::card::Name;

use crate::object::Reference;

macro_rules! system {
    (arrays { $($array:ident,)+ } instances { $($instance:ident in $package:literal,)+ }) => {
        /// `mote.Machine` has the same numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::upper_case_acronyms, clippy::enum_variant_names, reason = "their classes are so spelt")]
        pub enum System { $($array,)+ $($instance,)+ }

        impl System {
            pub const ALL: &[System] = &[$(System::$array,)+ $(System::$instance,)+];

            /// An array has none.
            pub fn class(self) -> Option<Name> {
                const NAMES: &[Name] = &[$(Name::of(concat!($package, ".", stringify!($instance))),)+];
                NAMES.get((self as usize).checked_sub(Self::ALL.len() - NAMES.len())?).copied()
            }
        }
    };
}

system! {
    arrays {
        Buffer,
        Exchange,
        Workspace,
    }
    instances {
        APDU in "javacard.framework",
        ArithmeticException in "java.lang",
        ArrayIndexOutOfBoundsException in "java.lang",
        ArrayStoreException in "java.lang",
        ClassCastException in "java.lang",
        NegativeArraySizeException in "java.lang",
        NullPointerException in "java.lang",
        SecurityException in "java.lang",
        CardException in "javacard.framework",
        UserException in "javacard.framework",
        CardRuntimeException in "javacard.framework",
        APDUException in "javacard.framework",
        ISOException in "javacard.framework",
        PINException in "javacard.framework",
        SystemException in "javacard.framework",
        TransactionException in "javacard.framework",
        CryptoException in "javacard.security",
    }
}

impl System {
    /// The references from here up are theirs. No flash has objects that far in.
    const FIRST: u16 = 0xff00;

    pub const fn reference(self) -> Reference {
        Reference(Self::FIRST + self as u16)
    }

    #[inline]
    pub fn of(reference: Reference) -> Option<System> {
        Self::ALL.get(usize::from(reference.0.checked_sub(Self::FIRST)?)).copied()
    }
}
