//! The values of constant expressions in a finished tree.

use rcfe_analysis::{Constant, ConstantCache, View};
use rcfe_ast::{Expr, ExprKind, Tree};
use serde::{Serialize, Serializer};

/// The value of a constant expression.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An integer. Only an `unsigned __int128` above `i128::MAX` wraps.
    Integer(i128),
    /// A floating-point number, as the nearest `f64`.
    Float(f64),
    /// A string literal's bytes, without the terminating zero; a wide one's characters as UTF-8.
    String(Vec<u8>),
}

/// JSON has no infinity or NaN, so those become the strings `inf`, `-inf` and `NaN`.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(value) => serializer.serialize_i128(*value),
            Self::Float(value) if value.is_finite() => serializer.serialize_f64(*value),
            Self::Float(value) => serializer.collect_str(value),
            Self::String(bytes) => serializer.serialize_str(&String::from_utf8_lossy(bytes)),
        }
    }
}

/// Recurses into `expr`, so it must run on the large stack.
pub(crate) fn evaluate_expression<'a>(tree: &Tree<'a>, expr: &Expr<'a>) -> Option<Value> {
    if let ExprKind::StringLiteral(literal) = expr.without_implicit().kind {
        let text = match literal.unit_size {
            1 => return Some(Value::String(literal.bytes.into())),
            2 => String::from_utf16_lossy(&Vec::from_iter(literal.units().map(|unit| unit as u16))),
            _ => literal.units().map(|unit| char::from_u32(unit).unwrap_or('\u{fffd}')).collect(),
        };
        return Some(Value::String(text.into_bytes()));
    }
    Some(match View::of_tree(tree, &ConstantCache::default()).fold(expr)? {
        Constant::Integer(value) => Value::Integer(value),
        Constant::Float(value) => Value::Float(value.to_f64()),
    })
}
