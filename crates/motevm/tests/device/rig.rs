use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;

use mote_link::client::{self, Client};
use mote_link::log::{Reader, Source};
use mote_store::testing::Unreliable;
use motevm::device::{Cause, Device, Link, Phase, Refusal, Settings};
use motevm::io::{Hardware, Serial};
use motevm::{Board, Status, Stream};

use crate::key;

pub type Flash = Unreliable<1024, 4>;
pub const PACKAGE_PAGES: usize = 16;

pub struct Bench {
    pub output: String,
    pub now: u64,
    pub ports: [Serial<Wires>; 4],
    /// For secrets. There is none at first.
    pub noise: Option<fastrand::Rng>,
}

impl Bench {
    fn new() -> Self {
        let ports = [0, 1, 2, 3].map(|number| Serial::new(number, Wires::default()));
        Bench { output: String::new(), now: 0, ports, noise: None }
    }
}

impl Board for Bench {
    fn write(&mut self, _: Stream, text: &str) {
        self.output += text;
    }

    fn micros(&mut self) -> u64 {
        self.now
    }

    /// The worst that a board can have.
    fn entropy(&mut self) -> u32 {
        1
    }

    fn secret_bits(&mut self) -> Option<u32> {
        self.noise.as_mut().map(|noise| noise.u32(..))
    }

    fn hardware(&mut self) -> Option<&mut dyn Hardware> {
        Some(&mut self.ports)
    }
}

#[derive(Default)]
pub struct Wires {
    pub to_device: VecDeque<u8>,
    pub from_device: VecDeque<u8>,
}

impl embedded_io::ErrorType for Wires {
    type Error = Infallible;
}

impl embedded_io::ReadReady for Wires {
    fn read_ready(&mut self) -> Result<bool, Infallible> {
        Ok(!self.to_device.is_empty())
    }
}

impl embedded_io::Read for Wires {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Infallible> {
        Ok(io::Read::read(&mut self.to_device, buffer).unwrap())
    }
}

/// It has little room, as a UART does.
impl embedded_io::WriteReady for Wires {
    fn write_ready(&mut self) -> Result<bool, Infallible> {
        Ok(self.from_device.len() < 100)
    }
}

impl embedded_io::Write for Wires {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.from_device.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// A device at the end of a line. Reading from the line runs it.
pub struct Chip {
    pub device: Device<'static, Bench, Flash>,
    pub board: Bench,
    pub link: Link,
    pub wires: Wires,
    pub settings: Settings<'static>,
    /// Each write to the line.
    pub sent: Vec<Vec<u8>>,
    /// What the line makes of each byte, either way.
    pub noise: Box<dyn FnMut(u8) -> Vec<u8>>,
}

pub fn settings() -> Settings<'static> {
    let mut settings = Settings::new(
        vec![key(9).public(), key(1).public()].leak(),
        "digital i2c:0x48 send receive",
    );
    settings.apps = 4;
    settings
}

impl Chip {
    pub fn new(flash: Flash, settings: Settings<'static>) -> Self {
        Chip::with_memory(32 << 10, flash, settings)
    }

    pub fn with_memory(bytes: usize, flash: Flash, settings: Settings<'static>) -> Self {
        let device = Device::new(vec![u64::MAX; bytes / 8].leak(), flash, settings).unwrap();
        let (board, wires, noise) = (Bench::new(), Wires::default(), Box::new(|byte| vec![byte]));
        Chip { device, board, link: Link::new(), wires, settings, sent: Vec::new(), noise }
    }

    pub fn blank() -> Self {
        Chip::new(Flash::new(4 + PACKAGE_PAGES), settings())
    }

    pub fn reset(&mut self) {
        *self = Chip::new(self.device.flash().restored(), self.settings);
    }

    /// Gives the time until which it may sleep, if it may. Each step takes 100 µs.
    pub fn step(&mut self) -> Option<u64> {
        self.board.now += 100;
        let is_busy = self.link.poll(&mut self.device, &mut self.board, &mut self.wires);
        match self.device.step(&mut self.board, 500) {
            Status::Sleeping { until } if !is_busy => Some(until),
            Status::Waiting if !is_busy => Some(u64::MAX),
            _ => None,
        }
    }

    /// Gives what the apps have written since it was last called.
    pub fn run_for(&mut self, millis: u64) -> String {
        let end = self.board.now + 1000 * millis;
        while self.board.now < end {
            self.board.now = self.step().unwrap_or(0).min(end).max(self.board.now);
        }
        std::mem::take(&mut self.board.output)
    }
}

impl io::Write for Chip {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sent.push(bytes.into());
        self.wires.to_device.extend(bytes.iter().flat_map(|&byte| (self.noise)(byte)));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl io::Read for Chip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for _ in 0..3000 {
            let is_idle = self.step().is_some();
            let bytes = Vec::from_iter(self.wires.from_device.drain(..).flat_map(&mut self.noise));
            if !bytes.is_empty() {
                return io::Read::read(&mut &*bytes, buffer);
            } else if is_idle {
                break;
            }
        }
        Err(io::ErrorKind::TimedOut.into())
    }
}

pub struct Rig {
    pub client: Client<Chip>,
    position: u32,
    reader: Reader,
}

impl Rig {
    pub fn new() -> Self {
        Rig::on(Chip::blank())
    }

    pub fn on(chip: Chip) -> Self {
        Rig {
            client: Client::connect(chip, Some(key(1))).unwrap(),
            position: 0,
            reader: Reader::default(),
        }
    }

    pub fn chip(&mut self) -> &mut Chip {
        self.client.line()
    }

    pub fn reset(&mut self) {
        let chip = self.chip();
        *self = Rig::on(Chip::new(chip.device.flash().restored(), chip.settings));
    }

    #[track_caller]
    pub fn install(&mut self, package: &[u8]) {
        self.client.install(package, drop).unwrap();
    }

    #[track_caller]
    pub fn refusal(&mut self, package: &[u8]) -> Refusal {
        match self.client.install(package, drop) {
            Err(client::Error::Refused(refusal)) => refusal,
            other => panic!("{other:?}"),
        }
    }

    /// Each app's name, major version, previous one and phase.
    pub fn apps(&mut self) -> Vec<(String, u16, Option<u16>, Phase)> {
        let row = |client::App { name, report, .. }| {
            let previous = (report.has_previous != 0).then_some(report.previous_version[0]);
            (name, report.version[0], previous, report.phase)
        };
        self.client.apps().unwrap().into_iter().map(row).collect()
    }

    /// The lines since it was last called, as `app: text`, or `app! text` from the manager.
    pub fn log(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            let (start, bytes) = self.client.log(self.position).unwrap();
            if start != self.position {
                lines.push("lost".to_owned());
                self.reader.flush();
            }
            if bytes.is_empty() {
                return lines;
            }
            self.position = start + bytes.len() as u32;
            lines.extend(self.reader.read(&bytes).iter().map(|line| {
                let mark = if line.source == Source::Manager { '!' } else { ':' };
                format!("{}{mark} {}", line.app, line.text)
            }));
        }
    }
}

#[track_caller]
pub fn cause<T: std::fmt::Debug>(outcome: client::Result<T>) -> Cause {
    outcome.unwrap_err().cause().unwrap()
}

pub fn running(name: &str, major: u16, previous: Option<u16>) -> (String, u16, Option<u16>, Phase) {
    (name.into(), major, previous, Phase::RUNNING)
}
