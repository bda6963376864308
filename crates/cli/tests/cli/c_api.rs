//! C programs that link the static library. docs/c-api.md says how to build that.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use mote_bench::ROOT;
use mote_bench::process::{self, Outcome};
use mote_package::Package;

use crate::{Expect, Folder};

struct Program {
    folder: &'static str,
    script: &'static str,
    output: &'static str,
    /// Writes any more C files that it needs, and gives their names.
    generate: fn(&Folder) -> Vec<&'static str>,
}

const EXAMPLE: Program = Program {
    folder: "examples/c",
    script: "examples/embed/app.js",
    output: "Hello, Mote!\nled: true\nadd(2, 3) = 5\nfail() threw RangeError: too hot\n",
    generate: |_| Vec::new(),
};

const TESTS: Program = Program {
    folder: "crates/capi/tests",
    script: "crates/capi/tests/app.js",
    output: "passed\npassed under stress\n",
    generate: device_packages,
};

fn path(name: &str) -> PathBuf {
    Path::new(ROOT).join(name)
}

/// The C files of a program, less the platforms.
fn sources(program: &Program) -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(path(program.folder)).unwrap().map(|entry| entry.unwrap().path());
    files
        .filter(|it| it.extension() == Some("c".as_ref()))
        .filter(|it| !it.ends_with("host.c") && !it.ends_with("mps2.c"))
}

/// What rig.h declares.
fn device_packages(folder: &Folder) -> Vec<&'static str> {
    let array = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("{byte},")));
    let mut text = format!("#include {:?}\n", path(TESTS.folder).join("rig.h"));
    folder.write("counter/main.js", fs::read(path(TESTS.folder).join("counter.js")).unwrap());
    for key in ["trusted", "other"] {
        folder.mote(&format!("keygen -o {key}"));
    }
    for (name, version, flags) in [
        ("version_1", 1, "--key trusted"),
        ("version_2", 2, "--key trusted"),
        ("greedy", 3, "--key trusted --capability digital --capability send:a"),
        ("not_signed", 3, ""),
        ("strangers", 3, "--key other"),
    ] {
        folder.write("counter/mote.toml", format!("version = '{version}.0.0'"));
        folder.mote(&format!("build counter -o {name} {flags}")).prints("");
        let bytes = folder.read(name);
        let (size, bytes) = (bytes.len(), array(&bytes));
        text += &format!("const package_t {name} = {{(const uint8_t[]){{{bytes}}}, {size}}};\n");
    }
    let package = folder.read("version_1");
    let signer = &Package::parse(&package).unwrap().signature().unwrap().0.0[..32];
    text += &format!("const mote_public_key_t trusted_key = {{{{{}}}}};\n", array(signer));
    folder.write("packages.c", text);
    vec!["packages.c"]
}

/// Leaves `program` in a new folder. The library is the one built for `target`.
fn link(compiler: &mut Command, program: &Program, platform: &str, target: &str) -> Folder {
    let library = path("crates/capi/target").join(target).join("release/libmote.a");
    assert!(library.is_file(), "there is no {}: see docs/c-api.md", library.display());
    let folder = Folder::with(&[]);
    let mut build = folder.command("build -o app.mote");
    process::run(build.arg(path(program.script))).unwrap().prints("");
    compiler
        .args(["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wno-unused-parameter", "-Werror"])
        .args(["-Os", "-g", "-Wl,--gc-sections,-z,noexecstack", "-o", "program"])
        .args(["crates/capi/include", EXAMPLE.folder].map(|it| format!("-I{}", path(it).display())))
        .args(sources(program))
        .args((program.generate)(&folder))
        .args([
            path(EXAMPLE.folder).join(platform),
            path(EXAMPLE.folder).join("package.S"),
            library,
        ])
        .arg("-lgcc");
    process::run(compiler.current_dir(&folder.0)).unwrap().prints("");
    folder
}

fn under_valgrind(program: &Program) -> Outcome {
    let folder = link(Command::new("gcc").arg("-pthread"), program, "host.c", "");
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["-q", "--error-exitcode=99", "--leak-check=full", "--show-leak-kinds=all"]);
    process::run(valgrind.arg(folder.path("program"))).unwrap()
}

/// There is no C library to link, so this also shows that nothing needs malloc.
fn link_for_chip(program: &Program) -> Folder {
    let mut gcc = Command::new("arm-none-eabi-gcc");
    gcc.args(["-mcpu=cortex-m4", "-mfloat-abi=hard", "-ffreestanding", "-nostdlib", "-T"]);
    gcc.arg(path(EXAMPLE.folder).join("mps2.ld"));
    link(&mut gcc, program, "mps2.c", "thumbv7em-none-eabihf")
}

fn under_qemu(program: &Program) -> Outcome {
    let folder = link_for_chip(program);
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args(["-M", "mps2-an386", "-display", "none", "-monitor", "none", "-serial", "stdio"]);
    qemu.args(["-semihosting", "-icount", "shift=0", "-kernel"]);
    process::run(qemu.arg(folder.path("program"))).unwrap()
}

#[test]
#[ignore = "needs gcc, valgrind and the static library"]
fn the_example_is_clean_under_valgrind() {
    under_valgrind(&EXAMPLE).prints(EXAMPLE.output);
}

#[test]
#[ignore = "needs arm-none-eabi-gcc, QEMU and the static library"]
fn the_example_runs_on_a_chip() {
    under_qemu(&EXAMPLE).prints(EXAMPLE.output);
}

#[test]
#[ignore = "needs gcc, valgrind and the static library"]
fn the_tests_are_clean_under_valgrind() {
    under_valgrind(&TESTS).prints(TESTS.output);
}

#[test]
#[ignore = "needs arm-none-eabi-gcc, QEMU and the static library"]
fn the_tests_pass_on_a_chip() {
    under_qemu(&TESTS).prints(TESTS.output);
}

#[test]
#[ignore = "needs arm-none-eabi-gcc and the static library"]
fn only_a_program_that_makes_a_device_links_the_manager() {
    for (program, has_device) in [(EXAMPLE, false), (TESTS, true)] {
        let folder = link_for_chip(&program);
        let symbols =
            Command::new("arm-none-eabi-nm").arg(folder.path("program")).output().unwrap();
        let symbols = String::from_utf8(symbols.stdout).unwrap();
        for part in ["mote_store", "mote_link", "field25519"] {
            assert_eq!(symbols.contains(part), has_device, "{part} in {}", program.folder);
        }
    }
}

#[test]
fn the_tests_use_every_function_of_the_header() {
    let header = fs::read_to_string(path("crates/capi/include/mote.h")).unwrap();
    let tests: String = sources(&TESTS).map(|it| fs::read_to_string(it).unwrap()).collect();
    let declarations = header.split_once("extern \"C\" {").unwrap().1.lines();
    let functions = Vec::from_iter(
        declarations
            .filter(|line| !line.starts_with("//"))
            .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next()),
    );
    assert!(functions.contains(&"mote_create"));
    let unused = Vec::from_iter(functions.iter().filter(|it| !tests.contains(&format!("{it}("))));
    assert!(unused.is_empty(), "{unused:?}");
}
