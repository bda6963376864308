//! Expressions, with a liking for the values at which 8, 16 and 32 bits overflow.

use super::{Generator, Kind, Method, Type};

const EDGES: [i32; 26] = [
    0,
    1,
    -1,
    2,
    3,
    7,
    8,
    15,
    16,
    62,
    63,
    127,
    -128,
    128,
    255,
    256,
    0x7ffe,
    0x7fff,
    -0x8000,
    0x8000,
    0xff00,
    0xffff,
    0x10000,
    -0x8001,
    i32::MAX,
    i32::MIN,
];
const OPERATORS: [&str; 15] =
    ["+", "+", "+", "-", "-", "*", "/", "%", "&", "&", "|", "^", "<<", ">>", ">>>"];
/// What making an object counts for.
const ALLOCATION: u32 = 12;

impl Generator {
    pub(super) fn edge(&mut self) -> i32 {
        match self.rng.u32(0..6) {
            0 => self.rng.i32(..),
            1 => self.rng.i32(-300..300),
            _ => self.pick(&EDGES),
        }
    }

    /// One that may be assigned to this type.
    pub(super) fn literal(&mut self, ty: Type) -> String {
        match ty {
            Type::Boolean => self.rng.bool().to_string(),
            Type::Byte => (self.edge() as i8).to_string(),
            Type::Short => (self.edge() as i16).to_string(),
            Type::Int => self.edge().to_string(),
            Type::Object => "so".into(),
        }
    }

    pub(super) fn constant(&mut self, ty: Type) -> String {
        match ty {
            Type::Byte | Type::Short => format!("({}) {}", ty.name(), self.literal(ty)),
            _ => self.literal(ty),
        }
    }

    /// One that may be assigned or passed as this type.
    pub(super) fn expression(&mut self, ty: Type, depth: u32) -> String {
        match ty {
            Type::Boolean => self.condition(depth),
            Type::Int => self.number(depth),
            Type::Object => self.object(depth),
            Type::Byte | Type::Short if self.one_in(3) => self.simple(ty, depth),
            Type::Byte | Type::Short => format!("({}) ({})", ty.name(), self.number(depth)),
        }
    }

    /// One whose type is exactly this, with no cast.
    fn simple(&mut self, ty: Type, depth: u32) -> String {
        match if depth == 0 { 0 } else { self.rng.u32(0..8) } {
            1 => format!("({})", self.assignment(ty, depth - 1)),
            2 | 3 => self.call(Some(ty), depth - 1).unwrap_or_else(|| self.place(ty, depth)),
            _ => self.place(ty, depth),
        }
    }

    pub(super) fn number(&mut self, depth: u32) -> String {
        let (ty, less) = (self.pick(&Type::NUMBERS), depth.saturating_sub(1));
        match self.rng.u32(0..if depth == 0 { 5 } else { 22 }) {
            0 => self.constant(ty),
            1..=6 => self.simple(ty, depth),
            7 | 8 => format!("(({}) ({}))", ty.name(), self.number(less)),
            9 => format!("({}({}))", self.pick(&["-", "~", "+"]), self.number(less)),
            10 => format!(
                "({} ? {} : {})",
                self.condition(less),
                self.number(less),
                self.number(less)
            ),
            11 => format!("note({})", self.expression(Type::Short, less)),
            12 => match self.try_pick(&self.body.counters.clone()) {
                Some(counter) => counter,
                None => format!("{}.length", self.array(ty, less)),
            },
            _ => self.binary(less),
        }
    }

    pub(super) fn binary(&mut self, depth: u32) -> String {
        let (left, operator) = (self.number(depth), self.pick(&OPERATORS));
        format!("({left} {operator} {})", self.right_of(operator, depth))
    }

    fn right_of(&mut self, operator: &str, depth: u32) -> String {
        match operator {
            "<<" | ">>" | ">>>" if !self.one_in(4) => {
                self.pick(&[0, 1, 4, 7, 8, 9, 15, 16, 17, 24, 31, 33]).to_string()
            }
            "/" | "%" if !self.one_in(4) => format!("({} | 1)", self.number(depth)),
            "&" if self.rng.bool() => {
                self.pick(&["0xff", "0xffff", "0x7fff", "0xff00", "0x80", "15"]).into()
            }
            _ if self.one_in(4) => self.constant(Type::Int),
            _ => self.number(depth),
        }
    }

    pub(super) fn condition(&mut self, depth: u32) -> String {
        let less = depth.saturating_sub(1);
        match self.rng.u32(0..if depth == 0 { 4 } else { 14 }) {
            0 | 4 => self.simple(Type::Boolean, depth),
            5 => format!("!{}", self.condition(less)),
            6..=8 => {
                let operator = self.pick(&["&&", "&&", "||", "||", "&", "|", "^", "==", "!="]);
                format!("({} {operator} {})", self.condition(less), self.condition(less))
            }
            9 => format!(
                "({} {} {})",
                self.object(less),
                self.pick(&["==", "!="]),
                self.object(less)
            ),
            10 if self.one_in(3) => {
                let (array, ty) = (
                    self.pick(&["ao", "onlyB", "as", "ab", "so"]),
                    self.pick(&["A", "B", "I", "short"]),
                );
                format!("((Object) {array} instanceof {ty}[])")
            }
            10 => format!("({} instanceof {})", self.object(less), self.pick(&["B", "C", "J"])),
            11 if self.rng.bool() => self.constant(Type::Boolean),
            11 => format!(
                "({} ? {} : {})",
                self.condition(less),
                self.condition(less),
                self.condition(less)
            ),
            _ => {
                let comparison = self.pick(&["==", "!=", "<", "<=", ">", ">="]);
                format!("({} {comparison} {})", self.number(depth), self.number(less))
            }
        }
    }

    fn object(&mut self, depth: u32) -> String {
        let less = depth.saturating_sub(1);
        match self.rng.u32(0..if depth == 0 { 4 } else { 20 }) {
            0 | 4 if self.body.has_this => "((A) this)".into(),
            5 if self.one_in(3) => "((A) null)".into(),
            6 | 7 if self.afford(ALLOCATION) => {
                let (class, ty) =
                    self.pick(&[("A", Type::Short), ("B", Type::Short), ("C", Type::Byte)]);
                format!("((A) new {class}({}))", self.expression(ty, less))
            }
            8 => format!("((A) ({}) {})", self.pick(&["B", "B", "C", "J"]), self.object(less)),
            9 => format!(
                "({} ? {} : {})",
                self.condition(less),
                self.object(less),
                self.object(less)
            ),
            _ => self.simple(Type::Object, depth),
        }
    }

    fn place(&mut self, ty: Type, depth: u32) -> String {
        let (letter, less) = (ty.letter(), depth.saturating_sub(1));
        let locals = self.body.locals.iter().filter(|it| it.1 == ty);
        let locals: Vec<_> = locals.map(|it| it.0.clone()).collect();
        match self.rng.u32(0..if depth == 0 { 7 } else { 11 }) {
            0..=4 if !locals.is_empty() => self.pick(&locals),
            0 | 1 | 5 if self.body.has_this => format!("f{letter}"),
            7 => format!("{}.f{letter}", self.object(less)),
            2 | 8..=10 => format!("{}[{}]", self.array(ty, less), self.index(less)),
            _ => format!("s{letter}"),
        }
    }

    fn array(&mut self, ty: Type, depth: u32) -> String {
        let (name, usual) = (ty.name(), format!("a{}", ty.letter()));
        match if depth == 0 { 0 } else { self.rng.u32(0..12) } {
            1 if self.afford(ALLOCATION) => {
                format!("(new {name}[{} % 6 + 4])", self.number(depth - 1))
            }
            2 if self.afford(ALLOCATION) => {
                let element = |_| {
                    if self.rng.bool() { self.constant(ty) } else { self.expression(ty, depth - 1) }
                };
                format!("(new {name}[] {{{}}})", [(); 4].map(element).join(", "))
            }
            // javac 17 crashes if the condition is a constant.
            3 => format!("({} ? null : {usual})", self.place(Type::Boolean, depth - 1)),
            4 | 5 if ty == Type::Object => "onlyB".into(),
            _ => usual,
        }
    }

    /// Most are within an array of four. Others would be, if they were cut to 16 bits.
    fn index(&mut self, depth: u32) -> String {
        let short = self.place(Type::Short, 0);
        match self.rng.u32(0..24) {
            0 => self.number(depth),
            1 => format!("{short} {} {}", self.pick(&["+", "-"]), self.pick(&["1", "2", "0x7fff"])),
            2 => format!("{short} {} {}", self.pick(&["+", "-", "*"]), self.place(Type::Short, 0)),
            3 => format!("({short} & 3) + ({} << 16)", self.number(depth)),
            4 | 5 => format!("{short}++ & 3"),
            6..=13 => format!("{} & 3", self.number(depth)),
            _ => self.rng.u32(0..4).to_string(),
        }
    }

    pub(super) fn assignment(&mut self, ty: Type, depth: u32) -> String {
        let place = self.place(ty, depth);
        match (ty, self.rng.u32(0..8)) {
            (Type::Object, _) | (_, 0..=2) => format!("{place} = {}", self.expression(ty, depth)),
            (Type::Boolean, _) => {
                format!("{place} {}= {}", self.pick(&["&", "|", "^"]), self.condition(depth))
            }
            (_, 3) => format!("{place}{}", self.pick(&["++", "--"])),
            (_, 4) => format!("{}{place}", self.pick(&["++", "--"])),
            _ => {
                let operator = self.pick(&OPERATORS);
                format!("{place} {operator}= {}", self.right_of(operator, depth))
            }
        }
    }

    /// Of any method, or of one that gives this type.
    pub(super) fn call(&mut self, result: Option<Type>, depth: u32) -> Option<String> {
        let fits = |method: &Method| result.is_none() || method.result == result;
        let inherited = self.body.inherited.clone().filter(|it| fits(it) && self.rng.bool());
        let others: Vec<_> = self.methods.iter().filter(|it| fits(it)).cloned().collect();
        let is_super = inherited.is_some();
        let method =
            inherited.or_else(|| self.try_pick(&others)).filter(|it| self.afford(it.cost))?;
        let receiver = match method.kind {
            _ if is_super => "super.".into(),
            Kind::Static => String::new(),
            Kind::Interface if self.one_in(3) => "d.".into(),
            Kind::Interface => {
                format!("(({}) {}).", self.pick(&["I", "I", "A"]), self.object(depth))
            }
            Kind::Virtual if self.one_in(5) => {
                format!("(({}) {}).", self.pick(&["B", "C"]), self.object(depth))
            }
            Kind::Virtual | Kind::Private => format!("{}.", self.object(depth)),
        };
        let argument = |&ty: &Type| {
            if self.one_in(4) { self.constant(ty) } else { self.expression(ty, depth) }
        };
        let arguments: Vec<_> = method.parameters.iter().map(argument).collect();
        Some(format!("{receiver}{}({})", method.name, arguments.join(", ")))
    }
}
