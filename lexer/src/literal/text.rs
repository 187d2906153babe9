//! Character constants (C23 6.4.4.5) and string literals (6.4.5).

use rcfe_base::literal::{Character, Encoding, StringLiteral};
use rcfe_base::messages;
use rcfe_platform::Session;
use smallvec::SmallVec;

use super::escape::{Element, Elements};
use super::{Decoded, spelling};
use crate::Token;

messages! {
    EMPTY: Error "this character constant is empty";
    SEVERAL: Warning("multichar") "this constant has several characters";
    FOUR: Off("four-char-constants") "this constant has four characters";
    TOO_LONG: Warning "this constant has more characters than an `int` holds";
    SEVERAL_WIDE: Error "a character constant with a prefix holds exactly one character";
    TOO_LARGE: Error "`{}` does not fit in this kind of character constant";
    NOT_UTF8: Warning("invalid-source-encoding") "this string is not UTF-8, so its bytes are kept as they are";
    IGNORED_TRIGRAPH: Warning("trigraphs") "`??{}` is a trigraph in the strict dialects before C23, though not in this one";
    MIXED: Error "string literals with different prefixes cannot be joined";
}

/// The prefix, and the text between the quotes.
fn split<'a>(token: Token, session: &Session<'a>) -> (Encoding, &'a [u8]) {
    match spelling(token, session) {
        [b'u', b'8', _, text @ .., _] => (Encoding::Utf8, text),
        [b'u', _, text @ .., _] => (Encoding::Utf16, text),
        [b'U', _, text @ .., _] => (Encoding::Utf32, text),
        [b'L', _, text @ .., _] => (Encoding::Wide, text),
        [_, text @ .., _] | text => (Encoding::Plain, text),
    }
}

fn unit_size(encoding: Encoding, session: &Session<'_>) -> u8 {
    match encoding {
        Encoding::Utf16 => 2,
        Encoding::Utf32 => 4,
        Encoding::Wide => session.target.integer(session.target.wchar_type).size,
        _ => 1,
    }
}

fn decode_character(token: Token, session: &Session<'_>) -> Decoded<Character> {
    let (encoding, rest) = split(token, session);
    let (unit_size, at) = (unit_size(encoding, session), token.location);
    let largest = match unit_size {
        1 => 0x7f,
        2 => 0xffff,
        _ => u32::MAX,
    };
    let (mut value, mut count) = (0, 0usize);
    for element in (Elements { rest, unit_size, at, session }) {
        count += 1;
        value = value << 8
            | match element? {
                Element::Unit(unit) => unit,
                Element::Character(character) if u32::from(character) <= largest => {
                    character.into()
                }
                Element::Character(character) => {
                    return Err(TOO_LARGE.with(at, &[&character]).into());
                }
            };
    }
    match (count, encoding) {
        (0, _) => return Err(EMPTY.at(at).into()),
        (1, Encoding::Plain) if session.target.char_is_signed => value = value as i8 as u32,
        (1, _) => {}
        (4, Encoding::Plain) => session.report(FOUR.at(at)),
        (..4, Encoding::Plain) => session.report(SEVERAL.at(at).help("a string takes `\"` quotes")),
        (_, Encoding::Plain) => session.report(TOO_LONG.at(at).help("a string takes `\"` quotes")),
        _ => return Err(SEVERAL_WIDE.at(at).into()),
    }
    Ok(Character::new(encoding, value))
}

pub fn character(token: Token, session: &Session<'_>) -> Option<Character> {
    decode_character(token, session).map_err(|diagnostic| session.report(*diagnostic)).ok()
}

#[cold]
fn warn_about_text(token: Token, text: &[u8], session: &Session<'_>) {
    if str::from_utf8(text).is_err() {
        session.report(
            NOT_UTF8.at(token.location).help("save the file as UTF-8, or write `\\x` escapes"),
        );
    }
    let is_trigraph = |it: &&[u8]| it.starts_with(b"??") && b"=(/)'<!>-".contains(&it[2]);
    if let Some(trigraph) = text.windows(3).find(is_trigraph) {
        let warning = IGNORED_TRIGRAPH.with(token.location, &[&char::from(trigraph[2])]);
        session.report(warning.help("write `?\\?`"));
    }
}

fn decode_string<'a>(tokens: &[Token], session: &Session<'a>) -> Decoded<StringLiteral<'a>> {
    let mut encoding = Encoding::Plain;
    for &token in tokens {
        let (prefix, text) = split(token, session);
        if prefix == Encoding::Plain && text.iter().any(|&byte| byte == b'?' || byte >= 0x80) {
            warn_about_text(token, text, session);
        }
        match (prefix, text) {
            (prefix @ (Encoding::Plain | Encoding::Utf8), text)
                if tokens.len() == 1 && !text.contains(&b'\\') =>
            {
                return Ok(StringLiteral::new(prefix, 1, text));
            }
            (Encoding::Plain, _) => {}
            (prefix, _) if encoding == Encoding::Plain || encoding == prefix => encoding = prefix,
            _ => return Err(MIXED.at(token.location).into()),
        }
    }
    let unit_size = unit_size(encoding, session);
    let mut bytes = SmallVec::<[u8; 256]>::new();
    let mut push = |unit: u32| bytes.extend_from_slice(&unit.to_le_bytes()[..unit_size.into()]);
    for &token in tokens {
        let rest = split(token, session).1;
        for element in (Elements { rest, unit_size, at: token.location, session }) {
            match (element?, unit_size) {
                (Element::Unit(unit), _) => push(unit),
                (Element::Character(character), 1) => {
                    character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| push(byte.into()));
                }
                (Element::Character(character), 2) => {
                    character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| push(unit.into()));
                }
                (Element::Character(character), _) => push(character.into()),
            }
        }
    }
    Ok(StringLiteral::new(encoding, unit_size, session.allocator.alloc_slice_copy(&bytes)))
}

/// Joins adjacent string literals.
pub fn string<'a>(tokens: &[Token], session: &Session<'a>) -> Option<StringLiteral<'a>> {
    decode_string(tokens, session).map_err(|diagnostic| session.report(*diagnostic)).ok()
}
