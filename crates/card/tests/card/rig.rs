//! Applets that are written as a few cases of one `switch`.

use mote_card::testing::Bench;
use mote_compile_card::{File, Instance, Options, compile};
use mote_package::{Engine, Manifest};

pub const AID: &[u8] = b"\xf0test";

/// `cases` is run for each instruction byte, with `buffer`, `p1` and `apdu` in scope, and gives its
/// response by `return send(numbers)`.
pub fn applet(package: &str, header: &str, members: &str, cases: &str) -> File {
    let text = format!(
        "package {package}; import javacard.framework.*;
        public class Main extends Applet {header} {{
            public static void install(byte[] b, short o, byte l) {{ new Main().register(); }}
            public void process(APDU apdu) {{
                byte[] buffer = apdu.getBuffer();
                if (selectingApplet()) return;
                short length = answer(apdu, buffer, buffer[2]);
                if (length > 0) apdu.setOutgoingAndSend(0, length);
            }}
            static short put(short at, int value) {{
                return Util.setShort(APDU.getCurrentAPDUBuffer(), at, (short) value);
            }}
            static short send(boolean a) {{ return put(0, a ? 1 : 0); }}
            static short send(int a) {{ return put(0, a); }}
            static short send(int a, int b) {{ return put(send(a), b); }}
            static short send(int a, int b, int c) {{ return put(send(a, b), c); }}
            short answer(APDU apdu, byte[] buffer, byte p1) {{
                switch (buffer[1]) {{ {cases} }}
                return 0;
            }}
            {members}
        }}"
    );
    file(&format!("{package}/Main.java"), &text)
}

pub fn file(name: &str, text: &str) -> File {
    File { name: name.into(), text: text.into() }
}

/// Each instance is a class and its AID.
pub fn build_with(manifest: Manifest, files: Vec<File>, instances: &[(&str, &[u8])]) -> Vec<u8> {
    let instance = |&(class, aid): &(&str, &[u8])| Instance {
        class: Some(class.into()),
        aid: aid.into(),
        parameters: Vec::new(),
    };
    let instances = instances.iter().map(instance).collect();
    let compiled = compile(files, &Options { manifest, instances, short_arithmetic: false });
    let describe = |it: &mote_compile_card::Diagnostic| format!("{it} {:?}", it.location());
    compiled
        .unwrap_or_else(|errors| panic!("{:#?}", Vec::from_iter(errors.iter().map(describe))))
        .package
}

pub fn build(files: Vec<File>, instances: &[(&str, &[u8])]) -> Vec<u8> {
    build_with(Manifest::new("test", Engine::Card), files, instances)
}

pub fn selected_on(mut bench: Bench, file: File) -> Bench {
    bench.install(&build(vec![file], &[("Main", AID)])).unwrap();
    assert_eq!(bench.select(AID), 0x9000);
    bench
}

pub fn selected(members: &str, cases: &str) -> Bench {
    selected_on(Bench::default(), applet("test", "", members, cases))
}

pub trait Ask {
    /// The numbers that it sent, or else what it threw without where.
    fn ask_with(&mut self, instruction: u8, p1: u8) -> String;

    fn ask(&mut self, instruction: u8) -> String {
        self.ask_with(instruction, 0)
    }

    /// Gives it power again, and selects the applet.
    fn restart(&mut self);

    /// The records that a command writes to flash.
    fn writes(&mut self, instruction: u8) -> u32;
}

impl Ask for Bench {
    fn ask_with(&mut self, instruction: u8, p1: u8) -> String {
        let response = self.send(&[0x80, instruction, p1, 0]);
        if self.card.status() != 0x9000 {
            let status = format!("{:04X}", self.card.status());
            return self.thrown().map_or(status, |it| it.lines().next().unwrap().into());
        }
        let numbers = response[..response.len() - 2].as_chunks().0.iter();
        Vec::from_iter(numbers.map(|&it| i16::from_be_bytes(it).to_string())).join(" ")
    }

    fn restart(&mut self) {
        self.power_cycle();
        assert_eq!(self.select(AID), 0x9000);
    }

    fn writes(&mut self, instruction: u8) -> u32 {
        let before = self.card.counts().records;
        self.ask(instruction);
        self.card.counts().records - before
    }
}
