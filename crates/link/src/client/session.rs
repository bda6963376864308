//! One request and its reply: the proof, the frames and the retries.

use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use bytemuck::Zeroable;
use mote_package::signature::SigningKey;

use super::{Error, Result, split};
use crate::frame::{self, CHECKSUM_SIZE, Decoder, Encoder};
use crate::messages::Header;
use crate::proof::{self, Ticket};
use crate::{Cause, Command, Greeting, LEAST_FRAME, PROTOCOL_VERSION, Refusal};

/// How long a silence lasts before the request is sent again.
pub const READ_TIMEOUT: Duration = Duration::from_millis(300);
/// The same for a line that is never silent.
const LONGEST_WAIT: Duration = Duration::from_millis(600);
/// They must outlast a slow chip's check of a signature.
const ATTEMPTS: usize = 30;
/// The tickets that come with a signature: at first few, and more each time that they run out.
const SHORTEST_CHAIN: usize = 1 << 10;
const LONGEST_CHAIN: usize = 1 << 18;

pub struct Session<L> {
    pub line: L,
    pub greeting: Greeting,
    /// Whether the last request had to be sent more than once.
    pub has_retried: bool,
    key: Option<SigningKey>,
    is_greeted: bool,
    /// Whether the greeting's challenge is yet to be signed.
    has_challenge: bool,
    /// The next is the last.
    tickets: Vec<Ticket>,
    chain_length: usize,
    sequence: u16,
    decoder: Decoder,
    buffer: Vec<u8>,
}

impl<L: Read + Write> Session<L> {
    pub fn open(line: L, key: Option<SigningKey>) -> Result<Self> {
        let mut session = Session {
            line,
            greeting: Greeting::zeroed(),
            has_retried: false,
            key,
            is_greeted: false,
            has_challenge: false,
            tickets: Vec::new(),
            chain_length: SHORTEST_CHAIN,
            // A reply to an earlier run may still be on its way.
            sequence: u16::from_le_bytes(random()?),
            decoder: Decoder::NEW,
            buffer: vec![0; u16::MAX.into()],
        };
        session.greet().map(|()| session)
    }

    fn greet(&mut self) -> Result {
        // The figure keeps this from being taken for a repeat of an earlier run's greeting.
        let hello =
            self.message(Command::Hello, proof::NO_PROOF, u32::from_le_bytes(random()?), &[]);
        self.greeting = split(&self.exchange(hello)?.1)?.0;
        (self.is_greeted, self.has_challenge) = (true, true);
        let Greeting { protocol, frame, .. } = self.greeting;
        (protocol == PROTOCOL_VERSION && usize::from(frame) >= LEAST_FRAME)
            .then_some(())
            .ok_or(Error::Foreign)
    }

    /// The most data that a request can have.
    pub fn room(&self, command: Command) -> usize {
        let may_be_signed =
            self.greeting.is_open == 0 && (command.needs_signature() || self.tickets.is_empty());
        let proof = proof::size(if may_be_signed { proof::SIGNATURE } else { proof::TICKET });
        usize::from(self.greeting.frame) - Header::SIZE - proof - CHECKSUM_SIZE
    }

    pub fn ask(&mut self, command: Command, argument: u32, data: &[u8]) -> Result<(u32, Vec<u8>)> {
        if !self.is_greeted {
            self.greet()?;
        }
        if data.len() > self.room(command) {
            return Err(Refusal::from(Cause::NotUnderstood).into());
        }
        let message = self.prove(command, argument, data)?;
        let reply = self.exchange(message);
        // There is no knowing what such a device has seen, or remembers.
        if let Err(error) = &reply
            && matches!(error.cause(), None | Some(Cause::NotGreeted | Cause::Unproven))
        {
            (self.is_greeted, self.tickets) = (false, Vec::new());
        }
        reply
    }

    fn prove(&mut self, command: Command, argument: u32, data: &[u8]) -> Result<Vec<u8>> {
        let Some(key) = self.key.clone().filter(|_| self.greeting.is_open == 0) else {
            return Ok(self.message(command, proof::NO_PROOF, argument, data));
        };
        if let Some(ticket) = self.tickets.pop().filter(|_| !command.needs_signature()) {
            if self.tickets.is_empty() {
                self.chain_length = LONGEST_CHAIN.min(16 * self.chain_length);
            }
            return Ok(self.message(command, proof::TICKET, argument, &[data, &ticket].concat()));
        }
        if !self.has_challenge {
            self.greet()?;
        }
        self.has_challenge = false;
        let chain = std::iter::successors(Some(random()?), |it| Some(proof::next_in_chain(it)));
        self.tickets = chain.take(self.chain_length).collect();
        let end = self.tickets.pop().unwrap_or_default();
        let mut message = self.message(command, proof::SIGNATURE, argument, &[data, &end].concat());
        let challenge = bytemuck::bytes_of(&self.greeting.challenge);
        message.extend(key.sign(&[proof::CONTEXT, challenge, &message].concat()));
        Ok(message)
    }

    fn message(&mut self, command: Command, status: u8, figure: u32, data: &[u8]) -> Vec<u8> {
        self.sequence = self.sequence.wrapping_add(1);
        let header = Header { sequence: self.sequence, command: command as u8, status, figure };
        [bytemuck::bytes_of(&header), data].concat()
    }

    fn exchange(&mut self, mut frame: Vec<u8>) -> Result<(u32, Vec<u8>)> {
        frame.extend(frame::checksum(&frame));
        let mut encoder = Encoder::NEW;
        let bytes = Vec::from_iter(std::iter::from_fn(|| encoder.next(&frame)));
        let mut attempts = 0;
        self.has_retried = false;
        while attempts < ATTEMPTS {
            attempts += 1;
            match self.line.write_all(&bytes).and_then(|()| self.line.flush()) {
                Err(error) if !is_silence(&error) => return Err(error.into()),
                _ => {}
            }
            while let Some((header, data)) = self.await_reply()? {
                match (header.status, Cause::from_number(header.status)) {
                    (0, _) => return Ok((header.figure, data)),
                    (_, Some(Cause::Busy)) => attempts = 0,
                    (_, Some(cause)) => return Err(cause.with(header.figure).into()),
                    (_, None) => return Err(Error::Foreign),
                }
            }
            self.has_retried = true;
        }
        Err(Error::Silent)
    }

    /// The last reply to the request in the first read that brings any.
    fn await_reply(&mut self) -> Result<Option<(Header, Vec<u8>)>> {
        let (start, mut bytes, mut reply) = (Instant::now(), [0; 4096], None);
        while reply.is_none() && start.elapsed() < LONGEST_WAIT {
            let count = match self.line.read(&mut bytes) {
                Ok(0) => return Err(io::Error::other("the connection was closed").into()),
                Ok(count) => count,
                Err(error) if is_silence(&error) => break,
                Err(error) => return Err(error.into()),
            };
            for &byte in &bytes[..count] {
                if let Some(length) = self.decoder.push(&mut self.buffer, byte)
                    && let Some((header, data)) =
                        Header::split(&self.buffer[..length - CHECKSUM_SIZE])
                    && (header.command, header.sequence) == (Header::REPLY, self.sequence)
                {
                    reply = Some((header, data.to_vec()));
                }
            }
        }
        Ok(reply)
    }
}

fn is_silence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn random<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes)
}
