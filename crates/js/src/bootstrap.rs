//! Makes the ROM image: runs the library's top-level code in an empty world, and keeps the block.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use mote_heap::{Address, Block, Header, Layout, Need, Policy, Word};
use mote_isa::js::Unit;
use mote_kernel::{Kernel, NoBoard, Priority};

use crate::Profile;
pub use crate::bindings::{Hook, Landmark};
use crate::errors::STACK_OVERFLOW;
use crate::interpreter::Arguments;
use crate::machine::{Cause, Machine, OrFault, Pause, Result, Root, global_address};
pub use crate::natives::devices::CONSTANTS as DEVICE_CONSTANTS;
pub use crate::natives::{CONSTANTS, LEAN_NATIVES, NATIVE_NAMES, SHORTCUT_NAMES};
use crate::object::{Class, Object};
use crate::process::{self, Process, spawn};
pub use crate::program::CodeAddress;
use crate::program::{Program, UnitId};
use crate::strings::{Str, name};
pub use crate::value::immediate::FOREIGN_STRING;
use crate::value::{Value, constant};

pub const CLASS_NAMES: &[&str] = Class::NAMES;

// What it takes to follow the references in a snapshot.
pub const FIRST_BINDING: usize = Root::FirstGlobal.address().index();
pub const CLOSURE_CLASS: u8 = Class::FUNCTION.0;
pub const CLOSURE_CODE: usize = Object::FIRST_SLOT;

/// The library as it is once its entry point has run.
pub struct Snapshot {
    /// The block, with every pointer leading into ROM.
    pub words: Vec<Word>,
    /// The names of the global object's properties.
    pub globals: Vec<String>,
}

/// So much that the library's code runs without a collection.
const ROOM: Need = Need { heap_words: 1 << 20, stack_slots: 1 << 12 };

pub fn snapshot(library: Unit, profile: Profile) -> core::result::Result<Snapshot, String> {
    if crate::single::ENABLED {
        return Err("the images are made without the feature `single-precision`".into());
    }
    let program = Program {
        units: [Unit::default(), library, Unit::default()],
        guests: None,
        rom: &[],
        has_aliases: false,
        profile,
        capabilities: mote_package::Names(""),
        lender: None,
        has_native_globals: false,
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
    for stage in [run_library, drop_roots] {
        if let Some(problem) = in_room(process, stage)? {
            return Ok(Err(problem));
        }
        process.kernel.open(index)?.0.collect(Policy::Normal, Process::STACK_VISITOR)?;
    }
    let globals = in_room(process, finish)?;
    let heap = process.kernel.open(index)?.0.into_heap(&[])?;
    let words = relocated(heap.ram().get(..heap.top().index()).or_fault()?);
    Ok(Ok(Snapshot { words, globals }))
}

fn in_room<T>(process: &mut Process, stage: fn(&mut Machine) -> Result<T>) -> process::Result<T> {
    let mut result = None;
    process.make_room(ROOM)?;
    let mut work =
        |machine: &mut Machine| stage(machine).map(|it| result = Some(it)).and(Ok(Value::HOLE));
    process.lend(&mut work)?.map_err(|_| Cause::Full)?;
    Ok(result.or_fault()?)
}

/// Takes the spare room out of every table, and names the globals.
fn finish(machine: &mut Machine) -> Result<Vec<String>> {
    let (mut at, mut objects) = (Block::ROOTS.index(), Vec::new());
    while let Some(&word) = machine.heap.ram().get(at).filter(|_| at < machine.heap.top().index()) {
        objects.extend(Object::of(word));
        at += Header::of(word).filter(|header| !header.holds_words()).map_or(1, Header::size);
    }
    for object in objects {
        // A body has an object's tag too, and is trimmed through its owner.
        let header = machine.heap.header(object.0)?;
        if header.is(Layout::Record) && header.class() != Class::BODY.0 {
            machine.trim_table(object)?;
        }
    }

    let shape = machine.body(machine.landmark(Landmark::GlobalObject)?)?.shape;
    let name = |position| {
        let property = machine.property_at(shape, position).ok()??;
        Some(text_of(machine, property.key.into())).filter(|name| !name.is_empty())
    };
    Ok((0..machine.positions(shape)?).filter_map(name).collect())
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

/// Checks that what only a running process may have is not needed, and lets go of it.
fn drop_roots(machine: &mut Machine) -> Result<Option<String>> {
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
    machine.forget_expected_properties(Landmark::ObjectShape)?;
    machine.set_root(Root::Unique, constant::HOLE)?;
    Ok(None)
}

fn relocated(block: &[Word]) -> Vec<Word> {
    let mut image = vec![Word(0); Block::ROOTS.index()];
    while let Some(&first) = block.get(image.len()) {
        match Header::of(first).filter(|header| !header.holds_words()) {
            Some(header) => image.extend(&block[image.len()..][..header.size()]),
            None if first.is_pointer() => {
                image.push(first.moved_to(Address::ROM + first.address().index()))
            }
            None => image.push(first),
        }
    }
    image
}
