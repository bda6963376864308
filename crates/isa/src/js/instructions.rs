//! The JavaScript instruction set.
//!
//! An instruction reads all its inputs before it writes its output, and writes nothing if it throws.
//! A register holds an unspecified value until it is written. The *hole* is a value that programs
//! never see: a binding not yet initialised, a missing array element, the end of an iteration.
//! Where a register holds a key, it may be a private name, with the rules of a private field.
//!
//! Short forms, such as `LoadByte`, do what a longer instruction does with some operands.

mote_package::instruction_set! {
    operands {
        /// A register that is written.
        Out: U8 as u8,
        /// A register that is read.
        In: U8 as u8,
        /// Registers that are read.
        Arguments: List as u8,
        /// A jump's distance from the end of its instruction.
        Label: I16 as i16,
        /// The same, for a long way.
        FarLabel: I32 as i32,
        /// A small count, or a small integer.
        Byte: U8 as u8,
        /// An integer.
        Int: I16 as i32,
        /// An integer of full width.
        WideInt: I32 as i32,
        /// The key of a string, or of a well-known symbol.
        Key: U16 as u16,
        /// An index into the number pool.
        Number: U16 as u16,
        /// An index into the function table.
        Function: U16 as u16,
        /// The same, for one of the first 256.
        LowFunction: U8 as u16,
        /// An index into the table of globals.
        Global: U16 as u16,
        /// The same, for one of the first 256.
        LowGlobal: U8 as u16,
        /// A slot of a scope, or a count of them.
        Slot: U16 as u16,
        /// A slot that is read, of the scope that the running function closed over.
        Captured: U8 as u16,
        /// A set of types, one bit each.
        Types: U16 as u16,
        /// One of the library's bindings. A package may name only the helpers.
        Library: U16 as u16,
        /// One of the engine's natives, which only the library may name.
        Native: U8 as u8,
    }
    instructions {
        /// `to = from`
        Move { to: Out, from: In },
        /// `to = undefined`
        LoadUndefined { to: Out },
        /// `to = null`
        LoadNull { to: Out },
        /// `to = true`
        LoadTrue { to: Out },
        /// `to = false`
        LoadFalse { to: Out },
        /// Loads the hole.
        LoadHole { to: Out },
        /// `to = value`
        LoadByte { to: Out, value: Byte },
        /// `to = value`
        LoadInt { to: Out, value: Int },
        /// `to = value`
        LoadWideInt { to: Out, value: WideInt },
        /// Loads a pooled number.
        LoadNumber { to: Out, number: Number },
        /// Loads a pooled string, or a well-known string or symbol.
        LoadKey { to: Out, key: Key },
        /// Loads a BigInt that is not negative, from a string of its bytes, the lowest first.
        LoadBigInt { to: Out, bytes: Key },

        /// Reads a global's slot. A hole there means that it is uninitialised, or is found by name.
        GetGlobal { to: Out, global: Global },
        /// The same, in short.
        GetLowGlobal { to: Out, global: LowGlobal },
        /// Assigns to a global's slot, with the same rule for a hole.
        SetGlobal { global: Global, value: In },
        /// The same, in short.
        SetLowGlobal { global: LowGlobal, value: In },
        /// Initialises a lexical or private global.
        InitGlobal { global: Global, value: In },
        /// Reads a name in the global scope, and throws if there is none.
        GetByName { to: Out, name: Key },
        /// Reads one of the library's bindings.
        GetLibrary { to: Out, binding: Library },

        /// Makes a scope of `size` slots: the first `holes` of them holes, the rest undefined.
        NewScope { to: Out, parent: In, size: Slot, holes: Slot },
        /// Copies a scope, for the next pass of a loop.
        CopyScope { to: Out, scope: In },
        /// Loads the scope that the running function closed over.
        LoadOuterScope { to: Out },
        /// `to = scope[slot]`
        GetScoped { to: Out, scope: In, slot: Slot },
        /// `scope[slot] = value`
        SetScoped { scope: In, slot: Slot, value: In },
        /// Reads a slot `depth` parents above the scope that the running function closed over.
        GetOuter { to: Out, depth: Byte, slot: Slot },
        /// Writes such a slot.
        SetOuter { depth: Byte, slot: Slot, value: In },
        /// `GetOuter` in short, at a depth of 0.
        GetCaptured { to: Out, slot: Captured },
        /// Throws a ReferenceError about `name` if `value` is the hole.
        CheckInitialized { value: In, name: Key },
        /// Makes a function that closes over `scope`, which may be any value if it captures nothing.
        NewClosure { to: Out, function: Function, scope: In },
        /// Makes a function that captures nothing.
        NewFunction { to: Out, function: LowFunction },

        /// `to = {}`, with room for `capacity` properties.
        NewObject { to: Out, capacity: Byte },
        /// `to = [...items]`, where a hole is a missing element.
        NewArray { to: Out, items: Arguments },
        /// Adds an element, or a hole, to an array that no program has seen yet.
        Append { array: In, value: In },
        /// `to = object.key`
        GetNamed { to: Out, object: In, key: Key },
        /// `object.key = value`
        SetNamed { object: In, key: Key, value: In },
        /// Defines a writable, enumerable, configurable property, or throws.
        DefineNamed { object: In, key: Key, value: In },
        /// `to = object.length`
        GetLength { to: Out, object: In },
        /// `to = object.prototype`
        GetPrototype { to: Out, object: In },
        /// `to = this.key`
        GetOfThis { to: Out, key: Key },
        /// `this.key = value`
        SetOfThis { key: Key, value: In },
        /// `to = object.#name`
        GetPrivate { to: Out, object: In, name: Captured },
        /// `object.#name = value`
        SetPrivate { object: In, name: Captured, value: In },
        /// Loads where `super` leads from a home object or a class.
        SuperOf { to: Out, home: In },
        /// `to = super.key`, where `super` leads to `base`.
        GetSuper { to: Out, base: In, key: Key, this: In },
        /// `to = object[key]`
        GetKeyed { to: Out, object: In, key: In },
        /// `object[key] = value`
        SetKeyed { object: In, key: In, value: In },
        /// As `DefineNamed`, with a computed key.
        DefineKeyed { object: In, key: In, value: In },
        /// `to = delete object[key]`
        Delete { to: Out, object: In, key: In },
        /// `to = key in object`
        HasProperty { to: Out, key: In, object: In },
        /// Throws a TypeError about the private method `name` unless `object` has `brand`.
        CheckBrand { object: In, brand: In, name: Key },
        /// `to = value instanceof class`
        InstanceOf { to: Out, value: In, class: In },
        /// Loads an open iteration's next value, or the hole at its end.
        Next { to: Out, iteration: In },

        /// `to = left + right`
        Add { to: Out, left: In, right: In },
        /// `to = left - right`
        Subtract { to: Out, left: In, right: In },
        /// `to = left * right`
        Multiply { to: Out, left: In, right: In },
        /// `to = left / right`
        Divide { to: Out, left: In, right: In },
        /// `to = left % right`
        Remainder { to: Out, left: In, right: In },
        /// `to = left ** right`
        Power { to: Out, left: In, right: In },
        /// `to = left & right`
        BitAnd { to: Out, left: In, right: In },
        /// `to = left | right`
        BitOr { to: Out, left: In, right: In },
        /// `to = left ^ right`
        BitXor { to: Out, left: In, right: In },
        /// `to = left << right`
        ShiftLeft { to: Out, left: In, right: In },
        /// `to = left >> right`
        ShiftRight { to: Out, left: In, right: In },
        /// `to = left >>> right`
        ShiftRightUnsigned { to: Out, left: In, right: In },
        /// `to = left + right`
        AddInt { to: Out, left: In, right: Byte },
        /// `to = left - right`
        SubtractInt { to: Out, left: In, right: Byte },
        /// `to = left * right`
        MultiplyInt { to: Out, left: In, right: Int },
        /// `to = left & right`
        BitAndInt { to: Out, left: In, right: WideInt },
        /// `to = left | right`
        BitOrInt { to: Out, left: In, right: Int },
        /// `to = left << right`
        ShiftLeftInt { to: Out, left: In, right: Byte },
        /// `to = left >> right`
        ShiftRightInt { to: Out, left: In, right: Byte },
        /// `to = left >>> right`
        ShiftRightUnsignedInt { to: Out, left: In, right: Byte },

        /// The value of `++value`.
        Increment { to: Out, value: In },
        /// The value of `--value`.
        Decrement { to: Out, value: In },
        /// `to = -value`
        Negate { to: Out, value: In },
        /// `to = ~value`
        BitNot { to: Out, value: In },
        /// `to = !value`
        Not { to: Out, value: In },
        /// `to = +value`
        ToNumber { to: Out, value: In },
        /// The value of `value++`.
        ToNumeric { to: Out, value: In },
        /// Converts to a string, as a template does.
        ToString { to: Out, value: In },
        /// Converts an object to the primitive that it stands for as a key. Others stay as they are.
        ToKey { to: Out, value: In },
        /// `to = typeof value`
        TypeOf { to: Out, value: In },
        /// Whether the value's type is one of `types`.
        IsType { to: Out, value: In, types: Types },

        /// `to = left < right`
        Less { to: Out, left: In, right: In },
        /// `to = left <= right`
        LessOrEqual { to: Out, left: In, right: In },
        /// `to = left > right`
        Greater { to: Out, left: In, right: In },
        /// `to = left >= right`
        GreaterOrEqual { to: Out, left: In, right: In },
        /// `to = left == right`
        Equal { to: Out, left: In, right: In },
        /// `to = left === right`
        StrictEqual { to: Out, left: In, right: In },

        /// Jumps.
        Jump { target: Label } -> Ends,
        /// Jumps a long way.
        JumpFar { target: FarLabel } -> Ends,
        /// Jumps if `value` is truthy.
        JumpIf { value: In, target: Label },
        /// Jumps if `value` is falsy.
        JumpUnless { value: In, target: Label },
        /// Jumps if `value == null`.
        JumpIfNullish { value: In, target: Label },
        /// Jumps if `value != null`.
        JumpUnlessNullish { value: In, target: Label },
        /// Jumps if `value === null`.
        JumpIfNull { value: In, target: Label },
        /// Jumps if `value !== null`.
        JumpUnlessNull { value: In, target: Label },
        /// Jumps if `value === undefined`.
        JumpIfUndefined { value: In, target: Label },
        /// Jumps if `value !== undefined`.
        JumpUnlessUndefined { value: In, target: Label },
        /// Jumps if `value === false`.
        JumpIfFalse { value: In, target: Label },
        /// Jumps if `value !== false`.
        JumpUnlessFalse { value: In, target: Label },
        /// Jumps if `value` is the hole.
        JumpIfHole { value: In, target: Label },
        /// Jumps unless `value` is the hole.
        JumpUnlessHole { value: In, target: Label },
        /// Jumps if the value's type is one of `types`.
        JumpIfType { value: In, types: Types, target: Label },
        /// Jumps if `left < right`.
        JumpIfLess { left: In, right: In, target: Label },
        /// Jumps unless `left < right`.
        JumpUnlessLess { left: In, right: In, target: Label },
        /// Jumps if `left <= right`.
        JumpIfLessOrEqual { left: In, right: In, target: Label },
        /// Jumps unless `left <= right`.
        JumpUnlessLessOrEqual { left: In, right: In, target: Label },
        /// Jumps if `left > right`.
        JumpIfGreater { left: In, right: In, target: Label },
        /// Jumps unless `left > right`.
        JumpUnlessGreater { left: In, right: In, target: Label },
        /// Jumps if `left >= right`.
        JumpIfGreaterOrEqual { left: In, right: In, target: Label },
        /// Jumps unless `left >= right`.
        JumpUnlessGreaterOrEqual { left: In, right: In, target: Label },
        /// Jumps if `left == right`.
        JumpIfEqual { left: In, right: In, target: Label },
        /// Jumps if `left != right`.
        JumpUnlessEqual { left: In, right: In, target: Label },
        /// Jumps if `left === right`.
        JumpIfStrictEqual { left: In, right: In, target: Label },
        /// Jumps if `left !== right`.
        JumpUnlessStrictEqual { left: In, right: In, target: Label },
        /// Jumps if `left < right`.
        JumpIfLessInt { left: In, right: Int, target: Label },
        /// Jumps unless `left < right`.
        JumpUnlessLessInt { left: In, right: Int, target: Label },
        /// Jumps if `left <= right`.
        JumpIfLessOrEqualInt { left: In, right: Int, target: Label },
        /// Jumps unless `left <= right`.
        JumpUnlessLessOrEqualInt { left: In, right: Int, target: Label },
        /// Jumps if `left > right`.
        JumpIfGreaterInt { left: In, right: Int, target: Label },
        /// Jumps unless `left > right`.
        JumpUnlessGreaterInt { left: In, right: Int, target: Label },
        /// Jumps if `left >= right`.
        JumpIfGreaterOrEqualInt { left: In, right: Int, target: Label },
        /// Jumps unless `left >= right`.
        JumpUnlessGreaterOrEqualInt { left: In, right: Int, target: Label },
        /// Jumps if `left == right`.
        JumpIfEqualInt { left: In, right: Int, target: Label },
        /// Jumps if `left != right`.
        JumpUnlessEqualInt { left: In, right: Int, target: Label },
        /// Jumps if `left === right`.
        JumpIfStrictEqualInt { left: In, right: Int, target: Label },
        /// Jumps if `left !== right`.
        JumpUnlessStrictEqualInt { left: In, right: Int, target: Label },

        /// `to = callee(...arguments)`
        Call { to: Out, callee: In, arguments: Arguments },
        /// `to = callee.call(this, ...arguments)`
        CallWith { to: Out, callee: In, this: In, arguments: Arguments },
        /// `to = object.key(...arguments)`, where no one can tell that the arguments came first.
        CallMethod { to: Out, object: In, key: Key, arguments: Arguments },
        /// Calls one of the library's bindings.
        CallLibrary { to: Out, binding: Library, arguments: Arguments },
        /// Calls one of the engine's natives.
        CallNative { to: Out, native: Native, arguments: Arguments },
        /// `to = new callee(...arguments)`
        New { to: Out, callee: In, arguments: Arguments },
        /// The same, with another `new.target`.
        NewWith { to: Out, callee: In, new_target: In, arguments: Arguments },
        /// As `CallWith`, with the arguments in a dense array.
        Apply { to: Out, callee: In, this: In, array: In },
        /// As `NewWith`, with the arguments in a dense array.
        Construct { to: Out, callee: In, new_target: In, array: In },
        /// `return value`
        Return { value: In } -> Ends,
        /// `return`
        ReturnUndefined {} -> Ends,
        /// `throw value`
        Throw { value: In } -> Ends,

        /// Makes a coroutine, with room for the running function's frame.
        NewCoroutine { to: Out },
        /// Saves the frame in `coroutine` and returns `value`. It is resumed with a value for `to`,
        /// or with one that is thrown from here.
        Suspend { to: Out, coroutine: In, value: In },
        /// As `Suspend`, and may also be resumed with a value to return: then it sets `to` and jumps.
        Yield { to: Out, coroutine: In, value: In, on_return: Label },

        /// Declares `count` of a script's globals in turn, or throws if a name is taken.
        DeclareGlobals = 256 { first: Global, count: Byte },
        /// Reads a name in the global scope, or undefined if there is none, as `typeof` does.
        TryGetByName { to: Out, name: Key },
        /// Assigns to a name in the global scope.
        SetByName { name: Key, value: In },
        /// As `GetByName`, for a guest's own strings.
        GetByGuestName { to: Out, name: Key },
    }
}

impl Decoded<'_> {
    /// How far from its end the instruction may jump, if it has a label.
    pub fn jump(self) -> Option<i32> {
        self.operands()
            .find(|(kind, _)| matches!(kind, Kind::Label | Kind::FarLabel))
            .map(|it| it.1)
    }
}
