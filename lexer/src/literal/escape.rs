//! Escape sequences (C23 6.4.4.5) and universal character names (6.4.3).

use rcfe_base::{Location, messages};
use rcfe_platform::Session;

use super::{Decoded, character_name};
use crate::scanner::extended_character;

messages! {
    UNKNOWN: Extension("unknown-escape-sequence") "`\\{}` is no escape sequence, so it means `{}`";
    MALFORMED: Error "the escape sequence `\\{}` needs {}";
    OUT_OF_RANGE: Error "this escape sequence does not fit in a character of {} bits";
    BAD_NAME: Error "U+{} cannot be written as a universal character name";
    UNKNOWN_NAME: Error "Unicode 15 has no character named `{}`";
    NOT_UTF8: Error "this literal must be valid UTF-8";
}

pub(super) enum Element {
    /// One code unit, whatever the encoding.
    Unit(u32),
    /// A character that takes as many units as its encoding needs.
    Character(char),
}

/// Walks the text between the quotes of a literal.
pub(super) struct Elements<'t, 's, 'a> {
    pub(super) rest: &'t [u8],
    pub(super) unit_size: u8,
    pub(super) at: Location,
    pub(super) session: &'s Session<'a>,
}

impl Elements<'_, '_, '_> {
    /// Reads up to `most` digits, and returns their value and count.
    fn digits(&mut self, radix: u32, most: usize) -> (u64, usize) {
        let digits = self.rest.iter().take(most).map_while(|&b| char::from(b).to_digit(radix));
        let (value, count) = digits.fold((0u64, 0), |(value, count), digit| {
            (value.saturating_mul(radix.into()).saturating_add(digit.into()), count + 1)
        });
        self.rest = &self.rest[count..];
        (value, count)
    }

    /// Reads the digits after `\x`, `\o`, `\u` or `\U`, which may stand in braces.
    fn value(&mut self, letter: u8) -> Decoded<u64> {
        let braced = self.rest.strip_prefix(b"{").filter(|_| letter != b'U');
        let (fewest, most, needs) = match letter {
            _ if braced.is_some() => (1, usize::MAX, "digits and a closing brace"),
            b'x' => (1, usize::MAX, "a hexadecimal digit"),
            b'u' => (4, 4, "four hexadecimal digits"),
            b'U' => (8, 8, "eight hexadecimal digits"),
            _ => (1, 0, "digits in braces"),
        };
        self.rest = braced.unwrap_or(self.rest);
        let (value, count) = self.digits(if letter == b'o' { 8 } else { 16 }, most);
        if count < fewest || braced.is_some() && self.rest.split_off_first() != Some(&b'}') {
            return Err(MALFORMED.with(self.at, &[&char::from(letter), &needs]).into());
        }
        Ok(value)
    }

    /// Reads the name in braces after `\N`.
    fn name(&mut self) -> Decoded<u64> {
        let name = character_name::braced(self.rest)
            .ok_or_else(|| MALFORMED.with(self.at, &[&'N', &"a name in braces"]))?;
        self.rest = &self.rest[name.len() + 2..];
        Ok(character_name::named(name).ok_or_else(|| UNKNOWN_NAME.with(self.at, &[&name]))?.into())
    }

    fn escape(&mut self) -> Decoded<Element> {
        let (letter, after) = (self.rest[0], &self.rest[1..]);
        if !matches!(letter, b'0'..=b'7') {
            self.rest = after;
        }
        let value = match letter {
            b'0'..=b'7' => self.digits(8, 3).0,
            b'x' | b'o' => self.value(letter)?,
            b'u' | b'U' | b'N' => {
                let code = if letter == b'N' { self.name()? } else { self.value(letter)? };
                let is_allowed = |c: &char| {
                    *c >= '\u{a0}' || matches!(c, '$' | '@' | '`') || self.session.language.is_c23()
                };
                let character =
                    u32::try_from(code).ok().and_then(char::from_u32).filter(is_allowed);
                let invalid = || BAD_NAME.with(self.at, &[&format_args!("{code:04X}")]);
                return character.map(Element::Character).ok_or_else(|| invalid().into());
            }
            b'a' => 7,
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'v' => 11,
            b'f' => 12,
            b'r' => 13,
            b'e' | b'E' => 27,
            b'\\' | b'\'' | b'"' | b'?' | b'(' | b'{' | b'[' | b'%' => letter.into(),
            _ => {
                let letter_text = letter.escape_ascii();
                self.session.report(UNKNOWN.with(self.at, &[&letter_text, &letter_text]));
                letter.into()
            }
        };
        let bits = self.unit_size * 8;
        match value >> bits {
            0 => Ok(Element::Unit(value as u32)),
            _ => Err(OUT_OF_RANGE.with(self.at, &[&bits]).into()),
        }
    }
}

impl Iterator for Elements<'_, '_, '_> {
    type Item = Decoded<Element>;

    fn next(&mut self) -> Option<Self::Item> {
        let whole = self.rest;
        Some(match *self.rest.split_off_first()? {
            b'\\' => self.escape(),
            byte @ ..0x80 => Ok(Element::Unit(byte.into())),
            byte => match extended_character(whole) {
                Some((character, length)) => {
                    self.rest = &whole[length..];
                    Ok(Element::Character(character))
                }
                // Narrow literals keep the bytes of a file in Latin-1.
                None if self.unit_size == 1 => Ok(Element::Unit(byte.into())),
                None => Err(NOT_UTF8.at(self.at).into()),
            },
        })
    }
}
