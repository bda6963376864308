//! The simulated board's time, in microseconds since it started.

use std::thread;
use std::time::{Duration, Instant};

pub enum Clock {
    Real(Instant),
    /// It moves only when the board sleeps or works.
    Virtual(u64),
}

impl Clock {
    pub fn now(&self) -> u64 {
        match self {
            Clock::Real(start) => start.elapsed().as_micros() as u64,
            Clock::Virtual(now) => *now,
        }
    }

    pub fn is_virtual(&self) -> bool {
        matches!(self, Clock::Virtual(_))
    }

    pub fn sleep_until(&mut self, moment: u64) {
        match self {
            Clock::Real(_) => {
                thread::sleep(Duration::from_micros(moment.saturating_sub(self.now())))
            }
            Clock::Virtual(now) => *now = moment.max(*now),
        }
    }

    /// Accounts for work, which takes real time by itself.
    pub fn spend(&mut self, micros: u64) {
        if let Clock::Virtual(now) = self {
            *now = now.saturating_add(micros);
        }
    }
}
