//! The instructions that BEAM's become.

use crate::assembler::Operand::*;
use crate::assembler::{op::*, string};
use crate::{World, main_module};

#[test]
fn a_loop_over_a_list_is_fused_and_its_error_comes_last() {
    let mut module = main_module();
    let clause = module.export("count", 2).clause();
    module.op(IS_NONEMPTY_LIST, [clause, X(0)]).op(GET_LIST, [X(0), X(2), X(0)]);
    module.op(GC_BIF2, [Label(0), Unsigned(2), Import("erlang", "-", 2), X(1), Int(1), X(1)]);
    module.tail_call("main", "count", 2);
    assert_eq!(
        World::new().build(&module).code("main:count/2"),
        ["SplitOr x2, x0, x0, @3", "AddInt x1, x1, -1", "Jump @0", "Refuse function_clause"]
    );
}

#[test]
fn a_native_takes_its_arguments_from_where_they_are() {
    let mut module = main_module();
    module
        .export("f", 1)
        .op(ALLOCATE, [Unsigned(2), Unsigned(1)])
        .op(INIT_YREGS, [List(vec![Y(1)])]);
    module.op(MOVE, [X(0), X(1)]).op(MOVE, [Int(2), X(0)]).op(MOVE, [Atom("new"), X(2)]);
    module.op(CALL_EXT, [Unsigned(3), Import("erlang", "setelement", 3)]).op(MOVE, [X(0), Y(0)]);
    module.op(MOVE, [Y(1), X(0)]).op(DEALLOCATE, [Unsigned(2)]).op(RETURN, []);
    assert_eq!(
        World::new().build(&module).code("main:f/1"),
        ["Allocate 2", "CallNative y0, erlang:setelement, [2, x0, new]", "ReturnValue y1, 2"]
    );
}

#[test]
fn a_guard_that_fails_goes_to_its_label() {
    let mut module = main_module();
    module.export("f", 2);
    module.op(GC_BIF2, [Label(1), Unsigned(2), Import("erlang", "div", 2), X(0), X(1), X(0)]);
    module.op(RETURN, []).label(1).op(MOVE, [X(1), X(0)]).op(RETURN, []);
    assert_eq!(
        World::new().build(&module).code("main:f/2"),
        ["Divide x0, x0, x1", "OnFail @3", "Return 0", "ReturnValue x1, 0"]
    );
}

#[test]
fn a_wide_frame_is_reached_through_far_moves() {
    let mut module = main_module();
    module.export("f", 1).op(ALLOCATE, [Unsigned(300), Unsigned(1)]).op(MOVE, [X(0), Y(299)]);
    module.op(PUT_TUPLE2, [X(0), List(vec![Y(299), Y(126)])]);
    module.op(DEALLOCATE, [Unsigned(300)]).op(RETURN, []);
    let expected = [
        "Allocate 255",
        "Allocate 45",
        "MoveFar y299, x0",
        "MoveFar x1, y299",
        "Tuple x0, [x1, y126]",
        "Free 255",
        "Return 45",
    ];
    assert_eq!(World::new().build(&module).code("main:f/1"), expected);
}

#[test]
fn labels_beyond_an_operand_are_reached_through_far_jumps() {
    let mut module = main_module();
    module.export("f", 0).label(1).op(LOOP_REC, [Label(3), X(0)]);
    module.op(IS_EQ_EXACT, [Label(2), X(0), Atom("go")]).op(REMOVE_MESSAGE, []);
    for _ in 0..300 {
        module.op(PUT_TUPLE2, [X(0), List(vec![X(0); 250])]);
    }
    module.op(RETURN, []).label(2).op(LOOP_REC_END, [Label(1)]).label(3).op(WAIT, [Label(1)]);
    let code = World::new().build(&module).code("main:f/0");
    let start =
        ["Peek x0, @2", "Jump @3", "JumpFar @310", "IsAtom x0, go, @5", "Jump @6", "JumpFar @308"];
    assert_eq!(code[..6], start);
    assert_eq!(code[308..], ["Pass @309", "JumpFar @0", "Wait @311", "JumpFar @0"]);
}

#[test]
fn a_large_select_is_a_tree() {
    let mut module = main_module();
    let cases = (0..100).flat_map(|case| [Int(case), Label(1)]).collect();
    let clause = module.export("f", 1).clause();
    module.op(SELECT_VAL, [X(0), clause, List(cases)]).label(1).op(RETURN, []);
    let code = World::new().build(&module).code("main:f/1");
    assert_eq!(code[0], "IsLessInt x0, 50, @3");
    assert!(code[1].starts_with("SelectInt x0, [0 @5, ") && code[1].ends_with(" 49 @5]"));
    assert!(code[3].starts_with("SelectInt x0, [50 @5, ") && code[3].ends_with(" 99 @5]"));
}

#[test]
fn literals_and_the_ends_of_strings_are_shared() {
    let mut module = main_module();
    let single = [&[104, 1][..], &string("fix")].concat();
    let pair = [&[104, 2][..], &single, &single].concat();
    let elements = [string("suffix"), single, pair].map(Literal).to_vec();
    module.export("f", 0).op(PUT_TUPLE2, [X(0), List(elements)]).op(RETURN, []);
    let built = World::new().build(&module);
    assert_eq!(built.code("main:f/0")[0], r#"Tuple x0, ["suffix", {"fix"}, {{"fix"},{"fix"}}]"#);
    assert_eq!((&built.text[..], built.words), (&b"suffix\0"[..], 5));
}

#[test]
fn what_mote_lacks_is_refused_with_the_function() {
    let refusal = |write: fn(&mut crate::Module) -> &mut crate::Module| {
        World::new().refusal(write(&mut main_module()).op(RETURN, []).to_bytes())
    };
    assert_eq!(
        refusal(|it| it.export("f", 121)),
        "cannot compile main:f/121: a function has at most 120 arguments, with what a fun captures"
    );
    assert_eq!(
        refusal(|it| it
            .export("f", 1)
            .op(GET_RECORD_FIELD, [Label(0), X(0), Atom("r"), Atom("a"), X(0)])),
        "cannot compile main:f/1: Mote has no native records"
    );
    assert_eq!(
        refusal(|it| it.export("f", 1).op(IS_NONEMPTY_LIST, [Label(7), X(0)])),
        "cannot compile main:f/1: a label is missing or repeated"
    );
    assert_eq!(
        refusal(|it| it.export("f", 1).op(DEALLOCATE, [Unsigned(1)])),
        "cannot compile main:f/1: it frees more of the stack than it takes"
    );
}
