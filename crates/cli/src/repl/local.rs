//! A far end on this computer: the simulated board, with a store that lasts as long as the command.

use std::time::Duration;

use motevm::io::Hardware;
use motevm::{App, Board, Options, Profile, Status, Stream, Vm};

use super::{Activity, FarEnd};
use crate::board::{BoardOptions, Host};
use crate::error::Error;
use crate::scratch_store::ScratchStore;

const SLICE: u32 = 100_000;

pub struct Local<'a> {
    vm: Vm<'a, Overheard>,
    board: Overheard,
    app: Option<App>,
    store: ScratchStore,
    size: usize,
}

fn out_of_memory(size: usize) -> Error {
    Error::Failed(format!("out of memory in {size} bytes"))
}

impl<'a> Local<'a> {
    pub fn new(memory: &'a mut [u64], profile: Profile) -> Result<Self, Error> {
        let (size, options) =
            (size_of_val(memory), Options::default().profile(profile).store(true));
        let vm = Vm::new(memory, options).map_err(|_| out_of_memory(size))?;
        let board = Overheard { host: Host::new(BoardOptions::default())?, output: String::new() };
        Ok(Local { vm, board, app: None, store: ScratchStore::new(None), size })
    }

    /// Steps until nothing can run, and says whether no app has ended meanwhile.
    fn settle(&mut self) -> bool {
        loop {
            match self.vm.step(&mut self.board, SLICE) {
                Status::Ready => {}
                status => return !matches!(status, Status::Ended(..)),
            }
        }
    }
}

impl FarEnd for Local<'_> {
    fn start(&mut self, package: &[u8]) -> Result<(), Error> {
        if let Some(app) = self.app.take() {
            self.vm.unload(app);
            self.settle();
        }
        self.app = self.vm.load(Vec::leak(package.to_vec())).ok();
        (self.app.is_some() && self.settle()).then_some(()).ok_or_else(|| out_of_memory(self.size))
    }

    fn post(&mut self, plain_data: &[u8]) -> Result<bool, Error> {
        Ok(self.app.is_some_and(|app| self.vm.post(app, plain_data).is_ok()))
    }

    fn poll(&mut self, output: &mut String, patience: Duration) -> Result<Activity, Error> {
        let status = self.vm.step(&mut self.board, SLICE);
        self.store.serve(&mut self.vm);
        let Overheard { host, output: written } = &mut self.board;
        let deadline =
            host.micros() + if written.is_empty() { patience.as_micros() as u64 } else { 0 };
        output.extend(written.drain(..));
        match status {
            Status::Ready => {}
            Status::Sleeping { until } => host.sleep(Some(until.min(deadline))),
            Status::Waiting if host.has_future() => host.sleep(Some(deadline)),
            Status::Waiting => return Ok(Activity::Stuck),
            Status::Ended(_, Ok(())) => return Ok(Activity::Ended("normal".into())),
            Status::Ended(..) => return Ok(Activity::Ended(self.vm.error().into())),
        }
        Ok(Activity::Running)
    }
}

/// The simulated board, with its output kept back.
struct Overheard {
    host: Host,
    output: String,
}

impl Board for Overheard {
    fn write(&mut self, _: Stream, text: &str) {
        self.output += text;
    }

    fn micros(&mut self) -> u64 {
        self.host.micros()
    }

    fn unix_millis(&mut self) -> i64 {
        self.host.unix_millis()
    }

    fn entropy(&mut self) -> u32 {
        self.host.entropy()
    }

    fn hardware(&mut self) -> Option<&mut dyn Hardware> {
        self.host.hardware()
    }
}
