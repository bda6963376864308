//! Counts of cells. A frame, an object and a call each keep their references apart from their numbers.

use mote_isa::card::Type;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    pub references: usize,
    pub numbers: usize,
}

impl Cells {
    /// Those that values of these types take.
    pub fn of(types: impl IntoIterator<Item = Type>) -> Cells {
        let mut cells = Cells::default();
        types.into_iter().for_each(|ty| _ = cells.take(ty));
        cells
    }

    /// Each side has the same limit.
    pub fn larger_side(self) -> usize {
        self.references.max(self.numbers)
    }

    /// Gives the first cell of one more value, counted within its side.
    pub fn take(&mut self, ty: Type) -> usize {
        let count = if ty == Type::Reference { &mut self.references } else { &mut self.numbers };
        std::mem::replace(count, *count + ty.cells())
    }
}
