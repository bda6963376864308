//! The grammars of `Number`, `parseFloat` and `parseInt`.

use mote_package::Text;

use crate::{natural, nearest};

/// Whether `unit` is WhiteSpace or a LineTerminator.
pub fn is_space(unit: u16) -> bool {
    matches!(unit, 0x09..=0x0d | 0x20 | 0xa0 | 0x1680 | 0x2000..=0x200a)
        || matches!(unit, 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000 | 0xfeff)
}

/// `StringToNumber`.
pub fn from_text(text: Text) -> f64 {
    let mut reader = Reader::after_space(text);
    if reader.is_at_end() {
        return 0.0;
    }
    let value = match reader.radix_prefix() {
        Some(radix) => {
            reader.position += 2;
            reader.integer(radix)
        }
        None => reader.signed_decimal(),
    };
    reader.skip_space();
    if reader.is_at_end() { value } else { f64::NAN }
}

/// `parseFloat`.
pub fn parse_float(text: Text) -> f64 {
    Reader::after_space(text).signed_decimal()
}

/// `parseInt`, given its radix after `ToInt32`. It rounds correctly in every radix.
pub fn parse_int(text: Text, radix: i32) -> f64 {
    let mut reader = Reader::after_space(text);
    let is_negative = reader.sign();
    let radix = match radix {
        0 | 16 if reader.radix_prefix() == Some(16) => {
            reader.position += 2;
            16
        }
        0 => 10,
        2..=36 => radix as u32,
        _ => return f64::NAN,
    };
    signed(reader.integer(radix), is_negative)
}

fn signed(magnitude: f64, is_negative: bool) -> f64 {
    // On the bits, since a chip pays dearly to compare doubles.
    let is_number = magnitude.to_bits() <= f64::INFINITY.to_bits();
    f64::from_bits(magnitude.to_bits() | u64::from(is_negative && is_number) << 63)
}

/// Setting this bit puts an ASCII letter in lower case.
const LOWER_CASE: u16 = 0x20;

struct Reader<'a> {
    text: Text<'a>,
    position: usize,
}

impl<'a> Reader<'a> {
    fn after_space(text: Text<'a>) -> Self {
        let mut reader = Self { text, position: 0 };
        reader.skip_space();
        reader
    }

    fn is_at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    /// Past the end this gives zero, which no rule accepts.
    #[inline(never)]
    fn peek(&self, ahead: usize) -> u16 {
        self.text.get(self.position + ahead).unwrap_or(0)
    }

    #[inline(never)]
    fn take(&mut self, expected: u8) -> bool {
        let is_there = self.peek(0) == u16::from(expected);
        self.position += usize::from(is_there);
        is_there
    }

    fn skip_space(&mut self) {
        while is_space(self.peek(0)) {
            self.position += 1;
        }
    }

    /// Takes a sign if there is one, and returns whether it was a minus.
    fn sign(&mut self) -> bool {
        !self.take(b'+') && self.take(b'-')
    }

    fn digit(&mut self, radix: u32) -> Option<u32> {
        let unit = self.peek(0);
        let digit = match unit.wrapping_sub(b'0'.into()) {
            digit @ 0..10 => u32::from(digit),
            _ => u32::from((unit | LOWER_CASE).wrapping_sub(b'a'.into())) + 10,
        };
        self.position += usize::from(digit < radix);
        (digit < radix).then_some(digit)
    }

    fn radix_prefix(&self) -> Option<u32> {
        match u8::try_from(self.peek(1) | LOWER_CASE) {
            _ if self.peek(0) != u16::from(b'0') => None,
            Ok(b'x') => Some(16),
            Ok(b'o') => Some(8),
            Ok(b'b') => Some(2),
            _ => None,
        }
    }

    /// One or more digits, or else NaN.
    #[inline(never)]
    fn integer(&mut self, radix: u32) -> f64 {
        // A number that reaches the last limb is infinite, whatever follows.
        const LIMBS: usize = f64::MAX_EXP as usize / 32 + 1;
        let (mut limbs, mut width, start) = ([0; LIMBS], 0, self.position);
        while let Some(digit) = self.digit(radix) {
            if width < LIMBS {
                limbs[width] = natural::multiply_add(&mut limbs[..width], radix, digit);
                width += usize::from(limbs[width] != 0);
            }
        }
        if self.position == start {
            f64::NAN
        } else {
            natural::to_f64(&limbs[..width.min(LIMBS)], 0)
        }
    }

    /// The longest StrDecimalLiteral, or else NaN.
    #[inline(never)]
    fn signed_decimal(&mut self) -> f64 {
        let is_negative = self.sign();
        let magnitude = if self.take(b'I') {
            if b"nfinity".iter().all(|&letter| self.take(letter)) {
                f64::INFINITY
            } else {
                f64::NAN
            }
        } else {
            self.decimal()
        };
        signed(magnitude, is_negative)
    }

    fn decimal(&mut self) -> f64 {
        /// So many digits fit in 64 bits, and leave only two doubles to choose from.
        const LEADING: usize = 19;
        let start = self.position;
        let (mut leading, mut point, mut has_point) = (0_u64, 0_i64, false);
        // These count from the first digit that is not zero, which is at `first`.
        let (mut first, mut count, mut last_nonzero) = (start, 0, 0);
        loop {
            match self.digit(10) {
                Some(0) if count == 0 => {
                    point -= i64::from(has_point);
                    first = self.position;
                }
                Some(digit) => {
                    point += i64::from(!has_point);
                    count += 1;
                    if count <= LEADING {
                        leading = leading * 10 + u64::from(digit);
                    }
                    if digit != 0 {
                        last_nonzero = count;
                    }
                }
                None if !has_point && self.take(b'.') => has_point = true,
                None => break,
            }
        }
        if self.position == start + usize::from(has_point) {
            return f64::NAN;
        }

        let point = (point + self.exponent()).clamp(i16::MIN.into(), i16::MAX.into()) as i32;
        let candidate = nearest::to_product(leading, point - count.min(LEADING) as i32);
        if last_nonzero <= LEADING || candidate == f64::INFINITY {
            return candidate;
        }
        let mut again = Reader { text: self.text, position: first };
        let next_digit = || {
            again.take(b'.');
            again.digit(10).unwrap_or(0) as u8
        };
        let is_past = nearest::rounds_past(candidate, next_digit, last_nonzero, point);
        f64::from_bits(candidate.to_bits() + u64::from(is_past))
    }

    /// An ExponentPart if a whole one is next, or else zero.
    fn exponent(&mut self) -> i64 {
        if self.peek(0) | LOWER_CASE != u16::from(b'e') {
            return 0;
        }
        let mut end = self.position;
        self.position += 1;
        let is_negative = self.sign();
        let mut exponent = 0_u32;
        while let Some(digit) = self.digit(10) {
            exponent = exponent.saturating_mul(10).saturating_add(digit);
            end = self.position;
        }
        self.position = end;
        if is_negative { -i64::from(exponent) } else { exponent.into() }
    }
}
