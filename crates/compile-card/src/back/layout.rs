//! The order of the classes, and the cells of their fields.
//!
//! Objects in flash outlive the code that made them, so all of this comes from the declarations alone,
//! whatever their order in the source.

use std::collections::BTreeMap;
use std::fmt::Write;

use mote_isa::card;
use mote_package::signature::Hash;

use super::cells::Cells;
use super::ir::machine_type;
use super::{Set, initialisers, limits, names};
use crate::Diagnostic;
use crate::tree::{ClassId, Expression, ExpressionKind, FieldId, Place, Program, Statement};

pub struct Layout {
    /// The table of classes.
    pub classes: Set<ClassId>,
    /// What each of those declares for its objects.
    pub instances: Vec<Cells>,
    pub statics: Cells,
    /// Each field's first cell.
    pub fields: BTreeMap<FieldId, usize>,
}

impl Layout {
    /// `settled` names the classes whose places are already taken, one at the start of each line.
    pub fn new(program: &Program, settled: &str) -> Result<Layout, Diagnostic> {
        let classes = order(program, settled)?;
        let (mut instances, mut statics, mut fields) =
            (Vec::new(), Cells::default(), BTreeMap::new());
        for (place, &class) in classes.iter().enumerate() {
            let mut own = Cells::default();
            for field in stored_fields(program, class) {
                let cells = if program[field].is_static { &mut statics } else { &mut own };
                fields.insert(field, cells.take(machine_type(program[field].ty)));
                let span = &program[field].span;
                limits::FIELD_CELLS.check(program, span, own.larger_side())?;
                limits::STATIC_CELLS.check(program, span, statics.larger_side())?;
            }
            let superclasses = program.lineage(class).skip(1).filter(|it| classes.contains(it));
            limits::SUPERCLASSES.check(program, &program[class].span, superclasses.count())?;
            limits::CLASSES.check(program, &program[class].span, place + 1)?;
            instances.push(own);
        }
        Ok(Layout { classes, instances, statics, fields })
    }

    /// A class's place in the table, unless it is the library's.
    pub fn place(&self, class: ClassId) -> Option<u16> {
        self.classes.get_index_of(&class).map(|place| place as u16)
    }

    pub fn link(&self, program: &Program, class: ClassId) -> card::Link {
        let by_name = || card::Link::library(names::of_class(program, class));
        self.place(class).map_or_else(by_name, card::Link::own)
    }

    /// For [`card::Header::layout`].
    pub fn digest(&self, program: &Program, contexts: &[&str]) -> [u8; 8] {
        let mut text = format!("{contexts:?}");
        for &class in &self.classes {
            let superclass = program[class].superclass.map(|it| program[it].qualified_name());
            let superclass = superclass.unwrap_or_default();
            let _ = write!(text, "\n{}:{superclass}", program[class].qualified_name());
            for field in stored_fields(program, class).into_iter().map(|it| &program[it]) {
                let kind = if field.is_static { "static " } else { "" };
                let _ =
                    write!(text, ";{kind}{} {}", names::type_text(program, field.ty), field.name);
            }
            for (field, contents) in tables(program, class) {
                let _ = write!(text, ";{field}={contents:?}");
            }
        }
        let hash = Hash::hash(text);
        std::array::from_fn(|place| hash[place])
    }

    /// A line for each class: its name, and its cells of references and of numbers.
    pub fn list(&self, program: &Program) -> String {
        let line = |(&class, cells): (&ClassId, &Cells)| {
            format!("{} {} {}\n", program[class].qualified_name(), cells.references, cells.numbers)
        };
        self.classes.iter().zip(&self.instances).map(line).collect()
    }
}

fn order(program: &Program, settled: &str) -> Result<Set<ClassId>, Diagnostic> {
    let own = program.class_ids().filter(|&class| !program[class].is_external);
    let by_name: BTreeMap<_, _> =
        own.map(|class| (program[class].qualified_name(), class)).collect();
    let mut order = Set::default();
    for name in settled.lines().filter_map(|line| line.split_whitespace().next()) {
        let problem = |what| Diagnostic::new(format!("classes.txt lists `{name}`, {what}"));
        let &class = by_name.get(name).ok_or_else(|| problem("which the library no longer has"))?;
        if program[class].superclass.is_some_and(|it| !order.contains(&it)) {
            return Err(problem("but not its superclass before it"));
        }
        order.insert(class);
    }
    for &class in by_name.values() {
        let lineage: Vec<_> =
            program.lineage(class).filter(|&it| !program[it].is_external).collect();
        order.extend(lineage.into_iter().rev());
    }
    Ok(order)
}

/// Those that take room, by name.
fn stored_fields(program: &Program, class: ClassId) -> Vec<FieldId> {
    let mut fields = program[class].fields.clone();
    fields.retain(|&field| program[field].constant.is_none());
    fields.sort_by_key(|&field| &program[field].name);
    fields
}

/// The constants that a class's final static arrays are made from, by name. Their author takes them for
/// code, yet an update would find the old ones in flash.
fn tables(program: &Program, class: ClassId) -> BTreeMap<&str, Vec<Option<i32>>> {
    let table = |statement: &Statement| {
        let Statement::Expression(Expression { kind, .. }) = statement else { return None };
        let ExpressionKind::Assign(Place::Static(field), value) = kind else { return None };
        let contents = match &value.kind {
            ExpressionKind::ArrayOf(elements) => {
                elements.iter().map(Expression::as_constant).collect()
            }
            ExpressionKind::NewArray(length) => vec![None, length.as_constant()],
            _ => return None,
        };
        program[*field].is_final.then(|| (program[*field].name.as_str(), contents))
    };
    let body = initialisers::initialiser(program, class).and_then(|it| program[it].body.as_ref());
    body.iter().flat_map(|body| &body.statements).filter_map(table).collect()
}
