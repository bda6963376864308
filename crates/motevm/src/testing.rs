//! What a test needs in order to fail each allocation in turn.

pub use mote_kernel::Famine;

use crate::Vm;
use crate::engines::Extensions;
use crate::vm::Library;

impl<'a, B> Vm<'a, B> {
    pub fn famine(&mut self) -> &mut Famine {
        &mut self.kernel.famine
    }

    /// The same apps at the same point, in other memory of the same size. It has none of what
    /// firmware adds, such as natives or a compiler.
    pub fn copy_to<'c>(&self, memory: &'c mut [u64]) -> Option<Vm<'c, B>>
    where
        'a: 'c,
    {
        Some(Vm {
            kernel: self.kernel.copy_to(memory)?,
            library: Library { current: None, ..self.library },
            extensions: Extensions::NONE,
            failed: self.failed,
            overseer: None,
        })
    }
}
