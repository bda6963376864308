//! The rules for classes, their members, and the pools that name them.

use mote_isa::card::{Class, ClassFlags, InstanceField, Link, Member, Name, Signature};
use mote_isa::card::{StaticField, StaticMethod, SuperMethod, Table, Type};
use mote_isa::verify::{Place, Rule};

use super::assemble::*;
use crate::verdicts::Assemble;

fn member(name: u32, method: Option<u16>) -> Member {
    Member::new(Name(name), method, false)
}

fn first(table: Table) -> Place {
    Place::Card(table, 0)
}

#[test]
fn a_superclass_is_an_earlier_class() {
    let extending = |superclass| {
        changed(|it| {
            it.interface();
            it.class(superclass, &[]);
            it.class(OBJECT, &[]);
        })
    };
    extending(Link::own(0)).passes();
    for superclass in [1, 2, 3, 4].map(Link::own).into_iter().chain([Link::NONE]) {
        extending(superclass).breaks(Rule::Superclass, Place::Card(Table::Classes, 2));
    }
    changed(|it| it.classes[0].flags = ClassFlags::INTERFACE)
        .breaks(Rule::Superclass, first(Table::Classes));
    changed(|it| it.classes[0].flags = ClassFlags::from_bits_retain(4))
        .breaks(Rule::Types, first(Table::Classes));
}

#[test]
fn inheritance_is_bounded() {
    let chain = |depth| changed(|it| (0..depth as u16).for_each(|at| it.class(Link::own(at), &[])));
    chain(Class::DEEPEST).passes();
    chain(Class::DEEPEST + 1).breaks(Rule::Depth, Place::Card(Table::Classes, Class::DEEPEST + 1));
}

#[test]
fn members_ascend_within_each_class() {
    let listing = |classes: &[&[u32]]| {
        changed(|it| {
            for names in classes {
                it.class(OBJECT, &Vec::from_iter(names.iter().map(|&name| member(name, None))));
            }
        })
    };
    let sound = listing(&[&[1, 256], &[], &[1], &[0, 9]]);
    sound.passes();
    listing(&[&[1], &[2, 2]]).breaks(Rule::MemberOrder, Place::Card(Table::Members, 2));
    listing(&[&[256, 1]]).breaks(Rule::MemberOrder, Place::Card(Table::Members, 1));

    let ending = |class: usize, end| sound.clone().with(|it| it.classes[class].members_end = end);
    ending(2, 1).breaks(Rule::MemberOrder, Place::Card(Table::Classes, 2));
    ending(3, 6).breaks(Rule::MemberOrder, Place::Card(Table::Classes, 4));
    ending(4, 4).breaks(Rule::MemberOrder, Place::Package);
    ending(4, 6).breaks(Rule::MemberOrder, Place::Package);
}

#[test]
fn a_member_is_a_method_with_a_receiver() {
    let with_member = |method| {
        changed(|it| {
            it.method(Signature::new(0, 1, Type::Void), &[END]);
            it.class(OBJECT, &[member(1, Some(method))]);
        })
    };
    with_member(0).passes();
    with_member(1).breaks(Rule::Receiver, first(Table::Members));
    with_member(2).breaks(Rule::Function, first(Table::Members));
}

#[test]
fn pooled_classes_exist() {
    for link in [Link::own(1), Link::NONE] {
        changed(|it| it.pooled_classes[0] = link).breaks(Rule::Class, first(Table::PooledClasses));
    }
}

/// Each differs from the first method's in one way.
const OTHER_SIGNATURES: [Signature; 4] = [
    Signature::new(2, 0, Type::Void),
    Signature::new(2, 1, Type::Void),
    Signature::new(1, 2, Type::Void),
    Signature::new(1, 1, Type::Reference),
];

#[test]
fn a_static_method_is_pooled_with_its_own_signature() {
    let pooling =
        |method, signature| changed(|it| it.static_methods[0] = StaticMethod { method, signature });
    let place = first(Table::StaticMethods);
    pooling(Link::own(0), OWN).passes();
    pooling(Link::own(1), OWN).breaks(Rule::Function, place);
    pooling(Link::NONE, OWN).breaks(Rule::Function, place);
    for signature in OTHER_SIGNATURES {
        pooling(Link::own(0), signature).breaks(Rule::Signature, place);
    }
}

#[test]
fn so_is_a_super_method_even_if_inherited() {
    let pooling = |name, signature| {
        changed(|it| {
            it.class(OBJECT, &[member(7, Some(0))]);
            it.class(Link::own(1), &[Member::new(Name(7), None, true)]);
            it.pooled_classes[0] = Link::own(2);
            it.super_methods[0] = SuperMethod { name: Name(name), signature, class: 0 };
        })
    };
    pooling(7, OWN).passes();
    for signature in OTHER_SIGNATURES {
        pooling(7, signature).breaks(Rule::Signature, first(Table::SuperMethods));
        // It may be the library's.
        pooling(8, signature).passes();
    }
    changed(|it| it.super_methods[0].class = 2).breaks(Rule::Pool, first(Table::SuperMethods));
}

#[test]
fn virtual_and_super_methods_have_a_receiver() {
    let signature = Signature::new(0, 1, Type::Void);
    changed(|it| it.static_methods[0].signature = signature).passes();
    changed(|it| it.super_methods[0].signature = signature)
        .breaks(Rule::Receiver, first(Table::SuperMethods));
    let place = first(Table::VirtualMethods);
    changed(|it| it.virtual_methods[0].signature = signature).breaks(Rule::Receiver, place);
    changed(|it| it.virtual_methods[0].is_shared = 1).passes();
    changed(|it| it.virtual_methods[0].is_shared = 2).breaks(Rule::Types, place);
}

#[test]
fn fields_lie_within_the_cells_of_their_own_type() {
    let [number, int, reference] = TYPES.map(|it| it as u8);
    // There are two cells for numbers, and one for a reference.
    let cases = [
        (number, 1, None),
        (number, 2, Some(Rule::Field)),
        (int, 0, None),
        (int, 1, Some(Rule::Field)),
        (int, u8::MAX, Some(Rule::Field)),
        (reference, 0, None),
        (reference, 1, Some(Rule::Field)),
        (Type::Void as u8, 0, Some(Rule::Types)),
        (4 + number, 0, Some(Rule::Types)),
    ];
    for (kind, cell, verdict) in cases {
        let of_unit = changed(|it| it.static_fields[0] = StaticField { cell: cell.into(), kind });
        let of_class = changed(|it| it.instance_fields[0] = InstanceField { class: 0, cell, kind });
        for (draft, table) in [(of_unit, Table::StaticFields), (of_class, Table::InstanceFields)] {
            verdict.map_or_else(|| draft.passes(), |rule| draft.breaks(rule, first(table)));
        }
    }
    changed(|it| it.static_fields[0] = StaticField { cell: u16::MAX, kind: int })
        .breaks(Rule::Field, first(Table::StaticFields));
    changed(|it| it.instance_fields[0].class = 1).breaks(Rule::Class, first(Table::InstanceFields));
}
