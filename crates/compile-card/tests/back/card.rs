//! Runs what has been compiled.

use mote_card::testing::Bench;

use crate::support::{AID, build, options};

/// The value of each expression, as an `int`, in an applet that is built with these classes.
pub fn evaluate(classes: &str, expressions: &[impl AsRef<str>]) -> Vec<i32> {
    evaluate_with(classes, expressions, false)
}

pub fn evaluate_with(
    classes: &str,
    expressions: &[impl AsRef<str>],
    short_arithmetic: bool,
) -> Vec<i32> {
    let cases = expressions.iter().enumerate();
    let cases: String =
        cases.map(|(place, it)| format!("case {place}: return {};\n", it.as_ref())).collect();
    let applet = format!(
        "import javacard.framework.*;
        public class Probe extends Applet {{
            public static void install(byte[] b, short o, byte l) {{ new Probe().register(); }}
            public void process(APDU apdu) {{
                if (selectingApplet()) return;
                byte[] buffer = apdu.getBuffer();
                int value = value(buffer[ISO7816.OFFSET_P1]);
                Util.setShort(buffer, Util.setShort(buffer, (short) 0, (short) (value >> 16)), (short) value);
                apdu.setOutgoingAndSend((short) 0, (short) 4);
            }}
            static int value(byte which) {{ switch (which) {{ {cases} default: return 0; }} }}
        }}"
    );
    let options = mote_compile_card::Options { short_arithmetic, ..options(&[Some("Probe")]) };
    let mut bench = Bench::default();
    bench.install(&build(&[&applet, classes], &options).package).unwrap();
    assert_eq!(bench.select(&AID), 0x9000);
    let value = |(place, expression): (u8, &str)| match bench.send(&[0, 1, place, 0, 4])[..] {
        [a, b, c, d, 0x90, 0] => i32::from_be_bytes([a, b, c, d]),
        ref other => panic!("`{expression}` gave {other:02X?}: {:?}", bench.thrown()),
    };
    (0..).zip(expressions.iter().map(AsRef::as_ref)).map(value).collect()
}
