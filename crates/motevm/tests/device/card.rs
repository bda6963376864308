//! Applets as apps.

use mote_link::Cause;
use mote_package::Manifest;
use mote_store::Flash as _;
use mote_store::memory::{LINE, Memory, Patch};
use mote_store::testing::Tear;
use motevm::device::{CardSizes, Phase};

use crate::rig::{Chip, Flash, PACKAGE_PAGES, Rig, cause, settings};
use crate::{applet, granted, manifest, package, ticker};

const CARD_PAGES: usize = 12;
const FIELDS: &str = "short count; byte[] session = JCSystem.makeTransientByteArray(1, (byte) 1);";
const COMMAND: [u8; 4] = [0x80, 0, 0, 0];

fn rig() -> Rig {
    let mut settings = settings();
    (settings.card_pages, settings.card) = (CARD_PAGES as u16, CardSizes::new(2048, 256));
    settings.card_seconds = 1;
    Rig::on(Chip::new(Flash::new(4 + PACKAGE_PAGES + CARD_PAGES), settings))
}

/// It answers with its count of all commands, and with that of this session's.
fn counter(manifest: Manifest, step: u8) -> Vec<u8> {
    let body = format!(
        "buffer[0] = (byte) (count += {step}); buffer[1] = ++session[0]; apdu.setOutgoingAndSend(0, 2);"
    );
    applet(manifest, FIELDS, &body)
}

fn select(rig: &mut Rig, name: u8) -> Vec<u8> {
    rig.client.transmit(&[0, 0xa4, 4, 0, 5, 0xf0, 0, 0, 0, name], true).unwrap()
}

fn count(rig: &mut Rig, name: u8) -> u8 {
    assert_eq!(select(rig, name), [0x90, 0]);
    rig.client.transmit(&COMMAND, false).unwrap()[0]
}

#[test]
fn objects_outlast_resets_stops_and_updates_but_not_removal() {
    let rig = &mut rig();
    rig.install(&counter(manifest("a", 1), 1));
    rig.install(&counter(manifest("b", 1), 10));
    assert_eq!([count(rig, b'a'), count(rig, b'b'), count(rig, b'a')], [1, 10, 2]);
    rig.reset();
    rig.client.stop("a").unwrap();
    assert_eq!((select(rig, b'a'), count(rig, b'b')), (vec![0x6a, 0x82], 20));
    rig.install(&counter(manifest("a", 2), 5));
    assert_eq!(count(rig, b'a'), 7);

    let report = rig.client.apps().unwrap()[0].report;
    assert_eq!((report.memory_used, report.memory_quota, report.storage_used), (4, 256, 32));
    rig.client.remove("a").unwrap();
    rig.install(&applet(manifest("c", 1), "", "apdu.setOutgoingAndSend(0, 1);"));
    rig.install(&counter(manifest("a", 1), 1));
    assert_eq!([count(rig, b'c'), count(rig, b'a'), count(rig, b'b')], [0x80, 1, 30]);
}

#[test]
fn an_install_does_not_wait_for_ever_on_objects_that_cannot_be_deleted() {
    let rig = &mut rig();
    rig.install(&counter(manifest("a", 1), 1));
    rig.install(&counter(manifest("b", 1), 1));
    assert_eq!([count(rig, b'a'), count(rig, b'b')], [1, 1]);

    // This puts the elements of each `session` beyond the RAM, where no deletion can move them.
    let (mut flash, map) = (rig.chip().device.flash().restored(), &mut [0; 2048 / LINE]);
    let pages = 4 + PACKAGE_PAGES..4 + PACKAGE_PAGES + CARD_PAGES;
    let mut memory = Memory::mount(&flash, pages, map).unwrap();
    for line in 0..memory.lines() {
        let mut bytes = *memory.line(flash.mapped(), line);
        for header in bytes.as_chunks_mut().0 {
            let bits = u64::from_le_bytes(*header);
            let (lifetime, length) = (bits >> 3 & 3, bits >> 35 & 0x7fff);
            header[7] |= u8::from((lifetime, length) == (1, 1)) << 7;
        }
        let patch = Patch { bytes, mask: u32::MAX, line: line as u32 };
        memory.write(&mut flash, &patch, true).unwrap();
    }
    let rig = &mut Rig::on(Chip::new(flash, rig.chip().settings));
    rig.client.remove("a").unwrap();
    assert_eq!(rig.refusal(&ticker(manifest("c", 1), "c", 0)), Cause::FlashFailed.into());
}

#[test]
fn an_update_that_would_misread_the_objects_is_refused() {
    let rig = &mut rig();
    rig.install(&counter(manifest("a", 1), 1));
    count(rig, b'a');
    for fields in [
        FIELDS.replace("short", "int"),
        FIELDS.replace("count", "other"),
        format!("{FIELDS} byte b;"),
    ] {
        assert_eq!(rig.refusal(&applet(manifest("a", 2), &fields, "")), Cause::Layout.into());
    }
    let table = |version, fields| applet(manifest("t", version), fields, "");
    rig.install(&table(1, "static final byte[] T = {1}; static byte[] u = {1};"));
    select(rig, b't');
    rig.install(&table(2, "static byte[] u = {2}; static final byte[] T = {1};"));
    assert_eq!(
        rig.refusal(&table(3, "static final byte[] T = {2}; static byte[] u;")),
        Cause::Layout.into()
    );
    assert_eq!(rig.refusal(&package(manifest("a", 2), "")), Cause::Layout.into());
    let greedy = Manifest { quota: 257.try_into().ok(), ..manifest("a", 2) };
    assert_eq!(rig.refusal(&counter(greedy, 1)), Cause::TooMuchMemory.with(256));
    assert_eq!(count(rig, b'a'), 2);
}

#[test]
fn an_applet_that_fails_to_install_has_crashed_and_one_that_throws_has_not() {
    let rig = &mut rig();
    rig.install(&applet(manifest("a", 1), "Main() { ISOException.throwIt(0x6A84); }", ""));
    rig.install(&applet(manifest("b", 1), "", "buffer[300] = 0;"));
    assert_eq!([select(rig, b'a'), select(rig, b'b')], [[0x6a, 0x82], [0x90, 0]]);
    let crash = rig.client.last_crash(0).unwrap().unwrap();
    assert_eq!(crash.reason, "its applet was not installed: ISOException, reason 6A84");
    rig.install(&counter(manifest("a", 1), 1));
    assert_eq!(count(rig, b'a'), 1);

    select(rig, b'b');
    rig.log();
    assert_eq!(rig.client.transmit(&COMMAND, false).unwrap(), [0x6f, 0]);
    assert_eq!(rig.log(), ["b: Uncaught ArrayIndexOutOfBoundsException", "b:     at Main.java:3"]);
    assert_eq!(rig.apps()[0].3, Phase::RUNNING);
}

#[test]
fn an_applet_gets_no_key_from_a_board_without_noise_and_the_device_says_why() {
    let rig = &mut rig();
    let keys = "new javacard.security.KeyPair(javacard.security.KeyPair.ALG_EC_FP, (short) 256).genKeyPair();";
    rig.install(&applet(manifest("a", 1), &format!("Main() {{ {keys} }}"), ""));
    rig.install(&applet(manifest("b", 1), "", &format!("buffer[0] /= buffer[2]; {keys}")));
    select(rig, b'b');
    assert_eq!(
        rig.client.last_crash(0).unwrap().unwrap().reason,
        "its applet was not installed: CryptoException.ILLEGAL_USE, and the board has no source of noise"
    );
    rig.client.remove("a").unwrap();
    for (divisor, last_line) in [
        (1, "b: It asked for random bits, and the board has no source of noise"),
        (0, "b:     at Main.java:3"),
    ] {
        select(rig, b'b');
        assert_eq!(rig.client.transmit(&[0x80, 0, divisor, 0], false).unwrap(), [0x6f, 0]);
        assert_eq!(rig.log().last().unwrap(), last_line);
    }
}

fn client(name: &str, delay: u32, commands: u32) -> Vec<u8> {
    let text = format!(
        "import {{ send, receive }} from 'mote:process';
         await receive({{ timeout: {delay} }});
         for (let i = 0; i < {commands}; i++) {{
             send({{ app: 'a' }}, i < 2 ? Uint8Array.of(0x80, 0, 0, 0) : 'text');
             const {{ app, data }} = await receive();
             console.log('{name}', app, data.join());
         }}"
    );
    package(granted(name, "send:a receive:a"), &text)
}

#[test]
fn apps_send_commands_and_never_inherit_a_session() {
    let rig = &mut rig();
    rig.install(&counter(granted("a", "receive:*"), 1));
    rig.install(&client("x", 5000, 3));
    rig.install(&client("y", 10_000, 1));
    count(rig, b'a');
    assert_eq!(
        rig.chip().run_for(20_000),
        "x a 2,1,144,0\nx a 3,2,144,0\nx a 103,0\ny a 4,1,144,0\n"
    );
    assert_eq!(rig.client.transmit(&COMMAND, false).unwrap(), [0x69, 0x99]);
}

#[test]
fn an_app_that_polls_does_not_break_into_the_terminals_commands() {
    let rig = &mut rig();
    rig.install(&counter(granted("a", "receive:*"), 0));
    let poller = "import { send, receive } from 'mote:process';
        for (;;) { send({ app: 'a' }, new Uint8Array(4)); console.log((await receive()).data[1] > 0); await receive({ timeout: 10 }); }";
    rig.install(&package(granted("x", "send:a receive:a"), poller));
    rig.chip().run_for(100);
    let chip = rig.chip();
    let mut transmit = |command: &[u8]| {
        while chip.device.send_to_card(command).is_err() {
            chip.step();
        }
        chip.run_for(500);
        chip.device.card_response().unwrap().to_vec()
    };
    assert_eq!(transmit(&[0, 0xa4, 4, 0, 5, 0xf0, 0, 0, 0, b'a']), [0x90, 0]);
    (1..5).for_each(|count| assert_eq!(transmit(&COMMAND), [0, count, 0x90, 0]));
    assert_eq!(rig.chip().run_for(400), "");
    assert!(rig.chip().run_for(200).starts_with("true\n"));
}

#[test]
fn an_applet_that_never_returns_stops_no_process_and_gives_way_to_other_commands() {
    let rig = &mut rig();
    rig.install(&applet(granted("a", "receive:*"), "", "for (;;) {}"));
    rig.install(&counter(manifest("b", 1), 1));
    rig.install(&ticker(manifest("t", 1), "tick", 0));
    rig.install(&client("x", 100, 1));
    assert_eq!(rig.chip().run_for(1500), "tick\n");
    rig.log();
    assert_eq!(count(rig, b'b'), 1);
    assert!(rig.chip().run_for(10).contains("x a 111,0\n"));
    assert!(rig.log().contains(&"a: Uncaught interruption, for it kept the card too long".into()));
}

#[test]
fn an_install_that_never_returns_is_a_crash_once_another_is_waiting() {
    let rig = &mut rig();
    rig.install(&applet(manifest("a", 1), "boolean b; Main() { while (!b) {} }", ""));
    rig.install(&counter(manifest("b", 1), 1));
    rig.chip().run_for(1100);
    assert!(
        rig.client.last_crash(0).unwrap().unwrap().reason.ends_with("it kept the card too long")
    );
    assert_eq!(count(rig, b'b'), 1);
}

#[test]
fn another_apps_coming_and_going_leaves_a_session_alone() {
    let rig = &mut rig();
    rig.install(&counter(manifest("a", 1), 1));
    rig.install(&counter(manifest("b", 1), 1));
    count(rig, b'a');
    rig.client.stop("b").unwrap();
    rig.install(&counter(manifest("b", 2), 1));
    rig.chip().run_for(2000);
    rig.client.remove("b").unwrap();
    assert_eq!(rig.client.transmit(&COMMAND, false).unwrap(), [2, 2, 0x90, 0]);
}

#[test]
fn a_removal_that_is_cut_short_leaves_nothing_for_the_next_app() {
    let rig = &mut rig();
    rig.install(&counter(manifest("a", 1), 1));
    count(rig, b'a');
    let (flash, settings) = (rig.chip().device.flash().restored(), rig.chip().settings);
    for operations in 0.. {
        let mut chip = Chip::new(flash.cut_after(operations, Tear::SomeBits), settings);
        chip.run_for(10);
        while chip.device.remove("a") == Err(Cause::Busy.into()) {}
        chip.run_for(10);
        let has_lost_power = chip.device.flash().has_lost_power();
        chip.reset();
        let is_there = chip.device.find("a").is_ok();
        let rig = &mut Rig::on(chip);
        rig.install(&counter(manifest("a", 1), 1));
        assert_eq!(count(rig, b'a'), if is_there { 2 } else { 1 });
        if !has_lost_power {
            return assert!(operations > 5 && !is_there);
        }
    }
}

#[test]
fn a_link_says_what_it_cannot_carry() {
    assert_eq!(cause(Rig::new().client.transmit(&COMMAND, true)), Cause::NoCard);
    let rig = &mut rig();
    assert_eq!(cause(rig.client.transmit(&[0; 197], true)), Cause::CommandTooLong);
    rig.install(&applet(manifest("a", 1), "", "apdu.setOutgoingAndSend(0, 256);"));
    select(rig, b'a');
    assert_eq!(rig.client.transmit(&COMMAND, false).unwrap().len(), 258);
}
