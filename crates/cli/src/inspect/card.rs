//! The applets of a card package, and its six pools.

use std::collections::BTreeMap;
use std::io::{self, Write};

use mote_isa::card::{Hex, Listing, Name, Table, Unit};
use mote_package::{FormatError, Package};
use serde::Serialize;
use serde_json::{Value, json};

use super::Code;

/// Each pool with its heading and its key in JSON.
const POOLS: [(Table, &str, &str); 6] = [
    (Table::PooledClasses, "Class references", "classes"),
    (Table::StaticMethods, "Static method references", "static_methods"),
    (Table::VirtualMethods, "Virtual method references", "virtual_methods"),
    (Table::SuperMethods, "Super method references", "super_methods"),
    (Table::StaticFields, "Static field references", "static_fields"),
    (Table::InstanceFields, "Instance field references", "instance_fields"),
];

pub struct Applets<'a> {
    unit: Unit<'a>,
    /// A package holds names as hashes. Only the library's and its own exceptions' have known texts.
    names: BTreeMap<Name, String>,
}

#[derive(Serialize)]
struct Applet {
    aid: String,
    data: String,
    context: u8,
    /// Its `install`.
    method: u16,
}

impl<'a> Applets<'a> {
    pub fn read(package: &Package<'a>) -> Result<Self, FormatError> {
        let unit = Unit::read(package)?;
        let exceptions = unit.classes.iter().enumerate().filter_map(|(place, class)| {
            Some((class.name, Unit::exception_name(package, place)?.to_owned()))
        });
        let mut names = mote_compile_card::library_names().expect("the library compiles");
        names.extend(exceptions);
        Ok(Applets { unit, names })
    }

    fn applets(&self) -> Vec<Applet> {
        let applets = self.unit.entries.iter().filter_map(|&entry| {
            let applet = self.unit.applet(entry)?;
            let [aid, data] = [applet.aid, applet.data].map(|it| Hex(it).to_string());
            Some(Applet { aid, data, context: entry.context, method: entry.method })
        });
        applets.collect()
    }

    fn with_listing<T>(&self, read: impl FnOnce(Listing<'_>) -> T) -> T {
        read(Listing::new(&self.unit).with_names(&|name| self.names.get(&name).map(String::as_str)))
    }

    fn pool(&self, pool: Table) -> Vec<String> {
        let places = 0..self.unit.count(pool);
        self.with_listing(|listing| places.map(|it| listing.entry(pool, it).to_string()).collect())
    }
}

impl Code for Applets<'_> {
    fn write_pools(&self, out: &mut dyn Write) -> io::Result<()> {
        let applets = self.applets();
        writeln!(out, "\nApplets ({})", applets.len())?;
        for Applet { aid, data, context, method } in applets {
            let given = if data.is_empty() { data } else { format!(", given {data}") };
            writeln!(out, "  {aid}  context {context}, installed by method {method}{given}")?;
        }
        let Unit { classes, methods, header, .. } = self.unit;
        writeln!(out, "\nContents")?;
        writeln!(out, "  classes       {}", classes.len())?;
        writeln!(out, "  methods       {}", methods.len())?;
        writeln!(out, "  library       version {}", { header.library })?;
        for (pool, heading, _) in POOLS {
            writeln!(out, "\n{heading} ({})", self.unit.count(pool))?;
            for (place, entry) in self.pool(pool).iter().enumerate() {
                writeln!(out, "  {place:5}  {entry}")?;
            }
        }
        Ok(())
    }

    fn add_pools(&self, json: &mut Value) {
        json["applets"] = json!(self.applets());
        json["classes"] = self.unit.classes.len().into();
        json["methods"] = self.unit.methods.len().into();
        json["library"] = self.unit.header.library.into();
        json["pools"] = POOLS.into_iter().map(|(pool, _, key)| (key, self.pool(pool))).collect();
    }

    /// The pools are left out, since they have been shown.
    fn listing(&self) -> String {
        let mut tables = vec![Table::Classes, Table::Entries, Table::Exports, Table::Methods];
        tables.retain(|&table| self.unit.count(table) > 0);
        self.with_listing(|listing| {
            Vec::from_iter(tables.iter().map(|&table| listing.table(table).to_string())).join("\n")
        })
    }
}
