//! The chunks of a .beam file.

use std::ops::Range;

use flate2::read::GzDecoder;

use super::bytes::{Bytes, Cause, unpack};

const GZIP: [u8; 2] = [0x1f, 0x8b];

#[derive(Debug)]
pub struct Container {
    bytes: Vec<u8>,
    chunks: Vec<([u8; 4], Range<usize>)>,
}

impl Container {
    pub fn read(file: &[u8]) -> Result<Container, Cause> {
        let bytes =
            if file.starts_with(&GZIP) { unpack(GzDecoder::new(file))? } else { file.to_vec() };
        let mut rest = Bytes(bytes.strip_prefix(b"FOR1").ok_or("it does not start as one does")?);
        let length = rest.u32()?;
        let end = bytes.len() - rest.0.len() + length;
        let mut rest = Bytes(rest.take(length)?);
        if rest.array()? != *b"BEAM" {
            return Err("it does not start as one does");
        }
        let mut chunks = Vec::new();
        while !rest.0.is_empty() {
            let (name, length) = (rest.array()?, rest.u32()?);
            let start = end - rest.0.len();
            rest.take(length)?;
            rest.take((length.wrapping_neg() % 4).min(rest.0.len()))?;
            chunks.push((name, start..start + length));
        }
        Ok(Container { bytes, chunks })
    }

    pub fn chunk(&self, name: &[u8; 4]) -> Option<Bytes<'_>> {
        let (_, range) = self.chunks.iter().find(|(found, _)| found == name)?;
        Some(Bytes(&self.bytes[range.clone()]))
    }
}
