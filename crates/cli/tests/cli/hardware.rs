//! The IO classes, on the simulated board.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use mote_bench::ROOT;
use mote_bench::process::{self, Outcome};

use crate::support::Script;
use crate::{Expect, Folder, run};

const EVERYTHING: &str = "--capability digital,analog,pwm,i2c,spi,serial";
const IMPORTS: &str = "import Digital from 'embedded:io/digital';
    import Analog from 'embedded:io/analog'; import PWM from 'embedded:io/pwm';
    import I2C from 'embedded:io/i2c'; import SPI from 'embedded:io/spi';
    import Serial from 'embedded:io/serial';";

/// Runs app.js against world.toml on virtual time, and writes out.vcd.
fn simulate(app: &str, scenario: &str) -> (Outcome, Folder) {
    let folder = Folder::with(&[("app.js", &format!("{IMPORTS}{app}")), ("world.toml", scenario)]);
    (rerun(&folder, ""), folder)
}

fn rerun(folder: &Folder, more: &str) -> Outcome {
    let board = "--scenario world.toml --virtual-time --vcd out.vcd";
    folder.mote(&format!("run app.js {EVERYTHING} {board} {more}"))
}

/// Each signal's changes in out.vcd, with their times in microseconds.
pub struct Waves(BTreeMap<String, Vec<(u64, String)>>);

impl Waves {
    pub fn of(folder: &Folder) -> Waves {
        let file = folder.read("out.vcd");
        let mut parser = vcd::Parser::new(&file[..]);
        let header = parser.parse_header().unwrap();
        assert_eq!(header.timescale, Some((1, vcd::TimescaleUnit::US)));
        let items = header.find_scope(&["board"]).unwrap().items.iter();
        let names = BTreeMap::from_iter(items.filter_map(|item| match item {
            vcd::ScopeItem::Var(variable) => Some((variable.code, &variable.reference)),
            _ => None,
        }));
        let (mut waves, mut now) = (BTreeMap::<_, Vec<_>>::new(), 0);
        for command in parser {
            let (code, value) = match command.unwrap() {
                vcd::Command::Timestamp(time) => {
                    assert!(time >= std::mem::replace(&mut now, time));
                    continue;
                }
                vcd::Command::ChangeScalar(code, level) => (code, level.to_string()),
                vcd::Command::ChangeReal(code, number) => (code, format!("{number:.2}")),
                vcd::Command::ChangeVector(code, bits) => {
                    (code, format!("{:02x}", u8::from_str_radix(&bits.to_string(), 2).unwrap()))
                }
                other => panic!("{other:?}"),
            };
            waves.entry(names[&code].clone()).or_default().push((now, value));
        }
        Waves(waves)
    }

    pub fn values(&self, signal: &str) -> String {
        Vec::from_iter(self.0[signal].iter().map(|change| &*change.1)).join(" ")
    }

    /// In whole multiples of `unit` microseconds.
    pub fn times(&self, signal: &str, unit: u64) -> Vec<u64> {
        self.0[signal].iter().map(|change| change.0 / unit).collect()
    }
}

#[test]
fn the_scripts_print_what_is_expected_in_every_way() {
    for name in ["pattern", "pins", "i2c", "spi", "serial"] {
        let path = Path::new(ROOT).join("tests/hardware").join(name).with_extension("js");
        let script = Script { name: name.to_owned(), path };
        for way in ["", "--stress", "--slice 1", "--profile lean"] {
            let folder = Folder::with(&[]);
            let mut command = folder.command(&format!("run {EVERYTHING} --virtual-time {way}"));
            command.arg(&script.path).arg("--scenario").arg(script.path.with_extension("toml"));
            let outcome = process::run(&mut command).unwrap().succeeded().unwrap();
            assert_eq!(script.difference(&outcome.output), None, "{name} {way}");
        }
    }
}

#[test]
fn a_detached_buffer_is_not_sent() {
    let app = "import I2C from 'embedded:io/i2c';
        const chip = new I2C({ data: 4, clock: 5, hz: 100_000, address: 0x48 });
        const buffer = new ArrayBuffer(1);
        buffer.transfer(); chip.write(buffer);";
    let outcome = Folder::with(&[("app.js", app)]).mote("run --capability i2c app.js");
    outcome.fails(1, &["The ArrayBuffer is detached"]);
}

#[test]
fn the_thermostat_turns_its_heater_off_while_the_sensor_is_lost_and_recovers() {
    let (folder, example) = (Folder::with(&[]), Path::new(ROOT).join("examples/thermostat"));
    for way in ["", "--profile lean"] {
        let mut command = folder.command(&format!("run --virtual-time --vcd out.vcd {way}"));
        command.arg(&example).arg("--scenario").arg(example.join("scenario.toml"));
        let outcome = process::run(&mut command).unwrap();
        let expected = "0 s: starting\n0 s: 16.0 °C, heater at 100%\n3 s: 18.0 °C, heater at 75%\n\
            7 s: starting\n\
            11 s: starting\n11 s: 19.5 °C, heater at 38%\n16 s: 21.5 °C, heater at 0%\n";
        assert_eq!(outcome.output, expected);
        let fault = "Error: i2c:0x48 did not acknowledge";
        outcome.fails(0, &[fault, "thermometer.ts", fault]);

        let waves = Waves::of(&folder);
        assert_eq!(waves.values("pwm5"), "0.00 1.00 0.75 0.00 0.38 0.00");
        assert_eq!(waves.times("pwm5", 1_000_000), [0, 0, 3, 5, 11, 16]);
        let polls = [0, 1, 2, 3, 4, 5, 7, 11, 12, 13, 14, 15, 16, 17, 18, 19];
        assert_eq!(waves.times("i2c0_address", 1_000_000), polls);
    }
}

#[test]
fn each_class_needs_its_capability_whole_or_narrowed() {
    for (make, needed, other) in [
        ("Digital({ pin: 13, mode: 0 })", "digital:13", "digital:1"),
        ("Analog({ pin: 0 })", "analog:0", "digital:0"),
        ("PWM({ pin: 5 })", "pwm:5", "pwm:55"),
        ("I2C({ data: 1, clock: 2, hz: 1, address: 9 })", "i2c:0x09", "i2c:8"),
        ("SPI({ in: 1, clock: 2, hz: 1, select: 3 })", "spi:3", "spi:2"),
        ("SPI({ in: 1, clock: 2, hz: 1 })", "spi", "spi:0"),
        ("Serial({ baud: 1, port: 2 })", "serial:2", "serial:0"),
    ] {
        let app = format!("{IMPORTS} new {make}.close();");
        let advice = [&format!("lacks the capability \"{needed}\""), "mote.toml", "--capability"];
        run("", &app).fails(1, &advice);
        run(&format!("--capability {other}"), &app).fails(1, &advice);
        run(&format!("--capability {needed}"), &app).prints("");
        run(&format!("--capability {}", needed.split(':').next().unwrap()), &app).prints("");
    }
}

#[test]
fn without_a_scenario_inputs_read_zero_and_nobody_acknowledges() {
    let app = "console.log(new Digital({ pin: 1, mode: 0 }).read(), new Analog({ pin: 2 }).read(),
        new Uint8Array(new SPI({ in: 3, clock: 4, hz: 1e6 }).read(1))[0], new Serial({ baud: 300 }).read());
        new I2C({ data: 5, clock: 6, hz: 1e5, address: 0x48 }).read(1);";
    let outcome = run(EVERYTHING, &format!("{IMPORTS}{app}"));
    assert_eq!(outcome.output, "0 0 0 undefined\n");
    outcome.fails(1, &["i2c:0x48 did not acknowledge (NACK)", "app.js"]);
}

#[test]
fn a_device_is_released_and_turned_off_however_its_process_ends() {
    let main = "import { spawn, monitor, receive, send, kill } from 'mote:process';
        const open = () => new Digital({ pin: 1, mode: Digital.Input }).close();
        for (const ending of ['exit', 'throw', 'leak', 'kill']) {
          const worker = spawn('./worker.js', { memory: 8192 });
          monitor(worker);
          await receive({ timeout: 100 });
          try { open(); } catch (error) { console.log(error.message); }
          if (ending === 'kill') kill(worker); else send(worker, ending);
          console.log((await receive()).reason);
          open();
        }";
    let worker = "import { receive, exit } from 'mote:process';
        new Digital({ pin: 1, mode: Digital.Output, initialValue: 1 });
        const ending = await receive();
        if (ending === 'throw') throw new Error('oops');
        for (let list; ending === 'leak'; ) list = [list];
        exit();";
    let [main, worker] = [main, worker].map(|text| format!("{IMPORTS}{text}"));
    let folder = Folder::with(&[("app.js", &main), ("worker.js", &worker), ("world.toml", "")]);
    let reasons = ["normal", "Error: oops", "out of memory", "killed"];
    let expected = reasons.map(|it| format!("digital:1 is in use, or one of its pins is\n{it}\n"));
    assert_eq!(rerun(&folder, "").succeeded().unwrap().output, expected.concat());
    assert_eq!(Waves::of(&folder).values("pin1"), "1 z 1 z 1 z 1 z");
}

#[test]
fn only_close_releases_a_device_that_is_in_use() {
    let app = "import { unlisten } from 'mote:process';
        const led = new Digital({ pin: 1, mode: Digital.Output });
        unlisten(2 ** 24 + 1);
        led.write(1);";
    let (outcome, folder) = simulate(app, "");
    outcome.prints("");
    assert_eq!(Waves::of(&folder).values("pin1"), "0 1");
}

#[test]
fn the_trace_has_each_pin_and_bus() {
    let app = "const led = new Digital({ pin: 1, mode: Digital.Output, activeLow: true });
        led.write(1); led.write(1); led.write(0);
        new Digital({ pin: 2, mode: Digital.OutputOpenDrain }).write(1);
        const chip = new SPI({ in: 5, out: 6, clock: 7, select: 8, active: 1, hz: 1e6 });
        new I2C({ data: 3, clock: 4, hz: 9000, address: 0x48 }).writeRead(Uint8Array.of(1), 2);
        chip.transfer(Uint8Array.of(5, 5));
        new Serial({ baud: 1000 }).write(Uint8Array.of(0x68, 0x69));";
    let scenario = "end = '1s'
        digital = [{ pin = 9, value = 1, at = '250ms' }, { pin = 9, value = 0, at = '2s' }]
        analog = [{ pin = 10, value = 7 }]
        serial = [{ at = '0.5s', data = 'ok' }]
        i2c = [{ address = 0x48, reply = [2, 3] }]
        spi = [{ select = 8, command = [5], reply = [6] }]";
    let (outcome, folder) = simulate(app, scenario);
    outcome.prints("");
    let waves = Waves::of(&folder);
    let all = Vec::from_iter(waves.0.keys().map(|name| format!("{name} {}", waves.values(name))));
    let expected = "analog10 7.00, i2c0_address 48, i2c0_in 02 03, i2c0_out 01, pin1 1 0 1, \
        pin2 0 z, pin8 0 1 0, pin9 1, serial0_in 6f 6b, serial0_out 68 69, spi0_in 00 06, spi0_out 05 05";
    assert_eq!(all.join(", "), expected);
    assert_eq!(waves.times("pin9", 1), [250_000]);
    let gap = |signal| waves.times(signal, 1)[1] - waves.times(signal, 1)[0];
    assert_eq!([gap("i2c0_in"), gap("spi0_out"), gap("serial0_out")], [1000, 8, 10_000]);
    assert!(folder.read("out.vcd").ends_with(b"#1000000\n"));
}

#[test]
fn a_held_write_is_sent_when_its_job_ends_or_its_device_closes() {
    let app = "const chip = new SPI({ out: 1, clock: 2, select: 3, hz: 1e6 });
        chip.write(Uint8Array.of(1)); chip.write(Uint8Array.of(2));
        setTimeout(() => { chip.write(Uint8Array.of(3)); chip.close(); }, 1000);";
    let (outcome, folder) = simulate(app, "");
    outcome.prints("");
    let waves = Waves::of(&folder);
    assert_eq!(waves.values("spi0_out"), "01 02 03");
    assert_eq!(waves.times("spi0_out", 1_000_000), [0, 0, 1]);
    assert_eq!(waves.values("pin3"), "1 0 1 0 1 z");
}

#[test]
fn what_a_serial_port_sends_is_kept_even_if_the_app_ends_first() {
    let app = "const port = new Serial({ baud: 300, onReadable() {
          this.write(this.read()); this.format = 'number'; this.write(33); this.close();
        } });";
    let (outcome, folder) = simulate(app, "serial = [{ data = 'early' }]");
    outcome.prints("");
    rerun(&folder, "--print-serial").prints("early!");
}

#[test]
fn a_failure_that_no_callback_takes_is_uncaught() {
    let scenario = "serial = [{ at = '1s', disconnect = true }]";
    simulate("new Serial({ baud: 300 });", scenario).0.fails(1, &["Uncaught", "serial:0 failed"]);
}

#[test]
fn virtual_time_passes_in_sleeps_and_in_busy_loops_and_repeats() {
    let app = "await new Promise((resolve) => setTimeout(resolve, 86_400_000));
        for (const start = Date.now(); Date.now() < start + 50; );
        for (const pin = new Digital({ pin: 1, mode: 0 }); !pin.read(); );
        console.log(new Date().toISOString(), Math.random(), performance.now());
        for (;;);";
    let scenario = "end = '1day 200ms'\ndigital = [{ at = '1day 100ms', pin = 1, value = 1 }]";
    let (outcome, folder) = simulate(app, scenario);
    assert!(outcome.output.starts_with("1970-01-02T00:00:00.100Z"), "{outcome:?}");
    rerun(&folder, "").prints(&outcome.output);
}

#[test]
fn a_scenario_also_runs_in_real_time() {
    let app = "new Serial({ baud: 300, onReadable(count) { console.log(count, performance.now() >= 20); } });";
    let (_, folder) = simulate(app, "serial = [{ at = '20ms', data = 'abc' }]");
    folder.mote("run app.js --capability serial --scenario world.toml").prints("3 true\n");
}

#[test]
fn a_bad_scenario_is_refused_with_the_place_and_the_cause() {
    for (text, cause) in [
        ("ends = '1s'", "unknown field `ends`"),
        ("end = 10", "a time has a unit"),
        ("end = '-1s'", "a time has a unit"),
        ("digital = [{ pin = 1 }]", "missing field `value`"),
        ("digital = [{ pin = 1, value = 2 }]", "from 0 to 1"),
        ("digital = [{ pin = 1, value = 1, time = '1s' }]", "unknown field `time`"),
        ("analog = [{ pin = 1, value = 4096 }]", "from 0 to 4095"),
        ("analog = [{ pin = 'A0', value = 0 }]", "from 0 to 65534"),
        ("i2c = [{ address = 0x90 }]", "from 0 to 127"),
        ("i2c = [{ address = 1, fault = 'stuck' }]", "`nack`, `bus`"),
        ("spi = [{ reply = [256] }]", "bytes from 0 to 255"),
        ("[serial]", "[[double brackets]]"),
    ] {
        simulate("", &format!("\n{text}")).0.fails(2, &["world.toml", "line 2", text, cause]);
    }
    run("--scenario lost.toml", "").fails(2, &["cannot read lost.toml"]);
}

#[test]
fn a_trace_never_replaces_a_source() {
    let folder = Folder::with(&[("app.js", "1;")]);
    folder.mote("run app.js --vcd app.js").fails(2, &["cannot write app.js", "not a trace"]);
    assert_eq!(fs::read_to_string(folder.path("app.js")).unwrap(), "1;");
}
