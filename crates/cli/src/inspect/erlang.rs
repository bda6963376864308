//! The pools of an Erlang package, and what each module adds to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use mote_isa::beam::{Listing, Unit};
use mote_package::Key;
use serde::Serialize;
use serde_json::{Value, json};

use super::Code;

#[derive(Default, Serialize)]
struct Module {
    functions: usize,
    /// In the code section.
    bytes: usize,
}

fn atom(unit: &Unit<'_>, key: Key) -> String {
    String::from_utf8_lossy(unit.atom_text(key).unwrap_or_default()).into_owned()
}

fn modules(unit: &Unit<'_>) -> BTreeMap<String, Module> {
    let mut modules = BTreeMap::<_, Module>::new();
    for (function, body) in (0..).map_while(|index| unit.function(index).zip(unit.body(index))) {
        let module = modules.entry(atom(unit, function.module)).or_default();
        module.functions += 1;
        module.bytes += body.len();
    }
    modules
}

impl Code for Unit<'_> {
    fn write_pools(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut modules = Vec::from_iter(modules(self));
        modules.sort_by_key(|(_, module)| Reverse(module.bytes));
        writeln!(out, "\nModules ({})\n  {:>7}  functions", modules.len(), "bytes")?;
        for (name, Module { functions, bytes }) in modules {
            writeln!(out, "  {bytes:7}  {functions:9}  {}", name.escape_debug())?;
        }
        writeln!(out, "\nAtoms ({})", self.atoms.keys().len())?;
        for key in self.atoms.keys() {
            writeln!(out, "  {:5}  {}", key.0, atom(self, key).escape_debug())?;
        }
        writeln!(out, "\nLiterals ({})", self.literals.constants.len())
    }

    fn add_pools(&self, json: &mut Value) {
        json["modules"] = json!(modules(self));
        json["atoms"] = self.atoms.keys().map(|key| atom(self, key)).collect();
        json["literals"] = self.literals.constants.len().into();
    }

    fn listing(&self) -> String {
        Listing(self).to_string()
    }
}
