//! A body of code with its pools and tables.

use core::ops::Range;

use mote_package::instruction_set::Window;
use mote_package::{FormatError, LineTable, NumberPool, Package, Section, StringPool};

use super::{Function, Global, Handler, Prologue};

/// The sections of a JavaScript package, or of the library, ready to be read in place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unit<'a> {
    pub code: &'a [u8],
    pub strings: StringPool<'a>,
    pub numbers: NumberPool<'a>,
    pub lines: LineTable<'a>,
    pub globals: &'a [[u8; Global::SIZE]],
    pub functions: &'a [[u8; Function::SIZE]],
    pub handlers: &'a [[u8; Handler::SIZE]],
}

impl<'a> Unit<'a> {
    /// The most bytes in a code section, its padding included.
    pub const MAX_CODE: usize = 1 << 24;
    /// The zero bytes that end the code section, so that its last instruction has a whole window.
    pub const PADDING: usize = size_of::<Window>();

    pub fn read(package: &Package<'a>) -> Result<Self, FormatError> {
        Ok(Unit {
            code: package.section(Section::Code),
            strings: package.strings()?,
            numbers: package.numbers()?,
            lines: package.lines()?,
            globals: package.table(Section::Globals)?,
            functions: package.table(Section::Functions)?,
            handlers: package.table(Section::Handlers)?,
        })
    }

    #[inline]
    pub fn function(&self, index: usize) -> Option<Function> {
        Function::from_bytes(*self.functions.get(index)?)
    }

    /// Where a function's instructions lie in the code section.
    pub fn body(&self, index: usize) -> Option<Range<u32>> {
        let offset = |index: usize| self.functions.get(index).copied().map(Function::offset_in);
        let start = offset(index)? + Prologue::SIZE as u32;
        Some(start..offset(index + 1).unwrap_or(self.code_end()))
    }

    /// Where the last function ends and the padding starts.
    pub fn code_end(&self) -> u32 {
        self.code.len().saturating_sub(Self::PADDING) as u32
    }

    /// The function whose code includes `offset`.
    pub fn function_at(&self, offset: u32) -> Option<Function> {
        let starts_by = |&entry: &_| Function::offset_in(entry) <= offset;
        self.function(self.functions.partition_point(starts_by).checked_sub(1)?)
    }

    #[inline]
    pub fn prologue(&self, offset: u32) -> Option<Prologue> {
        self.code.get(offset as usize..)?.first_chunk().copied().map(Prologue::from_bytes)
    }

    pub fn global(&self, index: usize) -> Option<Global> {
        Global::from_bytes(*self.globals.get(index)?)
    }

    pub fn handler(&self, index: usize) -> Option<Handler> {
        self.handlers.get(index).copied().map(Handler::from_bytes)
    }

    /// The handler for what is thrown by the instruction that includes `offset`.
    pub fn handler_at(&self, offset: u32) -> Option<Handler> {
        let first = self.handlers.partition_point(|&at| Handler::from_bytes(at).end <= offset);
        self.handler(first).filter(|it| it.start <= offset)
    }
}
