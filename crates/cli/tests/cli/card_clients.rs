//! `mote card serve`, by its own protocol and through pcscd.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use mote_bench::background::Background;
use mote_bench::{ROOT, process};

use crate::Folder;

const SELECT: &str = "00A4040006F06D6F746501";
const VERIFY: &str = "802000000431323334";

/// The example applet, and the address that it listens on.
fn serve(folder: &Folder) -> (Background, String) {
    let command =
        folder.command(&format!("card serve {ROOT}/examples/signer --listen 127.0.0.1:0"));
    let mut card = Background::start(command).unwrap();
    let address = card.wait_for("listening on ").unwrap();
    (card, address)
}

#[test]
fn each_frame_gets_its_reply_and_a_reset_ends_the_session() {
    let (_card, address) = serve(&Folder::with(&[]));
    let stream = TcpStream::connect(address).unwrap();
    let tell = |payload: &str| {
        let frame = format!("{:04X}{payload}", payload.len() / 2);
        (&stream).write_all(&hex::decode(frame).unwrap()).unwrap();
    };
    let ask = |payload| {
        tell(payload);
        let mut length = [0; 2];
        (&stream).read_exact(&mut length).unwrap();
        let mut reply = vec![0; u16::from_be_bytes(length).into()];
        (&stream).read_exact(&mut reply).unwrap();
        hex::encode_upper(reply)
    };
    tell("01");
    assert_eq!(
        [SELECT, VERIFY, "04", "80240000013F"].map(ask),
        ["9000", "9000", "3B84014D6F7465B6", "9000"]
    );
    tell("02");
    assert_eq!([VERIFY, SELECT, VERIFY].map(ask), ["6999", "9000", "63C2"]);
}

/// It has a /run of its own, so it leaves any other pcscd alone. Its socket appears in the folder.
fn start_pcscd(folder: &Folder, address: &str) -> Background {
    let port: u16 = address.rsplit(':').next().unwrap().parse().unwrap();
    let driver = "/usr/lib/pcsc/drivers/serial/libifdvpcd.so";
    folder.write(
        "readers/vpcd",
        format!("FRIENDLYNAME \"Mote\"\nDEVICENAME 127.0.0.1:{port:#X}\nLIBPATH {driver}\n"),
    );
    let script = r#"mount -t tmpfs none /run && mkdir /run/pcscd && mount --bind "$PWD" /run/pcscd &&
        exec /usr/sbin/pcscd --foreground --config "$PWD/readers""#;
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", script]).current_dir(&folder.0);
    Background::start(command).unwrap()
}

/// The data of each response in opensc-tool's output, which is a dump of 16 bytes a line.
fn responses(output: &str) -> Vec<Vec<u8>> {
    let bytes = |line: &str| {
        let count =
            if line.len() > 48 && line.as_bytes()[46] != b' ' { 16 } else { line.len() / 4 };
        let pairs = line.split(' ').take(count.min(16)).take_while(|pair| pair.len() == 2);
        Vec::from_iter(pairs.map(|pair| u8::from_str_radix(pair, 16).unwrap()))
    };
    let dumps = output.split("Received (SW1=0x90, SW2=0x00)").skip(1);
    dumps
        .map(|dump| {
            dump.lines()
                .skip(1)
                .take_while(|it| !it.starts_with("Sending"))
                .flat_map(bytes)
                .collect()
        })
        .collect()
}

#[test]
#[ignore = "needs pcscd, vpcd, OpenSC and openssl"]
fn opensc_gets_a_signature_that_openssl_verifies() {
    /// What comes before the point in the DER of a P-256 public key, from RFC 5480.
    const KEY_HEAD: &str = "3059301306072a8648ce3d020106082a8648ce3d030107034200";
    let folder = Folder::with(&[("message", "door")]);
    let (_card, address) = serve(&folder);
    let _pcscd = start_pcscd(&folder, &address);
    let run = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&folder.0);
        process::run(command.env("PCSCLITE_CSOCK_NAME", folder.path("pcscd.comm"))).unwrap()
    };
    let has_card = |_| {
        sleep(Duration::from_millis(100));
        run("opensc-tool", "--reader 0 --atr").output.starts_with("3b:84:01")
    };
    assert!((0..300).any(has_card), "pcscd found no card");

    let commands =
        format!("--reader 0 -s {SELECT} -s {VERIFY} -s 8047000000 -s 802A000004646F6F7200");
    let output = run("opensc-tool", &commands).succeeded().unwrap().output;
    let [_, _, point, signature] = &responses(&output)[..] else { panic!("{output}") };
    folder.write("key.der", [&hex::decode(KEY_HEAD).unwrap()[..], point].concat());
    folder.write("signature", signature);
    let verify = "dgst -sha256 -keyform DER -verify key.der -signature signature message";
    assert_eq!(run("openssl", verify).output, "Verified OK\n", "{output}");
}

#[test]
fn a_reader_that_leaves_takes_the_power_from_an_applet_that_loops() {
    let text =
        include_str!("../../src/new/Hello.java").replace("count++;", "while (count == 0) {}");
    let folder = Folder::with(&[("Hello.java", &text)]);
    let command = folder.command("card serve Hello.java --aid F000000001 --listen 127.0.0.1:0");
    let mut card = Background::start(command).unwrap();
    let address = card.wait_for("listening on ").unwrap();
    for _ in 0..2 {
        let (mut stream, mut reply) = (TcpStream::connect(&address).unwrap(), [0; 4]);
        stream.write_all(&hex::decode("000A00A4040005F000000001000480010000").unwrap()).unwrap();
        stream.read_exact(&mut reply).unwrap();
        assert_eq!(reply, [0, 2, 0x90, 0]);
    }
}
