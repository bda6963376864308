//! Time, from the FPGA's cycle counter, and sleep, from SysTick.

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m::peripheral::{SCB, SYST};

const COUNTER: *const u32 = 0x4002_8018 as _;
/// SysTick counts down from a 24-bit value.
const LONGEST_NAP: u64 = (1 << 24) - 1;

pub struct Clock {
    alarm: SYST,
    ticks: u64,
    slept: u64,
}

impl Clock {
    pub const TICKS_PER_MICRO: u64 = 25;

    pub fn start(mut alarm: SYST) -> Self {
        // A masked interrupt still ends a wait, so the alarm needs no handler and no stack.
        cortex_m::interrupt::disable();
        alarm.set_clock_source(SystClkSource::Core);
        alarm.enable_interrupt();
        Clock { alarm, ticks: 0, slept: 0 }
    }

    /// The counter wraps every 171 seconds, so this must be called more often than that.
    pub fn ticks(&mut self) -> u64 {
        // SAFETY: it is a register of this board, and reading it changes nothing.
        let counter = unsafe { COUNTER.read_volatile() };
        self.ticks += u64::from(counter.wrapping_sub(self.ticks as u32));
        self.ticks
    }

    pub fn waking_ticks(&mut self) -> u64 {
        self.ticks() - self.slept
    }

    pub fn sleep_until(&mut self, micros: u64) {
        let (start, end) = (self.ticks(), micros.saturating_mul(Self::TICKS_PER_MICRO));
        while let left @ 1.. = end.saturating_sub(self.ticks()) {
            self.alarm.set_reload(left.min(LONGEST_NAP) as u32);
            self.alarm.clear_current();
            self.alarm.enable_counter();
            cortex_m::asm::wfi();
            self.alarm.disable_counter();
            SCB::clear_pendst();
        }
        self.slept += self.ticks - start;
    }
}
