//! Keeping the compiler in the caller's buffer between calls.
//!
//! Swapping each field with a word both loads and saves it, so the fields are listed only once.

use super::Compiler;
use crate::instruction::Word;

pub const STATE_WORDS: usize = 40;

pub type Words<'a> = core::slice::IterMut<'a, Word>;

pub trait Stored {
    fn swap(&mut self, words: &mut Words);
}

impl Stored for u32 {
    #[inline(never)]
    fn swap(&mut self, words: &mut Words) {
        let word = words.next();
        debug_assert!(word.is_some());
        if let Some(word) = word {
            *self = u32::from_le_bytes(core::mem::replace(word, self.to_le_bytes()));
        }
    }
}

pub fn swapped(mut value: u32, words: &mut Words) -> u32 {
    value.swap(words);
    value
}

impl Stored for usize {
    fn swap(&mut self, words: &mut Words) {
        *self = swapped(*self as u32, words) as usize;
    }
}

impl Stored for bool {
    fn swap(&mut self, words: &mut Words) {
        *self = swapped((*self).into(), words) != 0;
    }
}

/// Declares an enum that can be stored. Its first variant is the default.
macro_rules! stored_enum {
    ($(#[$about:meta])* $name:ident { $(#[$about_first:meta])* $first:ident, $($(#[$note:meta])* $rest:ident,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name { $(#[$about_first])* #[default] $first, $($(#[$note])* $rest,)+ }

        impl $name {
            pub(super) fn numbered(number: u32) -> Self {
                [Self::$first, $(Self::$rest),+].get(number as usize).copied().unwrap_or_default()
            }
        }

        impl $crate::compile::state::Stored for $name {
            fn swap(&mut self, words: &mut $crate::compile::state::Words) {
                *self = Self::numbered($crate::compile::state::swapped(*self as u32, words));
            }
        }
    };
}
pub(super) use stored_enum;

macro_rules! swap_fields {
    ($words:expr, $owner:expr => $($field:ident)+) => {
        $($crate::compile::state::Stored::swap(&mut $owner.$field, $words);)+
    };
}
pub(super) use swap_fields;

stored_enum! {
    /// Each is named for the method that takes its steps.
    Phase {
        Begin, CollectGroups, CheckName,
        Term, CheckDuplicate, ReferByName, NextAlternative, EndAlternatives, Quantifier, EndTerm,
        ClassMember, AddProperty, EndOperand, NegateClass, LeaveClass, StartSet, TrimSet,
        ClassString, IdentifyString, StartStrings, EmitStrings,
        Sort, Merge, AddCases, Invert,
        Guard, ChooseFilter, Done, Failed,
    }
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn swap_state(&mut self, saved: &mut [Word; STATE_WORDS]) {
        let words = &mut saved.iter_mut();
        swap_fields!(words, self => out phase error captures next_capture registers code_start);
        swap_fields!(words, self => group depth open_literal class class_depth);
        swap_fields!(words, self => operand operand_has_strings ranges after_merge after_complement);
        swap_fields!(words, self.reader => position);
        swap_fields!(words, self.term => start first_capture may_be_empty is_group follows_literal);
        swap_fields!(words, self.members => categories next_run next_range ranges_end point);
        self.cursors.iter_mut().for_each(|cursor| cursor.swap(words));
        debug_assert!(words.next().is_none());
    }
}
