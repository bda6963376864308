//! The way from an interrupt handler to a process.

use core::cell::RefCell;
use core::task::{Poll, Waker};

use critical_section::Mutex;
use heapless::Deque;

use crate::Resource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub source: Resource,
    pub value: i32,
}

/// A queue of `N` events, to be a `static`. Handlers of any priority may post to it, and
/// [`Board::next_event`](crate::Board::next_event) takes from it. The firmware must have an
/// implementation of the `critical-section` crate.
#[derive(Debug)]
pub struct Events<const N: usize>(Mutex<RefCell<(Deque<Event, N>, Option<Waker>)>>);

impl<const N: usize> Events<N> {
    #[allow(clippy::new_without_default, reason = "it is made for a static")]
    pub const fn new() -> Self {
        Events(Mutex::new(RefCell::new((Deque::new(), None))))
    }

    /// Gives the event back if the queue is full.
    pub fn post(&self, event: Event) -> Result<(), Event> {
        let waker = critical_section::with(|section| {
            let (queue, waker) = &mut *self.0.borrow_ref_mut(section);
            queue.push_back(event).map(|()| waker.take())
        })?;
        waker.into_iter().for_each(Waker::wake);
        Ok(())
    }

    pub fn take(&self) -> Option<Event> {
        critical_section::with(|section| self.0.borrow_ref_mut(section).0.pop_front())
    }

    /// A bare loop asks this with interrupts masked, just before it sleeps.
    pub fn is_empty(&self) -> bool {
        critical_section::with(|section| self.0.borrow_ref(section).0.is_empty())
    }

    /// Ends once there is an event to take. One task at a time may wait.
    pub async fn arrival(&self) {
        core::future::poll_fn(|context| {
            critical_section::with(|section| {
                let (queue, waker) = &mut *self.0.borrow_ref_mut(section);
                *waker = queue.is_empty().then(|| context.waker().clone());
                if queue.is_empty() { Poll::Pending } else { Poll::Ready(()) }
            })
        })
        .await
    }
}
