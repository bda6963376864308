//! `mote:store` for `mote run` and the local REPL: a real store, in flash that lasts as long as the command.

use mote_package::Manifest;
use motevm::device::{self, Emulated, Slot, Store};
use motevm::{Board, Vm};

use crate::sim::{DEFAULT_STORAGE, JOURNAL_PAGES, PAGE};

pub struct ScratchStore {
    store: Store<'static, Emulated<Vec<u8>, PAGE>>,
    quota: u32,
}

impl ScratchStore {
    pub fn new(manifest: Option<Manifest>) -> Self {
        let flash = Emulated(vec![0; (usize::from(JOURNAL_PAGES) + 1) * PAGE]);
        ScratchStore {
            store: Store::mount(flash, JOURNAL_PAGES, &mut [])
                .expect("it has a page beyond its journal"),
            quota: manifest.and_then(|it| it.storage).map_or(DEFAULT_STORAGE, u32::from),
        }
    }

    pub fn serve(&mut self, vm: &mut Vm<impl Board>) {
        while device::answer_from(&mut self.store, vm, |_| Some((Slot(0), self.quota))) {}
    }
}
