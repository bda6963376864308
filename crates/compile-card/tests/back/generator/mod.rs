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
    scale: u32,
    methods: Vec<Method>,
    body: Body,
    names: u32,
}

/// One source with the program of each seed.
pub fn programs(seeds: &[u64]) -> String {
    include_str!("Common.java").to_string()
        + &seeds.iter().copied().map(program).collect::<String>()
}

fn program(seed: u64) -> String {
    let rng = Rng::with_seed(seed);
    // Most are small, because javac takes its time.
    let scale = if seed.is_multiple_of(16) { 3 } else { 1 };
    Generator { rng, scale, methods: Vec::new(), body: Body::default(), names: 0 }.class(seed)
}

impl Generator {
    fn class(&mut self, seed: u64) -> String {
        let [mut outer, mut interface, mut a, mut b, mut c, mut d] = <[String; 6]>::default();
        for _ in 0..self.rng.u32(0..=2 * self.scale) {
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
        if !d.is_empty() {
            d = format!("static I d = new D();\nstatic class D implements I {{\n{d}}}\n");
        }
        let (fields, run) = (self.static_fields(), self.run());
        format!(
            "class P{seed} extends Common {{
{fields}
static A so = new B(ss);
static A[] ao = {{new A(sb), new B(ss), new C(), so}}, onlyB = new B[4];
interface I {{\n{interface}}}
static class A extends Fields implements I {{ A fo = this; A(short s) {{ fs = s; }}\n{a}}}
static class B extends A implements J {{ byte own = 9; B(short s) {{ super(s); fb += own; }}\n{b}}}
static final class C extends B {{ C() {{ this(sb); }} C(byte b) {{ super(b); }}\n{c}}}
{d}{outer}static int run() {{\n{run}see(sz, sb, ss, si, so);
return finish(az, ab, as, ai, ao);\n}}\n}}\n"
        )
    }

    fn static_fields(&mut self) -> String {
        let fields = [Type::Boolean, Type::Byte, Type::Short, Type::Int].map(|ty| {
            let [field, elements @ ..] = [(); 5].map(|()| self.literal(ty));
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
        let count = self.pick(&[0, 1, 2, 3]);
        let statements: String = (0..count).map(|_| self.statement(1 + self.scale / 2)).collect();
        let (seen, end) =
            (if count > 1 { self.see_locals(3) } else { String::new() }, self.return_statement());
        method.cost = method.cost.max(self.body.cost);
        format!("{modifier} {} {{\n{statements}{seen}{end}}}\n", heading(method))
    }

    /// Each of its statements runs, whatever the one before it threw.
    fn run(&mut self) -> String {
        self.body = Body { turns: 1, ..Body::default() };
        let mut text = String::new();
        for ty in Type::ALL {
            let (name, value) = (self.name("v"), self.literal(ty));
            text += &format!("{} {name} = {value};\n", ty.name());
            self.body.locals.push((name, ty));
        }
        for _ in 0..self.rng.u32(2..=3 * self.scale) {
            self.body.cost /= 2;
            let depth = self.rng.u32(1..=2 + self.scale / 2);
            text += &format!("try {{\n{}}} catch (Throwable e) {{ see(e); }}\n", self.block(depth));
        }
        text + &self.see_locals(7)
    }

    /// Up to so many of them.
    fn see_locals(&mut self, most: usize) -> String {
        let mut unseen: Vec<_> = self.body.locals.iter().map(|it| it.0.clone()).collect();
        while unseen.len() > most {
            unseen.remove(self.rng.u32(0..unseen.len() as u32) as usize);
        }
        unseen.iter().map(|name| format!("see({name});")).collect()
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
