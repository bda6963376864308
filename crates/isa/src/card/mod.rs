//! The card machine, as its compiler, verifier and interpreter agree on it.

mod contents;
mod instructions;
mod listing;
mod natives;
mod operands;
mod pools;
mod tables;
mod unit;
pub(crate) mod verify;

pub use contents::Table;
pub use instructions::*;
pub use listing::{Hex, Listing};
pub use natives::Native;
pub use operands::{Case, Element, Source, Type};
pub use pools::{
    InstanceField, Link, Name, Pools, Signature, StaticField, StaticMethod, SuperMethod,
    VirtualMethod,
};
pub use tables::{Applet, Class, ClassFlags, Entry, Export, Handler, Header, Member, Method};
pub use unit::Unit;
pub use verify::verify_library;

/// It rises whenever the library gains something that a package can name.
pub const LIBRARY_VERSION: u16 = 1;
