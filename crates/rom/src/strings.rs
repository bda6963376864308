//! The library's strings, laid out for `library_text` and `spell_out` in the engine.

use std::collections::BTreeMap;

use miette::{Result, ensure, miette};
use mote_isa::well_known;
use mote_js::Profile;
use mote_js::bootstrap::{BuiltIn, FIRST_MESSAGE, PAIRS};
use mote_package::{Key, Text};

#[derive(Default)]
pub struct Strings {
    text: Vec<u8>,
    keys: BTreeMap<Vec<u16>, Key>,
}

impl Strings {
    pub fn key(&mut self, text: Text) -> Result<Key> {
        let units = Vec::from_iter(text.units());
        if let Some(key) = well_known::find(text, text.hash()).or(self.keys.get(&units).copied()) {
            return Ok(key);
        }
        let key = Key(Key::FIRST_POOLED.0 + self.text.len() as u16);
        let head = u8::try_from(text.bytes().len() << 1 | usize::from(text.is_wide()));
        self.text.push(head.map_err(|_| miette!("this string is too long for the ROM: {text}"))?);
        self.text.extend(text.bytes());
        self.keys.insert(units, key);
        Ok(key)
    }

    /// Lean spends no room on the name of a function.
    pub fn name(&mut self, name: Text, profile: Profile) -> Result<Key> {
        if !profile.is_full() {
            return Ok(well_known::find(name, name.hash()).unwrap_or(well_known::EMPTY));
        }
        if well_known::find(name, name.hash()).is_none() {
            self.text.resize(self.text.len().next_multiple_of(BuiltIn::NAME_ALIGNMENT.into()), 0);
        }
        self.key(name)
    }

    /// Ends the text with the messages, and gives it and their keys.
    pub fn finish(mut self, messages: &[&[u8]]) -> Result<(Vec<u8>, Vec<Key>)> {
        let mut short = Vec::from_iter(messages.iter().map(|message| message.to_vec()));
        let (pairs, mut keys) = (abbreviate(&mut short), Vec::new());
        for (message, short) in messages.iter().zip(short) {
            keys.push(Key(FIRST_MESSAGE.0 + self.text.len() as u16));
            self.text.push(message.len() as u8);
            self.text.extend(short);
        }
        let room = usize::from(FIRST_MESSAGE.0 - Key::FIRST_POOLED.0);
        ensure!(self.text.len() <= room, "the library has too much text");
        self.text.extend(pairs.as_flattened());
        Ok((self.text, keys))
    }
}

/// Whether it is prose. Other strings are short, or are tables that code may read again and again.
pub fn is_message(text: Text) -> bool {
    let is_plain = text.units().all(|unit| (0x20..0x7f).contains(&unit));
    is_plain && !text.is_wide() && (10..256).contains(&text.len()) && text.bytes().contains(&b' ')
}

/// Again and again, gives the commonest pair of bytes a byte of its own.
fn abbreviate(messages: &mut [Vec<u8>]) -> Vec<[u8; 2]> {
    // For each byte, the most that are pending while the engine spells it out.
    let (mut pairs, mut depths) = (Vec::new(), vec![1; 256 - PAIRS]);
    while pairs.len() < PAIRS {
        let depth = |pair: [u8; 2]| {
            usize::max(depths[usize::from(pair[0])] + 1, depths[usize::from(pair[1])])
        };
        let mut counts = BTreeMap::new();
        for &pair in messages.iter().flat_map(|message| message.array_windows()) {
            *counts.entry(pair).or_insert(0) += usize::from(depth(pair) <= size_of::<u64>());
        }
        let (pair, _) = counts.into_iter().max_by_key(|it| it.1).expect("there is much text");
        for message in &mut *messages {
            while let Some(at) = message.array_windows().position(|&it| it == pair) {
                message.splice(at..at + 2, [depths.len() as u8]);
            }
        }
        depths.push(depth(pair));
        pairs.push(pair);
    }
    pairs
}
