//! Turns, timers and events.

use mote_kernel::{Event, Events, Message, Next, Priority, Reason, Resource, Status, Tie};
use proptest::prelude::*;

use crate::World;

#[test]
fn each_priority_gets_four_turns_for_one_of_those_below() {
    let mut memory = vec![0; 1024];
    let mut world = World::new(&mut memory);
    let processes = [Priority::High, Priority::Normal, Priority::Low].map(|priority| {
        let process = world.spawn(u32::MAX).unwrap();
        world.kernel.set_priority(process, priority).unwrap();
        process
    });
    let mut turns = [0; 3];
    for turn in 0..2600 {
        let process = world.next_process();
        turns[processes.iter().position(|&it| it == process).unwrap()] += u32::from(turn >= 100);
        world.kernel.requeue(process).unwrap();
    }
    assert_eq!(turns, [2000, 400, 100]);
}

#[test]
fn a_tie_that_is_undone_does_nothing_even_if_the_other_has_just_ended() {
    let mut memory = vec![0; 1024];
    let mut world = World::new(&mut memory);
    for tie in [Tie::Link, Tie::Monitor, Tie::Bond] {
        let other = world.spawn(u32::MAX).unwrap();
        let pid = world.kernel.pid(other).unwrap();
        world.kernel.tie(world.first, pid, tie).unwrap();
        world.kernel.end(other, Reason::KILLED).unwrap();
        world.kernel.untie(world.first, pid, tie).unwrap();
        assert_eq!(world.settle(), Status::Waiting);
        assert_eq!(world.kernel.peek(world.first, 0), Ok(None));
    }
}

#[test]
fn a_bond_brings_a_message_to_whichever_is_left() {
    let mut memory = vec![0; 1024];
    let mut world = World::new(&mut memory);
    let first = world.kernel.pid(world.first).unwrap();
    let other = world.spawn(u32::MAX).unwrap();
    let pid = world.kernel.pid(other).unwrap();
    world.kernel.tie(other, first, Tie::Bond).unwrap();
    assert_eq!(world.kernel.listener(other, 0), Some((world.first, Tie::Bond)));
    assert_eq!(world.kernel.listener(world.first, 0), Some((other, Tie::Bond)));
    world.kernel.end(other, Reason::KILLED).unwrap();
    assert_eq!(world.settle(), Status::Waiting);
    let (news, _) = world.kernel.peek(world.first, 0).unwrap().unwrap();
    assert_eq!(news, Message::Severed(pid, "killed"));
}

#[test]
fn a_hidden_process_does_not_count_as_living_and_leaves_no_trait_behind() {
    let mut memory = vec![0; 1024];
    let mut world = World::new(&mut memory);
    let [hidden, _] = [(); 2].map(|()| world.spawn(u32::MAX).unwrap());
    let pid = world.kernel.pid(hidden).unwrap();
    world.kernel.hide(hidden).unwrap();
    assert_eq!(world.kernel.find(pid), Some(hidden));
    assert_eq!(world.kernel.living_processes(world.app), 2);
    world.kernel.end(hidden, Reason::KILLED).unwrap();
    assert_eq!(world.settle(), Status::Waiting);
    assert_eq!(world.kernel.living_processes(world.app), 2);
    assert_eq!(world.spawn(u32::MAX), Ok(hidden));
    assert!(world.kernel.traits(hidden).is_empty());
}

#[test]
fn a_timer_or_an_event_goes_before_those_that_spin() {
    let mut memory = vec![0; 1024];
    let mut world = World::new(&mut memory);
    let (device, sleeper) = (Resource(1 << 20), world.spawn(u32::MAX).unwrap());
    assert_eq!(world.next_process(), sleeper);
    world.kernel.wait(sleeper, Some(500)).unwrap();
    assert_eq!(world.settle(), Status::Sleeping { until: 500 });
    assert_eq!(world.kernel.claim(world.first, device, &mut world.board), Ok(true));
    assert_eq!(world.kernel.claim(sleeper, device, &mut world.board), Ok(false));

    (0..3).for_each(|_| _ = world.spawn(u32::MAX).unwrap());
    world.board.now = 500;
    assert_eq!(world.next_process(), sleeper);
    world.board.events = vec![Event { source: device, value: 0 }; 3];
    assert_eq!(world.next_process(), world.first);
    let news = [(); 2].map(|()| world.kernel.take_device_news(world.first).unwrap());
    assert_eq!(news, [Some(device), None]);

    world.kernel.end(world.first, Reason::KILLED).unwrap();
    world.kernel.requeue(world.first).unwrap();
    while world.settle() != Status::Waiting {}
    assert_eq!(world.board.released, [device]);
}

#[test]
fn what_comes_during_a_turn_is_not_slept_through() {
    let mut memory = vec![0; 1024];
    let mut world = World::new(&mut memory);
    let event = Event { source: Resource::channel(7), value: -1 };
    world.kernel.claim(world.first, event.source, &mut world.board).unwrap();
    world.board.events.push(event);
    assert_eq!(world.next_process(), world.first);
    assert_eq!(world.kernel.peek(world.first, 0).unwrap().unwrap().0, Message::Event(event));

    world.kernel.notify(world.first).unwrap();
    world.kernel.wait(world.first, None).unwrap();
    assert_eq!(world.next_process(), world.first);
}

#[test]
fn a_full_queue_gives_the_event_back() {
    static EVENTS: Events<2> = Events::new();
    let [a, b, c] = [1, 2, 3].map(|value| Event { source: Resource::channel(0), value });
    assert_eq!([a, b, c].map(|event| EVENTS.post(event)), [Ok(()), Ok(()), Err(c)]);
    assert_eq!([(); 3].map(|()| EVENTS.take()), [Some(a), Some(b), None]);
}

proptest! {
    #[test]
    fn timers_fire_in_order_whichever_are_stopped(timers in prop::collection::vec((1..1000_u64, any::<bool>()), 1..40)) {
        let mut memory = vec![0; 1 << 14];
        let mut world = World::new(&mut memory);
        let mut waiting = Vec::new();
        for (due, is_stopped) in timers {
            let process = world.spawn(u32::MAX).unwrap();
            prop_assert_eq!(world.next_process(), process);
            world.kernel.wait(process, Some(due)).unwrap();
            waiting.push((due, process, is_stopped));
        }
        for (_, process, _) in waiting.extract_if(.., |timer| timer.2) {
            world.kernel.end(process, Reason::KILLED).unwrap();
        }
        waiting.sort();
        for group in waiting.chunk_by(|a, b| a.0 == b.0) {
            prop_assert_eq!(world.settle(), Status::Sleeping { until: group[0].0 });
            world.board.now = group[0].0;
            for _ in group {
                let process = world.next_process();
                prop_assert!(group.iter().any(|timer| timer.1 == process));
            }
        }
        prop_assert!(matches!(world.next(), Next::Report(Status::Waiting) | Next::Done));
    }
}
