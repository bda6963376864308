//! The external term format, as far as literals use it.

use mote_isa::beam::term::MOST_INTEGER_BITS;
use num_bigint::{BigInt, Sign};

use super::bytes::{Bytes, Cause};
use crate::term::{Mfa, Term};

/// Every pass recurses into literals, so this bounds the compiler's stack.
const MOST_DEPTH: usize = 500;

const VERSION: u8 = 131;
const FLOAT: u8 = 70;
const BITSTRING: u8 = 77;
const BYTE: u8 = 97;
const INTEGER: u8 = 98;
const LATIN1_ATOM: u8 = 100;
const SHORT_TUPLE: u8 = 104;
const TUPLE: u8 = 105;
const NIL: u8 = 106;
const STRING: u8 = 107;
const LIST: u8 = 108;
const BINARY: u8 = 109;
const SHORT_BIG: u8 = 110;
const BIG: u8 = 111;
const EXPORT: u8 = 113;
const SHORT_LATIN1_ATOM: u8 = 115;
const MAP: u8 = 116;
const ATOM: u8 = 118;
const SHORT_ATOM: u8 = 119;

pub fn read(mut bytes: Bytes) -> Result<Term, Cause> {
    if bytes.byte()? != VERSION {
        return Err("a literal is not in the external term format");
    }
    term(&mut bytes, MOST_DEPTH)
}

fn term(bytes: &mut Bytes, depth: usize) -> Result<Term, Cause> {
    let depth = depth.checked_sub(1).ok_or("a literal is nested more than 500 deep")?;
    let tag = bytes.byte()?;
    let length = match tag {
        SHORT_TUPLE | SHORT_BIG | SHORT_ATOM | SHORT_LATIN1_ATOM => bytes.byte()?.into(),
        STRING | ATOM | LATIN1_ATOM => bytes.u16()?,
        TUPLE | LIST | MAP | BIG | BINARY | BITSTRING => bytes.u32()?,
        _ => 0,
    };
    let inner = |bytes: &mut Bytes| term(bytes, depth);
    Ok(match tag {
        SHORT_TUPLE | TUPLE => Term::Tuple(bytes.repeat(length, inner)?.into()),
        LIST => Term::list_with_tail(bytes.repeat(length, inner)?, inner(bytes)?),
        MAP => Term::map(bytes.repeat(length, |bytes| Ok((inner(bytes)?, inner(bytes)?)))?),
        EXPORT => export([inner(bytes)?, inner(bytes)?, inner(bytes)?])?,
        _ => leaf(bytes, tag, length)?,
    })
}

fn export(parts: [Term; 3]) -> Result<Term, Cause> {
    match parts {
        [Term::Atom(module), Term::Atom(name), Term::Small(arity @ 0..=255)] => {
            Ok(Term::Export(Mfa { module, name, arity: arity as u8 }.into()))
        }
        _ => Err("a literal fun is malformed"),
    }
}

fn leaf(bytes: &mut Bytes, tag: u8, length: usize) -> Result<Term, Cause> {
    Ok(match tag {
        NIL => Term::Nil,
        BYTE => Term::Small(bytes.byte()?.into()),
        INTEGER => Term::integer(i32::from_be_bytes(bytes.array()?)),
        SHORT_BIG | BIG => {
            let sign = if bytes.byte()? == 0 { Sign::Plus } else { Sign::Minus };
            integer(BigInt::from_bytes_le(sign, bytes.take(length)?))?
        }
        FLOAT => match f64::from_be_bytes(bytes.array()?) {
            float if float.is_finite() => Term::Float(float.to_bits()),
            _ => return Err("a literal float is not finite"),
        },
        ATOM | SHORT_ATOM => atom(bytes.text(length)?)?,
        LATIN1_ATOM | SHORT_LATIN1_ATOM => {
            atom(&String::from_iter(bytes.take(length)?.iter().copied().map(char::from)))?
        }
        STRING => Term::list(bytes.take(length)?.iter().map(|&byte| Term::Small(byte.into()))),
        BINARY => Term::binary(bytes.take(length)?),
        BITSTRING => match (usize::from(bytes.byte()?), bytes.take(length)?) {
            (last @ 1..=8, all @ [whole @ .., _]) => Term::bits(all, whole.len() * 8 + last),
            _ => return Err("a literal bitstring is malformed"),
        },
        _ => return Err("a literal is of a type that Mote lacks"),
    })
}

pub fn integer(value: BigInt) -> Result<Term, Cause> {
    match value.bits() < MOST_INTEGER_BITS as u64 {
        true => Ok(Term::integer(value)),
        false => Err("an integer has more than 4,194,303 bits"),
    }
}

fn atom(text: &str) -> Result<Term, Cause> {
    super::atom(text).map(Term::Atom)
}
