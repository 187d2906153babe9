//! Writes macros and `const` variables as constants, with the values that C gives them.

use rcfe_ast::{BinaryOperator, Expr, ExprKind, Type, TypeKind};

use super::Generator;
use super::items::{Entry, Item};
use super::settings::MacroTypeVariation;
use crate::macros::Macro;
use crate::rust::float_literal;
use crate::value::digits_beyond_f64;
use crate::{Omission, Value};

/// A Rust type, and an expression of it.
type Constant = (String, String);

impl<'a> Generator<'_, 'a> {
    pub(super) fn note_macro_values(&mut self, chosen: &[usize]) {
        for entry in chosen.iter().map(|&index| &self.entries[index]) {
            if let Item::Macro(index) = entry.item
                && let Some(value) =
                    self.macros[index].expr.and_then(|it| self.view.fold_integer(it))
            {
                self.macro_values.insert(entry.name.to_string(), value);
            }
        }
    }

    pub(super) fn write_macro(&mut self, text: &mut String, entry: &Entry, definition: Macro<'a>) {
        let (view, Macro { location, expr, .. }) = (self.view, definition);
        let Some(expr) = expr else {
            return self.remarks.push(Omission::long_macro(view.sources, location, &entry.c_name));
        };
        // `#define name name` stands for a variable that has its own item.
        let is_echo = matches!(expr.without_implicit().kind, ExprKind::DeclRef(it)
            if view.decls[it].name == Some(definition.name) && self.indices.contains_key(&Item::Variable(definition.name)));
        if is_echo || self.redundant_macros.contains(&*entry.name) {
            return;
        }
        match self.macro_constant(expr) {
            Some(Ok((ty, value))) => {
                emit!(text, "pub const {}: {ty} = {value};", self.values.claim(&entry.name))
            }
            Some(Err(reason)) => {
                let message = format!("`{}` is left out: {reason}", entry.c_name);
                self.remarks.push(Omission::new(view.sources, location, &message));
            }
            None => {}
        }
    }

    /// `None` for what is no constant in C either.
    fn macro_constant(&mut self, expr: &Expr<'a>) -> Option<Result<Constant, &'static str>> {
        let (view, bare) = (self.view, expr.without_implicit());
        let is_cast = matches!(bare.kind, ExprKind::Cast { .. });
        if let (true, Some(pointee)) = (is_cast, view.types.pointee(bare.ty)) {
            let address = view.fold_integer(bare.without_casts())?;
            let value = match view.types.as_function(pointee) {
                Some(function) if address == 0 && self.convention(function).is_ok() => {
                    format!("{}::option::Option::None", self.root)
                }
                Some(_) => {
                    return Some(Err(
                        "a constant can't hold a function pointer that is only a number",
                    ));
                }
                None => format!("{}_i64 as _", address as i64),
            };
            return Some(Ok((self.type_name(bare.ty), value)));
        }
        Some(Ok(match Value::of(view, expr)? {
            Value::Float(value)
                if !value.is_normal() && digits_beyond_f64(view, expr).is_some() =>
            {
                return Some(Err("no 64-bit float comes near it"));
            }
            Value::Float(value) => {
                ("f64".into(), float_literal(self.as_written(bare, value).unwrap_or(value), false))
            }
            Value::Integer(_)
                if is_cast && let Some(constant) = self.typed_constant(expr, bare.ty) =>
            {
                constant
            }
            Value::Integer(value) => self.plain_integer(bare, value),
            Value::String(_) => string(bare)?,
        }))
    }

    /// As with bindgen, `0.1f` keeps its digits, provided that `as f32` then gives C's `value`.
    fn as_written(&self, expr: &Expr<'a>, value: f64) -> Option<f64> {
        let literal = match &expr.kind {
            ExprKind::Unary { operand, .. } => operand.without_implicit(),
            _ => expr,
        };
        matches!(literal.kind, ExprKind::FloatingLiteral(_)).then_some(())?;
        let sources = self.view.sources;
        let (file, offset) = sources.file_offset(sources.spelling_location(literal.span.first))?;
        let text = &sources.file(file).text[offset as usize..];
        let token = &text[..rcfe_lexer::token_length(text, self.view.language)];
        let digits = str::from_utf8(token).ok()?.strip_suffix(['f', 'F'])?;
        let written = digits.parse::<f64>().ok()?.copysign(value);
        (f64::from(written as f32) == value).then_some(written)
    }

    /// As with bindgen, an integer's type follows from its value, and a character is a `u8`.
    fn plain_integer(&self, expr: &Expr<'a>, value: i128) -> Constant {
        let types = self.view.types;
        let value = match &expr.kind {
            ExprKind::CharacterLiteral(_) if (-128..256).contains(&value) => {
                return ("u8".into(), (value as u8).to_string());
            }
            _ if value < 0 && !types.is_signed(expr.ty) => {
                return ("u128".into(), value.cast_unsigned().to_string());
            }
            // `1 << 31` has no value in C, and is meant as a flag like those below it.
            ExprKind::Binary { operator: BinaryOperator::ShiftLeft, left, .. }
                if value < 0
                    && types.integer_width(expr.ty) <= 64
                    && self.view.fold_integer(left) > Some(0) =>
            {
                value + (1 << types.integer_width(expr.ty))
            }
            _ => value,
        };
        let is_signed = value < 0 || self.settings.macro_type == MacroTypeVariation::Signed;
        let candidates = [
            ("i32", is_signed && i32::try_from(value).is_ok()),
            ("i64", is_signed && i64::try_from(value).is_ok()),
            ("u32", u32::try_from(value).is_ok()),
            ("u64", u64::try_from(value).is_ok()),
        ];
        (candidates.iter().find(|it| it.1).map_or("i128", |it| it.0).into(), value.to_string())
    }

    /// A value of the type `ty`, if Rust has literals of that.
    pub(super) fn typed_constant(&mut self, expr: &Expr<'a>, ty: Type) -> Option<Constant> {
        let types = self.view.types;
        let literal = match (Value::of(self.view, expr)?, types.kind(ty)) {
            (Value::String(_), _) => return string(expr.without_implicit()),
            (Value::Integer(value), TypeKind::Builtin(_)) if types.is_bool(ty) => {
                (value != 0).to_string()
            }
            (Value::Integer(value), TypeKind::Builtin(_)) if types.is_signed(ty) => {
                value.to_string()
            }
            (Value::Integer(value), TypeKind::Builtin(_)) => value.cast_unsigned().to_string(),
            (Value::Integer(value), TypeKind::Enum(id)) if self.is_plain_integer(id) => {
                value.to_string()
            }
            (Value::Float(value), _) if self.facts_of(ty).can_be_passed => {
                float_literal(value, types.size_of(ty) == Some(4))
            }
            _ => return None,
        };
        // A typedef that is blocked or opaque may stand for anything.
        Some((
            self.type_name(if self.has_special_typedefs { types.canonical(ty) } else { ty }),
            literal,
        ))
    }
}

/// A string with its terminating zero: bytes, or a wide one's code units.
fn string(expr: &Expr<'_>) -> Option<Constant> {
    let ExprKind::StringLiteral(literal) = expr.kind else { return None };
    let units: Vec<_> = literal.units().chain([0]).collect();
    let ty = format!("&[u{}; {}]", literal.unit_size * 8, units.len());
    Some(match literal.unit_size {
        1 => (ty, format!("b\"{}\\0\"", literal.bytes.escape_ascii())),
        _ => (ty, format!("&{units:?}")),
    })
}
