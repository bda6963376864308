//! The library for firmware that has no cryptography.
//!
//! It keeps every class in its place, so that the flash of one firmware means the same to the other.

use crate::tree::{
    Body, Dispatch, Expression, ExpressionKind, MethodKind, Primitive, Program, Statement, Type,
};

const IMPLEMENTATIONS: &str = "mote.crypto";
const NO_SUCH_ALGORITHM: i32 = 3;

/// Makes each way into the implementations throw. None of them then has an instance to need its methods.
pub fn remove_cryptography(program: &mut Program) {
    let exception = program.find_class("javacard.security.CryptoException");
    let mut methods = exception.iter().flat_map(|&class| &program[class].methods);
    let throw_it = *methods.find(|&&it| program[it].name == "throwIt").expect("the library has it");

    for method in &mut program.methods {
        if program.classes[method.class.0].package != IMPLEMENTATIONS {
            continue;
        }
        let expression = |kind, ty| Expression { kind, ty, span: method.span.clone() };
        let reason = ExpressionKind::Constant(NO_SUCH_ALGORITHM);
        let arguments = vec![expression(reason, Type::Primitive(Primitive::Short))];
        let call = ExpressionKind::Call {
            method: throw_it,
            dispatch: Dispatch::Direct,
            receiver: None,
            arguments,
        };
        let statements = vec![
            Statement::Expression(expression(call, Type::Void)),
            Statement::Throw(expression(ExpressionKind::Null, Type::Null)),
        ];
        method.is_abstract = method.kind == MethodKind::Instance;
        method.body = Some(Body { locals: method.parameters.clone(), statements })
            .filter(|_| !method.is_abstract);
    }
}
