//! The example's three packages, and some that crash.

use std::fs;
use std::path::{Path, PathBuf};

use mote_compile_beam::toolchain::Toolchain;
use mote_package::{Engine, Manifest, Names, Package, Section};
use toml::{Table, Value};

use crate::{applet, edited, granted, key, package};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/door-lock");

/// The same code as another version, signed.
pub fn with_version(package: &[u8], major: u16) -> Vec<u8> {
    let old = Package::parse(package).unwrap().manifest().unwrap();
    let manifest = Manifest { version: [major, 0, 0].into(), ..old }.to_bytes().unwrap();
    edited(package, |it| it.set(Section::Manifest, manifest).sign(&key(1)))
}

/// Compiles one of the example's projects, with the capabilities and quotas of its mote.toml.
fn project(
    name: &str,
    engine: Engine,
    compile: impl FnOnce(Manifest, PathBuf, &Table) -> Vec<u8>,
) -> Vec<u8> {
    let folder = Path::new(EXAMPLE).join(name);
    let table: Table = fs::read_to_string(folder.join("mote.toml")).unwrap().parse().unwrap();
    let size = |key| {
        let bytes = parse_size::Config::new().with_binary().parse_size(table.get(key)?.as_str()?);
        u32::try_from(bytes.unwrap()).unwrap().try_into().ok()
    };
    let capabilities = table["capabilities"].as_array().unwrap().iter().flat_map(Value::as_str);
    let manifest = Manifest {
        quota: size("memory"),
        storage: size("storage"),
        capabilities: Names(&Vec::from_iter(capabilities).join(" ")),
        ..Manifest::new(name, engine)
    };
    with_version(&compile(manifest, folder, &table), 1)
}

pub fn keypad() -> Vec<u8> {
    use mote_compile_js::{Options, Source, compile};

    project("keypad", Engine::JavaScript, |manifest, folder, _| {
        let path = folder.join("main.ts");
        let source = Source { text: fs::read_to_string(&path).unwrap(), path, kind: None };
        compile(&[source], &Options { manifest, strip: false }).unwrap()
    })
}

pub fn vault() -> Vec<u8> {
    use mote_compile_card::{File, Instance, Options, compile};

    project("vault", Engine::Card, |manifest, folder, table| {
        let text = fs::read_to_string(folder.join("vault/Vault.java")).unwrap();
        let bytes = |key| {
            hex::decode(table["card"]["applets"][0][key].as_str().unwrap().replace(' ', ""))
                .unwrap()
        };
        let instances =
            vec![Instance { class: None, aid: bytes("aid"), parameters: bytes("params") }];
        let options = Options { manifest, instances, short_arithmetic: false };
        compile(vec![File { name: "Vault.java".into(), text }], &options).unwrap().package
    })
}

pub fn bolt() -> Vec<u8> {
    project("bolt", Engine::Erlang, |manifest, folder, _| erlang(manifest, folder.join("main.erl")))
}

fn erlang(manifest: Manifest, path: PathBuf) -> Vec<u8> {
    use mote_compile_beam::{Options, compile};

    let toolchain = Toolchain::find(Some(Path::new(env!("CARGO_TARGET_TMPDIR")))).unwrap();
    let beams = toolchain.load(&[path], &[], &[]).unwrap().beams;
    let manifest = Manifest { engine: Engine::Erlang, ..manifest };
    compile(&beams, &toolchain, &Options { reports: false, ..Options::new(manifest) }).unwrap().0
}

fn erlang_text(manifest: Manifest, body: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.erl");
    fs::write(&path, format!("-module(main). -export([start/0]). start() -> {body}.")).unwrap();
    erlang(manifest, path)
}

fn small<'a>(name: &'a str, capabilities: &'a str) -> Manifest<'a> {
    Manifest { quota: 8192.try_into().ok(), ..granted(name, capabilities) }
}

/// Updates of the keypad and of the bolt that crash once they have their ports.
pub fn bad_updates() -> [Vec<u8>; 2] {
    let keypad =
        "import Serial from 'embedded:io/serial'; new Serial({ port: 1, baud: 9600 }); null.x";
    let bolt = "{ok, _} = mote_serial:open(#{port => 2, baud => 9600}), error(bad_update)";
    [package(small("keypad", "serial:1"), keypad), erlang_text(small("bolt", "serial:2"), bolt)]
}

/// Each dies for ever, holding as much as it can: a port, children, timers, unread messages, data, objects.
pub fn crashers() -> [Vec<u8>; 4] {
    // By turns it throws while the card works for it, and runs out of memory.
    let script = "import Serial from 'embedded:io/serial';
        import { receive, send } from 'mote:process';
        import { get, set } from 'mote:store';
        const runs = (get('runs') ?? 1e6) + 1;
        set('runs', runs);
        new Serial({ port: 3, baud: 9600 });
        setInterval(() => {}, 100);
        send({ app: 'thrower' }, Uint8Array.of(0x80, 0, 0, 0));
        await receive({ timeout: 500 });
        send({ app: 'thrower' }, Uint8Array.of(0x80, 0, 0, 0));
        send({ app: 'exiter' }, 'never read');
        if (runs % 2) throw new Error(`run ${runs}`);
        for (const all = []; ; ) all.push({ runs });";
    let grants = "serial:3 send:thrower receive:thrower send:exiter";
    let module = "{ok, _} = mote_serial:open(#{port => 0, baud => 9600}),
        ok = mote_apps:listen(),
        Runs = mote_store:get(runs, 1000000) + 1,
        ok = mote_store:put(runs, Runs),
        Name = binary_to_atom(integer_to_binary(Runs)),
        register(Name, spawn_link(fun() -> receive never -> ok end end)),
        erlang:send_after(100000, Name, late),
        receive after 20000 -> error(Name) end";
    let litter = "kept = new byte[100]; JCSystem.makeTransientByteArray(20, (byte) 1);";
    let failure = "JCSystem.beginTransaction(); kept = new byte[50]; kept[50] = 0;";
    [
        package(small("script", grants), script),
        erlang_text(small("exiter", "serial:0 receive:script"), module),
        applet(granted("unborn", ""), &format!("byte[] kept; Main() {{ {litter} {failure} }}"), ""),
        applet(
            granted("thrower", "receive:script"),
            "byte[] kept = new byte[100];",
            &format!("{litter} JCSystem.requestObjectDeletion(); {failure}"),
        ),
    ]
}
