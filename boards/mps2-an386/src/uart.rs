//! The CMSDK UARTs.

use core::ops::RangeInclusive;

#[repr(C)]
struct Registers {
    data: u32,
    state: u32,
    control: u32,
    interrupts: u32,
    baud_divider: u32,
}

const CLOCK_HZ: u32 = 25_000_000;
const BAUD_DIVIDERS: RangeInclusive<u32> = 16..=0xf_ffff;
const TRANSMITTER_FULL: u32 = 1;
const RECEIVER_FULL: u32 = 2;
const TRANSMITTER_ENABLED: u32 = 1;
/// The receiver, and its interrupt.
const RECEIVER_ENABLED: u32 = 2 | 8;
const RECEIVER_INTERRUPT: u32 = 2;

#[derive(Clone, Copy)]
pub struct Uart(*mut Registers);

impl Uart {
    pub const FIRST: Uart = Uart(0x4000_4000 as _);
    pub const SECOND: Uart = Uart(0x4000_5000 as _);
    pub const THIRD: Uart = Uart(0x4000_6000 as _);
    pub const FOURTH: Uart = Uart(0x4000_7000 as _);

    pub fn enable(self) {
        self.configure(TRANSMITTER_ENABLED);
    }

    pub fn enable_with_input(self) {
        self.configure(TRANSMITTER_ENABLED | RECEIVER_ENABLED);
    }

    fn configure(self, control: u32) {
        // SAFETY: a `Uart` is one of the constants above, which are registers of this board.
        unsafe {
            (&raw mut (*self.0).baud_divider).write_volatile(CLOCK_HZ / 115_200);
            (&raw mut (*self.0).control).write_volatile(control);
        }
    }

    /// Says whether it can go at that speed.
    pub fn set_baud(self, baud: u32) -> bool {
        let divider = CLOCK_HZ.checked_div(baud).filter(|it| BAUD_DIVIDERS.contains(it));
        // SAFETY: as in `configure`.
        divider.map(|it| unsafe { (&raw mut (*self.0).baud_divider).write_volatile(it) }).is_some()
    }

    pub fn write(self, text: &str) {
        text.bytes().for_each(|byte| self.write_byte(byte));
    }

    /// Writes a line with a number, without the cost of `core::fmt`.
    pub fn write_figure(self, label: &str, figure: u64) {
        self.write(label);
        let mut unit = 1;
        while figure / unit >= 10 {
            unit *= 10;
        }
        while unit > 0 {
            self.write_byte(b'0' + (figure / unit % 10) as u8);
            unit /= 10;
        }
        self.write("\n");
    }

    /// It waits for room.
    pub fn write_byte(self, byte: u8) {
        while !self.has_room() {}
        // SAFETY: as in `configure`.
        unsafe { (&raw mut (*self.0).data).write_volatile(byte.into()) }
    }

    pub fn has_room(self) -> bool {
        // SAFETY: as in `configure`.
        unsafe { (&raw const (*self.0).state).read_volatile() & TRANSMITTER_FULL == 0 }
    }

    /// Takes the byte that has come, and clears its interrupt.
    pub fn read(self) -> Option<u8> {
        // SAFETY: as in `configure`.
        unsafe {
            (&raw mut (*self.0).interrupts).write_volatile(RECEIVER_INTERRUPT);
            let has_byte = (&raw const (*self.0).state).read_volatile() & RECEIVER_FULL != 0;
            has_byte.then(|| (&raw const (*self.0).data).read_volatile() as u8)
        }
    }
}
