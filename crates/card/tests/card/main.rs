mod crypto;
mod rom;
