//! The values of constant expressions.

use rcfe_analysis::{Constant, View};
use rcfe_ast::{Expr, ExprKind};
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

impl Value {
    /// Recurses into `expr`, so it must run on a large stack.
    #[doc(hidden)]
    pub fn of<'a>(view: View<'_, 'a>, expr: &Expr<'a>) -> Option<Self> {
        if let ExprKind::StringLiteral(literal) = expr.without_implicit().kind {
            let units = literal.units();
            let text = match literal.unit_size {
                1 => return Some(Self::String(literal.bytes.into())),
                2 => String::from_utf16_lossy(&Vec::from_iter(units.map(|unit| unit as u16))),
                _ => units.map(|unit| char::from_u32(unit).unwrap_or('\u{fffd}')).collect(),
            };
            return Some(Self::String(text.into_bytes()));
        }
        Some(match view.fold(expr)? {
            Constant::Integer(value) => Self::Integer(value),
            Constant::Float(value) => Self::Float(value.to_f64()),
        })
    }
}

/// All the digits of a floating-point constant that no `f64` holds exactly.
pub(crate) fn digits_beyond_f64<'a>(view: View<'_, 'a>, expr: &Expr<'a>) -> Option<String> {
    let Constant::Float(value) = view.fold(expr)? else { return None };
    let nearest =
        rcfe_ast::FloatValue::rounded(value.to_quad(), rcfe_platform::target::FloatFormat::Double);
    (nearest != value && !value.to_f64().is_nan()).then(|| value.to_quad().to_string())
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
