//! Finding each line's committed version after a reset.

use core::ops::Range;

use super::record::Role;
use super::ring::{Place, Ring};
use super::{Group, Memory, ZEROS, capacity};
use crate::{Error, Flash, Result};

/// How many of the lines beyond the map are checked in one pass.
const WINDOW: usize = 64;

impl<'a> Memory<'a> {
    /// Reads the flash, and writes nothing. `map` has a place for each line, and may be longer than it
    /// was before. Pages that hold no memory are one that is all zeros, whatever their bytes.
    ///
    /// It is [`Error::Incompatible`] if the map is longer than the [`capacity`], or if the pages hold a
    /// memory of another format or number of pages, or a line beyond the map that is not zero.
    pub fn mount<F: Flash>(flash: &F, pages: Range<usize>, map: &'a mut [u16]) -> Result<Self> {
        if map.len() > capacity(flash, pages.len()) {
            return Err(Error::Incompatible);
        }
        let (ring, flash) = (Ring::mount(flash, pages)?, flash.mapped());
        let mut beyond = find_lines(&ring, flash, 0, map);
        while let Some(first) = beyond {
            let mut window = [0; WINDOW];
            beyond = find_lines(&ring, flash, first, &mut window);
            if window.iter().any(|&place| *ring.line(flash, Place(place)) != ZEROS) {
                return Err(Error::Incompatible);
            }
        }
        Ok(Memory { ring, map, group: Group::None })
    }
}

/// Fills in the map of the lines from `first`. Gives the lowest line after those that has held anything.
fn find_lines(ring: &Ring, flash: &[u8], first: usize, map: &mut [u16]) -> Option<usize> {
    map.fill(Place::NONE.0);
    let mut beyond = None;
    // Going backwards meets each commit before the records that it covers.
    let mut committed_from = ring.end();
    for position in (0..ring.end()).rev() {
        let place = ring.place(position);
        let record = ring.record(flash, place);
        if !record.is_sound() {
            continue;
        }
        if let Role::Commit { covers } = record.role() {
            committed_from = committed_from.min(position.saturating_sub(covers.into()));
        }
        let line = record.line();
        if position < committed_from || line < first {
            continue;
        }
        match map.get_mut(line - first) {
            Some(newest) if Place(*newest) == Place::NONE => *newest = place.0,
            None if record.bytes != ZEROS => beyond = Some(line.min(beyond.unwrap_or(line))),
            _ => {}
        }
    }
    beyond
}
