//! Compiles `library/`, runs its top-level code, and writes the result to `crates/js/rom/`: an image
//! for each profile. It also lists the lean library's functions with `--sizes`, or its code with `--code`,
//! and the full one's if `--full` follows.

mod busy;
mod pack;
mod prune;
mod reach;
mod strings;

use std::fs;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, miette};
use mote_compile_js::{Import, Library, compile_library};
use mote_isa::js::{Helper, Listing, Unit};
use mote_isa::well_known;
use mote_js::Profile;
use mote_js::bootstrap::{self, Hook, Landmark};
use mote_package::Package;

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn main() -> Result<()> {
    for (path, bytes) in files()? {
        fs::write(&path, &bytes).into_diagnostic()?;
        eprintln!(
            "{:>7} bytes in {}",
            bytes.len(),
            path.strip_prefix(WORKSPACE).unwrap_or(&path).display()
        );
    }
    Ok(())
}

/// Each file of the images, and what it should hold.
fn files() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (full, all_globals) = image(Profile::Full, "library/index.js")?;
    let (lean, globals) =
        image(Profile::Lean, "library/lean.js").wrap_err("the lean image failed")?;
    let lacking = all_globals.into_iter().filter(|name| !globals.contains(name));
    let files = [
        ("full/code.bin", full.code),
        ("full/packed.bin", full.packed),
        ("full/objects.bin", full.objects),
        ("lean/code.bin", lean.code),
        ("lean/packed.bin", lean.packed),
        ("lean/objects.bin", lean.objects),
        ("lean/lacks.txt", lacking.map(|name| name + "\n").collect::<String>().into()),
    ];
    let folder = Path::new(WORKSPACE).join("crates/js/rom");
    Ok(files.map(|(name, bytes)| (folder.join(name), bytes)).into())
}

struct Image {
    code: Vec<u8>,
    packed: Vec<u8>,
    objects: Vec<u8>,
}

/// A profile's image, and the names of its globals.
fn image(profile: Profile, entry: &str) -> Result<(Image, Vec<String>)> {
    let (mut pruned, globals) = pruned(profile, entry)?;
    let packed;
    (pruned.code, packed) = pack::pack(&pruned.code, &pruned.compact)?;
    Ok((pruned.link(packed)?, globals))
}

fn pruned(profile: Profile, entry: &str) -> Result<(prune::Pruned, Vec<String>)> {
    let called_once = with_whole(profile, entry, &[], |whole| Ok(whole.called_once()))?;
    with_whole(profile, entry, &called_once, |whole| {
        let is_shown = std::env::args().any(|it| it == "--full") == profile.is_full();
        match std::env::args().nth(1).filter(|_| is_shown).as_deref() {
            Some("--sizes") => whole.list_sizes(),
            Some("--code") => print!("{}", Listing(&whole.unit)),
            _ => {}
        }
        Ok((whole.pruned(profile)?, whole.snapshot.globals.clone()))
    })
}

/// Compiles the library, and runs its set-up.
fn with_whole<T>(
    profile: Profile,
    entry: &str,
    called_once: &[u16],
    work: impl FnOnce(&reach::Whole) -> Result<T>,
) -> Result<T> {
    let helpers = Helper::ALL.iter().map(|helper| helper.export());
    let exports: Vec<_> = helpers.chain(Hook::NAMES.iter().copied()).collect();
    let shortcut = |name: &str| {
        let at = position(bootstrap::SHORTCUT_NAMES, name)?;
        Some(if profile.is_full() || at < bootstrap::LEAN_SHORTCUTS { at as u8 + 1 } else { 0 })
    };
    let library = Library {
        exports: &exports,
        reserved: Landmark::NAMES.len(),
        import: &|name| import(name, profile),
        shortcut: &shortcut,
        is_compact: &|file| !(profile.is_full() && busy::is_busy(file)),
        called_once,
    };

    let compiled = compile_library(&Path::new(WORKSPACE).join(entry), &library)?;
    let package = Package::parse(&compiled.package).into_diagnostic()?;
    let unit = Unit::read(&package).into_diagnostic()?;
    let snapshot = bootstrap::snapshot(unit, profile).map_err(|problem| miette!("{problem}"))?;
    let fixed = exports.len() + library.reserved;
    work(&reach::Whole { package, unit, snapshot: &snapshot, compact: &compiled.compact, fixed })
}

fn path_in_library(file: &str) -> &str {
    file.rsplit("library/").next().unwrap_or_default()
}

fn position(names: &[&str], name: &str) -> Option<usize> {
    names.iter().position(|&candidate| candidate == name)
}

/// What a name imported from `mote:natives` stands for.
fn import(name: &str, profile: Profile) -> Option<Import> {
    if name == "FULL" {
        return Some(Import::Boolean(profile.is_full()));
    }
    let native = || Some(Import::Native(position(bootstrap::NATIVE_NAMES, name)?.try_into().ok()?));
    let class = || Some(Import::Integer(position(bootstrap::CLASS_NAMES, name)? as i32));
    let mut constants = bootstrap::CONSTANTS.iter().chain(bootstrap::DEVICE_CONSTANTS);
    let constant = || Some(Import::Integer(constants.find(|it| it.0 == name)?.1));
    let landmark = || {
        let binding = Landmark::GlobalObject.binding() + position(Landmark::NAMES, name)?;
        Some(Import::Binding(binding as u16))
    };
    let symbol = || {
        let letters = name.strip_prefix("SYMBOL_")?.replace('_', "");
        let symbol =
            well_known::SYMBOL_NAMES.iter().find(|it| it.eq_ignore_ascii_case(&letters))?;
        Some(Import::Key(well_known::symbol(symbol)))
    };
    native().or_else(class).or_else(constant).or_else(landmark).or_else(symbol)
}

#[test]
fn the_committed_images_are_current() {
    for (path, bytes) in files().unwrap() {
        assert!(
            fs::read(&path).unwrap() == bytes,
            "run `cargo run -p mote-rom` to update {path:?}"
        );
    }
}
