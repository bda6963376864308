//! Plain data, the store, and messages between apps.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::Bound::{Excluded, Unbounded};

use mote_package::{Engine, Manifest, Names};
use motevm::{App, DataError, DataRequest, Options, PostError, Status, Vm};

use crate::{Bench, package_with};

const IMPORTS: &str = "
    import { get, keys, remove, set } from 'mote:store';
    import { receive, register, self, send } from 'mote:process';
    const attempt = (work) => { try { console.log(work()); } catch (error) { console.log(`${error}`); } };
    const sleep = (time) => new Promise((wake) => setTimeout(wake, time));";

fn app(name: &str, capabilities: &str, quota: u32, text: &str) -> Vec<u8> {
    let (capabilities, quota) = (Names(capabilities), NonZeroU32::new(quota));
    let manifest = Manifest { capabilities, quota, ..Manifest::new(name, Engine::JavaScript) };
    package_with(manifest, &format!("{IMPORTS}{text}"))
}

fn lone(text: &str) -> [Vec<u8>; 1] {
    [app("test", "", 0, text)]
}

struct Device<'a> {
    vm: Vm<'a, Bench>,
    board: Bench,
    slice: u32,
    flash: BTreeMap<(u8, Vec<u8>), Vec<u8>>,
}

impl Device<'_> {
    /// Steps and serves the store until nothing is left to do, and gives the output meanwhile.
    fn settle(&mut self) -> String {
        loop {
            match self.vm.step(&mut self.board, self.slice) {
                Status::Sleeping { until } => self.board.now = until,
                Status::Waiting => return std::mem::take(&mut self.board.output),
                Status::Ended(_, Err(failure)) => panic!("{failure}: {}", self.board.output),
                Status::Ended(..) | Status::Ready => self.serve(),
            }
        }
    }

    fn serve(&mut self) {
        let Some((App(app), request)) = self.vm.data_request() else { return };
        let answer = match request {
            DataRequest::Get { key } => self.flash.get(&(app, key.into())).cloned(),
            DataRequest::Set { key, value } => {
                self.flash.insert((app, key.into()), value.into());
                None
            }
            DataRequest::Remove { key } => self.flash.remove(&(app, key.into())).and(None),
            DataRequest::KeyAfter { key } => {
                let mut later = self.flash.range((Excluded((app, key.into())), Unbounded));
                later.next().filter(|it| it.0.0 == app).map(|it| it.0.1.clone())
            }
        };
        self.vm.answer(Ok(answer.as_deref()));
    }

    /// Stores each under its number.
    fn fill<'a>(&mut self, values: impl Iterator<Item = &'a str>) {
        let entry = |(index, bytes): (usize, &str)| ((0, index.to_string().into()), hex(bytes));
        self.flash.extend(values.enumerate().map(entry));
    }

    /// Steps until there is a request, and gives its key.
    fn next_key(&mut self) -> String {
        loop {
            if let Some((_, DataRequest::Set { key, .. } | DataRequest::Get { key })) =
                self.vm.data_request()
            {
                return String::from_utf8(key.into()).unwrap();
            }
            assert_eq!(self.vm.step(&mut self.board, self.slice), Status::Ready);
        }
    }
}

fn on_device(packages: &[Vec<u8>], options: Options, slice: u32, test: &dyn Fn(&mut Device)) {
    let mut memory = vec![u64::MAX; 1 << 13];
    let mut vm = Vm::new(&mut memory, options).unwrap();
    for package in packages {
        vm.load(package).unwrap();
    }
    test(&mut Device { vm, board: Bench::default(), slice, flash: BTreeMap::new() });
}

fn each_way(packages: &[Vec<u8>], test: impl Fn(&mut Device)) {
    let options = Options::default().store(true);
    on_device(packages, options, 1000, &test);
    on_device(packages, options.stress(true), 1000, &test);
    on_device(packages, options, 1, &test);
    #[cfg(feature = "lean")]
    on_device(packages, options.profile(motevm::Profile::Lean), 1000, &test);
}

#[track_caller]
fn prints(packages: &[Vec<u8>], lines: &[&str]) {
    each_way(packages, |device| assert_eq!(Vec::from_iter(device.settle().lines()), lines));
}

fn hex(text: &str) -> Vec<u8> {
    (0..text.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&text[at..at + 2], 16).unwrap())
        .collect()
}

/// From appendix A of RFC 8949: those that are written just so.
const WRITTEN: &[(&str, &str)] = &[
    ("0", "00"),
    ("1", "01"),
    ("10", "0a"),
    ("23", "17"),
    ("24", "1818"),
    ("25", "1819"),
    ("100", "1864"),
    ("1000", "1903e8"),
    ("1000000", "1a000f4240"),
    ("1000000000000", "1b000000e8d4a51000"),
    ("-1", "20"),
    ("-10", "29"),
    ("-100", "3863"),
    ("-1000", "3903e7"),
    ("1.1", "fb3ff199999999999a"),
    ("1.0e+300", "fb7e37e43c8800759c"),
    ("-4.1", "fbc010666666666666"),
    ("Infinity", "fb7ff0000000000000"),
    ("NaN", "fb7ff8000000000000"),
    ("-Infinity", "fbfff0000000000000"),
    ("false", "f4"),
    ("true", "f5"),
    ("null", "f6"),
    ("new Uint8Array()", "40"),
    ("Uint8Array.of(1, 2, 3, 4)", "4401020304"),
    ("''", "60"),
    ("'a'", "6161"),
    ("'IETF'", "6449455446"),
    (r#"'"\\'"#, "62225c"),
    (r"'\u00fc'", "62c3bc"),
    (r"'\u6c34'", "63e6b0b4"),
    (r"'\ud800\udd51'", "64f0908591"),
    ("[]", "80"),
    ("[1, 2, 3]", "83010203"),
    ("[1, [2, 3], [4, 5]]", "8301820203820405"),
    (
        "Array.from({ length: 25 }, (_, index) => index + 1)",
        "98190102030405060708090a0b0c0d0e0f101112131415161718181819",
    ),
    ("{}", "a0"),
    ("{ a: 1, b: [2, 3] }", "a26161016162820203"),
    ("['a', { b: 'c' }]", "826161a161626163"),
    ("{ a: 'A', b: 'B', c: 'C', d: 'D', e: 'E' }", "a56161614161626142616361436164614461656145"),
];

/// From the same place: those that are only read.
const READ: &[(&str, &str)] = &[
    ("0", "f90000"),
    ("-0", "f98000"),
    ("1", "f93c00"),
    ("1.5", "f93e00"),
    ("65504", "f97bff"),
    ("100000", "fa47c35000"),
    ("3.4028234663852886e+38", "fa7f7fffff"),
    ("5.960464477539063e-8", "f90001"),
    ("0.00006103515625", "f90400"),
    ("-4", "f9c400"),
    ("Infinity", "f97c00"),
    ("NaN", "f97e00"),
    ("-Infinity", "f9fc00"),
    ("Infinity", "fa7f800000"),
    ("NaN", "fa7fc00000"),
    ("-Infinity", "faff800000"),
];

const EDGES: &[(&str, &str)] = &[
    ("255", "18ff"),
    ("256", "190100"),
    ("65535", "19ffff"),
    ("65536", "1a00010000"),
    ("2 ** 32 - 1", "1affffffff"),
    ("2 ** 32", "1b0000000100000000"),
    ("2 ** 53 - 1", "1b001fffffffffffff"),
    ("1 - 2 ** 53", "3b001ffffffffffffe"),
    ("2 ** 53", "fb4340000000000000"),
    ("-0", "fb8000000000000000"),
    ("{ 1: 2, ['__proto__']: 3 }", "a2613102695f5f70726f746f5f5f03"),
    ("Uint8Array.of(1, 2, 3).subarray(1)", "420203"),
];

fn values(vectors: &[(&str, &str)]) -> String {
    format!("[{}]", Vec::from_iter(vectors.iter().map(|it| it.0)).join(", "))
}

#[test]
fn values_are_written_as_cbor() {
    let vectors = [WRITTEN, EDGES].concat();
    let text = format!("{}.forEach((value, index) => set(`${{index}}`, value))", values(&vectors));
    each_way(&lone(&text), |device| {
        device.settle();
        for (index, (value, bytes)) in vectors.iter().enumerate() {
            assert_eq!(device.flash[&(0, index.to_string().into())], hex(bytes), "{value}");
        }
    });
}

#[test]
fn cbor_is_read_as_values() {
    let vectors = [WRITTEN, READ, EDGES].concat();
    let show =
        |each| format!("{}.forEach((value, index) => console.log('%O', {each}))", values(&vectors));
    each_way(
        &lone(&format!("{}; await receive(); {}", show("value"), show("get(`${index}`)"))),
        |device| {
            let expected = device.settle();
            device.fill(vectors.iter().map(|it| it.1));
            device.vm.post(App(0), &[0]).unwrap();
            assert_eq!(device.settle(), expected);
            assert!(expected.lines().count() >= vectors.len());
        },
    );
}

#[test]
fn malformed_bytes_are_an_error_in_the_reader() {
    let too_deep = "81".repeat(16) + "80";
    let cases = [
        // Cut short, or with bytes to spare.
        "",
        "18",
        "1b00",
        "fb00",
        "4401",
        "6261",
        "8201",
        "a16161",
        "5affffffff",
        "9b001fffffffffffff",
        "0000",
        // Reserved, or not UTF-8.
        "1c",
        "fc",
        "ff",
        "61ff",
        "62c0ae",
        "61c3",
        // CBOR that is outside the subset.
        "f7",
        "f0",
        "f8ff",
        "c11a514b67b0",
        "9fff",
        "5f4101ff",
        "a10102",
        "1b0020000000000000",
        "3bffffffffffffffff",
        &too_deep,
    ];
    let text = format!(
        "for (let index = 0; index < {}; index++) attempt(() => get(`${{index}}`))",
        cases.len()
    );
    each_way(&lone(&text), |device| {
        device.fill(cases.into_iter());
        assert_eq!(device.settle(), "TypeError: The plain data is malformed\n".repeat(cases.len()));
    });
}

#[test]
fn what_is_not_plain_data_is_named() {
    let text = "
        const nest = (depth) => (depth ? [nest(depth - 1)] : 1), cycle = {};
        cycle.self = cycle;
        const values = [undefined, [undefined], { f() {} }, Symbol(), new Map(), new Date(), new Int8Array(1)];
        for (const value of [...values, cycle, nest(17)]) attempt(() => set('k', value));
        set('deep', nest(16));
        let reads = 0;
        set('skips', { a: undefined, get b() { return ++reads; } });
        console.log(keys(), get('deep').flat(15), get('skips'));";
    let deep = "TypeError: Plain data cannot have a cycle, or nest over 16 deep";
    let names = ["undefined", "undefined", "Function", "symbol", "Map", "Date", "Int8Array"];
    let refusals = names.map(|name| format!("TypeError: {name} is not plain data"));
    let mut lines = Vec::from_iter(refusals.iter().map(String::as_str));
    lines.extend([deep, deep, "[ 'deep', 'skips' ] [ 1 ] { b: 1 }"]);
    prints(&lone(text), &lines);
}

#[test]
fn the_store_keeps_each_apps_keys() {
    let first = "
        set('b', { list: [1, 'two'] }); set('é', 1); set('a', 1); set('a', null); set('gone', 1);
        remove('gone'); remove('never');
        console.log(keys(), get('a'), get('b'), get('gone'));
        set('é'.repeat(32), 1);
        for (const key of ['', 'é'.repeat(32) + 'e', 1]) attempt(() => get(key));";
    let second = "await sleep(1); console.log(keys())";
    let bad_key = "TypeError: A key must be a string of 1 to 64 bytes";
    let found = "[ 'a', 'b', 'é' ] null { list: [ 1, 'two' ] } undefined";
    let packages = [app("first", "", 0, first), app("second", "", 0, second)];
    prints(&packages, &[found, bad_key, bad_key, bad_key, "[]"]);
}

#[test]
fn the_stores_failures_are_thrown() {
    use DataError::*;
    let text = "for (let turn = 0; turn < 5; turn++) attempt(() => get('k'))";
    each_way(&[app("test", "", 8192, text)], |device| {
        for answer in
            [Err(OverQuota), Err(TooLarge), Err(Full), Err(Failed), Ok(Some(&[0; 9000][..]))]
        {
            device.next_key();
            device.vm.answer(answer);
        }
        let expected = "Error: The app's storage quota is used up\n\
            Error: The value is too large for this device\nError: The device's flash is full\n\
            Error: The flash failed\nError: There is no memory for the value\n";
        assert_eq!(device.settle(), expected);
    });
    on_device(&lone("attempt(keys)"), Options::default(), 1000, &|device| {
        assert_eq!(device.settle(), "Error: This device has no store\n");
    });
}

#[test]
fn a_request_waits_while_others_run_and_processes_take_turns() {
    let greedy = |name| app(name, "", 0, &format!("for (;;) set('{name}', 1)"));
    let packages = [greedy("a"), greedy("b"), greedy("c"), app("d", "", 0, "console.log('ran')")];
    each_way(&packages, |device| {
        let mut order = String::new();
        for _ in 0..6 {
            let key = device.next_key();
            for _ in 0..2000 {
                let status = device.vm.step(&mut device.board, 100);
                assert!(matches!(status, Status::Ready | Status::Ended(App(3), Ok(()))));
            }
            assert_eq!((device.next_key(), &*device.board.output), (key.clone(), "ran\n"));
            device.vm.answer(Ok(None));
            order += &key;
        }
        assert!(["abcabc", "bcabca", "cabcab"].contains(&&*order), "{order}");
    });
}

#[test]
fn a_message_does_not_end_the_wait_for_the_store() {
    each_way(&lone("console.log(get('k'), await receive())"), |device| {
        device.next_key();
        device.vm.post(App(0), &[1]).unwrap();
        (0..10).for_each(|_| assert_eq!(device.vm.step(&mut device.board, 1000), Status::Ready));
        device.vm.answer(Ok(Some(&[2])));
        assert_eq!(device.settle(), "2 { app: '', data: 1 }\n");
    });
}

#[test]
fn a_process_that_is_killed_while_it_waits_leaves_nothing() {
    let package = Vec::leak(app("test", "", 0, "console.log(get('k'))"));
    each_way(&[], |device| {
        let empty = device.vm.bytes_in_use();
        let app = device.vm.load(package).unwrap();
        device.next_key();
        device.vm.unload(app);
        assert_eq!((device.settle(), device.vm.bytes_in_use()), (String::new(), empty));

        // Nor does its answer go to the one that takes its place.
        device.vm.load(package).unwrap();
        (0..2000).for_each(|_| _ = device.vm.step(&mut device.board, 100));
        device.vm.answer(Ok(Some(&[1])));
        assert_eq!(device.settle(), "undefined\n");
    });
}

#[test]
fn apps_send_each_other_plain_data() {
    let logger = "register('sink'); for (;;) console.log(await receive({ match: (it) => it.data !== 'skip' }))";
    let sensor = "
        await sleep(1);
        const sent = [send({ app: 'logger' }, 'skip'), send({ app: 'logger' }, [21.5])];
        sent.push(send({ app: 'logger', name: 'sink' }, { app: 'forged' }));
        await sleep(1);
        console.log(sent, send({ app: 'logger', name: 'none' }, 1), send({ app: 'absent' }, 1));
        attempt(() => send({ app: 'logger' }, new Set()));
        attempt(() => send({ app: 'other' }, 1));
        attempt(() => send({ app: 'shy' }, 1));
        attempt(() => send({ app: '' }, 1));";
    let packages = [
        app("logger", "receive:sensor", 0, logger),
        app("sensor", "send:logger send:absent send:shy", 0, sensor),
        app("shy", "receive:sensors receive:sens", 0, "await receive()"),
    ];
    let lines = [
        "{ app: 'sensor', data: [ 21.5 ] }",
        "{ app: 'sensor', data: { app: 'forged' } }",
        "[ true, true, true ] false false",
        "TypeError: Set is not plain data",
        "Error: This app lacks the capability send:other",
        "Error: The app shy lacks the capability to receive from this one",
        "TypeError: A name must be a string of 1 to 64 characters",
    ];
    prints(&packages, &lines);
}

#[test]
fn an_app_may_receive_from_any_that_has_a_name() {
    let sender = |name| app(name, "send:all", 0, "try { send({ app: 'all' }, 1) } catch {}");
    let receiver = app("all", "receive:*", 0, "for (;;) console.log((await receive()).app)");
    prints(&[receiver, sender(""), sender("named")], &["named"]);
}

#[test]
fn a_flood_fails_in_the_sender_and_takes_nothing_from_the_receiver() {
    let receiver = |size| {
        let text = format!(
            "await sleep(5);
            let held = new Uint8Array({size});
            for (let count = 0; count < 20; count++) send(self(), count);
            held = null;
            let count = 0;
            while ((await receive({{ timeout: 1 }})) !== undefined) count++;
            console.log(count > 20);"
        );
        app("logger", "receive:*", 8192, &text)
    };
    let survives = |package: &[u8]| {
        let mut memory = vec![0; 1 << 13];
        let (mut vm, mut board) =
            (Vm::new(&mut memory, Options::default()).unwrap(), Bench::default());
        vm.load(package).unwrap();
        loop {
            match vm.step(&mut board, 1000) {
                Status::Sleeping { until } => board.now = until,
                Status::Ended(_, outcome) => return outcome.is_ok(),
                _ => {}
            }
        }
    };
    let fullest = (0..8192).step_by(128).rev().map(receiver).find(|it| survives(it)).unwrap();
    let flood = "
        attempt(() => send({ app: 'logger' }, Array(200).fill([])));
        attempt(() => { for (;;) send({ app: 'logger' }, 'flood'); });";
    let packages = [fullest, app("flood", "send:logger", 0, flood)];
    on_device(&packages, Options::default(), 1000, &|device| {
        let full = "RangeError: The app logger has no room for the message\n";
        assert_eq!(device.settle(), format!("{full}{full}true\n"));
    });
}

#[test]
fn the_firmware_posts_to_the_first_process() {
    let text = "for (let turn = 0; turn < 3; turn++) console.log(await receive({ match: () => true }).catch(String))";
    each_way(&[app("test", "", 4096, text)], |device| {
        let idle = device.settle();
        assert_eq!(device.vm.post(App(0), &[0; 600]), Err(PostError::Full));
        for data in ["8201", "01f4", "420102"] {
            device.vm.post(App(0), &hex(data)).unwrap();
        }
        let malformed = "TypeError: The plain data is malformed\n".repeat(2);
        let expected = malformed + "{ app: '', data: Uint8Array(2) [ 1, 2 ] }\n";
        assert_eq!(idle + &device.settle(), expected);
        assert_eq!(device.vm.post(App(0), &[0]), Err(PostError::Ended));
        assert_eq!(device.vm.post(App(9), &[0]), Err(PostError::Ended));
    });
}
