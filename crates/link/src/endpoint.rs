//! The device's end.

use embedded_io::{Read, ReadReady, Write, WriteReady};
use mote_package::signature::PublicKey;

use crate::frame::{self, CHECKSUM_SIZE, Decoder, Encoder};
use crate::messages::Header;
use crate::proof::{self, Guard};
use crate::{Cause, Command, Greeting, LEAST_FRAME, Outcome, PROTOCOL_VERSION};

/// How often a request that takes long says so, which keeps the computer waiting.
const PATIENCE_MICROS: u32 = 200_000;

/// A stream of bytes that never waits. An error counts as a lost byte, which a retry makes good.
pub trait Port {
    fn take(&mut self) -> Option<u8>;

    /// Says whether there was room for it.
    fn give(&mut self, byte: u8) -> bool;
}

impl<T: Read + ReadReady + Write + WriteReady> Port for T {
    fn take(&mut self) -> Option<u8> {
        let mut byte = [0];
        (self.read_ready().ok()? && self.read(&mut byte).ok()? == 1).then_some(byte[0])
    }

    fn give(&mut self, byte: u8) -> bool {
        self.write_ready().unwrap_or(true) && self.write(&[byte]).is_ok_and(|count| count == 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub command: Command,
    pub argument: u32,
    pub data: &'a [u8],
}

/// The data of a reply. What does not fit is left off.
pub struct Reply<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl Reply<'_> {
    pub fn push(&mut self, bytes: &[u8]) {
        for (place, &byte) in self.buffer.iter_mut().skip(self.length).zip(bytes) {
            *place = byte;
            self.length += 1;
        }
    }

    pub fn length(&self) -> usize {
        self.length
    }
}

/// What an [`Endpoint`] is the way in to. After [`Cause::Busy`] it is asked the same again.
pub trait Service {
    /// With none, anyone may ask anything.
    fn trusted_keys(&self) -> &[PublicKey];

    fn micros(&mut self) -> u32;

    /// Something that this device has never given, and that no other is likely to.
    fn challenge(&mut self) -> Outcome<[u32; 5]>;

    /// The request has been proven.
    fn answer(&mut self, request: Request, reply: &mut Reply) -> Outcome<u32>;
}

/// One connection, with frames of up to `FRAME` bytes each way.
#[derive(Debug)]
pub struct Endpoint<const FRAME: usize> {
    decoder: Decoder,
    /// The length of the request that is being served, or zero.
    request_length: usize,
    is_proven: bool,
    is_greeted: bool,
    guard: Guard,
    /// When the computer was last told anything about the request.
    told: u32,
    /// The checksum of the request that `reply` answers.
    answered: Option<[u8; CHECKSUM_SIZE]>,
    encoder: Option<Encoder>,
    reply_length: usize,
    request: [u8; FRAME],
    reply: [u8; FRAME],
}

impl<const FRAME: usize> Endpoint<FRAME> {
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        const { assert!(LEAST_FRAME <= FRAME && FRAME <= u16::MAX as usize) };
        Endpoint {
            decoder: Decoder::NEW,
            request_length: 0,
            is_proven: false,
            is_greeted: false,
            guard: Guard::NEW,
            told: 0,
            answered: None,
            encoder: None,
            reply_length: 0,
            request: [0; FRAME],
            reply: [0; FRAME],
        }
    }

    /// Does a bounded piece of work. It says whether there may be more to do before another byte comes.
    pub fn poll(&mut self, port: &mut dyn Port, service: &mut dyn Service) -> bool {
        if self.send(port) && self.request_length == 0 {
            for _ in 0..2 * FRAME {
                let Some(byte) = port.take() else { return false };
                if let Some(length) = self.decoder.push(&mut self.request, byte) {
                    (self.request_length, self.is_proven) = (length, false);
                    self.told = service.micros();
                    break;
                }
            }
        }
        if self.encoder.is_none() && self.request_length != 0 {
            if self.serve(service).is_none() {
                self.request_length = 0;
            }
            self.send(port);
        }
        true
    }

    /// Says whether all has been sent.
    fn send(&mut self, port: &mut dyn Port) -> bool {
        let frame = self.reply.get(..self.reply_length).unwrap_or_default();
        while let Some(mut encoder) = self.encoder {
            match encoder.next(frame) {
                Some(byte) if !port.give(byte) => return false,
                byte => self.encoder = byte.and(Some(encoder)),
            }
        }
        true
    }

    /// Gives `None` once it is done with the request.
    fn serve(&mut self, service: &mut dyn Service) -> Option<()> {
        let (message, checksum) = self.request.get(..self.request_length)?.split_last_chunk()?;
        // A line that echoes must not have the device answer itself.
        let (header, rest) = Header::split(message).filter(|it| it.0.command != Header::REPLY)?;
        if self.answered == Some(*checksum) {
            self.encoder = Some(Encoder::NEW);
            return None;
        }
        self.answered = None;

        let buffer = &mut self.reply[Header::SIZE..FRAME - CHECKSUM_SIZE];
        let (mut reply, is_open) = (Reply { buffer, length: 0 }, service.trusted_keys().is_empty());
        let data = rest.len().checked_sub(proof::size(header.status)).and_then(|it| rest.get(..it));
        let outcome = match Command::ALL.get(usize::from(header.command)).zip(data) {
            None => Err(Cause::NotUnderstood.into()),
            Some((Command::Hello, _)) => (if is_open { Ok([0; 5]) } else { service.challenge() })
                .map(|challenge| {
                    (self.guard.challenge, self.is_greeted) = (Some(challenge), true);
                    let (protocol, frame) = (PROTOCOL_VERSION, FRAME as u16);
                    let greeting = Greeting { protocol, is_open: is_open.into(), frame, challenge };
                    reply.push(bytemuck::bytes_of(&greeting));
                    0
                }),
            Some(_) if !self.is_greeted => Err(Cause::NotGreeted.into()),
            Some((&command, data)) => {
                self.is_proven = self.is_proven
                    || is_open
                    || self.guard.admits(service.trusted_keys(), command, header.status, message);
                match self.is_proven {
                    true => service
                        .answer(Request { command, argument: header.figure, data }, &mut reply),
                    false => Err(Cause::Unproven.into()),
                }
            }
        };

        let (status, figure, length) = match outcome {
            Ok(figure) => (0, figure, reply.length),
            Err(refusal) => (refusal.cause as u8, refusal.figure, 0),
        };
        let (is_busy, now) = (status == Cause::Busy as u8, service.micros());
        if is_busy && now.wrapping_sub(self.told) < PATIENCE_MICROS {
            return Some(());
        }
        (self.answered, self.told) = ((!is_busy).then_some(*checksum), now);
        *self.reply.first_chunk_mut::<{ Header::SIZE }>()? =
            bytemuck::must_cast(Header { command: Header::REPLY, status, figure, ..header });
        let (message, rest) = self.reply.split_at_mut_checked(Header::SIZE + length)?;
        *rest.first_chunk_mut()? = frame::checksum(message);
        (self.reply_length, self.encoder) = (message.len() + CHECKSUM_SIZE, Some(Encoder::NEW));
        is_busy.then_some(())
    }
}
