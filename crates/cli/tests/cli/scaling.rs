//! Work and memory grow with the number of items, and no faster.

use mote_bench::scaling::{Cost, MOST_GROWTH, SCRIPTS};

use crate::mote;

#[test]
fn ten_times_the_items_cost_about_ten_times_as_much() {
    for script in SCRIPTS {
        let [small, large] =
            [3_000, 30_000].map(|count| Cost::measure(&mote(), script, count, 1).unwrap());
        let growth = large.over(small);
        assert!(growth.reductions.max(growth.least_bytes) <= MOST_GROWTH, "{script}: {growth:?}");
    }
}
