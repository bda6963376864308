//! Noise, pulled cables and resets.

use std::io::Write;

use mote_link::Command;
use mote_link::client::{Client, Error};
use mote_link::frame::{self, Encoder};
use motevm::device::{Cause, Link, Phase};

use crate::rig::*;
use crate::*;

#[test]
fn commands_get_through_noise_and_each_is_done_once() {
    for seed in 0..8 {
        let (mut chip, mut random) = (Chip::blank(), fastrand::Rng::with_seed(seed));
        chip.noise = Box::new(move |byte| match random.u32(..1200) {
            0 => vec![],
            1 => vec![byte ^ 1 << random.u8(..8)],
            2 => vec![byte, random.choice([0xc0, 0xdb, 0]).unwrap()],
            _ => vec![byte],
        });
        let mut rig = Rig::on(chip);
        for round in 1..4 {
            rig.install(&ticker(manifest("a", round), "tick", 6000));
            rig.client.remove("a").unwrap();
        }
        assert_eq!(
            rig.log().iter().filter(|line| line.ends_with("ed") && *line != "a! started").count(),
            6
        );
        let sent = &rig.chip().sent;
        assert!(
            sent.windows(2).filter(|pair| pair[0] == pair[1]).count() > 10,
            "there were few retries"
        );
    }
}

#[test]
fn a_cable_pulled_after_any_byte_wedges_neither_end() {
    let (update, mut rig) = (ticker(manifest("a", 2), "new", 400), Rig::new());
    rig.install(&ticker(manifest("a", 1), "old", 0));
    let (flash, mut outcomes) = (rig.chip().device.flash().restored(), [0; 2]);
    for mut left in (0..).step_by(7) {
        let mut chip = Chip::new(flash.restored(), settings());
        chip.noise = Box::new(move |byte| {
            left -= 1;
            vec![byte; usize::from(left >= 0_i32)]
        });
        match Client::connect(&mut chip, Some(key(1))).and_then(|mut it| it.install(&update, drop))
        {
            Ok(_) => break,
            Err(error) => assert!(matches!(error, Error::Silent), "{error}"),
        }
        chip.noise = Box::new(|byte| vec![byte]);
        let output = chip.run_for(1500);
        outcomes[["old\n", "new\n"].iter().position(|it| *it == output).unwrap()] += 1;
        Rig::on(chip).install(&update);
    }
    assert!(outcomes[0] > 100 && outcomes[1] > 0, "{outcomes:?}");
}

#[test]
fn a_flood_of_rubbish_neither_stops_the_apps_nor_the_next_command() {
    let mut rig = Rig::new();
    rig.install(&ticker(manifest("a", 1), "tick", 0));
    let mut rubbish = vec![0; 1 << 20];
    fastrand::Rng::with_seed(1).fill(&mut rubbish[..1 << 19]);
    rig.chip().write_all(&rubbish).unwrap();
    assert_eq!(rig.chip().run_for(1500), "tick\n");
    assert_eq!(rig.apps(), [running("a", 1, None)]);
}

#[test]
fn a_reset_is_noticed_and_the_same_client_goes_on() {
    let mut rig = Rig::new();
    rig.install(&ticker(manifest("a", 1), "tick", 0));
    rig.chip().reset();
    assert_eq!(cause(rig.client.log(0)), Cause::NotGreeted);
    assert_eq!(rig.apps().len(), 1);
}

#[test]
fn a_line_that_echoes_gets_no_answers_to_the_answers() {
    let mut rig = Rig::new();
    let chip = rig.chip();
    chip.wires.to_device.extend(&chip.sent[0]);
    for _ in 0..10 {
        chip.step();
        chip.wires.to_device.extend(chip.wires.from_device.drain(..));
    }
    assert!(chip.wires.to_device.is_empty());
}

#[test]
fn links_that_write_to_a_full_journal_at_once_all_find_room() {
    let mut chip = Chip::blank();
    chip.settings.trusted_keys = &[];
    chip.reset();
    let mut rig = Rig::on(chip);
    let text = "import { set } from 'mote:store';
        try { for (let i = 0; ; i++) set(`${i}`, i) } catch (error) { console.log(error.message) }";
    let names = ["a", "b", "c", "d"];
    names.iter().for_each(|name| rig.install(&unsigned(manifest(name, 1), "")));
    names.iter().for_each(|name| rig.install(&unsigned(manifest(name, 2), text)));
    assert!(rig.chip().run_for(5000).contains("flash is full"));

    let mut links = names.map(|name| {
        let mut wires = Wires::default();
        for command in [Command::Hello, Command::Stop] {
            let message = [&[0, 0, command as u8, 0, 0, 0, 0, 0], name.as_bytes()].concat();
            let (frame, mut encoder) =
                ([&message, &frame::checksum(&message)[..]].concat(), Encoder::NEW);
            wires.to_device.extend(std::iter::from_fn(|| encoder.next(&frame)));
        }
        (Link::<320>::new(), wires)
    });
    let chip = rig.chip();
    for _ in 0..5000 {
        for (link, wires) in &mut links {
            link.poll(&mut chip.device, &mut chip.board, wires);
        }
        chip.step();
    }
    assert_eq!(Vec::from_iter(rig.apps().iter().map(|app| app.3)), [Phase::STOPPED; 4]);
}
