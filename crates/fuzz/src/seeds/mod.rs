//! Good inputs, made from the repository's tests and examples and from `apps/`.

pub mod draft;
pub mod nonsense;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use mote_compile_beam::Beam;
use mote_compile_beam::toolchain::Toolchain;
use mote_compile_card::{File, Instance};
use mote_compile_js::Source;
use mote_package::{Engine, Manifest, Names};
use walkdir::WalkDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The name of each seed's app, and the AID of its applet.
pub const NAME: &str = "altered";
pub const AID: &[u8] = b"\xf0fuzz";

/// The Erlang/OTP on the PATH.
pub static OTP: LazyLock<Toolchain> = LazyLock::new(|| {
    let cache = env::var_os("MOTE_CACHE").map_or_else(|| path("target/tmp"), PathBuf::from);
    Toolchain::find(Some(&cache)).unwrap_or_else(|error| panic!("{error}"))
});

pub fn path(from_root: &str) -> PathBuf {
    Path::new(ROOT).join(from_root)
}

pub fn app(name: &str) -> PathBuf {
    path("crates/fuzz/apps").join(name)
}

/// All that are under a folder, in the order of their paths.
pub fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let is_wanted =
        |it: &PathBuf| extensions.iter().any(|&end| it.extension() == Some(end.as_ref()));
    entries.map(|entry| entry.unwrap().into_path()).filter(is_wanted).collect()
}

pub fn manifest(engine: Engine) -> Manifest<'static> {
    let capabilities =
        Names("analog code digital i2c pwm serial spi send:altered send:neighbour receive:*");
    Manifest { capabilities, ..Manifest::new(NAME, engine) }
}

pub fn javascript(path: &Path, manifest: Manifest) -> Option<Vec<u8>> {
    let source = Source { path: path.into(), text: fs::read_to_string(path).unwrap(), kind: None };
    mote_compile_js::compile(&[source], &mote_compile_js::Options { manifest, strip: false }).ok()
}

/// A script that is known to compile.
pub fn script(path: &Path) -> Vec<u8> {
    javascript(path, manifest(Engine::JavaScript)).unwrap()
}

pub fn java_files(folder: &Path) -> Vec<File> {
    let file = |path: &PathBuf| File {
        name: path.file_name().unwrap().to_string_lossy().into(),
        text: fs::read_to_string(path).unwrap(),
    };
    files(folder, &["java"]).iter().map(file).collect()
}

pub fn applet(name: &str, files: Vec<File>, aid: &[u8]) -> Option<Vec<u8>> {
    let manifest = Manifest::new(name, Engine::Card);
    let instances = vec![Instance { class: None, aid: aid.into(), parameters: b"1234".into() }];
    let options = mote_compile_card::Options { manifest, instances, short_arithmetic: false };
    mote_compile_card::compile(files, &options).ok().map(|compiled| compiled.package)
}

/// The sources of each applet.
pub fn applets() -> Vec<Vec<File>> {
    let client = [java_files(&app("client")), java_files(&app("vault/Teller.java"))].concat();
    let others = [app("ledger"), app("keys"), path("examples/signer")];
    others.iter().map(|folder| java_files(folder)).chain([client]).collect()
}

/// The modules of each Erlang program, its own first. It needs `erlc`.
pub static ERLANG_PROGRAMS: LazyLock<Vec<Vec<Beam>>> = LazyLock::new(|| {
    let folders = [path("tests/erlang"), path("examples/erlang"), app("")];
    let sources = folders.iter().flat_map(|folder| files(folder, &["erl"]));
    let programs = sources.filter(|it| fs::read_to_string(it).unwrap().contains("\nstart()"));
    programs.filter_map(|it| Some(OTP.load(&[it], &[], &[]).ok()?.beams)).collect()
});

pub fn erlang(modules: &[Beam]) -> Option<Vec<u8>> {
    let mut options = mote_compile_beam::Options::new(manifest(Engine::Erlang));
    (options.reports, options.unicode) = (false, Some(false));
    mote_compile_beam::compile(modules, &*OTP, &options).ok().map(|(package, _)| package)
}
