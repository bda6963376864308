mod crypto;
mod firewall;
mod forgeries;
mod memory;
mod rig;
mod rom;
mod runtime;
mod transactions;
