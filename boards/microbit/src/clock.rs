//! Time and sleep, from TIMER0 counting microseconds.

use cortex_m::peripheral::NVIC;
use nrf51_pac::{CLOCK, Interrupt, TIMER0};

/// The timer's registers for reading it and for waking.
const NOW: usize = 0;
const ALARM: usize = 1;

pub struct Clock {
    timer: TIMER0,
    micros: u64,
}

impl Clock {
    /// Short enough that the timer cannot wrap unseen.
    pub const LONGEST_NAP: u32 = 1 << 30;

    pub fn start(oscillators: CLOCK, timer: TIMER0) -> Self {
        timer.bitmode.write(|mode| mode.bitmode()._32bit());
        timer.intenset.write(|interrupts| interrupts.compare1().set());
        // SAFETY: a task takes a one, and 16 MHz over 2^4 is 1 MHz.
        unsafe {
            // The chip goes over to the crystal once that is steady, which the UART needs.
            oscillators.tasks_hfclkstart.write(|task| task.bits(1));
            timer.prescaler.write(|prescaler| prescaler.bits(4));
            timer.tasks_start.write(|task| task.bits(1));
        }
        Clock { timer, micros: 0 }
    }

    pub fn micros(&mut self) -> u64 {
        // SAFETY: a task takes a one.
        self.timer.tasks_capture[NOW].write(|task| unsafe { task.bits(1) });
        self.micros += u64::from(self.timer.cc[NOW].read().bits().wrapping_sub(self.micros as u32));
        self.micros
    }

    /// Sleeps until then, for at most `longest`, or until an interrupt. Interrupts must be disabled.
    pub fn nap(&mut self, until: u64, longest: u32) {
        let until = until.min(self.micros() + u64::from(longest));
        // SAFETY: any count will do, and an event takes a zero. The alarm is masked again before
        // interrupts are enabled, so it needs no handler.
        unsafe {
            self.timer.cc[ALARM].write(|count| count.bits(until as u32));
            self.timer.events_compare[ALARM].write(|event| event.bits(0));
            NVIC::unpend(Interrupt::TIMER0);
            NVIC::unmask(Interrupt::TIMER0);
        }
        if self.micros() < until {
            cortex_m::asm::wfi();
        }
        NVIC::mask(Interrupt::TIMER0);
    }
}
