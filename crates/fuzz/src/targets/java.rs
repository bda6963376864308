//! The Java compiler. An input is files, each after a line `@ Name.java`.

use std::fs;

use mote_compile_card::{File, Instance, Options};
use mote_package::Engine;

use super::packages;
use crate::{Fate, Mutator, Target, seeds};

pub const TARGET: Target = Target { name: "java", seeds: sources, alter, check };

const WORDS: &str = "byte short int boolean void var Object T byte[] null this super new final static abstract private \
    class interface enum extends implements instanceof if else while do for(;;) switch case default -> yield break; \
    continue; return; throw try catch finally {} (short) (byte) [0] .length ++ -- += >>>= << >> / % & ^ ~ ! && || ?: == < \
    0 -1 32767 65536 0x80000000 'a' true \\u0061 /* é";

/// What the tables' statements are put in. Their members go beside it.
const APPLET: &str = "import javacard.framework.*;
class Main extends Applet {
    public static void install(byte[] a, short s, byte b) { new Main().register(); }
    public void process(APDU apdu) {
        byte[] a = apdu.getBuffer();
        if (!selectingApplet()) new T().test(a[1] > 3, a[1], Util.getShort(a, (short) 4), a[5] << 20, a, this);
    }
}
class T {
    static int used;
    static class E extends Exception {}
    static class F extends E {}
    static void risk() throws E { if (used > 0) throw new F(); }
    static void use(int i) { used += i; }
    void test(boolean z, byte b, short s, int i, byte[] bytes, Object o) {";

fn sources() -> Vec<Vec<u8>> {
    let joined = |files: Vec<File>| {
        String::from_iter(files.iter().map(|it| format!("\n@ {}\n{}", it.name, it.text)))
    };
    let mut sources = Vec::from_iter(seeds::applets().into_iter().map(joined));
    for table in seeds::files(&seeds::path("crates/compile-card/tests/front/cases"), &["txt"]) {
        let (table, mut heading) = (fs::read_to_string(table).unwrap().replace("\n ", "\r"), "");
        for case in table.lines().filter(|it| !it.is_empty() && !it.starts_with('#')) {
            let text =
                String::from_iter(case.split('\r').flat_map(|line| [line.trim_start(), "\n"]));
            match heading {
                _ if case.starts_with('[') => heading = case,
                "[statements]" => sources.push(format!("{APPLET} {text} use(i + s + b); }} }}")),
                "[members]" => sources.push(format!("{APPLET} }} {text} }}")),
                _ => sources.push(format!("\n{text}")),
            }
        }
    }
    sources.into_iter().map(Vec::from).collect()
}

/// Most edits of bytes are errors of syntax, so most changes are of a word or a statement for another.
fn alter(text: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    let is_end: fn(&u8) -> bool = match mutator.random.u8(..4) {
        0 => return mutator.edit_text(text, WORDS),
        1 => |byte| b";{}".contains(byte),
        _ => |byte| !byte.is_ascii_alphanumeric(),
    };
    let mut pieces = Vec::from_iter(text.split_inclusive(is_end));
    let random = &mut mutator.random;
    let Some(&piece) = random.choice(&pieces) else { return APPLET.into() };
    // The end of a text is what sets it apart from the others.
    let place = random.usize(..pieces.len()).max(random.usize(..pieces.len()));
    let word = random.choice(Vec::from_iter(WORDS.split(' '))).unwrap().as_bytes();
    let (old, end) = pieces[place].split_at(pieces[place].len() - 1);
    match random.u8(..8) {
        0 => drop(pieces.remove(place)),
        1 | 2 => pieces.insert(place, piece),
        3 => drop(pieces.splice(place..=place, [word, end])),
        4 => drop(pieces.splice(place..=place, [old, &piece[piece.len() - 1..]])),
        _ => drop(pieces.splice(place..=place, [&piece[..piece.len() - 1], end])),
    }
    pieces.concat()
}

fn check(input: &[u8]) -> Fate {
    let text = format!("T.java\n{}", String::from_utf8_lossy(input));
    let files = text.split("\n@ ").filter_map(|file| file.split_once('\n'));
    let files = files.map(|(name, text)| File { name: name.into(), text: text.into() }).collect();
    let options = Options {
        manifest: seeds::manifest(Engine::Card),
        instances: vec![Instance { aid: seeds::AID.into(), ..Instance::default() }],
        short_arithmetic: input.len().is_multiple_of(8),
    };
    match mote_compile_card::compile(files, &options) {
        Ok(compiled) => {
            motevm::verify(&compiled.package, &mut [0; 1024]).unwrap();
            let fate = packages::check(&compiled.package);
            assert_ne!(fate, Fate::Faulted);
            fate.max(Fate::Ran)
        }
        Err(errors) => {
            assert!(!errors.is_empty());
            assert!(errors.iter().filter_map(|it| it.location()).all(|(_, line)| line > 0));
            Fate::Refused
        }
    }
}
