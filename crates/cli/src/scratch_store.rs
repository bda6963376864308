//! `mote:store` for `mote run` and the local REPL: a real store, in flash that lasts as long as the command.

use std::cell::LazyCell;

use mote_package::Manifest;
use motevm::device::{self, Emulated, Slot, Store};
use motevm::{Board, Vm};

use crate::sim::{DEFAULT_STORAGE, JOURNAL_PAGES, PAGE};

pub struct ScratchStore {
    /// Most programs keep nothing, and start sooner for not mounting it.
    store: LazyCell<Store<'static, Emulated<Vec<u8>, PAGE>>>,
    quota: u32,
}

impl ScratchStore {
    pub fn new(manifest: Option<Manifest>) -> Self {
        ScratchStore {
            store: LazyCell::new(|| {
                let flash = Emulated(vec![0; (usize::from(JOURNAL_PAGES) + 1) * PAGE]);
                Store::mount(flash, JOURNAL_PAGES, &mut [])
                    .expect("it has a page beyond its journal")
            }),
            quota: manifest.and_then(|it| it.storage).map_or(DEFAULT_STORAGE, u32::from),
        }
    }

    pub fn serve(&mut self, vm: &mut Vm<impl Board>) {
        while vm.data_request().is_some() {
            device::answer_from(&mut self.store, vm, |_| Some((Slot(0), self.quota)));
        }
    }
}
