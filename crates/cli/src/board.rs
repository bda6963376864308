//! The simulated board: this computer's terminal, a clock, and pins and buses that follow a scenario.

mod chip;
mod clock;
mod hardware;
mod scenario;
mod trace;
mod world;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use motevm::io::Hardware;
use motevm::{Board, Stream};

use self::clock::Clock;
use self::scenario::Scenario;
use self::trace::Trace;
use self::world::World;
use crate::error::{Error, check_output, tell};
use crate::files;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "The simulated board")]
pub struct BoardOptions {
    /// A TOML file of timed inputs, and of the replies of chips on the buses
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Let sleeps take no time, and each reduction take a microsecond
    #[arg(long)]
    virtual_time: bool,
    /// Write the activity of the pins and buses as a Value Change Dump
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    /// Copy what the serial ports send to stdout
    #[arg(long)]
    print_serial: bool,
}

pub struct Host {
    world: World,
    options: BoardOptions,
    /// When the scenario ends the run.
    end: Option<u64>,
    /// Those that the clock has accounted for.
    reductions: u64,
    /// How often virtual time's entropy has been drawn.
    draws: u32,
    /// One buffer serves both streams, so their text appears in the order that it was written.
    pending: Vec<u8>,
    stream: Stream,
    /// The first failure to write to stdout, until it is reported.
    failure: Option<io::Error>,
}

impl Host {
    const MOST_PENDING: usize = 1 << 16;
    /// Virtual time moves between slices, so this is how finely a busy program sees it.
    const VIRTUAL_SLICE: u32 = 100;

    pub fn new(options: BoardOptions) -> Result<Self, Error> {
        let scenario = options.scenario.as_deref().map(files::read_toml::<Scenario>);
        let scenario = scenario.transpose()?.unwrap_or_default();
        let create = |path| Trace::create(path).map_err(|error| Error::file("write", path, error));
        let trace = options.vcd.as_deref().map(create).transpose()?;
        let clock =
            if options.virtual_time { Clock::Virtual(0) } else { Clock::Real(Instant::now()) };
        Ok(Host {
            end: scenario.end.map(|time| time.0),
            world: World::new(clock, scenario, trace),
            options,
            reductions: 0,
            draws: 0,
            pending: Vec::new(),
            stream: Stream::Output,
            failure: None,
        })
    }

    pub fn limit_slice(&self, reductions: u32) -> u32 {
        if self.world.clock.is_virtual() { reductions.min(Self::VIRTUAL_SLICE) } else { reductions }
    }

    /// Takes the reductions of the whole run so far.
    pub fn account_for(&mut self, reductions: u64) {
        self.world.clock.spend(reductions - std::mem::replace(&mut self.reductions, reductions));
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some_and(|end| self.world.clock.now() >= end)
    }

    /// Whether anything is still to happen that needs no process.
    pub fn has_future(&self) -> bool {
        self.world.next_change().or(self.end).is_some()
    }

    /// Sleeps until a timer is due or something happens.
    pub fn sleep(&mut self, timer: Option<u64>) {
        self.world.clock.sleep_until(self.next_moment(timer).unwrap_or(0));
    }

    /// How long [`Self::sleep`] would take, for a caller that has something else to wait for too.
    /// Virtual time passes at once.
    pub fn nap(&mut self, timer: Option<u64>) -> Duration {
        let Some(moment) = self.next_moment(timer) else { return Duration::MAX };
        if self.world.clock.is_virtual() {
            self.world.clock.sleep_until(moment);
        }
        Duration::from_micros(moment.saturating_sub(self.world.clock.now()))
    }

    fn next_moment(&self, timer: Option<u64>) -> Option<u64> {
        [timer, self.world.next_change(), self.end].into_iter().flatten().min()
    }

    pub fn has_open_devices(&self) -> bool {
        !self.world.open.is_empty()
    }

    /// They come to a serial port from outside the scenario.
    pub fn receive_serial(&mut self, port: u8, bytes: Vec<u8>) {
        self.world.receive(port, bytes);
    }

    /// What the serial ports have sent since this was last called, each byte with its port.
    pub fn overhear_serial(&mut self) -> Vec<(u8, u8)> {
        self.world.overheard.replace(Vec::new()).unwrap_or_default()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.take_serial();
        self.write_pending();
        self.world.trace.iter_mut().for_each(Trace::flush);
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Completes the serial ports' output and the trace.
    pub fn finish(mut self) -> Result<(), Error> {
        let now = self.world.catch_up();
        if !self.has_ended() {
            self.world.drain();
        }
        check_output(self.flush())?;
        let Some((trace, path)) = self.world.trace.zip(self.options.vcd) else { return Ok(()) };
        let failed = |error| Error::Failed(format!("cannot write {}: {error}", path.display()));
        trace.finish(now).map_err(failed)
    }

    fn take_serial(&mut self) {
        let bytes = std::mem::take(&mut self.world.transmitted);
        if self.options.print_serial && !bytes.is_empty() {
            self.append(Stream::Output, &bytes);
        }
    }

    fn append(&mut self, stream: Stream, bytes: &[u8]) {
        if stream != self.stream || self.pending.len() >= Self::MOST_PENDING {
            self.write_pending();
        }
        self.stream = stream;
        self.pending.extend(bytes);
    }

    fn write_pending(&mut self) {
        match self.stream {
            _ if self.pending.is_empty() => {}
            Stream::Errors => tell(String::from_utf8_lossy(&self.pending)),
            Stream::Output => {
                let mut stdout = io::stdout().lock();
                let written = stdout.write_all(&self.pending).and(stdout.flush());
                self.failure = self.failure.take().or(written.err());
            }
        }
        self.pending.clear();
    }
}

impl Board for Host {
    fn write(&mut self, stream: Stream, text: &str) {
        self.take_serial();
        self.append(stream, text.as_bytes());
    }

    fn micros(&mut self) -> u64 {
        self.world.clock.now()
    }

    fn unix_millis(&mut self) -> i64 {
        match self.world.clock {
            Clock::Virtual(now) => (now / 1000) as i64,
            Clock::Real(_) => {
                SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
            }
        }
    }

    fn entropy(&mut self) -> u32 {
        if self.world.clock.is_virtual() {
            self.draws = self.draws.wrapping_add(1);
            return BuildHasherDefault::<DefaultHasher>::new().hash_one(self.draws) as u32;
        }
        RandomState::new().hash_one(()) as u32
    }

    fn secret_bits(&mut self) -> Option<u32> {
        getrandom::u32().ok()
    }

    fn hardware(&mut self) -> Option<&mut dyn Hardware> {
        Some(&mut self.world)
    }
}
