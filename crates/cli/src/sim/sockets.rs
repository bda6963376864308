//! The simulated device's sockets. Each connection to the main one has a link of its own, so that
//! `mote logs --follow` and `mote install` can run at once. Any others are the far ends of serial ports.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use motevm::device::{Device, Flash, Link, Port};

use crate::board::Host;
use crate::error::Error;

const FRAME: usize = 4096;
/// Past this much that is unread, more is lost, as on a UART.
const MOST_UNREAD: usize = 64 << 10;
/// A peer that takes nothing for this long is dropped, since the device waits meanwhile.
const WRITE_TIMEOUT: Duration = Duration::from_millis(200);

/// A serial port's number, or none for the link.
type Line = Option<u8>;
/// The number is among those of its line.
type ConnectionId = (Line, usize);

enum News {
    Opened(TcpStream),
    Bytes(Vec<u8>),
    Closed,
}

pub struct Sockets {
    sender: SyncSender<(ConnectionId, News)>,
    news: Receiver<(ConnectionId, News)>,
    connections: BTreeMap<ConnectionId, Connection>,
}

struct Connection {
    stream: TcpStream,
    link: Box<Link<FRAME>>,
    queues: Queues,
    /// What it has sent is still served.
    is_closed: bool,
}

#[derive(Default)]
struct Queues {
    unread: VecDeque<u8>,
    unsent: Vec<u8>,
}

impl Port for Queues {
    fn take(&mut self) -> Option<u8> {
        self.unread.pop_front()
    }

    fn give(&mut self, byte: u8) -> bool {
        self.unsent.push(byte);
        true
    }
}

impl Sockets {
    pub fn new() -> Self {
        let (sender, news) = mpsc::sync_channel(16);
        Sockets { sender, news, connections: BTreeMap::new() }
    }

    /// Gives the address that it took.
    pub fn listen(&self, line: Line, address: SocketAddr) -> Result<SocketAddr, Error> {
        let bound = TcpListener::bind(address).and_then(|it| Ok((it.local_addr()?, it)));
        let (address, listener) =
            bound.map_err(|error| Error::Usage(format!("cannot listen on {address}: {error}")))?;
        let sender = self.sender.clone();
        thread::spawn(move || {
            for (number, stream) in listener.incoming().flatten().enumerate() {
                let (sender, id) = (sender.clone(), (line, number));
                thread::spawn(move || {
                    relay(id, stream, &sender);
                    sender.send((id, News::Closed))
                });
            }
        });
        Ok(address)
    }

    /// Says whether there may be more to do before any news.
    pub fn poll(&mut self, device: &mut Device<Host, impl Flash>, board: &mut Host) -> bool {
        let mut is_any_busy = false;
        self.connections.retain(|&(line, _), Connection { stream, link, queues, is_closed }| {
            if let Some(port) = line {
                board.receive_serial(port, queues.unread.drain(..).collect());
            }
            let is_busy = line.is_none() && link.poll(device, board, queues);
            is_any_busy |= is_busy;
            let stays = stream.write_all(&std::mem::take(&mut queues.unsent)).is_ok()
                && (is_busy || !*is_closed);
            if !stays {
                _ = stream.shutdown(Shutdown::Both);
            }
            stays
        });
        is_any_busy
    }

    /// Gives a byte that a serial port has sent to all who are connected to that.
    pub fn transmit(&mut self, port: u8, byte: u8) {
        for (_, connection) in self.connections.iter_mut().filter(|(id, _)| id.0 == Some(port)) {
            // One that has left or stalled gets no more, but what it sent may still be on its way here.
            if connection.stream.write_all(&[byte]).is_err() {
                _ = connection.stream.shutdown(Shutdown::Write);
            }
        }
    }

    /// Returns at any news, or after `timeout`.
    pub fn wait(&mut self, timeout: Duration) {
        let Ok((id, news)) = self.news.recv_timeout(timeout) else { return };
        match (news, self.connections.get_mut(&id)) {
            (News::Opened(stream), _) => {
                let (link, queues) = (Box::new(Link::new()), Queues::default());
                self.connections.insert(id, Connection { stream, link, queues, is_closed: false });
            }
            (News::Bytes(bytes), Some(it)) if it.queues.unread.len() < MOST_UNREAD => {
                it.queues.unread.extend(bytes)
            }
            (News::Closed, Some(it)) => it.is_closed = true,
            _ => {}
        }
    }
}

fn relay(
    id: ConnectionId,
    mut stream: TcpStream,
    sender: &SyncSender<(ConnectionId, News)>,
) -> Option<()> {
    stream.set_nodelay(true).and(stream.set_write_timeout(Some(WRITE_TIMEOUT))).ok()?;
    sender.send((id, News::Opened(stream.try_clone().ok()?))).ok()?;
    loop {
        let mut bytes = vec![0; 2 * FRAME];
        let count = stream.read(&mut bytes).ok().filter(|&count| count > 0)?;
        bytes.truncate(count);
        sender.send((id, News::Bytes(bytes))).ok()?;
    }
}
