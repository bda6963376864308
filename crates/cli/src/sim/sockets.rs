//! A link for each connection, so that `mote logs --follow` and `mote install` can run at once.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use motevm::Board;
use motevm::device::{Device, Flash, Link, Port};

use crate::error::Error;

const FRAME: usize = 4096;
/// Past this much that is unread, more is lost, as on a UART.
const MOST_UNREAD: usize = 64 << 10;
/// A peer that takes nothing for this long is dropped, since the device waits meanwhile.
const WRITE_TIMEOUT: Duration = Duration::from_millis(200);

enum News {
    Opened(TcpStream),
    Bytes(Vec<u8>),
    Closed,
}

pub struct Sockets {
    pub address: SocketAddr,
    news: Receiver<(usize, News)>,
    connections: BTreeMap<usize, Connection>,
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
    pub fn listen(address: SocketAddr) -> Result<Self, Error> {
        let bound = TcpListener::bind(address).and_then(|it| Ok((it.local_addr()?, it)));
        let (address, listener) =
            bound.map_err(|error| Error::Usage(format!("cannot listen on {address}: {error}")))?;
        let (sender, news) = mpsc::sync_channel(16);
        thread::spawn(move || {
            for (id, stream) in listener.incoming().flatten().enumerate() {
                let sender = sender.clone();
                thread::spawn(move || {
                    relay(id, stream, &sender);
                    sender.send((id, News::Closed))
                });
            }
        });
        Ok(Sockets { address, news, connections: BTreeMap::new() })
    }

    /// Says whether there may be more to do before any news.
    pub fn poll<B: Board>(&mut self, device: &mut Device<B, impl Flash>, board: &mut B) -> bool {
        let mut is_any_busy = false;
        self.connections.retain(|_, Connection { stream, link, queues, is_closed }| {
            let is_busy = link.poll(device, board, queues);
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

fn relay(id: usize, mut stream: TcpStream, sender: &SyncSender<(usize, News)>) -> Option<()> {
    stream.set_nodelay(true).and(stream.set_write_timeout(Some(WRITE_TIMEOUT))).ok()?;
    sender.send((id, News::Opened(stream.try_clone().ok()?))).ok()?;
    loop {
        let mut bytes = vec![0; 2 * FRAME];
        let count = stream.read(&mut bytes).ok().filter(|&count| count > 0)?;
        bytes.truncate(count);
        sender.send((id, News::Bytes(bytes))).ok()?;
    }
}
