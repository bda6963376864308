//! Amounts of memory: as users spell them, and as a buffer.

use crate::error::Error;

/// The most that the runtime's offsets can address.
const LIMIT: u32 = 1 << 30;

/// Every suffix is a power of 1,024, as is usual for RAM.
pub fn parse(text: &str) -> Result<u32, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    let bytes = bytes.map_err(|_| "a size is written like 4096, 8k, 8KiB or 64M")?;
    let bytes = u32::try_from(bytes).ok().filter(|bytes| (1..=LIMIT).contains(bytes));
    bytes.ok_or_else(|| "a size is from 1 byte to 1G".to_owned())
}

/// Zeroed pages come from the system one by one, as they are first touched.
pub fn reserve(size: u32) -> Result<Box<[u64]>, Error> {
    bytemuck::try_zeroed_slice_box(size as usize / size_of::<u64>())
        .map_err(|()| Error::Usage(format!("cannot reserve {size} bytes: lower --memory")))
}
