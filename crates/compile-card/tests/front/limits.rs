//! Both sides of each limit.

use mote_compile_card::{File, Options, compile};
use mote_package::{Engine, Manifest};

use crate::errors_of;

/// Each makes a method body that nests about this deep.
const SHAPES: [fn(usize) -> String; 9] = [
    |n| format!("s = {}s{};", "(".repeat(n), ")".repeat(n)),
    |n| format!("s = s{};", " + s".repeat(n)),
    |n| format!("s = {}s;", "(s) - ".repeat(n / 2)),
    |n| format!("s = {}s;", "~".repeat(n)),
    |n| format!("s = {}s;", "s > 0 ? s : ".repeat(n)),
    |n| format!("{}s++;", "if (s == 0) s--; else ".repeat(n)),
    |n| format!("{}{}", "{".repeat(n), "}".repeat(n)),
    |n| format!("{}{}", "try { s++; ".repeat(n / 2), "} finally { }".repeat(n / 2)),
    |n| format!("this{};", ".f(s)".repeat(n)),
];

fn method(body: &str) -> String {
    format!("class T {{ T f(short s) {{ {body} return this; }} }}")
}

/// The back end recurses over the tree too.
#[test]
fn nesting_within_the_limit_compiles() {
    let manifest = Manifest::new("test", Engine::Card);
    let options = Options { manifest, instances: Vec::new(), short_arithmetic: false };
    for shape in SHAPES {
        let text = format!(
            "class T extends javacard.framework.Applet {{
                static short kept;
                public static void install(byte[] a, short s, byte b) {{ new T().f(s); }}
                public void process(javacard.framework.APDU apdu) {{}}
                T f(short s) {{ {} kept = s; return this; }}
            }}",
            shape(3990)
        );
        let errors = compile(vec![File { name: "T.java".into(), text }], &options).err();
        assert_eq!(errors.map(|errors| errors[0].to_string()), None, "{}", shape(4));
    }
}

#[test]
fn nesting_beyond_the_limit_has_one_error() {
    for shape in SHAPES {
        let errors = errors_of(&method(&shape(8020)));
        assert_eq!(
            errors,
            ["1: this is nested deeper than the limit of 4000 levels"],
            "{}",
            shape(4)
        );
    }
}

#[test]
fn constants_may_use_later_ones_up_to_the_limit() {
    let chain = |length: usize| {
        let links = (0..length).map(|n| format!("static final int C{n} = T.C{};", n + 1));
        errors_of(&format!(
            "class T {{ {} static final int C{length} = 1; }}",
            String::from_iter(links)
        ))
    };
    assert_eq!(chain(3990), [""; 0]);
    assert_eq!(chain(4010), ["1: this is nested deeper than the limit of 4000 levels"]);
}

#[test]
fn an_array_initialiser_holds_as_much_as_an_array() {
    let table = |length| {
        errors_of(&format!(
            "class T {{ static byte[] b = {{ {} }}; }}",
            "(byte) 0x80,".repeat(length)
        ))
    };
    assert_eq!(table(32767), [""; 0]);
    assert_eq!(table(32768), ["1: an array holds at most 32767 elements"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let errors = errors_of(&method(&"x++;".repeat(130)));
    assert_eq!((errors.len(), errors[100].as_str()), (101, "0: and 30 more errors"));
}
