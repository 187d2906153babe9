//! The parts of identifiers (C23 6.4.2) and preprocessing numbers (6.4.8) that depend on the dialect.

use super::Dialect;
use crate::literal::character_name;

/// The character that starts `text` in UTF-8 or as a universal character name, and its length.
pub(crate) fn extended_character(text: &[u8]) -> Option<(char, usize)> {
    let digit_count = match text {
        [b'\\', letter @ (b'u' | b'N'), b'{', ..] => {
            let inside = character_name::braced(&text[2..])?;
            let character = match letter {
                b'N' => character_name::named(inside),
                _ if inside.starts_with('+') => None,
                _ => char::from_u32(u32::from_str_radix(inside, 16).ok()?),
            };
            return Some((character.filter(|&it| it >= '\u{a0}')?, inside.len() + 4));
        }
        [b'\\', b'u', ..] => 4,
        [b'\\', b'U', ..] => 8,
        [0x80..=0xff, ..] => {
            let character =
                text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
            return Some((character, character.len_utf8()));
        }
        _ => return None,
    };
    let mut digits = text.get(2..2 + digit_count)?.iter();
    let code =
        digits.try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?))?;
    Some((char::from_u32(code).filter(|_| code >= 0xa0)?, 2 + digit_count))
}

/// C23 takes its letters from Unicode's XID properties. C11 Annex D allows more, such as emoji.
fn is_letter(character: char, is_first: bool, dialect: Dialect) -> bool {
    let is_in_annex = matches!(
        u32::from(character),
        0xa8 | 0xad | 0xaf | 0xb2..=0xb5 | 0xb7..=0xba | 0xbc..=0xbe | 0x2070..=0x20cf
            | 0x2100..=0x218f | 0x2460..=0x24ff | 0x2776..=0x2793 | 0x1_0000..=0xe_fffd
    );
    unicode_ident::is_xid_start(character)
        || !is_first && unicode_ident::is_xid_continue(character)
        || is_in_annex && !dialect.is_c23
}

/// The length of the identifier character at `at`.
fn letter_length(text: &[u8], at: usize, dialect: Dialect) -> Option<usize> {
    match *text.get(at)? {
        b'$' => dialect.has_dollars.then_some(1),
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' => Some(1),
        _ => extended_character(&text[at..])
            .filter(|&(character, _)| is_letter(character, at == 0, dialect))
            .map(|(_, length)| length),
    }
}

/// The end of the identifier that starts `text` and reaches at least to `at`.
pub(super) fn identifier_end(text: &[u8], mut at: usize, dialect: Dialect) -> usize {
    while let Some(length) = letter_length(text, at, dialect) {
        at += length;
    }
    at
}

/// The end of the number that starts `text` and reaches at least to `at`.
pub(super) fn number_end(text: &[u8], mut at: usize, dialect: Dialect) -> usize {
    loop {
        at += match text[at - 1..] {
            [b'e' | b'E', b'+' | b'-', ..] | [_, b'.', ..] => 1,
            [b'p' | b'P', b'+' | b'-', ..] if dialect.is_c99 || text[1] | 0x20 == b'x' => 1,
            [_, b'\'', next, ..] if dialect.is_c23 && next.is_ascii_alphanumeric() => 2,
            [_, b'$', ..] => return at,
            _ => match letter_length(text, at, dialect) {
                Some(length) => length,
                None => return at,
            },
        };
    }
}

/// An identifier with its universal character names in UTF-8, so that both spellings are one name.
pub(super) fn decoded(mut spelling: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    while let [byte, ..] = spelling {
        let (character, length) = extended_character(spelling).unwrap_or((char::from(*byte), 1));
        name.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        spelling = &spelling[length..];
    }
    name
}
