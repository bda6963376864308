//! Programs that are larger or deeper than the instructions' operands can say.

use crate::{refusal, run};

fn each(count: usize, separator: &str, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect::<Vec<_>>().join(separator)
}

#[test]
fn more_live_variables_than_registers() {
    let declare = each(2000, "", |n| format!("let v{n} = one + {n};"));
    let sum = each(2000, "+", |n| format!("v{n}"));
    let text = format!(
        "function* f(one) {{ {declare} try {{ v7 += yield; throw 5; }} catch (e) {{ v9 += e; }} return {sum}; }}
         const g = f(1); g.next(); console.log(g.next(10).value);"
    );
    assert_eq!(run(&text), (2000 * 2001 / 2 + 15).to_string());
}

#[test]
fn variables_that_live_across_thousands_of_branches() {
    let declare = each(1000, "", |n| {
        format!(
            "let v{n} = pass; try {{ for (let i = 0; i < 2; i++) if (i) v{n} += {n}; else late++; if (v{n} & 1) throw 1; }} catch (e) {{ v{n} += e; }}"
        )
    });
    let sum = each(1000, "", |n| format!("sum += v{n};"));
    let text = format!(
        "(() => {{ let sum = 0, late = 0; for (let pass = 0; pass < 2; pass++) {{ {declare} {sum} }} console.log(sum, late); }})();"
    );
    let sum: usize =
        (0..2).flat_map(|pass| (0..1000_usize).map(move |n| (pass + n).next_multiple_of(2))).sum();
    assert_eq!(run(&text), format!("{sum} 2000"));
}

#[test]
fn long_literals_and_argument_lists() {
    let items = |count| each(count, ",", |n| n.to_string());
    assert_eq!(run(&format!("const a = [{}]; console.log(a[99999]);", items(100_000))), "99999");
    assert_eq!(run(&format!("console.log(((...a) => a[999])({}));", items(1000))), "999");
}

#[test]
fn jumps_beyond_sixteen_bits() {
    let body = "s += i;".repeat(10_000);
    let text = format!(
        "{{ let s = 0; for (let i = 0; i < 4; i++) if (i & 1) {{ {body} }} console.log(s); }}"
    );
    assert_eq!(run(&text), "40000");
}

#[test]
fn both_sides_of_the_limit_on_parameters() {
    let list = |count| each(count, ",", |n| format!("p{n}"));
    assert_eq!(run(&format!("console.log((({}) => 0).length);", list(192))), "192");
    assert_eq!(
        refusal(&format!("({}) => 0", list(193))),
        "RangeError: A function has at most 192 parameters"
    );
}

#[test]
fn deep_nesting_works_or_is_refused() {
    let nest =
        |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    for (open, close) in [("(", ")"), ("!!", ""), ("0 ? 0 : ", ""), ("`${", "}`")] {
        assert_eq!(run(&format!("console.log(+({}));", nest(open, close, 10_000))), "1");
    }
    for (open, close) in [("[", "]"), ("!", ""), ("new\n", ""), ("if (1)\n", ""), ("x => ", "")] {
        let message = refusal(&nest(open, close, 200_000));
        assert_eq!(message, "RangeError: Nesting is limited to about 100000 tokens deep");
    }
    let message = refusal(&nest("{", "}", 2001));
    assert_eq!(message, "RangeError: Blocks, functions and patterns nest at most 2000 deep");
}

#[test]
fn length_is_not_taken_for_depth() {
    assert_eq!(
        run(&format!("{{ let s = 0\n{} console.log(s) }}", "s++\n".repeat(60_000))),
        "60000"
    );
}

#[test]
fn both_sides_of_the_limit_on_pooled_strings() {
    let strings =
        |count| format!("console.log([{}].length);", each(count, ",", |n| format!("'s{n}'")));
    assert_eq!(run(&strings(60_000)), "60000");
    let message = refusal(&strings(66_000));
    assert!(message.starts_with("RangeError") && message.contains("strings"), "{message}");
}

#[test]
fn a_limit_is_met_after_a_callee_that_is_not_ascii() {
    let message = refusal(&format!("[{}]", each(62_000, ",", |n| format!("é(),'s{n}'"))));
    assert!(message.starts_with("RangeError") && message.contains("strings"), "{message}");
}

#[test]
fn the_text_of_a_template_is_not_taken_for_code() {
    let text = ":( ".repeat(60_000);
    let template = format!("`\\`{text}${{`${{{{}}.x}}`}}\\${{{text}`");
    assert_eq!(run(&format!("/[/`]/; console.log({template}.length);")), "360012");
    for template in ["`http://`", "`${0}/*`"] {
        let message = refusal(&format!("{template} + {} // */", "(".repeat(200_000)));
        assert_eq!(message, "RangeError: Nesting is limited to about 100000 tokens deep");
    }
}
