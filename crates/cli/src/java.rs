//! From .java files to a package.

mod trees;

use std::path::{Path, PathBuf};

use mote_compile_card::{File, Instance, Options};
use mote_isa::card::{Entry, Unit};
use mote_package::write::PackageWriter;
use mote_package::{CHECKSUM, Engine, Manifest, Package, Section};
use serde::Deserialize;

pub use self::trees::{is_source, is_tree, open_trees};
use crate::error::{Error, with_source};
use crate::files;
use crate::hex_bytes::Hex;
use crate::program::Compiled;

#[derive(Clone, Default, PartialEq, clap::Args)]
pub struct CardOptions {
    /// Java Card: the applet's AID, of 5 to 16 bytes [default: the project's, or one made from the app's name]
    #[arg(long, value_name = "HEX")]
    aid: Option<Hex>,
    /// Java Card: the applet's class, if the sources have several
    #[arg(long, value_name = "CLASS")]
    applet: Option<String>,
    /// Java Card: the data that the applet's install is given
    #[arg(long, value_name = "HEX")]
    params: Option<Hex>,
    /// Java Card: let arithmetic on bytes and shorts wrap at 16 bits, and warn where Java's would not
    #[arg(long)]
    short_arithmetic: bool,
    #[arg(skip)]
    pub project: CardTable,
}

/// A project's `[card]`.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CardTable {
    applets: Vec<Applet>,
    short_arithmetic: bool,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Applet {
    aid: Option<Hex>,
    class: Option<String>,
    params: Option<Hex>,
}

impl CardOptions {
    /// That of the applet which the command line names.
    pub fn simple_name(&self) -> Option<&str> {
        self.applet.as_deref()?.rsplit('.').next()
    }

    /// The project's applets, unless the command line describes one.
    fn applets(&self) -> Vec<Applet> {
        let CardOptions { aid, applet: class, params, project, .. } = self.clone();
        if aid.is_none() && class.is_none() && params.is_none() && !project.applets.is_empty() {
            return project.applets;
        }
        let is_meant = |it: &&Applet| {
            project.applets.len() == 1 && (class.is_none() || it.class.is_none())
                || aid.is_some() && it.aid == aid
                || class.is_some() && it.class == class
        };
        let known = project.applets.iter().find(is_meant).cloned().unwrap_or_default();
        vec![Applet {
            aid: aid.or(known.aid),
            class: class.or(known.class),
            params: params.or(known.params),
        }]
    }

    pub fn compile(
        &self,
        sources: impl Iterator<Item = (PathBuf, Vec<u8>)>,
        manifest: Manifest<'_>,
    ) -> Result<Compiled, Error> {
        // Many applets have Latin-1 in their comments, which is no reason to refuse them.
        let file = |path: &Path, bytes: &[u8]| File {
            name: path.display().to_string(),
            text: files::decode(bytes),
        };
        let (files, sources) = sources.map(|(path, bytes)| (file(&path, &bytes), path)).unzip();
        let instances = self.applets().into_iter().map(|Applet { aid, class, params }| Instance {
            aid: aid.map_or_else(|| own_aid(class.as_deref().unwrap_or(manifest.name)), |it| it.0),
            parameters: params.unwrap_or_default().0,
            class,
        });
        let short_arithmetic = self.short_arithmetic || self.project.short_arithmetic;
        let options = Options { manifest, instances: instances.collect(), short_arithmetic };
        let render = |messages: Vec<_>| messages.into_iter().map(with_source).collect();
        let compiled =
            mote_compile_card::compile(files, &options).map_err(render).map_err(Error::Rejected)?;
        Ok(Compiled { package: compiled.package, messages: render(compiled.warnings), sources })
    }

    /// A package that is already built can still have its one applet's AID and data changed.
    pub fn apply_to(&self, bytes: &[u8]) -> Result<Vec<u8>, &'static str> {
        if self.applet.is_some() || self.short_arithmetic {
            return Err("--applet and --short-arithmetic are for sources, and it is already built");
        } else if *self == CardOptions::default() {
            return Ok(bytes.into());
        }
        let (package, unit) = open(bytes).ok_or("--aid and --params are for applets")?;
        let Some((&last, earlier)) = unit.entries.split_last().filter(|_| aids(bytes).len() == 1)
        else {
            return Err("--aid and --params are for a package with one applet");
        };
        let old = unit.applet(last).ok_or("its applet is malformed")?;
        let [aid, data] = [(&self.aid, old.aid), (&self.params, old.data)]
            .map(|(new, old)| new.as_ref().map_or(old, |it| &it.0));
        let parameters = [&[aid.len() as u8], aid, &[0, data.len() as u8], data].concat();
        if (aid, data) == (old.aid, old.data) {
            return Ok(bytes.into());
        } else if package.signature().is_some() {
            return Err("it is signed with another AID or other data");
        } else if !(5..=16).contains(&aid.len())
            || parameters.len() > usize::from(Entry::LONGEST_PARAMETERS)
        {
            return Err("an AID has 5 to 16 bytes, and with its data at most 124");
        }
        let entries =
            [earlier, &[Entry { start: 0, length: parameters.len() as u8, ..last }]].concat();
        let count = (entries.len() as u16).to_le_bytes();
        let parts =
            [bytemuck::bytes_of(&unit.header), &count, bytemuck::cast_slice(&entries), &parameters];
        Ok(PackageWriter::from(package).set(Section::Globals, parts.concat()).finish())
    }
}

/// ISO 7816-5 leaves those that start with F to anyone.
fn own_aid(name: &str) -> Vec<u8> {
    [&b"\xf0mote"[..], &CHECKSUM.checksum(name.as_bytes()).to_be_bytes()].concat()
}

/// A card package.
pub fn open(bytes: &[u8]) -> Option<(Package<'_>, Unit<'_>)> {
    let package = Package::parse(bytes).ok()?;
    package.manifest().ok().filter(|it| it.engine == Engine::Card)?;
    Some((package, Unit::read(&package).ok()?))
}

/// Those of the applets that a package installs.
pub fn aids(package: &[u8]) -> Vec<&[u8]> {
    let unit = open(package).map(|it| it.1).unwrap_or_default();
    unit.entries.iter().filter_map(|&entry| Some(unit.applet(entry)?.aid)).collect()
}
