//! What a string's own text tells: whether it is OpenCL C, and whether it is all there.

use std::collections::HashSet;
use std::path::Path;

use super::Host;
use super::scan::{LITERAL, Scanner, Token, is_in_word, tokens};
use crate::options::has_opencl_name;

/// Whether the text starts the definition of a kernel. Its name may be a hole.
pub(super) fn holds_kernel(text: &[u8]) -> bool {
    let tokens = tokens(Host::C, text);
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let past_attributes = |mut index: usize| {
        while word(index) == "__attribute__" || word(index).starts_with("REQD_") {
            index = tokens.get(index + 1).and_then(|it| it.partner).unwrap_or(0).max(index) + 1;
        }
        index
    };
    let is_head = |index: usize| {
        let next = past_attributes(index + 1);
        let name = match word(next) {
            "void" => past_attributes(next + 1),
            _ if index > 0 && word(index - 1) == "void" => next,
            _ => return false,
        };
        let is_hole = |index| matches!(word(index), "{" | "$" | "%" | "@" | "<" | "#");
        let is_cut_off = name >= tokens.len();
        is_cut_off
            || is_hole(name)
            || word(name + 1) == "("
            || is_hole(name + 1)
            || word(index) == "__kernel"
    };
    // Metal spells its kernels the same way.
    let is_metal = |index: usize| {
        word(index) == "metal_stdlib"
            || matches!((word(index), word(index + 1)), ("(" | "," | "const", "device"))
                && tokens.get(index + 2).is_some_and(Token::is_name)
            || (word(index), word(index + 1)) == ("[", "[")
                && ["buffer", "texture", "thread"].iter().any(|it| word(index + 2).starts_with(it))
    };
    let is_kernel =
        |index| matches!(word(index), "kernel" | "__kernel" | "KERNEL") && is_head(index);
    (0..tokens.len()).any(is_kernel) && !(0..tokens.len()).any(is_metal)
}

/// Whether the text has a body, and closes each bracket that it opens.
pub(super) fn is_balanced(text: &[u8]) -> bool {
    let tokens = tokens(Host::C, text);
    let is_lone =
        |token: &Token<'_>| matches!(token.text, "(" | ")" | "{" | "}") && token.partner.is_none();
    tokens.iter().any(|token| token.text == "{") && !tokens.iter().any(is_lone)
}

/// Whether the text has the marks of a template language or of a format string, or spells `kernel`
/// as a macro that the host defines.
pub(super) fn may_have_holes(text: &[u8]) -> bool {
    let tokens: Vec<_> = Scanner::new(Host::C, text).collect();
    let starts_line = |token: &Token<'_>| {
        let before = text[..token.bytes.start].iter().rfind(|byte| !b" \t".contains(byte));
        before.is_none_or(|&byte| byte == b'\n')
    };
    let is_mark = |(index, token): (usize, &Token<'_>)| {
        let joined = |step: usize| {
            let pair = tokens.get(index + step - 1..=index + step);
            pair.filter(|it| it[0].bytes.end == it[1].bytes.start).map_or("", |it| it[1].text)
        };
        match (token.text, joined(1)) {
            ("$" | "@" | "KERNEL", _) | ("<" | "{", "%") => true,
            ("%", "%" | "s" | "d" | "i" | "u" | "f" | "g" | "lu" | "zu") => true,
            ("%", "(") => joined(3) == ")" && joined(4).len() == 1 && joined(4) != ";",
            ("%", _) => starts_line(token),
            ("{", "{") => tokens.get(index + 2).is_some_and(|it| it.is_name()),
            ("{", inner) => {
                inner != LITERAL
                    && tokens.get(index + 1).is_some_and(Token::is_name)
                    && joined(2) == "}"
            }
            _ => false,
        }
    };
    tokens.iter().enumerate().any(is_mark)
}

/// Whether the text has an `#if` or its like.
pub(super) fn has_conditions(text: &[u8]) -> bool {
    let tokens: Vec<_> = Scanner::new(Host::C, text).collect();
    tokens.windows(2).any(|pair| pair[0].text == "#" && pair[1].text.starts_with("if"))
}

/// The names that a host file has after `-D` or `#define`, in a string or not.
pub(super) fn defined_names(source: &[u8]) -> HashSet<&[u8]> {
    let name_at = |at: usize| {
        let rest = source[at..].strip_prefix(b"-D").or(source[at..].strip_prefix(b"#define"))?;
        rest.trim_ascii_start().split(|&byte| !is_in_word(byte)).next()
    };
    (0..source.len()).filter_map(name_at).collect()
}

/// The text of a kernel file that is written as C++ raw strings, so that a host can `#include` it.
/// Spaces stand for the quotes, and so every place stays where it is.
pub(crate) fn unwrapped(path: &Path, source: &[u8]) -> Option<Vec<u8>> {
    has_opencl_name(path).then_some(())?;
    let is_wrapper = |token: &Token<'_>| token.text == LITERAL && token.is_raw;
    Scanner::new(Host::C, source).next().filter(is_wrapper)?;
    let blank = |&byte: &u8| if byte.is_ascii_whitespace() { byte } else { b' ' };
    let mut text: Vec<_> = source.iter().map(blank).collect();
    for token in
        Scanner::new(Host::C, source).filter(|token| token.text != "," && token.text != ";")
    {
        text[token.bytes.clone()].copy_from_slice(&source[token.bytes]);
    }
    Some(text)
}

/// Whether the file starts with a string literal of any kind.
pub(super) fn starts_with_literal(source: &[u8]) -> bool {
    Scanner::new(Host::C, source).next().is_some_and(|token| token.text == LITERAL)
}

/// Whether a line has a construct that only C++ has.
pub(crate) fn is_cxx(line: &[u8]) -> bool {
    let (text, signs) = (
        String::from_utf8_lossy(line),
        ["template", "_cast", "namespace", "class", "constexpr", "::"],
    );
    if !signs.iter().any(|sign| text.contains(sign)) {
        return false;
    }
    let tokens: Vec<_> = Scanner::new(Host::C, line).take(200).collect();
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let is_name = |index: usize| tokens.get(index).is_some_and(Token::is_name);
    let has_attribute = (0..tokens.len()).any(|index| (word(index), word(index + 1)) == ("[", "["));
    (0..tokens.len()).any(|index| match (word(index), word(index + 1)) {
        ("template" | "static_cast" | "reinterpret_cast" | "addrspace_cast", "<") => true,
        ("using", "namespace") | ("namespace", "{") => true,
        ("namespace" | "class", _) => {
            is_name(index + 1) && matches!(word(index + 2), "{" | ":" | "")
        }
        ("constexpr", _) => is_name(index + 1),
        (_, "::") => is_name(index) && is_name(index + 2) && !has_attribute,
        _ => false,
    })
}
