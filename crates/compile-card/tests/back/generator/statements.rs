//! Statements. Each can complete normally as javac sees it, so that none is refused as unreachable.

use super::{Generator, Label, Type};

/// Each comes before its superclasses.
const CAUGHT: [&str; 7] = [
    "F",
    "E",
    "ArithmeticException | ClassCastException",
    "NullPointerException",
    "IndexOutOfBoundsException",
    "RuntimeException",
    "Throwable",
];

impl Generator {
    pub(super) fn block(&mut self, depth: u32) -> String {
        let outer = self.body.locals.len();
        let text = (0..self.rng.u32(1..4)).map(|_| self.statement(depth)).collect();
        self.body.locals.truncate(outer);
        text
    }

    /// One that may end by jumping away.
    fn open_block(&mut self, depth: u32) -> String {
        self.block(depth) + &if self.one_in(3) { self.jump() } else { String::new() }
    }

    pub(super) fn statement(&mut self, depth: u32) -> String {
        let (ty, size) = (self.pick(&Type::ALL), self.rng.u32(1..4));
        let can_nest = self.afford(2) && depth > 0;
        match self.rng.u32(0..if can_nest { 22 } else { 13 }) {
            0..=2 => format!("see({});\n", self.expression(ty, size)),
            3 | 4 => {
                let (name, value) = (self.name("v"), self.expression(ty, size));
                self.body.locals.push((name.clone(), ty));
                format!("{} {name} = {value};\n", ty.name())
            }
            5 => format!("if ({}) {}", self.condition(1), self.jump()),
            6 | 7 => self.call(None, 1).unwrap_or_default() + ";\n",
            8..=12 => self.assignment(ty, size) + ";\n",
            13 => format!("if ({}) {{\n{}}}\n", self.condition(2), self.open_block(depth - 1)),
            14 => {
                let (condition, then) = (self.condition(2), self.open_block(depth - 1));
                format!("if ({condition}) {{\n{then}}} else {{\n{}}}\n", self.block(depth - 1))
            }
            15 | 16 => self.labelled(true, |this| this.counted_loop(depth - 1)),
            17 => self.labelled(false, |this| this.switch(depth - 1)),
            18 if self.rng.bool() => {
                self.labelled(false, |this| format!("{{\n{}}}\n", this.block(depth - 1)))
            }
            18 => self.row_of_tests(),
            _ => self.try_statement(depth - 1),
        }
    }

    fn labelled(&mut self, is_loop: bool, write: impl FnOnce(&mut Self) -> String) -> String {
        let name = self.name("l");
        self.body.labels.push(Label { name: name.clone(), is_loop });
        let text = write(self);
        self.body.labels.pop();
        let counter = if is_loop { format!("short {name}c = 0;\n") } else { String::new() };
        format!("{counter}{name}: {text}")
    }

    fn counted_loop(&mut self, depth: u32) -> String {
        let counter = self.body.labels.last().map(|it| format!("{}c", it.name)).unwrap_or_default();
        let turns = self.rng.u32(1..4);
        self.body.turns *= turns;
        self.body.counters.push(counter.clone());
        let also =
            if self.one_in(3) { format!(" && {}", self.condition(1)) } else { String::new() };
        let body = self.block(depth);
        self.body.counters.pop();
        self.body.turns /= turns;
        match self.rng.u32(0..4) {
            0 => format!("while ({counter}++ < {turns}{also}) {{\n{body}}}\n"),
            1 => format!("do {{\n{body}}} while (++{counter} < {turns}{also});\n"),
            2 => format!("for (;;) {{\nif ({counter}++ == {turns}) break;\n{body}}}\n"),
            _ => format!("for (; {counter} < {turns}{also}; {counter}++) {{\n{body}}}\n"),
        }
    }

    fn switch(&mut self, depth: u32) -> String {
        let (value, cut): (_, fn(i32) -> i32) = match self.rng.u32(0..4) {
            0 => (format!("(byte) {}", self.number(2)), |it| (it as i8).into()),
            1 => (format!("(short) {}", self.number(1)), |it| (it as i16).into()),
            2 => (format!("{} % 5", self.number(1)), |it| it % 5),
            _ => (self.binary(0), |it| it),
        };
        let mut cases: Vec<_> =
            (0..self.rng.u32(1..4 + 2 * self.scale)).map(|_| cut(self.edge())).collect();
        cases.sort_unstable();
        cases.dedup();
        let mut labels: Vec<_> = cases.iter().map(|case| format!("case {case}")).collect();
        if !self.one_in(3) {
            labels.insert(self.rng.u32(0..=labels.len() as u32) as usize, "default".into());
        }
        let mut text = format!("switch ({value}) {{\n");
        for (place, label) in labels.iter().enumerate() {
            let arm = if self.rng.bool() { self.block(depth.min(1)) } else { String::new() };
            let end = match self.rng.u32(0..6) {
                0 if place + 1 < labels.len() => self.jump(),
                0..=3 => "break;\n".into(),
                _ => String::new(),
            };
            text += &format!("{label}: {{ see({place});\n{arm}}}\n{end}");
        }
        text + "}\n"
    }

    /// It may become a `Switch`.
    fn row_of_tests(&mut self) -> String {
        let (name, value) = (self.name("v"), self.expression(Type::Short, 1));
        let mut text = format!("short {name} = {value};\n");
        for place in 0..self.rng.u32(2..6) {
            text += &format!("if ({name} == {}) see({place}); else ", self.constant(Type::Short));
        }
        text + "see(9);\n"
    }

    fn try_statement(&mut self, depth: u32) -> String {
        let caught: Vec<_> = CAUGHT.into_iter().filter(|_| self.one_in(5)).collect();
        let body = if caught.is_empty() { self.block(depth) } else { self.open_block(depth) };
        let mut text = format!("try {{\n{body}}}");
        for (place, class) in caught.iter().enumerate() {
            let (name, seen) = (self.name("e"), self.see_locals(2));
            let end = match self.rng.u32(0..6) {
                0 => self.block(depth),
                1 if place > 0 => self.jump(),
                2 => format!("if ({}) throw {name};\n", self.condition(0)),
                _ => String::new(),
            };
            // Rethrowing a `Throwable` is allowed, since the body throws nothing that is checked.
            text += &format!(" catch ({class} {name}) {{\nsee({name});\n{seen}{end}}}");
        }
        if caught.is_empty() || self.one_in(3) {
            text += &format!(" finally {{\n{}}}", self.block(depth));
        }
        text + "\n"
    }

    fn jump(&mut self) -> String {
        let labels = self.body.labels.iter().flat_map(|Label { name, is_loop }| {
            [Some(format!("break {name};\n")), is_loop.then(|| format!("continue {name};\n"))]
        });
        let jumps: Vec<_> = labels.flatten().collect();
        match self.rng.u32(0..8) {
            0..=4 if !jumps.is_empty() => self.pick(&jumps),
            0..=6 if self.body.can_return => self.return_statement(),
            _ if self.one_in(3) => "throw new F();\n".into(),
            _ => format!("throw new E({});\n", self.expression(Type::Short, 1)),
        }
    }

    pub(super) fn return_statement(&mut self) -> String {
        format!(
            "return {};\n",
            self.body.result.map(|ty| self.expression(ty, 2)).unwrap_or_default()
        )
    }
}
