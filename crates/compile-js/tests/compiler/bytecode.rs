//! The instructions that common code compiles to.

use crate::{build, listing, source};

macro_rules! snapshots {
    ($($name:ident: $text:literal,)+) => {$(
        #[test]
        fn $name() {
            let package = build(&[source("app.js", $text)], true).unwrap();
            insta::assert_snapshot!(stringify!($name), listing(&package), $text);
        }
    )+};
}

snapshots! {
    counted_loop: "function scale(from, to, count) {
        for (let i = 0, j = 0; i < count; i++) to[j++] += from[i] * 0.5;
    }",
    fused_tests: "function kind(x) {
        if (typeof x === 'string' || x == null) return 1;
        return x !== false && !(3 < x) ? 2 : 3;
    }",
    copies_only_where_needed: "function f(a, b) { const c = a; b = c + b; return a + (a = b); }",
    only_captured_variables_in_scopes: "function counter(start, step) {
        const LIMIT = 1 << 8;
        let count = start * step;
        return () => ++count % LIMIT;
    }",
    checks_only_early_uses: "function f(g) { g(() => late); const late = g(); return () => late; }",
    method_calls: "function f(a, b) { a.first(b, 1); return a.second(b.c); }",
    searched_switch: "function f(x) {
        switch (x) { case 1: case 2: case 3: case 4: return 0; case 5: case 6: case 7: case 8: return 1; }
    }",
    short_forms: "function Point(x) { this.x = x; this.y = this.x + 1; }
        Point.prototype.twice = function () { return new Point(this.x * 2); };",
    private_fields_and_super: "(class extends Object {
        #count = 0;
        constructor() { super(); this.ready = true; }
        next() { return super.valueOf(this.#count++); }
    })",
    plain_fields_in_the_constructor: "(class { #count = 0; items = []; constructor(size) { this.size = size; } })",
    returned_conditions: "function f(a, b) { return a !== 0 && a < b; }",
    loaded_once: "function f(list, g) {
        const table = g(0, 0, 0);
        return () => { for (let i = 0; i < 8; i++) list[i] = table[i] ^ 99; };
    }",
    packed_integers: "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, -1].sort()",
    handler_out_of_the_way: "function f(list, g) { for (const each of list) g(each); g(); }",
    finally_block: "function f(g) { try { return g(); } finally { g(); } }",
    module_constants_and_unused_functions: "const SIZE = 4 * 8;
        export {}; function unused() {}
        function area(x) { return x * SIZE; }
        area(2);",
}
