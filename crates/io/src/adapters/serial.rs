use core::mem;

use embedded_io::{Error as _, ErrorKind, Read, ReadReady, Write, WriteReady};

use super::{Configure, require};
use crate::{Command, Device, Error, Hardware, Query, Result, SerialSettings, Settings};

const MOST_DISCARDED: usize = 4096;

/// A serial port, with a queue of `N` bytes each way: apps are told how many bytes they can move,
/// and embedded-io says only whether they can move any. Each poll moves what the port allows.
pub struct Serial<T, const N: usize = 64> {
    device: Device,
    port: T,
    configure: Configure<T, SerialSettings>,
    input: Queue<N>,
    output: Queue<N>,
    is_open: bool,
    is_disconnected: bool,
    has_news: bool,
}

impl<T> Serial<T> {
    pub fn new(number: u8, port: T) -> Self {
        Self::with_queues(number, port)
    }
}

impl<T, const N: usize> Serial<T, N> {
    /// For another size than the default: `Serial::<_, 256>::with_queues(0, uart)`.
    pub fn with_queues(number: u8, port: T) -> Self {
        Serial {
            device: Device::Serial { port: number },
            port,
            configure: |_, _| Ok(()),
            input: Queue::EMPTY,
            output: Queue::EMPTY,
            is_open: false,
            is_disconnected: false,
            has_news: false,
        }
    }

    pub fn on_open(self, configure: Configure<T, SerialSettings>) -> Self {
        Serial { configure, ..self }
    }

    /// For what embedded-io cannot do with it, such as clearing its interrupt.
    pub fn port(&mut self) -> &mut T {
        &mut self.port
    }

    /// While it is, the firmware should not sleep past the port's next interrupt.
    pub fn is_sending(&self) -> bool {
        self.output.length > 0 && !self.is_disconnected
    }
}

impl<T: Read + ReadReady + Write + WriteReady, const N: usize> Serial<T, N> {
    fn receive(&mut self) -> core::result::Result<(), ErrorKind> {
        while self.is_open
            && self.input.room() > 0
            && self.port.read_ready().map_err(|error| error.kind())?
        {
            match self.port.read(self.input.free()).map_err(|error| error.kind())? {
                0 => return Err(ErrorKind::NotConnected),
                count => self.input.length += count,
            }
            self.has_news = true;
        }
        Ok(())
    }

    fn send(&mut self) -> core::result::Result<(), ErrorKind> {
        while self.output.length > 0 && self.port.write_ready().map_err(|error| error.kind())? {
            match self.port.write(self.output.filled()).map_err(|error| error.kind())? {
                0 => break,
                count => self.output.remove(count),
            }
            self.has_news = true;
        }
        Ok(())
    }

    /// The port may have a queue of its own, whose bytes are as stale as ours.
    fn discard_input(&mut self) {
        // A sender that never pauses must not keep the scheduler waiting.
        for _ in 0..MOST_DISCARDED.div_ceil(N.max(1)) {
            self.input.length = 0;
            self.pump();
            if self.input.length == 0 {
                break;
            }
        }
        self.input.length = 0;
    }

    fn pump(&mut self) {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, NotConnected};
        // Any other error, such as noise or an overrun, costs some bytes and leaves the line usable.
        let is_final = |outcome| {
            matches!(outcome, Err(BrokenPipe | ConnectionAborted | ConnectionReset | NotConnected))
        };
        if !self.is_disconnected && (is_final(self.receive()) || is_final(self.send())) {
            (self.is_disconnected, self.has_news) = (true, true);
        }
    }
}

impl<T: Read + ReadReady + Write + WriteReady, const N: usize> Hardware for Serial<T, N> {
    fn open(&mut self, device: Device, settings: &Settings) -> Result {
        require(device, self.device)?;
        let Settings::Serial(settings) = settings else { return Err(Error::Unsupported) };
        (self.configure)(&mut self.port, settings)?;
        if mem::take(&mut self.is_disconnected) {
            self.output.length = 0;
        }
        (self.is_open, self.has_news) = (true, false);
        Ok(())
    }

    /// What was written is still sent.
    fn close(&mut self, device: Device) {
        if device == self.device {
            (self.is_open, self.input.length) = (false, 0);
        }
    }

    fn query(&mut self, device: Device, query: Query) -> Result<u32> {
        require(device, self.device)?;
        self.pump();
        match query {
            Query::Readable if self.input.length > 0 => Ok(self.input.length as u32),
            Query::Readable | Query::Writable if self.is_disconnected => Err(Error::Failed),
            Query::Readable => Ok(0),
            Query::Writable => Ok(self.output.room() as u32),
            _ => Err(Error::Unsupported),
        }
    }

    fn command(&mut self, device: Device, command: Command) -> Result {
        require(device, self.device)?;
        match command {
            Command::DiscardInput => self.discard_input(),
            Command::DiscardOutput => (self.output.length, self.has_news) = (0, true),
            _ => return Err(Error::Unsupported),
        }
        Ok(())
    }

    fn transfer(&mut self, device: Device, write: &[u8], read: &mut [u8]) -> Result {
        require(device, self.device)?;
        let room = self.output.free().get_mut(..write.len());
        let (room, received) =
            room.zip(self.input.filled().get(..read.len())).ok_or(Error::Busy)?;
        room.copy_from_slice(write);
        read.copy_from_slice(received);
        self.output.length += write.len();
        self.input.remove(read.len());
        self.pump();
        Ok(())
    }

    fn poll(&mut self) -> Option<Device> {
        self.pump();
        (mem::take(&mut self.has_news) && self.is_open).then_some(self.device)
    }
}

/// Its bytes are kept at the front, so that each end is one slice.
struct Queue<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Queue<N> {
    const EMPTY: Self = Queue { bytes: [0; N], length: 0 };

    fn room(&self) -> usize {
        N.saturating_sub(self.length)
    }

    fn filled(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }

    fn free(&mut self) -> &mut [u8] {
        self.bytes.get_mut(self.length..).unwrap_or_default()
    }

    fn remove(&mut self, count: usize) {
        let end = self.length.min(N);
        let start = count.min(end);
        self.bytes.copy_within(start..end, 0);
        self.length = end - start;
    }
}
