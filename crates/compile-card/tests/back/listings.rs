//! The code for small programs, each of which shows one thing that the compiler does.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mote_compile_card::{Options, library_names};
use mote_isa::card::{Listing, Name, Table};

use crate::support::{build, describe, installer, options, unit};

fn listing(source: &str, short_arithmetic: bool) -> String {
    static NAMES: LazyLock<BTreeMap<Name, String>> = LazyLock::new(|| library_names().unwrap());
    let compiled = build(&[source], &Options { short_arithmetic, ..options(&[]) });
    let (unit, names) = (unit(&compiled.package), |name| NAMES.get(&name).map(String::as_str));
    let methods = Listing::new(&unit).with_names(&names).table(Table::Methods);
    let source: Vec<_> = source.lines().map(str::trim).collect();
    format!("{}\n\n{methods}{}", source.join("\n"), describe(&compiled.warnings))
}

macro_rules! listings {
    ($($name:ident: $members:expr, $statements:expr;)+) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(listing(&installer($members, $statements), false));
        }
    )+};
}

const WIDTHS: &str = "
    if (s + b > 0) x = (short) ((s + b) / 3);
    x = a[s + b];
    a = new byte[s * 2];";

listings! {
    sixteen_bits_where_overflow_cannot_be_seen: "static short x;", "
        x = (short) (s * s + b - (s << 3));
        a[0] = (byte) ((s + b) >> 8);
        if ((a[1] & 0xff) + b > 100) x = a[s + 1];
        if ((s & 0xffff) == 0x9000) x = a[s - 1];";

    thirty_two_bits_where_it_can: "static short x;", WIDTHS;

    constants_and_copies_are_propagated: "static short x;", "
        short size = 4, copy = s, unused = (short) (s * 9);
        boolean isDebugging = size > 8;
        if (isDebugging) x = 1;
        x = (short) (copy + size * 2 + 1);";

    increments_follow_their_accesses: "", "
        for (short i = 0; i < b; i++) { a[s++] = a[i]; a[s++] = 0; }";

    nothing_follows_a_call_that_never_returns: "
        static void fail(short why) { PINException.throwIt(why); }", "
        if (b < 0) { ISOException.throwIt(ISO7816.SW_WRONG_LENGTH); a[0] = 1; }
        if (b == 0) { ISOException.throwIt(s); a[0] = 2; }
        fail(s);
        a[0] = 3;";

    inlined_tests_jump_straight_to_their_outcome: "
        static boolean isDigit(byte c) { return c >= '0' && c <= '9'; }
        static void unused() { JCSystem.beginTransaction(); }", "
        if (isDigit(b)) a[0] = 1;";

    a_method_that_stays_loses_what_its_callers_do_not_need: "
        static short clear(byte[] a, short from, short unused, short count) {
        for (short i = 0; i < count; i++) { a[from + 1] ^= a[i]; a[i] = a[from]; from++; }
        return from; }", "
        clear(a, s, b, (short) 8); clear(a, b, s, (short) 8); clear(a, a[0], s, (short) 8);";

    calls_with_one_target_are_direct: "
        static Shape shape; static Service service;
        interface Service extends Shareable { void serve(); }
        static class Shape implements Service { short side;
        short side() { return side; } short corners() { return 0; } short sides() { return 1; }
        public void serve() {} }
        static class Square extends Shape { short corners() { return 4; } }", "
        a[0] = (byte) shape.side();
        a[1] = (byte) shape.sides();
        a[2] = (byte) shape.corners();
        a[3] = (byte) new Square().sides();
        service.serve();";

    reads_of_other_objects_stay: "
        static T other; short field;
        void look() { short mine = field, theirs = other.field; }", "
        new T().look(); short element = a[s], quotient = (short) (s / b), half = (short) (s / 2);";

    equal_tails_are_merged_unless_lines_would_be_lost: "static short x, y;", "
        if (b == 1) { a[0] = 1; x = s; y = s; } else { a[1] = 2; x = s; y = s; }
        if (b == 2) { a[0] = 1; x = s; }
        else { a[1] = 2; x = s; }";

    arrays_are_filled_around_their_zeros: "static short[] x;", "
        x = new short[] {1, 0, 0x300, s, 0, 0, 0, 0, 0, -1, 0};";

    switches_and_comparisons_take_the_shorter_form: "static short x;", "
        switch (b) { case 0: x = 1; break; case 5: x = 2; }
        if (s == 1000) x = 3; else if (s == 2000) x = 4; else if (s == 3000) x = 5;
        switch (s * b) { case 100: x = 6; break; case 100000: x = 7; }";

    a_small_finally_is_copied: "static short x;", "
        try { if (b == 0) return; a[0] = 1; } finally { x = 0; }
        x = 1;";

    a_large_finally_is_shared: "static short x;", "
        try { if (b == 0) return; a[s++] = 1; a[s++] = 2; }
        catch (SecurityException e) { x = s; }
        finally { a[1] = 0; a[2] = 0; }
        x = 1;";
}

#[test]
fn short_arithmetic_warns_where_it_does_not_widen() {
    let statements =
        format!("{WIDTHS}\nx = (short) (s * s + 1); x = a[s + 1]; if (b + b > 0) x = 1;");
    insta::assert_snapshot!(listing(&installer("static short x;", &statements), true));
}
