//! Jumps, labels, and the code that they lead to.

use mote_isa::beam::Instruction as I;

use crate::Map;
use crate::ir::{Body, Instruction, Item, Label, Op};
use crate::term::Term;

/// Each round finds less, and code in which jumps go round in a circle would never settle.
const MOST_ROUNDS: usize = 8;

pub fn simplify(body: &mut Body) {
    for _ in 0..MOST_ROUNDS {
        let length = body.items.len();
        redirect(body);
        drop_unreachable(body);
        shorten_jumps(body);
        drop_unused_labels(body);
        if body.items.len() == length {
            break;
        }
    }
}

/// Has each jump go past any jump that it leads to, and to the last of several equal blocks.
fn redirect(body: &mut Body) {
    let mut targets = Vec::from_iter((0..body.labels).map(Label));
    let mut blocks: Map<Vec<&Op>, Label> = Map::default();
    for (place, item) in body.items.iter().enumerate().rev() {
        let Item::Label(label) = *item else { continue };
        let rest = &body.items[place + 1..];
        targets[label.0] = match rest.first() {
            Some(Item::Label(next) | Item::Op(Op { instruction: I::Jump { to: next }, .. })) => {
                targets[next.0]
            }
            _ => block(rest).map_or(label, |block| *blocks.entry(block).or_insert(label)),
        };
    }
    body.ops_mut().for_each(|op| op.for_each_label_mut(|label| *label = targets[label.0]));
}

/// The instructions up to the first that ends, if no label comes among them.
fn block(items: &[Item]) -> Option<Vec<&Op>> {
    let ops = items.iter().map_while(Item::op);
    Some(ops.clone().take(ops.clone().position(Op::ends)? + 1).collect())
}

fn drop_unreachable(body: &mut Body) {
    let (places, mut reached, mut starts) = (body.places(), vec![false; body.items.len()], vec![0]);
    while let Some(start) = starts.pop() {
        for (item, reached) in body.items.iter().zip(&mut reached).skip(start) {
            if std::mem::replace(reached, true) {
                break;
            }
            let Item::Op(op) = item else { continue };
            op.for_each_label(|label| starts.push(places[label.0]));
            if op.ends() {
                break;
            }
        }
    }
    let mut reached = reached.into_iter();
    body.items.retain(|_| reached.next() == Some(true));
}

fn drop_unused_labels(body: &mut Body) {
    let mut used = vec![false; body.labels];
    body.ops().for_each(|op| op.for_each_label(|label| used[label.0] = true));
    body.items.retain(|item| !matches!(item, Item::Label(label) if !used[label.0]));
}

fn shorten_jumps(body: &mut Body) {
    let (places, items) = (body.places(), std::mem::take(&mut body.items));
    let op_at = |label: Label| items[places[label.0]..].iter().find_map(Item::op);
    for (place, item) in items.iter().enumerate() {
        let Item::Op(Op { instruction: I::Jump { to }, .. }) = *item else {
            body.items.push(item.clone());
            continue;
        };
        let labels = items[place + 1..].iter().take_while(|item| item.op().is_none());
        let is_next = |label: Label| labels.clone().any(|item| *item == Item::Label(label));
        if is_next(to) {
            continue;
        }
        let before = body.items.last().and_then(Item::op);
        if let Some(tests) = before.and_then(|op| inverted(&op.instruction, to, is_next)) {
            body.items.pop();
            body.items.extend(tests.into_iter().map(Item::from));
            continue;
        }
        body.items.push(match op_at(to) {
            Some(exit) if is_short_exit(exit) => Item::Op(exit.clone()),
            _ => item.clone(),
        });
    }
}

/// It is no longer than a jump to it.
fn is_short_exit(op: &Op) -> bool {
    op.line == 0 && matches!(op.instruction, I::Return { .. } | I::Refuse { .. } | I::Error { .. })
}

/// Tests that do the work of one and of a jump to `or` after it, by going on to what follows the jump.
fn inverted(
    test: &Instruction,
    or: Label,
    is_next: impl Fn(Label) -> bool,
) -> Option<Vec<Instruction>> {
    let (opposite, label) = match test.clone() {
        I::IsAtom { left, right, or: label } => (I::IsNotAtom { left, right, or }, label),
        I::IsNotAtom { left, right, or: label } => (I::IsAtom { left, right, or }, label),
        I::IsInt { left, right, or: label } => (I::IsNotInt { left, right, or }, label),
        I::IsNotInt { left, right, or: label } => (I::IsInt { left, right, or }, label),
        I::IsSame { left, right, or: label } => (I::IsNotSame { left, right, or }, label),
        I::IsNotSame { left, right, or: label } => (I::IsSame { left, right, or }, label),
        I::IsLess { left, right, or: label } => (I::IsAtLeast { left, right, or }, label),
        I::IsAtLeast { left, right, or: label } => (I::IsLess { left, right, or }, label),
        I::SelectAtom { value: left, cases } | I::SelectInt { value: left, cases }
            if cases.len() <= 2 =>
        {
            let (next, others): (Vec<_>, Vec<_>) =
                cases.iter().partition(|(_, label)| is_next(*label));
            let [(last, _)] = next[..] else { return None };
            let test = |key: &Term, is_wanted, or| match (key, key.as_short(), is_wanted) {
                (Term::Atom(atom), _, true) => Some(I::IsAtom { left, right: atom.clone(), or }),
                (Term::Atom(atom), _, false) => {
                    Some(I::IsNotAtom { left, right: atom.clone(), or })
                }
                (_, right, true) => Some(I::IsInt { left, right: right?, or }),
                (_, right, false) => Some(I::IsNotInt { left, right: right?, or }),
            };
            let others = others.iter().map(|(key, label)| test(key, false, *label));
            return others.chain([test(last, true, or)]).collect();
        }
        _ => return None,
    };
    is_next(label).then(|| vec![opposite])
}

/// Only jumps can go backward, so a test that must is sent to one at the function's end.
pub fn point_tests_forward(body: &mut Body) {
    let (places, mut items) = (body.places(), std::mem::take(&mut body.items));
    let mut stubs = crate::OrderedMap::default();
    for (place, item) in items.iter_mut().enumerate() {
        let Item::Op(op) = item else { continue };
        if matches!(
            op.instruction,
            I::Jump { .. } | I::Pass { .. } | I::Wait { .. } | I::WaitFor { .. }
        ) {
            continue;
        }
        op.for_each_label_mut(|label| {
            if places[label.0] < place {
                *label = *stubs.entry(*label).or_insert_with(|| body.new_label());
            }
        });
    }
    items.extend(
        stubs.into_iter().flat_map(|(to, stub)| [Item::Label(stub), I::Jump { to }.into()]),
    );
    body.items = items;
}
