//! Packages that no compiler made, next to an applet with a secret.

use mote_card::Sizes;
use mote_card::testing::Bench;
use mote_package::write::PackageWriter;
use mote_package::{Package, Section};

use crate::firewall::{SERVER, client, server, service};
use crate::memory::LIST;
use crate::rig::{AID, Ask, applet, build};

const SECTIONS: [Section; 8] = {
    use Section::*;
    [Code, Code, Code, Pools, Classes, Functions, Handlers, Globals]
};

fn mutate(package: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let (package, section) = (Package::parse(package).unwrap(), random.choice(SECTIONS).unwrap());
    let mut bytes = package.section(section).to_vec();
    let place = random.usize(..bytes.len().max(1));
    if let Some(byte) = bytes.get_mut(place) {
        *byte = if random.bool() { random.u8(..) } else { *byte ^ 1 << random.u8(..3) };
    }
    PackageWriter::from(package).set(section, bytes).finish()
}

#[test]
fn whatever_passes_the_verifier_harms_only_itself() {
    let mut card = Bench::new(Sizes::new(4096, 512));
    card.install(&build(vec![service(), server()], &[("Main", SERVER)])).unwrap();
    let originals = [vec![service(), client("")], vec![applet("test", "", LIST.0, LIST.1)]]
        .map(|files| build(files, &[("Main", AID)]));
    let (mut random, mut refused, mut run) = (fastrand::Rng::with_seed(11), 0, 0);
    for original in originals.iter().cycle().take(3000) {
        let mut bench = card.with_flash(card.flash.restored());
        bench.patience = 20_000;
        let Ok(slot) = bench.install(&mutate(original, &mut random)) else {
            refused += 1;
            continue;
        };
        bench.select(AID);
        for (instruction, p1) in
            [(1, 1), (1, 2), (1, 3), (2, 2), (3, 0), (4, 0), (5, 0), (11, 0), (12, 0)]
        {
            bench.ask_with(instruction, p1);
        }
        bench.remove(slot);
        assert_eq!((bench.select(SERVER), &*bench.ask(2)), (0x9000, "42 1"));
        run += 1;
    }
    assert!(refused > 500 && run > 500, "{refused} were refused, and {run} ran");
}
