//! One version of one line, as it lies in flash.

use bytemuck::{Pod, Zeroable};
use mote_package::CHECKSUM;

use super::ring::Place;
use super::{LINE, Line, MOST_LINES, ZEROS};

#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// It counts only if a commit covers it.
    Member {
        /// The line's committed version, to which an abort goes back.
        replaces: Place,
    },
    /// It counts, and so do the records in so many places before it.
    Commit { covers: u16 },
}

impl Role {
    pub const ALONE: Role = Role::Commit { covers: 0 };
}

/// The bit of a record's first field that makes it a commit.
const COMMITS: u16 = 1 << 15;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// It is never all ones, so a record that has been begun does not look blank.
    line_and_role: u16,
    /// What its [`Role`] holds.
    link: u16,
    pub bytes: Line,
    checksum: u32,
}

impl Record {
    pub const SIZE: usize = size_of::<Record>();
    pub const BYTES_OFFSET: usize = core::mem::offset_of!(Record, bytes);

    pub fn new(line: usize, role: Role, bytes: &Line) -> Self {
        let (line_and_role, link) = match role {
            Role::Member { replaces } => (line as u16, replaces.0),
            Role::Commit { covers } => (line as u16 | COMMITS, covers),
        };
        let record = Record { line_and_role, link, bytes: *bytes, checksum: 0 };
        Record { checksum: record.sum(), ..record }
    }

    /// One that changes nothing, as it clears a line that no memory has.
    pub fn bare(role: Role) -> Self {
        Record::new(MOST_LINES, role, &ZEROS)
    }

    pub fn line(&self) -> usize {
        (self.line_and_role & !COMMITS).into()
    }

    pub fn role(&self) -> Role {
        match self.line_and_role & COMMITS {
            0 => Role::Member { replaces: Place(self.link) },
            _ => Role::Commit { covers: self.link },
        }
    }

    pub fn is_sound(&self) -> bool {
        self.checksum == self.sum()
    }

    fn sum(&self) -> u32 {
        CHECKSUM.checksum(&bytemuck::bytes_of(self)[..Self::BYTES_OFFSET + LINE])
    }
}
