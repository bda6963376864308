//! The global scope.
//!
//! What a package declares at its top level has a slot, which its instructions reach directly. Any
//! other name is a property of the global object. The two meet by name: a script's variable is also
//! a property, and an instruction that finds a hole in its slot goes by the name.
//! A guest has no slots of its own, so its lexical declarations are the properties of a hidden object.

use mote_heap::Address;
use mote_isa::js::{Global, GlobalKind};

use super::{Attributes, Class, Lookup, Object, Own};
use crate::bindings::{Hook, Landmark};
use crate::cache::{Access, GLOBAL_SCOPE};
use crate::machine::{Machine, OrFault, Result, Root, Stop, global_address};
use crate::program::{CodeAddress, UnitId};
use crate::strings::PropertyKey;
use crate::value::{Value, constant};

const VARIABLE: Attributes = Attributes::WRITABLE.union(Attributes::ENUMERABLE);

fn is_variable(kind: GlobalKind) -> bool {
    matches!(kind, GlobalKind::Var | GlobalKind::Function)
}

fn is_lexical(kind: GlobalKind) -> bool {
    matches!(kind, GlobalKind::Let | GlobalKind::Const)
}

impl Machine<'_> {
    pub(super) fn global_count(&self) -> usize {
        self.program.unit(UnitId::PACKAGE).globals.len()
    }

    fn global(&self, index: usize) -> Result<(Value, GlobalKind)> {
        let owner = if self.pc.unit() == UnitId::GUESTS { CodeAddress::PACKAGE } else { self.pc };
        let Global { name, kind } = self.program.unit(owner.unit()).global(index).or_fault()?;
        Ok((self.pooled(owner, name)?, kind))
    }

    /// The name of the package's global, if it has been declared and is of a wanted kind.
    fn declared(
        &self,
        index: usize,
        wanted: fn(GlobalKind) -> bool,
    ) -> Result<Option<(Value, GlobalKind)>> {
        match self.program.unit(UnitId::PACKAGE).global(index) {
            Some(Global { name, kind })
                if wanted(kind) && self.word_at(global_address(index))? != constant::HOLE =>
            {
                Ok(Some((self.pooled(CodeAddress::PACKAGE, name)?, kind)))
            }
            _ => Ok(None),
        }
    }

    fn find_declared(
        &mut self,
        name: Value,
        wanted: fn(GlobalKind) -> bool,
    ) -> Result<Option<(Address, GlobalKind)>> {
        self.charge(self.global_count() * 2);
        for index in 0..self.global_count() {
            if let Some((_, kind)) =
                self.declared(index, wanted)?.filter(|&(found, _)| found == name)
            {
                return Ok(Some((global_address(index), kind)));
            }
        }
        Ok(None)
    }

    pub(super) fn script_variable(&mut self, key: PropertyKey) -> Result<Own> {
        Ok(self
            .find_declared(key.into(), is_variable)?
            .map_or(Own::Absent, |(slot, _)| Own::Elsewhere(slot, VARIABLE)))
    }

    pub(super) fn script_variable_name(&self, index: usize) -> Result<Option<PropertyKey>> {
        Ok(self.declared(index, is_variable)?.and_then(|(name, _)| name.as_word()).map(PropertyKey))
    }

    pub(super) fn vacate_global(&mut self, slot: Address) -> Result<()> {
        self.cache.clear();
        self.set_word(slot, constant::HOLE)
    }

    /// Clashes between one package's own declarations are the compiler's to find.
    pub fn declare_global(&mut self, index: usize) -> Result {
        let (slot, (name, kind)) = (global_address(index), self.global(index)?);
        let (object, key) = (self.landmark(Landmark::GlobalObject)?, self.property_key(name)?);
        let body = self.body(object)?;
        let existing = self.find_property(body.shape, key)?;
        let fixed =
            existing.filter(|property| !property.attributes.contains(Attributes::CONFIGURABLE));
        if self.word_at(slot)? != constant::HOLE {
            // Another script has declared it.
        } else if is_lexical(kind) && fixed.is_some() || self.guest_lexical(name)?.is_some() {
            let message = "Identifier '%' has already been declared";
            return Err(self.error(Landmark::SyntaxErrorPrototype, message, &[name]));
        } else if is_lexical(kind) {
            self.set_word(slot, constant::UNINITIALIZED)?;
        } else if existing.is_none() && !self.summary(body.shape)?.sealed {
            self.set_word(slot, constant::UNDEFINED)?;
        } else if existing.is_none()
            || kind == GlobalKind::Function && fixed.is_some_and(|it| it.attributes != VARIABLE)
        {
            return Err(self.type_error("Cannot declare the global '%'", &[name]));
        } else if kind == GlobalKind::Function {
            self.remove_stored(object, key)?;
            self.set_word(slot, constant::UNDEFINED)?;
        }
        self.cache.clear();
        Ok(Value::UNDEFINED)
    }

    /// The name to go by for a global whose slot holds no value.
    pub fn vacant_global_name(&mut self, index: usize) -> Result {
        match self.global(index)? {
            (name, GlobalKind::Private) => Err(self.uninitialized(name)),
            (name, _) => Ok(name),
        }
    }

    fn guest_lexical(&mut self, name: Value) -> Result<Option<(Address, GlobalKind)>> {
        let Some(lexicals) = Value::word(self.root(Root::Lexicals)?).as_object() else {
            return Ok(None);
        };
        let key = self.property_key(name)?;
        Ok(match self.own(lexicals, key)? {
            Own::Stored(at, Attributes::WRITABLE) => Some((at, GlobalKind::Let)),
            Own::Stored(at, _) => Some((at, GlobalKind::Const)),
            _ => None,
        })
    }

    pub fn find_lexical(&mut self, name: Value) -> Result<Option<(Address, GlobalKind)>> {
        let name = self.property_key(name)?.into();
        self.find_declared(name, is_lexical)?
            .map_or_else(|| self.guest_lexical(name), |it| Ok(Some(it)))
    }

    /// Declares a guest's `let` or `const` if the value is the hole, and otherwise initialises it.
    pub fn put_lexical(&mut self, name: Value, writable: bool, value: Value) -> Result<()> {
        if let Some((at, _)) = self.guest_lexical(name)? {
            return self.set_value(at, value);
        }
        if self.root(Root::Lexicals)? == constant::HOLE {
            let lexicals = self.new_object(Class::OBJECT, None, &[])?;
            self.set_root(Root::Lexicals, lexicals.word())?;
        }
        let (lexicals, key) =
            (Object(self.root(Root::Lexicals)?.address()), self.property_key(name)?);
        let attributes = if writable { Attributes::WRITABLE } else { Attributes::empty() };
        self.cache.clear();
        self.add_stored(lexicals, key, attributes, constant::UNINITIALIZED)
    }

    /// A script's initialised `let`, `const` or `class`.
    fn lexical(&mut self, name: Value) -> Result<Option<(Address, GlobalKind)>> {
        match self.find_lexical(name)? {
            Some((slot, _)) if self.word_at(slot)? == constant::UNINITIALIZED => {
                Err(self.uninitialized(name))
            }
            found => Ok(found),
        }
    }

    pub fn get_by_name(&mut self, name: Value, required: bool) -> Result {
        let (object, key) = (self.landmark(Landmark::GlobalObject)?, self.property_key(name)?);
        let at = match self.lexical(name)? {
            Some((slot, _)) => slot,
            None => match self.lookup(object, key)? {
                Lookup::Ended(_, Own::Absent) if self.program.has_native_globals => {
                    return self.delegate(Hook::NativeGlobal, &[name, Value::bool(required)]);
                }
                Lookup::Ended(_, Own::Absent) if required => return Err(self.not_defined(name)),
                Lookup::Ended(_, Own::Stored(at, attributes) | Own::Elsewhere(at, attributes))
                    if !attributes.contains(Attributes::ACCESSOR) =>
                {
                    at
                }
                _ => return self.get(object.into(), name),
            },
        };
        self.cache.remember(Access::Get, GLOBAL_SCOPE, key.0, at.0, 0);
        self.value_at(at)
    }

    /// Looks in the cache, as the fast loop does.
    pub fn get_by_cached_name(&mut self, name: Value) -> Result {
        match self.cache.find(Access::Get, GLOBAL_SCOPE, name.as_word().or_fault()?) {
            Some(entry) => self.value_at(Address(entry.place)),
            None => self.get_by_name(name, true),
        }
    }

    pub fn set_by_name(&mut self, name: Value, value: Value, strict: bool) -> Result {
        let (object, key) = (self.landmark(Landmark::GlobalObject)?, self.property_key(name)?);
        match self.lexical(name)? {
            Some((_, GlobalKind::Const)) => {
                Err(self.type_error("Assignment to constant variable.", &[]))
            }
            Some((slot, _)) => self.set_value(slot, value).map(|()| value),
            None if strict
                && matches!(self.lookup(object, key)?, Lookup::Ended(_, Own::Absent)) =>
            {
                Err(self.not_defined(name))
            }
            None => self.set(object.into(), name, value, strict),
        }
    }

    fn not_defined(&mut self, name: Value) -> Stop {
        self.error(Landmark::ReferenceErrorPrototype, "% is not defined", &[name])
    }
}
