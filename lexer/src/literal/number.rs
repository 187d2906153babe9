//! Integer and floating constants (C23 6.4.4.2 and 6.4.4.3).

use rcfe_base::literal::{FloatingSuffix, IntegerLength, IntegerSuffix, Number, NumberValue};
use rcfe_base::{Diagnostic, Location, messages};
use rcfe_platform::{Session, Standard};

use super::{Decoded, spelling};
use crate::Token;

messages! {
    BAD_SUFFIX: Error "`{}` is no suffix of {} constant";
    BAD_DIGIT: Error "`{}` is no digit of {} constant";
    BAD_SEPARATOR: Error "a `'` in a number must stand between two digits";
    EMPTY_EXPONENT: Error "this exponent has no digits";
    MISSING_EXPONENT: Error "a hexadecimal floating constant needs an exponent, such as `p0`";
    TOO_LARGE: Error "this integer constant is too large for any integer type";
    BINARY: Pedantic("c23-extensions") "binary constants are new in C23";
    BIT_PRECISE: Extension("c23-extensions") "the suffix `wb` is new in C23";
    OCTAL_PREFIX: Pedantic("c2y-extensions") "the prefix `0o` is newer than C23";
    LONG_LONG: Pedantic("long-long") "`long long` constants are new in C99";
}

/// A number cut into its parts.
struct Parts<'a> {
    radix: u32,
    /// Where the digits start, after any prefix.
    start: usize,
    is_floating: bool,
    /// Everything before the suffix.
    digits: &'a [u8],
    suffix: &'a [u8],
}

fn digits_end(text: &[u8], from: usize, radix: u32, at: Location) -> Decoded<usize> {
    let is_digit = |&&byte: &&u8| byte == b'\'' || char::from(byte).is_digit(radix);
    let end = from + text[from..].iter().take_while(is_digit).count();
    match text[from..end] {
        [b'\'', ..] | [.., b'\''] => Err(BAD_SEPARATOR.at(at).into()),
        _ => Ok(end),
    }
}

fn split(text: &[u8], at: Location) -> Decoded<Parts<'_>> {
    let (radix, start) = match text {
        [b'0', b'x' | b'X', next, ..] | [b'0', b'x' | b'X', b'.', next, ..]
            if next.is_ascii_hexdigit() =>
        {
            (16, 2)
        }
        [b'0', b'b' | b'B', b'0'..=b'9', ..] => (2, 2),
        [b'0', b'o' | b'O', b'0'..=b'9', ..] => (8, 2),
        _ => (10, 0),
    };
    let whole = digits_end(text, start, radix.max(10), at)?;
    let mut end = whole;
    if radix >= 10 {
        if text.get(end) == Some(&b'.') {
            end = digits_end(text, end + 1, radix, at)?;
        }
        let marker = if radix == 16 { b'p' } else { b'e' };
        if text.get(end).is_some_and(|byte| byte | 0x20 == marker) {
            let exponent = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
            end = digits_end(text, exponent, 10, at)?;
            if end == exponent {
                return Err(EMPTY_EXPONENT.at(at).into());
            }
        } else if radix == 16 && end > whole {
            return Err(MISSING_EXPONENT.at(at).into());
        }
    }
    let (digits, suffix) = text.split_at(end);
    let is_floating = end > whole;
    let radix = if radix == 10 && !is_floating && text[0] == b'0' { 8 } else { radix };
    Ok(Parts { radix, start, is_floating, digits, suffix })
}

/// The suffix, and whether it makes the constant imaginary.
fn integer_suffix(mut text: &[u8], is_microsoft: bool) -> Option<(IntegerSuffix, bool)> {
    let (mut length, mut is_unsigned, mut is_imaginary) = (None, false, false);
    while !text.is_empty() {
        let (is_repeated, rest) = match text {
            [b'u' | b'U', rest @ ..] => (std::mem::replace(&mut is_unsigned, true), rest),
            [b'l', b'l', rest @ ..] | [b'L', b'L', rest @ ..] => {
                (length.replace(IntegerLength::LongLong).is_some(), rest)
            }
            [b'l' | b'L', rest @ ..] => (length.replace(IntegerLength::Long).is_some(), rest),
            [b'w', b'b', rest @ ..] | [b'W', b'B', rest @ ..] => {
                (length.replace(IntegerLength::BitPrecise).is_some(), rest)
            }
            [b'i' | b'I', bits @ ..] if is_microsoft && !bits.is_empty() => {
                let bits = str::from_utf8(bits).ok()?.parse().ok();
                let bits = bits.filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?;
                (length.replace(IntegerLength::Exact(bits)).is_some(), &[][..])
            }
            [b'i' | b'I' | b'j' | b'J', rest @ ..] => {
                (std::mem::replace(&mut is_imaginary, true), rest)
            }
            _ => return None,
        };
        text = (!is_repeated).then_some(rest)?;
    }
    let length = length.unwrap_or(IntegerLength::Int);
    Some((IntegerSuffix { length, is_unsigned }, is_imaginary))
}

fn fixed_point_suffix(text: &[u8]) -> Option<FloatingSuffix> {
    let lower = text.to_ascii_lowercase();
    let (kind, rest) = lower.split_last().filter(|(kind, _)| matches!(kind, b'k' | b'r'))?;
    matches!(rest, b"" | b"u" | b"h" | b"l" | b"uh" | b"hu" | b"ul" | b"lu").then(|| {
        FloatingSuffix::FixedPoint {
            is_accum: *kind == b'k',
            is_unsigned: rest.contains(&b'u'),
            is_short: rest.contains(&b'h'),
            is_long: rest.contains(&b'l'),
        }
    })
}

/// The suffix, and whether it makes the constant imaginary.
fn floating_suffix(text: &[u8], session: &Session<'_>) -> Option<(FloatingSuffix, bool)> {
    let (text, is_imaginary) = match text {
        [b'i' | b'I' | b'j' | b'J', rest @ ..] | [rest @ .., b'i' | b'I' | b'j' | b'J'] => {
            (rest, true)
        }
        _ => (text, false),
    };
    let suffix = match text {
        b"" => FloatingSuffix::None,
        b"f" | b"F" => FloatingSuffix::Float,
        b"l" | b"L" => FloatingSuffix::LongDouble,
        b"q" | b"Q" => FloatingSuffix::Float128,
        b"h" | b"H" if session.language.is_opencl() => FloatingSuffix::Half,
        b"f16" | b"F16" if session.target.has_float16 => FloatingSuffix::Float16,
        _ if session.language.fixed_point => fixed_point_suffix(text)?,
        _ => return None,
    };
    Some((suffix, is_imaginary))
}

fn bad_suffix(parts: &Parts<'_>, at: Location) -> Diagnostic {
    let kind = if parts.is_floating { "a floating" } else { "an integer" };
    let diagnostic = BAD_SUFFIX.with(at, &[&String::from_utf8_lossy(parts.suffix), &kind]);
    match parts.suffix {
        b"f" | b"F" if parts.radix != 16 => {
            diagnostic.help(format!("write `{}.0f`", parts.digits.escape_ascii()))
        }
        _ => diagnostic,
    }
}

fn floating<'a>(parts: &Parts<'a>, at: Location, session: &Session<'a>) -> Decoded<Number<'a>> {
    let (suffix, is_imaginary) =
        floating_suffix(parts.suffix, session).ok_or_else(|| bad_suffix(parts, at))?;
    let mut digits = str::from_utf8(parts.digits).unwrap_or_default();
    if digits.contains('\'') {
        digits = session.allocator.alloc_str(&digits.replace('\'', ""));
    }
    Ok(Number { value: NumberValue::Floating { digits, suffix }, is_imaginary })
}

fn integer<'a>(parts: &Parts<'a>, at: Location, session: &Session<'a>) -> Decoded<Number<'a>> {
    let language = &session.language;
    let (suffix, is_imaginary) =
        integer_suffix(parts.suffix, language.microsoft).ok_or_else(|| bad_suffix(parts, at))?;
    let mut value = Some(0u64);
    for &byte in parts.digits[parts.start..].iter().filter(|&&byte| byte != b'\'') {
        let digit = char::from(byte).to_digit(parts.radix).ok_or_else(|| {
            let kind = if parts.radix == 2 { "a binary" } else { "an octal" };
            BAD_DIGIT.with(at, &[&char::from(byte), &kind])
        })?;
        value = value.and_then(|it| it.checked_mul(parts.radix.into())?.checked_add(digit.into()));
    }
    if value.is_none() && suffix.length != IntegerLength::BitPrecise {
        return Err(TOO_LARGE.at(at).into());
    }
    let extension = match (parts.radix, suffix.length) {
        (8, _) if parts.start == 2 => Some(&OCTAL_PREFIX),
        (_, IntegerLength::BitPrecise) if !language.is_c23() => Some(&BIT_PRECISE),
        (2, _) if !language.is_c23() => Some(&BINARY),
        (_, IntegerLength::LongLong) if language.standard == Standard::C89 => Some(&LONG_LONG),
        _ => None,
    };
    if let Some(message) = extension {
        session.report(message.at(at));
    }
    let value = match value {
        Some(value) => NumberValue::Integer { value, is_decimal: parts.radix == 10, suffix },
        None => NumberValue::Wide {
            digits: &parts.digits[parts.start..],
            radix: parts.radix as u8,
            is_unsigned: suffix.is_unsigned,
        },
    };
    Ok(Number { value, is_imaginary })
}

/// The most common constant: a few decimal or hexadecimal digits without a suffix.
fn plain_integer(text: &[u8]) -> Option<Number<'static>> {
    let (radix, digits) = match text {
        [b'0', b'x', digits @ ..] if matches!(digits.len(), 1..=16) => (16, digits),
        b"0" | [b'1'..=b'9', ..] if text.len() < 20 => (10, text),
        _ => return None,
    };
    let add = |value: u64, &byte: &u8| {
        Some(value * u64::from(radix) + u64::from(char::from(byte).to_digit(radix)?))
    };
    let value = digits.iter().try_fold(0, add)?;
    let suffix = IntegerSuffix { length: IntegerLength::Int, is_unsigned: false };
    let value = NumberValue::Integer { value, is_decimal: text[0] != b'0', suffix };
    Some(Number { value, is_imaginary: false })
}

#[inline]
pub fn number<'a>(token: Token, session: &Session<'a>) -> Option<Number<'a>> {
    let text = spelling(token, session);
    plain_integer(text).or_else(|| any_number(text, token.location, session))
}

fn any_number<'a>(text: &'a [u8], at: Location, session: &Session<'a>) -> Option<Number<'a>> {
    let number = split(text, at).and_then(|parts| {
        let is_fixed_point =
            session.language.fixed_point && fixed_point_suffix(parts.suffix).is_some();
        match parts.is_floating || is_fixed_point {
            true => floating(&parts, at, session),
            false => integer(&parts, at, session),
        }
    });
    number.map_err(|diagnostic| session.report(*diagnostic)).ok()
}
