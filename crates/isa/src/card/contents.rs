//! Names for a unit's tables, by which errors and listings point into them.

use super::Unit;

/// A unit's tables, in the order in which they are verified. A check may rely on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Methods,
    Handlers,
    Classes,
    Members,
    PooledClasses,
    StaticMethods,
    VirtualMethods,
    SuperMethods,
    StaticFields,
    InstanceFields,
    Entries,
    Exports,
}

impl Table {
    pub const ALL: [Table; 12] = {
        use Table::*;
        [
            Methods,
            Handlers,
            Classes,
            Members,
            PooledClasses,
            StaticMethods,
            VirtualMethods,
            SuperMethods,
            StaticFields,
            InstanceFields,
            Entries,
            Exports,
        ]
    };
    pub const POOLS: [Table; 6] = {
        use Table::*;
        [PooledClasses, StaticMethods, VirtualMethods, SuperMethods, StaticFields, InstanceFields]
    };

    /// What a listing calls one of its entries.
    pub const fn entry_name(self) -> &'static str {
        match self {
            Table::Methods => "method",
            Table::Handlers => "handler",
            Table::Classes => "class",
            Table::Members => "member",
            Table::PooledClasses => "pooled class",
            Table::StaticMethods => "static method",
            Table::VirtualMethods => "virtual method",
            Table::SuperMethods => "super method",
            Table::StaticFields => "static field",
            Table::InstanceFields => "instance field",
            Table::Entries => "entry",
            Table::Exports => "export",
        }
    }
}

impl Unit<'_> {
    pub fn count(&self, table: Table) -> usize {
        match table {
            Table::Methods => self.methods.len(),
            Table::Handlers => self.handlers.len(),
            Table::Classes => self.classes.len(),
            Table::Members => self.members.len(),
            Table::PooledClasses => self.pools.classes.len(),
            Table::StaticMethods => self.pools.static_methods.len(),
            Table::VirtualMethods => self.pools.virtual_methods.len(),
            Table::SuperMethods => self.pools.super_methods.len(),
            Table::StaticFields => self.pools.static_fields.len(),
            Table::InstanceFields => self.pools.instance_fields.len(),
            Table::Entries => self.entries.len(),
            Table::Exports => self.exports.len(),
        }
    }
}
