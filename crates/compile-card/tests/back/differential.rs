//! Generated programs must give what they give under javac and java.
//!
//! To try others: `SEEDS=5000..9000 cargo test -p mote-compile-card --test back -- --ignored`

use std::ops::Range;
use std::{env, thread};

use crate::{card, generator, java};

/// The programs in one package. So many use more constants and fields than have short forms.
const BATCH: usize = 32;

/// Each line is a seed, and what java gave for it.
const RECORDED: &str = include_str!("checksums.txt");

fn on_card(seeds: &[u64]) -> Vec<i32> {
    let batch = |seeds: &[u64]| {
        let calls: Vec<_> = seeds.iter().map(|seed| format!("P{seed}.run()")).collect();
        card::evaluate(&generator::programs(seeds), &calls)
    };
    seeds.chunks(BATCH).flat_map(batch).collect()
}

fn under_java(seeds: &[u64]) -> Vec<i32> {
    java::run(&generator::programs(seeds), seeds.iter().map(|seed| format!("P{seed}")))
}

fn assert_agree(seeds: &[u64], ours: &[i32], javas: &[i32]) {
    assert_eq!([ours.len(), javas.len()], [seeds.len(); 2]);
    let wrong: Vec<_> =
        (0..seeds.len()).filter(|&it| ours[it] != javas[it]).map(|it| seeds[it]).collect();
    if let Some(&first) = wrong.first() {
        panic!(
            "{}\nThat is the first of the seeds that differ: {wrong:?}",
            generator::programs(&[first])
        );
    }
}

fn recorded() -> (Vec<u64>, Vec<i32>) {
    let pairs = RECORDED.lines().map(|line| line.split_once(' ').unwrap());
    pairs
        .map(|(seed, checksum)| (seed.parse::<u64>().unwrap(), checksum.parse::<i32>().unwrap()))
        .unzip()
}

#[test]
fn generated_programs_give_the_recorded_checksums() {
    let (seeds, checksums) = recorded();
    assert!(seeds.len() >= 48);
    assert_agree(&seeds, &on_card(&seeds), &checksums);
}

#[test]
#[ignore = "needs javac and java"]
fn generated_programs_give_what_java_gives() {
    let seeds: Range<u64> = env::var("SEEDS").map_or(0..2000, |range| {
        let (first, end) = range.split_once("..").expect("SEEDS is a range");
        first.parse().unwrap()..end.parse().unwrap()
    });
    let seeds: Vec<_> = seeds.collect();
    let (ours, javas) = thread::scope(|scope| {
        let javas = scope.spawn(|| under_java(&seeds));
        (on_card(&seeds), javas.join().unwrap())
    });
    assert_agree(&seeds, &ours, &javas);

    if seeds.starts_with(&recorded().0) {
        let lines = seeds.iter().zip(&javas).map(|(seed, checksum)| format!("{seed} {checksum}\n"));
        let current: String = lines.take(RECORDED.lines().count()).collect();
        assert!(current == RECORDED, "checksums.txt should be:\n{current}");
    }
}
