//! A machine with two apps in it, and all that is outside the machine.

use std::collections::BTreeMap;
use std::ops::Bound;

use mote_package::Engine;
use motevm::{App, DataRequest, Failure, Options, Status, Vm};

use crate::support::Recorder;

const SLICE: u32 = 1000;

#[derive(Clone, Default)]
pub struct Outside {
    pub board: Recorder,
    store: BTreeMap<Vec<u8>, Vec<u8>>,
    /// How the subject's first process ended, and the text of that.
    pub ending: Option<(Result<(), Failure>, String)>,
}

pub struct World<'a> {
    pub vm: Vm<'a, Recorder>,
    pub outside: Outside,
    pub subject: App,
    pub neighbour: App,
    /// What is in use without either of them.
    pub empty_bytes: usize,
    /// Whether work takes time, as well as sleep.
    pub has_running_clock: bool,
}

impl<'a> World<'a> {
    /// The neighbour has run until it waits, and the subject is about to start.
    pub fn new(
        memory: &'a mut [u64],
        stress: bool,
        neighbour: &'a [u8],
        subject: &'a [u8],
    ) -> Self {
        let mut vm = Vm::new(memory, Options::default().store(true).stress(stress)).unwrap();
        let (empty_bytes, neighbour) = (vm.bytes_in_use(), vm.load(neighbour).unwrap());
        while vm.step(&mut Recorder::default(), SLICE) == Status::Ready {}
        // The scripts expect a clock that stands still, and the Erlang programs a real one.
        let has_running_clock =
            motevm::verify(subject, &mut [0; 512]).unwrap().manifest().engine == Engine::Erlang;
        let subject = vm.load(subject).unwrap();
        vm.famine().app = Some(subject);
        World {
            vm,
            outside: Outside::default(),
            subject,
            neighbour,
            empty_bytes,
            has_running_clock,
        }
    }

    pub fn copy_to<'c>(&self, memory: &'c mut [u64]) -> World<'c>
    where
        'a: 'c,
    {
        let vm = self.vm.copy_to(memory).expect("the memories are the same size");
        World { vm, outside: self.outside.clone(), ..*self }
    }

    /// Says whether there may be more to do.
    pub fn step(&mut self, reductions: u32) -> bool {
        let Outside { board, store, ending } = &mut self.outside;
        let status = self.vm.step(board, reductions);
        if let Some((_, request)) = self.vm.data_request() {
            let answer = answer(store, request);
            self.vm.answer(Ok(answer.as_deref()));
        }
        match status {
            Status::Sleeping { until } => board.now = board.now.max(until),
            Status::Ended(app, outcome) if app == self.subject => {
                *ending = Some((outcome, outcome.map_or(self.vm.error(), |()| "").to_owned()));
            }
            _ if self.has_running_clock => board.now += u64::from(reductions).div_ceil(100),
            _ => {}
        }
        status != Status::Waiting
    }

    /// Runs until it is done or every process waits, and says whether `most` reductions were enough.
    #[must_use]
    pub fn run(&mut self, most: u64, is_done: impl Fn(&Outside) -> bool) -> bool {
        let end = self.vm.statistics().reductions + most;
        while !is_done(&self.outside) && self.step(SLICE) {
            if self.vm.statistics().reductions > end {
                return false;
            }
        }
        true
    }

    /// Gives the steps that it took, unless the subject ends first.
    pub fn reach_refusal(&mut self) -> Option<u64> {
        let mut steps = 0;
        while !self.vm.famine().has_begun() {
            steps += 1;
            (self.outside.ending.is_none() && self.step(1)).then_some(())?;
        }
        Some(steps)
    }
}

fn answer(store: &mut BTreeMap<Vec<u8>, Vec<u8>>, request: DataRequest) -> Option<Vec<u8>> {
    match request {
        DataRequest::Get { key } => store.get(key).cloned(),
        DataRequest::Set { key, value } => store.insert(key.into(), value.into()).and(None),
        DataRequest::Remove { key } => store.remove(key).and(None),
        DataRequest::KeyAfter { key } => {
            let mut later = store.range::<[u8], _>((Bound::Excluded(key), Bound::Unbounded));
            later.next().map(|(key, _)| key.clone())
        }
    }
}
