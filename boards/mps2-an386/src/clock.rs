//! Time, from the FPGA's cycle counter, and sleep, from the first half of the dual timer.

use cortex_m::interrupt::InterruptNumber;
use cortex_m::peripheral::NVIC;

const COUNTER: *const u32 = 0x4002_8018 as _;

pub(crate) const ALARM_INTERRUPT: u16 = 10;
const ALARM_LOAD: *mut u32 = 0x4000_2000 as _;
const ALARM_CONTROL: *mut u32 = 0x4000_2008 as _;
const ALARM_CLEAR: *mut u32 = 0x4000_200c as _;
/// Enabled, interrupting, 32 bits wide, and one shot.
const RING_ONCE: u32 = 1 << 7 | 1 << 5 | 1 << 1 | 1;
/// Short enough that the counter cannot wrap unseen.
const LONGEST_NAP: u64 = 1 << 30;

#[derive(Clone, Copy)]
struct Alarm;

// SAFETY: it is the dual timer's interrupt on this board, and it never changes.
unsafe impl InterruptNumber for Alarm {
    fn number(self) -> u16 {
        ALARM_INTERRUPT
    }
}

pub struct Clock {
    ticks: u64,
    slept: u64,
}

impl Clock {
    pub const TICKS_PER_MICRO: u64 = 25;

    /// It leaves interrupts disabled.
    pub fn start() -> Self {
        cortex_m::interrupt::disable();
        // SAFETY: it is pending only within a nap, which it ends, so it needs no handler.
        unsafe { NVIC::unmask(Alarm) };
        Clock { ticks: 0, slept: 0 }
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
        while self.nap(micros) {}
    }

    /// Sleeps until then, or until an interrupt, and says whether that was yet to come. Interrupts must
    /// be disabled.
    pub fn nap(&mut self, until_micros: u64) -> bool {
        let start = self.ticks();
        let left = until_micros.saturating_mul(Self::TICKS_PER_MICRO).saturating_sub(start);
        if left > 0 {
            // SAFETY: they are registers of this board that nothing else uses.
            unsafe {
                ALARM_LOAD.write_volatile(left.min(LONGEST_NAP) as u32);
                ALARM_CONTROL.write_volatile(RING_ONCE);
                cortex_m::asm::wfi();
                ALARM_CONTROL.write_volatile(0);
                ALARM_CLEAR.write_volatile(1);
            }
            NVIC::unpend(Alarm);
            self.slept += self.ticks() - start;
        }
        left > 0
    }
}
