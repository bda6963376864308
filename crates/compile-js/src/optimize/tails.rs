//! Keeps one copy of the runs of instructions that end alike, at the price of a jump.

use mote_isa::js::Instruction::Jump;

use crate::ir::{Action, Code, Step};

/// Takes time in the square of the function's size.
pub fn merge(code: &mut Code) {
    while let Some((length, dropped, kept)) = longest_pair(code) {
        let target = code.new_label();
        let jump = code.steps[dropped].with(Jump { target });
        let label = Step { action: Action::Label(target), ..code.steps[kept].clone() };
        code.steps.insert(kept, label);
        let dropped = dropped + usize::from(kept < dropped);
        code.steps.splice(dropped..dropped + length, [jump]);
        super::jumps::tidy(code);
    }
}

/// How many steps a jump can replace, where they start, and where it would go.
fn longest_pair(code: &Code) -> Option<(usize, usize, usize)> {
    let (steps, places) = (&code.steps, code.label_places());
    let is_same = |&(one, other): &(usize, usize)| {
        let (one, other) = (&steps[one], &steps[other]);
        one.instruction().is_some_and(|it| Some(it) == other.instruction())
            && one.handler == other.handler
    };
    let ends = Vec::from_iter((0..steps.len()).filter(|&index| !steps[index].continues()));
    let mut pairs = Vec::new();
    for &end in &ends {
        let before = |index: usize| (0..index).rev();
        let alike = |other: usize| {
            before(end)
                .zip(before(other))
                .take_while(|it| is_same(it) && steps[it.0].continues())
                .count()
        };
        // What a jump leads to may also be fallen into.
        let landing = steps[end].target().map(|label| places[label.0 as usize]);
        let twins = ends.iter().copied().filter(|&other| other != end && is_same(&(end, other)));
        for other in twins.chain(landing) {
            let (count, start) = (alike(other), end - alike(other));
            // A branch over the run can go straight to the other, and then there is no jump.
            let is_skipped = start.checked_sub(1).is_some_and(|branch| {
                steps[branch].continues()
                    && steps[branch].target().is_some_and(|it| places[it.0 as usize] == end + 1)
            });
            let is_next = other == end + 2 && steps[end + 1].label().is_some();
            if count > 0 || (is_skipped || is_next) && landing.is_none() {
                pairs.push((count + 1, start, other - count));
            }
        }
    }
    pairs.into_iter().max()
}
