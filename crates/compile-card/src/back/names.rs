//! The texts from which [`Name`]s are made.

use std::collections::BTreeMap;

use mote_isa::card::Name;

use super::Side;
use crate::Diagnostic;
use crate::tree::{Access, ClassId, Method, MethodId, MethodKind, Program, Type};

pub fn of_class(program: &Program, class: ClassId) -> Name {
    Name::of(&program[class].qualified_name())
}

pub fn of_method(program: &Program, method: MethodId) -> Name {
    Name::of(&method_text(program, &program[method]))
}

pub fn is_virtual(method: &Method) -> bool {
    method.kind == MethodKind::Instance && method.access != Access::Private
}

pub fn type_text(program: &Program, ty: Type) -> String {
    ty.text(|class| program[class].qualified_name())
}

pub fn method_text(program: &Program, method: &Method) -> String {
    let parameters: Vec<_> = method.parameters.iter().map(|&ty| type_text(program, ty)).collect();
    let (class, text) =
        (&program[method.class], format!("{}({})", method.name, parameters.join(",")));
    match method.access {
        _ if !is_virtual(method) => format!("{}.{text}", class.qualified_name()),
        Access::Package => format!("{}:{text}", class.package),
        _ => text,
    }
}

/// Refuses a program in which two texts give one name.
pub fn check(program: &Program, side: Side) -> Result<(), Diagnostic> {
    // The library's come first, so that the error points at what can be renamed.
    let mut classes: Vec<_> = program.classes.iter().collect();
    classes.sort_by_key(|class| !class.is_external);
    let mut texts = BTreeMap::new();
    for class in classes {
        let is_library = class.is_external || side == Side::Library;
        let methods = class.methods.iter().map(|&method| &program[method]);
        let named =
            methods.filter(|it| is_virtual(it) || is_library && it.access >= Access::Protected);
        let named = named.map(|method| (method_text(program, method), &method.span));
        for (text, span) in named.chain([(class.qualified_name(), &class.span)]) {
            let first = texts.entry(Name::of(&text)).or_insert_with(|| text.clone());
            if *first != text {
                let message = format!("`{text}` has the same 31-bit hash as `{first}`");
                return Err(Diagnostic::at(&program.files, span, message).with_help("rename it"));
            }
        }
    }
    Ok(())
}
