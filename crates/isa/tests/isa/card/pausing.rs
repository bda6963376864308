//! A card package is checked an entry or an instruction at a time.

use mote_isa::card::{Member, Name, Opcode};
use mote_isa::verify::{Verifier, VerifyError};

use super::assemble::*;
use crate::verdicts::{Assemble, refusal};

/// The verdict and the count of steps, with the verifier put away after each and the package moved.
fn in_steps(copies: &[Vec<u8>; 2]) -> (Option<VerifyError<'_>>, usize) {
    let (mut scratch, mut checkpoint) = ([0; 2], None);
    for steps in 1.. {
        let mut verifier = Verifier::new(&copies[steps % 2], &mut scratch);
        if let Some(checkpoint) = checkpoint {
            verifier.resume(checkpoint);
        }
        match verifier.step(1) {
            Ok(None) => checkpoint = verifier.pause(),
            verdict => return (verdict.err(), steps),
        }
    }
    unreachable!()
}

fn twice(draft: &Draft) -> [Vec<u8>; 2] {
    [draft.bytes(), draft.bytes()]
}

#[test]
fn pausing_changes_no_verdict() {
    let drafts = [
        (Draft::full(), true),
        (Draft::full().with(|it| it.entries[1].length -= 1), false),
        (Draft::full().with(|it| it.handlers[0].target = 1), false),
        (doing(Opcode::Native, &[0]), false),
    ];
    for (draft, passes) in drafts {
        let copies = twice(&draft);
        let (verdict, _) = in_steps(&copies);
        assert_eq!((verdict, verdict.is_none()), (refusal(&copies[0]), passes));
    }
}

#[test]
fn each_entry_of_a_table_is_a_step() {
    let steps = |draft: Draft| in_steps(&twice(&draft)).1;
    let members = Vec::from_iter((0..1000).map(|name| Member::new(Name(name), Some(0), false)));
    let large = [
        changed(|it| it.class(OBJECT, &members)),
        changed(|it| it.pooled_classes.extend([OBJECT; 1000])),
        changed(|it| it.instance_fields.extend([it.instance_fields[0]; 1000])),
    ];
    for draft in large {
        // The rest of the steps are the checksum's.
        assert!((1000..1200).contains(&(steps(draft) - steps(Draft::least()))));
    }
}
