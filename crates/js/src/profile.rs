//! How much of the library a runtime has. Each profile is a cargo feature with a ROM image of its own.

use mote_isa::js::Part;
use mote_isa::verify::{Verified, VerifyError};

#[cfg(not(any(feature = "full", feature = "lean")))]
compile_error!("choose a profile with the feature `full` or `lean`");

/// Firmware enables one, and then this takes no room and every test of it is made at compile time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    #[cfg(feature = "full")]
    #[default]
    Full,
    /// All the syntax and the everyday library.
    #[cfg(feature = "lean")]
    #[cfg_attr(not(feature = "full"), default)]
    Lean,
}

#[repr(C, align(4))]
struct WordAligned<Bytes: ?Sized>(Bytes);

macro_rules! image {
    ($folder:literal) => {{
        static CODE: &[u8] = include_bytes!(concat!("../rom/", $folder, "/code.bin"));
        static PACKED: &[u8] = include_bytes!(concat!("../rom/", $folder, "/packed.bin"));
        static OBJECTS: &WordAligned<[u8]> =
            &WordAligned(*include_bytes!(concat!("../rom/", $folder, "/objects.bin")));
        [CODE, PACKED, &OBJECTS.0]
    }};
}

impl Profile {
    #[inline(always)]
    pub const fn is_full(self) -> bool {
        match self {
            #[cfg(feature = "full")]
            Profile::Full => true,
            #[cfg(feature = "lean")]
            Profile::Lean => false,
        }
    }

    /// The `**` operator.
    pub(crate) fn power(self) -> fn(f64, f64) -> f64 {
        if self.is_full() { mote_number::power } else { mote_number::compact::power }
    }

    pub const fn parts(self) -> &'static [Part] {
        if self.is_full() { &Part::ALL } else { &[] }
    }

    /// The globals that only the full profile has.
    pub fn missing_globals(self) -> impl Iterator<Item = &'static str> {
        if self.is_full() { "" } else { include_str!("../rom/lean/lacks.txt") }.lines()
    }

    /// Names the first part that `package` needs and this profile lacks.
    pub fn admit<'a>(self, package: &Verified<'a>) -> Result<(), VerifyError<'a>> {
        Part::missing(&package.manifest(), self.parts())
            .map_or(Ok(()), |name| Err(VerifyError::MissingPart(name)))
    }

    /// The library's package, its packed code, and its objects.
    pub(crate) fn image(self) -> [&'static [u8]; 3] {
        match self {
            #[cfg(feature = "full")]
            Profile::Full => image!("full"),
            #[cfg(feature = "lean")]
            Profile::Lean => image!("lean"),
        }
    }
}
