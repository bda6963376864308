use mote_store::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use mote_store::testing::Tear;

use super::*;

/// Takes steps until the power goes. Then the one that was cut short has been taken wholly or not at
/// all, and every one before it has. Says whether the power did go.
fn run<const PAGE: usize, const WORD: usize>(
    flash: &mut Unreliable<PAGE, WORD>,
    lines: &mut Lines,
    steps: &[Step],
) -> bool {
    let mut model = Model::new(lines.clone());
    let failed = boot(flash, lines.len(), |memory, flash| {
        steps.iter().find(|&&step| model.check(step, memory, flash) == Err(Error::Flash))
    });
    *lines = boot(flash, lines.len(), read);
    if *lines != model.committed {
        let step = *failed.expect("a step that was acknowledged is lost");
        assert!(matches!(step, Step::WriteThrough(_)), "{step:?} failed, and yet was taken");
        model.take(step);
        assert_eq!(*lines, model.committed);
    }
    flash.has_lost_power()
}

/// Calls `then` on what each cut leaves, and gives what is left when there is none.
fn cut_everywhere<const PAGE: usize, const WORD: usize>(
    (flash, lines): (&Unreliable<PAGE, WORD>, &Lines),
    steps: &[Step],
    mut then: impl FnMut(&Unreliable<PAGE, WORD>, &Lines),
) -> (Unreliable<PAGE, WORD>, Lines) {
    for (operations, tear) in (0..).flat_map(|it| Tear::ALL.map(|tear| (it, tear))) {
        let (mut flash, mut lines) = (flash.cut_after(operations, tear), lines.clone());
        if !run(&mut flash, &mut lines, steps) {
            return (flash.restored(), lines);
        }
        then(&flash, &lines);
    }
    unreachable!()
}

fn rewrite_all(lines: usize, value: u32) -> Vec<Step> {
    let writes = (0..lines).map(|line| Step::Write(whole_line(line, value)));
    [Step::Reserve(lines)].into_iter().chain(writes).chain([Step::Commit]).collect()
}

fn assert_still_works<const PAGE: usize, const WORD: usize>(
    flash: &Unreliable<PAGE, WORD>,
    lines: &Lines,
) {
    let mut lines = lines.clone();
    let steps = rewrite_all(lines.len(), 0x0707_0707);
    run(&mut flash.restored(), &mut lines, &steps);
    assert!(lines.iter().all(|line| *line == [7; LINE]));
}

/// Has `test` take each of so many short runs of random steps, from where the last left off.
fn in_runs<const PAGE: usize, const WORD: usize>(
    pages: usize,
    runs: usize,
    test: impl Fn(&Unreliable<PAGE, WORD>, &Lines),
) {
    let (mut flash, mut random) = (flash_for(pages), Rng::with_seed(2));
    let mut lines = vec![[0; LINE]; capacity(&flash, pages)];
    for _ in 0..runs {
        let steps = Vec::from_iter((0..10).map(|_| Step::random(&mut random, lines.len())));
        (flash, lines) = cut_everywhere((&flash, &lines), &steps, &test);
    }
    assert!(flash.wear[1] > 1, "the ring never went round");
}

#[test]
fn a_cut_at_any_operation_leaves_each_group_whole_or_absent() {
    in_runs::<256, 1>(5, 16, assert_still_works);
    in_runs::<256, 32>(8, 12, assert_still_works);
    in_runs::<1024, 4>(2, 12, assert_still_works);
}

#[test]
fn so_does_a_second_cut_in_the_cleaning_that_follows() {
    in_runs::<256, 4>(4, 5, |flash, lines| {
        let steps =
            [Step::Reserve(lines.len() + SPARE_RECORDS), Step::WriteThrough(whole_line(0, 9))];
        cut_everywhere((flash, lines), &steps, |_, _| ());
    });
}

#[test]
fn no_number_of_cuts_wedges_a_full_memory() {
    let (mut flash, mut random) = (flash_for::<256, 4>(8), Rng::with_seed(3));
    let mut lines = vec![[0; LINE]; capacity(&flash, 8)];
    let steps = rewrite_all(lines.len(), 1);
    run(&mut flash, &mut lines, &steps);
    for round in 2..1000 {
        // Most are too soon for even one page to be cleaned.
        let longest = if round % 50 == 0 { 200 } else { 6 };
        flash = flash.cut_after(random.usize(..longest), random.choice(Tear::ALL).unwrap());
        let steps = rewrite_all(lines.len(), round);
        run(&mut flash, &mut lines, &steps);
        assert!(lines.iter().all(|line| *line == lines[0] && *line != [0; LINE]));
        if round % 10 == 0 {
            assert_still_works(&flash, &lines);
        }
    }
}

type Outcome = std::result::Result<(), NorFlashErrorKind>;

/// A flash that fails now and then, and works again at once.
struct Flaky(Unreliable<256, 4>, Rng);

impl Flaky {
    fn operate<T>(&mut self, work: impl FnOnce(&mut Unreliable<256, 4>) -> T) -> T {
        let outcome = work(&mut self.0);
        if self.0.has_lost_power() {
            self.0 = self.0.cut_after(self.1.usize(..40), self.1.choice(Tear::ALL).unwrap());
        }
        outcome
    }
}

impl ErrorType for Flaky {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flaky {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Outcome {
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl NorFlash for Flaky {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 256;

    fn erase(&mut self, from: u32, to: u32) -> Outcome {
        self.operate(|flash| flash.erase(from, to))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Outcome {
        self.operate(|flash| flash.write(offset, bytes))
    }
}

impl Flash for Flaky {
    fn mapped(&self) -> &[u8] {
        self.0.mapped()
    }
}

#[test]
fn after_a_failure_and_an_abort_it_goes_on_from_what_a_reset_would_find() {
    let mut flash = Flaky(flash_for(6).cut_after(0, Tear::Noise), Rng::with_seed(4));
    let (mut random, lines) = (Rng::with_seed(5), capacity(&flash, 6));
    let (mut model, mut doomed) = (Model::new(vec![[0; LINE]; lines]), 0);
    boot(&mut flash, lines, |memory, flash| {
        for _ in 0..10_000 {
            let step = Step::random(&mut random, lines);
            if model.check(step, memory, flash) != Err(Error::Flash) {
                continue;
            }
            if model.newest != model.committed {
                assert_eq!(memory.commit(flash), Err(Error::Doomed));
                assert_eq!(memory.write(flash, &whole_line(0, 1), true), Err(Error::Doomed));
                doomed += 1;
            }
            let found = boot(flash, lines, read);
            if found != model.committed && matches!(step, Step::WriteThrough(_)) {
                model.take(step);
            }
            assert_eq!(found, model.committed);
            model.check(Step::Abort, memory, flash).unwrap();
        }
    });
    assert!(doomed > 100);
}
