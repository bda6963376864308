use mote_bench::workload::{MODERN, Workload};

use crate::{Expect, mote};

#[test]
#[ignore = "takes seconds"]
fn the_five_benchmarks_print_what_they_should() {
    for name in MODERN {
        let Workload { script, expected, .. } = Workload::modern(name).unwrap();
        mote().run(&script, 16 << 20).unwrap().prints(&expected);
    }
}
