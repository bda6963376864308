use mote_store::Emulated;
use mote_store::testing::Unreliable;

use crate::*;

fn with_an_app(work: impl FnOnce(&mut Store<&mut Unreliable<256, 4>>)) {
    boot(&mut Unreliable::new(4 + 6), |store| {
        Change::Install(0, bytes(600, 0)).make(store).unwrap();
        work(store);
    });
}

#[test]
fn a_package_may_take_all_that_is_free_and_no_more() {
    with_an_app(|store| {
        assert_eq!((store.capacity(), store.free()), (6 * 256, 3 * 256));
        assert_eq!(store.begin(6 * 256 + 1), Err(Error::TooLarge));
        assert_eq!(store.begin(3 * 256 + 1), Err(Error::Full));
        Change::Install(1, bytes(3 * 256, 1)).make(store).unwrap();
        assert_eq!(store.free(), 0);
    });
}

#[test]
fn a_package_must_have_the_length_that_was_given() {
    with_an_app(|store| {
        assert_eq!(store.append(&[1]), Err(Error::OutOfTurn));
        store.begin(3).unwrap();
        assert_eq!(store.append(&[1, 2]), Ok(2));
        assert_eq!(store.commit(Slot(1), b"short", false), Err(Error::OutOfTurn));
        assert_eq!(store.append(&[3, 4]), Err(Error::OutOfTurn));
        assert_eq!(store.staged(), None);
    });
}

#[test]
fn a_quota_stops_growth_and_never_shrinking() {
    with_an_app(|store| {
        let mut set =
            |length, quota| finish(|| store.set(Slot(0), b"key", &vec![1; length], quota));
        assert_eq!(set(86, 100), Err(Error::OverQuota));
        assert_eq!(set(85, 100), Ok(()));
        assert_eq!(set(80, 10), Ok(()));
        assert_eq!(set(226, QUOTA), Err(Error::TooLarge));
        assert_eq!(set(225, QUOTA), Ok(()));
    });
}

#[test]
fn a_full_journal_still_takes_overwrites_updates_and_removals() {
    with_an_app(|store| {
        let set = |key, seed| Change::Set(0, format!("{key:04}"), bytes(4, seed));
        let count = (0..).find(|&key| set(key, 0).make(store) == Err(Error::Full)).unwrap();
        assert!(count * 20 > 3 * 256 * 8 / 10, "only {count} values fitted");
        for key in 0..count {
            set(key, 1).make(store).unwrap();
        }
        finish(|| store.fresh_number()).unwrap();
        Change::Install(0, bytes(100, 1)).make(store).unwrap();
        assert_eq!(read(store)[&0].data.len(), count);
        Change::Remove(0).make(store).unwrap();
        Change::Install(0, bytes(100, 2)).make(store).unwrap();
        assert_eq!(read(store)[&0].data.len(), 0);
    });
}

#[test]
fn new_firmware_keeps_a_store_or_leaves_it_alone() {
    let mut flash = Emulated::<_, 256>(vec![0; 10 * 256]);
    let state = boot(&mut flash, |store| {
        Change::Install(2, bytes(1000, 0)).make(store).unwrap();
        read(store)
    });
    let mount = |pages: usize, journal_pages, slots| {
        let mut cells = flash.0.clone();
        cells.resize(pages * 256, 0);
        let entries = &mut vec![Entry::default(); slots];
        Store::mount(Emulated::<_, 256>(cells), journal_pages, entries).map(|mut it| read(&mut it))
    };
    assert_eq!(mount(20, 9, 16), Ok(state.clone()));
    assert_eq!(mount(8, 2, 3), Ok(state));
    assert_eq!(mount(7, 4, 4), Err(Error::Incompatible));
    assert_eq!(mount(10, 4, 2), Err(Error::Incompatible));
    let other_pages = Store::mount(Emulated::<_, 512>(flash.0.clone()), 2, &mut []).err();
    assert_eq!(other_pages, Some(Error::Incompatible));
}

#[test]
fn a_change_that_comes_between_the_calls_of_one_that_cannot_fit_still_finds_room() {
    let mut flash = Unreliable::<256, 4>::new(4 + 6);
    let set = |key, seed| Change::Set(0, format!("{key:04}"), bytes(4, seed));
    let hopeless = |store: &mut Store<&mut _>| store.set(Slot(0), b"new", &[1; 200], QUOTA);
    let count = boot(&mut flash, |store| {
        Change::Install(0, bytes(600, 0)).make(store).unwrap();
        (0..).find(|&key| set(key, 0).make(store) == Err(Error::Full)).unwrap()
    });
    for (calls, key) in (0..50).flat_map(|calls| (0..count).map(move |key| (calls, key))) {
        boot(&mut flash.restored(), |store| {
            (0..calls).for_each(|_| assert!(hopeless(store).is_err()));
            set(key, 1).make(store).unwrap();
        });
    }
    boot(&mut flash, |store| {
        let mut by_turns =
            (0..1000).map(|it| store.set(Slot(0), &[it as u8 % 2], &[1; 200], QUOTA));
        assert!(by_turns.any(|it| it == Err(Error::Full)));
    });
}
