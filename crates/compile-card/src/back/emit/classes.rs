//! The table of classes, their members, and the names that others know them by.

use std::collections::BTreeMap;

use mote_isa::card::{Class, ClassFlags, Export, Link, Member, Name};

use super::counted;
use crate::Diagnostic;
use crate::back::{Unit, limits, names};
use crate::tree::ClassId;

pub fn table(unit: &Unit<'_>) -> Result<Vec<u8>, Diagnostic> {
    let (hierarchy, program, layout) = (unit.hierarchy, unit.hierarchy.program, &unit.layout);
    let mut methods = BTreeMap::<ClassId, BTreeMap<Name, u16>>::new();
    for &(method, name) in &unit.roots.members {
        methods.entry(program[method].class).or_default().insert(name, unit.place(method));
    }
    let (mut classes, mut members) = (Vec::new(), Vec::new());
    for (&class, cells) in layout.classes.iter().zip(&layout.instances) {
        members.extend(members_of(unit, class, methods.remove(&class).unwrap_or_default()));
        limits::MEMBERS.check(program, &program[class].span, members.len())?;
        let mut flags = ClassFlags::empty();
        flags.set(ClassFlags::INTERFACE, program[class].is_interface);
        flags.set(ClassFlags::SHAREABLE, hierarchy.is_shareable_interface(class));
        classes.push(Class {
            name: names::of_class(program, class),
            superclass: program[class].superclass.map_or(Link::NONE, |it| layout.link(program, it)),
            flags,
            references: cells.references as u8,
            numbers: cells.numbers as u8,
            members_end: members.len() as u16,
        });
    }
    Ok([&counted(&classes), bytemuck::cast_slice(&members)].concat())
}

/// What it adds to its superclass, in order of their names.
fn members_of(unit: &Unit<'_>, class: ClassId, methods: BTreeMap<Name, u16>) -> Vec<Member> {
    let (hierarchy, program) = (unit.hierarchy, unit.hierarchy.program);
    let superclass = program[class].superclass;
    let shared =
        if program[class].is_interface { [].into() } else { hierarchy.shared_names(class) };
    let shared_already = superclass.map(|it| hierarchy.shared_names(it)).unwrap_or_default();

    let inherited = shared.difference(&shared_already).filter(|name| !methods.contains_key(name));
    let mut members: Vec<_> = inherited.map(|&name| Member::new(name, None, true)).collect();
    members.extend(
        methods.iter().map(|(name, &it)| Member::new(*name, Some(it), shared.contains(name))),
    );
    for it in hierarchy.supertypes(class).filter(|&it| it != class && program[it].is_interface) {
        if superclass.is_none_or(|superclass| !hierarchy.is_subtype(superclass, it)) {
            members.push(Member::new(
                names::of_class(program, it),
                None,
                hierarchy.is_shareable_interface(it),
            ));
        }
    }
    members.sort_by_key(|member| member.name);
    members
}

/// For [`exception_name`](mote_isa::card::Unit::exception_name).
pub fn exception_names(unit: &Unit<'_>) -> Vec<u8> {
    let (hierarchy, mut bytes) = (unit.hierarchy, Vec::new());
    for (place, &class) in (0_u16..).zip(&unit.layout.classes) {
        if hierarchy.is_subtype(class, hierarchy.throwable) {
            let name = &hierarchy.program[class].name;
            let name = name.rsplit_once('$').map_or(name.as_str(), |(_, inner)| inner);
            let name = &name[..name.floor_char_boundary(u8::MAX.into())];
            bytes.extend(
                place.to_le_bytes().into_iter().chain([name.len() as u8]).chain(name.bytes()),
            );
        }
    }
    bytes
}

pub fn exports(unit: &Unit<'_>) -> Vec<u8> {
    let program = unit.hierarchy.program;
    let classes =
        (0..).zip(&unit.layout.classes).filter(|&(_, &it)| unit.hierarchy.is_exported(it));
    let classes = classes.map(|(place, &it)| Export::of_class(names::of_class(program, it), place));
    let methods = unit.roots.methods.iter();
    let methods =
        methods.map(|&it| Export::of_method(names::of_method(program, it), unit.place(it)));
    let mut exports: Vec<_> = classes.chain(methods).collect();
    exports.sort_by_key(|export| export.name);
    bytemuck::cast_slice(&exports).to_vec()
}
