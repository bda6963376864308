//! Decompositions and combining classes, in the layout that `src/normalization.rs` describes.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, compose};

use crate::numbers::{Codes, Field, Numbers, to_bytes};

const ENTRIES_PER_BLOCK: usize = 32;

#[derive(PartialEq)]
enum Mapping {
    Class(u8),
    Points { points: Vec<char>, compatible: bool },
}

struct Entry {
    first: u32,
    count: u32,
    mapping: Mapping,
}

/// The two characters that compose to this one.
fn pair(char: char) -> Option<[char; 2]> {
    let parts: Vec<_> = [char].into_iter().nfd().collect();
    let composed = |parts: &[char]| parts.iter().copied().nfc().next().unwrap();
    let mut pairs = (1..parts.len()).map(|cut| [composed(&parts[..cut]), composed(&parts[cut..])]);
    pairs.rfind(|&[first, second]| compose(first, second) == Some(char))
}

fn mapping(char: char) -> Option<Mapping> {
    let (alone, class) = ([char].into_iter(), canonical_combining_class(char));
    if !alone.clone().nfd().eq([char]) {
        let points = pair(char).map_or_else(|| alone.nfc().collect(), Vec::from);
        assert_ne!(points, [char]);
        Some(Mapping::Points { points, compatible: false })
    } else if !alone.clone().nfkd().eq([char]) {
        assert_eq!(class, 0);
        Some(Mapping::Points { points: alone.nfkc().collect(), compatible: true })
    } else {
        (class != 0).then_some(Mapping::Class(class))
    }
}

impl Entry {
    /// What the next character must have to join this entry's run.
    fn next_mapping(&self) -> Option<Mapping> {
        match self.mapping {
            Mapping::Class(class) => Some(Mapping::Class(class)),
            Mapping::Points { ref points, compatible } => {
                let &[only] = &points[..] else { return None };
                let points = vec![char::from_u32(only as u32 + self.count)?];
                Some(Mapping::Points { points, compatible })
            }
        }
    }

    fn write(&self, out: &mut Numbers, gap: u32, earlier: &mut [u32; 3]) {
        match self.mapping {
            Mapping::Class(class) => {
                out.push((Field::Head, gap << 4));
                out.extend([(Field::Count, self.count), (Field::Class, class.into())]);
            }
            Mapping::Points { ref points, compatible } => {
                let length = points.len() as u32;
                let shape = if self.count > 1 { 1 } else { (length + 1).min(7) };
                out.push((Field::Head, gap << 4 | u32::from(compatible) << 3 | shape));
                match shape {
                    1 => out.push((Field::Count, self.count)),
                    7 => out.push((Field::Count, length)),
                    _ => {}
                }
                for (index, &point) in points.iter().enumerate() {
                    let before = std::mem::replace(&mut earlier[index.min(2)], point.into());
                    let change = point as i32 - before as i32;
                    let field = match (length, index) {
                        (1, _) if compatible => Field::Compatible,
                        (1, _) => Field::Canonical,
                        (_, 0) => Field::First,
                        (_, 1) => Field::Second,
                        _ => Field::Later,
                    };
                    out.push((field, (change << 1 ^ change >> 31) as u32));
                }
            }
        }
    }
}

/// All but the Hangul syllables, which go by a formula.
fn characters() -> impl Iterator<Item = char> {
    ('\0'..'\u{ac00}').chain('\u{d7a4}'..=char::MAX)
}

fn entries() -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for (first, mapping) in characters().filter_map(|char| Some((char as u32, mapping(char)?))) {
        match entries.last_mut() {
            Some(last)
                if last.first + last.count == first
                    && last.next_mapping().as_ref() == Some(&mapping) =>
            {
                last.count += 1
            }
            _ => entries.push(Entry { first, count: 1, mapping }),
        }
    }
    entries
}

/// Blocks of entries, each with its first character.
pub struct Mappings(Vec<(u32, Numbers)>);

impl Mappings {
    pub fn gather() -> Mappings {
        let block = |block: &[Entry]| {
            let (mut numbers, mut next, mut earlier) = (Vec::new(), block[0].first, [0; 3]);
            for entry in block {
                entry.write(&mut numbers, entry.first - next, &mut earlier);
                next = entry.first + entry.count;
            }
            (block[0].first, numbers)
        };
        Mappings(entries().chunks(ENTRIES_PER_BLOCK).map(block).collect())
    }

    pub fn numbers(&self) -> impl Iterator<Item = (Field, u32)> {
        self.0.iter().flat_map(|block| block.1.iter().copied())
    }

    pub fn files(&self, codes: &Codes) -> [(&'static str, Vec<u8>); 3] {
        let (mut index, mut bits) = (Vec::new(), Vec::new());
        for (first, numbers) in self.0.iter().chain(&[(0x11_0000, Vec::new())]) {
            index.extend(&(u64::from(*first) << 19 | bits.len() as u64).to_le_bytes()[..5]);
            bits.extend(codes.bits(numbers));
        }
        [
            ("mapping-index.bin", index),
            ("mappings.bin", to_bytes(&bits)),
            ("composites.bin", composites()),
        ]
    }
}

fn composites() -> Vec<u8> {
    let mut composites: Vec<_> =
        characters().filter_map(|char| Some((pair(char)?, char as u32))).collect();
    composites.sort();
    let shorten = |point: u32| {
        assert!(!(0x8000..0x10000).contains(&point));
        u16::try_from(if point < 0x8000 { point } else { point - 0x8000 }).unwrap().to_le_bytes()
    };
    composites.into_iter().flat_map(|(_, point)| shorten(point)).collect()
}
