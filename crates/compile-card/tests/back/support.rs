//! Compiles sources, and shows what came of them.

use mote_compile_card::{Compiled, Diagnostic, File, Instance, Options, compile};
use mote_isa::card::Unit;
use mote_package::{Engine, Manifest, Package};

pub const AID: [u8; 5] = [0xf0, 1, 2, 3, 0];

/// With an instance of each class. The first has [`AID`], and the others the AIDs after it.
pub fn options(classes: &[Option<&str>]) -> Options<'static> {
    let instance = |(last, class): (u8, &Option<&str>)| Instance {
        class: class.map(String::from),
        aid: [&AID[..4], &[last]].concat(),
        parameters: Vec::new(),
    };
    let instances = (0..).zip(classes).map(instance).collect();
    Options { manifest: Manifest::new("test", Engine::Card), instances, short_arithmetic: false }
}

/// A file is called after its public class, or else `0.java`, `1.java` and so on.
fn attempt(sources: &[&str], options: &Options<'_>) -> Result<Compiled, Vec<Diagnostic>> {
    let file = |(place, text): (usize, &&str)| {
        let public = text.split_once("public class ").and_then(|(_, rest)| rest.split(' ').next());
        let name = public.map_or(format!("{place}.java"), |class| format!("{place}/{class}.java"));
        File { name, text: text.to_string() }
    };
    compile(sources.iter().enumerate().map(file).collect(), options)
}

/// A package that has passed the verifier.
pub fn build(sources: &[&str], options: &Options<'_>) -> Compiled {
    let compiled =
        attempt(sources, options).unwrap_or_else(|errors| panic!("{}", describe(&errors)));
    mote_isa::verify::verify(&compiled.package, &mut [0; 1024])
        .unwrap_or_else(|error| panic!("{error}"));
    compiled
}

pub fn errors(sources: &[&str], options: &Options<'_>) -> String {
    attempt(sources, options).map_or_else(|errors| describe(&errors), |_| panic!("it compiled"))
}

pub fn describe(diagnostics: &[Diagnostic]) -> String {
    let line = |it: &Diagnostic| {
        let place =
            it.location().map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
        let help = it.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{place}{}{help}", it.message)
    };
    diagnostics.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn unit(package: &[u8]) -> Unit<'_> {
    Unit::read(&Package::parse(package).unwrap()).unwrap()
}

/// A class `T` with these members, and with these statements in `install(byte[] a, short s, byte b)`.
pub fn installer(members: &str, statements: &str) -> String {
    format!(
        "import javacard.framework.*; class T {{ {members}
        public static void install(byte[] a, short s, byte b) {{ {statements} }} }}"
    )
}

/// What `text` makes of each number up to `count`, joined.
pub fn repeat(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}
