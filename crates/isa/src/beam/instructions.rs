//! The Erlang instruction set.
//!
//! An instruction reads all its inputs before it writes an output, unless its line says "then". It
//! changes nothing that a program can see until it is sure to finish, so any one may be run again
//! after a collection or a pause. A call keeps no x register; nothing else disturbs one.
//!
//! A test goes on if it holds, and otherwise jumps to `or`. Any other instruction that fails raises
//! an error, unless [`Opcode::OnFail`] follows it.

mote_package::instruction_set! {
    operands {
        /// A register that is written: x0 to x127, then y0 to y126.
        Out: U8 as u8,
        /// A register that is read.
        In: U8 as u8,
        /// Any register: x0 to x255, then the y registers.
        Far: U16 as u16,
        /// Registers and constants that are read.
        Sources: List as u8,
        /// Values to jump on, each with its label, in ascending order.
        Cases: List as u8,
        /// The segments of a bitstring, each with the value that it is built from.
        Segments: List as u8,
        /// One segment of a pattern.
        Pattern: List as u8,
        /// How far forward to jump, from the end of the instruction.
        Label: U16 as u16,
        /// How far to jump either way, at the cost of a reduction.
        Jump: I16 as i16,
        /// The same, for a long way.
        FarJump: I32 as i32,
        /// A number of y registers.
        Slots: U8 as u8,
        /// A small count.
        Byte: U8 as u8,
        /// A count.
        Count: U16 as u16,
        /// An integer.
        Int: I16 as i32,
        /// The key of an atom.
        Atom: U16 as u16,
        /// The key of an atom, or a place in the table of constants.
        Constant: U16 as u16,
        /// An index into the function table.
        Function: U16 as u16,
        /// A set of types, one bit each.
        Types: U16 as u16,
        /// One of the engine's built-in functions.
        Native: U8 as u8,
    }
    instructions {
        /// `to = from`
        Move { to: Out, from: In },
        /// `to = from`, and then `next_to = next_from`.
        MoveTwo { to: Out, from: In, next_to: Out, next_from: In },
        /// `to = from`, for registers that a byte cannot name.
        MoveFar { to: Far, from: Far },
        /// Exchanges two registers.
        Swap { left: Out, right: Out },
        /// `to = value`
        Load { to: Out, value: Constant },
        /// `to = value`
        LoadInt { to: Out, value: Int },
        /// `to = []`
        LoadNil { to: Out },

        /// Pushes y registers, which hold `[]`.
        Allocate { slots: Slots },
        /// Pushes y registers, and then moves.
        AllocateMove { slots: Slots, to: Out, from: In },
        /// Pops the lowest y registers.
        Free { slots: Slots },
        /// Pushes the continuation and goes to a function.
        Call { function: Function },
        /// Moves, and then calls.
        MoveCall { to: Out, from: In, function: Function },
        /// Pops y registers and goes to a function.
        TailCall { slots: Slots, function: Function } -> Ends,
        /// Moves, and then makes a tail call.
        MoveTailCall { to: Out, from: In, slots: Slots, function: Function } -> Ends,
        /// Calls a fun with so many x registers.
        CallFun { fun: In, arity: Byte },
        /// The same, as a tail call.
        TailCallFun { fun: In, arity: Byte, slots: Slots } -> Ends,
        /// Goes to the fun in x0, with the list in x1 as its arguments.
        Apply {} -> Ends,
        /// `to = function(arguments)`, keeping the x registers.
        CallKeeping { to: Out, function: Function, arguments: Sources },
        /// `to = native(arguments)`
        CallNative { to: Out, native: Native, arguments: Sources },
        /// Pops y registers and the continuation. The result is in x0.
        Return { slots: Slots } -> Ends,
        /// The same, with the result in `value`.
        ReturnValue { value: In, slots: Slots } -> Ends,

        /// Jumps.
        Jump { to: Jump } -> Ends,
        /// Jumps.
        JumpFar { to: FarJump } -> Ends,
        /// Where the instruction before this one goes if it fails. It does nothing itself.
        OnFail { to: Label },
        /// Jumps if `value` is the atom of one of the cases.
        SelectAtom { value: In, cases: Cases },
        /// Jumps if `value` is the integer of one of the cases, from 0 to 65,535.
        SelectInt { value: In, cases: Cases },
        /// Jumps if `value` is a tuple with the size of one of the cases.
        SelectArity { value: In, cases: Cases },

        /// Tests that `value` has one of the types.
        IsType { value: In, types: Types, or: Label },
        /// Tests for `[_ | _]`.
        IsPair { value: In, or: Label },
        /// Tests for `[]`.
        IsNil { value: In, or: Label },
        /// Tests for a tuple of this size.
        IsArity { value: In, arity: Count, or: Label },
        /// Tests for a tuple of this size, whose first element is `tag`.
        IsTagged { value: In, arity: Byte, tag: Atom, or: Label },
        /// Tests `left =:= right`.
        IsSame { left: In, right: In, or: Label },
        /// Tests `left =/= right`.
        IsNotSame { left: In, right: In, or: Label },
        /// Tests `left == right`.
        IsEqual { left: In, right: In, or: Label },
        /// Tests `left /= right`.
        IsNotEqual { left: In, right: In, or: Label },
        /// Tests `left < right`.
        IsLess { left: In, right: In, or: Label },
        /// Tests `left >= right`.
        IsAtLeast { left: In, right: In, or: Label },
        /// Tests `left =:= right`.
        IsAtom { left: In, right: Atom, or: Label },
        /// Tests `left =/= right`.
        IsNotAtom { left: In, right: Atom, or: Label },
        /// Tests `left =:= right`.
        IsInt { left: In, right: Int, or: Label },
        /// Tests `left =/= right`.
        IsNotInt { left: In, right: Int, or: Label },
        /// Tests `left < right`.
        IsLessInt { left: In, right: Int, or: Label },
        /// Tests `left =< right`.
        IsAtMostInt { left: In, right: Int, or: Label },
        /// Tests `left > right`.
        IsGreaterInt { left: In, right: Int, or: Label },
        /// Tests `left >= right`.
        IsAtLeastInt { left: In, right: Int, or: Label },

        /// `to = left + right`
        Add { to: Out, left: In, right: In },
        /// `to = left + right`
        AddInt { to: Out, left: In, right: Int },
        /// `to = left - right`
        Subtract { to: Out, left: In, right: In },
        /// `to = left * right`
        Multiply { to: Out, left: In, right: In },
        /// `to = left * right`
        MultiplyInt { to: Out, left: In, right: Int },
        /// `to = left div right`
        Divide { to: Out, left: In, right: In },
        /// `to = left rem right`
        Remainder { to: Out, left: In, right: In },
        /// `to = left band right`
        And { to: Out, left: In, right: In },
        /// `to = left band right`
        AndInt { to: Out, left: In, right: Int },
        /// `to = left bor right`
        Or { to: Out, left: In, right: In },
        /// `to = left bxor right`
        Xor { to: Out, left: In, right: In },
        /// `to = left bsl right`
        ShiftLeft { to: Out, left: In, right: In },
        /// `to = left bsr right`
        ShiftRight { to: Out, left: In, right: In },

        /// `to = [head | tail]`
        Cons { to: Out, head: In, tail: In },
        /// `[head | tail] = list`, which is known to match.
        Split { head: Out, tail: Out, list: In },
        /// Tests for `[_ | _]`, and then splits it.
        SplitOr { head: Out, tail: Out, list: In, or: Label },
        /// `[to | _] = list`, which is known to match.
        Head { to: Out, list: In },
        /// `[_ | to] = list`, which is known to match.
        Tail { to: Out, list: In },
        /// `to = {elements}`
        Tuple { to: Out, elements: Sources },
        /// Reads an element that a tuple is known to have. They count from zero.
        Field { to: Out, tuple: In, index: Byte },
        /// Reads that element and the next.
        Fields { to: Out, next_to: Out, tuple: In, index: Byte },
        /// Changes an element of a tuple that has just been made.
        SetField { tuple: In, index: Count, value: In },
        /// Makes a fun. What it captures follows its arguments when it is called.
        Fun { to: Out, function: Function, captured: Sources },

        /// Tests that a map has a key, and reads its value.
        MapGet { to: Out, map: In, key: In, or: Label },
        /// The same, for an atom.
        MapGetAtom { to: Out, map: In, key: Atom, or: Label },
        /// `to = map#{key => value, ...}`. Several keys must all be atoms or small integers.
        MapPut { to: Out, map: In, pairs: Sources },
        /// `to = map#{key := value, ...}`, with the same rule.
        MapUpdate { to: Out, map: In, pairs: Sources },

        /// `to = <<segments>>`
        Build { to: Out, segments: Segments },
        /// The same, where the first segment is a whole bitstring that is likely to grow again.
        Append { to: Out, segments: Segments },
        /// Tests for a bitstring, and makes a cursor at its start. A cursor is taken as it is.
        StartMatch { to: Out, value: In, or: Label },
        /// Tests that a cursor has at least so many bits left, and beyond them a multiple of `unit`.
        HasBits { cursor: In, bits: Count, unit: Byte, or: Label },
        /// Tests that a cursor has just so many bits left.
        HasExactly { cursor: In, bits: Count, or: Label },
        /// Tests that a segment matches, and reads past it.
        Take { to: Out, cursor: In, or: Label, segment: Pattern },
        /// The same, for an unsigned big-endian integer of at most 24 bits.
        TakeUnsigned { to: Out, cursor: In, bits: Byte, or: Label },
        /// Tests that a bitstring of at most 256 bytes comes next, and reads past it.
        TakeLiteral { cursor: In, bits: Constant, or: Label },
        /// Gives what a cursor has left, and does not move it.
        Rest { to: Out, cursor: In },
        /// Gives a cursor's position.
        Tell { to: Out, cursor: In },
        /// Takes a cursor back to a position.
        Seek { cursor: In, position: In },

        /// Sets a handler, until `slot` is written or popped. It gets the class, the reason and the
        /// raw trace in x0 to x2, and this frame.
        Try { slot: Out, handler: Label },
        /// Raises the error `reason`.
        Error { reason: In } -> Ends,
        /// Raises the error `{tag, value}`.
        Fail { tag: Atom, value: In } -> Ends,
        /// Raises the error `reason`, with the function's arguments in the trace.
        Refuse { reason: Atom } -> Ends,

        /// `x0 = x0 ! x1`. Like a call, it keeps no other x register.
        Send {},
        /// Tests that there is a message that this receive has not seen, and reads it. It keeps no
        /// x register.
        Peek { to: Out, or: Label },
        /// Leaves that message in the mailbox, and jumps.
        Pass { again: Jump } -> Ends,
        /// Takes that message, and ends the receive.
        Accept {},
        /// Sleeps until something comes, and jumps. It keeps no x register.
        Wait { again: Jump } -> Ends,
        /// The same, but ends the receive and goes on once so many milliseconds have passed.
        WaitFor { timeout: In, again: Jump },
    }
}

/// The most that [`Opcode::TakeUnsigned`] reads.
pub const MOST_UNSIGNED_BITS: u16 = 24;
/// The most that [`Opcode::TakeLiteral`] compares.
pub const MOST_LITERAL_BITS: usize = 8 * 256;

impl Opcode {
    /// The function of `erlang` that a stack trace blames, for an operator on two registers.
    pub const fn operator(self) -> Option<&'static str> {
        Some(match self {
            Opcode::Add => "+",
            Opcode::Subtract => "-",
            Opcode::Multiply => "*",
            Opcode::Divide => "div",
            Opcode::Remainder => "rem",
            Opcode::And => "band",
            Opcode::Or => "bor",
            Opcode::Xor => "bxor",
            Opcode::ShiftLeft => "bsl",
            Opcode::ShiftRight => "bsr",
            _ => return None,
        })
    }
}
