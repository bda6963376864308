//! A device's end of the link. An input is all the bytes that come down the line.

use std::sync::LazyLock;

use mote_link::frame::{self, CHECKSUM_SIZE, Decoder, Encoder};
use mote_link::{Command, Port, TAIL_SIZE};
use mote_package::signature::{PublicKey, SigningKey};
use motevm::Options;
use motevm::device::Link;

use crate::chip::{self, CARD_PAGES, Chip, Flash, NEIGHBOURS};
use crate::{Fate, Mutator, Target, seeds};

pub const TARGET: Target = Target { name: "link", seeds: sessions, alter, check };

const HEADER_SIZE: usize = 8;
const REPLY: u8 = 0xff;
/// The kinds of proof, as the fourth byte of a request.
const TICKET: u8 = 1;
const SIGNATURE: u8 = 2;

static KEY: LazyLock<SigningKey> = LazyLock::new(|| SigningKey::from_seed([1; 32]).unwrap());

fn request(command: Command, argument: usize, data: &[u8]) -> Vec<u8> {
    [&[0, 0, command as u8, 0][..], &(argument as u32).to_le_bytes(), data].concat()
}

fn sessions() -> Vec<Vec<u8>> {
    use Command::*;
    let [neighbour, vault] = NEIGHBOURS.map(str::as_bytes);
    let script = seeds::script(&seeds::path("examples/hello.js"));
    let mut install = vec![request(Begin, script.len(), &script[script.len() - TAIL_SIZE..])];
    install
        .extend((0..).step_by(100).zip(script.chunks(100)).map(|(at, it)| request(Piece, at, it)));
    install.extend([request(Finish, 0, b""), request(Keep, 0, seeds::NAME.as_bytes())]);
    let reports = [Device, App, Crash, Log].map(|it| request(it, 0, b"")).into();
    let lives = [Stop, Start, Remove]
        .into_iter()
        .flat_map(|it| [request(it, 0, neighbour), request(it, 0, vault)]);
    // {"a": [-1, 1.5, "é", h'00', null]}
    let data = b"\xa1\x61a\x85\x20\xfb\x3f\xf8\0\0\0\0\0\0\x62\xc3\xa9\x41\x00\xf6";
    let posts = vec![request(Post, 0, data), request(Post, 0, &[7]), request(Log, 0, b"")];
    let select = request(Transmit, 1, b"\x00\xa4\x04\x00\x05\xf0safe");
    let extended = request(Transmit, 0, b"\x80\x01\x00\x00\x00\x00\x01a\x00\x00");
    let card = vec![select, request(Response, 0, b""), extended, request(Response, 1, b"")];

    let mut sessions = vec![install, reports, lives.collect(), posts, card];
    // The owner's own signature, as if it had been recorded in another session.
    let mut replayed = [request(Remove, 0, vault), vec![0; 16]].concat();
    let mut ticketed = [request(Log, 0, b""), vec![0; 16]].concat();
    (replayed[3], ticketed[3]) = (SIGNATURE, TICKET);
    replayed.extend(KEY.sign(&replayed));
    sessions.extend([sessions.concat(), vec![replayed, ticketed]]);
    sessions.into_iter().map(|it| frames(&[vec![request(Hello, 0, b"")], it].concat())).collect()
}

fn frames(messages: &[Vec<u8>]) -> Vec<u8> {
    let encoded = |message: &Vec<u8>| {
        let (frame, mut encoder) =
            ([&message[..], &frame::checksum(message)].concat(), Encoder::NEW);
        std::iter::from_fn(move || encoder.next(&frame))
    };
    messages.iter().flat_map(encoded).collect()
}

fn messages(line: &[u8]) -> Vec<Vec<u8>> {
    let (mut decoder, mut buffer) = (Decoder::NEW, vec![0; line.len()]);
    let message =
        |&byte| decoder.push(&mut buffer, byte).map(|it| buffer[..it - CHECKSUM_SIZE].to_vec());
    line.iter().filter_map(message).collect()
}

fn alter(line: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    let mut messages = messages(line);
    if messages.is_empty() || mutator.random.u8(..16) == 0 {
        let mut line = line.to_vec();
        mutator.edit(&mut line);
        return line;
    }
    let [this, other] = [(); 2].map(|()| mutator.random.usize(..messages.len()));
    match mutator.random.u8(..8) {
        0 => drop(messages.remove(this)),
        1 => messages.insert(other, messages[this].clone()),
        2 => messages.swap(this, other),
        3 | 4 => mutator.overwrite(messages[this].get_mut(2..HEADER_SIZE).unwrap_or_default()),
        _ => mutator.edit(&mut messages[this]),
    }
    frames(&messages)
}

struct Line<'a> {
    incoming: &'a [u8],
    outgoing: Vec<u8>,
    /// It has room for only a few bytes in each step, as a UART does.
    room: usize,
}

impl Port for Line<'_> {
    fn take(&mut self) -> Option<u8> {
        self.incoming.split_off_first().copied()
    }

    fn give(&mut self, byte: u8) -> bool {
        self.room.checked_sub(1).map(|room| (self.room = room, self.outgoing.push(byte))).is_some()
    }
}

/// Gives the replies. The device must come to the end of the line.
fn serve(chip: &mut Chip, link: &mut Link, incoming: &[u8]) -> Vec<Vec<u8>> {
    let mut line = Line { incoming, outgoing: Vec::new(), room: 0 };
    chip.until(|chip| {
        line.room = 100;
        (!link.poll(&mut chip.device, &mut chip.board, &mut line)).then_some(())
    });
    let replies = messages(&line.outgoing);
    assert_eq!(frames(&replies), line.outgoing);
    assert!(replies.iter().all(|it| it.len() >= HEADER_SIZE && it[2] == REPLY));
    replies
}

/// The line goes to a device that is open to anyone, and to one that trusts a key.
fn check(line: &[u8]) -> Fate {
    static FLASH: LazyLock<Flash> = LazyLock::new(|| chip::furnished(12 + CARD_PAGES));
    static TRUSTED: LazyLock<[PublicKey; 1]> = LazyLock::new(|| [KEY.public()]);
    let (memory, mut settings) = (&mut chip::memory(), chip::settings(Options::default()));
    let greeting = frames(&[request(Command::Hello, 0, b"afterwards")]);

    let (chip, link) =
        (&mut Chip::boot(memory, FLASH.restored(), settings).unwrap(), &mut Link::new());
    chip.settle();
    let served = serve(chip, link, line).iter().filter(|it| it[3] == 0).count();
    assert!(serve(chip, link, &greeting).last().is_some_and(|it| it[3] == 0));
    chip.settle();

    settings.trusted_keys = &*TRUSTED;
    let (chip, link) =
        (&mut Chip::boot(memory, FLASH.restored(), settings).unwrap(), &mut Link::new());
    let granted = serve(chip, link, line).into_iter().filter(|it| it[3] == 0);
    let greetings =
        messages(line).into_iter().filter(|it| it.get(2) == Some(&(Command::Hello as u8)));
    assert!(granted.count() <= greetings.count(), "more than a greeting needed no proof");
    chip.visit_neighbours();
    if served > 1 { Fate::Ran } else { Fate::Refused }
}
