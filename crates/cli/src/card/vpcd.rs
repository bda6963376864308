//! The protocol of vsmartcard's virtual reader. A frame is a big-endian length in 2 bytes, and a payload.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;

use super::simulated::Simulated;
use crate::error::{Error, tell};

/// The direct convention, T=1, four historical bytes, and the check byte.
pub const ATR: &[u8] = b"\x3b\x84\x01Mote\xb6";

const POWER_OFF: u8 = 0;
const RESET: u8 = 2;
const GET_ATR: u8 = 4;

/// Serves one connection after another, for ever. Each finds the card newly reset.
pub fn serve(card: &mut Simulated, address: SocketAddr, atr: &[u8]) -> Result<(), Error> {
    let failed = |error| Error::Usage(format!("cannot listen on {address}: {error}"));
    let listener = TcpListener::bind(address).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    keep_second_slot_empty(address);
    tell(format_args!("mote: listening on {address}\n"));
    for stream in listener.incoming().flatten() {
        card.reset();
        converse(card, stream, atr)?;
    }
    Ok(())
}

/// The reader has two slots, and does not start unless the next port answers too. If that is taken, it
/// may be by another card.
fn keep_second_slot_empty(first: SocketAddr) {
    if let Ok(listener) = TcpListener::bind((first.ip(), first.port().wrapping_add(1))) {
        thread::spawn(move || listener.incoming().for_each(drop));
    }
}

fn converse(card: &mut Simulated, mut stream: TcpStream, atr: &[u8]) -> Result<(), Error> {
    _ = stream.set_nodelay(true);
    while let Ok(frame) = read_frame(&mut stream) {
        let reply = match frame[..] {
            [POWER_OFF..=RESET] => {
                card.reset();
                continue;
            }
            [GET_ATR] => atr.to_vec(),
            _ => card.transmit(&frame)?,
        };
        if stream.write_all(&[&(reply.len() as u16).to_be_bytes(), &reply[..]].concat()).is_err() {
            break;
        }
    }
    Ok(())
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
