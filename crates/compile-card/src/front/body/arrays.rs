//! Array initialisers, and access to elements (JLS 10.6 and 15.10.3).

use super::Checker;
use super::value::Value;
use crate::front::errors::Checked;
use crate::front::syntax::ast;
use crate::tree::{ExpressionKind, Place, Span, Type};

impl<'a> Checker<'a> {
    pub(super) fn array_of(
        &mut self,
        ty: Type,
        elements: &'a [ast::Expression],
        span: &Span,
    ) -> Checked<Value> {
        let Some(element) = ty.element() else {
            let message =
                format!("an array initialiser cannot make `{}`", self.symbols.type_name(ty));
            return Err(self.errors.report(span, message));
        };
        if i16::try_from(elements.len()).is_err() {
            return Err(self
                .errors
                .report(span, format!("an array holds at most {} elements", i16::MAX)));
        }
        let elements =
            Vec::from_iter(elements.iter().map(|syntax| self.converted(syntax, Ok(element))));
        Ok(Value::new(
            ExpressionKind::ArrayOf(elements.into_iter().collect::<Checked<_>>()?),
            ty,
            span,
        ))
    }

    /// The place, and its types.
    pub(super) fn element(
        &mut self,
        array: &'a ast::Expression,
        index: &'a ast::Expression,
    ) -> Checked<(Place, Vec<Type>)> {
        let (value, index) = (self.value(array), self.integer(index));
        let value = value?;
        let types = self.element_types(&value, &array.span)?;
        Ok((Place::Element { array: value.boxed(), index: index?.boxed() }, types))
    }

    pub(super) fn element_types(&self, array: &Value, span: &Span) -> Checked<Vec<Type>> {
        let types: Option<_> = array.types().map(Type::element).collect();
        types.ok_or_else(|| self.expected("an array", array.ty, span))
    }
}
