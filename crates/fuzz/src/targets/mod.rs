//! One file for each thing that reads untrusted bytes.

mod beam_file;
mod external_term;
mod java;
mod json;
mod link;
mod packages;
mod regexp;
mod store;

use crate::Target;

pub static TARGETS: [Target; 10] = [
    packages::JAVASCRIPT,
    packages::ERLANG,
    packages::CARD,
    beam_file::TARGET,
    java::TARGET,
    link::TARGET,
    store::TARGET,
    json::TARGET,
    regexp::TARGET,
    external_term::TARGET,
];
