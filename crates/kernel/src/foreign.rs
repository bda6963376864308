//! The firmware's objects that a process holds. They are listed outside its block, so that each is
//! finalised however the process ends.

use bytemuck::{Pod, Zeroable};

use crate::chunks::{Owner, Role};
use crate::{Index, Kernel, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Foreign {
    /// Whatever the firmware knows it by.
    pub token: u64,
    pub class: u64,
}

fn list(process: Index) -> Owner {
    Owner::of(process, Role::Foreign)
}

impl Kernel<'_> {
    pub fn foreign_count(&mut self, process: Index) -> Result<usize> {
        Ok(self.list::<Foreign>(list(process))?.len())
    }

    /// It goes last.
    pub fn add_foreign(&mut self, process: Index, foreign: Foreign) -> Result<()> {
        self.push(list(process), foreign)
    }

    /// The last takes its place.
    pub fn remove_foreign(&mut self, process: Index, position: usize) -> Result<Foreign> {
        self.swap_remove(list(process), position)
    }

    /// Whether the process holds any, and has been collected since this was last asked.
    pub fn may_have_dropped_foreign(&mut self, process: Index) -> Result<bool> {
        if self.foreign_count(process)? == 0 {
            return Ok(false);
        }
        let collections = self.open(process)?.0.collections();
        let seen =
            self.head(list(process))?.map(|it| core::mem::replace(&mut it.note, collections));
        Ok(seen != Some(collections))
    }
}
