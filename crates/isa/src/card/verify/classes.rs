//! The rules for classes and their members.

use core::iter;

use super::Candidate;
use crate::card::{Class, ClassFlags, Link, Member, Unit};
use crate::verify::Rule;

pub(super) fn class(candidate: Candidate<'_, '_>, index: usize, class: &Class) -> Result<(), Rule> {
    let Candidate { unit, is_library } = candidate;
    let is_interface = |class: &Class| class.flags.contains(ClassFlags::INTERFACE);
    Rule::Types.require(ClassFlags::all().contains(class.flags))?;
    let previous = unit.classes.get(index.wrapping_sub(1));
    Rule::MemberOrder.require(previous.is_none_or(|it| it.members_end <= class.members_end))?;

    Rule::Superclass.require(match class.superclass.place() {
        _ if class.superclass == Link::NONE => is_interface(class) || is_library,
        _ if is_interface(class) => false,
        Ok(place) => place < index && unit.classes.get(place).is_some_and(|it| !is_interface(it)),
        Err(_) => true,
    })?;
    Rule::Depth.require(lineage(unit, index).count() <= 1 + Class::DEEPEST)
}

/// A class, and then its superclasses in this unit. It is short once they have passed.
pub(super) fn lineage(unit: &Unit<'_>, class: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(class), |&class| {
        let superclass = unit.classes.get(class)?.superclass;
        superclass.place().ok().filter(|_| superclass != Link::NONE)
    })
}

pub(super) fn member(unit: &Unit<'_>, index: usize, member: Member) -> Result<(), Rule> {
    let is_first = unit.classes.binary_search_by_key(&index, |it| it.members_end.into()).is_ok();
    let previous = unit.members.get(index.wrapping_sub(1));
    Rule::MemberOrder.require(is_first || previous.is_none_or(|it| it.name < member.name))?;
    let Some(method) = member.method() else { return Ok(()) };
    Rule::Receiver
        .require(unit.methods.get(method).ok_or(Rule::Function)?.signature.references() > 0)
}
