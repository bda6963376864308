//! How types relate (JLS 4.10 and 5.5).

use indexmap::IndexSet;

use super::Symbols;
use crate::tree::{ClassId, Primitive, Type};

impl Symbols<'_> {
    /// The class, its superclasses, and then all their interfaces. For an interface, `Object` is last.
    pub(super) fn ancestors(&self, class: ClassId) -> &[ClassId] {
        self.class(class).ancestors.get_or_init(|| {
            let mut ancestors: IndexSet<_, foldhash::fast::FixedState> =
                self.program.lineage(class).collect();
            let mut next = 0;
            while let Some(&ancestor) = ancestors.get_index(next) {
                ancestors.extend(&self.program[ancestor].interfaces);
                next += 1;
            }
            ancestors.insert(self.object());
            ancestors.into_iter().collect()
        })
    }

    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.ancestors(class).contains(&ancestor)
    }

    pub fn is_subtype(&self, ty: Type, of: Type) -> bool {
        use Primitive::{Byte, Int, Short};
        match (ty, of) {
            _ if ty == of => true,
            (Type::Primitive(ty), Type::Primitive(of)) => {
                matches!((ty, of), (Byte, Short | Int) | (Short, Int))
            }
            (Type::Null, _) => of.is_reference(),
            (Type::Class(ty), Type::Class(of)) | (Type::ClassArray(ty), Type::ClassArray(of)) => {
                self.is_subclass(ty, of)
            }
            (Type::PrimitiveArray(_) | Type::ClassArray(_), Type::Class(of)) => of == self.object(),
            _ => false,
        }
    }

    /// Whether one object could have both of these types.
    pub fn may_overlap(&self, one: Type, other: Type) -> bool {
        let could_implement = |class: ClassId, interface: ClassId| {
            self.program[interface].is_interface && !self.program[class].is_final
        };
        match (one, other) {
            _ if !one.is_reference() || !other.is_reference() => false,
            _ if self.is_subtype(one, other) || self.is_subtype(other, one) => true,
            (Type::Class(one), Type::Class(other))
            | (Type::ClassArray(one), Type::ClassArray(other)) => {
                could_implement(one, other) || could_implement(other, one)
            }
            _ => false,
        }
    }

    /// The most specific types that each of two references has, given all the types of each. A class
    /// comes before the interfaces.
    pub fn common_supertypes(&self, one: &[Type], other: &[Type]) -> Vec<Type> {
        let mut common = Vec::new();
        for &ty in one {
            match ty {
                Type::Null => return other.to_vec(),
                Type::Class(class) => {
                    common.extend(self.ancestors(class).iter().copied().map(Type::Class))
                }
                Type::ClassArray(class) => {
                    common.extend(self.ancestors(class).iter().copied().map(Type::ClassArray));
                }
                _ => common.push(ty),
            }
        }
        common.push(Type::Class(self.object()));
        common.retain(|&candidate| other.iter().any(|&ty| self.is_subtype(ty, candidate)));
        let mut least: Vec<Type> = Vec::new();
        for candidate in common {
            if !least.iter().any(|&ty| self.is_subtype(ty, candidate)) {
                least.retain(|&ty| !self.is_subtype(candidate, ty));
                least.push(candidate);
            }
        }
        least
    }

    /// Whether it is an exception that must be caught or declared.
    pub fn is_checked(&self, exception: ClassId) -> bool {
        !self.is_subclass(exception, self.language_class("RuntimeException"))
    }

    /// Whichever of two classes is a subclass of the other.
    pub fn lower_of(&self, one: ClassId, other: ClassId) -> Option<ClassId> {
        if self.is_subclass(one, other) {
            Some(one)
        } else {
            self.is_subclass(other, one).then_some(other)
        }
    }

    pub fn is_among(&self, class: ClassId, ancestors: &[ClassId]) -> bool {
        ancestors.iter().any(|&ancestor| self.is_subclass(class, ancestor))
    }
}
