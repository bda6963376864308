mod crypto;
mod firewall;
mod memory;
mod rig;
mod rom;
mod runtime;
mod transactions;
