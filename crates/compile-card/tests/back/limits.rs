//! Both sides of each limit.

use mote_isa::card::Name;

use crate::support::{build, errors, installer, options, repeat, unit};

/// The program for `most` builds, and the next is refused with its place and the limit.
fn assert_limit(most: usize, message: &str, sources: impl Fn(usize) -> Vec<String>) {
    let [within, beyond] = [most, most + 1].map(sources);
    build(&within.iter().map(String::as_str).collect::<Vec<_>>(), &options(&[]));
    let error = errors(&beyond.iter().map(String::as_str).collect::<Vec<_>>(), &options(&[]));
    assert!(error.contains(&format!(": there can be at most {message}")), "{error}");
    assert!(error.contains(".java:"), "{error}");
}

/// Statements that keep so many numbers at once, beside `a`.
fn crowd(count: usize) -> String {
    repeat(count, |it| format!("short v{it} = a[0];")) + &repeat(count, |it| format!("x = v{it};"))
}

/// Statements that take four bytes each.
fn filler(count: usize) -> String {
    "a[0] = 1;".repeat(count)
}

#[test]
fn registers() {
    assert_limit(143, "144 registers", |count| vec![installer("static short x;", &crowd(count))]);
}

#[test]
fn inlining_stays_within_a_frame() {
    let members = format!("static short x; static void inner(byte[] a) {{ {} }}", crowd(100));
    let statements = crowd(100).replacen("x = v0;", "inner(a); x = v0;", 1);
    let compiled = build(&[&installer(&members, &statements)], &options(&[]));
    assert_eq!(unit(&compiled.package).methods.len(), 2);
}

#[test]
fn parameters() {
    assert_limit(
        127,
        "127 cells of references, or of numbers, among a method's parameters",
        |count| {
            let parameters = repeat(count - 1, |it| format!("short p{it},"));
            vec![installer(&format!("static void wide({parameters} short last) {{}}"), "")]
        },
    );
}

#[test]
fn cells_of_a_class() {
    assert_limit(255, "255 cells", |count| {
        vec![installer(&repeat(count, |it| format!("byte f{it};")), "")]
    });
    assert_limit(127, "255 cells", |count| {
        vec![installer(&repeat(count, |it| format!("int f{it};")), "")]
    });
}

#[test]
fn classes() {
    assert_limit(2048, "2048 classes", |count| {
        vec![repeat(count, |it| format!("class C{it} {{}}"))]
    });
}

#[test]
fn superclasses() {
    assert_limit(32, "32 superclasses", |count| {
        vec![repeat(count, |it| format!("class C{} extends C{it} {{}}", it + 1)) + "class C0 {}"]
    });
}

#[test]
fn pooled_classes() {
    assert_limit(256, "256 classes that", |count| {
        let classes = repeat(count, |it| format!("static class C{it} {{}}"));
        vec![installer(&classes, &repeat(count, |it| format!("new C{it}();")))]
    });
}

#[test]
fn contexts() {
    assert_limit(15, "15 Java packages", |count| {
        (0..count).map(|it| format!("package p{it}; {}", installer("", ""))).collect()
    });
}

#[test]
fn entries() {
    assert_limit(255, "255 instances and classes with static initialisers", |count| {
        vec![repeat(count, |it| format!("class C{it} {{ static short x = 1; }}"))]
    });
}

#[test]
fn the_reach_of_a_jump() {
    assert_limit(8191, "32767 bytes between a jump", |count| {
        vec![installer("", &format!("if (b == 0) {{ {} }} a[1] = 1;", filler(count)))]
    });
}

#[test]
fn inlining_stays_within_the_reach_of_a_jump() {
    let members = repeat(9, |it| format!("static void part{it}(byte[] a) {{ {} }}", filler(1000)));
    let statements = format!("while (a[1] == 0) {{ {} }}", repeat(9, |it| format!("part{it}(a);")));
    build(&[&installer(&members, &statements)], &options(&[]));
}

#[test]
fn code() {
    assert_limit(16381, "65535 bytes of code", |count| vec![installer("", &filler(count))]);
}

#[test]
fn a_finally_within_a_finally_does_not_multiply() {
    let level = "try { if (a[0] == 1) return; if (a[0] == 2) break out; } finally { a[1] = 1;";
    let source =
        installer("", &format!("out: {{ {} {} a[2] = 2; }}", level.repeat(30), "}".repeat(30)));
    assert!(unit(&build(&[&source], &options(&[])).package).code.len() < 30 * 80);
}

#[test]
fn one_finally_after_another_takes_no_more_registers() {
    let frame = |count| {
        let statement = "try { if (a[0] == 1) return a[1]; } finally { a[1] = 1; a[2] = 2; }";
        let method =
            format!("static byte f(byte[] a) {{ {} return f(a); }}", statement.repeat(count));
        let compiled = build(&[&installer(&method, "a[0] = f(a);")], &options(&[]));
        let method = unit(&compiled.package).methods[0];
        (method.references, method.numbers)
    };
    assert_eq!(frame(200), frame(2));
}

#[test]
fn two_texts_with_one_name_are_refused() {
    let mut seen = std::collections::HashMap::new();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut texts = std::iter::repeat_with(|| format!("C{:x}", rng.u64(..)));
    let (first, second) =
        texts.find_map(|it| Some((seen.insert(Name::of(&it), it.clone())?, it))).unwrap();
    assert_eq!(
        errors(&[&format!("class {first} {{}}\nclass {second} {{}}")], &options(&[])),
        format!("0.java:2: `{second}` has the same 31-bit hash as `{first}` (rename it)")
    );
}
