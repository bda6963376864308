//! Nothing is changed or revealed without a trusted key, whatever has been seen on the line.

use std::io::{Read, Write};

use mote_link::client::Client;
use mote_link::frame::{self, Decoder, Encoder};
use mote_link::{Cause, Command};

use crate::rig::*;
use crate::*;

fn decode(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut decoder, mut buffer) = (Decoder::NEW, [0; 1024]);
    let length = bytes.iter().filter_map(|&byte| decoder.push(&mut buffer, byte)).last()?;
    Some(buffer[..length - frame::CHECKSUM_SIZE].into())
}

/// Sends a message, and gives the cause of its refusal if it has one.
fn ask(chip: &mut Chip, message: &[u8]) -> Option<Cause> {
    let (frame, mut encoder) = ([message, &frame::checksum(message)].concat(), Encoder::NEW);
    chip.write_all(&Vec::from_iter(std::iter::from_fn(|| encoder.next(&frame)))).unwrap();
    let (mut bytes, mut buffer) = (Vec::new(), [0; 1024]);
    while let Ok(count) = chip.read(&mut buffer) {
        bytes.extend(&buffer[..count]);
    }
    Cause::from_number(decode(&bytes).unwrap()[3])
}

fn with_an_app() -> Rig {
    let mut rig = Rig::new();
    rig.install(&ticker(manifest("a", 1), "tick", 0));
    rig.chip().run_for(10);
    rig
}

#[test]
fn every_command_but_the_greeting_needs_a_trusted_key() {
    let mut rig = with_an_app();
    for command in &Command::ALL[1..] {
        for (kind, proof) in [(0, 0), (1, 16), (2, 112), (9, 0)] {
            let message =
                [&[1, 2, *command as u8, kind, 0, 0, 0, 0, b'a'], &vec![0; proof][..]].concat();
            assert_eq!(ask(rig.chip(), &message), Some(Cause::Unproven), "{command:?}");
        }
    }
    for key in [None, Some(key(2))] {
        let mut stranger = Client::connect(rig.chip(), key).unwrap();
        assert_eq!(cause(stranger.apps()), Cause::Unproven);
        assert_eq!(cause(stranger.log(0)), Cause::Unproven);
        assert_eq!(cause(stranger.remove("a")), Cause::Unproven);
        assert_eq!(cause(stranger.install(&package(manifest("b", 1), ""), drop)), Cause::Unproven);
    }
    assert_eq!(Client::connect(rig.chip(), Some(key(9))).unwrap().apps().unwrap().len(), 1);
}

#[test]
fn a_recording_is_of_no_use_even_after_a_reset_of_a_board_with_no_entropy() {
    let mut rig = with_an_app();
    rig.reset();
    rig.client.stop("a").unwrap();
    rig.apps();
    rig.log();
    rig.client.start("a").unwrap();
    let recording = Vec::from_iter(rig.chip().sent.iter().filter_map(|bytes| decode(bytes)));
    for _ in 0..3 {
        for message in &recording {
            let is_greeting = message[2] == Command::Hello as u8;
            assert_eq!(ask(rig.chip(), message), (!is_greeting).then_some(Cause::Unproven));
        }
        rig.chip().reset();
    }
    assert_eq!(rig.chip().run_for(1500), "tick\n");
}

/// Gives the request that `send` would have made, which the device never gets.
fn intercept(rig: &mut Rig, send: impl FnOnce(&mut Client<Chip>) -> bool) -> Vec<u8> {
    rig.chip().noise = Box::new(|_| Vec::new());
    assert!(!send(&mut rig.client));
    rig.chip().noise = Box::new(|byte| vec![byte]);
    decode(rig.chip().sent.last().unwrap()).unwrap()
}

#[test]
fn a_signature_serves_only_its_own_command_and_a_ticket_none_that_changes_anything() {
    let mut rig = with_an_app();
    rig.reset();
    let mut start = intercept(&mut rig, |client| client.start("a").is_ok());
    start[2] = Command::Remove as u8;
    assert_eq!(ask(rig.chip(), &start), Some(Cause::Unproven));

    rig.apps();
    let request = intercept(&mut rig, |client| client.device().is_ok());
    let (header, ticket) = request.split_at(8);
    let mut remove = [header, b"a", ticket].concat();
    remove[2] = Command::Remove as u8;
    assert_eq!(ask(rig.chip(), &remove), Some(Cause::Unproven));
    assert_eq!(ask(rig.chip(), &request), None);
    assert_eq!(rig.apps().len(), 1);
}

#[test]
fn a_long_session_outlasts_its_tickets() {
    let mut rig = with_an_app();
    for _ in 0..1100 {
        rig.client.device().unwrap();
    }
    let signed = rig.chip().sent.iter().filter(|bytes| decode(bytes).unwrap()[3] == 2);
    assert_eq!(signed.count(), 2);
}

#[test]
fn signatures_are_those_of_rfc_8032() {
    let bytes = |hex: &str| {
        Vec::from_iter(
            (0..hex.len() / 2).map(|at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap()),
        )
    };
    let seed = bytes("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb");
    let signature = SigningKey::from_seed(seed.try_into().unwrap()).unwrap().sign(&[0x72]);
    let expected = "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c\
        92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da\
        085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00";
    assert_eq!(signature[..], bytes(expected));
    let signature = mote_package::signature::Signature(&signature);
    assert!(signature.is_of(&[&[], &[0x72]]) && !signature.is_of(&[&[0x73]]));
}
