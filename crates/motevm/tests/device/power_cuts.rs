//! The store's own tests cut the power under each of its calls. These do it under the whole device.

use mote_store::testing::Tear;
use motevm::device::{Cause, Outcome};

use crate::rig::*;
use crate::*;

fn finish<T>(chip: &mut Chip, mut call: impl FnMut(&mut Chip) -> Outcome<T>) -> Outcome<T> {
    loop {
        match call(chip) {
            Err(refusal) if refusal.cause == Cause::Busy => _ = chip.step(),
            outcome => return outcome,
        }
    }
}

fn install(chip: &mut Chip, mut package: &[u8]) -> Outcome {
    finish(chip, |chip| chip.device.begin_install(package.len() as u32))?;
    while !package.is_empty() {
        package = &package[chip.device.feed(package)?..];
    }
    finish(chip, |chip| chip.device.finish_install()).map(drop)
}

/// It says its version and its data at each start, and can be told to change the data.
fn app(name: &str, major: u16, pages: usize) -> Vec<u8> {
    let text = format!(
        "import {{ get, set }} from 'mote:store'; import {{ receive }} from 'mote:process';
         self.ballast = '{}'; console.log('{name}{major}:' + get('k')?.[0]);
         for (;;) {{ const {{ data }} = await receive(); set('k', String(data).repeat(300)) }}",
        "x".repeat(pages * 1024 - 800)
    );
    unsigned(manifest(name, major), &text)
}

fn write(chip: &mut Chip, value: u8) -> Outcome {
    chip.run_for(100);
    if let Some(app) = chip.device.app("b") {
        chip.device.enter(|vm| vm.post(app, &[value])).unwrap();
    }
    chip.run_for(20);
    Ok(())
}

#[test]
fn the_device_boots_with_the_old_state_or_the_new() {
    let mut settings = settings();
    settings.trusted_keys = &[];
    let boot = |flash: &Flash| {
        let output = Chip::new(flash.restored(), settings).run_for(200);
        let mut lines = Vec::from_iter(output.lines());
        lines.sort();
        lines.join(" ")
    };
    let packages = [app("a", 1, 1), app("b", 1, 2), app("b", 2, 1), app("c", 1, 2)];
    type Change<'a> = &'a dyn Fn(&mut Chip) -> Outcome;
    let story: [(Change, _); 8] = [
        (&|chip| install(chip, &packages[0]), "a1:undefined"),
        (&|chip| install(chip, &packages[1]), "a1:undefined b1:undefined"),
        (&|chip| write(chip, 1), "a1:undefined b1:1"),
        (&|chip| write(chip, 2), "a1:undefined b1:2"),
        (&|chip| write(chip, 3), "a1:undefined b1:3"),
        (&|chip| install(chip, &packages[2]), "a1:undefined b2:3"),
        (&|chip| finish(chip, |chip| chip.device.remove("a")), "b2:3"),
        // The two free pages are at either end, so this reclaims.
        (&|chip| install(chip, &packages[3]), "b2:3 c1:undefined"),
    ];
    let (mut flash, mut old, mut cuts) = (Flash::new(4 + 5), "", 0);
    for (change, new) in story {
        let mut chip = Chip::new(flash.restored(), settings);
        change(&mut chip).unwrap();
        let whole = chip.device.flash();
        assert_eq!(boot(whole), new);
        for at in 0..whole.operations {
            let mut torn =
                Chip::new(flash.cut_after(at, Tear::ALL[at % Tear::ALL.len()]), settings);
            _ = change(&mut torn);
            assert!(torn.device.flash().has_lost_power());
            let state = boot(torn.device.flash());
            assert!(
                state == old || state == new,
                "{state} after a cut at {at} on the way to {new}"
            );
            cuts += 1;
        }
        (flash, old) = (whole.restored(), new);
    }
    println!("{cuts} cuts");
}

#[test]
fn flash_that_fails_in_a_move_does_not_wedge_the_link() {
    let mut settings = settings();
    settings.trusted_keys = &[];
    let mut chip = Chip::new(Flash::new(4 + PACKAGE_PAGES), settings);
    install(&mut chip, &app("a", 1, 4)).unwrap();
    install(&mut chip, &app("b", 1, 8)).unwrap();
    finish(&mut chip, |chip| chip.device.remove("a")).unwrap();
    assert_eq!(chip.device.begin_install(7000), Err(Cause::Busy.into()));
    let mut rig = Rig::on(Chip::new(chip.device.flash().cut_after(0, Tear::Nothing), settings));
    assert_eq!(cause(rig.client.apps()), Cause::FlashFailed);
    rig.client.device().unwrap();
}
