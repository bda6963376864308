//! The Erlang engine, on packages that no compiler wrote.

use std::env;

use mote_fuzz::seeds::draft::Draft;
use mote_fuzz::seeds::nonsense;
use mote_isa::beam::Opcode::*;
use mote_isa::beam::{Helper, Native, Register};
use mote_kernel::NoBoard;
use motevm::{App, Error, Failure, Options, PostError, Status, Vm};

/// Runs a package for a while.
fn run(package: &[u8], options: Options) -> Status {
    let memory = &mut [0; 1024];
    let mut vm = Vm::new(memory, options.store(true)).unwrap();
    vm.load(package).unwrap();
    let ending = (0..10).find_map(|_| {
        let status = vm.step(&mut NoBoard, 100);
        if vm.data_request().is_some() {
            vm.answer(Ok(Some(b"an answer")));
        }
        _ = vm.post(App(0), b"\xf6");
        Some(status).filter(|it| matches!(it, Status::Ended(..)))
    });
    ending.unwrap_or(Status::Ready)
}

/// `MOTE_SEEDS=0..1000000` runs it for longer.
#[test]
fn any_code_that_the_verifier_accepts_is_contained() {
    let seeds = env::var("MOTE_SEEDS").unwrap_or("0..5000".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let (mut endings, mut panics) = (Vec::new(), Vec::new());
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let (package, options) =
            (nonsense::package(seed), Options::default().stress(seed % 4 == 0));
        match std::panic::catch_unwind(|| run(&package, options)) {
            Ok(ending) if endings.contains(&ending) => {}
            Ok(ending) => endings.push(ending),
            Err(_) => panics.push(seed),
        }
    }
    assert_eq!(panics, [0; 0], "these seeds panic");
    // No panic and no hang is the point. These show that the programs reach each line of defence.
    for failure in [Failure::Fault, Failure::Uncaught, Failure::OutOfMemory] {
        assert!(endings.contains(&Status::Ended(App(0), Err(failure))), "none gave {failure:?}");
    }
    assert!(endings.contains(&Status::Ready));
}

#[test]
fn an_erlang_app_is_not_called_and_hears_nothing_until_it_listens() {
    let (package, memory) = (nonsense::package(0), &mut [0; 1024]);
    let mut vm = Vm::new(memory, Options::default()).unwrap();
    let app = vm.load(&package).unwrap();
    assert_eq!(vm.call::<()>(&mut NoBoard, app, "start", (), 100), Err(Error::OtherEngine));
    assert_eq!(vm.keep_alive(app), Err(Error::OtherEngine));
    assert_eq!(vm.post(app, b"\xf6"), Err(PostError::Ended));
}

/// It copies what the engine leaves on its stack, and returns through that again and again.
#[test]
fn a_loop_with_no_call_and_no_jump_is_still_preempted() {
    const Y0: i32 = Register::FIRST_Y as i32;
    let (mut draft, spy) = (Draft::default(), Helper::ALL.len() as i32);
    draft.begin(0);
    draft.emit(Allocate, &[1]);
    draft.emit(CallKeeping, &[Y0, spy]);
    draft.emit(Call, &[spy]);
    draft.emit(CallNative, &[1, Native::Myself as i32]);
    draft.emit(Move, &[1, Y0]);
    draft.emit(AllocateMove, &[3, Y0, 1]);
    draft.emit(LoadInt, &[Y0 + 1, 0]);
    draft.emit(Move, &[Y0 + 2, 0]);
    draft.emit(Return, &[0]);
    for arity in Helper::ALL[1..].iter().map(|it| it.function().2).chain([0]) {
        draft.begin(arity);
        draft.emit(ReturnValue, &[Y0, 0]);
    }
    assert_eq!(run(&draft.bytes(), Options::default()), Status::Ready);
}

#[test]
fn so_is_a_helper_that_sends_to_no_pid() {
    let mut draft = Draft::default();
    for helper in Helper::ALL {
        draft.begin(helper.function().2);
        draft.emit(Free, &[(helper == Helper::Send).into()]);
        draft.emit(LoadNil, &[0]);
        draft.emit(Send, &[]);
        draft.emit(Return, &[0]);
    }
    assert_eq!(run(&draft.bytes(), Options::default()), Status::Ready);
}
