//! For a board's build script.

use std::path::Path;
use std::{env, fs};

/// Writes `trusted_keys.rs` in `OUT_DIR`: an array of the keys in the files that `MOTE_TRUST` lists,
/// as `PATH` lists folders.
pub fn write_keys() {
    println!("cargo::rerun-if-env-changed=MOTE_TRUST");
    let paths = env::var_os("MOTE_TRUST").unwrap_or_default();
    let mut keys = String::new();
    for path in env::split_paths(&paths).filter(|path| !path.as_os_str().is_empty()) {
        println!("cargo::rerun-if-changed={}", path.display());
        match read(&path) {
            Ok(key) => keys += &format!("PublicKey({key:?}),"),
            Err(cause) => println!("cargo::error=cannot trust {}: {cause}", path.display()),
        }
    }
    if keys.is_empty() {
        println!("cargo::warning=MOTE_TRUST names no key, so this device will obey anyone");
    }
    let folder = env::var_os("OUT_DIR").expect("cargo sets it for a build script");
    fs::write(Path::new(&folder).join("trusted_keys.rs"), format!("[{keys}]"))
        .expect("it is writable");
}

fn read(path: &Path) -> Result<[u8; 32], String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let key = ed25519_compact::PublicKey::from_pem(&text);
    key.map(|key| *key)
        .map_err(|_| "it is not a public key, such as `mote keygen` writes to KEY.pub".into())
}
