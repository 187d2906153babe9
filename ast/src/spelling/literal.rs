//! The values of literals.

use std::fmt::{Display, Write};

use rcfe_base::literal::{Encoding, StringLiteral};
use rcfe_platform::target::FloatFormat;
use rustc_apfloat::FloatConvert;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};

use super::Speller;
use crate::{BuiltinType, Expr, ExprKind, FloatValue, IntegerValue, Type};

impl Speller<'_, '_> {
    /// The value of a literal in C's notation, without a suffix; `None` for other expressions.
    pub fn literal(&self, expr: &Expr<'_>) -> Option<String> {
        Some(match expr.kind {
            ExprKind::IntegerLiteral(value) => self.integer(value, expr.ty),
            ExprKind::WideIntegerLiteral(digits) => digits.to_owned(),
            ExprKind::FixedPointLiteral(value) => value.get().to_string(),
            ExprKind::FloatingLiteral(value) => self.floating(value, expr.ty),
            ExprKind::StringLiteral(string) => quoted_string(string),
            ExprKind::CharacterLiteral(character) => {
                let is_byte =
                    character.encoding == Encoding::Plain && character.value as i32 >= -128;
                let unit = if is_byte && (character.value as i32) < 0 {
                    character.value & 0xff
                } else {
                    character.value
                };
                quoted(character.encoding, '\'', std::iter::once(unit))
            }
            ExprKind::BoolLiteral(value) | ExprKind::ObjCBoolLiteral(value) => value.to_string(),
            ExprKind::NullPointerLiteral => "nullptr".to_owned(),
            _ => return None,
        })
    }

    /// An integer of type `ty` in decimal.
    pub fn integer(&self, value: IntegerValue, ty: Type) -> String {
        if self.types.integer_width(ty) == 128 && !self.types.is_signed(ty) {
            (value.get() as u128).to_string()
        } else {
            value.get().to_string()
        }
    }

    /// As many digits as tell the value from all others of its type.
    fn floating(&self, value: FloatValue, ty: Type) -> String {
        fn digits<F: rustc_apfloat::Float + Display>(value: Quad) -> String
        where
            Quad: FloatConvert<F>,
        {
            FloatConvert::<F>::convert(value, &mut false).value.to_string()
        }
        let write = match self.types.float_format(ty) {
            Some(FloatFormat::Half) => digits::<Half>,
            Some(FloatFormat::BrainHalf) => digits::<BFloat>,
            Some(FloatFormat::Single) => digits::<Single>,
            Some(FloatFormat::Double) => digits::<Double>,
            Some(FloatFormat::X87Extended) => digits::<X87DoubleExtended>,
            _ => digits::<Quad>,
        };
        write(value.to_quad())
    }

    pub(super) fn literal_suffix(&self, expr: &Expr<'_>) -> &'static str {
        match (&expr.kind, self.types.builtin(expr.ty)) {
            (ExprKind::IntegerLiteral(_), Some(builtin)) => match builtin {
                BuiltinType::UnsignedInt => "U",
                BuiltinType::Long => "L",
                BuiltinType::UnsignedLong => "UL",
                BuiltinType::LongLong => "LL",
                BuiltinType::UnsignedLongLong => "ULL",
                _ => "",
            },
            _ => "",
        }
    }
}

fn quoted_string(string: &StringLiteral<'_>) -> String {
    quoted(string.encoding, '"', string.units())
}

fn quoted(encoding: Encoding, quote: char, units: impl Iterator<Item = u32>) -> String {
    let mut text = String::from(match encoding {
        Encoding::Utf8 => "u8",
        Encoding::Utf16 => "u",
        Encoding::Utf32 => "U",
        Encoding::Wide => "L",
        _ => "",
    });
    text.push(quote);
    let mut follows_hex = false;
    for unit in units {
        let byte = u8::try_from(unit).ok();
        // A hexadecimal escape would swallow the digit after it.
        if follows_hex && byte.is_some_and(|byte| byte.is_ascii_hexdigit()) {
            text.extend([quote, quote]);
        }
        follows_hex = byte.is_none();
        let _ = match byte {
            Some(byte @ 7..=13) => {
                write!(text, "\\{}", char::from(b"abtnvfr"[usize::from(byte - 7)]))
            }
            Some(byte) if byte == b'\\' || byte == quote as u8 => {
                write!(text, "\\{}", char::from(byte))
            }
            Some(byte @ b' '..=b'~') => text.write_char(byte.into()),
            Some(byte) => write!(text, "\\{byte:03o}"),
            None => write!(text, "\\x{unit:X}"),
        };
    }
    text.push(quote);
    text
}
