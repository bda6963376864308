//! The protocol of vsmartcard's virtual reader. A frame is a big-endian length in 2 bytes, and a payload.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::simulated::Simulated;
use crate::error::{Error, tell};
use crate::hex_bytes::Hex;

/// The direct convention, T=1, four historical bytes, and the check byte.
pub const ATR: &[u8] = b"\x3b\x84\x01Mote\xb6";

const POWER_OFF: u8 = 0;
const RESET: u8 = 2;
const GET_ATR: u8 = 4;

/// A reader may send frames ahead, so those cut short only a command that has run this long.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn parse_atr(text: &str) -> Result<Hex, &'static str> {
    let is_atr = |Hex(bytes): &Hex| matches!(bytes[..], [0x3b | 0x3f, _, ..]) && bytes.len() <= 33;
    Some(text.parse()?)
        .filter(is_atr)
        .ok_or("an answer to reset has 2 to 33 bytes, and starts with 3B or 3F")
}

/// Serves one connection after another, for ever. Each finds the card newly reset.
pub fn serve(card: &mut Simulated, address: SocketAddr, atr: &[u8]) -> Result<(), Error> {
    let failed = |error| Error::Usage(format!("cannot listen on {address}: {error}"));
    let listener = loop {
        let listener = TcpListener::bind(address).map_err(failed)?;
        let bound = listener.local_addr().map_err(failed)?;
        // A port that was asked for may have another card on the next.
        if fill_second_slot(bound).is_ok() || address.port() != 0 {
            tell(format_args!("mote: listening on {bound}\n"));
            break listener;
        }
    };
    for stream in listener.incoming().flatten() {
        card.reset();
        converse(card, stream, atr)?;
    }
    Ok(())
}

trait Slot {
    fn reset(&mut self) {}

    fn transmit(&mut self, command: &[u8], reader: &TcpStream) -> Result<Vec<u8>, Error>;
}

impl Slot for Simulated<'_> {
    fn reset(&mut self) {
        Simulated::reset(self);
    }

    fn transmit(&mut self, command: &[u8], reader: &TcpStream) -> Result<Vec<u8>, Error> {
        let start = Instant::now();
        Simulated::transmit(self, command, || start.elapsed() > PATIENCE && has_given_up(reader))
    }
}

/// A card with no applets.
struct Blank;

impl Slot for Blank {
    fn transmit(&mut self, _: &[u8], _: &TcpStream) -> Result<Vec<u8>, Error> {
        Ok(vec![0x6a, 0x82])
    }
}

/// The reader has a second slot on the next port, and Debian's vpcd brings pcscd down if that is empty.
fn fill_second_slot(first: SocketAddr) -> io::Result<()> {
    let listener = TcpListener::bind((first.ip(), first.port().wrapping_add(1)))?;
    thread::spawn(move || {
        listener.incoming().flatten().try_for_each(|it| converse(&mut Blank, it, ATR))
    });
    Ok(())
}

fn converse(card: &mut dyn Slot, mut stream: TcpStream, atr: &[u8]) -> Result<(), Error> {
    _ = stream.set_nodelay(true);
    while let Ok(frame) = read_frame(&mut stream) {
        let reply = match frame[..] {
            [POWER_OFF..=RESET] => {
                card.reset();
                continue;
            }
            [GET_ATR] => atr.to_vec(),
            _ => card.transmit(&frame, &stream)?,
        };
        if stream.write_all(&[&(reply.len() as u16).to_be_bytes(), &reply[..]].concat()).is_err() {
            break;
        }
    }
    Ok(())
}

/// Whether the reader has gone, or its next frame takes the power away.
fn has_given_up(reader: &TcpStream) -> bool {
    let mut next = [0xff; 3];
    let peeked = reader.set_nonblocking(true).and_then(|()| reader.peek(&mut next));
    _ = reader.set_nonblocking(false);
    match peeked {
        Ok(length) => length == 0 || matches!(next, [0, 1, POWER_OFF..=RESET]),
        Err(error) => error.kind() != io::ErrorKind::WouldBlock,
    }
}

fn read_frame(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    // vpcd sends the payload apart, and only once the length has been acknowledged.
    #[cfg(target_os = "linux")]
    std::os::linux::net::TcpStreamExt::set_quickack(stream, true)?;
    let mut frame = vec![0; u16::from_be_bytes(length).into()];
    stream.read_exact(&mut frame).map(|()| frame)
}
