//! Why a pattern was refused.

use super::state::stored_enum;

stored_enum! {
    Error {
        /// Says nothing about the pattern: compile it again into a larger buffer.
        NoRoom,
        TooLarge, TooDeep, TooManyGroups, TooManyNames, LongToken,
        UnterminatedGroup, UnmatchedParenthesis, InvalidGroup, InvalidModifiers,
        InvalidName, DuplicateName, UnknownGroup,
        NothingToRepeat, CountsOutOfOrder, LoneBracket,
        UnterminatedClass, RangeOutOfOrder, ClassInRange,
        InvalidSetOperation, ReservedInClass, NegatedStrings,
        InvalidEscape, TrailingBackslash, UnknownProperty,
    }
}

impl Error {
    pub const fn message(self) -> &'static str {
        match self {
            Error::NoRoom => "no room to compile the pattern",
            Error::TooLarge => "the pattern is too large",
            Error::TooDeep => "brackets nest more than 256 deep",
            Error::TooManyGroups => "more than 10000 capturing groups",
            Error::TooManyNames => "more than 1000 named groups",
            Error::UnterminatedGroup => "missing )",
            Error::UnmatchedParenthesis => "unmatched )",
            Error::InvalidGroup => "invalid group after (?",
            Error::InvalidModifiers => "repeated or missing modifier",
            Error::InvalidName => "invalid group name",
            Error::DuplicateName => "duplicate group name",
            Error::UnknownGroup => "reference to an unknown group",
            Error::NothingToRepeat => "nothing to repeat",
            Error::CountsOutOfOrder => "numbers out of order in {}",
            Error::LoneBracket => "unescaped {, } or ]",
            Error::UnterminatedClass => "missing ]",
            Error::RangeOutOfOrder => "range out of order in []",
            Error::ClassInRange => "a class cannot bound a range",
            Error::InvalidEscape => "invalid escape",
            Error::TrailingBackslash => "\\ at the end of the pattern",
            Error::LongToken => "a name, number or string is longer than 256 characters",
            Error::InvalidSetOperation => "invalid set operation in []",
            Error::ReservedInClass => "unescaped punctuation in []",
            Error::NegatedStrings => "a set of strings cannot be negated",
            Error::UnknownProperty => "unknown property",
        }
    }
}

impl core::fmt::Display for Error {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.write_str(self.message())
    }
}

impl core::error::Error for Error {}
