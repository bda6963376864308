//! The modules that a .beam file may need.

use crate::Beam;

pub struct Mentions {
    pub module: String,
    pub called: Vec<String>,
    pub atoms: Vec<String>,
}

impl Mentions {
    pub fn read(beam: &Beam) -> Option<Mentions> {
        let (count, mut table) = chunk(&beam.bytes, b"AtU8")?.split_first_chunk()?;
        let (count, mut atoms) = (i32::from_be_bytes(*count), Vec::new());
        for _ in 0..count.unsigned_abs() {
            let first = usize::from(*table.split_off_first()?);
            let length = match (count < 0, first & 8) {
                (false, _) => first,
                (true, 0) => first >> 4,
                (true, _) => (first >> 5) << 8 | usize::from(*table.split_off_first()?),
            };
            atoms.push(String::from_utf8_lossy(table.split_off(..length)?).into_owned());
        }
        let (words, _) = chunk(&beam.bytes, b"ImpT")?.as_chunks();
        let atom = |word: &[u8; 4]| atoms.get((u32::from_be_bytes(*word) as usize).checked_sub(1)?);
        let called = words.iter().skip(1).step_by(3).filter_map(atom).cloned().collect();
        Some(Mentions { module: atoms.first()?.clone(), called, atoms })
    }
}

fn chunk<'a>(file: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (tag, length) = (rest.split_off(..4)?, rest.split_off(..4)?);
        let length = u32::from_be_bytes(length.try_into().ok()?) as usize;
        if tag == name {
            return rest.get(..length);
        }
        rest = rest.get(length.next_multiple_of(4)..)?;
    }
}
