//! The simulated card's memories and flash.

use std::path::{Path, PathBuf};

use motevm::device::{CardSizes, Device, Settings};

use super::simulated::Simulated;
use crate::error::Error;
use crate::sim::flash::FileFlash;
use crate::{java, program, size};

/// How long one applet may keep another waiting.
pub const PATIENCE_SECONDS: u16 = 10;
const MEMORY: u32 = 1 << 20;
const PERSISTENT: u32 = 128 << 10;
const TRANSIENT: u32 = 16 << 10;
const STACK: u32 = 4 << 10;

/// The card of a simulated device that has so much RAM in all.
pub fn sizes_within(memory: u32) -> CardSizes {
    match memory {
        MEMORY.. => CardSetup::default().sizes(),
        0x1_0000.. => CardSizes::new(16 << 10, 4 << 10),
        _ => CardSizes::new(0, 0),
    }
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "The simulated card")]
pub struct CardSetup {
    /// The file that is its flash, as for `mote sim`. It is made if there is none [default: nothing is kept]
    #[arg(long, value_name = "FILE")]
    flash: Option<PathBuf>,
    /// Its memory for persistent objects, from 1k to 200k [default: 128k]
    #[arg(long, value_name = "SIZE", value_parser = between(1 << 10, 200 << 10))]
    persistent: Option<u32>,
    /// Its RAM for transient arrays and cryptography, up to 63k [default: 16k]
    #[arg(long, value_name = "SIZE", value_parser = between(1, 63 << 10))]
    transient: Option<u32>,
    /// Its RAM for frames, from 256 to 64k. A large persistent memory raises it to a 32nd of that [default: 4k]
    #[arg(long, value_name = "SIZE", value_parser = between(256, 64 << 10))]
    stack: Option<u32>,
    /// Write each exchange to stderr, with where its status was thrown, its flash writes and the memory in use
    #[arg(long, visible_alias = "stats")]
    trace: bool,
}

fn between(least: u32, most: u32) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let size = size::parse(text).map(|it| Some(it).filter(|it| (least..=most).contains(it)))?;
        size.ok_or(format!("it is from {least} to {most} bytes"))
    }
}

impl CardSetup {
    fn sizes(&self) -> CardSizes {
        let mut sizes = CardSizes::new(
            self.persistent.unwrap_or(PERSISTENT),
            self.transient.unwrap_or(TRANSIENT),
        );
        (sizes.stack, sizes.exchange) = (self.stack.unwrap_or(STACK), u32::MAX);
        sizes
    }

    /// Gives `work` a card that has the package's applets. `path` is what messages call that.
    pub fn with_package(
        &self,
        path: &Path,
        package: &[u8],
        work: impl FnOnce(&mut Simulated) -> Result<(), Error>,
    ) -> Result<(), Error> {
        program::verify(package).map_err(|cause| Error::refused(path, cause))?;
        if java::open(package).is_none() {
            return Err(Error::file("put on a card", path, "it is not a Java Card applet"));
        }
        let file = self.flash.as_deref();
        let flash = file.map_or(Ok(FileFlash::scratch()), |it| FileFlash::open(it, None))?;
        let mut settings = Settings::new(&[], "*");
        flash.divide(&mut settings);
        (settings.apps, settings.card, settings.card_seconds) =
            (16, self.sizes(), PATIENCE_SECONDS);
        let unusable = |cause| Error::file("use", file.unwrap_or(path), cause);
        if settings.card_pages == 0 {
            return Err(unusable("a flash image of less than 1M has no card"));
        }
        let mut memory = size::reserve(64 * MEMORY)?;
        let device = Device::new(&mut memory, flash, settings).map_err(|_| {
            unusable("it has another format, or holds more than --persistent and --transient allow")
        })?;
        let mut card = Simulated::new(device, self.trace)?;
        card.install(path, package)?;
        work(&mut card)
    }
}
