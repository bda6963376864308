//! The terms that stay in flash: whole objects with no cycle, which point nowhere into RAM.
//!
//! The words are read once for each stretch that the scratch can describe. Pointers only lead
//! backward, so where an object starts has been recorded by the time that anything points to it.

use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

use mote_heap::{Header, Layout, Word};
use mote_package::Key;

use super::operands;
use crate::beam::Unit;
use crate::beam::term::{self, BOXED, LITERALS, NIL, PAIR, TEXT, TUPLE, class, kind};
use crate::verify::{Place, Progress, Rule, Starts};

const PAIR_WORDS: usize = 2;
/// The high half of a double is no finite number if it has all of these.
const EXPONENT: u32 = 0x7ff0_0000;

pub(super) enum LiteralCheck {
    Stretch { from: u32 },
    Words { at: u32, object: Range<u32>, holds_terms: bool },
    Constants { index: usize },
}

impl LiteralCheck {
    pub const START: Self = LiteralCheck::Stretch { from: 0 };

    pub fn advance(&mut self, unit: &Unit<'_>, starts: &mut Starts<'_>) -> Progress {
        let count = unit.literals.words.len() as u32;
        match self {
            Self::Stretch { from } => {
                starts.cover(*from..count);
                *self = Self::Words { at: 0, object: 0..0, holds_terms: false };
            }
            Self::Words { at, object, holds_terms } => match word(unit, *at) {
                Some(word) => {
                    let broken = |rule: Rule| rule.at(Place::Literal(*at));
                    let mut is_term = *holds_terms;
                    if *at == object.end {
                        let header = Header::of(word);
                        *object = extent(unit, *at, header).map_err(broken)?;
                        *holds_terms = header.is_none_or(Header::holds_words);
                        is_term = header.is_none();
                    }
                    starts.mark(*at, *at == object.start);
                    if is_term {
                        check_term(unit, starts, word, object.start).map_err(broken)?;
                    }
                    *at += 1;
                }
                None => *self = Self::Constants { index: 0 },
            },
            Self::Constants { index } => match unit.literals.constants.get(*index) {
                Some(&bytes) => {
                    check_term(unit, starts, Word(u32::from_le_bytes(bytes)), count)
                        .map_err(|rule| rule.at(Place::Constant(*index)))?;
                    *index += 1;
                }
                None if starts.end() < count => *self = Self::Stretch { from: starts.end() },
                None => return Ok(Break(())),
            },
        }
        Ok(Continue(()))
    }
}

fn word(unit: &Unit<'_>, at: u32) -> Option<Word> {
    unit.literals.words.get(at as usize).map(|&bytes| Word(u32::from_le_bytes(bytes)))
}

/// Where the object that starts at `at` lies. One without a header is a pair.
fn extent(unit: &Unit<'_>, at: u32, header: Option<Header>) -> Result<Range<u32>, Rule> {
    let is_known = header.is_none_or(|header| match header.layout() {
        Layout::Tuple | Layout::Bytes => true,
        Layout::Limbs => (1..=term::MOST_INTEGER_BITS / 32).contains(&header.items()),
        Layout::Floats => {
            header.items() == 1 && word(unit, at + 2).is_some_and(|it| it.0 & EXPONENT != EXPONENT)
        }
        Layout::Record => is_literal_record(header),
        Layout::Vector | Layout::Weak | Layout::Units => false,
    });
    Rule::LiteralLayout.require(is_known)?;
    let end = at as usize + header.map_or(PAIR_WORDS, Header::size);
    Rule::LiteralLayout.require(end <= unit.literals.words.len())?;
    Ok(at..end as u32)
}

fn is_literal_record(header: Header) -> bool {
    let fields = header.fields();
    let has_its_fields = match header.class() {
        class::SLICE => fields == 3,
        class::MAP => (2..=2 + term::NODE_ENTRIES).contains(&fields),
        class::BRANCH => (3..=2 + term::NODE_ENTRIES).contains(&fields),
        class::FUN => fields >= 1,
        class::EXPORT => fields == 4,
        _ => false,
    };
    has_its_fields && header == Header::record(header.class(), fields as u8)
}

/// Objects from `limit` on are out of its reach.
fn check_term(
    unit: &Unit<'_>,
    starts: &mut Starts<'_>,
    term: Word,
    limit: u32,
) -> Result<(), Rule> {
    if let Some(key) = term.payload(kind::ATOM) {
        return operands::atom(unit, Key(key.try_into().map_err(|_| Rule::Key)?));
    }
    if !term.is_pointer() {
        return Rule::LiteralWord.require(term.is_int() || term == NIL);
    }
    if let Some(at) = term.address().index().checked_sub(TEXT.index()) {
        let is_character = unit.literals.text.get(at).is_some_and(|&byte| byte != 0);
        return Rule::LiteralPointer.require(term.has_tag(PAIR) && is_character);
    }
    let at = term.address().0.wrapping_sub(LITERALS.0);
    let first = word(unit, at).filter(|_| at < limit && !starts.rules_out(at));
    Rule::LiteralPointer.require(term.has_tag(
        match Header::of(first.ok_or(Rule::LiteralPointer)?) {
            None => PAIR,
            Some(header) if header.is(Layout::Tuple) => TUPLE,
            Some(_) => BOXED,
        },
    ))
}
