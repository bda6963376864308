//! Where the command keeps files between runs.

use std::env;
use std::path::PathBuf;

pub fn folder() -> Option<PathBuf> {
    env::var_os("MOTE_CACHE").map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("mote")))
}
