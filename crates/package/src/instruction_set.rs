//! Declares an instruction set once. The opcodes, the encoder, the decoders, the facts that a
//! verifier needs and the text for listings all come from that declaration.

/// The first byte of every opcode numbered from 256 up. The next byte tells which.
pub const ESCAPE: u8 = 0xff;

/// The bytes at an instruction: enough for any opcode and its fixed operands, so that an interpreter
/// checks bounds once per instruction. Code is padded so that its last instruction has a window too.
pub type Window = [u8; 8];

/// How an operand is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    U8,
    I8,
    U16,
    I16,
    I32,
    /// A count in one byte, then one byte for each item. It comes last in its instruction.
    List,
}

impl Width {
    /// In bytes, without a list's items.
    pub const fn size(self) -> usize {
        match self {
            Width::U8 | Width::I8 | Width::List => 1,
            Width::U16 | Width::I16 => 2,
            Width::I32 => 4,
        }
    }

    pub const fn holds(self, value: i32) -> bool {
        match self {
            Width::U8 | Width::List => value as u8 as i32 == value,
            Width::I8 => value as i8 as i32 == value,
            Width::U16 => value as u16 as i32 == value,
            Width::I16 => value as i16 as i32 == value,
            Width::I32 => true,
        }
    }

    #[inline(always)]
    pub fn read(self, window: &Window, at: usize) -> i32 {
        let bytes = window.get(at..).unwrap_or_default();
        let value = match self {
            Width::U8 | Width::List => bytes.first().map(|&byte| byte.into()),
            Width::I8 => bytes.first().map(|&byte| (byte as i8).into()),
            Width::U16 => bytes.first_chunk().map(|&bytes| u16::from_le_bytes(bytes).into()),
            Width::I16 => bytes.first_chunk().map(|&bytes| i16::from_le_bytes(bytes).into()),
            Width::I32 => bytes.first_chunk().map(|&bytes| i32::from_le_bytes(bytes)),
        };
        // Every declared instruction fits its window.
        value.unwrap_or(0)
    }
}

/// Where control goes after an instruction, other than to a label among its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continues,
    Ends,
}

/// What every set's `Decoded` has, for the verifier and the listings that serve them all.
pub trait Decode<'a>: Copy {
    /// Reads the instruction at the start of `code`, if it is known and whole.
    fn decode(code: &'a [u8]) -> Option<Self>;

    /// Whether `code` starts with a known opcode, whatever follows that.
    fn has_opcode(code: &[u8]) -> bool;

    /// In bytes, with any list.
    fn size(self) -> usize;

    fn flow(self) -> Flow;
}

/// The encoder was given too many operands, too few, or one that does not fit its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unencodable;

/// Declares an instruction set: first its kinds of operand, each with its [`Width`] and the type
/// that an interpreter gets, then its instructions. Opcodes are numbered in order; `= 256` starts
/// those that take two bytes, and `-> Ends` marks one that never goes on to the next.
///
/// It defines `Kind`, `Opcode`, `Decoded` (any instruction, for verifiers and listings), the module
/// `op` (a struct for each instruction, for interpreters), and `Instruction`, which is generic over
/// the types of its operands so that a compiler can use it as its intermediate form.
#[macro_export]
macro_rules! instruction_set {
    (
        operands { $( $(#[doc = $kind_doc:literal])+ $kind:ident: $width:ident as $type:ty, )+ }
        instructions { $(
            $(#[doc = $doc:literal])+
            $name:ident $(= $code:literal)? { $($field:ident: $field_kind:ident),* } $(-> $flow:ident)?,
        )+ }
    ) => {
        use $crate::instruction_set::{ESCAPE, Flow, Unencodable, Width, Window};

        /// What an operand means.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { $( $(#[doc = $kind_doc])+ $kind, )+ }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$kind),+];

            pub const fn width(self) -> Width {
                match self { $(Kind::$kind => Width::$width,)+ }
            }

            pub const fn summary(self) -> &'static str {
                match self { $(Kind::$kind => concat!($($kind_doc),+).trim_ascii(),)+ }
            }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u16)]
        pub enum Opcode { $( $(#[doc = $doc])+ $name $(= $code)?, )+ }

        impl Opcode {
            pub const ALL: &[Opcode] = &[$(Opcode::$name),+];

            /// How many of them, from the first, take one byte.
            pub const ONE_BYTE: usize = {
                let mut count = 0;
                while count < Self::ALL.len() && Self::ALL[count] as usize == count {
                    count += 1;
                }
                assert!(count <= ESCAPE as usize);
                count
            };

            /// Each opcode's kinds of operand, in a table that is small enough for a chip.
            const KINDS: &[[Option<Kind>; 4]] = &[$({
                let (mut kinds, mut _count) = ([None; 4], 0);
                $( kinds[_count] = Some(Kind::$field_kind); _count += 1; )*
                let _ = &mut kinds;
                kinds
            }),+];

            #[inline]
            pub fn read(window: &Window) -> Option<Opcode> {
                let (one_byte, escaped) = Self::ALL.split_at(Self::ONE_BYTE);
                match *window {
                    [ESCAPE, second, ..] => escaped.get(usize::from(second)).copied(),
                    [first, ..] => one_byte.get(usize::from(first)).copied(),
                }
            }

            /// The size of the opcode alone.
            pub const fn size(self) -> usize {
                if (self as u16) < 256 { 1 } else { 2 }
            }

            #[inline]
            pub fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
                self.padded_kinds().iter().map_while(|&kind| kind)
            }

            /// The same, and then `None` for each operand that it does not have.
            #[inline]
            pub const fn padded_kinds(self) -> &'static [Option<Kind>; 4] {
                let position = self as usize % 256 + (self.size() - 1) * Self::ONE_BYTE;
                if position < Self::KINDS.len() { &Self::KINDS[position] } else { &[None; 4] }
            }

            pub const fn flow(self) -> Flow {
                match self {
                    $($(Opcode::$name => Flow::$flow,)?)+
                    _ => Flow::Continues,
                }
            }

            pub const fn name(self) -> &'static str {
                match self { $(Opcode::$name => stringify!($name),)+ }
            }

            pub const fn operand_names(self) -> &'static [&'static str] {
                match self { $(Opcode::$name => &[$(stringify!($field)),*],)+ }
            }

            pub const fn summary(self) -> &'static str {
                match self { $(Opcode::$name => concat!($($doc),+).trim_ascii(),)+ }
            }

            /// Writes the instruction. A list's items are the operands after the fixed ones.
            pub fn encode(self, mut operands: &[i32], out: &mut impl Extend<u8>) -> Result<(), Unencodable> {
                out.extend([ESCAPE, self as u8].into_iter().skip(2 - self.size()));
                let mut write = |width: Width, value: i32| {
                    out.extend(value.to_le_bytes().into_iter().take(width.size()));
                    if width.holds(value) { Ok(()) } else { Err(Unencodable) }
                };
                for width in self.kinds().map(Kind::width) {
                    if width == Width::List {
                        write(width, operands.len() as i32)?;
                        return operands.iter().try_for_each(|&item| write(Width::U8, item));
                    }
                    write(width, *operands.split_off_first().ok_or(Unencodable)?)?;
                }
                if operands.is_empty() { Ok(()) } else { Err(Unencodable) }
            }
        }

        /// Any one instruction, read from code.
        #[derive(Clone, Copy, Debug)]
        pub struct Decoded<'a> {
            pub opcode: Opcode,
            /// The items of its list, if it has one.
            pub list: &'a [u8],
            /// In bytes, the list included.
            pub size: usize,
            window: &'a Window,
        }

        impl<'a> Decoded<'a> {
            /// Reads the instruction at the start of `code`, if it is known and whole.
            pub fn read(code: &'a [u8]) -> Option<Self> {
                let window = code.first_chunk()?;
                let opcode = Opcode::read(window)?;
                let (mut fixed, mut items) = (opcode.size(), 0);
                for width in opcode.kinds().map(Kind::width) {
                    if width == Width::List {
                        items = width.read(window, fixed) as usize;
                    }
                    fixed += width.size();
                }
                let size = fixed + items;
                Some(Decoded { opcode, list: code.get(fixed..size)?, size, window })
            }

            /// A list gives its count.
            #[inline]
            pub fn operands(self) -> impl Iterator<Item = (Kind, i32)> + 'a {
                self.opcode.kinds().scan(self.opcode.size(), |at, kind| {
                    let value = kind.width().read(self.window, *at);
                    *at += kind.width().size();
                    Some((kind, value))
                })
            }
        }

        impl<'a> $crate::instruction_set::Decode<'a> for Decoded<'a> {
            fn decode(code: &'a [u8]) -> Option<Self> {
                Self::read(code)
            }

            fn has_opcode(code: &[u8]) -> bool {
                code.first_chunk().and_then(Opcode::read).is_some()
            }

            fn size(self) -> usize {
                self.size
            }

            fn flow(self) -> Flow {
                self.opcode.flow()
            }
        }

        /// The types that an interpreter gets for each kind of operand.
        pub mod operand { $( $(#[doc = $kind_doc])+ pub type $kind = $type; )+ }

        /// Each instruction's operands by name, for an interpreter that has matched its opcode.
        pub mod op {
            use super::{Kind, Opcode, Window, operand};
            $(
                $(#[doc = $doc])+
                #[derive(Clone, Copy, Debug)]
                pub struct $name { $(pub $field: operand::$field_kind,)* }

                impl $name {
                    pub const FIRST_BYTE: u8 =
                        if Opcode::$name.size() == 1 { Opcode::$name as u8 } else { super::ESCAPE };
                    /// In bytes, without a list's items.
                    pub const SIZE: usize = Opcode::$name.size() $(+ Kind::$field_kind.width().size())*;

                    #[inline(always)]
                    pub fn read(_window: &Window) -> Self {
                        const { assert!(Self::SIZE <= size_of::<Window>()) };
                        let mut _at = Opcode::$name.size();
                        $(
                            let width = const { Kind::$field_kind.width() };
                            let $field = width.read(_window, _at) as operand::$field_kind;
                            _at += width.size();
                        )*
                        Self { $($field),* }
                    }
                }
            )+
        }

        /// The types that stand for each kind of operand in an [`Instruction`].
        pub trait Form { $( type $kind: Clone + core::fmt::Debug + PartialEq; )+ }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Instruction<F: Form> { $( $(#[doc = $doc])+ $name { $($field: F::$field_kind),* }, )+ }

        pub enum Operand<'a, F: Form> { $( $kind(&'a F::$kind), )+ }
        pub enum OperandMut<'a, F: Form> { $( $kind(&'a mut F::$kind), )+ }

        impl<F: Form> Instruction<F> {
            pub fn opcode(&self) -> Opcode {
                match self { $(Instruction::$name { .. } => Opcode::$name,)+ }
            }

            /// Visits the operands in the order of their encoding.
            pub fn for_each_operand<'a>(&'a self, mut visit: impl FnMut(Operand<'a, F>)) {
                match self {
                    $(Instruction::$name { $($field),* } => { $(visit(Operand::$field_kind($field));)* })+
                }
            }

            pub fn for_each_operand_mut<'a>(&'a mut self, mut visit: impl FnMut(OperandMut<'a, F>)) {
                match self {
                    $(Instruction::$name { $($field),* } => { $(visit(OperandMut::$field_kind($field));)* })+
                }
            }
        }
    };
}
