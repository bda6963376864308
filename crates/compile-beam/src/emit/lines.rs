//! The line table, which covers the user's modules.

use mote_package::write::{FileId, LineTableWriter};

use crate::read::Location;
use crate::term::Atom;
use crate::{Map, OrderedMap};

/// The table numbers all the files' lines in turn, in 32 bits.
const MOST_LINES: u32 = 1 << 24;

pub struct Lines<'a> {
    locations: &'a [Vec<Location>],
    writer: LineTableWriter,
    files: Map<Atom, FileId>,
    /// Its line 0 stands for no line at all.
    first_file: Option<FileId>,
}

impl<'a> Lines<'a> {
    pub fn new(locations: &'a [Vec<Location>]) -> Self {
        let mut lengths = OrderedMap::<&Atom, u32>::default();
        for Location { file, line } in locations.iter().flatten().filter(|it| it.line <= MOST_LINES)
        {
            let length = lengths.entry(file).or_default();
            *length = (*line).max(*length);
        }
        let mut lines = Lines {
            locations,
            writer: LineTableWriter::default(),
            files: Map::default(),
            first_file: None,
        };
        let mut total = 0u32;
        for (name, length) in lengths {
            let Some(sum) = total.checked_add(length) else { break };
            let file = lines.writer.add_file(name, length);
            lines.files.insert(name.clone(), file);
            lines.first_file.get_or_insert(file);
            total = sum;
        }
        lines
    }

    /// Takes code offsets, each with a place among a module's locations.
    pub fn mark(&mut self, module: usize, marks: &[(u32, usize)]) {
        let Some(first_file) = self.first_file else { return };
        for &(offset, place) in marks {
            let location = self.locations[module].get(place.wrapping_sub(1));
            let location = location.filter(|it| (1..=MOST_LINES).contains(&it.line));
            let found = location.and_then(|it| Some((*self.files.get(&it.file)?, it.line)));
            let (file, line) = found.unwrap_or((first_file, 0));
            self.writer.mark(offset, file, line);
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.first_file.map(|_| self.writer.to_bytes()).unwrap_or_default()
    }
}
