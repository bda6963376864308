//! Random patterns and subjects, over an alphabet small enough that they often match.

use fastrand::Rng;

const ATOMS: &str = r"a a a b b c A k s ab abc abab é ſ K σ 😀 - 1 . . \d \D \w \W \s \S \n \x61 \u0062
    \ud83d \ude00 \ud83d\ude00 \1 \2 [ab] [^a] [a-c] [^\W] [\W1] [^\S\n] [\d-] [] [^] [K-k] [à-ÿ] [ſµ]
    [😀ς\u0100-\u0200a] [^😀\u212a] [\Da] \k<n>";
const ASSERTIONS: &str = r"^ $ \b \B";
const OPENERS: &str = "( ( ( (?: (?: (?= (?! (?<= (?<! (?<n>";
const QUANTIFIERS: &str = "* * + + ? *? +? ?? {2} {0} {1} {0,2} {1,3} {2,} {1,2}? {2,}?";
const FRAGMENTS: &str = r"( ) ) [ ] ] [^ { } {1} {1, {2,1} , | * + ? ^ $ - - \ \ \ (? (?: (?= (?<= (?< > (?<n>
    \k <n> a b c k u x z 0 1 3 7 8 00 41 \c \u{ \u \x \d \b \B _ / . 😀";
const SUBJECT_PIECES: &str = "a a a a b b b c ab A B k K s 1 _ - é É ÿ µ \n";
const WIDE_PIECES: [&[u16]; 9] = [
    &[0x17f],
    &[0x212a],
    &[0x3c2],
    &[0x3a3],
    &[0x178],
    &[0x2028],
    &[0xd83d],
    &[0xde00],
    &[0xd83d, 0xde00],
];

fn pick(rng: &mut Rng, list: &'static str) -> &'static str {
    rng.choice(list.split_whitespace().collect::<Vec<_>>()).unwrap()
}

/// Mostly valid.
pub fn pattern(rng: &mut Rng, depth: u32) -> String {
    let mut text = String::new();
    for _ in 0..rng.u32(0..5) {
        match rng.u32(0..12) {
            0 => text += "|",
            1 => text += pick(rng, ASSERTIONS),
            kind => {
                if kind < 6 && depth > 0 {
                    text += &format!("{}{})", pick(rng, OPENERS), pattern(rng, depth - 1));
                } else {
                    text += pick(rng, ATOMS);
                }
                if rng.u32(0..5) < 2 {
                    text += pick(rng, QUANTIFIERS);
                }
            }
        }
    }
    text
}

/// Mostly invalid, or valid only by Annex B.
pub fn jumble(rng: &mut Rng) -> String {
    (0..rng.u32(1..7)).map(|_| pick(rng, FRAGMENTS)).collect()
}

const SET_OPERANDS: &str = r"a b c A k é σ 😀 1 \- \d \W \s \p{Lu} \P{Ll} \p{sc=Greek} [a-c] [^ab]
    \q{ab} \q{ab|abc|c} \q{bc|ab} \q{a|\x61b|😀a} \q{} \q{ba|aa}";

/// A class for the `v` flag.
pub fn set(rng: &mut Rng, depth: u32) -> String {
    let operand = |_| match rng.u32(0..3) {
        0 if depth > 0 => set(rng, depth - 1),
        _ => pick(rng, SET_OPERANDS).into(),
    };
    let mut operands: Vec<_> = (0..3).map(operand).collect();
    operands.truncate(rng.usize(1..4));
    let (negation, operator) =
        (["", "", "", "^"][rng.usize(..4)], ["", "&&", "--"][rng.usize(..3)]);
    format!("[{negation}{}]", operands.join(operator))
}

pub fn flags(rng: &mut Rng) -> String {
    "imsuy".chars().filter(|_| rng.u32(0..3) == 0).collect()
}

pub fn subject(rng: &mut Rng) -> Vec<u16> {
    let narrow: Vec<_> = SUBJECT_PIECES.split(' ').chain([" "]).collect();
    let (wide, mut units) = (rng.bool(), Vec::new());
    for _ in 0..rng.u32(0..10) {
        if wide && rng.u32(0..3) == 0 {
            units.extend(rng.choice(WIDE_PIECES).unwrap());
        } else {
            units.extend(rng.choice(&narrow).unwrap().encode_utf16());
        }
    }
    units
}
