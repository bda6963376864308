//! One file for each thing that reads untrusted bytes.

mod beam_file;
mod external_term;
mod guest;
mod java;
mod json;
mod link;
mod packages;
mod regexp;
mod store;

use crate::Target;

pub static TARGETS: [Target; 11] = [
    packages::JAVASCRIPT,
    packages::ERLANG,
    packages::CARD,
    guest::TARGET,
    beam_file::TARGET,
    java::TARGET,
    link::TARGET,
    store::TARGET,
    json::TARGET,
    regexp::TARGET,
    external_term::TARGET,
];
