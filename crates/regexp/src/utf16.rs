//! Reading characters, which are code points under the `u` flag and code units otherwise.

use mote_package::Text;

pub fn is_lead(unit: u32) -> bool {
    unit >> 10 == 0xd800 >> 10
}

pub fn is_trail(unit: u32) -> bool {
    unit >> 10 == 0xdc00 >> 10
}

pub fn combine(lead: u32, trail: u32) -> u32 {
    0x10000 + ((lead & 0x3ff) << 10 | trail & 0x3ff)
}

/// The character after `position`, or before it, and the position on its other side.
#[inline(never)]
pub fn read(text: Text, position: usize, backward: bool, unicode: bool) -> Option<(u32, usize)> {
    let step = |from: usize| {
        let to = from.wrapping_add_signed(if backward { -1 } else { 1 });
        Some((u32::from(text.get(if backward { to } else { from })?), to))
    };
    let (near, after_near) = step(position)?;
    if unicode && let Some((far, after_far)) = step(after_near) {
        let (lead, trail) = if backward { (far, near) } else { (near, far) };
        if is_lead(lead) && is_trail(trail) {
            return Some((combine(lead, trail), after_far));
        }
    }
    Some((near, after_near))
}
