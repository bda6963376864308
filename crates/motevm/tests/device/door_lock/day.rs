//! A day in the door's life, among apps that keep crashing. `-- --nocapture` shows the figures.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mote_store::{Entry, Error, Slot, Store};
use motevm::device::Phase;

use super::{APPS, CARD_PAGES, Door, JOURNAL_PAGES, MOTOR_PORT, OPENED, packages};

const MINUTE: u64 = 60_000_000;
const RAM: &str = "the kernel's RAM";
const FILLER_BYTES: usize = 32;

static BAD_UPDATES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(packages::bad_updates);
static CRASHERS: LazyLock<[Vec<u8>; 4]> = LazyLock::new(packages::crashers);

struct Day {
    door: Door,
    /// Whether the door's own apps are updated too. That would hide a leak within one of them.
    updates_the_door: bool,
    tries: u32,
    /// How many lines of the log have begun with each two words.
    counts: BTreeMap<String, usize>,
    /// For each hour, the most bytes that were in use at its moments of rest.
    figures: BTreeMap<&'static str, [usize; 24]>,
}

impl Day {
    fn live(updates_the_door: bool) -> Self {
        let (counts, figures) = Default::default();
        let mut day = Day { door: Door::new(), updates_the_door, tries: 0, counts, figures };
        let empty = day.ram_with_every_app_stopped();
        day.live_an_hour(0);
        day.live_an_hour(1);
        let room = day.room_in_journal();
        (2..24).for_each(|hour| day.live_an_hour(hour));

        let wear = day.door.rig.chip().device.flash().wear.iter().max().copied().unwrap();
        let (tries, installs) = (day.tries, day.door.version - 1);
        println!("{tries} tries, {installs} installs, at most {wear} erases of a page");
        for app in ["script! crashed:", "exiter! crashed:", "unborn! crashed:", "thrower: Uncaught"]
        {
            println!("{app} {}", day.counts[app]);
            assert!(day.counts[app] > 1000);
        }
        day.figures.iter().for_each(|(name, hours)| assert_no_growth(name, hours));
        let apps = day.door.rig.apps();
        assert!(apps[..3].iter().all(|app| (app.2, app.3) == (None, Phase::RUNNING)), "{apps:?}");

        // How the records happen to fall can waste the end of each page.
        let late_room = day.room_in_journal();
        println!("room in the journal: {room} bytes after two hours, and {late_room} at the end");
        assert!(late_room + usize::from(JOURNAL_PAGES) * FILLER_BYTES >= room);
        assert_eq!(day.ram_with_every_app_stopped(), empty);
        day
    }

    fn live_an_hour(&mut self, hour: usize) {
        for minute in 0..60 {
            let now = self.door.rig.chip().board.now;
            let orders = self.door.wait(((hour * 60 + minute + 1) as u64 * MINUTE - now) / 1000);
            assert!(!orders.contains("open"), "{hour}:{minute}");
            self.measure(hour);
            self.do_what_is_due(minute);
        }
    }

    fn do_what_is_due(&mut self, minute: usize) {
        match minute {
            _ if minute.is_multiple_of(10) => self.visit("0000#", "", "denied (tries left: 2)"),
            _ if minute.is_multiple_of(2) => self.visit("1234#", OPENED, "granted"),
            1 | 31 => self.door.send(MOTOR_PORT, "!"),
            3 => CRASHERS.iter().for_each(|package| self.door.update(package)),
            5 => self.door.rig.client.remove("thrower").unwrap(),
            7 => self.door.update(&CRASHERS[3]),
            _ if !self.updates_the_door => {}
            11 | 13 | 15 => self.door.update(&APPS[(minute - 11) / 2]),
            // These come while the good updates are still on probation.
            17 => BAD_UPDATES.iter().for_each(|package| self.door.update(package)),
            _ => {}
        }
    }

    fn visit(&mut self, keys: &str, orders: &str, verdict: &str) {
        self.tries += 1;
        assert_eq!(self.door.enter(keys), orders);
        let (lines, expected) = (self.door.rig.log(), format!("keypad: #{} {verdict}", self.tries));
        assert!(lines.iter().any(|line| line.starts_with(&expected)), "{expected}: {lines:#?}");
        for line in lines {
            let start = Vec::from_iter(line.split(' ').take(2)).join(" ");
            *self.counts.entry(start).or_default() += 1;
        }
    }

    /// A moment of rest is one at which the card is idle, and each app that crashes is dead.
    fn measure(&mut self, hour: usize) {
        let chip = self.door.rig.chip();
        let device = &mut chip.device;
        if ["script", "exiter"].iter().any(|it| device.app(it).is_some()) || !device.is_card_idle()
        {
            return;
        }
        let (report, card) = (device.report(&mut chip.board), device.card_report().unwrap().used);
        let slots = (0..8).map(Slot);
        let crashes: usize =
            slots.clone().filter_map(|it| Some(device.last_crash(it)?.1.len())).sum();
        let data: u32 = slots.filter_map(|it| Some(device.app_report(it).ok()?.storage_used)).sum();
        for (name, bytes) in [
            (RAM, device.enter(|vm| vm.bytes_in_use())),
            ("the packages' pages", (report.flash - report.flash_free) as usize),
            // An applet's objects are reported as its data.
            ("data, objects and crashes", data as usize + crashes),
            ("the card's persistent memory", card.persistent),
            ("the card's transient memory", card.transient),
        ] {
            let most = &mut self.figures.entry(name).or_default()[hour];
            *most = bytes.max(*most);
        }
    }

    fn ram_with_every_app_stopped(&mut self) -> usize {
        let names = Vec::from_iter(self.door.rig.apps().into_iter().map(|app| app.0));
        names.iter().for_each(|name| self.door.rig.client.stop(name).unwrap());
        self.door.wait(100);
        let bytes = self.door.rig.chip().device.enter(|vm| vm.bytes_in_use());
        names.iter().for_each(|name| self.door.rig.client.start(name).unwrap());
        bytes
    }

    /// It fills a copy, so it misses nothing that the store's own accounts might.
    fn room_in_journal(&mut self) -> usize {
        let flash = self.door.rig.chip().device.flash().restored();
        let entries = &mut [Entry::default(); 8];
        let mut store =
            Store::mount_sharing(flash, JOURNAL_PAGES, CARD_PAGES.into(), entries).unwrap();
        let mut fits = |key: u32| loop {
            // A record has a header of 12 bytes.
            match store.set(Slot(0), &key.to_le_bytes(), &[1; FILLER_BYTES - 12 - 4], u32::MAX) {
                Err(Error::Busy) => {}
                outcome => return outcome.is_ok(),
            }
        };
        (0..).take_while(|&key| fits(key)).count() * FILLER_BYTES
    }

    /// Those of the day itself, without the two before it.
    fn starts(&self) -> [usize; 3] {
        ["vault", "bolt", "keypad"].map(|app| self.counts[&format!("{app}! started")] - 2)
    }
}

/// The first hour is left out, since its apps have the larger blocks that they start with.
fn assert_no_growth(name: &str, hours: &[usize; 24]) {
    let range = |hours: &[usize]| (*hours.iter().min().unwrap(), *hours.iter().max().unwrap());
    let (early, late) = (range(&hours[1..7]), range(&hours[18..]));
    println!("{name}: {early:?} bytes in hours 2 to 7, and {late:?} in the last six");
    // A block's size depends a little on what was live at its last collection. A leak would raise every hour.
    let late = if name == RAM { late.0 } else { late.1 };
    assert!(0 < late && late <= early.1, "{name}: {hours:?}");
}

#[test]
#[ignore = "needs Erlang"]
fn nothing_grows_while_every_app_is_updated_each_hour() {
    // An app starts once for an update, three times for a bad one, and once on going back.
    assert_eq!(Day::live(true).starts(), [24, 24 * 5, 24 * 5]);
}

#[test]
#[ignore = "needs Erlang"]
fn nothing_grows_while_the_door_runs_without_a_restart() {
    assert_eq!(Day::live(false).starts(), [0, 0, 0]);
}
