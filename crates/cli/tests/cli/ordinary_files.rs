//! Files as Windows and editors save them, and what people type.

use crate::{Expect, Folder, HELLO};

/// The same text with a byte order mark, with carriage returns, in UTF-16, and with no last line end.
fn saved_forms(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.trim_end().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[track_caller]
fn prints_however_saved(folder: &Folder, (name, text): (&str, &str), command: &str, output: &str) {
    for bytes in saved_forms(text) {
        folder.write(name, bytes);
        folder.mote(command).prints(output);
    }
}

#[test]
fn javascript_and_what_it_imports() {
    let folder = Folder::with(&[("app.ts", "import it from './data.json'; console.log(it)")]);
    let script = ("a.ts", "const text: string = `é\n€`;\nconsole.log([text]);\n");
    prints_however_saved(&folder, script, "run a.ts", "[ 'é\\n€' ]\n");
    prints_however_saved(&folder, ("data.json", "[\n\"°C\"\n]\n"), "run app.ts", "[ '°C' ]\n");
}

#[test]
fn a_project_and_a_scenario() {
    let echo = "import Serial from 'embedded:io/serial';
        new Serial({ baud: 9600, onReadable() { console.log(new TextDecoder().decode(this.read())) } })";
    let folder = Folder::with(&[("src/echo.js", echo)]);
    let project = "# Écho\nentry = 'src\\echo.js'\ncapabilities = ['serial:0X0']\n";
    prints_however_saved(&folder, ("mote.toml", project), "run .", "");
    let scenario = ("world.toml", "[[serial]]\nat = '1s'\ndata = \"\"\"\n16 °C\nor so\"\"\"\n");
    prints_however_saved(
        &folder,
        scenario,
        "run . --virtual-time --scenario world.toml",
        "16 °C\nor so\n",
    );
}

#[test]
fn an_applet_and_a_key() {
    let folder = Folder::with(&[("app.js", HELLO)]);
    assert_eq!(folder.mote("new . --lang card").status, Some(0));
    assert_eq!(folder.mote("keygen -o key").status, Some(0));
    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    let applet = ("hello/Hello.java", &*text("hello/Hello.java"));
    prints_however_saved(&folder, applet, "card run . --apdu 00A4040005F000000001", "9000\n");
    prints_however_saved(&folder, ("key", &text("key")), "build app.js --key key -o a.mote", "");
}

#[test]
#[ignore = "needs Erlang"]
fn an_erlang_module() {
    let folder = Folder::with(&[]).sharing_a_cache();
    let module = "-module(main).\n-export([start/0]).\nstart() -> \"é\n\".\n";
    let (command, output) = ("run main.erl --print-result", "[233,10]\n");
    prints_however_saved(&folder, ("main.erl", module), command, output);

    let latin_1 = |text: &str| Vec::from_iter(text.chars().map(|it| it as u8));
    for end in ["\n", "\r\n"] {
        folder.write("main.erl", latin_1(&module.replace('\n', end)));
        folder.mote(command).fails(2, &["main.erl: line 3 is not UTF-8"]);
        folder.write(
            "main.erl",
            latin_1(&format!("%\n% coding: latin-1\n{module}").replace('\n', end)),
        );
        folder.mote(command).prints(output);
    }
}

#[test]
fn a_legacy_code_page_or_an_added_extension_is_named() {
    let folder = Folder::with(&[("main.js", HELLO), ("mote.toml.txt", "")]);
    folder.mote("run .").fails(2, &["no mote.toml", "mote.toml.txt, which needs renaming"]);
    folder.write("mote.toml", b"\nname = 'caf\xe9'");
    folder.mote("run .").fails(2, &["mote.toml: line 2 is not UTF-8"]);
}

#[test]
fn a_misspelt_key_or_value_gets_a_suggestion() {
    let folder = Folder::with(&[("main.js", HELLO)]);
    for (file, text, meant) in [
        ("world.toml", "[[digtal]]", "digital"),
        ("world.toml", "i2c = [{ adress = 72 }]", "address"),
        ("world.toml", "i2c = [{ address = 72, fault = 'nak' }]", "nack"),
        ("mote.toml", "capabilites = []", "capabilities"),
        ("mote.toml", "Name = 'a'", "name"),
        ("mote.toml", "[erlang]\nreport = false", "reports"),
        ("mote.toml", "[card]\nshort-arithmetic = true", "short_arithmetic"),
        ("mote.toml", "[[card.applet]]", "applets"),
        ("mote.toml", "capabilities = ['seriel:1']", "serial"),
    ] {
        folder.write(file, text);
        let command =
            if file == "mote.toml" { "run ." } else { "run main.js --scenario world.toml" };
        folder.mote(command).fails(2, &[file, &format!("Did you mean `{meant}`?")]);
    }
    folder.write("mote.toml", "author = 'me'");
    assert!(folder.mote("run .").errors.ends_with("`erlang`, `card`\n"));
}

#[test]
fn hex_may_be_grouped_and_in_either_case() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.mote("new . --lang card").status, Some(0));
    let select = |aid: &str| {
        folder.write("mote.toml", format!("[[card.applets]]\naid = '{aid}'"));
        let apdu = format!("00a4 0400 05 {aid}");
        mote_bench::process::run(folder.command("card run . --apdu").arg(apdu)).unwrap()
    };
    for aid in [
        "F0AB00000C",
        "f0 ab 00 00 0c",
        "F0:aB:00:00:0C",
        "0xF0, 0Xab, 0x00000c",
        " F0-AB-00-00-0C ",
    ] {
        select(aid).prints("9000\n");
    }
    for aid in ["F0AB00000", "F0:AB:0:0:0C", "F0ABOO000C", "F00xAB00000C"] {
        select(aid).fails(2, &["pairs of hexadecimal digits"]);
    }
}
