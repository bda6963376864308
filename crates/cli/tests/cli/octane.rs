use mote_bench::octane::{self, Length, PROGRAMS, Program};

use crate::{Expect, Folder, mote};

pub const RICHARDS: Program = PROGRAMS[0];

/// It holds one iteration of the program, as app.mote.
pub fn packaged(program: Program) -> Folder {
    let folder = Folder::with(&[]);
    let script = program.write(&octane::installed(), Length::OneIteration, &folder.path(""));
    mote().build(&script.unwrap(), &folder.path("app.mote")).unwrap();
    folder
}

#[test]
#[ignore = "needs Octane: npm ci"]
fn the_eight_programs_pass_their_own_checks() {
    for program in PROGRAMS {
        packaged(program).mote("run app.mote").prints(&program.expected());
    }
}

#[test]
#[ignore = "needs Octane: npm ci"]
fn richards_runs_in_9216_bytes() {
    let folder = packaged(RICHARDS);
    for flags in ["", "--stress", "--slice 1"] {
        folder.mote(&format!("run --memory 9216 {flags} app.mote")).prints(&RICHARDS.expected());
    }
}
