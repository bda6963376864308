#![allow(clippy::redundant_closure, reason = "`read` alone is not general enough over lifetimes")]

mod damage;
mod limits;
mod memory;
mod power_cuts;
mod reserved;
mod wear;

use std::collections::BTreeMap;

use mote_store::{Entry, Error, Flash, Result, Slot, Store};

const JOURNAL_PAGES: u8 = 4;
const SLOTS: usize = 4;
const QUOTA: u32 = 1 << 20;

#[derive(Clone, Debug)]
enum Change {
    Install(u8, Vec<u8>),
    Remove(u8),
    Stop(u8),
    GoBack(u8),
    DropPrevious(u8),
    Set(u8, String, Vec<u8>),
    Crash(u8, Vec<u8>),
}

#[derive(Clone, Debug, Default, PartialEq)]
struct App {
    package: Vec<u8>,
    previous: Option<Vec<u8>>,
    is_stopped: bool,
    data: BTreeMap<Vec<u8>, Vec<u8>>,
    crash: Option<Vec<u8>>,
}

type State = BTreeMap<u8, App>;

fn name(slot: u8) -> Vec<u8> {
    format!("app-{slot}").into()
}

fn bytes(length: usize, seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

fn finish<T>(mut step: impl FnMut() -> Result<T>) -> Result<T> {
    std::iter::repeat_with(&mut step).find(|it| !matches!(it, Err(Error::Busy))).unwrap()
}

fn boot<F: Flash, T>(flash: &mut F, work: impl FnOnce(&mut Store<&mut F>) -> T) -> T {
    let entries = &mut [Entry::default(); SLOTS];
    work(&mut Store::mount(flash, JOURNAL_PAGES, entries).unwrap())
}

impl Change {
    fn make(&self, store: &mut Store<impl Flash>) -> Result {
        match *self {
            Change::Install(slot, ref package) => {
                finish(|| store.begin(package.len() as u32))?;
                for mut piece in package.chunks(77) {
                    while !piece.is_empty() {
                        piece = &piece[store.append(piece)?..];
                    }
                }
                finish(|| store.commit(Slot(slot), &name(slot), false))
            }
            Change::Remove(slot) => finish(|| store.remove(Slot(slot))),
            Change::Stop(slot) => finish(|| store.set_stopped(Slot(slot), true)),
            Change::GoBack(slot) => finish(|| store.go_back(Slot(slot))),
            Change::DropPrevious(slot) => finish(|| store.drop_previous(Slot(slot))),
            Change::Set(slot, ref key, ref value) => {
                finish(|| store.set(Slot(slot), key.as_bytes(), value, QUOTA))
            }
            Change::Crash(slot, ref text) => finish(|| store.set_crash(Slot(slot), text)),
        }
    }

    /// What it should do.
    fn model(&self, state: &State) -> State {
        let mut state = state.clone();
        match self.clone() {
            Change::Install(slot, package) => {
                let app = state.entry(slot).or_default();
                let previous = std::mem::replace(&mut app.package, package);
                (app.previous, app.is_stopped) =
                    (Some(previous).filter(|it| !it.is_empty()), false);
            }
            Change::Remove(slot) => _ = state.remove(&slot),
            Change::Stop(slot) => state.get_mut(&slot).unwrap().is_stopped = true,
            Change::GoBack(slot) => {
                let app = state.get_mut(&slot).unwrap();
                app.package = app.previous.take().unwrap();
            }
            Change::DropPrevious(slot) => state.get_mut(&slot).unwrap().previous = None,
            Change::Set(slot, key, value) => {
                let data = &mut state.get_mut(&slot).unwrap().data;
                data.insert(key.into(), value);
                data.retain(|_, value| !value.is_empty());
            }
            Change::Crash(slot, text) => state.get_mut(&slot).unwrap().crash = Some(text),
        }
        state
    }
}

/// All that can be read from a store, once it has recovered.
fn read(store: &mut Store<impl Flash>) -> State {
    finish(|| store.tidy()).unwrap();
    let mut state = State::new();
    for slot in store.slots() {
        let keys =
            std::iter::successors(store.key_after(slot, &[]), |it| store.key_after(slot, it));
        let pairs = keys.filter_map(|key| Some((key.to_vec(), store.get(slot, key)?.to_vec())));
        let data = BTreeMap::from_iter(pairs);
        let usage: usize = data.iter().map(|(key, value)| 12 + key.len() + value.len()).sum();
        assert_eq!(store.usage(slot) as usize, usage);
        let crash = store.crash(slot).map(Vec::from);
        let Some(package) = store.package(slot).map(Vec::from) else {
            assert_eq!((usage, crash, store.name(slot)), (0, None, &[][..]));
            continue;
        };
        assert_eq!(store.find(&name(slot.0)), Some(slot));
        let previous = store.previous_package(slot).map(Vec::from);
        let is_stopped = store.entry(slot).is_stopped();
        state.insert(slot.0, App { package, previous, is_stopped, data, crash });
    }
    state
}

fn random_change(random: &mut fastrand::Rng, state: &State, page: usize) -> Change {
    let (slot, seed) = (random.u8(..SLOTS as u8), random.u64(..));
    match (state.get(&slot), random.u8(..20)) {
        (None, _) | (_, 0..3) => Change::Install(slot, bytes(random.usize(1..4 * page), seed)),
        (_, 3) => Change::Remove(slot),
        (_, 4) => Change::Stop(slot),
        (Some(App { previous: Some(_), .. }), 5) => Change::GoBack(slot),
        (_, 6) => Change::DropPrevious(slot),
        (_, 7) => Change::Crash(slot, bytes(random.usize(1..40), seed)),
        (_, 8..10) => Change::Set(slot, format!("k{}", random.u8(..8)), vec![]),
        // Bytes that look like blank flash.
        (_, 10) => {
            Change::Set(slot, format!("k{}", random.u8(..8)), vec![0xff; random.usize(1..60)])
        }
        _ => Change::Set(slot, format!("k{}", random.u8(..8)), bytes(random.usize(1..60), seed)),
    }
}

#[test]
fn many_changes_with_and_without_resets_agree_with_a_model() {
    let mut flash = mote_store::testing::Unreliable::<256, 4>::new(20);
    let (mut random, mut state, mut refused) = (fastrand::Rng::with_seed(1), State::new(), 0);
    for _ in 0..300 {
        boot(&mut flash, |store| {
            for _ in 0..random.usize(..40) {
                let change = random_change(&mut random, &state, 256);
                match change.make(store) {
                    Ok(()) => state = change.model(&state),
                    Err(Error::Full) => refused += 1,
                    Err(error) => panic!("{change:?}: {error}"),
                }
                assert_eq!(read(store), state);
            }
        });
    }
    assert!(refused > 20, "the flash was seldom full");
}
