//! The operand of the type tests.

bitflags::bitflags! {
    /// A set of the language's types, with functions apart from other objects.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Types: u16 {
        const UNDEFINED = 1 << 0;
        const NULL = 1 << 1;
        const BOOLEAN = 1 << 2;
        const NUMBER = 1 << 3;
        const STRING = 1 << 4;
        const SYMBOL = 1 << 5;
        const BIGINT = 1 << 6;
        /// An object that cannot be called.
        const OBJECT = 1 << 7;
        const FUNCTION = 1 << 8;
        /// What programs never see: the hole, scopes, and the library's own data.
        const INTERNAL = 1 << 9;
    }
}
