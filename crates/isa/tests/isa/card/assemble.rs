//! Builds card packages that no compiler would, always under a valid checksum.

use bytemuck::{Pod, bytes_of, cast_slice};
use mote_isa::card::{Case, Class, ClassFlags, Entry, Export, Handler, Header, InstanceField};
use mote_isa::card::{LIBRARY_VERSION, Link, Member, Method, Name, Opcode, Signature, Source};
use mote_isa::card::{StaticField, StaticMethod, SuperMethod, Type, Unit, VirtualMethod};
use mote_isa::verify::Place;
use mote_package::write::PackageWriter;
use mote_package::{Engine, Manifest, Section};

use crate::verdicts::Assemble;

pub type Code<'a> = &'a [(Opcode, &'a [i32])];

/// It ends a method, whatever its result.
pub const END: (Opcode, &[i32]) = (Opcode::Refuse, &[0x6d00]);
pub const FIRST_INSTRUCTION: Place = Place::Instruction { function: 0, offset: 0 };

/// Each frame is r0, r1, n2, n3 and n4.
pub const R0: i32 = 0;
pub const R1: i32 = 1;
pub const N2: i32 = 2;
pub const N3: i32 = 3;
pub const N4: i32 = 4;

/// Each pool of fields has one of each, in this order. So has each pool of methods, by their results,
/// and then one that has none. They all take a reference and a number.
pub const TYPES: [Type; 3] = [Type::Number, Type::Int, Type::Reference];
pub const VOID: i32 = 3;

pub const OBJECT: Link = Link::library(Name::of("java.lang.Object"));
pub const INITIALISER: Signature = Signature::new(0, 0, Type::Void);
pub const INSTALL: Signature = Signature::new(1, 2, Type::Void);
/// That of the first method.
pub const OWN: Signature = Signature::new(1, 1, Type::Void);

pub fn small(value: i8) -> i32 {
    Source::Small(value).to_byte().unwrap().into()
}

pub fn pooled(place: u8) -> i32 {
    Source::Pooled(place).to_byte().unwrap().into()
}

/// The operands of a `Switch` on n2, whose cases count from zero.
pub fn switch(labels: &[i16]) -> Vec<i32> {
    let cases = (0..).zip(labels).flat_map(|(value, &label)| Case { value, label }.to_bytes());
    [N2].into_iter().chain(cases.map(i32::from)).collect()
}

#[derive(Clone)]
pub struct Draft {
    pub manifest: Manifest<'static>,
    pub header: Header,
    pub code: Vec<u8>,
    pub methods: Vec<Method>,
    pub handlers: Vec<Handler>,
    pub numbers: Vec<i16>,
    pub classes: Vec<Class>,
    pub members: Vec<Member>,
    pub pooled_classes: Vec<Link>,
    pub static_methods: Vec<StaticMethod>,
    pub virtual_methods: Vec<VirtualMethod>,
    pub super_methods: Vec<SuperMethod>,
    pub static_fields: Vec<StaticField>,
    pub instance_fields: Vec<InstanceField>,
    pub entries: Vec<Entry>,
    pub parameters: Vec<u8>,
    pub exports: Vec<Export>,
}

impl Draft {
    /// One class, one pooled number, the pools, and a method with this code.
    pub fn of(code: Code<'_>) -> Draft {
        let (name, kinds) = (Name::of("run(short)"), TYPES.map(|it| it as u8));
        let results = TYPES.into_iter().chain([Type::Void]);
        let signatures = || results.clone().map(|result| Signature::new(1, 1, result));
        let (library, method) = (LIBRARY_VERSION, Link::library(name));
        let mut draft = Draft {
            manifest: Manifest::new("test", Engine::Card),
            header: Header { library, layout: [0; 8], static_references: 1, static_numbers: 2 },
            code: Vec::new(),
            methods: Vec::new(),
            handlers: Vec::new(),
            numbers: vec![1000],
            classes: Vec::new(),
            members: Vec::new(),
            pooled_classes: vec![Link::own(0), OBJECT],
            static_methods: signatures().map(|it| StaticMethod { method, signature: it }).collect(),
            virtual_methods: (signatures())
                .map(|signature| VirtualMethod { name, signature, is_shared: 0 })
                .collect(),
            super_methods: (signatures())
                .map(|signature| SuperMethod { name, signature, class: 1 })
                .collect(),
            static_fields: kinds.map(|kind| StaticField { cell: 0, kind }).into(),
            instance_fields: kinds.map(|kind| InstanceField { class: 0, cell: 0, kind }).into(),
            entries: Vec::new(),
            parameters: Vec::new(),
            exports: Vec::new(),
        };
        draft.class(OBJECT, &[]);
        draft.method(OWN, code);
        draft
    }

    pub fn least() -> Draft {
        Draft::of(&[END])
    }

    /// An applet with something in each table that a package may have.
    pub fn full() -> Draft {
        let mut draft = Draft::of(&[
            (Opcode::New, &[R1, 0]),
            (Opcode::AddInt, &[N3, N2, pooled(0)]),
            (Opcode::PutField, &[R1, 1, N3]),
            (Opcode::JumpIfSame, &[R0, small(0), -15]),
            (Opcode::Switch, &switch(&[0, -26])),
            (Opcode::CallVirtualInto, &[R1, 2, R0, small(-1)]),
            (Opcode::CastToArray, &[R1, 1, 0]),
            (Opcode::Fill, &[R1, 2, 0xca, 0xfe]),
            (Opcode::GetStaticFar, &[N4, 0]),
            (Opcode::Return, &[]),
            END,
        ]);
        draft.handlers.push(Handler { start: 3, end: 11, target: 48, class: 1, register: 1 });
        draft.interface();
        draft.class(Link::own(0), &[Member::new(Name::of("run(short)"), Some(0), true)]);
        draft.initialiser(Entry::COMMON);
        draft.applet(b"\x05\xa0\0\0\0\x01\0\x01\x2a");
        draft
    }

    pub fn method(&mut self, signature: Signature, code: Code<'_>) -> u16 {
        let offset = self.code.len() as u16;
        self.methods.push(Method { offset, references: 2, numbers: 3, signature });
        for (opcode, operands) in code {
            opcode.encode(operands, &mut self.code).unwrap();
        }
        self.methods.len() as u16 - 1
    }

    pub fn class(&mut self, superclass: Link, members: &[Member]) {
        self.members.extend(members);
        let (name, flags) = (Name(self.classes.len() as u32), ClassFlags::empty());
        let members_end = self.members.len() as u16;
        self.classes.push(Class {
            name,
            superclass,
            flags,
            references: 1,
            numbers: 2,
            members_end,
        });
    }

    pub fn interface(&mut self) {
        self.class(Link::NONE, &[]);
        let class = self.classes.last_mut().unwrap();
        (class.flags, class.references, class.numbers) = (ClassFlags::all(), 0, 0);
    }

    pub fn initialiser(&mut self, context: u8) {
        let method = self.method(INITIALISER, &[END]);
        self.entries.push(Entry { method, context, length: 0, start: 0 });
    }

    pub fn applet(&mut self, parameters: &[u8]) {
        let method = self.method(INSTALL, &[END]);
        let (length, start) = (parameters.len() as u8, self.parameters.len() as u16);
        self.entries.push(Entry { method, context: 0, length, start });
        self.parameters.extend(parameters);
    }

    /// Gives the first method a result.
    pub fn giving(self, result: Type) -> Draft {
        self.with(|it| it.methods[0].signature = Signature::new(1, 1, result))
    }
}

impl Assemble for Draft {
    fn writer(&self) -> PackageWriter {
        let pools = [
            counted(&self.pooled_classes),
            counted(&self.static_methods),
            counted(&self.virtual_methods),
            counted(&self.super_methods),
            counted(&self.static_fields),
            counted(&self.instance_fields),
        ];
        let start = [bytes_of(&self.header), &counted(&self.entries), &self.parameters].concat();
        let mut writer = PackageWriter::default();
        writer
            .set(Section::Manifest, self.manifest.to_bytes().unwrap())
            .set(Section::Numbers, cast_slice(&self.numbers).into())
            .set(Section::Globals, start)
            .set(Section::Functions, cast_slice(&self.methods).into())
            .set(Section::Code, [&self.code[..], &[0; Unit::PADDING]].concat())
            .set(Section::Handlers, cast_slice(&self.handlers).into())
            .set(Section::Exports, cast_slice(&self.exports).into())
            .set(Section::Classes, [&counted(&self.classes), cast_slice(&self.members)].concat())
            .set(Section::Pools, pools.concat());
        writer
    }
}

pub fn changed(change: impl FnOnce(&mut Draft)) -> Draft {
    Draft::least().with(change)
}

/// A method that starts with this instruction.
pub fn doing(opcode: Opcode, operands: &[i32]) -> Draft {
    Draft::of(&[(opcode, operands), END])
}

fn counted<Entry: Pod>(table: &[Entry]) -> Vec<u8> {
    [&(table.len() as u16).to_le_bytes(), cast_slice(table)].concat()
}
