//! Makes a function's intermediate form shorter and quicker.

mod copies;
mod flow;
mod fuse;
mod liveness;

use crate::ir::Body;

/// Leaves only code that can run, in plain instructions that the linker can follow.
pub fn simplify(body: &mut Body) {
    fuse::exits(body);
    flow::simplify(body);
    // One move's removal can free another's register.
    while copies::remove(body) {}
    fuse::exits(body);
    flow::simplify(body);
}

/// Chooses the instructions that are emitted.
pub fn specialize(body: &mut Body, own: crate::ir::FunctionId) {
    fuse::pairs(body);
    fuse::short_forms(body, own);
    flow::point_tests_forward(body);
}
