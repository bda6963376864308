//! The kernel on its own, with tests in the place of an engine.

mod churn;
mod memory;
mod scheduling;

use mote_heap::{Block, Error, Header, Layout, Need, Policy, Tag, Word};
use mote_kernel::{App, Board, Event, Index, Kernel, Next, Priority, Resource, Status, Stream};

#[derive(Default)]
struct TestBoard {
    now: u64,
    events: Vec<Event>,
    released: Vec<Resource>,
}

impl Board for TestBoard {
    fn write(&mut self, _: Stream, _: &str) {}

    fn micros(&mut self) -> u64 {
        self.now
    }

    fn entropy(&mut self) -> u32 {
        0
    }

    fn next_event(&mut self) -> Option<Event> {
        self.events.pop()
    }

    fn release(&mut self, resource: Resource) {
        self.released.push(resource);
    }
}

/// A kernel with one app. Each process has one root, for one object of plain words.
struct World<'a> {
    kernel: Kernel<'a>,
    board: TestBoard,
    app: App,
    first: Index,
}

impl<'a> World<'a> {
    /// Its first process is waiting.
    fn new(memory: &'a mut [u64]) -> Self {
        let mut kernel = Kernel::new(memory, Policy::Normal, &[|_, _| {}]).unwrap();
        let app = load(&mut kernel, u32::MAX);
        let first = kernel.first_process(app).unwrap();
        let mut world = World { kernel, board: TestBoard::default(), app, first };
        assert_eq!(world.settle(), Status::Waiting);
        world
    }

    fn spawn(&mut self, quota: u32) -> Result<Index, Error> {
        self.kernel.spawn(self.app, quota, Priority::Normal, 1, Word::ZERO)
    }

    fn next(&mut self) -> Next {
        self.kernel.fuel = 100;
        self.kernel.next(&mut self.board).unwrap()
    }

    fn next_process(&mut self) -> Index {
        match self.next() {
            Next::Run(process) => process,
            other => panic!("{other:?}"),
        }
    }

    /// Has every process that gets a turn wait, until there is something to report.
    fn settle(&mut self) -> Status {
        loop {
            match self.next() {
                Next::Run(process) => self.kernel.wait(process, None).unwrap(),
                Next::Report(status) => return status,
                Next::Done | Next::Finalize(_) => {}
            }
        }
    }

    /// Replaces a process's object with `words` copies of `fill`.
    fn hold(&mut self, process: Index, words: usize, fill: u32) -> Result<(), Error> {
        let need = Need { heap_words: words + 1, stack_slots: 0 };
        self.kernel.make_room(process, need, &mut self.board)?;
        let (mut block, _) = self.kernel.open(process)?;
        let mut heap = block.parts(&[])?.heap;
        let object = heap
            .allocate(Header::new(Layout::Limbs, words), Word(fill))
            .map_err(|_| Error::Full)?;
        heap.set(Block::ROOTS, Word::pointer(Tag::Second, object))?;
        let top = heap.top();
        block.record(top, 0);
        Ok(())
    }

    fn held(&mut self, process: Index) -> Vec<u32> {
        let heap = self.kernel.open(process).unwrap().0.into_heap(&[]).unwrap();
        let object = heap.get(Block::ROOTS).unwrap();
        let words =
            if object.is_pointer() { heap.contents(object.address()).unwrap() } else { &[] };
        words.iter().map(|word| word.0).collect()
    }

    /// Sends the first `words` of the sender's object.
    fn send(&mut self, from: Index, to: Index, words: usize) -> Result<(), Error> {
        self.kernel.admit(to, words)?;
        let object = self.kernel.open(from)?.0.into_heap(&[])?.get(Block::ROOTS)?;
        self.kernel.send(from, to, object.address() + 1, words)
    }
}

fn load(kernel: &mut Kernel, quota: u32) -> App {
    let start = &mut |kernel: &mut Kernel, app| {
        kernel.spawn(app, u32::MAX, Priority::Normal, 1, Word::ZERO)
    };
    kernel.load(quota, 0, start).unwrap()
}
