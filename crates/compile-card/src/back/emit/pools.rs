//! The six pools, each with its most used entries first, so that far forms are rare.

use std::cmp::Reverse;
use std::hash::Hash;

use mote_isa::card::{
    InstanceField, Link, Name, Signature, StaticField, StaticMethod, SuperMethod, VirtualMethod,
};

use super::counted;
use crate::Diagnostic;
use crate::back::ir::{Callee, Elements, Function, Instruction, Operation, Target, machine_type};
use crate::back::{Map, Unit, limits, names};
use crate::tree::{ClassId, FieldId, MethodId};

/// How often each entry is used.
pub struct Pool<Entry>(Map<Entry, usize>);

impl<Entry> Default for Pool<Entry> {
    fn default() -> Self {
        Pool(Map::default())
    }
}

impl<Entry: Copy + Eq + Hash> Pool<Entry> {
    fn note(&mut self, entry: Entry) {
        *self.0.entry(entry).or_default() += 1;
    }

    fn sort(&mut self) {
        self.0.sort_by_cached_key(|_, &uses| Reverse(uses));
    }

    pub fn place(&self, entry: Entry) -> i32 {
        self.0.get_index_of(&entry).expect("every use has been noted") as i32
    }

    fn table<T: bytemuck::Pod>(&self, convert: impl FnMut(Entry) -> T) -> Vec<u8> {
        counted(&self.0.keys().copied().map(convert).collect::<Vec<_>>())
    }
}

#[derive(Default)]
pub struct Pools {
    pub classes: Pool<ClassId>,
    pub static_methods: Pool<(MethodId, Signature)>,
    pub virtual_methods: Pool<(Name, bool, Signature)>,
    pub super_methods: Pool<(Name, ClassId, Signature)>,
    pub static_fields: Pool<FieldId>,
    pub instance_fields: Pool<FieldId>,
}

impl Pools {
    pub fn gather(unit: &Unit<'_>) -> Result<Pools, Diagnostic> {
        let (program, mut pools) = (unit.hierarchy.program, Pools::default());
        for (&method, function) in &unit.functions {
            function.instructions().for_each(|instruction| pools.note(function, instruction));
            function
                .blocks
                .iter()
                .flat_map(|it| &it.catches)
                .for_each(|it| pools.classes.note(it.class));
            let span = &program[method].span;
            limits::POOLED_CLASSES.check(program, span, pools.classes.0.len())?;
            limits::SUPER_METHODS.check(program, span, pools.super_methods.0.len())?;
        }
        pools.static_methods.sort();
        pools.virtual_methods.sort();
        pools.static_fields.sort();
        pools.instance_fields.sort();
        Ok(pools)
    }

    fn note(&mut self, function: &Function, instruction: &Instruction) {
        use Operation::*;
        match instruction.operation {
            New(class)
            | NewArray(Elements::References(class))
            | InstanceOf(Target::Class(class) | Target::Array(Elements::References(class)))
            | Cast(Target::Class(class) | Target::Array(Elements::References(class))) => {
                self.classes.note(class);
            }
            GetField(field) | PutField(field) => self.instance_fields.note(field),
            GetStatic(field) | PutStatic(field) => self.static_fields.note(field),
            Call(callee, result) => {
                let signature = function.signature_of_call(&instruction.inputs, result);
                match callee {
                    Callee::Static(method) => self.static_methods.note((method, signature)),
                    Callee::Virtual { name, is_shared } => {
                        self.virtual_methods.note((name, is_shared, signature))
                    }
                    Callee::Super { name, class } => {
                        self.classes.note(class);
                        self.super_methods.note((name, class, signature));
                    }
                }
            }
            _ => {}
        }
    }

    pub fn to_bytes(&self, unit: &Unit<'_>) -> Vec<u8> {
        let (program, layout) = (unit.hierarchy.program, &unit.layout);
        let link = |method| match unit.hierarchy.is_own(method) {
            true => Link::own(unit.place(method)),
            false => Link::library(names::of_method(program, method)),
        };
        let kind = |field: FieldId| machine_type(program[field].ty) as u8;
        [
            self.classes.table(|class| layout.link(program, class)),
            self.static_methods
                .table(|(method, signature)| StaticMethod { method: link(method), signature }),
            self.virtual_methods.table(|(name, is_shared, signature)| VirtualMethod {
                name,
                signature,
                is_shared: is_shared.into(),
            }),
            self.super_methods.table(|(name, class, signature)| SuperMethod {
                name,
                signature,
                class: self.classes.place(class) as u8,
            }),
            self.static_fields.table(|field| StaticField {
                cell: layout.fields[&field] as u16,
                kind: kind(field),
            }),
            self.instance_fields.table(|field| InstanceField {
                class: layout
                    .place(program[field].class)
                    .expect("the library shows only constants"),
                cell: layout.fields[&field] as u8,
                kind: kind(field),
            }),
        ]
        .concat()
    }
}
