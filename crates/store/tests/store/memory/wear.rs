use super::*;

/// The erases for each thousand writes to one line, beside so many lines that never change.
fn erases_for_a_counter(pages: usize, still_lines: usize) -> u32 {
    const WRITES: u32 = 10_000;
    let mut flash = flash_for::<1024, 4>(pages);
    let lines = capacity(&flash, pages);
    let mut counts = (1..=still_lines)
        .map(|line| whole_line(line, 1))
        .chain((1..=WRITES).map(|it| whole_line(0, it)))
        .peekable();
    // A reset must cost no erase.
    while counts.peek().is_some() {
        boot(&mut flash, lines, |memory, flash| {
            for patch in counts.by_ref().take(333) {
                Step::WriteAndCommit(patch).take(memory, flash).unwrap();
            }
        });
    }
    let wear = &flash.wear[1..=pages];
    assert!(wear.iter().max().unwrap() - wear.iter().min().unwrap() <= 1, "{wear:?}");
    wear.iter().sum::<u32>() * 1000 / WRITES
}

#[test]
fn a_counter_costs_an_erase_for_each_pageful_and_at_worst_two() {
    // A page holds 25 records.
    assert_eq!(erases_for_a_counter(16, 0), 40);
    assert_eq!(erases_for_a_counter(2, 0), 41);
    assert_eq!(erases_for_a_counter(16, 30), 43);
    assert!(erases_for_a_counter(16, 182) <= 80);
}

#[test]
fn what_changes_nothing_writes_nothing() {
    let mut flash = flash_for::<256, 4>(4);
    let patch = whole_line(1, 5);
    boot(&mut flash, 4, |memory, flash| Step::WriteAndCommit(patch).take(memory, flash)).unwrap();
    boot(&mut flash.restored(), 4, |memory, flash| {
        let unmasked = Patch { mask: 0, ..whole_line(2, 1) };
        for patch in [patch, whole_line(0, 0), unmasked] {
            for step in [Step::Write, Step::WriteThrough, Step::WriteAndCommit] {
                step(patch).take(memory, flash).unwrap();
            }
        }
        for step in [Step::Commit, Step::Abort, Step::Reserve(SPARE_RECORDS)] {
            step.take(memory, flash).unwrap();
        }
        assert_eq!(flash.operations, 0);
    });
}

#[test]
fn the_counts_are_of_what_the_flash_was_given() {
    boot(&mut flash_for::<256, 16>(4), 3, |memory, flash| {
        let writes = (1..=5).map(|value| Step::Write(whole_line(0, value)));
        writes.chain([Step::Commit]).for_each(|step| step.take(memory, flash).unwrap());
        let counts = memory.counts();
        assert_eq!((counts.records, counts.erases, counts.bytes), (6, 2, 6 * 48 + 2 * 16));
        assert_eq!(flash.wear.iter().sum::<u32>(), 2);
    });
}

#[test]
fn asking_for_too_much_gives_all_that_there_is_and_drops_lines_of_zeros() {
    boot(&mut flash_for::<256, 4>(8), 16, |memory, flash| {
        let all = memory.room();
        for (lines, value, room) in [(0..16, 1, all - 16), (3..16, 0, all - 3), (0..3, 0, all)] {
            lines.for_each(|it| {
                Step::WriteThrough(whole_line(it, value)).take(memory, flash).unwrap()
            });
            Step::Reserve(usize::MAX).take(memory, flash).unwrap();
            assert_eq!(memory.room(), room);
            assert_eq!(memory.reserve(flash, usize::MAX), Ok(()));
        }
    });
}
