//! The external term format: `binary_to_term` on chip, and the compiler's reader of literals.

use std::io::Write;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use mote_compile_beam::Beam;
use mote_package::CHECKSUM;
use motevm::Options;

use super::beam_file;
use crate::chunks::{Chunks, sized};
use crate::reader::{self, Message, Reader};
use crate::{Fate, Mutator, Target, seeds};

pub const TARGET: Target = Target { name: "external-term", seeds: terms, alter, check };

const LARGEST_SEED: usize = 300;
/// A whole link is slow, so only one input in so many is run as a literal too.
const COMPARED: u32 = 32;

/// The literals of the tests, which have encoded terms of their own inside them.
fn terms() -> Vec<Vec<u8>> {
    let mut terms = Vec::new();
    for modules in &*seeds::ERLANG_PROGRAMS {
        let mut chunks = Chunks::of(&modules[0].bytes).bare();
        let mut rest = chunks.literals().map_or(&[][..], |it| &it[8..]);
        while let Some((&length, after)) = rest.split_first_chunk() {
            let term;
            (term, rest) = after.split_at(u32::from_be_bytes(length) as usize);
            let starts =
                (0..term.len()).filter(|&at| term[at] == 131 && term.len() - at <= LARGEST_SEED);
            terms.extend(starts.map(|at| term[at..].to_vec()));
        }
    }
    let packed = Vec::from_iter(terms.iter().step_by(50).map(|it| compressed(it)));
    terms.extend(packed);
    terms
}

fn compressed(term: &[u8]) -> Vec<u8> {
    let header = [&[131, 80][..], &(term.len() as u32 - 1).to_be_bytes()].concat();
    let mut encoder = ZlibEncoder::new(header, Compression::best());
    encoder.write_all(&term[1..]).unwrap();
    encoder.finish().unwrap()
}

fn alter(term: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    let mut term = term.to_vec();
    mutator.edit(&mut term);
    term
}

fn module(name: &str) -> Vec<Beam> {
    seeds::OTP.load(&[seeds::app(name)], &[], &[]).unwrap().beams
}

fn check(term: &[u8]) -> Fate {
    static READER: LazyLock<Reader> =
        LazyLock::new(|| Reader::new(seeds::erlang(&module("terms.erl")).unwrap()));
    static HOLDER: LazyLock<Chunks> =
        LazyLock::new(|| Chunks::of(&module("literal.erl")[0].bytes).bare());

    let mut holder = HOLDER.clone();
    *holder.literals().unwrap() = [&[0, 0, 0, 0, 0, 0, 0, 1][..], &sized(term)].concat();
    let holder = Beam { path: "literal.beam".into(), bytes: holder.to_file() };
    let is_literal = beam_file::check(&holder.bytes) == Fate::Ran;

    let Some(written) = READER.read(Message::Bytes, term) else { return Fate::Failed };
    if written.is_empty() {
        return Fate::Refused;
    }
    if is_literal && CHECKSUM.checksum(term).is_multiple_of(COMPARED) {
        let package = seeds::erlang(&[holder]).unwrap();
        let package = motevm::verify(&package, &mut [0; 1024]).unwrap();
        let as_literal = reader::run(&package, None, Options::default(), 10_000);
        assert!(
            as_literal.as_ref().is_none_or(|it| *it == written),
            "{as_literal:?} is not {written}"
        );
    }
    Fate::Ran
}
