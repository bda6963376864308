//! The line chunk.

use super::bytes::{Bytes, Cause};
use super::compact::Tag;
use crate::term::Atom;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub file: Atom,
    pub line: u32,
}

/// The places that `line` instructions name, which count them from one.
pub fn read(mut bytes: Bytes, module: &str) -> Result<Vec<Location>, Cause> {
    if bytes.u32()? != 0 {
        return Ok(Vec::new());
    }
    let (_flags, _instructions) = (bytes.u32()?, bytes.u32()?);
    let (places, files) = (bytes.u32()?, bytes.u32()?);
    let mut file = 0;
    let places = bytes.repeat(places, |bytes| {
        loop {
            match bytes.compact()? {
                (Tag::Atom, number) => file = number.index()?,
                (_, number) => return Ok((file, number.index().unwrap_or(0) as u32)),
            }
        }
    })?;
    let mut names = vec![Atom::from(format!("{module}.erl"))];
    names.extend(bytes.repeat(files, |bytes| {
        let length = bytes.u16()?;
        bytes.text(length).map(Atom::from)
    })?);
    let locate = |(file, line): (usize, u32)| {
        Ok(Location { file: names.get(file).ok_or("a line is in no file")?.clone(), line })
    };
    places.into_iter().map(locate).collect()
}
