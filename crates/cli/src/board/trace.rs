//! The board's activity as a Value Change Dump.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use vcd::{IdCode, TimescaleUnit, Value, VarType, Writer};

const FIRST_WORD: &[u8] = b"$timescale";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Signal {
    Pin(u16),
    Analog(u16),
    Pwm(u16),
    /// The kind of bus, its port, and what the bytes are.
    Bus(&'static str, u8, &'static str),
}

impl fmt::Display for Signal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Signal::Pin(pin) => write!(out, "pin{pin}"),
            Signal::Analog(pin) => write!(out, "analog{pin}"),
            Signal::Pwm(pin) => write!(out, "pwm{pin}"),
            Signal::Bus(kind, port, line) => write!(out, "{kind}{port}_{line}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// `None` when nothing drives the pin.
    Level(Option<bool>),
    Real(f64),
    Byte(u8),
}

/// The file is whole after each flush, so a run may be interrupted.
pub struct Trace {
    file: BufWriter<File>,
    header_length: u64,
    declared: Vec<(Signal, Reading)>,
    /// Each signal's code, its latest reading, and the time of that.
    latest: HashMap<Signal, (IdCode, Reading, u64)>,
    time: Option<u64>,
    failure: Option<io::Error>,
}

impl Trace {
    /// It replaces only an earlier trace: a slip after `--vcd` must not cost a source file.
    pub fn create(path: &Path) -> io::Result<Trace> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut start = Vec::new();
        Read::by_ref(&mut file).take(FIRST_WORD.len() as u64).read_to_end(&mut start)?;
        if !FIRST_WORD.starts_with(&start) {
            return Err(io::Error::other("it exists and is not a trace of Mote's"));
        }
        let file = File::options().read(true).write(true).truncate(true).open(path)?;
        let (file, declared, latest) = (BufWriter::new(file), Vec::new(), HashMap::new());
        let mut trace =
            Trace { file, header_length: 0, declared, latest, time: None, failure: None };
        trace.rewrite_header()?;
        Ok(trace)
    }

    pub fn record(&mut self, time: u64, signal: Signal, reading: Reading) {
        if self.failure.is_none() {
            self.failure = self.write_change(time, signal, reading).err();
        }
    }

    pub fn flush(&mut self) {
        self.failure = self.failure.take().or_else(|| self.file.flush().err());
    }

    /// Shows that nothing more happened up to this time, and reports the first failure to write.
    pub fn finish(mut self, time: u64) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.write_time(time)?;
        self.file.flush()
    }

    fn write_time(&mut self, time: u64) -> io::Result<u64> {
        if self.time < Some(time) {
            self.time = Some(time);
            Writer::new(&mut self.file).timestamp(time)?;
        }
        Ok(self.time.unwrap_or(time))
    }

    fn write_change(&mut self, time: u64, signal: Signal, reading: Reading) -> io::Result<()> {
        let (code, time) = match self.latest.get(&signal) {
            Some(&(_, last, _)) if last == reading && !matches!(last, Reading::Byte(_)) => {
                return Ok(());
            }
            // A viewer shows one value for each moment, which would hide a quick pulse.
            Some(&(code, _, changed)) => (code, time.max(changed.saturating_add(1))),
            None => {
                self.declared.push((signal, reading));
                (self.rewrite_header()?, time)
            }
        };
        let time = self.write_time(time)?;
        self.latest.insert(signal, (code, reading, time));
        let mut writer = Writer::new(&mut self.file);
        match reading {
            Reading::Level(level) => {
                writer.change_scalar(code, level.map_or(Value::Z, Value::from))
            }
            Reading::Real(number) => writer.change_real(code, number),
            Reading::Byte(byte) => {
                writer.change_vector(code, (0..8).rev().map(|bit| (byte >> bit & 1 == 1).into()))
            }
        }
    }

    /// Signals are declared before any change, but found only as the program runs. So each new one
    /// moves the changes along. This gives the last signal's code.
    fn rewrite_header(&mut self) -> io::Result<IdCode> {
        let (mut text, mut code) = (Vec::new(), IdCode::FIRST);
        let mut header = Writer::new(&mut text);
        header.timescale(1, TimescaleUnit::US)?;
        header.add_module("board")?;
        for (signal, reading) in &self.declared {
            let (kind, width) = match reading {
                Reading::Level(_) => (VarType::Wire, 1),
                Reading::Real(_) => (VarType::Real, 64),
                Reading::Byte(_) => (VarType::Wire, 8),
            };
            code = header.add_var(kind, width, &signal.to_string(), None)?;
        }
        header.upscope()?;
        header.enddefinitions()?;

        let old_length = std::mem::replace(&mut self.header_length, text.len() as u64);
        self.file.seek(SeekFrom::Start(old_length))?;
        self.file.get_mut().read_to_end(&mut text)?;
        self.file.rewind()?;
        self.file.write_all(&text)?;
        Ok(code)
    }
}
