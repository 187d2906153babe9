//! Passes over text without making tokens: comments, the rest of a line, inactive groups, and
//! arguments that a macro ignores.

use memchr::{memchr, memchr2, memchr3, memrchr2};

use super::oddity::Oddity;
use super::splice::{skip_splices, splice_end, splice_start};

/// The end of the spaces and tabs from `at` on.
#[inline]
pub(super) fn blanks_end(text: &[u8], mut at: usize) -> usize {
    while let Some(b' ' | b'\t') = text.get(at) {
        at += 1;
    }
    at
}

/// The offset after the `*/` of a comment whose text starts at `from`.
pub(super) fn block_comment_end(
    text: &[u8],
    from: usize,
    mut notice: impl FnMut(Oddity, usize),
) -> Option<usize> {
    let mut at = from;
    loop {
        let slash = at + memchr(b'/', &text[at..])?;
        let mut before = slash;
        while let Some(backslash) = splice_start(text, before - 1) {
            before = backslash;
        }
        if before > from && text[before - 1] == b'*' {
            return Some(slash + 1);
        }
        at = slash + 1;
        if text.get(at) == Some(&b'*') && text.get(at + 1) != Some(&b'/') {
            notice(Oddity::NestedOpener, slash);
        }
    }
}

/// The end of a `//` comment: the first line end from `at` on that is not spliced.
pub(super) fn physical_line_end(
    text: &[u8],
    mut at: usize,
    mut notice: impl FnMut(Oddity, usize),
) -> usize {
    while let Some(distance) = memchr2(b'\n', b'\r', &text[at..]) {
        at += distance;
        let Some(backslash) = splice_start(text, at) else { return at };
        notice(Oddity::Continuation, backslash);
        at += 1 + usize::from(text[at..].starts_with(b"\r\n"));
    }
    text.len()
}

/// The offset after the `quote` that closes a literal, or else that of the end of its line.
pub(super) fn literal_end(text: &[u8], mut at: usize, quote: u8) -> Result<usize, usize> {
    let mut is_escaped = false;
    loop {
        match text.get(at) {
            None | Some(b'\n' | b'\r') => return Err(at),
            Some(b'\\') => match splice_end(text, at) {
                Some(end) => at = end - 1,
                None => is_escaped = !is_escaped,
            },
            Some(&byte) if byte == quote && !is_escaped => return Ok(at + 1),
            Some(_) => is_escaped = false,
        }
        at += 1;
    }
}

const MATTERS_IN_LINE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'\n' | b'\r' | b'/' | b'\\' | b'"' | b'\'');
        byte += 1;
    }
    table
};

/// The offset of the first byte that may end a line, or hide its end.
#[inline]
fn first_that_matters(text: &[u8]) -> Option<usize> {
    let matters = |byte: &u8| MATTERS_IN_LINE[usize::from(*byte)];
    // One branch for eight bytes.
    let is_plain = |chunk: &&[u8; 8]| !chunk.iter().fold(false, |any, byte| any | matters(byte));
    let plain = 8 * text.as_chunks().0.iter().take_while(is_plain).count();
    text[plain..].iter().position(matters).map(|distance| plain + distance)
}

/// Whether the `'` at `at` stands inside a number.
fn is_digit_separator(text: &[u8], at: usize) -> bool {
    let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'');
    let word = text[..at].iter().rev().take(128).take_while(is_word).last();
    word.is_some_and(u8::is_ascii_digit) && text.get(at + 1).is_some_and(u8::is_ascii_alphanumeric)
}

/// The end of the logical line, which comments and splices continue; or the start of an unclosed
/// comment in it.
pub(super) fn line_end(
    text: &[u8],
    mut at: usize,
    has_separators: bool,
    mut notice: impl FnMut(Oddity, usize),
) -> Result<usize, usize> {
    while let Some(distance) = first_that_matters(&text[at..]) {
        at += distance;
        at = match text[at] {
            b'\n' | b'\r' => return Ok(at),
            b'\\' => splice_end(text, at).inspect(|_| notice(Oddity::Splice, at)).unwrap_or(at + 1),
            b'/' => {
                let next = skip_splices(text, at + 1);
                match text.get(next) {
                    Some(b'*') => block_comment_end(text, next + 1, &mut notice).ok_or(at)?,
                    Some(b'/') => return Ok(physical_line_end(text, next, notice)),
                    _ => next,
                }
            }
            b'\'' if has_separators && is_digit_separator(text, at) => at + 1,
            quote => literal_end(text, at + 1, quote).unwrap_or_else(|line_end| {
                notice(Oddity::UnclosedQuote, at);
                line_end
            }),
        };
    }
    Ok(text.len())
}

/// For the `(` at `opener`, the offset of its `)` and how many arguments lie between. `None` if they
/// have anything that only the scanner can judge, such as a comment or a directive.
pub(super) fn arguments_end(text: &[u8], opener: usize) -> Option<(usize, usize)> {
    const IS_INERT: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 0x7f {
            table[byte as usize] = match byte {
                b'(' | b')' | b',' | b'"' | b'\'' | b'/' | b'\\' | b'#' | b'%' | b'<' => false,
                _ => matches!(byte, b'\t' | b'\n' | b'\r' | b' '..),
            };
            byte += 1;
        }
        table
    };
    let (mut at, mut open, mut count) = (opener + 1, 0usize, 1);
    loop {
        at += text[at..].iter().position(|&byte| !IS_INERT[usize::from(byte)])?;
        match text[at..] {
            [b')', ..] if open == 0 => return Some((at, count)),
            [b')', ..] => open -= 1,
            [b'(', ..] => open += 1,
            [b',', ..] => count += usize::from(open == 0),
            [b'"', ..] => at = literal_end(text, at + 1, b'"').ok()? - 1,
            [b'/', b'*' | b'/', ..] | [b'%', b':', ..] | [b'<', b'<', b'<', ..] => return None,
            [b'/' | b'%' | b'<', ..] => {}
            _ => return None,
        }
        at += 1;
    }
}

/// From the line end at `from`, the line end before the next line that may hold a directive or open
/// a block comment. No other line of an inactive group needs a look.
pub(super) fn next_notable_line(text: &[u8], from: usize) -> usize {
    let mut at = from;
    loop {
        let Some(distance) = memchr3(b'#', b'/', b'%', &text[at..]) else { return text.len() };
        at += distance;
        match text[at..] {
            [b'#', ..] | [b'/', b'*' | b'\\', ..] | [b'%', b':' | b'\\', ..] => break,
            _ => at += 1,
        }
    }
    while let Some(distance) = memrchr2(b'\n', b'\r', &text[from..at]) {
        match splice_start(text, from + distance) {
            Some(backslash) => at = backslash.max(from),
            None => return from + distance,
        }
    }
    from
}
