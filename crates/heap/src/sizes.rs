//! How large a block should be. Sizes are in slots of eight bytes.

/// One block holds no more than a pointer can reach: 1 GiB.
pub const LARGEST: usize = 1 << 27;

/// Past this, a step along the Fibonacci numbers would waste too much.
const LAST_FIBONACCI: usize = 1_346_269;

/// The first size of the series that is at least `slots`. A few sizes, used over and over, let
/// freed blocks be reused whole.
pub fn round_up(slots: usize) -> usize {
    let (mut previous, mut size) = (21, 34);
    while size < slots {
        let step = if size < LAST_FIBONACCI { previous } else { size / 4 };
        (previous, size) = (size, size + step);
    }
    size
}

/// The size for a block of `current` slots that needs `needed` of them, a collection having just
/// run. A collection costs in proportion to what lives, so a block keeps at least as much free.
/// Where the quota is ample, a little of it goes on collecting less often still.
pub fn choose(current: usize, needed: usize, quota: usize) -> usize {
    let least = quota / 512;
    let suits = (needed * 2..=needed * 8).contains(&current) && current >= least;
    if suits { current } else { round_up(least.max(needed * 5 / 2)).min(quota) }
}

/// What a large block must have free after a collection. With less, it would do little but collect
/// on its way to running out.
pub fn margin(size: usize) -> usize {
    size.saturating_sub(1 << 17) / 16
}
