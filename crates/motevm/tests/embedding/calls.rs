//! Calling a program's functions.

use motevm::{Error, Failure, FromValue, Result, Status, Value};

use crate::{NO_NATIVES, PLENTY, Rig, each_way};

fn call<R: FromValue>(rig: &mut Rig, name: &str, arguments: impl motevm::Arguments) -> Result<R> {
    rig.vm.call(&mut rig.board, rig.app, name, arguments, PLENTY)
}

#[test]
fn functions_are_found_by_name_and_their_errors_read() {
    let text = "function add(a, b) { return a + b; }
        const size = async (text, bytes) => text.length + bytes.length;
        function fail() { throw new RangeError('€'.repeat(100)); }";
    each_way(&NO_NATIVES, text, |rig| {
        assert_eq!(call(rig, "add", (2, 0.5)), Ok(2.5));
        assert_eq!(call(rig, "size", ("é😀", [0; 4])), Ok(7_u8));
        assert_eq!(call::<bool>(rig, "add", (1, 1)), Err(Error::Expected("a boolean")));
        assert_eq!(call::<()>(rig, "fail", ()), Err(Error::Threw));
        assert_eq!(rig.vm.error(), format!("RangeError: {}", "€".repeat(62)));
        assert_eq!(call::<()>(rig, "missing", ()), Err(Error::Threw));
        assert_eq!(rig.vm.error(), "ReferenceError: missing is not defined");
        assert_eq!((rig.settle(), &*rig.board.output), (Status::Waiting, ""));
    });
}

#[test]
fn a_module_s_exports_can_be_called() {
    let text = "let calls = 0; const next = () => ++calls; export { next as count };
        export default function () { return 7; }";
    each_way(&NO_NATIVES, text, |rig| {
        assert_eq!([(); 2].map(|()| call(rig, "count", ())), [Ok(1), Ok(2)]);
        assert_eq!(call(rig, "default", ()), Ok(7));
        assert_eq!(call::<()>(rig, "next", ()), Err(Error::Threw));
    });
}

#[test]
fn many_calls_leave_nothing_behind() {
    each_way(&NO_NATIVES, "function echo(text) { return text; }", |rig| {
        (0..2000).for_each(|_| call(rig, "echo", ("some text to copy",)).unwrap());
        assert!(rig.vm.statistics().peak_live_bytes < 2000);
    });
}

#[test]
fn a_call_that_waits_or_spins_is_unfinished() {
    let text =
        "const later = (text) => new Promise((resolve) => setTimeout(resolve, 50, text + '!'));
        function spin() { for (;;); }";
    each_way(&NO_NATIVES, text, |rig| {
        let pending = rig.vm.start_call(rig.app, "later", ("hello",)).unwrap();
        let read = |scope: &mut motevm::Scope, value| scope.text(value).map(str::to_owned);
        assert_eq!(rig.vm.finish_call(pending, read), Err(Error::Unfinished));
        assert_eq!(rig.settle(), Status::Waiting);
        assert_eq!(rig.vm.finish_call(pending, read).as_deref(), Ok("hello!"));
        assert_eq!(rig.vm.finish_call(pending, read), Err(Error::Stale));

        assert_eq!(
            rig.vm.call::<()>(&mut rig.board, rig.app, "spin", (), 1000),
            Err(Error::Unfinished)
        );
        let process = rig.vm.first_process(rig.app).unwrap();
        let set = rig
            .vm
            .enter(process, |scope| scope.globals().and_then(|it| scope.set(it, "x", Value::NULL)));
        assert_eq!(set, Err(Error::Busy));
    });
}

#[test]
fn globals_are_set_before_a_start_and_read_after_it() {
    each_way(&NO_NATIVES, "let doubled = limit * 2; var other = 1;", |rig| {
        let process = rig.vm.first_process(rig.app).unwrap();
        let limit = Value::integer(21);
        rig.vm
            .enter(process, |scope| scope.globals().and_then(|it| scope.set(it, "limit", limit)))
            .unwrap();
        rig.vm.keep_alive(rig.app).unwrap();
        assert_eq!(rig.settle(), Status::Waiting);
        let read =
            ["doubled", "other"].map(|name| rig.vm.enter(process, |scope| scope.global(name)));
        assert_eq!(read, [42, 1].map(|it| Ok(Value::integer(it))));
    });
}

#[test]
fn an_app_that_fails_during_a_call_is_still_reported() {
    each_way(&NO_NATIVES, "null.x; function f() {}", |rig| {
        assert_eq!(call::<()>(rig, "f", ()), Err(Error::Ended));
        assert_eq!(rig.vm.error(), "TypeError: Cannot read properties of null (reading 'x')");
        assert_eq!(rig.settle(), Status::Ended(rig.app, Err(Failure::Uncaught)));
        assert_eq!(call::<()>(rig, "f", ()), Err(Error::Ended));
    });
}
