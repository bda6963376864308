//! Reads `mote.toml` and scenarios.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::program;

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let text = String::from_utf8(program::read(path)?)
        .map_err(|_| Error::file("read", path, "it is not UTF-8, which TOML must be"))?;
    toml::from_str(&text).map_err(|error| Error::file("read", path, error.to_string().trim_end()))
}
