//! `mote keygen`, and key files. They are the PEM files that OpenSSL reads and writes for Ed25519.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ed25519_compact::KeyPair;
use mote_package::signature::{PublicKey, SigningKey};

use crate::error::{Error, tell};
use crate::files;

#[derive(clap::Args)]
pub struct Keygen {
    /// Where to write the secret key. The public one goes in KEY.pub
    #[arg(short, long, value_name = "KEY")]
    output: PathBuf,
}

impl Keygen {
    pub fn execute(self) -> Result<(), Error> {
        let (secret, pair) = (self.output, KeyPair::generate());
        let public = secret.with_added_extension("pub");
        let failed = |path: &Path, error: io::Error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Error::file("write", path, "it exists, and a key is never replaced")
            }
            _ => Error::file("write", path, error),
        };
        create(&secret, &pair.sk.to_pem(), 0o600).map_err(|error| failed(&secret, error))?;
        if let Err(error) = create(&public, &pair.pk.to_pem(), 0o644) {
            _ = fs::remove_file(&secret);
            return Err(failed(&public, error));
        }
        let (secret, public) = (secret.display(), public.display());
        tell(format_args!(
            "mote: wrote {secret}, to keep secret, and {public}, for devices to trust\n"
        ));
        Ok(())
    }
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn create(path: &Path, text: &str, mode: u32) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    options.write(true).create_new(true).open(path)?.write_all(text.as_bytes())
}

fn text(path: &Path) -> Result<String, Error> {
    files::read(path).map(|bytes| files::decode(&bytes))
}

const NOT_A_KEY: &str = "it is not an Ed25519 key in PEM form, such as `mote keygen` writes";

pub fn read_secret(path: &Path) -> Result<SigningKey, Error> {
    let text = text(path)?;
    let key = KeyPair::from_pem(&text).ok().and_then(|pair| SigningKey::from_seed(*pair.sk.seed()));
    key.ok_or_else(|| match text.contains("PUBLIC KEY") {
        true => {
            Error::file("sign with", path, "it is a public key, and signing takes the secret one")
        }
        false if text.contains("ENCRYPTED") => {
            Error::file("sign with", path, "it is encrypted: `openssl pkey` can write a plain copy")
        }
        false => Error::file("sign with", path, NOT_A_KEY),
    })
}

pub fn read_public(path: &Path) -> Result<PublicKey, Error> {
    let text = text(path)?;
    let key = ed25519_compact::PublicKey::from_pem(&text).map(|key| PublicKey(*key));
    key.map_err(|_| match text.contains("PRIVATE KEY") {
        true => {
            Error::file("trust", path, "it is a secret key, and a device takes the one in KEY.pub")
        }
        false => Error::file("trust", path, NOT_A_KEY),
    })
}
