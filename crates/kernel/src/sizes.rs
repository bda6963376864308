//! How large a block should be. Sizes are in slots of eight bytes.

/// The arena holds no more than a pointer can reach: 1 GiB.
pub const LARGEST: usize = 1 << 27;

/// What a process is given beyond what it holds, when it starts or wakes.
pub const WORKING_ROOM: usize = 96;

/// A block up to this size takes no time worth counting to collect or to free.
pub const SMALL: usize = 4 * WORKING_ROOM;

/// What a process that has yet to run is sure of, which is about what an idle one holds.
pub const FIRST_ROOM: usize = 56;

/// What must be left free when a process is spawned, so that those there are can go on running.
pub fn reserve(quota: usize) -> usize {
    (quota / 8).min(512)
}

/// What a block of this size must leave free, so that a leak ends before others' messages are refused.
pub fn left_by(size: usize) -> usize {
    (size.saturating_sub(512) / 8).min(256)
}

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
pub fn choose(current: usize, needed: usize, floor: usize) -> usize {
    let suits = (needed * 2..=needed.saturating_mul(8)).contains(&current) && current >= floor;
    if suits { current } else { round_up(floor.max(needed * 5 / 2)) }
}

/// Where memory is ample, a little of it goes on a busy process, which then collects less often.
pub fn floor(quota: usize, processes: usize) -> usize {
    quota / processes.max(1) / 512
}

/// The floor for a block that has a cache in its spare room, and is many times slower if that is too
/// small. It is lent memory that few others are there to want, and trimmed when they do.
pub fn floor_with_cache(quota: usize, processes: usize) -> usize {
    /// Past this, more room gains little.
    const COMFORTABLE: usize = 1 << 15;
    (quota / processes.max(1) / processes.max(1)).min(COMFORTABLE).max(floor(quota, processes))
}

/// A process that has had this many collections is busy, as is one that uses a whole turn.
pub const BUSY_COLLECTIONS: u32 = 4;

/// What a large block must have free after a collection. With less, it would do little but collect
/// on its way to running out.
pub fn margin(quota: usize) -> usize {
    quota.saturating_sub(1 << 17) / 16
}

/// Memory is ample for an app that could take so many times what it has.
pub const AMPLE: usize = 8;

/// Where memory is ample, a mailbox grows by at least this much, and is kept for the next message
/// unless it is many times that.
pub const MAIL_ROOM: usize = 8;
