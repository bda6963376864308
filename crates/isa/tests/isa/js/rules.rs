//! Each rule, from both sides: the nearest package that keeps it, and one that breaks only it.

use mote_isa::js::Opcode::{self, *};
use mote_isa::js::{Flags, FunctionKind, Handler, Helper, Types, Unit};
use mote_isa::js::{frame, verify_guest};
use mote_isa::verify::{Place, Rule, VerifyError, verify};
use mote_isa::well_known::{self, SYMBOL_NAMES, SYMBOLS};
use mote_package::{Engine, FormatError, Key, Names, Section};

use super::assemble::{Draft, FRAME_SIZE, RETURN};
use crate::verdicts::{Assemble, bytes_break, refusal};

const FIRST_INSTRUCTION: Place = Place::Instruction { function: 0, offset: 4 };
const LAST_REGISTER: i32 = FRAME_SIZE as i32 - 1;
const POOLED: i32 = Key::FIRST_POOLED.0 as i32;

fn instruction(opcode: Opcode, operands: &[i32]) -> Draft {
    Draft::of(&[&[(opcode, operands), RETURN]])
}

#[track_caller]
fn limit(opcode: Opcode, good: &[i32], bad: &[i32], rule: Rule) {
    instruction(opcode, good).passes();
    instruction(opcode, bad).breaks(rule, FIRST_INSTRUCTION);
}

#[test]
fn any_altered_byte_is_refused_and_after_the_length_it_is_called_damage() {
    let good = Draft::least().bytes();
    for (at, bit) in (0..good.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
        let mut bytes = good.clone();
        bytes[at] ^= 1 << bit;
        let error = refusal(&bytes).expect("an altered package passed");
        assert_eq!(error == FormatError::Checksum.into(), at >= 10, "byte {at}: {error}");
    }
}

#[test]
fn what_the_runtime_lacks_is_named() {
    let message = |change: fn(&mut Draft)| {
        refusal(&Draft::least().with(change).bytes()).map(|error| error.to_string()).unwrap()
    };
    // These tests are built with every engine.
    assert_eq!(
        VerifyError::MissingEngine(Engine::Card).to_string(),
        "it needs an engine that this runtime lacks: card"
    );
    assert_eq!(
        message(|draft| draft.manifest.parts = Names("intl url")),
        "it needs a part that this runtime lacks: intl"
    );
}

#[test]
fn errors_name_the_rule_and_the_place() {
    let bytes = Draft::of(&[&[RETURN], &[(Return, &[99])]]).bytes();
    assert_eq!(
        refusal(&bytes).unwrap().to_string(),
        "a register is outside its frame (function 1, code offset 9)"
    );
}

#[test]
fn sections_are_well_formed() {
    use Section::*;
    for section in [Manifest, Numbers, Globals, Functions, Handlers, Lines] {
        let bytes = Draft::least().patched(section, |bytes| bytes.push(0));
        assert_eq!(refusal(&bytes), Some(FormatError::Malformed(section).into()));
    }
    let bytes = Draft::least().patched(Strings, |bytes| bytes.truncate(8));
    assert_eq!(refusal(&bytes), Some(FormatError::Malformed(Strings).into()));
}

#[test]
fn well_known_count() {
    let newer = Draft::least().with(|draft| draft.well_known += 1);
    newer.breaks(Rule::WellKnownCount, Place::Package);
}

#[test]
fn table_sizes() {
    let functions = |count| Draft::of(&vec![&[RETURN][..]; count]);
    functions(65_536).passes();
    functions(65_537).breaks(Rule::TableSize, Place::Package);

    let globals = |count| Draft::least().with(|it| it.globals.resize(count, it.globals[0]));
    globals(65_536).passes();
    globals(65_537).breaks(Rule::TableSize, Place::Package);

    let numbers =
        |count: usize| Draft::least().patched(Section::Numbers, |it| it.resize(count * 8, 0));
    assert_eq!(refusal(&numbers(65_536)), None);
    bytes_break(numbers(65_537), Rule::TableSize, Place::Package);
}

#[test]
fn code_size() {
    let code_of = |size: usize| {
        let (mut draft, size) = (Draft::least(), size - Unit::PADDING);
        while size - draft.code.len() > 300 {
            NewArray.encode(&[3; 256], &mut draft.code).unwrap();
        }
        draft.code.resize(size, ReturnUndefined as u8);
        draft.bytes()
    };
    let refusal = |size| verify(&code_of(size), &mut vec![0; 1 << 18]).err().map(|it| it.reason());
    assert_eq!(refusal(Unit::MAX_CODE), None);
    assert_eq!(refusal(Unit::MAX_CODE + 1), Some(Rule::CodeSize.breach()));
}

#[test]
fn padding() {
    let code = |change: fn(&mut Vec<u8>)| Draft::least().patched(Section::Code, change);
    bytes_break(code(|code| *code.last_mut().unwrap() = 1), Rule::Padding, Place::Package);
    bytes_break(code(|code| code.truncate(code.len() - 1)), Rule::Padding, Place::Package);
}

#[test]
fn no_functions() {
    Draft::of(&[]).breaks(Rule::NoFunctions, Place::Package);
}

#[test]
fn string_bounds() {
    let bytes = Draft::least().patched(Section::Strings, |pool| pool.truncate(pool.len() - 1));
    bytes_break(bytes, Rule::StringBounds, Place::String(Key::FIRST_POOLED));
}

/// A pool of narrow strings with exactly these buckets.
fn pool(strings: &[&str], buckets: &[u16]) -> Vec<u8> {
    Draft::least().patched(Section::Strings, |pool| {
        pool.truncate(2);
        pool.extend((strings.len() as u32).to_le_bytes());
        for count in 1..=strings.len() {
            pool.extend((2 * strings[..count].concat().len() as u16).to_le_bytes());
        }
        pool.extend(0_u32.to_le_bytes());
        pool.extend((buckets.len() as u32).to_le_bytes());
        pool.extend(buckets.iter().flat_map(|entry| entry.to_le_bytes()));
        pool.extend(strings.concat().bytes());
    })
}

#[test]
fn string_lookup() {
    let first = Place::String(Key::FIRST_POOLED);
    assert_eq!(refusal(&pool(&["a string"], &[1])), None);
    for buckets in [&[][..], &[0], &[2]] {
        bytes_break(pool(&["a string"], buckets), Rule::StringLookup, first);
    }
    bytes_break(pool(&["a string", "another"], &[2]), Rule::StringLookup, first);

    let long = |last| format!("{}{last}", "long ".repeat(40));
    assert_eq!(refusal(&pool(&[&long('a'), &long('b')], &[1, 2])), None);
    let twins = pool(&[&long('a'), &long('a')], &[1, 2]);
    assert!(matches!(refusal(&twins), Some(VerifyError::Broken(Rule::StringLookup, _))));
}

#[test]
fn a_string_lies_no_further_from_its_bucket_than_a_search_goes() {
    let after = |probes: usize| {
        let mut buckets = [2; 100];
        buckets[(mote_package::Text::Narrow(b"sought").hash() as usize + probes) % 100] = 1;
        pool(&["sought", "in the way"], &buckets)
    };
    assert_eq!(refusal(&after(63)), None);
    bytes_break(after(64), Rule::StringLookup, Place::String(Key::FIRST_POOLED));
}

#[test]
fn a_well_known_string_is_pooled_only_by_a_package_that_did_not_know_it() {
    let Key(key) = well_known::name("prototype");
    let pooling = |text, known| {
        Draft::least().with(|draft| (_, draft.well_known) = (draft.string(text), known))
    };
    let second = Place::String(Key(Key::FIRST_POOLED.0 + 1));
    pooling("prototype", key + 1).breaks(Rule::StringDuplicate, second);
    pooling("x", key).breaks(Rule::StringDuplicate, second);

    let has_aliases = |draft: Draft| verify(&draft.bytes(), &mut []).unwrap().has_aliases();
    assert!(has_aliases(pooling("prototype", key)));
    assert!(!has_aliases(pooling("ordinary \u{1f600}", key)));
}

#[test]
fn entry_kinds() {
    for (section, place, kinds) in
        [(Section::Globals, Place::Global(0), 5), (Section::Functions, Place::Function(0), 5)]
    {
        let bytes = Draft::least().patched(section, |entry| *entry.last_mut().unwrap() = kinds);
        bytes_break(bytes, Rule::EntryKind, place);
    }
}

#[test]
fn function_order() {
    let two = || Draft::of(&[&[RETURN], &[RETURN]]);
    two().passes();
    let first = Place::Function(0);
    Draft::of(&[&[], &[RETURN]]).breaks(Rule::FunctionOrder, first);
    Draft::of(&[&[RETURN], &[]]).breaks(Rule::FunctionOrder, Place::Function(1));
    two().with(|draft| draft.functions.reverse()).breaks(Rule::FunctionOrder, first);
    two().with(|draft| _ = draft.functions.remove(0)).breaks(Rule::FunctionOrder, first);
    two().with(|draft| draft.functions[1].offset = u32::MAX).breaks(Rule::FunctionOrder, first);
}

#[test]
fn frame_size() {
    let frame = |frame_size, parameters, flags| {
        Draft::least().with_prologue(|it| {
            (it.frame_size, it.parameters, it.flags) = (frame_size, parameters, flags)
        })
    };
    let extras = Flags::REST | Flags::ARGUMENTS | Flags::NEW_TARGET;
    for (size, parameters, flags) in
        [(6, 0, Flags::empty()), (255, 252, Flags::empty()), (10, 4, extras)]
    {
        frame(size, parameters, flags).passes();
        frame(size - 1, parameters, flags).breaks(Rule::FrameSize, Place::Function(0));
    }
}

#[test]
fn shortcut() {
    Draft::least().with_prologue(|it| it.shortcut = 1).breaks(Rule::Shortcut, Place::Function(0));
}

#[test]
fn flags() {
    let flagged = |flags| Draft::of(&[&[RETURN], &[RETURN]]).with_prologue(|it| it.flags = flags);
    flagged(Flags::STRICT | Flags::CONSTRUCTOR | Flags::CLASS | Flags::DERIVED).passes();
    flagged(Flags::SLOPPY_THIS | Flags::CONSTRUCTOR).passes();
    for flags in [Flags::STRICT | Flags::SLOPPY_THIS, Flags::CLASS, Flags::DERIVED] {
        flagged(flags).breaks(Rule::Flags, Place::Function(0));
    }
    let generator =
        |flags| flagged(flags).with(|it| it.functions[0].kind = FunctionKind::Generator);
    generator(Flags::STRICT).passes();
    generator(Flags::CONSTRUCTOR).breaks(Rule::Flags, Place::Function(0));
}

#[test]
fn entry_point() {
    let generator = Draft::least().with(|it| it.functions[0].kind = FunctionKind::Generator);
    generator.breaks(Rule::EntryPoint, Place::Function(0));
    let class = Draft::least().with_prologue(|it| it.flags |= Flags::CONSTRUCTOR | Flags::CLASS);
    class.breaks(Rule::EntryPoint, Place::Function(0));
}

#[test]
fn entry_function() {
    let entry =
        |code| Draft::of(&[code, &[RETURN]]).with(|it| it.functions[0].kind = FunctionKind::Entry);
    entry(&[RETURN]).passes();
    entry(&[RETURN])
        .with_prologue(|it| it.parameters = 1)
        .breaks(Rule::EntryFunction, Place::Function(0));
    for flag in [Flags::REST, Flags::ARGUMENTS, Flags::NEW_TARGET] {
        entry(&[RETURN])
            .with_prologue(|it| it.flags |= flag)
            .breaks(Rule::EntryFunction, Place::Function(0));
    }
    entry(&[(LoadOuterScope, &[3]), RETURN]).breaks(Rule::EntryFunction, FIRST_INSTRUCTION);
    entry(&[(GetOuter, &[3, 0, 0]), RETURN]).breaks(Rule::EntryFunction, FIRST_INSTRUCTION);
    entry(&[(GetCaptured, &[3, 0]), RETURN]).breaks(Rule::EntryFunction, FIRST_INSTRUCTION);
    entry(&[(GetPrivate, &[3, 3, 0]), RETURN]).breaks(Rule::EntryFunction, FIRST_INSTRUCTION);
    entry(&[(SetPrivate, &[3, 0, 3]), RETURN]).breaks(Rule::EntryFunction, FIRST_INSTRUCTION);
    entry(&[(SetOuter, &[0, 0, 3]), RETURN]).breaks(Rule::EntryFunction, FIRST_INSTRUCTION);
}

#[test]
fn opcodes() {
    let one_byte = Opcode::ALL.iter().filter(|opcode| opcode.size() == 1).count();
    for unknown in [[one_byte as u8, 0], [0xff, (Opcode::ALL.len() - one_byte) as u8]] {
        let draft = Draft::least().with(|draft| _ = draft.code.splice(4..4, unknown));
        draft.breaks(Rule::Opcode, FIRST_INSTRUCTION);
    }
}

#[test]
fn overrun() {
    Draft::of(&[&[(LoadNull, &[3])], &[RETURN]]).breaks(Rule::Overrun, FIRST_INSTRUCTION);
    Draft::of(&[&[(JumpIf, &[3, -4])]]).breaks(Rule::Overrun, FIRST_INSTRUCTION);
    Draft::of(&[&[(Jump, &[-3])]]).passes();

    let cut = |opcode, operands, size: usize| {
        Draft::of(&[&[(opcode, operands)]]).with(|draft| draft.code.truncate(4 + size))
    };
    cut(Return, &[3][..], 1).breaks(Rule::Overrun, FIRST_INSTRUCTION);
    cut(NewArray, &[3; 100], 5).breaks(Rule::Overrun, FIRST_INSTRUCTION);
}

#[test]
fn registers() {
    let (last, beyond) = (LAST_REGISTER, LAST_REGISTER + 1);
    limit(Move, &[last, last], &[beyond, last], Rule::Register);
    limit(Move, &[last, last], &[last, beyond], Rule::Register);
    limit(NewArray, &[3, 3, last], &[3, 3, beyond], Rule::Register);
}

#[test]
fn reserved_registers() {
    let [link, callee, this] = [frame::LINK, frame::CALLEE, frame::THIS].map(i32::from);
    limit(Move, &[this, callee], &[callee, this], Rule::ReservedRegister);
    limit(Move, &[this, callee], &[link, this], Rule::ReservedRegister);
    limit(Move, &[this, callee], &[this, link], Rule::ReservedRegister);
    limit(NewArray, &[3, callee], &[3, link], Rule::ReservedRegister);
}

#[test]
fn keys() {
    let symbols_end = i32::from(SYMBOLS.start) + SYMBOL_NAMES.len() as i32;
    for end in [symbols_end, well_known::COUNT.into(), POOLED + 1] {
        limit(LoadKey, &[3, end - 1], &[3, end], Rule::Key);
    }
    let last = i32::from(well_known::COUNT) - 1;
    let older = instruction(LoadKey, &[3, last]).with(|draft| draft.well_known -= 1);
    older.breaks(Rule::Key, FIRST_INSTRUCTION);

    let unknown = Key(u16::MAX);
    Draft::least().with(|it| it.globals[0].name = unknown).breaks(Rule::Key, Place::Global(0));
    Draft::least().with(|it| it.functions[0].name = unknown).breaks(Rule::Key, Place::Function(0));
}

#[test]
fn indices() {
    limit(LoadNumber, &[3, 0], &[3, 1], Rule::Number);
    limit(NewClosure, &[3, 0, 3], &[3, 1, 3], Rule::Function);
    limit(GetGlobal, &[3, 0], &[3, 1], Rule::Global);
    limit(NewFunction, &[3, 0], &[3, 1], Rule::Function);
    limit(GetLowGlobal, &[3, 0], &[3, 1], Rule::Global);
    limit(SetLowGlobal, &[0, 3], &[1, 3], Rule::Global);
    limit(DeclareGlobals, &[0, 0], &[1, 0], Rule::Global);
    limit(DeclareGlobals, &[0, 1], &[0, 2], Rule::Global);
    let helpers = Helper::ALL.len() as i32;
    limit(CallLibrary, &[3, helpers - 1], &[3, helpers], Rule::Helper);
}

#[test]
fn types() {
    let all = Types::all().bits().into();
    limit(IsType, &[3, 3, all], &[3, 3, all + 1], Rule::Types);
}

#[test]
fn library_only() {
    instruction(GetLibrary, &[3, 0]).breaks(Rule::LibraryOnly, FIRST_INSTRUCTION);
    instruction(CallNative, &[3, 0]).breaks(Rule::LibraryOnly, FIRST_INSTRUCTION);
}

/// Sixty instructions of three bytes: several stretches for a scratch of one word.
fn moves() -> Vec<(Opcode, &'static [i32])> {
    vec![(Move, &[3, 3]); 60]
}

#[test]
fn jumps_land_on_their_own_function_s_instructions() {
    for (opcode, size) in [(Jump, 3), (JumpFar, 5)] {
        let (body, jump, end) = (9, 9 + 180, 9 + 180 + size);
        for target in -2..end + 190 {
            let distance = [target - end];
            let code = [moves(), vec![(opcode, &distance[..])], moves(), vec![RETURN]].concat();
            let draft = Draft::of(&[&[RETURN], &code, &[RETURN]]);
            let lands = |first| (first..=first + 180).step_by(3).any(|start| start == target);
            if lands(body) || lands(end) {
                draft.passes();
            } else {
                let offset = jump as u32;
                draft.breaks(Rule::JumpTarget, Place::Instruction { function: 1, offset });
            }
        }
    }
    for distance in [i32::MIN, i32::MAX] {
        limit(JumpFar, &[0], &[distance], Rule::JumpTarget);
    }
    limit(Yield, &[3, 3, 3, 0], &[3, 3, 3, 1], Rule::JumpTarget);
}

/// Two functions, whose instructions start at 4, 7, ... 184 and at 189, 192, ... 369.
fn handling(handlers: &[(u32, u32, u32)]) -> Draft {
    let code = [moves(), vec![RETURN]].concat();
    let handler = |&(start, end, target): &_| Handler { start, end, target, register: 3 };
    Draft::of(&[&code, &code]).with(|it| it.handlers = handlers.iter().map(handler).collect())
}

#[test]
fn handler_order() {
    handling(&[(4, 10, 184), (10, 185, 4), (189, 370, 369)]).passes();
    for handlers in [&[(7, 7, 4)][..], &[(4, 10, 4), (7, 13, 4)], &[(10, 13, 4), (4, 7, 4)]] {
        handling(handlers).breaks(Rule::HandlerOrder, Place::Handler(0));
    }
}

#[test]
fn handler_bounds() {
    for (start, end) in [(0, 7), (5, 7), (4, 8), (4, 183), (4, 189), (185, 192), (370, 371)] {
        let target = if start < 185 { 4 } else { 189 };
        handling(&[(start, end, target)]).breaks(Rule::HandlerBounds, Place::Handler(0));
    }
}

#[test]
fn handler_target() {
    for target in [0, 5, 182, 185, 189] {
        handling(&[(4, 7, target)]).breaks(Rule::HandlerTarget, Place::Handler(0));
    }
    handling(&[(4, 7, 4), (189, 192, 4)]).breaks(Rule::HandlerTarget, Place::Handler(1));
}

#[test]
fn handler_register() {
    let catching = |register| handling(&[(4, 7, 4)]).with(|it| it.handlers[0].register = register);
    catching(FRAME_SIZE - 1).passes();
    catching(FRAME_SIZE).breaks(Rule::Register, Place::Handler(0));
    catching(frame::CALLEE).breaks(Rule::ReservedRegister, Place::Handler(0));
    catching(frame::LINK).breaks(Rule::ReservedRegister, Place::Handler(0));
}

#[test]
fn a_guest_has_its_hosts_globals_and_keeps_its_keys_from_the_cache() {
    let host = Draft::least().bytes();
    let host = *verify(&host, &mut []).unwrap().unit().js().unwrap();
    let check = |draft: Draft, broken: Option<(Rule, Place)>| {
        let bytes = draft.bytes();
        let expected = broken.map(|(rule, place)| VerifyError::Broken(rule, place));
        assert_eq!(verify_guest(&bytes, &host, &mut [0; 8]).err(), expected);
    };
    let guest = |opcode, operands| instruction(opcode, operands).with(|it| it.globals.clear());
    check(Draft::least(), Some((Rule::GuestGlobal, Place::Package)));
    check(guest(GetGlobal, &[3, 0]), None);
    check(guest(GetGlobal, &[3, 1]), Some((Rule::Global, FIRST_INSTRUCTION)));
    check(guest(LoadKey, &[3, POOLED]), None);
    check(guest(GetNamed, &[3, 3, 0]), None);
    check(guest(GetNamed, &[3, 3, POOLED]), Some((Rule::GuestKey, FIRST_INSTRUCTION)));
    check(guest(GetByName, &[3, POOLED]), Some((Rule::GuestKey, FIRST_INSTRUCTION)));
}
