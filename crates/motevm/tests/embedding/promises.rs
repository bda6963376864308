//! Work that finishes later: promises, callbacks and events.

use std::thread;

use futures_lite::future;
use motevm::{
    Deferred, Error, Event, Events, Module, Resource, Result, Scope, Status, Value, native,
};

use crate::{Bench, each_way};

fn measure(board: &mut Bench, scope: &mut Scope) -> Result<Deferred> {
    let deferred = Deferred::new(scope)?;
    board.pending.push(deferred);
    Ok(deferred)
}

fn on_press(board: &mut Bench, scope: &mut Scope, callback: Value) -> Result<()> {
    board.kept.push(scope.retain(callback)?);
    scope.queue(callback, &[Value::integer(0)])
}

static NATIVES: [Module<Bench>; 1] =
    [Module::globals(&[native!(measure), native!("onPress", on_press)])];

#[test]
fn a_driver_completes_promises_in_any_order() {
    let text = "measure().then(console.log); measure().catch((error) => console.log(`${error}`));";
    each_way(&NATIVES, text, |rig| {
        assert_eq!(rig.settle(), Status::Waiting);
        let [first, second] = rig.board.pending[..] else { panic!() };
        assert_eq!(rig.vm.reject(second, "no answer"), Ok(()));
        assert_eq!(rig.settle(), Status::Waiting);
        assert_eq!(rig.vm.resolve(second, 1), Err(Error::Stale));
        assert_eq!(rig.vm.resolve(first, "21.5 °C"), Ok(()));
        rig.finishes_with("Error: no answer\n21.5 °C\n");
        assert_eq!(rig.vm.resolve(first, 1), Err(Error::Ended));
    });
}

#[test]
fn a_promise_may_be_completed_while_its_process_is_in_the_middle_of_anything() {
    let text = "let sum = 0; const all = Array.from({ length: 60 }, () => measure().then((it) => sum += it.length));
        const busy = []; while (busy.length < 3000) busy.push(busy.length);
        Promise.all(all).then(() => console.log(sum, busy.every((it, index) => it === index)));";
    each_way(&NATIVES, text, |rig| {
        while rig.board.pending.len() < 60 {
            assert_eq!(rig.vm.step(&mut rig.board, 1), Status::Ready);
        }
        for deferred in rig.board.pending.clone() {
            assert_eq!(rig.vm.step(&mut rig.board, 37), Status::Ready);
            rig.vm.resolve(deferred, [0; 2]).unwrap();
        }
        rig.finishes_with("120 true\n");
    });
}

#[test]
fn a_callback_runs_after_the_native_and_holds_the_process_until_it_is_released() {
    each_way(&NATIVES, "onPress(console.log); console.log('first');", |rig| {
        assert_eq!(rig.settle(), Status::Waiting);
        let (process, callback) = (rig.vm.first_process(rig.app).unwrap(), rig.board.kept[0]);
        rig.vm.enter(process, |scope| scope.queue(callback, &[Value::integer(1)])).unwrap();
        assert_eq!(rig.settle(), Status::Waiting);
        rig.vm.enter(process, |scope| scope.release(callback)).unwrap();
        rig.finishes_with("first\n0\n1\n");
    });
}

#[test]
fn an_async_executor_sleeps_until_an_interrupt_posts() {
    static EVENTS: Events<4> = Events::new();
    let text = "import { listen, unlisten, receive } from 'mote:process';
        listen(3); console.log(await receive(), await receive()); unlisten(3);";
    each_way(&NATIVES, text, |rig| {
        let mut values = 1..;
        let status = future::block_on(async {
            loop {
                match rig.vm.step(&mut rig.board, rig.slice) {
                    Status::Ready => future::yield_now().await,
                    Status::Waiting => {
                        let event =
                            Event { source: Resource::channel(3), value: values.next().unwrap() };
                        thread::spawn(move || EVENTS.post(event));
                        EVENTS.arrival().await;
                        rig.board.events.extend(EVENTS.take());
                    }
                    status => break status,
                }
            }
        });
        assert_eq!(status, Status::Ended(rig.app, Ok(())));
        assert_eq!(rig.board.output, "{ channel: 3, value: 1 } { channel: 3, value: 2 }\n");
    });
}
