//! Which functions end up in a package.

use mote_compile_beam::Options;

use crate::assembler::Operand::*;
use crate::assembler::{Module, atom, op::*};
use crate::{World, main_module, options};

/// A module whose functions take one argument, and give it back.
fn plain(name: &'static str, functions: &[&'static str]) -> Module {
    let mut module = Module::new(name);
    for function in functions {
        module.export(function, 1).op(RETURN, []);
    }
    module
}

fn calling(module: &'static str, name: &'static str) -> Module {
    let mut main = main_module();
    main.export("f", 1).tail_call(module, name, 1);
    main
}

#[test]
fn only_what_is_reached_or_kept_is_linked() {
    let world = World { otp: vec![plain("queue", &["in", "out"])], ..World::new() };
    let built = world.build(&calling("queue", "in"));
    assert!(built.has("queue:in/1") && !built.has("queue:out/1") && built.warnings.is_empty());
    let keep = ["queue".to_owned()];
    assert!(
        world.build_with(&main_module(), &Options { keep: &keep, ..options() }).has("queue:out/1")
    );
    let error =
        World::new().compile(main_module().to_bytes(), &Options { keep: &keep, ..options() });
    assert_eq!(
        error.unwrap_err().to_string(),
        "the module queue is to be kept, but there is none of that name"
    );
}

#[test]
fn a_missing_function_is_reported_with_its_caller() {
    let mut stubs = Module::new("zlib");
    stubs.export("zip", 1).tail_call("erlang", "nif_error", 1);
    let built = World { otp: vec![stubs], ..World::new() }.build(&calling("zlib", "zip"));
    assert_eq!(built.warnings, ["main:f/1 calls zlib:zip/1, which is missing"]);
    assert_eq!(built.code("zlib:zip/1"), ["Refuse undef"]);
}

#[test]
fn the_library_stands_in_for_otp() {
    let mut stand_in = Module::new("mote_queue");
    stand_in.export("in", 1).op(MOVE, [Atom("ours"), X(0)]).op(RETURN, []);
    for (attribute, warnings) in [("mote_provides", 0), ("mote_replaces", 1)] {
        let mut world = World { otp: vec![plain("queue", &["in", "out"])], ..World::new() };
        world.library.push(stand_in.clone().with_attribute(attribute, "queue").to_bytes());
        assert_eq!(world.build(&calling("queue", "in")).code("queue:in/1")[0], "Load x0, ours");
        assert_eq!(world.build(&calling("queue", "out")).warnings.len(), warnings);
    }
}

#[test]
fn names_that_can_meet_are_linked() {
    let world = World { otp: vec![plain("queue", &["in", "out", "len"])], ..World::new() };
    let mut main = main_module();
    let call = [&[104, 3][..], &atom("queue"), &atom("in"), &[107, 0, 1, 1]].concat();
    main.export("f", 0)
        .op(PUT_TUPLE2, [X(0), List(vec![Literal(call), Atom("len")])])
        .op(RETURN, []);
    main.export("g", 2).op(MOVE, [Atom("out"), X(2)]).op(APPLY_LAST, [Unsigned(1), Unsigned(0)]);
    let built = world.build(&main);
    assert!(built.has("queue:in/1") && built.has("queue:out/1") && !built.has("queue:len/1"));
}

#[test]
fn a_branch_on_what_is_linked_follows_the_final_answer() {
    let mut asker = Module::new("mote_asker");
    asker.export("ask", 1).op(MOVE, [Atom("queue"), X(0)]).op(MOVE, [Atom("in"), X(1)]);
    asker.op(MOVE, [Int(1), X(2)]).op(CALL_EXT, [Unsigned(3), Import("mote_link", "is_linked", 3)]);
    asker.op(IS_EQ_EXACT, [Label(1), X(0), Atom("true")]).tail_call("queue", "out", 1);
    asker.label(1).op(RETURN, []).export("later", 1).tail_call("queue", "in", 1);
    let mut world = World { otp: vec![plain("queue", &["in", "out"])], ..World::new() };
    world.library.push(asker.to_bytes());
    let mut main = calling("mote_asker", "ask");
    assert_eq!(world.build(&main).code("mote_asker:ask/1"), ["Load x0, false", "Return 0"]);
    main.export("g", 1).tail_call("mote_asker", "later", 1);
    assert!(world.build(&main).has("queue:out/1"));
}

#[test]
fn a_behaviour_keeps_only_the_clauses_whose_atoms_can_occur() {
    let mut server = plain("sys", &["pause"]);
    server.export("handle", 1).op(IS_EQ_EXACT, [Label(1), X(0), Atom("suspend")]);
    server.tail_call("sys", "pause", 1).label(1).op(RETURN, []);
    let world = World { otp: vec![server, plain("erlang", &["list_to_atom"])], ..World::new() };
    let main = calling("sys", "handle");
    assert!(!world.build(&main).has("sys:pause/1"));
    let (mut has_atom, mut makes_atoms) = (main.clone(), main);
    has_atom.export("g", 0).op(MOVE, [Atom("suspend"), X(0)]).op(RETURN, []);
    makes_atoms.export("g", 1).tail_call("erlang", "list_to_atom", 1);
    assert!(
        world.build(&has_atom).has("sys:pause/1") && world.build(&makes_atoms).has("sys:pause/1")
    );
}

#[test]
fn unicode_tables_are_linked_for_the_users_code_but_not_for_a_formatter() {
    let (mut string, mut io_lib) = (Module::new("string"), Module::new("io_lib"));
    string.export("length", 1).tail_call("unicode_util", "gc", 1);
    io_lib.export("format", 1).tail_call("string", "length", 1);
    let mut tables = plain("unicode_util", &["table"]);
    tables.export("gc", 1).tail_call("unicode_util", "table", 1);
    let mut world = World { otp: vec![string, io_lib, tables], ..World::new() };
    let small = plain("mote_unicode_util", &["gc"]).with_attribute("mote_abridges", "unicode_util");
    world.library.push(small.to_bytes());
    let has_tables = |main: &Module, unicode| {
        world.build_with(main, &Options { unicode, ..options() }).has("unicode_util:table/1")
    };
    let mut main = calling("io_lib", "format");
    assert!(!has_tables(&main, None) && has_tables(&main, Some(true)));
    main.export("g", 1).tail_call("string", "length", 1);
    assert!(has_tables(&main, None) && !has_tables(&main, Some(false)));
}

#[test]
fn the_first_module_must_have_a_start() {
    let refusal = World::new().refusal(plain("main", &["start"]).to_bytes());
    assert_eq!(refusal, "the first module, main, does not export start/0");
}
