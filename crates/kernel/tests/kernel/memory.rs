//! Quotas, and who pays when memory runs out.

use mote_heap::{Block, Error};
use mote_kernel::{App, Failure, Foreign, Message, Pid, Reason, Status, Tie};

use crate::{World, load};

#[test]
fn a_block_grows_to_its_quota_and_shrinks_again() {
    let mut memory = vec![0; 1 << 14];
    let mut world = World::new(&mut memory);
    let process = world.spawn(8000).unwrap();
    let size = |world: &mut World| 8 * world.kernel.open(process).unwrap().0.size();
    world.hold(process, 1800, 7).unwrap();
    assert_eq!(size(&mut world), 8000);
    assert_eq!(world.hold(process, 100, 8), Err(Error::Full));
    assert_eq!(world.held(process), [7; 1800]);

    (0..100).for_each(|_| world.hold(process, 1, 9).unwrap());
    assert!(size(&mut world) < 500);
    assert_eq!(world.spawn(16), Err(Error::TooLarge));
}

#[test]
fn a_block_with_a_cache_is_lent_idle_memory_until_another_needs_it() {
    let mut memory = vec![0; 4096];
    let mut world = World::new(&mut memory);
    let first = world.first;
    world.kernel.open(first).unwrap().0.keep_cache(512).unwrap();
    world.hold(first, 500, 1).unwrap();
    let mut block = world.kernel.open(first).unwrap().0;
    assert!(block.size() > 3500);
    let parts = block.parts(&[]).unwrap();
    assert_eq!(parts.upper[parts.stack_base..], [0; 512]);

    let second = world.spawn(u32::MAX).unwrap();
    world.hold(second, 6000, 2).unwrap();
    assert_eq!((world.held(first), world.held(second)), (vec![1; 500], vec![2; 6000]));
}

#[test]
fn free_memory_is_usable_however_it_is_scattered() {
    let mut memory = vec![0; 4096];
    let mut world = World::new(&mut memory);
    let processes = [(); 20].map(|()| world.spawn(1200).unwrap());
    processes.into_iter().for_each(|it| world.hold(it, 250, 3).unwrap());
    processes.into_iter().step_by(2).for_each(|it| world.kernel.end(it, Reason::NORMAL).unwrap());
    world.hold(processes[1], 0, 0).unwrap();
    world.hold(world.first, 4200, 4).unwrap();
    processes[3..].iter().step_by(2).for_each(|&it| assert_eq!(world.held(it), [3; 250]));
}

#[test]
fn the_largest_process_pays_and_not_the_one_that_asks() {
    let mut memory = vec![0; 2048];
    let mut world = World::new(&mut memory);
    let [modest, greedy] = [(); 2].map(|()| world.spawn(u32::MAX).unwrap());
    let pid = world.kernel.pid(greedy).unwrap();
    world.kernel.tie(modest, pid, Tie::Monitor).unwrap();
    world.hold(greedy, 3200, 1).unwrap();
    world.hold(modest, 1000, 2).unwrap();
    assert_eq!(world.settle(), Status::Waiting);
    assert_eq!(
        world.kernel.peek(modest, 0).unwrap().unwrap().0,
        Message::Down(pid, "out of memory")
    );

    assert_eq!(world.hold(modest, 3000, 3), Err(Error::Full));
    assert!(world.kernel.is_alive(world.first));
}

#[test]
fn an_app_s_quota_covers_all_its_processes_and_spares_other_apps() {
    let mut memory = vec![0; 1 << 14];
    let mut world = World::new(&mut memory);
    world.hold(world.first, 5000, 1).unwrap();
    let before = world.kernel.bytes_in_use();
    world.app = load(&mut world.kernel, 4096);
    let processes: Vec<_> = std::iter::from_fn(|| world.spawn(u32::MAX).ok()).collect();
    assert!((3..8).contains(&processes.len()), "{}", processes.len());
    assert_eq!(world.hold(processes[0], 900, 2), Err(Error::Full));
    assert!(world.kernel.bytes_used_by(world.app) <= 4096);
    assert_eq!(world.held(world.first), [1; 5000]);

    let pid = world.kernel.pid(world.first).unwrap();
    assert_eq!(world.kernel.find_beside(processes[0], pid), None);
    world.kernel.unload(world.app).unwrap();
    assert_eq!(world.settle(), Status::Waiting);
    assert!(world.kernel.bytes_in_use().abs_diff(before) <= 24);
    assert_eq!(load(&mut world.kernel, 4096), App(1));
}

#[test]
fn a_mailbox_keeps_its_order_and_its_limit() {
    let mut memory = vec![0; 1 << 14];
    let mut world = World::new(&mut memory);
    let (sender, receiver) = (world.first, world.spawn(2048).unwrap());
    let sent = (1..).take_while(|&fill| {
        world.hold(sender, 3, fill).unwrap();
        world.send(sender, receiver, 3).is_ok()
    });
    assert_eq!(sent.count(), 1024 / 16);

    world.hold(receiver, 3, 0).unwrap();
    let mut take = |cursor| {
        let heap = world.kernel.open(receiver).unwrap().0.into_heap(&[]).unwrap();
        let to = heap.get(Block::ROOTS).unwrap().address() + 1;
        assert_eq!(world.kernel.peek(receiver, cursor), Ok(Some((Message::Value, 4))));
        world.kernel.copy_message(receiver, cursor, to).unwrap();
        world.kernel.remove_message(receiver, cursor).unwrap();
        world.held(receiver)[2]
    };
    assert_eq!([8, 8, 0, 4, 0, 0].map(&mut take), [3, 4, 1, 5, 2, 6]);
    assert_eq!(world.send(sender, receiver, 3), Ok(()));
}

#[test]
fn a_mailbox_gives_back_its_room_before_it_is_empty() {
    let mut memory = vec![0; 1 << 14];
    let mut world = World::new(&mut memory);
    let process = world.first;
    world.hold(process, 3, 0).unwrap();
    let before = world.kernel.bytes_in_use();
    (0..1000).for_each(|_| world.send(process, process, 3).unwrap());
    (0..999).for_each(|_| world.kernel.remove_message(process, 4).unwrap());
    assert!(world.kernel.bytes_in_use() - before < 200);
}

#[test]
fn full_mailboxes_do_not_cut_off_the_others() {
    let mut memory = vec![0; 4096];
    let mut world = World::new(&mut memory);
    let (sender, deaf) = (world.first, [(); 3].map(|()| world.spawn(u32::MAX).unwrap()));
    let quiet = world.spawn(u32::MAX).unwrap();
    world.hold(sender, 3, 0).unwrap();
    deaf.into_iter().for_each(|it| while world.send(sender, it, 3).is_ok() {});
    assert_eq!(world.send(sender, quiet, 3), Ok(()));
}

#[test]
fn a_leak_ends_before_it_has_taken_the_room_for_messages() {
    let mut memory = vec![0; 4096];
    let mut world = World::new(&mut memory);
    let (sender, leaker) = (world.first, world.spawn(u32::MAX).unwrap());
    world.hold(sender, 100, 0).unwrap();
    for words in (6000..).step_by(2) {
        world.hold(leaker, 0, 0).unwrap();
        if world.hold(leaker, words, 0).is_err() {
            return assert!(words > 6000);
        }
        world.send(sender, sender, 100).unwrap();
        world.kernel.remove_message(sender, 0).unwrap();
    }
}

#[test]
fn the_largest_process_pays_for_news_of_an_ending() {
    let mut memory = vec![0; 2048];
    let mut world = World::new(&mut memory);
    let (watcher, greedy) = (world.first, world.spawn(u32::MAX).unwrap());
    world.hold(greedy, 2000, 0).unwrap();
    while world.kernel.add_foreign(greedy, Foreign { token: 0, class: 0 }).is_ok() {}
    assert_eq!(world.kernel.tie(watcher, Pid(12345), Tie::Monitor), Ok(false));
    assert_eq!([watcher, greedy].map(|it| world.kernel.is_alive(it)), [true, false]);
}

#[test]
fn the_first_process_s_ending_is_reported_once_and_its_reason_kept() {
    let mut memory = vec![0; 1024];
    let mut world = World::new(&mut memory);
    let other = world.spawn(u32::MAX).unwrap();
    let reason = Reason { failure: Some(Failure::Exited), detail: "no sensor" };
    world.kernel.end(world.first, reason).unwrap();
    assert_eq!(world.settle(), Status::Ended(world.app, Err(Failure::Exited)));
    assert_eq!(world.settle(), Status::Waiting);
    assert_eq!(world.kernel.ending(world.app), Some(reason));
    assert!(world.kernel.is_alive(other));
}
