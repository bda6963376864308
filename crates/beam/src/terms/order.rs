//! The term order, as far as a little work can tell it. The library does the rest.

use core::cmp::Ordering::{self, Equal, Greater, Less};

use mote_heap::{Address, Word};
use mote_isa::beam::Types;
use mote_isa::beam::term::{NIL, TUPLE, class};

use super::{Terms, may_be_same};

const MOST_STEPS: usize = 160;
const MOST_PENDING: usize = 10;
const MOST_BITS: usize = 8 * 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// As `<` and `==` do.
    Arithmetic,
    /// As among a map's keys.
    Strict,
    /// As `=:=` does. Terms that differ may be given either order.
    Identity,
}

/// Two terms that are yet to be compared, or with a count, the addresses of so many.
#[derive(Clone, Copy)]
struct Pending {
    left: Word,
    right: Word,
    count: u32,
    comparison: Comparison,
}

struct Agenda {
    pending: [Pending; MOST_PENDING],
    length: usize,
}

impl Agenda {
    fn push(
        &mut self,
        left: Word,
        right: Word,
        count: usize,
        comparison: Comparison,
    ) -> Option<()> {
        *self.pending.get_mut(self.length)? =
            Pending { left, right, count: count as u32, comparison };
        self.length += 1;
        Some(())
    }

    /// So many words from two objects, after the first `skipped` that follow their headers.
    fn push_fields(
        &mut self,
        objects: [Word; 2],
        skipped: usize,
        count: usize,
        comparison: Comparison,
    ) -> Option<()> {
        let [left, right] = objects.map(|it| Word((it.address() + 1 + skipped).0));
        if count == 0 { Some(()) } else { self.push(left, right, count, comparison) }
    }

    fn pop(&mut self, terms: &Terms) -> Option<(Word, Word, Comparison)> {
        let top = self.pending.get_mut(self.length.wrapping_sub(1))?;
        let Pending { left, right, count, comparison } = *top;
        self.length -= usize::from(count <= 1);
        if count == 0 {
            return Some((left, right, comparison));
        }
        (top.left.0, top.right.0, top.count) = (left.0 + 1, right.0 + 1, count - 1);
        Some((terms.get(Address(left.0))?, terms.get(Address(right.0))?, comparison))
    }
}

/// The types that are ordered among themselves by value.
fn family(types: Types) -> Types {
    let families = [Types::NUMBER, Types::ATOM, Types::BITSTRING];
    families.into_iter().find(|family| family.intersects(types)).unwrap_or(types)
}

impl Terms<'_> {
    /// It gives up on terms that are long or deep, and agree as far as it looks.
    #[inline]
    pub fn try_compare(&self, left: Word, right: Word, comparison: Comparison) -> Option<Ordering> {
        match left.is_int() && right.is_int() {
            true => Some(left.to_int().cmp(&right.to_int())),
            false => self.walk(left, right, comparison),
        }
    }

    #[inline(never)]
    fn walk(
        &self,
        mut left: Word,
        mut right: Word,
        mut comparison: Comparison,
    ) -> Option<Ordering> {
        let unused = Pending { left, right, count: 0, comparison };
        let agenda = &mut Agenda { pending: [unused; _], length: 0 };
        for _ in 0..MOST_STEPS {
            let order = match (left, right) {
                _ if left == right => Equal,
                _ if left.is_int() && right.is_int() => left.to_int().cmp(&right.to_int()),
                _ if comparison == Comparison::Identity && !may_be_same(left, right) => Less,
                _ if let Some((first, second)) = self.pair(left).zip(self.pair(right)) => {
                    let heads_are_same = first[0] == second[0];
                    if !heads_are_same {
                        agenda.push(first[1], second[1], 0, comparison)?;
                    }
                    let next = usize::from(heads_are_same);
                    (left, right) = (first[next], second[next]);
                    continue;
                }
                _ => self.compare_outsides(left, right, comparison, agenda)?,
            };
            if order.is_ne() || agenda.length == 0 {
                return Some(order);
            }
            (left, right, comparison) = agenda.pop(self)?;
        }
        None
    }

    /// Where that does not settle it, what the two hold goes on the agenda.
    fn compare_outsides(
        &self,
        left: Word,
        right: Word,
        comparison: Comparison,
        agenda: &mut Agenda,
    ) -> Option<Ordering> {
        let objects = [left, right];
        if left.has_tag(TUPLE) && right.has_tag(TUPLE) {
            let size = self.arity(left)?;
            let order = size.cmp(&self.arity(right)?);
            return if order.is_eq() {
                agenda.push_fields(objects, 0, size, comparison).map(|()| Equal)
            } else {
                Some(order)
            };
        }
        Some(match objects.map(|it| family(self.type_of(it))) {
            [first, second] if first != second => first.cmp(&second),
            [Types::NUMBER, _] => self
                .number(left)?
                .compare(self.number(right)?, comparison != Comparison::Arithmetic),
            [Types::ATOM, _] => self.atom_text(left)?.cmp(self.atom_text(right)?),
            [Types::BITSTRING, _] => {
                let (left, right) = (self.bits(left)?, self.bits(right)?);
                let (by_length, shared) =
                    (left.len().cmp(&right.len()), left.len().min(right.len()));
                if comparison == Comparison::Identity && by_length.is_ne() {
                    return Some(by_length);
                }
                match self.compare_bits(left, right, shared.min(MOST_BITS))? {
                    Equal if shared > MOST_BITS => return None,
                    order => order.then(by_length),
                }
            }
            [Types::MAP, _] => {
                let (first, second) = (self.node(left)?, self.node(right)?);
                if first.size != second.size {
                    return Some(first.size.cmp(&second.size));
                } else if first.is_branch || second.is_branch {
                    return None;
                }
                let of_keys = if comparison == Comparison::Identity {
                    comparison
                } else {
                    Comparison::Strict
                };
                agenda.push_fields(objects, 2, first.count, comparison)?;
                agenda.push(first.keys, second.keys, 0, of_keys).map(|()| Equal)?
            }
            [Types::FUN | Types::PID | Types::REFERENCE, _] => {
                let ((class, first), (other_class, second)) =
                    (self.record(left)?, self.record(right)?);
                let index = |fields: &[super::Stored]| fields.first().map(|it| it.word().0);
                match (class, index(first)).cmp(&(other_class, index(second))) {
                    order @ (Less | Greater) if class == class::FUN || class != other_class => {
                        order
                    }
                    _ if first.len() != second.len() => first.len().cmp(&second.len()),
                    _ => {
                        // A reference that was read from text has lost its pid. Two timers may
                        // differ in nothing else.
                        let lacks_pid = class == class::REFERENCE
                            && [first, second]
                                .iter()
                                .any(|it| it.last().is_some_and(|pid| pid.word() == NIL));
                        let count = if lacks_pid { 2 } else { first.len() };
                        agenda.push_fields(objects, 0, count, comparison).map(|()| Equal)?
                    }
                }
            }
            _ => Less,
        })
    }
}
