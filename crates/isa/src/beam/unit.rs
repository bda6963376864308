//! A package's code, with its pools and tables.

use core::ops::Range;

use mote_package::instruction_set::Window;
use mote_package::{FormatError, Key, LineTable, Package, Section, StringPool, Text};

use super::{Function, atom};

/// The terms that stay in flash. The section is two counted tables of words, and then the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Literals<'a> {
    /// The terms that operands name.
    pub constants: &'a [[u8; 4]],
    /// Objects, laid out as in a block. Each points only to those before it, and to the text.
    pub words: &'a [[u8; 4]],
    /// Lists of bytes other than zero, each followed by a zero.
    pub text: &'a [u8],
}

impl<'a> Literals<'a> {
    fn parse(mut bytes: &'a [u8]) -> Option<Self> {
        let mut table = || mote_package::take_table(&mut bytes);
        let (constants, words) = (table()?, table()?);
        Some(Literals { constants, words, text: bytes })
    }
}

/// The sections of an Erlang package, ready to be read in place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unit<'a> {
    pub code: &'a [u8],
    /// Each is narrow, and holds UTF-8. The well-known ones are [`atom::WELL_KNOWN`].
    pub atoms: StringPool<'a>,
    pub literals: Literals<'a>,
    pub lines: LineTable<'a>,
    pub functions: &'a [[u8; Function::SIZE]],
    /// The functions that can be named at run time, in order of their module's key, their name's key
    /// and their arity.
    pub exports: &'a [[u8; 2]],
}

impl<'a> Unit<'a> {
    /// The most bytes in a code section, its padding included.
    pub const MAX_CODE: usize = 1 << 24;
    /// The zero bytes that end the code section, so that its last instruction has a whole window.
    pub const PADDING: usize = size_of::<Window>();

    pub fn read(package: &Package<'a>) -> Result<Self, FormatError> {
        let literals = Literals::parse(package.section(Section::Literals));
        Ok(Unit {
            code: package.section(Section::Code),
            atoms: package.strings()?,
            literals: literals.ok_or(FormatError::Malformed(Section::Literals))?,
            lines: package.lines()?,
            functions: package.table(Section::Functions)?,
            exports: package.table(Section::Exports)?,
        })
    }

    #[inline(always)]
    pub fn function(&self, index: usize) -> Option<Function> {
        self.functions.get(index).copied().map(Function::from_bytes)
    }

    /// Where a function starts.
    #[inline(always)]
    pub fn entry(&self, index: usize) -> Option<usize> {
        self.functions.get(index).map(|it| Function::offset_in(it) as usize)
    }

    /// Where the last function ends and the padding starts.
    pub fn code_end(&self) -> u32 {
        self.code.len().saturating_sub(Self::PADDING) as u32
    }

    /// Where a function's instructions lie in the code section.
    pub fn body(&self, index: usize) -> Option<Range<u32>> {
        let end = self.code_end();
        Some(self.function(index)?.offset..self.function(index + 1).map_or(end, |it| it.offset))
    }

    /// The index of the function whose code includes `offset`.
    #[inline]
    pub fn function_at(&self, offset: u32) -> Option<usize> {
        self.functions.partition_point(|it| Function::offset_in(it) <= offset).checked_sub(1)
    }

    /// The index of a function that can be named at run time.
    pub fn export(&self, module: Key, name: Key, arity: u8) -> Option<usize> {
        let index = |&entry: &[u8; 2]| usize::from(u16::from_le_bytes(entry));
        let found = self.exports.binary_search_by_key(&Some((module, name, arity)), |entry| {
            self.function(index(entry)).map(|it| (it.module, it.name, it.arity))
        });
        self.exports.get(found.ok()?).map(index)
    }

    pub fn atom_text(&self, key: Key) -> Option<&'a [u8]> {
        match key.is_well_known() {
            true => self.well_known().get(usize::from(key.0)).map(|text| text.as_bytes()),
            false => self.atoms.get(key).map(Text::bytes),
        }
    }

    pub fn find_atom(&self, text: &[u8]) -> Option<Key> {
        let known = self.well_known().iter().position(|it| it.as_bytes() == text);
        let text = Text::Narrow(text);
        known.map(|key| Key(key as u16)).or_else(|| self.atoms.find(text, text.hash()))
    }

    /// Those that the package knew. It has its own keys for any that came later, and uses no native
    /// that would give one, so an atom never has two identities.
    fn well_known(&self) -> &'static [&'static str] {
        atom::WELL_KNOWN.get(..self.atoms.well_known.into()).unwrap_or_default()
    }
}
