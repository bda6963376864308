//! The simulated board: this computer's terminal and clocks.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use motevm::{Board, Stream};

use crate::error::tell;

pub struct Host {
    started: Instant,
    /// One buffer serves both streams, so their text appears in the order that it was written.
    pending: String,
    stream: Stream,
    /// The first failure to write to stdout, until it is reported.
    failure: Option<io::Error>,
}

impl Host {
    const MOST_PENDING: usize = 1 << 16;

    pub fn new() -> Self {
        let (started, pending) = (Instant::now(), String::new());
        Host { started, pending, stream: Stream::Output, failure: None }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.write_pending();
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn sleep_until(&mut self, micros: u64) {
        thread::sleep(Duration::from_micros(micros.saturating_sub(self.micros())));
    }

    fn write_pending(&mut self) {
        match self.stream {
            _ if self.pending.is_empty() => {}
            Stream::Errors => tell(&self.pending),
            Stream::Output => {
                let mut stdout = io::stdout().lock();
                let written = stdout.write_all(self.pending.as_bytes()).and(stdout.flush());
                self.failure = self.failure.take().or(written.err());
            }
        }
        self.pending.clear();
    }
}

impl Board for Host {
    fn write(&mut self, stream: Stream, text: &str) {
        if stream != self.stream || self.pending.len() >= Self::MOST_PENDING {
            self.write_pending();
        }
        self.stream = stream;
        self.pending.push_str(text);
    }

    fn micros(&mut self) -> u64 {
        self.started.elapsed().as_micros() as u64
    }

    fn unix_millis(&mut self) -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
    }

    fn entropy(&mut self) -> u32 {
        RandomState::new().hash_one(()) as u32
    }
}
