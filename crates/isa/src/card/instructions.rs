//! The card instruction set.
//!
//! A frame is a row of 16-bit registers: its references, and then its numbers. A `boolean`, `byte`
//! or `short` takes one, sign-extended, and an `int` takes two, the low half first. Each is zero, or
//! null, when a method starts, except for its parameters: the references among those are its first
//! references, and the numbers its first numbers.
//!
//! An instruction reads all its inputs before it writes its output, and writes none if it throws. One
//! that names an object throws `NullPointerException`, or `SecurityException` if the firewall keeps
//! that object from the running code. One that finds an object of a class that Java's types would
//! have ruled out is a fault.
//!
//! Arithmetic gives the low bits of what Java gives for the sign-extended operands.

mote_package::instruction_set! {
    operands {
        /// A number register, or a constant.
        Number: U8 as u8,
        /// The first of two number registers, or a constant, which is sign-extended.
        Int: U8 as u8,
        /// A reference register, or the constant zero for null.
        Reference: U8 as u8,
        /// One of those three, as the field's type or the method's result requires.
        Value: U8 as u8,
        /// A number register that is written.
        ToNumber: U8 as u8,
        /// The first of two number registers that are written.
        ToInt: U8 as u8,
        /// A reference register that is written.
        ToReference: U8 as u8,
        /// One of those three, as the field's type or the method's result requires.
        ToValue: U8 as u8,
        /// A 16-bit integer.
        Short: I16 as i16,
        /// A 32-bit integer.
        Word: I32 as i32,
        /// How far to jump, from the end of the instruction.
        Label: I8 as i8,
        /// The same, for a long way.
        FarLabel: I16 as i16,
        /// The type of an array's elements: `boolean`, `byte`, `short`, `int`, or a reference.
        Element: U8 as u8,
        /// A place in the pool of classes.
        Class: U8 as u8,
        /// A place in the pool of instance fields.
        InstanceField: U8 as u8,
        /// The same, for a large pool.
        FarInstanceField: U16 as u16,
        /// A place in the pool of static fields.
        StaticField: U8 as u8,
        /// The same, for a large pool.
        FarStaticField: U16 as u16,
        /// A place in the pool of static methods.
        StaticMethod: U8 as u8,
        /// The same, for a large pool.
        FarStaticMethod: U16 as u16,
        /// A place in the pool of virtual methods.
        VirtualMethod: U8 as u8,
        /// The same, for a large pool.
        FarVirtualMethod: U16 as u16,
        /// A place in the pool of super methods.
        SuperMethod: U8 as u8,
        /// One of the engine's built-in methods.
        Native: U8 as u8,
        /// A register or a constant for each of the callee's parameter registers: references, then numbers.
        Arguments: List as u8,
        /// Values to jump on, each with a far label.
        Cases: List as u8,
        /// Elements of an array, little-endian.
        Bytes: List as u8,
    }
    instructions {
        /// Copies a number. It also narrows an `int`, given its low half.
        Move { to: ToNumber, from: Number },
        /// Copies an `int`.
        MoveInt { to: ToInt, from: Int },
        /// Copies a reference.
        MoveReference { to: ToReference, from: Reference },
        /// Loads a constant that no operand can name.
        Load { to: ToNumber, value: Short },
        /// The same for an `int`.
        LoadInt { to: ToInt, value: Word },
        /// Sign-extends the low 8 bits.
        ToByte { to: ToNumber, from: Number },
        /// Sign-extends a number to an `int`.
        Widen { to: ToInt, from: Number },
        /// Zero-extends a number to an `int`.
        WidenUnsigned { to: ToInt, from: Number },
        /// Gives the `short` that is nearest to an `int`.
        Saturate { to: ToNumber, from: Int },

        /// `to += by`
        Increase { to: ToNumber, by: Number },
        /// `a + b`
        Add { to: ToNumber, a: Number, b: Number },
        /// `a - b`
        Subtract { to: ToNumber, a: Number, b: Number },
        /// `a * b`
        Multiply { to: ToNumber, a: Number, b: Number },
        /// `a / b`, or `ArithmeticException`.
        Divide { to: ToNumber, a: Number, b: Number },
        /// `a % b`, or `ArithmeticException`.
        Remainder { to: ToNumber, a: Number, b: Number },
        /// `a & b`
        And { to: ToNumber, a: Number, b: Number },
        /// `a | b`
        Or { to: ToNumber, a: Number, b: Number },
        /// `a ^ b`
        Xor { to: ToNumber, a: Number, b: Number },
        /// `a << b`, with `b` modulo 32.
        ShiftLeft { to: ToNumber, a: Number, b: Number },
        /// `a >> b`, with `b` modulo 32.
        ShiftRight { to: ToNumber, a: Number, b: Number },
        /// `a >>> b`, with `b` modulo 32. As in Java, `a` is first sign-extended to 32 bits.
        ShiftRightUnsigned { to: ToNumber, a: Number, b: Number },

        /// `a + b`
        AddInt { to: ToInt, a: Int, b: Int },
        /// `a - b`
        SubtractInt { to: ToInt, a: Int, b: Int },
        /// `a * b`
        MultiplyInt { to: ToInt, a: Int, b: Int },
        /// `a / b`, or `ArithmeticException`.
        DivideInt { to: ToInt, a: Int, b: Int },
        /// `a % b`, or `ArithmeticException`.
        RemainderInt { to: ToInt, a: Int, b: Int },
        /// `a & b`
        AndInt { to: ToInt, a: Int, b: Int },
        /// `a | b`
        OrInt { to: ToInt, a: Int, b: Int },
        /// `a ^ b`
        XorInt { to: ToInt, a: Int, b: Int },
        /// `a << b`, with `b` modulo 32.
        ShiftLeftInt { to: ToInt, a: Int, b: Number },
        /// `a >> b`, with `b` modulo 32.
        ShiftRightInt { to: ToInt, a: Int, b: Number },
        /// `a >>> b`, with `b` modulo 32.
        ShiftRightUnsignedInt { to: ToInt, a: Int, b: Number },
        /// Gives -1, 0 or 1, as `a` is less than, equal to or greater than `b`.
        CompareInt { to: ToNumber, a: Int, b: Int },

        /// Jumps.
        Jump { label: Label } -> Ends,
        /// Jumps a long way.
        JumpFar { label: FarLabel } -> Ends,
        /// Jumps if `a == 0`.
        JumpIfZero { a: Number, label: Label },
        /// Jumps if `a != 0`.
        JumpIfNotZero { a: Number, label: Label },
        /// Jumps if `a == b`.
        JumpIfEqual { a: Number, b: Number, label: Label },
        /// Jumps if `a != b`.
        JumpIfNotEqual { a: Number, b: Number, label: Label },
        /// Jumps if `a < b`.
        JumpIfLess { a: Number, b: Number, label: Label },
        /// Jumps if `a <= b`.
        JumpIfLessOrEqual { a: Number, b: Number, label: Label },
        /// Jumps if `a` is null.
        JumpIfNull { a: Reference, label: Label },
        /// Jumps if `a` is not null.
        JumpIfNotNull { a: Reference, label: Label },
        /// Jumps if both are the same object, or null.
        JumpIfSame { a: Reference, b: Reference, label: Label },
        /// Jumps unless they are.
        JumpIfNotSame { a: Reference, b: Reference, label: Label },
        /// Jumps to the case with this value, if there is one.
        Switch { value: Number, cases: Cases },

        /// Makes a persistent object whose fields are zero, or throws `SystemException`.
        New { to: ToReference, class: Class },
        /// The same for an array of numbers. A negative length is a `NegativeArraySizeException`.
        NewArray { to: ToReference, length: Number, element: Element },
        /// The same for an array of references.
        NewReferenceArray { to: ToReference, length: Number, class: Class },
        /// Gives 1 if the object is an instance of a class or an interface, and 0 if not or if it is null.
        InstanceOf { to: ToNumber, object: Reference, class: Class },
        /// The same for an array type. The class counts only if the elements are references.
        InstanceOfArray { to: ToNumber, object: Reference, element: Element, class: Class },
        /// Throws `ClassCastException` unless the object is null or such an instance.
        Cast { object: Reference, class: Class },
        /// The same for an array type.
        CastToArray { object: Reference, element: Element, class: Class },
        /// Only checks the object, as a virtual call would have where the compiler knew the method.
        Touch { object: Reference },

        /// Gives an array's length.
        Length { to: ToNumber, array: Reference },
        /// Reads an array of `boolean`, `byte` or `short`, or throws `ArrayIndexOutOfBoundsException`.
        GetElement { to: ToNumber, array: Reference, index: Number },
        /// The same for `int`.
        GetIntElement { to: ToInt, array: Reference, index: Number },
        /// The same for references.
        GetReferenceElement { to: ToReference, array: Reference, index: Number },
        /// Writes an array of `boolean`, `byte` or `short`. One of bytes takes the low 8 bits.
        PutElement { array: Reference, index: Number, value: Number },
        /// The same for `int`.
        PutIntElement { array: Reference, index: Number, value: Int },
        /// The same for references. One of the wrong class is an `ArrayStoreException`.
        PutReferenceElement { array: Reference, index: Number, value: Reference },
        /// Writes an array of numbers from the element `start` on.
        Fill { array: Reference, start: Short, bytes: Bytes },

        /// Reads a field.
        GetField { to: ToValue, object: Reference, field: InstanceField },
        /// Reads a field of register 0.
        GetOwn { to: ToValue, field: InstanceField },
        /// Reads a static field.
        GetStatic { to: ToValue, field: StaticField },
        /// Writes a field. A `byte` must already be sign-extended.
        PutField { object: Reference, field: InstanceField, value: Value },
        /// Writes a field of register 0.
        PutOwn { field: InstanceField, value: Value },
        /// Writes a static field.
        PutStatic { field: StaticField, value: Value },

        /// Calls a static or private method or a constructor, and drops any result.
        CallStatic { method: StaticMethod, arguments: Arguments },
        /// The same, and keeps the result.
        CallStaticInto { to: ToValue, method: StaticMethod, arguments: Arguments },
        /// Calls the method that the first argument's class has, and drops any result.
        CallVirtual { method: VirtualMethod, arguments: Arguments },
        /// The same, and keeps the result.
        CallVirtualInto { to: ToValue, method: VirtualMethod, arguments: Arguments },
        /// Calls the method that a given class has, and drops any result.
        CallSuper { method: SuperMethod, arguments: Arguments },
        /// The same, and keeps the result.
        CallSuperInto { to: ToValue, method: SuperMethod, arguments: Arguments },
        /// Returns from a method that has no result.
        Return {} -> Ends,
        /// Returns from one that has.
        ReturnValue { value: Value } -> Ends,
        /// Throws an exception.
        Throw { exception: Reference } -> Ends,
        /// The same at the end of a `finally`, so that the place where it was first thrown is kept.
        Rethrow { exception: Reference } -> Ends,
        /// Does as `ISOException.throwIt` does.
        Refuse { status: Short } -> Ends,
        /// Is the whole of a native method. It is for the library only.
        Native { native: Native } -> Ends,

        /// `GetField`, for a large pool.
        GetFieldFar = 256 { to: ToValue, object: Reference, field: FarInstanceField },
        /// `GetStatic`, for a large pool.
        GetStaticFar { to: ToValue, field: FarStaticField },
        /// `PutField`, for a large pool.
        PutFieldFar { object: Reference, field: FarInstanceField, value: Value },
        /// `PutStatic`, for a large pool.
        PutStaticFar { field: FarStaticField, value: Value },
        /// `CallStatic`, for a large pool.
        CallStaticFar { method: FarStaticMethod, arguments: Arguments },
        /// `CallStaticInto`, for a large pool.
        CallStaticIntoFar { to: ToValue, method: FarStaticMethod, arguments: Arguments },
        /// `CallVirtual`, for a large pool.
        CallVirtualFar { method: FarVirtualMethod, arguments: Arguments },
        /// `CallVirtualInto`, for a large pool.
        CallVirtualIntoFar { to: ToValue, method: FarVirtualMethod, arguments: Arguments },
    }
}
