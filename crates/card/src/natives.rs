//! The library's native methods. `mote.Machine` and `javacard.framework.Util` say what each does.

use mote_isa::card::{Element, Native, Type};

use crate::classes::OBJECT;
use crate::heap::{Account, UpperRam, WANTS_DELETION, has_applets};
use crate::interpreter::element;
use crate::machine::Machine;
use crate::object::{Header, Lifetime, Owner, Reference, UnitId};
use crate::stop::{OrFault, Step, Stop};
use crate::system::System;
use crate::thrown::{Cause, Thrown};
use crate::transfer::Atomicity::{Atomic, Piecemeal};
use crate::transfer::Origin;

const CLEAR_ON_RESET: i32 = Lifetime::UntilReset as i32;
const CLEAR_ON_DESELECT: i32 = Lifetime::UntilDeselect as i32;

/// A native's first parameters of each kind.
#[derive(Clone, Copy)]
struct Parameters {
    references: [Reference; 2],
    numbers: [i32; 3],
}

impl Machine<'_, '_> {
    /// Runs a native on its frame's parameters, and returns from that frame.
    pub fn native(&mut self, number: i32) -> Step {
        let frame = self.state.frame;
        let cell = |register: u8| {
            let cell = self.stack.get(usize::from(frame.base) + usize::from(register));
            cell.map_or(0, |&it| i32::from(it as i16))
        };
        let parameters = Parameters {
            references: [0, 1].map(|it| cell(it).into()),
            numbers: [0, 1, 2].map(|it| cell(frame.references + it)),
        };
        let result = match *Native::ALL.get(number as usize).or_fault()? {
            Native::Enter => return self.enter(parameters.numbers),
            native if frame.result == Type::Void as u8 => {
                self.perform(native, parameters).map(|()| 0)
            }
            native => self.evaluate(native, parameters),
        };
        self.leave(result?)
    }

    fn evaluate(&mut self, native: Native, parameters: Parameters) -> Step<i32> {
        use Native::*;

        let Parameters { references: [first, second], numbers: [a, b, c] } = parameters;
        let (owner, unit) = (self.state.frame.owner, UnitId(a as u8));
        let how = if matches!(native, ArrayCopy | ArrayFill) { Atomic } else { Piecemeal };
        Ok(match native {
            ArrayCopy | ArrayCopyNonAtomic => {
                let (from, to) = (self.byte_range(first, a, c)?, self.byte_range(second, b, c)?);
                self.transfer(Origin::Memory(from), to, c as usize, how).map(|()| b + c)?
            }
            ArrayFill | ArrayFillNonAtomic => {
                let to = self.byte_range(first, a, b)?;
                self.transfer(Origin::Repeated(c as u8), to, b as usize, how).map(|()| a + b)?
            }
            ArrayCompare => {
                let (left, right) = (self.byte_range(first, a, c)?, self.byte_range(second, b, c)?);
                self.compare(left, right, c as usize)?.into()
            }
            GetShort => {
                i16::from_be_bytes(self.heap.view().get(self.byte_range(first, a, 2)?)).into()
            }
            SetShort => {
                let place = self.byte_range(first, a, 2)?;
                self.heap.write(place, &(b as i16).to_be_bytes()).map(|()| a + 2)?
            }

            SystemObject => System::ALL.get(a as usize).or_fault()?.reference().into(),
            Buffer => System::Buffer.reference().into(),
            MakeTransient => self.make_transient(element(a)?, b, c)?.into(),
            LifetimeOf if first == Reference::NULL => Lifetime::Persistent as i32,
            LifetimeOf => self.look_at(first)?.header.lifetime as i32,
            Available => {
                let free = self.heap.view().available(owner.unit(), self.units.quota(owner.unit()));
                (if a != 0 { free.transient } else { free.persistent }) as i32
            }
            Workspace => self.take_workspace(a)?.into(),
            Root => self.heap.view().account(UnitId::LIBRARY).statics.into(),
            IsInTransaction => self.heap.persistent.room().is_some().into(),
            CommitCapacity => self.commit_capacity(a != 0) as i32,

            Applet => owner.applet().into(),
            PreviousApplet => {
                let mut callers = self.state.frame.chain(self.stack).map(|it| it.owner);
                callers.find(|it| !it.is_with(owner)).map_or(0, Owner::applet).into()
            }
            IsSelectedContext => self.is_selected_context().into(),
            NoteUncaught => self.note_uncaught(first, a != 0, b != 0)?.into(),
            IsRunning => self.units.is_running(unit).into(),
            EntryCount => self.units.get(unit)?.entries.len() as i32,
            LoadParameters => self.load_parameters(unit, b)?.into(),

            #[cfg(feature = "crypto")]
            Crypto => self.crypto(a as u8, b as i16, first)?.into(),
            Random => (self.random)().ok_or(Stop::NO_RANDOMNESS)? as i32,
            _ => return Err(Stop::Fault),
        })
    }

    /// Those that give nothing.
    fn perform(&mut self, native: Native, parameters: Parameters) -> Step {
        use Native::*;

        let Parameters { references: [object, _], numbers: [unit, ..] } = parameters;
        match native {
            RequestDeletion => self.transfer(Origin::Repeated(1), WANTS_DELETION, 1, Piecemeal)?,
            ReleaseWorkspace => self.release_workspace()?,
            SetRoot => self.heap.put(Account::place(UnitId::LIBRARY), object)?,
            Begin => self.begin_transaction(),
            Commit => self.heap.persistent.commit(),
            Abort => self.abort_transaction()?,
            Select => self.select(object)?,
            BecomeRuntime => self.state.frame.link(self.stack).or_fault()?.owner = Owner::RUNTIME,
            MarkInstalled => self.heap.put(has_applets(UnitId(unit as u8)), 1_u8)?,
            MakeStatics => self.make_statics(UnitId(unit as u8))?,
            _ => return Err(Stop::Fault),
        }
        Ok(())
    }

    fn make_transient(&mut self, element: Element, length: i32, event: i32) -> Step<Reference> {
        let lifetime = match event {
            CLEAR_ON_RESET => Lifetime::UntilReset,
            CLEAR_ON_DESELECT if self.is_selected_context() => Lifetime::UntilDeselect,
            CLEAR_ON_DESELECT => return Err(Stop::ILLEGAL_TRANSIENT),
            _ => return Err(Stop::ILLEGAL_VALUE),
        };
        let header = self.array_header(length, element, self.units.library_class(OBJECT)?)?;
        self.release_workspace()?;
        self.allocate(Header { lifetime, ..header })
    }

    fn take_workspace(&mut self, size: i32) -> Step<Reference> {
        self.release_workspace()?;
        let UpperRam { start, free, .. } = self.heap.upper_ram()?;
        free.get_mut(..size as usize).ok_or(Stop::NO_TRANSIENT_SPACE)?.fill(0);
        self.state.workspace = (start, size as u16);
        self.charge(size as usize / 4);
        Ok(System::Workspace.reference())
    }

    pub fn release_workspace(&mut self) -> Step {
        let (place, size) = &mut self.state.workspace;
        self.heap.ram_at(*place, core::mem::take(size).into()).map(|it| it.fill(0))
    }

    fn select(&mut self, applet: Reference) -> Step {
        self.state.selected = match applet {
            Reference::NULL => {
                self.heap.upper_ram()?.until_deselect.fill(0);
                Owner::RUNTIME
            }
            applet => self.look_at(applet)?.header.owner,
        };
        Ok(())
    }

    /// It reads the reason itself, since an applet's own `getReason` might do anything.
    fn note_uncaught(
        &mut self,
        exception: Reference,
        has_reason: bool,
        is_status: bool,
    ) -> Step<u16> {
        let object = self.look_at(exception)?;
        let first_number = object.data + 2 * object.header.references();
        let reason = has_reason.then(|| self.heap.view().get(first_number));
        let cause = Cause::Exception { class: object.header.class, reason, is_status };
        self.state.uncaught = Some(Thrown::new(cause, self.state.trace));
        Ok(reason.unwrap_or(0))
    }

    #[cfg(feature = "crypto")]
    fn crypto(&mut self, operation: u8, argument: i16, work: Reference) -> Step<i16> {
        let length = self.reach(work)?.header.length;
        let work = self.heap.ram_at(self.byte_range(work, 0, length.into())?, length.into())?;
        let outcome = mote_crypto::run(operation, argument, work, self.random);
        self.charge(outcome.steps as usize);
        Ok(outcome.result)
    }
}
