//! Comparing terms of any size.

use core::cmp::Ordering;

use mote_heap::Word;
use mote_isa::beam::{Helper, atom};

use crate::machine::Machine;
use crate::stop::Result;
use crate::terms::Comparison;

impl Machine<'_> {
    /// An instruction may do this only once, since it may have to ask the library.
    pub(super) fn compare(
        &mut self,
        left: Word,
        right: Word,
        comparison: Comparison,
    ) -> Result<Ordering> {
        if let Some(order) = self.terms.try_compare(left, right, comparison) {
            return Ok(order);
        }
        let is_strict = atom::boolean(comparison != Comparison::Arithmetic);
        Ok(self.ask(Helper::Compare, &[left, right, is_strict])?.to_int().cmp(&0))
    }
}
