use mote_store::Emulated;
use mote_store::testing::{Tear, Unreliable};

use crate::*;

fn boot_sharing<F: Flash, T>(
    flash: &mut F,
    reserved_pages: usize,
    work: impl FnOnce(&mut Store<&mut F>) -> T,
) -> Result<T> {
    let entries = &mut [Entry::default(); SLOTS];
    Store::mount_sharing(flash, JOURNAL_PAGES, reserved_pages, entries).map(|mut it| work(&mut it))
}

fn claim(store: &mut Store<impl Flash>) -> Result {
    finish(|| store.flash_mut().map(drop))
}

#[test]
fn packages_keep_off_the_reserved_pages_even_under_firmware_that_reserves_none() {
    let mut flash = Unreliable::<256, 4>::new(4 + 6 + 5);
    boot_sharing(&mut flash, 5, |store| claim(store)).unwrap().unwrap();
    for (version, asked) in (0..60).zip([0, 5, 2].into_iter().cycle()) {
        let install = |store: &mut Store<&mut _>| {
            assert_eq!((store.reserved_pages(), store.capacity()), (10..15, 6 * 256));
            assert!(store.flash_mut().is_ok());
            Change::Install(0, bytes(500, version)).make(store).unwrap();
        };
        boot_sharing(&mut flash, asked, install).unwrap();
    }
    assert_eq!(flash.wear[10..], [0; 5]);
}

#[test]
fn more_can_be_reserved_only_where_there_is_no_package() {
    let mut flash = Emulated::<_, 256>(vec![0; 12 * 256]);
    let reserved = |flash: &mut _, pages| boot_sharing(flash, pages, |it| it.reserved_pages());
    assert_eq!(reserved(&mut flash, 0), Ok(12..12));
    assert_eq!(reserved(&mut flash, 7), Ok(5..12));
    for pages in [8, 13, usize::MAX] {
        assert_eq!(reserved(&mut flash, pages), Err(Error::Incompatible));
    }
    boot_sharing(&mut flash, 2, |it| Change::Install(0, bytes(700, 0)).make(it).unwrap()).unwrap();
    assert_eq!(reserved(&mut flash, 6), Err(Error::Incompatible));
    boot_sharing(&mut flash, 5, |store| claim(store).unwrap()).unwrap();
    assert_eq!(reserved(&mut flash, 2), Ok(7..12));
    // They stay where they are when the flash is given more pages.
    flash.0.resize(20 * 256, 0);
    assert_eq!(reserved(&mut flash, 5), Ok(7..20));
}

#[test]
fn the_flash_is_lent_only_once_a_reset_would_find_the_pages_reserved() {
    let mut full = Unreliable::<256, 4>::new(4 + 6);
    let state = boot(&mut full, |store| {
        Change::Install(0, bytes(10, 0)).make(store).unwrap();
        (0..).find(|key| Change::Set(0, format!("{key}"), vec![1; 9]).make(store).is_err());
        read(store)
    });
    for (operations, tear) in (0..).flat_map(|it| Tear::ALL.map(|tear| (it, tear))) {
        let mut flash = full.cut_after(operations, tear);
        let claimed = boot_sharing(&mut flash, 3, |store| claim(store)).unwrap();
        let (pages, found) = boot(&mut flash.restored(), |it| (it.reserved_pages(), read(it)));
        assert_eq!(found, state);
        if claimed.is_ok() {
            return assert_eq!(pages, 7..10);
        }
    }
}
