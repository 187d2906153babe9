//! Writes enumerations and macros as constants.
//!
//! An enumeration is an alias of its integer type, since the device may store any value in it.

use rustc_hash::FxHashSet;

use super::Generator;
use super::names::Namespace;
use crate::Value;
use crate::reflect::Constant;
use crate::reflect::shape::Shape;

impl Generator<'_> {
    pub(super) fn write_constants(&mut self) {
        // A constant of this name would turn the parameter of the unions' `fmt` into a pattern.
        let mut names = Namespace::new("rcfe_formatter");
        let mut enumerators = FxHashSet::default();
        for (enumeration, alias) in self.reflection.enums.iter().zip(&self.enums) {
            if let (Some(alias), Shape::Scalar(scalar)) = (alias, &enumeration.shape) {
                emit!(self.text, "pub type {alias} = {};", scalar.rust);
            }
            for enumerator in &enumeration.enumerators {
                let (own_type, value) = literal(enumerator);
                let ty = alias.as_deref().unwrap_or(own_type);
                emit!(self.text, "pub const {}: {ty} = {value};", names.claim(&enumerator.name));
                enumerators.insert((&enumerator.name, value));
            }
            self.text.push('\n');
        }
        for constant in &self.reflection.constants {
            let (ty, value) = literal(constant);
            // `#define RED RED` beside an enumerator is a common way to make it testable.
            if !enumerators.contains(&(&constant.name, value.clone())) {
                emit!(self.text, "pub const {}: {ty} = {value};", names.claim(&constant.name));
            }
        }
        if !self.reflection.constants.is_empty() {
            self.text.push('\n');
        }
    }
}

/// A constant's Rust type and value. A `half` becomes an `f32`, and a `long double` an `f64`.
fn literal(constant: &Constant) -> (&'static str, String) {
    let scalar = match constant.shape {
        Shape::Scalar(scalar) => Some(scalar),
        _ => None,
    };
    match &constant.value {
        Value::Integer(value) => match scalar.map_or("i128", |scalar| scalar.rust) {
            "u128" => ("u128", value.cast_unsigned().to_string()),
            ty => (ty, value.to_string()),
        },
        Value::Float(value) => {
            let is_single = scalar.is_some_and(|scalar| scalar.size <= 4);
            let ty = if is_single { "f32" } else { "f64" };
            let text = match *value {
                f64::INFINITY => format!("{ty}::INFINITY"),
                f64::NEG_INFINITY => format!("{ty}::NEG_INFINITY"),
                _ if value.is_nan() => format!("{ty}::NAN"),
                _ if is_single => format!("{:?}", *value as f32),
                _ => format!("{value:?}"),
            };
            (ty, text)
        }
        Value::String(bytes) => match str::from_utf8(bytes) {
            Ok(text) => ("&str", format!("{text:?}")),
            Err(_) => ("&[u8]", format!("b\"{}\"", bytes.escape_ascii())),
        },
    }
}
