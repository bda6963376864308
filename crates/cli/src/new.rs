//! `mote new`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, tell};

/// It is both JavaScript and TypeScript.
const MAIN: &str = include_str!("new/main.js");

macro_rules! types {
    ($($name:literal),+) => { [$((concat!("types/", $name), include_str!(concat!("../types/", $name)))),+] };
}

const TYPES: &[(&str, &str)] =
    &types!("code.d.ts", "globals.d.ts", "io.d.ts", "process.d.ts", "store.d.ts");
const TSCONFIG: &str = include_str!("../types/tsconfig.json");

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Js,
    Ts,
    Erlang,
    Card,
}

#[derive(clap::Args)]
pub struct New {
    /// The project's folder, which names the app
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(long, default_value = "js")]
    lang: Language,
}

impl New {
    pub fn execute(self) -> Result<(), Error> {
        let folder = &self.folder;
        let absolute = folder.canonicalize().or_else(|_| std::path::absolute(folder));
        let name =
            absolute.as_deref().ok().and_then(Path::file_name).and_then(|name| name.to_str());
        let name = name.ok_or_else(|| {
            Error::file("name an app after", folder, "it has no name that is text")
        })?;
        let mut manifest =
            format!("name = {}\nversion = \"0.1.0\"\ncapabilities = []\n", toml::Value::from(name));
        let sources = match self.lang {
            Language::Js => vec![("main.js", MAIN)],
            Language::Ts => [&[("main.ts", MAIN), ("tsconfig.json", TSCONFIG)], TYPES].concat(),
            Language::Erlang => vec![("main.erl", include_str!("new/main.erl"))],
            Language::Card => {
                manifest += "\n[[card.applets]]\naid = \"F000000001\"\n";
                vec![("hello/Hello.java", include_str!("new/Hello.java"))]
            }
        };
        let files = [("mote.toml", &*manifest)].into_iter().chain(sources);
        let files = Vec::from_iter(files.map(|(name, text)| (folder.join(name), text)));
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Error::file("write", path, "it exists"));
        }
        for (path, text) in files {
            let written = path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&path, text));
            written.map_err(|error| Error::file("write", &path, error))?;
        }
        tell(format_args!(
            "mote: made {}, which `mote run` and `mote watch` take\n",
            folder.display()
        ));
        Ok(())
    }
}
