//! How far the card's job has got.

use crate::deletion::{Deletion, Slide};
use crate::machine::Machine;
use crate::stop::{Step, Stop};

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    Idle,
    /// With the arguments of `mote.Runtime.run`.
    Entering(i8, i16),
    Running,
    /// With a bit for each slot whose app has been removed.
    Marking(u16),
    Sliding(Slide),
}

impl Phase {
    pub fn advance(&mut self, machine: &mut Machine) -> Step {
        if let Phase::Entering(unit, length) = *self {
            machine.enter_runtime(unit, length)?;
            *self = Phase::Running;
        }
        if let Phase::Running = self {
            machine.run()?;
            *self = Phase::Idle;
            return machine.release_workspace();
        }
        let library_references = machine.units.library.header.static_references.into();
        let mut deletion = Deletion::new(&mut machine.heap, machine.stack, library_references)?;
        match self {
            Phase::Marking(removed) => *self = Phase::Sliding(deletion.mark(*removed)),
            Phase::Sliding(slide) => {
                while !deletion.advance(slide)? {
                    machine.fuel -= 1;
                    Stop::Pause.unless(machine.fuel > 0)?;
                }
                *self = Phase::Idle;
            }
            _ => {}
        }
        Ok(())
    }
}
