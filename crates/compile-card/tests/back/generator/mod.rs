//! Seeded programs that both javac and this compiler accept.
//!
//! Each is a class `P<seed>` whose `static int run()` gives a checksum of all that it saw: values, the
//! order of their evaluation, and exceptions. Every one ends, and soon, since loops are counted and a
//! method calls only those that were written before it.

mod expressions;
mod statements;

use fastrand::Rng;

/// About how many statements one call may run.
const BUDGET: u32 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Boolean,
    Byte,
    Short,
    Int,
    /// The class `A`, which `B` and then `C` extend.
    Object,
}

impl Type {
    const ALL: [Type; 7] =
        [Type::Boolean, Type::Byte, Type::Short, Type::Short, Type::Int, Type::Int, Type::Object];
    const NUMBERS: [Type; 4] = [Type::Byte, Type::Short, Type::Short, Type::Int];

    fn name(self) -> &'static str {
        ["boolean", "byte", "short", "int", "A"][self as usize]
    }

    /// It is in the names of the fields and the arrays of this type.
    fn letter(self) -> char {
        ['z', 'b', 's', 'i', 'o'][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Static,
    /// Of `A`, and perhaps overridden.
    Virtual,
    Private,
    /// Of the interface `I`, which `A` and `D` implement.
    Interface,
}

#[derive(Clone)]
struct Method {
    name: String,
    kind: Kind,
    parameters: Vec<Type>,
    result: Option<Type>,
    cost: u32,
}

/// What a `break` may leave.
struct Label {
    name: String,
    is_loop: bool,
}

/// The method that is being written.
#[derive(Default)]
struct Body {
    has_this: bool,
    /// The method that it overrides.
    inherited: Option<Method>,
    result: Option<Type>,
    can_return: bool,
    locals: Vec<(String, Type)>,
    /// Loop counters, which are only read.
    counters: Vec<String>,
    labels: Vec<Label>,
    /// How often the statement at hand may run.
    turns: u32,
    cost: u32,
}

struct Generator {
    rng: Rng,
    methods: Vec<Method>,
    body: Body,
    names: u32,
}

pub fn program(seed: u64) -> String {
    let rng = Rng::with_seed(seed);
    Generator { rng, methods: Vec::new(), body: Body::default(), names: 0 }.class(seed)
}

impl Generator {
    fn class(&mut self, seed: u64) -> String {
        let [mut outer, mut interface, mut a, mut b, mut c, mut d] = <[String; 6]>::default();
        for _ in 0..self.rng.u32(2..7) {
            let mut method = self.signature();
            match method.kind {
                Kind::Static => outer += &self.method("static", &mut method, false),
                Kind::Private => a += &self.method("private", &mut method, false),
                Kind::Virtual | Kind::Interface => {
                    let is_public = method.kind == Kind::Interface || self.rng.bool();
                    let access = if is_public { "public" } else { "" };
                    a += &self.method(access, &mut method, false);
                    for subclass in [&mut b, &mut c] {
                        if self.one_in(3) {
                            *subclass += &self.method(access, &mut method, true);
                        }
                    }
                }
            }
            if method.kind == Kind::Interface {
                interface += &format!("{};\n", heading(&method));
                let arguments: Vec<_> =
                    (0..method.parameters.len()).map(|it| format!("p{it}")).collect();
                let verb = if method.result.is_some() { "return" } else { "" };
                let call = format!("so.{}({})", method.name, arguments.join(", "));
                d += &format!("public {} {{ see(-7); {verb} {call}; }}\n", heading(&method));
            }
            self.methods.push(method);
        }
        let (fields, run) = (self.static_fields(), self.run());
        format!(
            "class P{seed} {{
static int sum;
{fields}
static A so = new B((short) 1);
static A[] ao = {{new A((short) 2), new B((short) -3), new C(), so}}, onlyB = new B[4];
static I d = new D();
static void see(int value) {{ sum = sum * 31 + value; }}
static void see(boolean value) {{ see(value ? 5 : 6); }}
static void see(A value) {{ see(value == null ? -1 : value.fb + value.fs * 3 + value.fi); }}
static void see(Throwable e) {{
    see(e instanceof ArithmeticException ? 1 : e instanceof ArrayIndexOutOfBoundsException ? 2
        : e instanceof NullPointerException ? 3 : e instanceof ClassCastException ? 4
        : e instanceof NegativeArraySizeException ? 5 : e instanceof ArrayStoreException ? 6
        : e instanceof F ? 7 : e instanceof E ? ((E) e).code : 8);
}}
static short note(short value) {{ see(value); return value; }}
static class E extends RuntimeException {{ short code; E(short code) {{ this.code = code; }} }}
static class F extends E {{ F() {{ super((short) 0); }} }}
interface I {{\n{interface}}}
interface J extends I {{}}
static class A implements I {{
boolean fz; byte fb = -2; short fs; int fi = 70000; A fo = this;
A(short s) {{ fs = s; }}
{a}}}
static class B extends A implements J {{ short own = 9; B(short s) {{ super(s); fb += own; }}\n{b}}}
static final class C extends B {{ C() {{ this((byte) 4); }} C(byte b) {{ super(b); }}\n{c}}}
static class D implements I {{\n{d}}}
{outer}static int run() {{\n{run}return sum;\n}}
}}\n"
        )
    }

    fn static_fields(&mut self) -> String {
        let fields = [Type::Boolean, Type::Byte, Type::Short, Type::Int].map(|ty| {
            let [field, elements @ ..] = [(); 5].map(|()| self.constant(ty));
            let (name, letter, elements) = (ty.name(), ty.letter(), elements.join(", "));
            format!(
                "static {name} s{letter} = {field}; static {name}[] a{letter} = {{{elements}}};"
            )
        });
        fields.join("\n")
    }

    fn signature(&mut self) -> Method {
        use Kind::*;
        Method {
            name: self.name("m"),
            kind: self.pick(&[Static, Static, Virtual, Virtual, Private, Interface]),
            parameters: (0..self.rng.u32(0..4)).map(|_| self.pick(&Type::ALL)).collect(),
            result: Some(self.pick(&Type::ALL)).filter(|_| !self.one_in(5)),
            cost: 1,
        }
    }

    fn method(&mut self, modifier: &str, method: &mut Method, overrides: bool) -> String {
        self.body = Body {
            has_this: method.kind != Kind::Static,
            inherited: overrides.then(|| method.clone()),
            result: method.result,
            can_return: true,
            locals: (0..)
                .zip(&method.parameters)
                .map(|(place, &ty)| (format!("p{place}"), ty))
                .collect(),
            turns: 1,
            ..Body::default()
        };
        let count = self.pick(&[0, 1, 2, 4]);
        let statements: String = (0..count).map(|_| self.statement(2)).collect();
        let (seen, end) =
            (if count > 1 { self.see_locals() } else { String::new() }, self.return_statement());
        method.cost = method.cost.max(self.body.cost);
        format!("{modifier} {} {{\n{statements}{seen}{end}}}\n", heading(method))
    }

    /// Each of its statements runs, whatever the one before it threw.
    fn run(&mut self) -> String {
        self.body = Body { turns: 1, ..Body::default() };
        let mut text = String::new();
        for ty in Type::ALL {
            let (name, value) = (self.name("v"), self.constant(ty));
            text += &format!("{} {name} = {value};\n", ty.name());
            self.body.locals.push((name, ty));
        }
        for _ in 0..self.rng.u32(4..9) {
            self.body.cost /= 2;
            text += &format!("try {{\n{}}} catch (Throwable e) {{ see(e); }}\n", self.block(3));
        }
        text + &self.see_locals()
            + "see(sz); see(sb); see(ss); see(si); see(so);
for (short k = 0; k < 4; k++) { see(az[k]); see(ab[k]); see(as[k]); see(ai[k]); see(ao[k]); }\n"
    }

    fn see_locals(&mut self) -> String {
        let locals = self.body.locals.iter().filter(|_| self.rng.u32(0..4) > 0);
        locals.map(|(name, _)| format!("see({name});\n")).collect()
    }

    /// Charges for work at this point, if the budget allows it.
    fn afford(&mut self, cost: u32) -> bool {
        let total = self.body.cost + cost * self.body.turns;
        if total <= BUDGET {
            self.body.cost = total;
        }
        total <= BUDGET
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(0..count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        self.try_pick(items).expect("there is something to pick")
    }

    /// It draws 32 bits, so that a seed gives the same program on any computer.
    fn try_pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.rng.u32(0..items.len().max(1) as u32) as usize).cloned()
    }
}

fn heading(method: &Method) -> String {
    let parameters = method.parameters.iter().enumerate();
    let parameters: Vec<_> =
        parameters.map(|(place, ty)| format!("{} p{place}", ty.name())).collect();
    format!(
        "{} {}({})",
        method.result.map_or("void", Type::name),
        method.name,
        parameters.join(", ")
    )
}
