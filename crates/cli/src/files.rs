//! Reads the files that users give.

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::spelling;

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|error| Error::file("read", path, error))
}

/// A path that a project's file gives. One that was written on Windows works everywhere.
pub fn within(folder: &Path, path: &Path) -> PathBuf {
    folder.join(path.to_string_lossy().replace('\\', "/"))
}

/// UTF-8, or UTF-16 with its byte order mark. What is neither becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let text = decode(&read(path)?).replace("\r\n", "\n");
    if let Some(index) = text.lines().position(|line| line.contains('\u{fffd}')) {
        return Err(Error::file("read", path, format!("line {} is not UTF-8", index + 1)));
    }
    toml::from_str(&text).map_err(|error: toml::de::Error| {
        let cause = format!("{}{}", error.to_string().trim_end(), suggestion(error.message()));
        Error::file("read", path, cause)
    })
}

/// Serde's message for an unknown key or value quotes it, and then each one that it knows.
fn suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let unknown = quoted.next().filter(|_| message.starts_with("unknown "));
    unknown.map(|unknown| spelling::suggest(unknown, quoted)).unwrap_or_default()
}
