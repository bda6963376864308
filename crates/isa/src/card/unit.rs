//! A package's code, with its pools and tables.

use core::ops::Range;

use bytemuck::Pod;
use mote_package::instruction_set::Window;
use mote_package::{FormatError, Package, Section};

use super::{Applet, Class, Entry, Export, Handler, Header, Member, Method, Name, Pools};

/// The sections of a card package, or of the library, ready to be read in place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unit<'a> {
    pub code: &'a [u8],
    /// [`Section::Functions`].
    pub methods: &'a [Method],
    pub handlers: &'a [Handler],
    /// The constants that [operands](super::Source::Pooled) name.
    pub numbers: &'a [[u8; 2]],
    pub pools: Pools<'a>,
    /// [`Section::Classes`] is a 16-bit count, the classes, and then the members.
    pub classes: &'a [Class],
    pub members: &'a [Member],
    /// [`Section::Globals`] is the header, a 16-bit count, the entries, and then their parameters.
    pub header: Header,
    pub entries: &'a [Entry],
    pub parameters: &'a [u8],
    /// Only the library has any.
    pub exports: &'a [Export],
}

impl<'a> Unit<'a> {
    /// The most bytes in a code section, its padding included.
    pub const MAX_CODE: usize = u16::MAX as usize;
    /// The zero bytes that end the code section, so that its last instruction has a whole window.
    pub const PADDING: usize = size_of::<Window>();

    pub fn read(package: &Package<'a>) -> Result<Self, FormatError> {
        let malformed = FormatError::Malformed;
        let [mut classes, mut start, pools] =
            [Section::Classes, Section::Globals, Section::Pools].map(|it| package.section(it));
        let header = start.split_off(..size_of::<Header>()).ok_or(malformed(Section::Globals))?;
        Ok(Unit {
            code: package.section(Section::Code),
            methods: table(package, Section::Functions)?,
            handlers: table(package, Section::Handlers)?,
            numbers: table(package, Section::Numbers)?,
            pools: Pools::parse(pools).ok_or(malformed(Section::Pools))?,
            classes: take_table(&mut classes).ok_or(malformed(Section::Classes))?,
            members: bytemuck::try_cast_slice(classes).map_err(|_| malformed(Section::Classes))?,
            header: *bytemuck::try_from_bytes(header).map_err(|_| malformed(Section::Globals))?,
            entries: take_table(&mut start).ok_or(malformed(Section::Globals))?,
            parameters: start,
            exports: table(package, Section::Exports)?,
        })
    }

    /// Where the last method ends and the padding starts.
    pub fn code_end(&self) -> u32 {
        self.code.len().saturating_sub(Self::PADDING) as u32
    }

    /// Where a method's instructions lie in the code section.
    pub fn body(&self, method: usize) -> Option<Range<u32>> {
        let end = self.code_end();
        let start_of = |method| self.methods.get(method).map(|it: &Method| u32::from(it.offset));
        Some(start_of(method)?..start_of(method + 1).unwrap_or(end))
    }

    /// Those that a class lists itself.
    pub fn members_of(&self, class: usize) -> &'a [Member] {
        let end_of = |class| self.classes.get(class).map_or(0, |it: &Class| it.members_end.into());
        self.members.get(end_of(class.wrapping_sub(1))..end_of(class)).unwrap_or_default()
    }

    pub fn member(&self, class: usize, name: Name) -> Option<Member> {
        let members = self.members_of(class);
        members.get(members.binary_search_by_key(&name, |it| it.name).ok()?).copied()
    }

    pub fn export(&self, name: Name) -> Option<Export> {
        self.exports.get(self.exports.binary_search_by_key(&name, |it| it.name).ok()?).copied()
    }

    /// What an applet's `install` is given.
    pub fn parameters_of(&self, entry: Entry) -> Option<&'a [u8]> {
        self.parameters.get(entry.start.into()..)?.get(..entry.length.into())
    }

    /// The same, taken apart. There is none for an initialiser.
    pub fn applet(&self, entry: Entry) -> Option<Applet<'a>> {
        Applet::parse(self.parameters_of(entry)?)
    }

    /// The simple name of a class of exceptions. [`Section::Literals`] has, for each, its place in 16 bits,
    /// a length in 8, and that much UTF-8. A wrong one does no harm, so the verifier does not read it.
    pub fn exception_name(package: &Package<'a>, class: usize) -> Option<&'a str> {
        let mut rest = package.section(Section::Literals);
        loop {
            let &[low, high, length] = rest.split_off(..3)? else { return None };
            let name = rest.split_off(..length.into())?;
            if usize::from(u16::from_le_bytes([low, high])) == class {
                return str::from_utf8(name).ok();
            }
        }
    }
}

fn table<'a, T: Pod>(package: &Package<'a>, section: Section) -> Result<&'a [T], FormatError> {
    bytemuck::try_cast_slice(package.section(section)).map_err(|_| FormatError::Malformed(section))
}

/// Takes a table off the front: a 16-bit count, then that many entries.
pub(super) fn take_table<'a, T: Pod>(bytes: &mut &'a [u8]) -> Option<&'a [T]> {
    let count = u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?);
    bytemuck::try_cast_slice(bytes.split_off(..usize::from(count) * size_of::<T>())?).ok()
}
