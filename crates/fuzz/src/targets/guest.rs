//! A JavaScript package that joins a running app through `mote:code`, on a device with other apps.

use std::fs;
use std::sync::LazyLock;

use mote_isa::js::{Unit, verify_guest};
use mote_package::Package;

use super::packages::{self, alter};
use crate::chip::{self, CARD_PAGES, Chip, Flash};
use crate::reader::Message;
use crate::{Fate, Target, seeds};

pub const TARGET: Target = Target { name: "js-guest", seeds: guests, alter, check };

const LARGEST_SOURCE: usize = 2 << 10;
const STEPS: usize = 16;

fn guests() -> Vec<Vec<u8>> {
    let files = seeds::files(&seeds::path("tests/js"), &["js"]);
    let texts = files.iter().map(|it| fs::read_to_string(it).unwrap());
    let short = texts.filter(|it| it.len() <= LARGEST_SOURCE);
    short.filter_map(|it| Some(mote_compile_js::compile_line(&it).ok()?.unit)).collect()
}

fn check(guest: &[u8]) -> Fate {
    static HOST: LazyLock<Vec<u8>> = LazyLock::new(|| seeds::script(&seeds::app("host.js")));
    static FLASH: LazyLock<Flash> = LazyLock::new(|| chip::furnished(12 + CARD_PAGES));

    let host = Unit::read(&Package::parse(&HOST).unwrap()).unwrap();
    let (Ok(verified), Some(message)) =
        (verify_guest(guest, &host, &mut [0; 64]), Message::Bytes.of(guest))
    else {
        return Fate::Refused;
    };
    let memory = &mut chip::memory();
    let settings = chip::settings(packages::options(verified.package().checksum()));
    let chip = &mut Chip::boot(memory, FLASH.restored(), settings).unwrap();
    let slot = chip.install(&HOST).unwrap();
    chip.settle();
    // The second time, the first is there to be kept or freed.
    for _ in 0..2 {
        chip.post(seeds::NAME, &message);
        (0..STEPS).for_each(|_| _ = chip.step());
        chip.visit_neighbours();
    }
    packages::crash(chip, slot)
}
