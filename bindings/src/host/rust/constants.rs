//! Writes a file's text, enumerators and macros as constants.
//!
//! An enumeration is an alias of its integer type, since the device may store any value in it.

use super::{Generator, claim};
use crate::Value;
use crate::host::program::File;
use crate::names::Namespace;
use crate::reflection::Constant;
use crate::rust::{float_literal, is_unescapable};

impl Generator<'_> {
    /// `path` leads to the types.
    pub(super) fn constants(&self, file: &File<'_>, path: &str) -> String {
        // A constant of one of these names would turn a variable of the bindings into a pattern.
        let is_reserved =
            |name: &str| is_unescapable(name) || matches!(name, "__formatter" | "__bits");
        let (mut names, text) = (Namespace::new(is_reserved), &mut String::new());
        for omission in &file.interface.details.omissions {
            emit!(text, "// {}\n", omission.message);
        }
        for (enumeration, &index) in file.interface.enums.iter().zip(&file.enums) {
            for enumerator in &enumeration.enumerators {
                let (own_type, value) = literal(enumerator);
                let ty =
                    self.enums[index].as_ref().map_or(own_type.into(), |it| format!("{path}{it}"));
                emit!(text, "pub const {}: {ty} = {value};", claim(&mut names, &enumerator.name));
            }
            text.push('\n');
        }
        for constant in file.macros() {
            let (ty, value) = literal(constant);
            emit!(text, "pub const {}: {ty} = {value};", claim(&mut names, &constant.name));
        }
        if !file.interface.constants.is_empty() {
            text.push('\n');
        }
        if let Some((source, options)) = &file.interface.details.program {
            emit!(text, "/// The text to build. It needs no include folder.");
            emit!(text, "pub const {}: &str = {source:?};\n", names.claim("SOURCE"));
            emit!(text, "/// The options to build it with.");
            emit!(text, "pub const {}: &str = {options:?};\n", names.claim("OPTIONS"));
        }
        std::mem::take(text)
    }
}

/// A constant's Rust type and value. A `half` becomes an `f32`, and a `long double` an `f64`.
fn literal(constant: &Constant) -> (&'static str, String) {
    match &constant.value {
        Value::Integer(value) => match &constant.digits {
            Some(digits) => ("u128", digits.clone()),
            None => (constant.scalar.map_or("i128", |scalar| scalar.rust), value.to_string()),
        },
        Value::Float(value) => {
            let is_single = constant.scalar.is_some_and(|scalar| scalar.size <= 4);
            (if is_single { "f32" } else { "f64" }, float_literal(*value, is_single))
        }
        Value::String(bytes) => match str::from_utf8(bytes) {
            Ok(text) => ("&str", format!("{text:?}")),
            Err(_) => ("&[u8]", format!("b\"{}\"", bytes.escape_ascii())),
        },
    }
}
