//! A .beam file, taken apart so that a chunk may change its length.

use std::io::Read;

use flate2::read::ZlibDecoder;

/// Each with its name.
#[derive(Clone)]
pub struct Chunks(pub Vec<([u8; 4], Vec<u8>)>);

impl Chunks {
    /// Takes as many as are whole.
    pub fn of(file: &[u8]) -> Chunks {
        let mut rest = file.get(12..).unwrap_or_default();
        let next = || {
            let (&[a, b, c, d, length @ ..], after) = rest.split_first_chunk::<8>()?;
            let length = u32::from_be_bytes(length) as usize;
            rest = after.get(length.next_multiple_of(4)..)?;
            Some(([a, b, c, d], after[..length].to_vec()))
        };
        Chunks(std::iter::from_fn(next).collect())
    }

    /// Drops what only debuggers read, and unpacks the literals so that changes reach them.
    pub fn bare(mut self) -> Chunks {
        self.0.retain(|(name, _)| ![b"Dbgi", b"Docs", b"LocT", b"Type"].contains(&name));
        if let Some(chunk) = self.literals().filter(|it| it[..4] != [0; 4]) {
            let mut unpacked = vec![0; 4];
            ZlibDecoder::new(&chunk[4..]).read_to_end(&mut unpacked).unwrap();
            *chunk = unpacked;
        }
        self
    }

    pub fn literals(&mut self) -> Option<&mut Vec<u8>> {
        self.0.iter_mut().find(|(name, _)| name == b"LitT").map(|(_, chunk)| chunk)
    }

    pub fn to_file(&self) -> Vec<u8> {
        let mut body = b"BEAM".to_vec();
        for (name, chunk) in &self.0 {
            body.extend([&name[..], &sized(chunk)].concat());
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [&b"FOR1"[..], &sized(&body)].concat()
    }
}

/// The bytes after their count.
pub fn sized(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}
