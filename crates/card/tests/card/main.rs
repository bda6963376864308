mod crypto;
mod firewall;
mod memory;
mod mutants;
mod rig;
mod rom;
mod runtime;
mod transactions;
