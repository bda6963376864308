//! Makes the ROM image: runs the library's top-level code in an empty world, and keeps the block.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use mote_heap::{Address, Block, Header, Layout, Need, Policy, Word};
use mote_isa::js::{Packed, Unit};
use mote_kernel::{Kernel, NoBoard, Priority};

use crate::Profile;
pub use crate::bindings::{Hook, Landmark};
use crate::errors::STACK_OVERFLOW;
use crate::interpreter::Arguments;
use crate::machine::{Cause, Machine, OrFault, Pause, Result, Root, global_address};
pub use crate::natives::devices::CONSTANTS as DEVICE_CONSTANTS;
pub use crate::natives::{CONSTANTS, LEAN_NATIVES, LEAN_SHORTCUTS, NATIVE_NAMES, SHORTCUT_NAMES};
pub use crate::object::BuiltIn;
use crate::object::{Attributes, Class, Closure, Object, Shape};
use crate::process::{self, Process, spawn};
use crate::program::{CodeAddress, Program, UnitId};
pub use crate::strings::messages::{FIRST_MESSAGE, PAIRS};
use crate::strings::{Str, name};
pub use crate::value::immediate::FOREIGN_STRING;
use crate::value::{Value, constant};

pub const CLASS_NAMES: &[&str] = Class::NAMES;

// What it takes to follow the references in a snapshot.
pub const FIRST_BINDING: usize = Root::FirstGlobal.address().index();

/// The library as it is once its entry point has run. Pointers lead into the block that it ran in.
pub struct Snapshot {
    pub bindings: Vec<Word>,
    /// By their places in that block. Some are garbage.
    pub objects: BTreeMap<usize, Stored>,
    /// The record that [`BuiltIn::PLAIN`] stands for.
    pub plain_closure: [Word; 4],
    /// The names of the global object's properties.
    pub globals: Vec<String>,
}

/// Something in the heap, in the form that it has in ROM.
pub struct Stored {
    pub words: Vec<Word>,
    /// How many of them, from the first, may be pointers or strings.
    pub tagged: usize,
    pub identity: Identity,
}

#[derive(Clone)]
pub enum Identity {
    /// No program can tell it from another with the same words.
    None,
    Address,
    /// What a closure's [`BuiltIn`] is made from.
    Closure {
        offset: u32,
        name: String,
        length: u8,
    },
}

/// So much that the library's code runs without a collection.
const ROOM: Need = Need { heap_words: 1 << 20, stack_slots: 1 << 12 };

pub fn snapshot(library: Unit, profile: Profile) -> core::result::Result<Snapshot, String> {
    if crate::single::ENABLED {
        return Err("the images are made without the feature `single-precision`".into());
    }
    let program = Program {
        units: [Unit::default(), library, Unit::default()],
        packed: Packed(&[]),
        guests: None,
        rom: &[],
        has_aliases: false,
        profile,
        capabilities: mote_package::Names(""),
        lender: None,
        has_native_globals: false,
        fast_loop: None,
    };
    build(&program, &mut vec![0; 4 * ROOM.heap_words])
        .unwrap_or_else(|stop| Err(format!("the engine stopped: {stop:?}")))
}

fn build(
    program: &Program,
    memory: &mut [u64],
) -> process::Result<core::result::Result<Snapshot, String>> {
    let kernel = &mut Kernel::new(memory, Policy::Normal, &[Process::STACK_VISITOR]).or_fault()?;
    let (globals, entry) = (program.unit(UnitId::LIBRARY).globals.len(), CodeAddress::PACKAGE);
    let app = kernel.load(u32::MAX, 0, &mut |kernel, app| {
        spawn(kernel, app, globals, entry, u32::MAX, Priority::Normal)
    })?;
    let index = kernel.first_process(app).or_fault()?;
    kernel.fuel = i32::MAX;
    let process = &mut Process { program, kernel, board: &mut NoBoard, index };
    for stage in [run_library, check_roots] {
        if let Some(problem) = in_room(process, stage)? {
            return Ok(Err(problem));
        }
        process.kernel.open(index)?.0.collect(Policy::Normal, Process::STACK_VISITOR)?;
    }
    in_room(process, finish).map(Ok)
}

fn in_room<T>(process: &mut Process, stage: fn(&mut Machine) -> Result<T>) -> process::Result<T> {
    let mut result = None;
    process.make_room(ROOM)?;
    let mut work =
        |machine: &mut Machine| stage(machine).map(|it| result = Some(it)).and(Ok(Value::HOLE));
    process.lend(&mut work)?.map_err(|_| Cause::Full)?;
    Ok(result.or_fault()?)
}

fn finish(machine: &mut Machine) -> Result<Snapshot> {
    let mut identities = BTreeMap::new();
    for at in places(machine)? {
        let header = machine.heap.header(at)?;
        if header.is(Layout::Record) && header.class() < Class::BODY.0 {
            identities.insert(at, settle(machine, Object(at))?);
        }
    }
    machine.forget_expected_properties(Landmark::ObjectShape)?;
    let mut objects = BTreeMap::new();
    for at in places(machine)? {
        let header = machine.heap.header(at)?;
        let mut words = machine.heap.slice(at, header.size())?.to_vec();
        let is_unique = header.is(Layout::Record) && header.class() == Class::UNIQUE_SYMBOL.0;
        let identity = if is_unique { Identity::Address } else { Identity::None };
        let identity = identities.get(&at).cloned().unwrap_or(identity);
        if let Identity::Closure { .. } = identity {
            words[Object::FIRST_SLOT] = Word::ZERO;
        }
        let tagged = if header.holds_words() { words.len() } else { 0 };
        objects.insert(at.index(), Stored { words, tagged, identity });
    }
    for &at in identities.keys() {
        let body = machine.body(Object(at))?;
        if !machine.is_table(body.shape) {
            continue;
        }
        let words = machine.table_for_rom(body.shape).or_fault()?;
        let table = Stored { words, tagged: Shape::PROTOTYPE + 1, identity: Identity::None };
        objects.insert(body.shape.0.index(), table);
        // It will never grow where it is, so a plain object may as well be its own body.
        if body.class() == Class::OBJECT {
            let mut words = objects[&body.at.index()].words.clone();
            words[0] = Class::OBJECT.header(u8::try_from(words.len() - 1).ok().or_fault()?).0;
            let object = Stored { tagged: words.len(), words, identity: Identity::Address };
            objects.insert(at.index(), object);
        }
    }

    let shape = machine.body(machine.landmark(Landmark::GlobalObject)?)?.shape;
    let name = |position| {
        let property = machine.property_at(shape, position).ok()??;
        Some(text_of(machine, property.key.into())).filter(|name| !name.is_empty())
    };
    let count = machine.program.unit(UnitId::LIBRARY).globals.len();
    let function_shape = machine.binding(Landmark::FunctionShape.binding())?;
    Ok(Snapshot {
        bindings: machine.heap.slice(global_address(0), count)?.to_vec(),
        objects,
        plain_closure: [
            Class::FUNCTION.header(3).0,
            function_shape,
            Word::ZERO,
            constant::UNDEFINED,
        ],
        globals: (0..machine.positions(shape)?).filter_map(name).collect(),
    })
}

/// Where each thing in the heap is.
fn places(machine: &Machine) -> Result<Vec<Address>> {
    let (mut at, mut places) = (Block::ROOTS, Vec::new());
    while at < machine.heap.top() {
        let header = Header::of(machine.word_at(at)?);
        places.extend(header.map(|_| at));
        at = at + header.map_or(1, Header::size);
    }
    Ok(places)
}

/// Gives an object its smallest form.
fn settle(machine: &mut Machine, object: Object) -> Result<Identity> {
    let mut identity = Identity::Address;
    let body = machine.body(object)?;
    if let Some(Closure { code, .. }) = Closure::of(&machine.heap, object.into()) {
        let own = |machine: &mut Machine, key| {
            let own = machine.own(object, key)?;
            Result::Ok((machine.own_value(own)?, own.attributes()))
        };
        let (name, length) = (own(machine, name::NAME)?, own(machine, name::LENGTH)?);
        identity = Identity::Closure {
            offset: code.offset(),
            name: text_of(machine, name.0),
            length: length.0.as_int().or_fault()? as u8,
        };
        // One that has only been given another name or length can be lazy again.
        if !machine.is_table(body.shape)
            && machine.positions(body.shape)? == 2
            && [name.1, length.1] == [Some(Attributes::CONFIGURABLE); 2]
        {
            let first = machine.first_shape(Class::FUNCTION, machine.prototype_of(object)?)?;
            machine.set_word(object.0 + Object::SHAPE, first.word())?;
            return Ok(identity);
        }
    }
    // The engine copies the bodies of its models, which must keep their chained shapes.
    let is_free = matches!(body.class(), Class::OBJECT | Class::FUNCTION);
    if machine.is_table(body.shape) || is_free && machine.positions(body.shape)? > 0 {
        machine.trim_table(object)?;
    }
    Ok(identity)
}

fn run_library(machine: &mut Machine) -> Result<Option<String>> {
    make_landmarks(machine)?;
    let last = machine.program.unit(UnitId::LIBRARY).functions.len() - 1;
    let entry =
        machine.new_closure(CodeAddress::new(UnitId::LIBRARY, 0), last, constant::UNDEFINED)?;
    machine.attempt(|machine| {
        machine.call(entry.into(), Value::UNDEFINED, Arguments::NONE).map(drop)
    })?;
    let stop = match machine.run() {
        Ok(Pause::Idle(_)) => return Ok(None),
        stop => stop,
    };
    let mut problem = format!("the library's top-level code stopped ({stop:?})");
    if let Ok(Ok(message)) = machine.get_directly(machine.thrown, name::MESSAGE.into()) {
        problem += &format!(": {}", text_of(machine, message));
    }
    for (_, pc) in machine.frames() {
        problem +=
            &format!("\n    at {} ({})", text_of(machine, machine.function_at(pc)?.1), pc.offset());
    }
    Ok(Some(problem))
}

fn text_of(machine: &Machine, value: Value) -> String {
    machine
        .as_string(value)
        .and_then(|string| machine.text(string).ok())
        .map_or_else(String::new, |it| it.to_string())
}

fn make_landmarks(machine: &mut Machine) -> Result<()> {
    use Landmark::*;
    let set = |machine: &mut Machine, landmark: Landmark, word| {
        machine.set_word(global_address(landmark.binding()), word)
    };
    let objects: [(Landmark, Class, Option<Landmark>, &[Word]); _] = [
        (ObjectPrototype, Class::OBJECT, None, &[]),
        (GlobalObject, Class::GLOBAL, Some(ObjectPrototype), &[]),
        (
            FunctionPrototype,
            Class::BOUND_FUNCTION,
            Some(ObjectPrototype),
            &[constant::UNDEFINED; 3],
        ),
        (GeneratorFunctionPrototype, Class::OBJECT, Some(FunctionPrototype), &[]),
        (AsyncFunctionPrototype, Class::OBJECT, Some(FunctionPrototype), &[]),
        (AsyncGeneratorFunctionPrototype, Class::OBJECT, Some(FunctionPrototype), &[]),
        (GeneratorPrototype, Class::OBJECT, Some(ObjectPrototype), &[]),
        (AsyncGeneratorPrototype, Class::OBJECT, Some(ObjectPrototype), &[]),
        (ArrayPrototype, Class::ARRAY, Some(ObjectPrototype), &[Word::ZERO; 2]),
        (TypedArrayPrototype, Class::OBJECT, Some(ObjectPrototype), &[]),
        (StringPrototype, Class::STRING, Some(ObjectPrototype), &[Str::EMPTY.0]),
        (NumberPrototype, Class::NUMBER, Some(ObjectPrototype), &[Word::ZERO]),
        (BooleanPrototype, Class::BOOLEAN, Some(ObjectPrototype), &[constant::FALSE]),
        (SymbolPrototype, Class::OBJECT, Some(ObjectPrototype), &[]),
        (BigIntPrototype, Class::OBJECT, Some(ObjectPrototype), &[]),
        (ErrorPrototype, Class::OBJECT, Some(ObjectPrototype), &[]),
        (RangeErrorPrototype, Class::OBJECT, Some(ErrorPrototype), &[]),
        (ReferenceErrorPrototype, Class::OBJECT, Some(ErrorPrototype), &[]),
        (SyntaxErrorPrototype, Class::OBJECT, Some(ErrorPrototype), &[]),
        (TypeErrorPrototype, Class::OBJECT, Some(ErrorPrototype), &[]),
    ];
    for (landmark, class, prototype, slots) in objects {
        let prototype = prototype.map(|prototype| machine.landmark(prototype)).transpose()?;
        let object = machine.new_object(class, prototype, slots)?;
        set(machine, landmark, object.word())?;
    }
    for (landmark, class, prototype) in [
        (ObjectShape, Class::OBJECT, ObjectPrototype),
        (ArrayShape, Class::ARRAY, ArrayPrototype),
        (ArgumentsShape, Class::ARGUMENTS, ObjectPrototype),
        (FunctionShape, Class::FUNCTION, FunctionPrototype),
    ] {
        let shape = machine.first_shape(class, Some(machine.landmark(prototype)?))?;
        set(machine, landmark, shape.word())?;
    }
    let overflow: Object = machine.new_error(RangeErrorPrototype, STACK_OVERFLOW, &[])?;
    // It has no trace, since every process shares it.
    machine.set_word(overflow.0 + Object::FIRST_SLOT, constant::UNDEFINED)?;
    set(machine, StackOverflow, overflow.word())
}

/// Checks that what only a running process may have is not needed.
fn check_roots(machine: &mut Machine) -> Result<Option<String>> {
    let unique = machine.heap.contents(machine.root(Root::Unique)?.address())?;
    let interned = unique
        .iter()
        .filter(|word| !word.is_int())
        .map(|&word| text_of(machine, Value::word(word)));
    let names: Vec<_> = interned.filter(|name| !name.is_empty()).collect();
    if !names.is_empty() {
        return Ok(Some(format!(
            "these keys of built-ins are not well-known strings:\n{}",
            names.join("\n")
        )));
    } else if machine.root(Root::IndexedPrototypes)? != constant::HOLE {
        return Ok(Some("a built-in prototype has elements".into()));
    }
    Ok(None)
}
