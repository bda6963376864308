//! Plain arithmetic on big-endian numbers, whose lengths are multiples of four bytes.

fn words(number: &[u8]) -> impl DoubleEndedIterator<Item = u64> {
    number.as_chunks().0.iter().map(|bytes| u32::from_be_bytes(*bytes).into())
}

/// Adds `a` times `b` to the low half of `total`, whose high half is overwritten. Gives the steps that it took.
pub fn add_product(total: &mut [u8], a: &[u8], b: &[u8]) -> u32 {
    let total = total.as_chunks_mut().0;
    for (shift, row) in words(a).rev().enumerate() {
        let mut places = total.iter_mut().rev().skip(shift);
        let mut carry = 0;
        for (word, place) in words(b).rev().zip(&mut places) {
            let sum = row * word + u64::from(u32::from_be_bytes(*place)) + carry;
            *place = (sum as u32).to_be_bytes();
            carry = sum >> 32;
        }
        if let Some(place) = places.next() {
            *place = (carry as u32).to_be_bytes();
        }
    }
    (a.len() * b.len() / 16) as u32
}

pub fn set_product(product: &mut [u8], a: &[u8], b: &[u8]) -> u32 {
    product.fill(0);
    add_product(product, a, b)
}

/// Makes it `number * factor + term`, and gives the word that did not fit.
pub fn scale(number: &mut [u8], factor: u32, term: u32) -> u32 {
    number.as_chunks_mut().0.iter_mut().rev().fold(term, |carry, place| {
        let sum = u64::from(u32::from_be_bytes(*place)) * u64::from(factor) + u64::from(carry);
        *place = (sum as u32).to_be_bytes();
        (sum >> 32) as u32
    })
}

/// Divides the number that has `highest` as one more word, which is below the divisor.
pub fn divide(number: &mut [u8], highest: u32, divisor: u32) {
    let divisor = u64::from(divisor.max(1));
    number.as_chunks_mut().0.iter_mut().fold(u64::from(highest), |rest, place| {
        let dividend = rest << 32 | u64::from(u32::from_be_bytes(*place));
        *place = ((dividend / divisor) as u32).to_be_bytes();
        dividend % divisor
    });
}

pub fn remainder(number: &[u8], divisor: u32) -> u32 {
    words(number).fold(0, |rest, word| (rest << 32 | word) % u64::from(divisor.max(1))) as u32
}

/// By Euclid's algorithm. There is none if the two share a factor.
pub fn small_inverse(number: u32, modulus: u32) -> Option<u32> {
    let (mut rests, mut factors) = ((i64::from(modulus), i64::from(number)), (0, 1));
    while let Some(quotient) = rests.0.checked_div(rests.1) {
        rests = (rests.1, rests.0 - quotient * rests.1);
        factors = (factors.1, factors.0 - quotient * factors.1);
    }
    i64::checked_rem_euclid(factors.0, modulus.into())
        .filter(|_| rests.0 == 1)
        .map(|inverse| inverse as u32)
}

/// Replaces `modulus` by the inverse of `exponent` modulo it.
///
/// That is `(k * modulus + 1) / exponent`, for the one `k` below the exponent that leaves no remainder.
pub fn invert_exponent(exponent: u32, modulus: &mut [u8]) -> Option<()> {
    let k = exponent - small_inverse(remainder(modulus, exponent), exponent)?;
    let highest = scale(modulus, k, 1);
    divide(modulus, highest, exponent);
    Some(())
}
