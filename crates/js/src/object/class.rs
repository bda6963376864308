//! The class in a record's header, which says what its slots hold.

use mote_heap::Header;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(pub u8);

macro_rules! classes {
    ($( $(#[$doc:meta])* $name:ident, )+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Number { $($name),+ }

        #[allow(dead_code, reason = "some classes are only the library's")]
        impl Class {
            $( $(#[$doc])* pub const $name: Class = Class(Number::$name as u8); )+

            /// What the library calls each, in order.
            pub const NAMES: &[&str] = &[$(stringify!($name)),+];
        }
    };
}

classes! {
    /// Its elements and its length. Both this and the next hold their elements as `Dense` says.
    ARRAY,
    /// Its elements, its length and its callee.
    ARGUMENTS,
    /// An array whose elements are ordinary properties.
    SPARSE_ARRAY,
    OBJECT,
    /// Its code and its scope.
    FUNCTION,
    BOUND_FUNCTION,
    BOUND_CONSTRUCTOR,
    /// Only `create` tells these three apart for the library. To `classOf` they are all the last.
    EXOTIC_CONSTRUCTOR,
    EXOTIC_FUNCTION,
    EXOTIC,
    GLOBAL,
    STRING,
    NUMBER,
    BOOLEAN,
    SYMBOL,
    BIGINT,
    ERROR,
    DATE,
    REGEXP,
    MAP,
    SET,
    WEAK_MAP,
    WEAK_SET,
    WEAK_REF,
    FINALIZATION_REGISTRY,
    PROMISE,
    GENERATOR,
    ASYNC_GENERATOR,
    ARRAY_ITERATOR,
    STRING_ITERATOR,
    REGEXP_ITERATOR,
    RAW_JSON,
    MAP_ITERATOR,
    SET_ITERATOR,
    ITERATOR_HELPER,
    ITERATOR_WRAPPER,
    TEXT_ENCODER,
    TEXT_DECODER,
    URL_OBJECT,
    SEARCH_PARAMS,
    SEARCH_ITERATOR,
    /// The number of its class among the firmware's modules, and its token.
    FOREIGN,
    DEVICE,
    ARRAY_BUFFER,
    DATA_VIEW,
    INT8_ARRAY,
    UINT8_ARRAY,
    UINT8_CLAMPED_ARRAY,
    INT16_ARRAY,
    UINT16_ARRAY,
    INT32_ARRAY,
    UINT32_ARRAY,
    FLOAT16_ARRAY,
    FLOAT32_ARRAY,
    FLOAT64_ARRAY,
    BIGINT64_ARRAY,
    BIGUINT64_ARRAY,
    ARRAY_CURSOR,
    RECORD,

    // These are records, but not objects.
    BODY,
    SHAPE,
    STRING_VIEW,
    UNIQUE_SYMBOL,
    COROUTINE,
}

impl Class {
    #[inline(always)]
    pub const fn header(self, fields: u8) -> Header {
        Header::record(self.0, fields)
    }

    #[inline(always)]
    fn is_between(self, first: Class, last: Class) -> bool {
        self.0.wrapping_sub(first.0) <= last.0 - first.0
    }

    #[inline(always)]
    pub fn is_callable(self) -> bool {
        self.is_between(Class::FUNCTION, Class::EXOTIC_FUNCTION)
    }

    pub fn is_exotic(self) -> bool {
        self.is_between(Class::EXOTIC_CONSTRUCTOR, Class::EXOTIC)
    }

    pub fn is_array(self) -> bool {
        matches!(self, Class::ARRAY | Class::SPARSE_ARRAY)
    }

    #[inline(always)]
    pub fn is_typed_array(self) -> bool {
        self.is_between(Class::INT8_ARRAY, Class::BIGUINT64_ARRAY)
    }

    pub fn holds_bigints(self) -> bool {
        matches!(self, Class::BIGINT64_ARRAY | Class::BIGUINT64_ARRAY)
    }
}
