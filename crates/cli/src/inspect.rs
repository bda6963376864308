//! `mote inspect`.

mod card;
mod erlang;
mod javascript;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use mote_isa::{beam, js};
use mote_package::{Engine, FORMAT_VERSION, FormatError, Manifest, Names, Package, Section};
use motevm::VerifyError;
use serde_json::{Map, Value, json};

use crate::error::{Error, check_output};
use crate::{files, program};

#[derive(clap::Args)]
pub struct Inspect {
    #[arg(value_name = "APP.mote")]
    path: PathBuf,
    /// Disassemble the code too
    #[arg(long)]
    code: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn execute(self) -> Result<(), Error> {
        let bytes = files::read(&self.path)?;
        let refuse = |cause| Error::refused(&self.path, cause);
        // Whoever has a package that breaks a rule wants to see the place that the error names.
        let verdict = match program::verify(&bytes) {
            Ok(_) => Ok(()),
            Err(cause @ VerifyError::Broken(..)) => Err(refuse(cause)),
            Err(cause) => return Err(refuse(cause)),
        };
        let contents = Contents::read(&bytes).map_err(|error| refuse(error.into()))?;

        let mut out = BufWriter::new(io::stdout().lock());
        let written = match self.json {
            true => writeln!(out, "{:#}", contents.to_json(self.code)),
            false => contents.write(&mut out, self.code),
        };
        check_output(written.and_then(|()| out.flush())).and(verdict)
    }
}

/// What differs between the engines.
trait Code {
    fn write_pools(&self, out: &mut dyn Write) -> io::Result<()>;
    fn add_pools(&self, json: &mut Value);
    fn listing(&self) -> String;
}

struct Contents<'a> {
    size: usize,
    package: Package<'a>,
    manifest: Manifest<'a>,
    unit: Box<dyn Code + 'a>,
}

impl<'a> Contents<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let package = Package::parse(bytes)?;
        let manifest = package.manifest()?;
        let unit: Box<dyn Code> = match manifest.engine {
            Engine::JavaScript => Box::new(js::Unit::read(&package)?),
            Engine::Erlang => Box::new(beam::Unit::read(&package)?),
            Engine::Card => Box::new(card::Applets::read(&package)?),
        };
        Ok(Contents { size: bytes.len(), package, manifest, unit })
    }

    /// They add up to the file's size.
    fn sizes(&self) -> Vec<(&'static str, usize)> {
        let mut sizes = Section::ALL.map(|it| (it.name(), self.package.section(it).len())).to_vec();
        sizes.insert(0, ("headers", self.size - sizes.iter().map(|it| it.1).sum::<usize>()));
        sizes
    }

    fn needs(&self) -> [(&'static str, Names<'a>); 3] {
        let Manifest { capabilities, parts, natives, .. } = self.manifest;
        [("capabilities", capabilities), ("parts", parts), ("natives", natives)]
    }

    fn write(&self, out: &mut impl Write, code: bool) -> io::Result<()> {
        let Contents { manifest, unit, .. } = self;
        let bytes = |quota: Option<_>| quota.map_or("none".to_owned(), |it| format!("{it} bytes"));
        writeln!(out, "Manifest")?;
        writeln!(out, "  name          {}", manifest.name.escape_debug())?;
        writeln!(out, "  version       {}", manifest.version)?;
        writeln!(out, "  engine        {}", manifest.engine.name())?;
        writeln!(out, "  quota         {}", bytes(manifest.quota))?;
        writeln!(out, "  storage       {}", bytes(manifest.storage))?;
        for (label, Names(names)) in self.needs() {
            let names = if names.is_empty() { "none" } else { names };
            writeln!(out, "  {label:14}{}", names.escape_debug())?;
        }

        writeln!(out, "\nBytes")?;
        for (label, size) in self.sizes().into_iter().chain([("total", self.size)]) {
            writeln!(out, "  {label:10}{size:9}")?;
        }
        unit.write_pools(out)?;
        if code { write!(out, "\n{}", unit.listing()) } else { Ok(()) }
    }

    fn to_json(&self, code: bool) -> Value {
        let Contents { manifest, unit, .. } = self;
        let sizes = self.sizes().into_iter().map(|(label, size)| (label.into(), size.into()));
        let mut json = json!({
            "format": FORMAT_VERSION,
            "size": self.size,
            "sections": Map::from_iter(sizes),
            "manifest": {
                "name": manifest.name,
                "version": manifest.version.to_string(),
                "engine": manifest.engine.name(),
                "quota": manifest.quota,
                "storage": manifest.storage,
            },
        });
        unit.add_pools(&mut json);
        for (label, names) in self.needs() {
            json["manifest"][label] = names.iter().collect();
        }
        if code {
            json["code"] = unit.listing().lines().collect();
        }
        json
    }
}
