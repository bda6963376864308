//! Constants, as the compiler holds them.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use mote_heap::Word;
use num_bigint::BigInt;

use crate::ir::FunctionId;

pub type Atom = Rc<str>;

/// A function's module, name and arity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mfa {
    pub module: Atom,
    pub name: Atom,
    pub arity: u8,
}

impl Mfa {
    pub fn new(module: &str, name: &str, arity: u8) -> Mfa {
        Mfa { module: module.into(), name: name.into(), arity }
    }

    pub fn parts(&self) -> (&str, &str, u8) {
        (&self.module, &self.name, self.arity)
    }
}

impl fmt::Display for Mfa {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}/{}", self.module.escape_debug(), self.name.escape_debug(), self.arity)
    }
}

/// Each term has one form, so those that are equal here are exactly equal in Erlang.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// An integer that fits a word.
    Small(i32),
    Big(Rc<BigInt>),
    /// The bits of a finite double.
    Float(u64),
    Atom(Atom),
    /// A fun that captures nothing.
    Fun(FunctionId),
    Export(Rc<Mfa>),
    Tuple(Rc<[Term]>),
    /// In the order of their keys.
    Map(Rc<[(Term, Term)]>),
    Nil,
    /// At least one element, and a tail that is no pair.
    List(Rc<[Term]>, Rc<Term>),
    /// Bytes, and how many of their bits count. The rest are zero.
    Bits(Rc<[u8]>, usize),
}

impl Term {
    pub fn atom(text: &str) -> Term {
        Term::Atom(text.into())
    }

    pub fn boolean(is_true: bool) -> Term {
        Term::atom(if is_true { "true" } else { "false" })
    }

    pub fn integer(value: impl Into<BigInt>) -> Term {
        let value = value.into();
        match i32::try_from(&value).ok().filter(|&small| Word::try_int(small).is_some()) {
            Some(small) => Term::Small(small),
            None => Term::Big(value.into()),
        }
    }

    pub fn pair(first: Term, second: Term) -> Term {
        Term::Tuple([first, second].into())
    }

    pub fn list(elements: impl IntoIterator<Item = Term>) -> Term {
        Term::list_with_tail(elements.into_iter().collect(), Term::Nil)
    }

    pub fn list_with_tail(mut elements: Vec<Term>, tail: Term) -> Term {
        match tail {
            _ if elements.is_empty() => tail,
            Term::List(more, tail) => {
                elements.extend_from_slice(&more);
                Term::List(elements.into(), tail)
            }
            _ => Term::List(elements.into(), tail.into()),
        }
    }

    /// Of entries with the same key, the last counts.
    pub fn map(mut entries: Vec<(Term, Term)>) -> Term {
        entries.reverse();
        entries.sort_by(|(left, _), (right, _)| left.key_order(right));
        entries.dedup_by(|(left, _), (right, _)| left == right);
        Term::Map(entries.into())
    }

    pub fn binary(bytes: &[u8]) -> Term {
        Term::Bits(bytes.into(), bytes.len() * 8)
    }

    /// The first bits of some bytes, which must have that many.
    pub fn bits(bytes: &[u8], bits: usize) -> Term {
        let mut bytes = bytes[..bits.div_ceil(8)].to_vec();
        if let Some(last) = bytes.last_mut() {
            *last &= u8::MAX << (bits.wrapping_neg() % 8);
        }
        Term::Bits(bytes.into(), bits)
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        if let Term::Atom(atom) = self { Some(atom) } else { None }
    }

    pub fn is_atom(&self, text: &str) -> bool {
        self.as_atom().is_some_and(|atom| **atom == *text)
    }

    /// The integer, if an instruction can hold it.
    pub fn as_short(&self) -> Option<i16> {
        if let Term::Small(value) = *self { value.try_into().ok() } else { None }
    }

    pub fn as_integer(&self) -> Option<BigInt> {
        match self {
            Term::Small(value) => Some((*value).into()),
            Term::Big(value) => Some((**value).clone()),
            _ => None,
        }
    }

    /// Those of a list. Anything else has none.
    pub fn elements(&self) -> &[Term] {
        if let Term::List(elements, _) = self { elements } else { &[] }
    }

    /// Visits this term and all that it holds.
    pub fn walk(&self, visit: &mut impl FnMut(&Term)) {
        visit(self);
        match self {
            Term::Tuple(elements) => elements.iter().for_each(|it| it.walk(visit)),
            Term::List(elements, tail) => {
                elements.iter().chain([&**tail]).for_each(|it| it.walk(visit));
            }
            Term::Map(entries) => {
                entries.iter().flat_map(|(key, value)| [key, value]).for_each(|it| it.walk(visit));
            }
            _ => {}
        }
    }

    /// The term order, with every integer before every float.
    pub fn key_order(&self, other: &Term) -> Ordering {
        use Term::*;
        match (self, other) {
            (Small(left), Small(right)) => left.cmp(right),
            (Small(_) | Big(_), Small(_) | Big(_)) => self.as_integer().cmp(&other.as_integer()),
            (Float(left), Float(right)) => f64::from_bits(*left).total_cmp(&f64::from_bits(*right)),
            (Atom(left), Atom(right)) => left.cmp(right),
            (Fun(left), Fun(right)) => left.cmp(right),
            (Export(left), Export(right)) => left.cmp(right),
            (Tuple(left), Tuple(right)) => left
                .len()
                .cmp(&right.len())
                .then_with(|| first_difference(left.iter().zip(&**right))),
            (Map(left), Map(right)) => left.len().cmp(&right.len()).then_with(|| {
                let both = left.iter().zip(&**right);
                let keys = both.clone().map(|(left, right)| (&left.0, &right.0));
                first_difference(keys.chain(both.map(|(left, right)| (&left.1, &right.1))))
            }),
            (List(left, left_tail), List(right, right_tail)) => {
                let rests = || match left.len().cmp(&right.len()) {
                    Ordering::Less => left_tail.rank().cmp(&other.rank()),
                    Ordering::Equal => left_tail.key_order(right_tail),
                    Ordering::Greater => self.rank().cmp(&right_tail.rank()),
                };
                first_difference(left.iter().zip(&**right)).then_with(rests)
            }
            (Bits(left, left_bits), Bits(right, right_bits)) => {
                (left, left_bits).cmp(&(right, right_bits))
            }
            _ => self.rank().cmp(&other.rank()),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Term::Small(_) | Term::Big(_) => 0,
            Term::Float(_) => 1,
            Term::Atom(_) => 2,
            Term::Fun(_) => 3,
            Term::Export(_) => 4,
            Term::Tuple(_) => 5,
            Term::Map(_) => 6,
            Term::Nil => 7,
            Term::List(..) => 8,
            Term::Bits(..) => 9,
        }
    }
}

fn first_difference<'a>(pairs: impl Iterator<Item = (&'a Term, &'a Term)>) -> Ordering {
    let mut orders = pairs.map(|(left, right)| left.key_order(right));
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
