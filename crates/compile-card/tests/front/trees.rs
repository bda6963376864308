//! The types, values and conversions that expressions are given.

use mote_compile_card::tree::{Expression, ExpressionKind, Place, Program, Statement, Type};

use crate::check_text;

const CLASS: &str =
    "class T { static final int K = 2; static final short LATE = U.V + 1; final byte own = 7;
    static void f(byte x) {} static void f(short x) {} static void f(int x) {}
    static void g(byte x) {} static void g(short x) {} static void h(byte x) {}
    static void r(Object x) {} static void r(T x) {} static T make() { return null; }
    interface U { short V = 40; }
    void test(boolean z, byte b, short s, int i) {";

/// The last statement's expression; or if that is an assignment, its value.
fn tree_of(statements: &str) -> String {
    let program = check_text(&format!("{CLASS} {statements}; }} }}")).unwrap();
    let test = program.methods.iter().find(|method| method.name == "test" && method.body.is_some());
    match test.unwrap().body.as_ref().unwrap().statements.last() {
        Some(Statement::Expression(Expression {
            kind: ExpressionKind::Assign(_, value), ..
        })) => show(&program, value),
        Some(Statement::Expression(expression)) => show(&program, expression),
        other => panic!("not an expression: {other:?}"),
    }
}

fn show(program: &Program, expression: &Expression) -> String {
    let name = |ty| match ty {
        Type::Primitive(primitive) => format!("{primitive:?}").to_lowercase(),
        Type::Class(class) => program[class].name.clone(),
        other => format!("{other:?}"),
    };
    let (ty, show) = (name(expression.ty), |inner| show(program, inner));
    match &expression.kind {
        ExpressionKind::Constant(value) => format!("{ty} {value}"),
        ExpressionKind::Read(Place::Local(local)) => ["z", "b", "s", "i", "v"][local.0].into(),
        ExpressionKind::Convert(inner) => format!("to {ty}({})", show(inner)),
        ExpressionKind::Negate(inner) => format!("{ty} Negate({})", show(inner)),
        ExpressionKind::Binary(operator, left, right) => {
            format!("{ty} {operator:?}({}, {})", show(left), show(right))
        }
        ExpressionKind::Update { operator, gives_old, .. } => {
            format!("{ty} {operator:?} old={gives_old}")
        }
        ExpressionKind::Conditional { .. } => format!("{ty} Conditional"),
        ExpressionKind::Then(first, second) => format!("{} then {}", show(first), show(second)),
        ExpressionKind::Call { method, .. } => {
            let parameters =
                String::from_iter(program[*method].parameters.iter().copied().map(name));
            format!("{}({parameters})", program[*method].name)
        }
        other => panic!("no way to show {other:?}"),
    }
}

fn expect(table: &[(&str, &str)]) {
    for (source, expected) in table {
        assert_eq!(tree_of(source), *expected, "{source}");
    }
}

#[test]
fn arithmetic_is_short_unless_an_operand_is_an_int() {
    expect(&[
        ("s = b + s", "to short(short Add(b, s))"),
        ("i = b + s", "short Add(b, s)"),
        ("i = s * i", "int Multiply(s, i)"),
        ("i = (int) s * s", "int Multiply(s, s)"),
        ("i = s + 32767", "short Add(s, short 32767)"),
        ("i = s + 32768", "int Add(s, int 32768)"),
        ("i = s + -32768", "short Add(s, short -32768)"),
        ("i = s * (K + 1)", "int Multiply(s, int 3)"),
        ("i = s << i", "short ShiftLeft(s, i)"),
        ("s = b", "b"),
        ("s = (short) b", "b"),
        ("b = (byte) (s >> 8)", "to byte(short ShiftRight(s, short 8))"),
        ("s = z ? s + 1 : b", "to short(short Conditional)"),
    ]);
}

#[test]
fn operators_group_as_in_java() {
    expect(&[
        ("i = (s) - b", "short Subtract(s, b)"),
        ("i = i * (s) - b * b", "int Subtract(int Multiply(i, s), short Multiply(b, b))"),
        ("i = (T.K) + -b", "int Add(int 2, short Negate(b))"),
        ("i = (short) -i", "to short(int Negate(i))"),
        ("i = -s++", "short Negate(short Add old=true)"),
        ("i = (s)++ + b", "short Add(short Add old=true, b)"),
        ("i = b - --s", "short Subtract(b, short Subtract old=false)"),
    ]);
}

#[test]
fn constants_fold_in_32_bits() {
    expect(&[
        ("i = 0x7fffffff + 1", "int -2147483648"),
        ("i = -2147483648 / -1", "int -2147483648"),
        ("i = -1 >>> 28", "int 15"),
        ("i = 1 << 33", "int 2"),
        ("i = -7 % 2", "int -1"),
        ("i = 0b1__01 + 0_17 + 0xF__f", "int 275"),
        ("i = (char) -1 + (byte) 200", "int 65479"),
        (r"i = '\377' + '\n' + '\u0000' + '\ud800' + '\uuu0041' + '\\'", "int 55718"),
        ("s = LATE", "short 41"),
        ("final short v = 3; s = v * own", "short 21"),
        ("z = 1 < 2 && !(true ^ true)", "boolean 1"),
        ("i = 1 / 0", "short Divide(short 1, short 0)"),
        ("i = make().K", "make() then int 2"),
    ]);
}

#[test]
fn overloads_go_as_in_javac_before_the_narrow_types() {
    expect(&[
        ("f(b)", "f(byte)"),
        ("f(s + s)", "f(int)"),
        ("f(1)", "f(int)"),
        ("f('a')", "f(int)"),
        ("f(+b)", "f(int)"),
        ("f((short) b)", "f(short)"),
        ("f(new byte[1].length)", "f(int)"),
        ("f(z ? b : 1)", "f(byte)"),
        ("f(z ? b : 128)", "f(int)"),
        ("f(z ? b : s)", "f(short)"),
        ("f(z ? b : 'a')", "f(int)"),
        ("f(z ? K : s)", "f(short)"),
        ("f(b += 1)", "f(byte)"),
        ("var v = b + b; f(v)", "f(int)"),
        ("g(b + b)", "g(short)"),
        ("g(1)", "g(short)"),
        ("h(1)", "h(byte)"),
        ("r(null)", "r(T)"),
        ("r((Object) this)", "r(Object)"),
    ]);
}

/// They go into the digest of a package's layout.
#[test]
fn inner_classes_and_their_hidden_fields_have_stable_names() {
    let text = "class T {
        class Inner { Object o = new Object() { }; }
        void f(short b, short unused, short a) { class Local { int sum = a + b; } new Object() { }; }
        static void g() { final short k = 1; class Local { short s = k; } class Other { } new Object() { }; }
    }";
    let program = check_text(text).unwrap();
    let own = program.classes.iter().filter(|class| !class.is_external);
    let names = Vec::from_iter(own.map(|class| {
        let fields = class.fields.iter().map(|&field| format!(" {}", program[field].name));
        class.name.clone() + &String::from_iter(fields)
    }));
    let expected = [
        "T",
        "T$Inner o this$0",
        "T$Inner$1 this$0",
        "T$1Local sum this$0 val$b val$a",
        "T$1 this$0",
        "T$2Local s",
        "T$1Other",
        "T$2",
    ];
    assert_eq!(names, expected);
}
