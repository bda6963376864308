//! The pools of a JavaScript package.

use std::io::{self, Write};

use mote_isa::js::{Listing, Name, Unit};
use serde_json::Value;

use super::Code;

impl Code for Unit<'_> {
    fn write_pools(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\nStrings ({})", self.strings.keys().len())?;
        for key in self.strings.keys() {
            writeln!(out, "  {:5}  {}", key.0, Name(self, key))?;
        }
        writeln!(out, "\nNumbers ({})", self.numbers.iter().len())?;
        for (index, number) in self.numbers.iter().enumerate() {
            writeln!(out, "  {index:5}  {number:?}")?;
        }
        Ok(())
    }

    fn add_pools(&self, json: &mut Value) {
        let string = |key| self.strings.get(key).map(|it| it.to_string());
        json["strings"] = self.strings.keys().map(string).collect();
        json["numbers"] = self.numbers.iter().map(number_to_json).collect();
    }

    fn listing(&self) -> String {
        Listing(self).to_string()
    }
}

/// The numbers that JSON lacks become strings, spelt as in JavaScript.
fn number_to_json(number: f64) -> Value {
    match number {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ if number.is_nan() => "NaN".into(),
        _ => number.into(),
    }
}
