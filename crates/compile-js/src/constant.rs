//! Values that are known while compiling, and the operators on them.

use std::rc::Rc;

use mote_number::{power, remainder, to_int32, to_text};
use mote_package::Key;
use oxc::ast::ast::{BinaryOperator, Expression, StringLiteral, TemplateElement, UnaryOperator};

/// A string, as UTF-16 code units.
pub type Units = Rc<[u16]>;

/// Longer strings are joined at run time, so that doubling one repeatedly cannot fill the pool.
const LONGEST_FOLDED_STRING: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Undefined,
    Null,
    Hole,
    Boolean(bool),
    Number(f64),
    String(Units),
    /// A well-known symbol, which only the library can name.
    Symbol(Key),
}

impl Constant {
    pub fn text(text: &str) -> Self {
        Constant::String(units(text))
    }

    pub fn count(count: usize) -> Self {
        Constant::Number(count as f64)
    }

    pub fn of_literal(expression: &Expression) -> Option<Self> {
        Some(match expression {
            Expression::NullLiteral(_) => Constant::Null,
            Expression::BooleanLiteral(it) => Constant::Boolean(it.value),
            Expression::NumericLiteral(it) => Constant::Number(it.value),
            Expression::StringLiteral(it) => Self::of_string(it),
            Expression::TemplateLiteral(it) if it.expressions.is_empty() => {
                Self::cooked(&it.quasis[0])
            }
            _ => return None,
        })
    }

    pub fn of_string(literal: &StringLiteral) -> Self {
        Constant::String(unescape(&literal.value, literal.lone_surrogates))
    }

    /// Undefined for a piece of a tagged template that has an invalid escape.
    pub fn cooked(element: &TemplateElement) -> Self {
        let cooked = element.value.cooked.map(|text| unescape(&text, element.lone_surrogates));
        cooked.map_or(Constant::Undefined, Constant::String)
    }

    /// The value of a global that no program can change.
    pub fn of_global(name: &str) -> Option<Self> {
        match name {
            "undefined" => Some(Constant::Undefined),
            "NaN" => Some(Constant::Number(f64::NAN)),
            "Infinity" => Some(Constant::Number(f64::INFINITY)),
            _ => None,
        }
    }

    pub fn is_truthy(&self) -> bool {
        match self {
            Constant::Undefined | Constant::Null | Constant::Hole => false,
            Constant::Boolean(value) => *value,
            Constant::Number(value) => *value != 0.0 && !value.is_nan(),
            Constant::String(units) => !units.is_empty(),
            Constant::Symbol(_) => true,
        }
    }

    pub fn is_nullish(&self) -> bool {
        matches!(self, Constant::Undefined | Constant::Null)
    }

    /// The integer that it is exactly. Negative zero is none.
    pub fn integer(&self) -> Option<i32> {
        let Constant::Number(value) = *self else { return None };
        (f64::from(value as i32).to_bits() == value.to_bits()).then_some(value as i32)
    }

    /// The same, if it fits an immediate operand.
    pub fn small_integer(&self) -> Option<i32> {
        self.integer().filter(|&value| i16::try_from(value).is_ok())
    }

    fn to_number(&self) -> Option<f64> {
        match *self {
            Constant::Undefined => Some(f64::NAN),
            Constant::Null => Some(0.0),
            Constant::Boolean(value) => Some(u8::from(value).into()),
            Constant::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn to_units(&self) -> Option<Units> {
        Some(match self {
            Constant::Undefined => units("undefined"),
            Constant::Null => units("null"),
            Constant::Boolean(value) => units(&value.to_string()),
            Constant::Number(value) => widen(to_text(*value).as_bytes()),
            Constant::String(units) => units.clone(),
            Constant::Hole | Constant::Symbol(_) => return None,
        })
    }

    /// The array index that it stands for as a property key.
    pub fn array_index(&self) -> Option<u32> {
        let units = self.to_units().filter(|units| matches!(units.first(), Some(0x30..=0x39)))?;
        let text = String::from_utf16(&units).ok()?;
        text.parse().ok().filter(|&index: &u32| index != u32::MAX && index.to_string() == text)
    }

    pub fn unary(&self, operator: UnaryOperator) -> Option<Self> {
        Some(match operator {
            UnaryOperator::UnaryPlus => Constant::Number(self.to_number()?),
            UnaryOperator::UnaryNegation => Constant::Number(-self.to_number()?),
            UnaryOperator::BitwiseNot => Constant::Number((!to_int32(self.to_number()?)).into()),
            UnaryOperator::LogicalNot => Constant::Boolean(!self.is_truthy()),
            UnaryOperator::Void => Constant::Undefined,
            UnaryOperator::Typeof | UnaryOperator::Delete => return None,
        })
    }

    pub fn binary(&self, operator: BinaryOperator, right: &Self) -> Option<Self> {
        use BinaryOperator::*;
        match (operator, self, right) {
            (StrictEquality, ..) => return Some(Constant::Boolean(self == right)),
            (StrictInequality, ..) => return Some(Constant::Boolean(self != right)),
            (Addition, Constant::String(_), _) | (Addition, _, Constant::String(_)) => {
                let joined = [self.to_units()?, right.to_units()?].concat();
                return (joined.len() <= LONGEST_FOLDED_STRING)
                    .then(|| Constant::String(joined.into()));
            }
            _ => {}
        }
        let (left, right) = (self.to_number()?, right.to_number()?);
        let (bits, other) = (to_int32(left), to_int32(right));
        Some(Constant::Number(match operator {
            Addition => left + right,
            Subtraction => left - right,
            Multiplication => left * right,
            Division => left / right,
            Remainder => remainder(left, right),
            Exponential => power(left, right),
            BitwiseAnd => (bits & other).into(),
            BitwiseOR => (bits | other).into(),
            BitwiseXOR => (bits ^ other).into(),
            ShiftLeft => bits.wrapping_shl(other as u32).into(),
            ShiftRight => bits.wrapping_shr(other as u32).into(),
            ShiftRightZeroFill => (bits as u32).wrapping_shr(other as u32).into(),
            LessThan => return Some(Constant::Boolean(left < right)),
            LessEqualThan => return Some(Constant::Boolean(left <= right)),
            GreaterThan => return Some(Constant::Boolean(left > right)),
            GreaterEqualThan => return Some(Constant::Boolean(left >= right)),
            _ => return None,
        }))
    }
}

pub fn units(text: &str) -> Units {
    text.encode_utf16().collect()
}

pub fn widen(bytes: &[u8]) -> Units {
    bytes.iter().map(|&byte| u16::from(byte)).collect()
}

/// Where a string has lone surrogates, oxc spells each as U+FFFD and four hexadecimal digits.
fn unescape(text: &str, lone_surrogates: bool) -> Units {
    if !lone_surrogates {
        return units(text);
    }
    let mut pieces = text.split('\u{fffd}');
    let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
    for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(4)) {
        units.extend(u16::from_str_radix(digits, 16));
        units.extend(rest.encode_utf16());
    }
    units.into()
}
