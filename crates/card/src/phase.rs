//! How far the card's job has got.

use crate::deletion::{Deletion, Slide};
use crate::machine::Machine;
use crate::stop::{Step, Stop};

/// In place of a unit, as in `mote.Runtime`: the command may be for any applet.
pub const ANY_UNIT: i8 = -1;
/// Likewise, in place of a command's length: the unit is to be started.
pub const START: i16 = -1;

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    Idle,
    /// With the arguments of `mote.Runtime.run`.
    Entering {
        unit: i8,
        length: i16,
    },
    Running,
    /// With a bit for each slot whose app has been removed.
    Marking(u16),
    Sliding(Slide),
}

impl Phase {
    pub fn advance(&mut self, machine: &mut Machine) -> Step {
        if let Phase::Entering { unit, length } = *self {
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
