//! The rules for the terms that stay in flash.

use mote_heap::{Address, Header, Layout, Tag, Word};
use mote_isa::beam::atom;
use mote_isa::beam::term::{self, BOXED, LITERALS, NIL, PAIR, TEXT, TUPLE, class, kind};
use mote_isa::verify::{Place, Rule, Verifier};
use mote_package::Key;

use super::assemble::Draft;
use crate::verdicts::Assemble;

fn literals(words: &[Word]) -> Draft {
    Draft::least().with(|it| (it.words, it.text) = (words.to_vec(), b"hi\0".to_vec()))
}

fn header(layout: Layout, length: usize) -> Word {
    Header::new(layout, length).0
}

fn pointer(tag: Tag, at: usize) -> Word {
    Word::pointer(tag, LITERALS + at)
}

fn record(header: Header) -> Draft {
    literals(&[&[header.0][..], &vec![NIL; header.fields()]].concat())
}

/// It is judged alike in a later object, and as a constant.
#[track_caller]
fn judge(words: &[Word], term: Word, broken: Option<Rule>) {
    let inside = literals(&[words, &[NIL, term]].concat());
    let constant = literals(words).with(|it| it.constants.push(term));
    let places = [Place::Literal(words.len() as u32 + 1), Place::Constant(1)];
    for (draft, place) in [inside, constant].into_iter().zip(places) {
        match broken {
            Some(rule) => draft.breaks(rule, place),
            None => draft.passes(),
        }
    }
}

#[test]
fn the_text_ends_in_zero() {
    Draft::least().with(|it| it.text = b"a\0b".to_vec()).breaks(Rule::TextEnd, Place::Package);
}

#[test]
fn objects_are_whole() {
    literals(&[NIL]).breaks(Rule::LiteralLayout, Place::Literal(0));
    literals(&[header(Layout::Tuple, 0)]).passes();
    literals(&[header(Layout::Tuple, 2), NIL]).breaks(Rule::LiteralLayout, Place::Literal(0));
    literals(&[header(Layout::Bytes, 4), Word(0)]).passes();
    literals(&[header(Layout::Bytes, 5), Word(0)]).breaks(Rule::LiteralLayout, Place::Literal(0));
}

#[test]
fn layouts_are_those_of_terms() {
    let bad = |draft: Draft| draft.breaks(Rule::LiteralLayout, Place::Literal(0));
    for layout in [Layout::Vector, Layout::Weak, Layout::Units, Layout::Limbs, Layout::Floats] {
        bad(literals(&[header(layout, 0)]));
    }
    let float = |high| literals(&[header(Layout::Floats, 1), Word(0), Word(high)]);
    float(0x7fef_ffff).passes();
    bad(float(0x7ff0_0000));

    let most = term::NODE_ENTRIES as u8 + 2;
    for (class, good, wrong) in [
        (class::SLICE, 3, 2),
        (class::MAP, 2, 1),
        (class::MAP, most, most + 1),
        (class::BRANCH, 3, 2),
        (class::FUN, 1, 0),
        (class::EXPORT, 4, 5),
    ] {
        record(Header::record(class, good)).passes();
        bad(record(Header::record(class, wrong)));
        bad(record(Header::record(class, good).with_flags(1)));
    }
    for header in [Header::record(class::CURSOR, 3), Header::record(class::PID, 2)] {
        bad(record(header));
    }
    bad(record(Header::EPHEMERON));
}

#[test]
fn the_only_immediates_are_atoms_and_nil() {
    for term in [Word::int(-1), NIL, atom::TRUE, term::atom(Key::FIRST_POOLED)] {
        judge(&[], term, None);
    }
    judge(&[], term::atom(Key(4000)), Some(Rule::Key));
    judge(&[], Word::immediate(kind::ATOM, 1 << 16), Some(Rule::Key));
    for kind in [kind::NIL, kind::CONTINUATION, kind::HANDLER, kind::MARK] {
        judge(&[], Word::immediate(kind, 1), Some(Rule::LiteralWord));
    }
    judge(&[], header(Layout::Tuple, 0), Some(Rule::LiteralWord));
}

#[test]
fn pointers_lead_back_to_objects_of_their_kind() {
    let words = [NIL, NIL, header(Layout::Tuple, 0), header(Layout::Bytes, 4), Word(0)];
    let starts = [(PAIR, 0), (TUPLE, 2), (BOXED, 3)];
    for tag in [PAIR, TUPLE, BOXED] {
        for at in 0..words.len() + 3 {
            let broken = (!starts.contains(&(tag, at))).then_some(Rule::LiteralPointer);
            judge(&words, pointer(tag, at), broken);
        }
        judge(&words, Word::pointer(tag, Address(0)), Some(Rule::LiteralPointer));
    }
}

#[test]
fn pointers_lead_to_characters_of_the_text() {
    judge(&[], Word::pointer(PAIR, TEXT + 1), None);
    for (tag, at) in [(PAIR, 2), (PAIR, 3), (TUPLE, 0), (BOXED, 0)] {
        judge(&[], Word::pointer(tag, TEXT + at), Some(Rule::LiteralPointer));
    }
}

#[test]
fn a_pointer_is_judged_beyond_the_scratch() {
    judge(&[NIL; 400], pointer(PAIR, 300), None);
    judge(&[NIL; 400], pointer(PAIR, 301), Some(Rule::LiteralPointer));
}

#[test]
fn a_large_literal_is_checked_in_pieces_and_across_pauses() {
    let bytes = literals(&[&[header(Layout::Tuple, 5000)][..], &[NIL; 5000]].concat()).bytes();
    let (mut scratch, mut checkpoint) = ([0; 100], None);
    let steps = (1..).find(|_| {
        let mut verifier = Verifier::new(&bytes, &mut scratch);
        checkpoint.take().into_iter().for_each(|it| verifier.resume(it));
        let verdict = verifier.step(1).unwrap();
        checkpoint = verifier.pause();
        verdict.is_some()
    });
    assert!((5600..5700).contains(&steps.unwrap()), "{steps:?}");
}
