//! A card on a bench, with flash whose power can be cut. It is for tests.

extern crate alloc;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use mote_isa::verify::{Sealed, verify};
use mote_store::testing::Unreliable;
use mote_store::{Flash, Slot};

use crate::object::UnitId;
use crate::{Card, Loan, Packages, SUCCESS, Sizes};

pub const PAGE: usize = 4096;
pub type BenchFlash = Unreliable<PAGE, 4>;

pub struct Bench {
    pub card: Card<'static>,
    pub flash: BenchFlash,
    /// The reductions in a slice.
    pub slice: u32,
    /// All that have been spent.
    pub reductions: u64,
    /// The most that one slice has spent.
    pub longest_slice: u32,
    sizes: Sizes,
    packages: [Option<&'static [u8]>; UnitId::PACKAGES],
    running: Packages<'static>,
    noise: u64,
}

impl Default for Bench {
    /// 64 KiB of persistent memory and 16 of transient, with a stack of 8 and extended APDUs of 4.
    fn default() -> Self {
        Bench::new(Sizes { stack: 8 << 10, exchange: 4 << 10, ..Sizes::new(64 << 10, 16 << 10) })
    }
}

impl Bench {
    pub fn new(sizes: Sizes) -> Bench {
        let flash = BenchFlash::new(3 * sizes.persistent as usize / PAGE + 6);
        let (card, packages, running) = (mount(&flash, sizes), [None; _], [None; _]);
        Bench {
            card,
            flash,
            slice: 10_000,
            reductions: 0,
            longest_slice: 0,
            sizes,
            packages,
            running,
            noise: 1,
        }
    }

    /// The same apps on a card that has just been given power, with this flash.
    pub fn with_flash(&self, flash: BenchFlash) -> Bench {
        Bench { card: mount(&flash, self.sizes), flash, ..*self }
    }

    pub fn power_cycle(&mut self) {
        *self = self.with_flash(self.flash.restored());
    }

    /// Verifies a package, puts it in the first free slot, and starts it.
    pub fn install(&mut self, package: &[u8]) -> Result<Slot, String> {
        let slot = self.packages.iter().position(Option::is_none).ok_or("no slot is free")?;
        let package: &'static [u8] = Box::leak(package.into());
        let verified = verify(package, &mut [0; 1024]).map_err(|error| format!("{error}"))?;
        (self.packages[slot], self.running[slot]) = (Some(package), Some(Sealed::new(&verified)));
        self.start(Slot(slot as u8)).map(|()| Slot(slot as u8))
    }

    pub fn start(&mut self, slot: Slot) -> Result<(), String> {
        self.settle();
        self.card.start(slot);
        self.settle();
        if self.card.status() == SUCCESS { Ok(()) } else { Err(self.thrown().unwrap_or_default()) }
    }

    pub fn remove(&mut self, Slot(slot): Slot) {
        (self.packages[usize::from(slot)], self.running[usize::from(slot)]) = (None, None);
        self.reset();
    }

    pub fn reset(&mut self) {
        self.card.reset();
        self.settle();
    }

    /// Gives the response with its status word.
    pub fn send(&mut self, command: &[u8]) -> Vec<u8> {
        self.settle();
        self.card.submit(None, command);
        self.settle();
        self.card.response().to_vec()
    }

    /// The same in hexadecimal. The command may have spaces, and the response is upper case.
    pub fn send_hex(&mut self, command: &str) -> String {
        let digits = Vec::from_iter(command.chars().filter_map(|it| it.to_digit(16)));
        let bytes = Vec::from_iter(digits.chunks(2).map(|it| (it[0] * 16 + it[1]) as u8));
        self.send(&bytes).iter().map(|byte| format!("{byte:02X}")).collect()
    }

    /// Gives the status word.
    pub fn select(&mut self, aid: &[u8]) -> u16 {
        self.send(&[&[0, 0xa4, 4, 0, aid.len() as u8], aid].concat());
        self.card.status()
    }

    /// What an applet threw to end the last job, and where.
    pub fn thrown(&self) -> Option<String> {
        let package = |Slot(slot)| self.packages[usize::from(slot)];
        let mut text = String::new();
        self.card.thrown()?.describe(&package, &mut |it| text += it);
        Some(text)
    }

    /// Runs the job and any deletion, unless the power goes first.
    fn settle(&mut self) {
        let kept = |Slot(slot)| self.packages[usize::from(slot)].is_some();
        while !self.flash.has_lost_power()
            && (!self.card.is_idle() || self.card.tidy(self.flash.mapped(), kept))
        {
            let random = &mut || {
                self.noise = self.noise.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                Some((self.noise >> 32) as u32)
            };
            let loan = Loan { flash: self.flash.mapped(), packages: &self.running, random };
            let spent = self.card.run(loan, self.slice);
            self.reductions += u64::from(spent);
            self.longest_slice = self.longest_slice.max(spent);
            self.card.write(|| Ok(&mut self.flash));
        }
    }
}

fn mount(flash: &BenchFlash, sizes: Sizes) -> Card<'static> {
    let ram = vec![0; sizes.ram() / size_of::<u64>()].leak();
    Card::mount(ram, flash, 0..flash.mapped().len() / PAGE, sizes).expect("the card fits its flash")
}
