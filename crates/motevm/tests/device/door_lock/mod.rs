//! `examples/door-lock` on a simulated clock. The command's tests have it on `mote sim` and on QEMU.

mod day;
mod packages;

use std::sync::LazyLock;

use motevm::device::CardSizes;

use self::packages::with_version;
use crate::rig::{Chip, Flash, Rig, settings};

const JOURNAL_PAGES: u8 = 9;
/// So few that packages must slide to make room for an update.
const PACKAGE_PAGES: usize = 200;
const CARD_PAGES: u16 = 16;
const KEYPAD_PORT: usize = 1;
const MOTOR_PORT: usize = 2;

static APPS: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| [packages::vault(), packages::bolt(), packages::keypad()]);

struct Door {
    rig: Rig,
    version: u16,
}

impl Door {
    fn new() -> Self {
        let mut settings = settings();
        (settings.capabilities, settings.apps) = ("serial send receive", 8);
        (settings.journal_pages, settings.log_bytes) = (JOURNAL_PAGES, 8 << 10);
        (settings.card_pages, settings.card) = (CARD_PAGES, CardSizes::new(4096, 1024));
        let flash =
            Flash::new(usize::from(JOURNAL_PAGES) + PACKAGE_PAGES + usize::from(CARD_PAGES));
        let mut rig = Rig::on(Chip::with_memory(72 << 10, flash, settings));
        rig.chip().board.noise = Some(fastrand::Rng::with_seed(0));

        APPS.iter().for_each(|package| rig.install(package));
        let mut door = Door { rig, version: 1 };
        assert_eq!(door.wait(1000), "shut\n");
        door
    }

    /// Installs it as a later version than any so far.
    fn update(&mut self, package: &[u8]) {
        self.version += 1;
        self.rig.install(&with_version(package, self.version));
    }

    fn send(&mut self, port: usize, text: &str) {
        self.rig.chip().board.ports[port].port().to_device.extend(text.bytes());
    }

    /// Gives what the motor has been told since this was last called.
    fn wait(&mut self, millis: u64) -> String {
        let chip = self.rig.chip();
        chip.run_for(millis);
        chip.board.ports[MOTOR_PORT].port().from_device.drain(..).map(char::from).collect()
    }

    /// Gives what the motor is told, until a door that this opened would have shut again.
    fn enter(&mut self, keys: &str) -> String {
        self.send(KEYPAD_PORT, keys);
        self.wait(5000)
    }

    /// The keypad's new verdicts, without their bytes.
    fn verdicts(&mut self) -> Vec<String> {
        let verdict =
            |line: &String| Some(line.strip_prefix("keypad: #")?.rsplit_once(' ')?.0.into());
        self.rig.log().iter().filter_map(verdict).collect()
    }

    /// Gives the event that the vault recorded.
    fn set_pin(&mut self, code_and_pin: &[u8]) -> u8 {
        let client = &mut self.rig.client;
        client.transmit(b"\x00\xa4\x04\x00\x06\xf0mote\x02", true).unwrap();
        let command = [&[0x80, 0x2c, 0, 0, code_and_pin.len() as u8], code_and_pin].concat();
        client.transmit(&command, false).unwrap()[5]
    }
}

const OPENED: &str = "open\nshut\n";

#[test]
#[ignore = "needs Erlang"]
fn three_wrong_pins_lock_everyone_out_until_the_owner_sets_another() {
    let door = &mut Door::new();
    assert_eq!(door.enter("1#12345#1234567890123456789#1234#"), "");
    let denials = [(1, 2), (2, 1), (3, 0), (4, 0)];
    assert_eq!(
        door.verdicts(),
        denials.map(|(it, left)| format!("{it} denied (tries left: {left})"))
    );

    assert_eq!((door.set_pin(b"000000005555"), door.enter("5555#")), (4, "".into()));
    assert_eq!((door.set_pin(b"87654321123456789012"), door.enter("1234#")), (3, "".into()));
    assert_eq!(door.enter("1234567890123#"), "");
    assert_eq!(door.enter("123456789012#"), OPENED);
    assert_eq!(door.verdicts().last().unwrap(), "10 granted");
}

#[test]
#[ignore = "needs Erlang"]
fn stray_keys_are_forgotten_and_cost_no_try() {
    let door = &mut Door::new();
    assert_eq!(door.enter(&format!("#\r\n{}*12x34#", "9".repeat(5000))), OPENED);
    door.send(KEYPAD_PORT, "99");
    door.wait(11_000);
    assert_eq!(door.enter("1234#"), OPENED);
    assert_eq!(door.verdicts(), ["1 granted", "2 granted"]);
}

#[test]
#[ignore = "needs Erlang"]
fn an_update_disturbs_neither_a_half_typed_pin_nor_an_open_door() {
    let door = &mut Door::new();
    let [vault, bolt, keypad] = &*APPS;
    door.send(KEYPAD_PORT, "12");
    door.update(vault);
    door.update(bolt);
    assert_eq!(door.wait(1000), "shut\n");

    door.send(KEYPAD_PORT, "34#");
    assert_eq!(door.wait(500), "open\n");
    door.update(keypad);
    door.update(vault);
    assert_eq!([door.wait(1000), door.wait(2000)], ["", "shut\n"]);
}

#[test]
#[ignore = "needs Erlang"]
fn whatever_fails_the_door_ends_up_shut() {
    let door = &mut Door::new();
    // The fourth jam is one more than the supervisor takes, so the device restarts the app.
    for _ in 0..4 {
        door.send(KEYPAD_PORT, "1234#");
        assert_eq!(door.wait(500), "open\n");
        door.send(MOTOR_PORT, "!");
        assert_eq!(door.wait(500), "shut\n");
    }
    assert_eq!(door.rig.client.last_crash(1).unwrap().unwrap().reason, "shutdown");

    door.rig.client.stop("vault").unwrap();
    assert_eq!(door.enter("1234#"), "");
    assert_eq!(door.rig.log().last().unwrap(), "keypad: the vault did not answer");
    door.rig.client.start("vault").unwrap();
    door.wait(1000);
    assert_eq!(door.enter("1234#"), OPENED);

    door.rig.client.stop("keypad").unwrap();
    door.send(KEYPAD_PORT, &"1234#".repeat(100));
    door.rig.client.start("keypad").unwrap();
    assert_eq!(door.wait(5000), "");
}
