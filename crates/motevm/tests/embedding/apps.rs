//! Several apps in one buffer.

use mote_package::{Engine, Manifest};
use motevm::{App, Failure, LoadError, Options, Status, VerifyError, Vm};

use crate::{Bench, Rig, package, package_with};

fn rig(memory: &mut [u64]) -> Rig<'_> {
    let vm = Vm::new(memory, Options::default()).unwrap();
    Rig { vm, board: Bench::default(), app: App(0), slice: 1000 }
}

#[test]
fn a_leak_ends_at_its_app_s_quota_and_others_cannot_be_reached() {
    let quiet = package(
        "import { receive, register } from 'mote:process';
        register('name'); console.log(await receive({ timeout: 1000 }));",
    );
    let manifest =
        Manifest { quota: 4096.try_into().ok(), ..Manifest::new("nosy", Engine::JavaScript) };
    let nosy = package_with(
        manifest,
        "import { kill, send, whereis } from 'mote:process';
        console.log(whereis('name'), send(1, 0), kill(1)); for (let list; ; ) list = { list };",
    );
    let mut memory = vec![0; 1 << 14];
    let mut rig = rig(&mut memory);
    let [quiet, nosy] = [&quiet, &nosy].map(|package| rig.vm.load(package).unwrap());
    assert_eq!(rig.settle(), Status::Ended(nosy, Err(Failure::OutOfMemory)));
    assert!(rig.vm.statistics().peak_bytes < 8000);
    assert_eq!(rig.settle(), Status::Ended(quiet, Ok(())));
    assert_eq!(rig.board.output, "undefined false false\nundefined\n");
}

#[test]
fn unloading_gives_back_every_byte() {
    let package = package("import './chain.js';");
    let mut memory = vec![0; 1 << 14];
    let mut rig = rig(&mut memory);
    let empty = rig.vm.bytes_in_use();
    for _ in 0..3 {
        let app = rig.vm.load(&package).unwrap();
        assert_eq!(rig.vm.step(&mut rig.board, 200_000), Status::Ready);
        assert_eq!(rig.vm.process_count(), 20);
        rig.vm.unload(app);
        assert_eq!(rig.settle(), Status::Waiting);
        assert_eq!((rig.vm.process_count(), rig.vm.bytes_in_use()), (0, empty));
    }
}

#[test]
fn what_cannot_be_loaded_says_why() {
    let (plain, needy) = (package(""), package("import { set } from 'native:led'; set(true);"));
    let mut memory = vec![0; 1 << 12];
    let vm = &mut rig(&mut memory).vm;
    assert_eq!(vm.load(&needy), Err(LoadError::Refused(VerifyError::MissingNative("led"))));
    assert!(matches!(vm.load(&plain[1..]), Err(LoadError::Refused(_))));
    (0..App::MOST).for_each(|_| _ = vm.load(&plain).unwrap());
    assert_eq!(vm.load(&plain), Err(LoadError::TooManyApps));

    for slots in 0..200 {
        let mut memory = vec![0; slots];
        let Ok(mut vm) = Vm::<Bench>::new(&mut memory, Options::default()) else { continue };
        match vm.load(&plain) {
            Err(error) => assert_eq!(error, LoadError::OutOfMemory),
            Ok(app) => {
                let status = vm.step(&mut Bench::default(), 10_000);
                assert!(
                    [Ok(()), Err(Failure::OutOfMemory)]
                        .map(|it| Status::Ended(app, it))
                        .contains(&status)
                );
            }
        }
    }
}
