//! What firmware adds to a device's JavaScript apps, and asks of them.

use super::{Device, Flash};
use crate::{Board, Call, Lender, Natives, Outcome};

impl<'a, B: Board, F: Flash> Device<'a, B, F> {
    /// As [`Vm::set_natives`](crate::Vm::set_natives). It comes before the first step.
    pub fn set_natives(&mut self, natives: &'a dyn Natives<B>) {
        self.vm.set_natives(natives);
    }

    /// As [`Vm::set_loans`](crate::Vm::set_loans).
    pub fn set_loans(&mut self, lender: &'a dyn Lender) {
        self.vm.set_loans(lender);
    }

    /// As [`Vm::await_call`](crate::Vm::await_call), which would stop at any app's first use of `mote:store`. This answers
    /// those and goes on, so it may erase several pages.
    pub fn await_call(&mut self, board: &mut B, call: Call, reductions: u32) {
        let end = self.statistics().reductions + u64::from(reductions);
        while let left @ 1.. = end.saturating_sub(self.statistics().reductions) {
            let outcome = self.enter(|vm| {
                vm.await_call(board, call, left as u32);
                vm.enter(call.process, |scope| scope.outcome(call.value))
            });
            if outcome != Ok(Outcome::Pending) || !self.answer_data() {
                break;
            }
        }
    }
}
