use std::collections::BTreeSet;

use mote_package::Section;
use motevm::device::Cause;

use crate::rig::*;
use crate::*;

#[test]
fn each_bad_package_is_refused_for_its_own_cause_and_changes_nothing() {
    let mut rig = Rig::new();
    let quota = |bytes: u32| bytes.try_into().ok();
    rig.install(&ticker(manifest("a", 1), "old", 0));
    rig.install(&ticker(Manifest { quota: quota(8192), ..manifest("a", 2) }, "tick", 5000));
    let memory = rig.client.device().unwrap().memory;
    let update = || manifest("a", 3);
    let good = package(update(), "console.log('intruder')");
    let code = Package::parse(&good).unwrap().section(Section::Code).to_vec();
    let newer = manifest("a", 4).to_bytes().unwrap();
    let mut flipped = good.clone();
    flipped[good.len() - 120] ^= 1;
    let mut wrong_checksum = good.clone();
    wrong_checksum[10] ^= 1;

    let cases = [
        (unsigned(update(), ""), Cause::Unsigned.into()),
        (edited(&good, |it| it.sign(&key(2))), Cause::Untrusted.into()),
        (flipped, Cause::Altered.into()),
        (edited(&good, |it| it.set(Section::Manifest, newer)), Cause::Altered.into()),
        (wrong_checksum, Cause::Damaged.into()),
        (good[..good.len() - 1].to_vec(), Cause::Malformed.into()),
        (vec![7; 100], Cause::Malformed.into()),
        (
            edited(&good, |it| it.set(Section::Code, vec![0xfe; code.len()]).sign(&key(1))),
            Cause::Unsound.with(3),
        ),
        (package(Manifest { version: [1, 9, 9].into(), ..update() }, ""), Cause::Older.with(0)),
        (ticker(update(), "", 16 << 10), Cause::TooLarge.with(16 << 10)),
        (ticker(update(), "", 9 << 10), Cause::FlashFull.with(9 << 10)),
        (package(granted("b", "digital:4 i2c"), ""), Cause::Forbidden.with(1)),
        (package(granted("b", "i2c:0x480"), ""), Cause::Forbidden.with(0)),
        (
            package(Manifest { quota: quota(memory + 1), ..update() }, ""),
            Cause::TooMuchMemory.with(memory),
        ),
        (
            package(Manifest { quota: quota(memory), ..manifest("b", 1) }, ""),
            Cause::TooMuchMemory.with(memory - 8192),
        ),
        (
            package(Manifest { storage: quota(2305), ..update() }, ""),
            Cause::TooMuchStorage.with(2304),
        ),
        (package(update(), "import { x } from 'native:radio'; x()"), Cause::MissingNative.with(0)),
        (applet(update(), "", ""), Cause::MissingEngine.into()),
        (package(manifest(&"n".repeat(65), 1), ""), Cause::BadName.into()),
        (package(manifest("a\nb", 1), ""), Cause::BadName.into()),
    ];
    let free = rig.client.device().unwrap().flash_free;
    for (package, refusal) in cases {
        assert_eq!(rig.refusal(&package), refusal);
        assert_eq!(rig.apps(), [running("a", 2, Some(1))]);
        assert_eq!(rig.client.device().unwrap().flash_free, free);
    }
    assert_eq!(rig.log().iter().filter(|line| line.starts_with("a! ")).count(), 4);
    rig.reset();
    assert_eq!(rig.chip().run_for(1500), "tick\n");
    assert_eq!(rig.apps(), [running("a", 2, Some(1))]);
}

#[test]
fn each_cause_has_its_own_words() {
    let reasons = BTreeSet::from_iter(Cause::ALL.iter().map(|cause| cause.reason()));
    assert_eq!(reasons.len(), Cause::ALL.len());
}

#[test]
fn a_device_holds_so_many_apps() {
    let mut rig = Rig::new();
    for name in ["a", "b", "c", &"d".repeat(64)] {
        rig.install(&package(manifest(name, 1), ""));
    }
    assert_eq!(rig.refusal(&package(manifest("e", 1), "")), Cause::TooManyApps.with(4));
    rig.install(&package(manifest("b", 2), ""));
}

#[test]
fn an_open_device_says_so_and_still_verifies() {
    let mut chip = Chip::blank();
    chip.settings.trusted_keys = &[];
    chip.reset();
    let mut client = mote_link::client::Client::connect(chip, None).unwrap();
    assert!(client.is_open() && !Rig::new().client.is_open());
    let mut package = unsigned(manifest("a", 1), "");
    client.install(&package, drop).unwrap();
    *package.last_mut().unwrap() ^= 1;
    assert_eq!(cause(client.install(&package, drop)), Cause::Damaged);
}

#[test]
fn an_install_never_leaves_another_app_unable_to_start() {
    let mut rig = Rig::new();
    let memory = rig.client.device().unwrap().memory;
    let asking = |name, major, quota: u32, storage: u32| {
        let (quota, storage) = (quota.try_into().ok(), storage.try_into().ok());
        ticker(Manifest { quota, storage, ..manifest(name, major) }, "", 0)
    };
    rig.install(&asking("modest", 1, 0, 0));
    assert_eq!(rig.refusal(&asking("b", 1, memory, 0)), Cause::TooMuchMemory.with(memory - 1024));
    rig.client.remove("modest").unwrap();

    // The device may yet go back to the first of these.
    rig.install(&asking("a", 1, 20_000, 2000));
    rig.install(&asking("a", 2, 2000, 0));
    assert_eq!(rig.refusal(&asking("b", 1, 20_000, 0)), Cause::TooMuchMemory.with(memory - 20_000));
    assert_eq!(rig.refusal(&asking("b", 1, 2000, 2000)), Cause::TooMuchStorage.with(304));
    rig.client.keep("a").unwrap();
    rig.install(&asking("b", 1, 20_000, 2000));
}
