use mote_store::testing::Unreliable;

use crate::*;

fn assert_even(wear: &[u32]) {
    let (least, most) = (wear.iter().min().unwrap(), wear.iter().max().unwrap());
    assert!(*least > 0 && *most <= least + least / 10 + 1, "{wear:?}");
}

#[test]
fn updates_go_round_the_free_pages_even_with_a_reset_after_each() {
    let mut flash = Unreliable::<1024, 4>::new(4 + 30);
    for version in 0..600 {
        boot(&mut flash, |store| Change::Install(0, bytes(3000, version)).make(store)).unwrap();
    }
    assert_even(&flash.wear[..4]);
    assert_even(&flash.wear[4..]);
}

#[test]
fn a_counter_costs_an_erase_for_each_pageful() {
    let mut flash = Unreliable::<1024, 4>::new(8);
    boot(&mut flash, |store| {
        Change::Install(0, bytes(10, 0)).make(store).unwrap();
        for count in 0..5000_u32 {
            Change::Set(0, "runs".into(), count.to_le_bytes().into()).make(store).unwrap();
        }
    });
    assert_even(&flash.wear[..4]);
    assert!(flash.wear.iter().sum::<u32>() < 5000 / 45);
}

#[test]
fn what_changes_nothing_writes_nothing() {
    let mut flash = Unreliable::<256, 4>::new(8);
    let changes = [Change::Set(0, "a".into(), vec![1]), Change::Crash(0, vec![2]), Change::Stop(0)];
    boot(&mut flash, |store| Change::Install(0, bytes(10, 0)).make(store)).unwrap();
    for expects_writes in [true, false] {
        flash = flash.restored();
        boot(&mut flash, |store| changes.iter().try_for_each(|it| it.make(store))).unwrap();
        assert_eq!(flash.operations > 0, expects_writes);
    }
}

#[test]
fn no_call_erases_more_than_one_page() {
    let mut flash = Unreliable::<256, 4>::new(4 + 8);
    boot(&mut flash, |store| {
        for (slot, pages) in [(0, 1), (1, 6)] {
            Change::Install(slot, bytes(pages * 256, 0)).make(store).unwrap();
        }
        Change::Remove(0).make(store).unwrap();
        let mut step = |work: &mut dyn FnMut(&mut Store<_>) -> Result<usize>| {
            let erases =
                |store: &Store<&mut Unreliable<256, 4>>| store.flash().wear.iter().sum::<u32>();
            let (before, outcome) = (erases(store), work(store));
            assert!(erases(store) <= before + 1);
            outcome
        };
        finish(|| step(&mut |store| store.begin(512).map(|()| 0))).unwrap();
        assert!(step(&mut |store| store.append(&[7; 512])).unwrap() < 256);
    });
}
