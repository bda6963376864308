//! The number pool.

/// The doubles that a package's code loads, in insertion order and without duplicates.
#[derive(Clone, Copy, Debug, Default)]
pub struct NumberPool<'a>(pub(crate) &'a [[u8; 8]]);

impl NumberPool<'_> {
    #[inline]
    pub fn get(&self, index: u16) -> Option<f64> {
        self.0.get(usize::from(index)).copied().map(f64::from_le_bytes)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = f64> {
        self.0.iter().copied().map(f64::from_le_bytes)
    }
}
