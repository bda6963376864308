//! Many processes come and go.

use mote_heap::Error;
use mote_kernel::{Foreign, Index, Pid, Reason, Resource, Status, Tie};

use crate::World;

/// No process's words look like the kernel's own.
const MARK: u32 = 0xa5a5_0000;

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

struct Worker {
    pid: Pid,
    words: usize,
    fill: u32,
}

/// The most words that the first process can hold.
fn largest_object(world: &mut World) -> usize {
    let sizes: Vec<_> = (0..1 << 15).collect();
    sizes.partition_point(|&words| {
        world.hold(world.first, 0, 0).unwrap();
        world.hold(world.first, words, 0).is_ok()
    })
}

#[test]
fn a_million_lives_leave_the_arena_as_they_found_it() {
    let mut memory = vec![0; 8192];
    let mut world = World::new(&mut memory);
    let largest = largest_object(&mut world);
    let overhead = |world: &mut World| {
        world.kernel.bytes_in_use() - 8 * world.kernel.open(world.first).unwrap().0.size()
    };
    let before = overhead(&mut world);
    world.hold(world.first, 0, 0).unwrap();

    let (mut random, mut workers, mut lives) = (Random(1), Vec::<Worker>::new(), 0);
    let mut refusals = 0;
    while lives < 1_000_000 {
        if workers.len() > random.below(48) {
            let Worker { pid, words, fill } = workers.swap_remove(random.below(workers.len()));
            if let Some(process) = world.kernel.find(pid) {
                assert_eq!(world.held(process), vec![fill; words]);
                let reason = if random.below(8) == 0 { Reason::KILLED } else { Reason::NORMAL };
                world.kernel.end(process, reason).unwrap();
            }
            assert_eq!(world.settle(), Status::Waiting);
            assert_eq!(world.kernel.find(pid), None);
            continue;
        }
        let Ok(process) = world.spawn(u32::MAX) else { continue };
        lives += 1;
        let mut worker = Worker { pid: world.kernel.pid(process).unwrap(), words: 0, fill: 0 };
        for _ in 0..2 {
            let scale = random.below(12);
            let (words, fill) = (random.below(2 << scale), MARK | random.below(1 << 16) as u32);
            match world.hold(process, words, fill) {
                Ok(()) => (worker.words, worker.fill) = (words, fill),
                Err(error) => refusals += usize::from(Some(error) == Some(Error::Full)),
            }
        }
        let other = workers.get(random.below(48)).map(|other| other.pid);
        entangle(&mut world, process, other, worker.words, &mut random);
        workers.push(worker);
    }
    assert!(refusals > 100, "memory was never short");
    for Worker { pid, .. } in workers {
        world
            .kernel
            .find(pid)
            .into_iter()
            .for_each(|it| world.kernel.end(it, Reason::NORMAL).unwrap());
    }
    assert_eq!(world.settle(), Status::Waiting);

    assert_eq!((world.kernel.process_count(), overhead(&mut world)), (1, before));
    let is_marked =
        |slot: &u64| [*slot as u32, (*slot >> 32) as u32].iter().any(|word| word & !0xffff == MARK);
    assert!(!world.kernel.with_scratch(|scratch| scratch.iter().any(is_marked)));
    assert_eq!(largest_object(&mut world), largest);
}

/// Gives a process some of each thing that it can have outside its block.
fn entangle(
    world: &mut World,
    process: Index,
    other: Option<Pid>,
    words: usize,
    random: &mut Random,
) {
    let peer = other.and_then(|other| world.kernel.find(other));
    let outcome = match (random.below(8), other.zip(peer)) {
        (0, Some((other, _))) => world.kernel.tie(process, other, Tie::Link).map(drop),
        (1, Some((other, _))) => world.kernel.tie(process, other, Tie::Monitor).map(drop),
        (2, Some((_, peer))) if words > 0 => world.send(process, peer, words.min(40)),
        (3, _) => world.kernel.register(process, &random.below(20).to_string()).map(drop),
        (4, _) => world.kernel.add_foreign(process, Foreign { token: 1, class: 2 }),
        (5, _) => world
            .kernel
            .claim(process, Resource(random.below(9) as u32), &mut world.board)
            .map(drop),
        _ => Ok(()),
    };
    assert_ne!(outcome, Err(Error::Fault));
}

#[test]
fn what_a_process_held_is_zeroed_wherever_it_has_been() {
    let mut memory = vec![0; 4096];
    let mut world = World::new(&mut memory);
    let processes = [(); 3].map(|()| world.spawn(u32::MAX).unwrap());
    for words in [10, 400, 30, 1500, 700] {
        for process in processes {
            world.hold(process, words, MARK).unwrap();
            world.send(process, processes[0], words.min(100)).unwrap();
        }
    }
    processes.into_iter().for_each(|it| world.kernel.end(it, Reason::NORMAL).unwrap());
    assert_eq!(world.settle(), Status::Waiting);
    assert!(!bytemuck::must_cast_slice::<_, u32>(&memory).contains(&MARK));
}
