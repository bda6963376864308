//! A serial port or a socket, by its name.

use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use mote_link::client::READ_TIMEOUT;

use crate::error::Error;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub trait Line: Read + Write {}

impl<T: Read + Write> Line for T {}

pub fn open(address: &str, baud: u32) -> Result<Box<dyn Line>, Error> {
    let Some(socket) = address.strip_prefix("tcp:") else {
        let port = serialport::new(address, baud).timeout(READ_TIMEOUT).open();
        let is_socket = address.parse::<std::net::SocketAddr>().is_ok();
        return match port {
            Ok(port) => Ok(Box::new(port)),
            Err(_) if is_socket => Err(Error::Usage(format!("a socket is written tcp:{address}"))),
            Err(error) => Err(Error::unreachable(address, error)),
        };
    };
    match connect(socket) {
        Ok(stream) => Ok(Box::new(stream)),
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
            Err(Error::Usage(format!("{address} is not like tcp:127.0.0.1:7878: {error}")))
        }
        Err(error) => Err(Error::unreachable(address, error)),
    }
}

fn connect(socket: &str) -> io::Result<TcpStream> {
    let mut outcome = Err(io::ErrorKind::NotFound.into());
    for address in socket.to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let stream = outcome?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    stream.set_write_timeout(Some(READ_TIMEOUT))?;
    Ok(stream)
}
