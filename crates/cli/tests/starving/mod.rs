//! Refuses an app's allocations, each in a copy of the machine.
//!
//! The app runs under stress, where every object asks the kernel for room. `MOTE_STARVE=all` refuses
//! every allocation in turn, and a number seeds another sample.

mod judge;
mod world;

use std::collections::BTreeMap;
use std::{env, iter};

use libtest_mimic::Failed;
use mote_compile_js::{GuestCompiler, Options, Source, compile};
use mote_package::{Engine, Manifest, Names};

use self::judge::Judge;
use self::world::World;

const MEMORY: usize = 64 << 20;
/// A sample ends here, since only a run under stress gets any further.
const LAST_SAMPLED: u64 = 5000;

pub fn package(name: &str, capabilities: &str, text: &str) -> Vec<u8> {
    let manifest =
        Manifest { capabilities: Names(capabilities), ..Manifest::new(name, Engine::JavaScript) };
    let source = Source { path: format!("{name}.mjs").into(), text: text.into(), kind: None };
    compile(&[source], &Options { manifest, strip: false }).unwrap()
}

pub struct Subject<'a> {
    pub package: &'a [u8],
    /// Whether it may get an error, and go on without saying so.
    pub hides_errors: bool,
}

impl Subject<'_> {
    pub fn starve(&self) -> Result<(), Failed> {
        let seed: u64 = match env::var("MOTE_STARVE").as_deref().unwrap_or("0") {
            "all" => return self.refuse_each(0..),
            seed => seed.parse().map_err(|_| "MOTE_STARVE must be `all` or a number")?,
        };
        let mut random = fastrand::Rng::with_seed(seed << 32 | self.package.len() as u64);
        let next = |&last: &u64| Some(last + 1 + random.u64(..8 + last / 8));
        self.refuse_each(iter::successors(Some(0), next).take_while(|&it| it < LAST_SAMPLED))
    }

    /// The `allocations` are in order, and may go on past the app's last.
    pub fn refuse_each(&self, allocations: impl Iterator<Item = u64>) -> Result<(), Failed> {
        let neighbour = package("neighbour", "", include_str!("neighbour.mjs"));
        let [mut memory, mut spare] = [(); 2].map(|()| vec![0; MEMORY / size_of::<u64>()]);
        let [mut compiler, mut spare_compiler] = [(); 2].map(|()| GuestCompiler::default());

        let mut unrefused = World::new(&mut spare, false, &neighbour, self.package);
        unrefused.vm.set_compiler(&mut spare_compiler);
        let judge = Judge::learn_from(unrefused, self.hides_errors)?;
        let mut world = World::new(&mut memory, true, &neighbour, self.package);
        world.vm.set_compiler(&mut compiler);

        let (mut count, mut tally, mut problems) = (0, BTreeMap::<_, u64>::new(), BTreeMap::new());
        'all: for allocation in allocations {
            for lasts in [false, true] {
                let mut copy = world.copy_to(&mut spare);
                copy.vm.set_compiler(&mut spare_compiler);
                (copy.vm.famine().refused, copy.vm.famine().lasts) = (Some(allocation), lasts);
                let Some(steps) = copy.reach_refusal() else { break 'all };
                // The next copy then has little to do over again.
                (1..steps).for_each(|_| _ = world.step(1));

                match judge.follow(&mut copy) {
                    Ok(consequence) => *tally.entry(consequence).or_default() += 1,
                    Err(problem) => {
                        _ = problems
                            .entry(problem)
                            .or_insert_with(|| judge.describe(problem, &mut copy))
                    }
                }
                // If it asked for nothing more, a famine that lasts would be the same.
                if copy.vm.famine().allocations == allocation + 1 {
                    break;
                }
            }
            count += 1;
        }
        if env::var_os("MOTE_STARVE").is_some() {
            println!("{count} allocations: {tally:?}");
        }
        assert!(count > 0, "no allocation was refused");
        match problems.is_empty() {
            true => Ok(()),
            false => Err(String::from_iter(problems.into_values()).into()),
        }
    }
}
