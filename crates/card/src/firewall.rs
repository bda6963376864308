//! Who may use which object. Every use of a reference comes through here.

use mote_isa::card::Element;

use crate::classes::Target;
use crate::heap::{BUFFER, BUFFER_SIZE, EXCHANGE_START, Heap};
use crate::machine::Machine;
use crate::object::{ClassId, Header, Lifetime, Object, Owner, Place, Reference, UnitId};
use crate::stop::{Step, Stop};
use crate::system::System;

impl Machine<'_, '_> {
    /// An object, whoever owns it. The system's belong to whoever asks.
    #[inline]
    pub fn look_at(&self, reference: Reference) -> Step<Object> {
        Stop::NULL_POINTER.unless(reference != Reference::NULL)?;
        match System::of(reference) {
            Some(system) => self.system_object(system),
            None => Ok(self.heap.view().object(reference)),
        }
    }

    fn system_object(&self, system: System) -> Step<Object> {
        let owner = self.state.frame.owner;
        if let Some(name) = system.class() {
            let header = Header::instance(owner, self.units.library_class(name)?, 0, 1);
            return Ok(Object { header, data: Heap::reason_of(system) });
        }
        let (data, length) = match system {
            System::Buffer => (BUFFER, BUFFER_SIZE as u16),
            System::Workspace => self.state.workspace,
            _ => (Place::ram(EXCHANGE_START), (self.heap.transient_start - EXCHANGE_START) as u16),
        };
        let header = Header::array(owner, Element::Byte, ClassId::NONE, length);
        Ok(Object { header: Header { lifetime: Lifetime::UntilReset, ..header }, data })
    }

    /// An object whose fields or elements the running code may use.
    #[inline]
    pub fn reach(&self, reference: Reference) -> Step<Object> {
        let object = self.look_at(reference)?;
        Stop::SECURITY.unless(self.admits(object.header)).map(|()| object)
    }

    #[inline]
    fn admits(&self, object: Header) -> bool {
        let running = self.state.frame;
        if running.owner.is_runtime() {
            true
        } else if object.owner.is_runtime() {
            running.unit == UnitId::LIBRARY
        } else {
            running.owner.is_with(object.owner)
                && (object.lifetime != Lifetime::UntilDeselect || self.is_selected_context())
        }
    }

    pub fn is_selected_context(&self) -> bool {
        self.state.selected.is_with(self.state.frame.owner)
    }

    /// Who runs a method of an object. Only a method that both sides call shared crosses the firewall.
    pub fn owner_in_call(&self, receiver: Header, is_shared: bool) -> Step<Owner> {
        let running = self.state.frame.owner;
        if receiver.owner.is_runtime() || running.is_with(receiver.owner) {
            // Of the runtime's objects, an applet is only ever given an AID.
            Ok(running)
        } else {
            Stop::SECURITY.unless(is_shared || running.is_runtime()).map(|()| receiver.owner)
        }
    }

    /// There is no answer for null.
    pub fn test(&mut self, reference: Reference, target: Target) -> Step<Option<bool>> {
        if reference == Reference::NULL {
            return Ok(None);
        }
        let object = self.look_at(reference)?.header;
        let is_open = self.admits(object) || object.owner.is_runtime();
        Stop::SECURITY.unless(is_open || self.units.may_ask(object, target)?)?;
        self.units.is_instance(object, target).map(Some)
    }

    pub fn require_storable(reference: Reference) -> Step {
        Stop::SECURITY.unless(System::of(reference).is_none())
    }
}
