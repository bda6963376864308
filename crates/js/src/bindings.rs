//! The library's bindings that the engine uses. They follow the helpers, and no package names them.

use mote_isa::js::Helper;

macro_rules! bindings {
    ($(#[$doc:meta])* $set:ident from $first:expr; $( $(#[$item_doc:meta])* $variant:ident = $name:literal, )+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(dead_code, reason = "some are used only while the ROM image is made")]
        pub enum $set { $( $(#[$item_doc])* $variant, )+ }

        impl $set {
            /// What the library calls each, in order.
            #[allow(dead_code, reason = "some lists are read only while the ROM image is made")]
            pub const NAMES: &[&str] = &[$($name),+];

            #[inline(always)]
            pub const fn binding(self) -> usize {
                $first + self as usize
            }
        }
    };
}

bindings! {
    /// What the library exports for the engine, mostly so that a program's code can run in a frame.
    Hook from Helper::ALL.len();
    Main = "main",
    ConvertOperand = "convertOperand",
    InstanceOf = "instanceOf",
    Invoke = "invoke",
    ConstructIndirectly = "constructIndirectly",
    CallObject = "callObject",
    ConstructObject = "constructObject",
    SetArrayLength = "setArrayLength",
    ExoticGet = "exoticGet",
    ExoticSet = "exoticSet",
    ExoticHas = "exoticHas",
    ExoticDelete = "exoticDelete",
    ExoticCreate = "exoticCreate",
    ArrayValues = "arrayValues",
    ThrowTypeError = "throwTypeError",
    /// New RegExps and match arrays share the shapes of these two.
    ModelRegExp = "modelRegExp",
    ModelMatch = "modelMatch",
    /// It is pristine unless the process keeps its last match, for `RegExp.$1` and the like.
    LastMatch = "lastMatch",
    /// What the firmware's functions and values are made from.
    NativeFunction = "nativeFunction",
    NativeGlobal = "nativeGlobal",
    PromisePrototype = "promisePrototype",
    ArrayBufferPrototype = "arrayBufferPrototype",
    BytesPrototype = "bytesPrototype",
    ArrayIteratorPrototype = "arrayIteratorPrototype",
    /// An array of the typed arrays' constructors, in the order of their classes.
    TypedConstructors = "typedConstructors",
    ConvertForBigInt = "convertForBigInt",
    FinishBigInt = "finishBigInt",
    BigIntPower = "bigIntPower",
}

bindings! {
    /// What the engine makes before the library's code first runs.
    Landmark from Helper::ALL.len() + Hook::NAMES.len();
    GlobalObject = "globalObject",
    ObjectPrototype = "objectPrototype",
    FunctionPrototype = "functionPrototype",
    GeneratorFunctionPrototype = "generatorFunctionPrototype",
    AsyncFunctionPrototype = "asyncFunctionPrototype",
    AsyncGeneratorFunctionPrototype = "asyncGeneratorFunctionPrototype",
    GeneratorPrototype = "generatorPrototype",
    AsyncGeneratorPrototype = "asyncGeneratorPrototype",
    ArrayPrototype = "arrayPrototype",
    TypedArrayPrototype = "typedArrayPrototype",
    StringPrototype = "stringPrototype",
    NumberPrototype = "numberPrototype",
    BooleanPrototype = "booleanPrototype",
    SymbolPrototype = "symbolPrototype",
    BigIntPrototype = "bigIntPrototype",
    ErrorPrototype = "errorPrototype",
    RangeErrorPrototype = "rangeErrorPrototype",
    ReferenceErrorPrototype = "referenceErrorPrototype",
    SyntaxErrorPrototype = "syntaxErrorPrototype",
    TypeErrorPrototype = "typeErrorPrototype",
    /// Thrown when the stack has left no room for a new error.
    StackOverflow = "stackOverflow",
    ObjectShape = "objectShape",
    ArrayShape = "arrayShape",
    ArgumentsShape = "argumentsShape",
    FunctionShape = "functionShape",
}
