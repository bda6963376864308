//! Lending the flash to the machine for one slice. Nothing writes to it meanwhile, as the borrow shows.

use mote_link::log::Source;
use mote_package::Package;
use mote_store::Store;

use super::lives::{Life, slot_of};
use super::log::Log;
use super::{Device, Flash};
use crate::overseer::Overseer;
use crate::{App, Board, Stream, Vm};

struct Slice<'s, 'a, F> {
    store: &'s Store<'a, F>,
    lives: &'s mut [Life],
    log: &'s mut Log<'a>,
}

impl<F: Flash> Overseer for Slice<'_, '_, F> {
    fn holds(&self, app: App) -> bool {
        slot_of(self.lives, app)
            .is_some_and(|slot| self.log.holds(slot) || self.store.package(slot).is_none())
    }

    fn write(&mut self, app: App, stream: Stream, text: &str) {
        let Some(slot) = slot_of(self.lives, app) else { return };
        let writer = || {
            let package = Package::parse(self.store.package(slot)?).ok()?;
            Some((package.manifest().ok()?.name, package.checksum()))
        };
        let source = if stream == Stream::Output { Source::Output } else { Source::Errors };
        self.log.write(slot, source, text, &|| writer().unwrap_or_default());
    }

    fn spend(&mut self, app: App, micros: u32) {
        if let Some(life) = self.lives.iter_mut().find(|life| life.app() == Some(app)) {
            life.micros = life.micros.wrapping_add(micros);
        }
    }
}

impl<B: Board, F: Flash> Device<'_, B, F> {
    /// Gives the machine, for calling an [app](Self::app) or completing its promises. Loading and
    /// unloading are the device's business.
    #[inline(never)]
    pub fn enter<T>(&mut self, work: impl FnOnce(&mut Vm<B>) -> T) -> T {
        let mut packages = [None; App::MOST];
        let store = &self.store;
        for (slot, life) in store.slots().zip(&*self.lives) {
            if let Some(place) = life.app().and_then(|app| packages.get_mut(usize::from(app.0))) {
                *place = store.package(slot);
            }
        }
        let slice = &mut Slice { store, lives: self.lives, log: &mut self.log };
        self.vm.lend(&packages, slice, work)
    }

    /// The machine's numbers for the apps that are running.
    pub fn apps(&self) -> impl Iterator<Item = App> {
        self.lives.iter().filter_map(Life::app)
    }

    /// The machine's number for an app, while that is running. Each start may give it another.
    pub fn app(&self, name: &str) -> Option<App> {
        self.lives.get(usize::from(self.find(name).ok()?.0))?.app()
    }
}
