//! Prefix codes that suit the tables, in the layout that `src/numbers.rs` describes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

const LONGEST_CODE: usize = 16;
const FIRST_WIDTH: u32 = 224;
/// A number that occurs less often does not pay for a symbol of its own.
const LEAST_USES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Head,
    Count,
    Class,
    Canonical,
    Compatible,
    First,
    Second,
    Later,
    RunLength,
    Category,
    Span,
}

pub type Numbers = Vec<(Field, u32)>;

/// For each field, its symbols and the lengths of their codes, shortest first.
pub struct Codes(BTreeMap<Field, Vec<(usize, u8)>>);

fn width_symbol(number: u32) -> u8 {
    (FIRST_WIDTH + number.ilog2()) as u8
}

impl Codes {
    pub fn learn(numbers: impl Iterator<Item = (Field, u32)>) -> Codes {
        let mut uses = BTreeMap::new();
        numbers.for_each(|number| *uses.entry(number).or_insert(0) += 1);
        let mut counts = BTreeMap::<Field, BTreeMap<u8, usize>>::new();
        for ((field, number), uses) in uses {
            let is_own = number == 0 || number < FIRST_WIDTH && uses >= LEAST_USES;
            let symbol = if is_own { number as u8 } else { width_symbol(number) };
            *counts.entry(field).or_default().entry(symbol).or_default() += uses;
        }
        Codes(counts.into_iter().map(|(field, counts)| (field, huffman(counts))).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut starts, mut codes) = (Vec::new(), Vec::new());
        for symbols in self.0.values() {
            starts.extend(((2 * self.0.len() + codes.len()) as u16).to_le_bytes());
            let count = |length| symbols.iter().filter(|it| it.0 == length).count() as u8;
            codes.extend((1..=LONGEST_CODE).map(count));
            codes.extend(symbols.iter().map(|it| it.1));
        }
        [starts, codes].concat()
    }

    pub fn bits(&self, numbers: &[(Field, u32)]) -> Vec<bool> {
        let mut bits = Vec::new();
        let mut push =
            |value: u32, width| bits.extend((0..width).rev().map(|at| value >> at & 1 != 0));
        for &(field, number) in numbers {
            let symbols = &self.0[&field];
            let find = |symbol| symbols.iter().position(|it| u32::from(it.1) == symbol);
            let own = find(number).filter(|_| number < FIRST_WIDTH);
            let rank = own.or_else(|| find(width_symbol(number).into())).expect("it was learned");
            let length = symbols[rank].0;
            push(symbols[..rank].iter().map(|earlier| 1 << (length - earlier.0)).sum(), length);
            if own.is_none() {
                push(number, number.ilog2() as usize);
            }
        }
        bits
    }
}

fn huffman(counts: BTreeMap<u8, usize>) -> Vec<(usize, u8)> {
    let leaves = counts.into_iter().map(|(symbol, count)| Reverse((count, vec![(0, symbol)])));
    let mut trees = BinaryHeap::from_iter(leaves);
    loop {
        let Reverse((weight, mut symbols)) = trees.pop().expect("the field is used");
        let Some(Reverse((other_weight, others))) = trees.pop() else {
            symbols.sort();
            assert!(symbols.iter().all(|it| (1..=LONGEST_CODE).contains(&it.0)));
            return symbols;
        };
        let deeper = symbols.into_iter().chain(others).map(|(depth, symbol)| (depth + 1, symbol));
        trees.push(Reverse((weight + other_weight, deeper.collect())));
    }
}

/// The first bit is the lowest of its byte.
pub fn to_bytes(bits: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
    bits.chunks(8).map(byte).collect()
}
