//! Names the characters that start no token.

use rcfe_base::messages;
use rcfe_platform::Session;

use super::spelling;
use crate::scanner::extended_character;
use crate::{Token, TokenKind};

messages! {
    UNCLOSED: Error "this {} has no closing `{}` on its line";
    LOOKALIKE: Error "`{}` (U+{}) is {}, which C does not know";
    UNEXPECTED: Error "unexpected character {}";
    NOT_UTF8: Error "the byte 0x{} is not UTF-8";
}

/// What a character that word processors and web pages put in is, and what it stands for.
fn lookalike(character: char) -> Option<(&'static str, char)> {
    Some(match character {
        '\u{201c}'..='\u{201f}' => ("a curly quote", '"'),
        '\u{2018}'..='\u{201b}' | '\u{b4}' => ("a curly quote", '\''),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", '-'),
        '\u{d7}' | '\u{2217}' => ("a multiplication sign", '*'),
        '\u{ff01}'..='\u{ff5e}' => ("a full-width form", (character as u32 - 0xfee0) as u8 as char),
        _ => return None,
    })
}

/// Whether a token is a typographic quotation mark.
pub fn is_curly_quote(token: Token, session: &Session<'_>) -> bool {
    let found = extended_character(spelling(token, session)).and_then(|(it, _)| lookalike(it));
    token.kind() == TokenKind::Stray && matches!(found, Some((_, '"' | '\'')))
}

/// Says why a stray token is no C: an unclosed literal, a curly quote, a non-breaking space.
pub fn report_stray(token: Token, session: &Session<'_>) {
    let (text, at) = (spelling(token, session), token.location);
    let quote = text.iter().find(|byte| matches!(byte, b'"' | b'\''));
    let diagnostic = match (quote, extended_character(text), text) {
        (Some(b'"'), ..) => UNCLOSED.with(at, &[&"string", &'"']),
        (Some(_), ..) => UNCLOSED.with(at, &[&"character literal", &'\'']),
        (_, Some((character, _)), _) => {
            let code = format!("{:04X}", u32::from(character));
            match (lookalike(character), character) {
                (Some((name, meant)), _) => {
                    LOOKALIKE.with(at, &[&character, &code, &name]).help(format!("write `{meant}`"))
                }
                (_, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}') => UNEXPECTED
                    .with(at, &[&format_args!("U+{code}, which is invisible")])
                    .help("delete it, or retype the line"),
                _ => UNEXPECTED
                    .with(at, &[&format_args!("`{}` (U+{code})", character.escape_debug())]),
            }
        }
        (.., [0xa0]) => {
            NOT_UTF8.with(at, &[&"A0"]).help("it is a non-breaking space in Latin-1; retype it")
        }
        (.., [byte @ 0x80..=0xff]) => NOT_UTF8
            .with(at, &[&format_args!("{byte:02X}")])
            .help("outside comments and literals, save the file as UTF-8"),
        (.., b"\\") => UNEXPECTED
            .with(at, &[&"`\\`"])
            .help("a backslash continues a line only as its last character"),
        _ => UNEXPECTED.with(at, &[&format_args!("`{}`", text.escape_ascii())]),
    };
    session.report(diagnostic);
}
