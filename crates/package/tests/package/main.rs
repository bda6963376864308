mod container;
mod instruction_set;
mod pools;

use mote_package::Section;
use mote_package::write::PackageWriter;

/// A package of one section.
fn package_of(section: Section, bytes: Vec<u8>) -> Vec<u8> {
    PackageWriter::default().set(section, bytes).finish()
}
