//! Private members.
//!
//! A private field is an own property whose key is a private name, so it shares shapes and the lookup
//! cache with the rest. What differs is here: prototypes, exotic objects and extensibility have no say,
//! and absence is an error. A class's private methods are not in its instances, which have a *brand*
//! instead: one more private name, whose value is never read.

use super::{Object, Own};
use crate::cache::Access;
use crate::machine::{Machine, OrFault, Result};
use crate::strings::PropertyKey;
use crate::value::Value;

impl Machine<'_> {
    /// `member` is what the error names if the receiver lacks the key.
    fn find_private(
        &mut self,
        receiver: Value,
        key: PropertyKey,
        member: Value,
    ) -> Result<(Object, Own)> {
        if let Some(object) = receiver.as_object()
            && let own @ Own::Stored(at, _) = self.own(object, key)?
        {
            self.remember_place(object, key, at, true)?;
            return Ok((object, own));
        }
        Err(self.type_error("Cannot access private member % of an object that lacks it", &[member]))
    }

    pub fn get_private(&mut self, receiver: Value, key: PropertyKey, member: Value) -> Result {
        let (_, own) = self.find_private(receiver, key, member)?;
        self.own_value(own)
    }

    pub fn check_brand(&mut self, receiver: Value, brand: Value, method: Value) -> Result {
        self.get_private(receiver, self.as_private_name(brand).or_fault()?, method)
    }

    pub(super) fn set_private(
        &mut self,
        receiver: Value,
        key: PropertyKey,
        value: Value,
    ) -> Result {
        let (object, own) = self.find_private(receiver, key, key.into())?;
        self.assign(Access::Set, object, key, own, value, true)
    }

    pub(super) fn define_private(
        &mut self,
        object: Object,
        key: PropertyKey,
        value: Value,
    ) -> Result {
        if self.own(object, key)?.attributes().is_some() {
            return Err(
                self.type_error("Cannot initialize % twice on the same object", &[key.into()])
            );
        }
        self.add_plain(Access::Define, object, key, value)
    }
}
