//! A device with two well-behaved apps.

use std::sync::LazyLock;

use mote_package::{Engine, Manifest};
use mote_store::testing::Unreliable;
use motevm::device::{CardSizes, Cause, Device, Outcome, Phase, Settings, Slot};
use motevm::{Options, Status};

use crate::bench::Bench;
use crate::seeds;

pub const PAGE: usize = 1024;
pub type Flash = Unreliable<PAGE, 4>;

pub const CARD_PAGES: usize = 10;
const MEMORY: usize = 128 << 10;
const SLICE: u32 = 500;
const STEP_MICROS: u64 = 10_000;
/// The steps within which a device must do what it is asked, or it is stuck.
const PATIENCE: usize = 20_000;

/// The names of the well-behaved apps, whose sources are in `apps/`.
pub const NEIGHBOURS: [&str; 2] = ["neighbour", "vault"];
const VAULT: &[u8] = b"\xf0safe";
/// What starts each line that the neighbour prints.
const MARK: &str = "the neighbour says ";

pub struct Chip<'a> {
    pub device: Device<'a, Bench, Flash>,
    pub board: Bench,
    /// How often the neighbours have been visited.
    visits: u8,
}

pub fn memory() -> Vec<u64> {
    vec![0; MEMORY / size_of::<u64>()]
}

/// It trusts anyone, and grants everything.
pub fn settings(options: Options) -> Settings<'static> {
    let mut settings = Settings::new(&[], "*");
    (settings.apps, settings.options) = (4, options);
    (settings.card_pages, settings.card) = (CARD_PAGES as u16, CardSizes::new(3072, 2048));
    settings.card_seconds = 1;
    settings
}

/// A flash of so many pages, with the neighbours in it.
pub fn furnished(pages: usize) -> Flash {
    static PACKAGES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
        let [neighbour, vault] = NEIGHBOURS;
        let (quota, storage) = (8192.try_into().ok(), 256.try_into().ok());
        let manifest = Manifest { quota, storage, ..Manifest::new(neighbour, Engine::JavaScript) };
        let script = seeds::javascript(&seeds::app("neighbour.js"), manifest);
        let files = seeds::java_files(&seeds::app("vault"));
        [script.unwrap(), seeds::applet(vault, files, VAULT).unwrap()]
    });
    let memory = &mut memory();
    let mut chip = Chip::boot(memory, Flash::new(pages), settings(Options::default())).unwrap();
    for package in &*PACKAGES {
        chip.install(package).unwrap();
    }
    chip.settle();
    chip.device.flash().restored()
}

impl<'a> Chip<'a> {
    pub fn boot(memory: &'a mut [u64], flash: Flash, settings: Settings<'a>) -> Option<Self> {
        let device = Device::new(memory, flash, settings).ok()?;
        Some(Chip { device, board: Bench::default(), visits: 0 })
    }

    pub fn step(&mut self) -> Status {
        self.board.now += STEP_MICROS;
        self.device.step(&mut self.board, SLICE)
    }

    /// Steps until nothing is ready to run.
    #[track_caller]
    pub fn settle(&mut self) {
        self.until(|chip| (chip.step() != Status::Ready).then_some(()));
    }

    #[track_caller]
    pub fn until<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> T {
        for _ in 0..PATIENCE {
            match attempt(self) {
                Some(done) => return done,
                None => _ = self.step(),
            }
        }
        panic!("the device is stuck, having printed {:?}", self.board.output.get(..500));
    }

    /// Repeats a request for as long as the device is busy.
    #[track_caller]
    pub fn ask<T>(
        &mut self,
        mut request: impl FnMut(&mut Device<'a, Bench, Flash>) -> Outcome<T>,
    ) -> Outcome<T> {
        self.until(|chip| Some(request(&mut chip.device)).filter(|it| !is_busy(it)))
    }

    pub fn install(&mut self, mut package: &[u8]) -> Outcome<Slot> {
        self.ask(|device| device.begin_install(package.len() as u32))?;
        while !package.is_empty() {
            package = &package[self.ask(|device| device.feed(package))?..];
        }
        self.ask(Device::finish_install)
    }

    /// Gives none for an app that has crashed, or is gone.
    pub fn phase(&mut self, slot: Slot) -> Option<Phase> {
        let report = self.ask(|device| device.app_report(slot)).ok()?;
        (report.crashes == 0).then_some(report.phase)
    }

    pub fn post(&mut self, name: &str, plain_data: &[u8]) -> Option<()> {
        let app = self.device.app(name)?;
        self.device.enter(|vm| vm.post(app, plain_data)).ok()
    }

    /// Gives the card's response, or resets it if that takes more than so many steps.
    pub fn transmit(&mut self, command: &[u8], steps: usize) -> Option<Vec<u8>> {
        self.ask(|device| device.send_to_card(command)).ok()?;
        for _ in 0..steps {
            _ = self.step();
            if let Ok(response) = self.device.card_response() {
                return Some(response.into());
            }
        }
        self.device.reset_card();
        None
    }

    pub fn select(&mut self, aid: &[u8], steps: usize) -> bool {
        let command = [&[0, 0xa4, 4, 0, aid.len() as u8], aid].concat();
        self.transmit(&command, steps).is_some_and(|it| it.ends_with(&[0x90, 0]))
    }

    /// Has each neighbour do a round of its work, and panics unless it says what it would alone.
    pub fn visit_neighbours(&mut self) {
        self.visits += 1;
        let visit = self.visits;

        self.until(|chip| chip.post(NEIGHBOURS[0], &[0x18, visit]));
        let lines = self.until(|chip| {
            let lines = chip.board.output.split(MARK).skip(1).filter_map(|it| it.split_once('\n'));
            let lines = Vec::from_iter(lines.map(|(line, _)| line.to_owned()));
            (lines.len() >= usize::from(visit)).then_some(lines)
        });
        let line = |it: u8| {
            format!(
                "{it} {} {}",
                it - 1,
                Vec::from_iter((1..=it).map(|n| format!("{n}:{n}.5"))).join(",")
            )
        };
        assert_eq!(lines, Vec::from_iter((1..=visit).map(line)));

        self.device.reset_card();
        assert!(self.select(VAULT, PATIENCE), "the vault cannot be selected");
        let response = self.transmit(&[0x80, 1, 0, 0], PATIENCE);
        assert_eq!(response, Some([b"secret", &[visit, 1, 0x90, 0][..]].concat()));
        self.device.reset_card();
    }
}

fn is_busy<T>(outcome: &Outcome<T>) -> bool {
    outcome.as_ref().is_err_and(|refusal| refusal.cause == Cause::Busy)
}
