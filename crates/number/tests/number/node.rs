//! Where the standard leaves results open, ours follow Node's.

use std::io::Write;
use std::process::{Command, Stdio};

use mote_number::{RADIX_ROOM, math, power, to_radix};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::{cases, distance, finite, written};

fn samples() -> Vec<(f64, f64)> {
    let (mut runner, pairs) = (TestRunner::deterministic(), (finite(), finite()));
    let special = [0.0, -0.0, 1.0, -1.0, 710.4, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    let random = (0..cases().cases).map(|_| pairs.new_tree(&mut runner).unwrap().current());
    random.chain(special.into_iter().flat_map(|x| special.map(|y| (x, y)))).collect()
}

/// Node's value of `expression` for each `x` and `y`, at index `i`.
fn evaluate(expression: &str, samples: &[(f64, f64)]) -> Vec<String> {
    let script = format!(
        "const input = new Float64Array(new Uint8Array(fs.readFileSync(0)).buffer), lines = [];
         for (let i = 0; i < input.length / 2; i++) {{
             const x = input[2 * i], y = input[2 * i + 1], result = {expression};
             lines.push(Object.is(result, -0) ? '-0' : result);
         }}
         console.log(lines.join('\\n'));"
    );
    let mut node = Command::new("node");
    node.args(["-e", &script]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = node.spawn().expect("node should be on the PATH");
    let input: Vec<_> =
        samples.iter().flat_map(|&(x, y)| [x, y]).flat_map(f64::to_ne_bytes).collect();
    node.stdin.take().unwrap().write_all(&input).unwrap();
    let output = String::from_utf8(node.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(output.lines().count(), samples.len());
    output.lines().map(String::from).collect()
}

#[test]
#[ignore = "needs Node"]
fn radix_digits_are_nodes() {
    let samples = samples();
    let expected = evaluate("x.toString(2 + i % 35)", &samples);
    for ((&(value, _), expected), radix) in samples.iter().zip(expected).zip((2..=36).cycle()) {
        let actual = written(RADIX_ROOM, |out| to_radix(value, radix, out));
        assert_eq!(actual, expected, "{value:e} in radix {radix}");
    }
}

#[test]
#[ignore = "needs Node"]
fn math_is_close_to_nodes() {
    type Function = (&'static str, fn(f64, f64) -> f64);
    macro_rules! unary {
        ($($name:ident)*) => { [$((concat!(stringify!($name), "(x)"), |x, _| math::$name(x))),*] };
    }
    let unary: &[Function] = &unary!(
        round fround sqrt cbrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
        exp expm1 log log1p log2 log10
    );
    let binary: &[Function] =
        &[("atan2(x, y)", math::atan2), ("hypot(x, y)", math::hypot), ("pow(x, y)", power)];

    let (samples, mut failures) = (samples(), Vec::new());
    for (call, function) in unary.iter().chain(binary) {
        let expected = evaluate(&format!("Math.{call}"), &samples);
        // `log10` scales the natural logarithm, which can double a difference of one place.
        let allowed = if *call == "log10(x)" { 2 } else { 1 };
        let mut results = samples.iter().zip(expected);
        let failure = results
            .find(|((x, y), node)| distance(function(*x, *y), node.parse().unwrap()) > allowed);
        failures.extend(failure.map(|((x, y), node)| (call, x, y, function(*x, *y), node)));
    }
    assert!(failures.is_empty(), "{failures:?}");
}
