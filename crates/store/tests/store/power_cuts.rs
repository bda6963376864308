//! Cuts the power at every write and erase, in every way, and then again at every one of the recovery.
//! `-- --nocapture` shows how many cuts that is.

use mote_store::testing::{Tear, Unreliable};

use crate::*;

/// Gives the flash after an uninterrupted `change`, and counts the cuts.
fn cut_everywhere<const PAGE: usize, const WORD: usize>(
    flash: &Unreliable<PAGE, WORD>,
    change: &Change,
    cuts: &mut usize,
) -> Unreliable<PAGE, WORD> {
    let old = boot(&mut flash.restored(), |store| read(store));
    let mut whole = flash.restored();
    let new = match boot(&mut whole, |store| change.make(store)) {
        Ok(()) => change.model(&old),
        Err(error) => (error == Error::Full).then(|| old.clone()).unwrap(),
    };
    assert_eq!(boot(&mut whole.restored(), |store| read(store)), new);

    for (first, tear) in (0..whole.operations).flat_map(|at| Tear::ALL.map(|tear| (at, tear))) {
        let mut torn = flash.cut_after(first, tear);
        assert_eq!(boot(&mut torn, |store| change.make(store)), Err(Error::Flash));
        let mut recovered = torn.restored();
        let state = boot(&mut recovered, |store| read(store));
        assert!(state == old || state == new, "{change:?}, cut at {first}: {tear:?}");
        *cuts += 1;

        for second in 0..recovered.operations {
            let mut again = torn.cut_after(second, Tear::ALL[(first + second) % Tear::ALL.len()]);
            assert_eq!(boot(&mut again, |store| finish(|| store.tidy())), Err(Error::Flash));
            assert_eq!(boot(&mut again.restored(), |store| read(store)), state);
            *cuts += 1;
        }
        // What the cut left behind must not trip a later change.
        if state != new {
            boot(&mut recovered, |store| change.make(store)).unwrap();
            assert_eq!(boot(&mut recovered, |store| read(store)), new);
        }
    }
    whole
}

fn cut_each_kind_of_change<const PAGE: usize, const WORD: usize>() {
    let install = |slot, pages: usize, seed| Change::Install(slot, bytes(pages * PAGE - 9, seed));
    let set = |count: u64| Change::Set(0, format!("k{}", count % 3), bytes(PAGE / 5, count));
    let story = [
        ("install", vec![install(1, 1, 1), install(0, 3, 2), install(2, 1, 3)]),
        ("data write", Vec::from_iter((0..20).map(set))),
        ("update", vec![install(0, 2, 4), install(3, 2, 5)]),
        ("removal", vec![Change::Remove(1), Change::Remove(2)]),
        // The three free pages are apart, and one package must move by less than its length.
        ("reclaim", vec![install(1, 3, 6)]),
        ("other", vec![Change::Crash(0, bytes(30, 7)), Change::Stop(3), Change::GoBack(0)]),
    ];
    let mut flash = Unreliable::<PAGE, WORD>::new(usize::from(JOURNAL_PAGES) + 10);
    for (kind, changes) in story {
        let (mut cuts, wear) = (0, flash.wear.clone());
        for change in &changes {
            flash = cut_everywhere(&flash, change, &mut cuts);
        }
        println!("pages of {PAGE}, words of {WORD}, {kind}: {cuts} cuts");
        let erased =
            |pages: std::ops::Range<usize>| pages.filter(|&it| flash.wear[it] > wear[it]).count();
        match kind {
            "data write" => assert_eq!(erased(0..4), 4, "the journal did not go all the way round"),
            "reclaim" => assert_eq!(erased(4..14), 10, "nothing had to move"),
            _ => assert!(cuts > 0),
        }
    }
}

#[test]
fn each_kind_of_change_with_words_of_4() {
    cut_each_kind_of_change::<256, 4>();
}

#[test]
fn each_kind_of_change_with_words_of_1() {
    cut_each_kind_of_change::<256, 1>();
}

#[test]
fn each_kind_of_change_with_words_of_32() {
    cut_each_kind_of_change::<512, 32>();
}

#[test]
fn random_changes() {
    let mut flash = Unreliable::<256, 8>::new(18);
    let (mut random, mut cuts) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..50 {
        let state = boot(&mut flash, |store| read(store));
        flash = cut_everywhere(&flash, &random_change(&mut random, &state, 256), &mut cuts);
    }
    println!("random changes: {cuts} cuts");
}

#[test]
fn damage_from_many_cuts_does_not_add_up() {
    let mut flash = Unreliable::<256, 4>::new(18);
    let (mut random, mut state) = (fastrand::Rng::with_seed(3), State::new());
    for _ in 0..5000 {
        let change = random_change(&mut random, &state, 256);
        flash = flash.cut_after(random.usize(..12), random.choice(Tear::ALL).unwrap());
        let outcome = boot(&mut flash, |store| change.make(store));
        flash = flash.restored();
        let found = boot(&mut flash, |store| read(store));
        assert!(found == change.model(&state) || outcome.is_err() && found == state);
        state = found;
    }
}

#[test]
fn a_fresh_number_is_never_given_twice() {
    let mut flash = Unreliable::<256, 4>::new(8);
    let (mut random, mut last) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..2000 {
        flash = flash.cut_after(random.usize(..6), random.choice(Tear::ALL).unwrap());
        if let Ok(number) = boot(&mut flash, |store| finish(|| store.fresh_number())) {
            assert!(number > std::mem::replace(&mut last, number));
        }
    }
    assert!(last > 0);
}
