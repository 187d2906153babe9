//! Splits a host file into just enough tokens to find its string literals and what is done to them.

use std::ops::Range;

use super::Host;

/// The `text` of a string literal's token.
pub(super) const LITERAL: &str = "\"";

const OPERATORS: [&str; 9] = ["+=", "%=", "==", "!=", "<=", ">=", "<<", "::", "=>"];

#[derive(Clone, Debug)]
pub(super) struct Token<'s> {
    /// The end of a Python statement or of a C directive is a `;`.
    pub(super) text: &'s str,
    /// For a literal, what is between its quotes.
    pub(super) bytes: Range<usize>,
    pub(super) is_raw: bool,
    /// A Python f-string.
    pub(super) is_formatted: bool,
    /// The bracket that it is in.
    pub(super) parent: Option<usize>,
    /// For a bracket, the other one of its pair.
    pub(super) partner: Option<usize>,
}

impl Token<'_> {
    pub(super) fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

pub(super) struct Scanner<'s> {
    host: Host,
    source: &'s [u8],
    at: usize,
    depth: usize,
    is_in_directive: bool,
}

/// All the tokens, with their brackets paired.
pub(super) fn tokens(host: Host, source: &[u8]) -> Vec<Token<'_>> {
    let mut tokens: Vec<_> = Scanner::new(host, source).collect();
    if host == Host::C {
        drop_disabled_groups(&mut tokens);
    }
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        if matches!(tokens[index].text, ")" | "]" | "}")
            && let Some(opener) = open.pop()
        {
            tokens[index].partner = Some(opener);
            tokens[opener].partner = Some(index);
        }
        tokens[index].parent = open.last().copied();
        if matches!(tokens[index].text, "(" | "[" | "{") {
            open.push(index);
        }
    }
    tokens
}

/// Removes what is under `#if 0`.
fn drop_disabled_groups(tokens: &mut Vec<Token<'_>>) {
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let mut depth = 0_usize;
    let is_kept = |index: usize| {
        depth = match (depth, word(index), word(index + 1)) {
            (0, "#", "if") if (word(index + 2), word(index + 3)) == ("0", ";") => 1,
            (1.., "#", "if" | "ifdef" | "ifndef") => depth + 1,
            (1.., "#", "endif") | (1, "#", "else" | "elif") => depth - 1,
            _ => depth,
        };
        depth == 0
    };
    let mut are_kept = Vec::from_iter((0..tokens.len()).map(is_kept)).into_iter();
    tokens.retain(|_| are_kept.next() == Some(true));
}

fn is_in_line(byte: u8) -> bool {
    !matches!(byte, b'\n' | b'\r')
}

/// Whether a line ends with the byte at `at`: in LF, CRLF or CR.
pub(super) fn ends_line(source: &[u8], at: usize) -> bool {
    !is_in_line(source[at]) && !source[at..].starts_with(b"\r\n")
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'s> Scanner<'s> {
    pub(super) fn new(host: Host, source: &'s [u8]) -> Self {
        let at = if source.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        Self { host, source, at, depth: 0, is_in_directive: false }
    }

    fn rest(&self) -> &'s [u8] {
        self.source.get(self.at..).unwrap_or_default()
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> &'s [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|&&byte| test(byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// Passes a backslash and what it escapes.
    fn skip_escape(&mut self) {
        self.at += if self.rest().starts_with(b"\\\r\n") { 3 } else { 2 };
    }

    fn skip_block_comment(&mut self) {
        let mut depth = 0;
        while !self.rest().is_empty() {
            match self.rest() {
                [b'/', b'*', ..] if depth == 0 || self.host == Host::Rust => depth += 1,
                [b'*', b'/', ..] => depth -= 1,
                _ => self.at -= 1,
            }
            self.at += 2;
            if depth == 0 {
                return;
            }
        }
    }

    fn token(&self, text: &'s str, bytes: Range<usize>) -> Token<'s> {
        Token { text, bytes, is_raw: false, is_formatted: false, parent: None, partner: None }
    }

    /// Reads up to and past `closer`, or to the end of the line where a literal can't span lines.
    fn body(&mut self, closer: &[u8], has_escapes: bool, spans_lines: bool) -> Range<usize> {
        let start = self.at;
        loop {
            match self.rest() {
                rest if rest.starts_with(closer) => {
                    self.at += closer.len();
                    return start..self.at - closer.len();
                }
                [] => return start.min(self.source.len())..self.source.len(),
                [b'\n' | b'\r', ..] if !spans_lines => return start..self.at,
                [b'\\', ..] if has_escapes => self.skip_escape(),
                _ => self.at += 1,
            }
        }
    }

    /// The string literal that starts here after `prefix`, if there is one.
    fn literal(&mut self, prefix: &[u8]) -> Option<Token<'s>> {
        let rest = self.rest();
        let has = |letter: u8| prefix.iter().any(|it| it.eq_ignore_ascii_case(&letter));
        let bytes = match (self.host, rest, prefix) {
            (Host::Python, [b'"' | b'\'', ..], _)
                if prefix.len() <= 2 && prefix.iter().all(|it| b"rbuftRBUFT".contains(it)) =>
            {
                let quotes = if rest.starts_with(&[rest[0]; 3]) { 3 } else { 1 };
                self.at += quotes;
                self.body(&rest[..quotes], true, quotes == 3)
            }
            (Host::Rust, [b'"' | b'#', ..], b"r" | b"br" | b"cr") => {
                let hashes = rest.iter().take_while(|&&byte| byte == b'#').count();
                rest.get(hashes).filter(|&&byte| byte == b'"')?;
                self.at += hashes + 1;
                self.body(&[b"\"", &rest[..hashes]].concat(), false, true)
            }
            (Host::C, [b'"', after @ ..], b"R" | b"u8R" | b"LR" | b"uR" | b"UR") => {
                // C++ 5.13.5: a delimiter has at most 16 characters.
                let length = after.iter().take(17).position(|&byte| byte == b'(')?;
                self.at += length + 2;
                self.body(&[b")", &after[..length], b"\""].concat(), false, true)
            }
            (Host::Rust, [b'"', ..], b"" | b"b" | b"c")
            | (Host::C, [b'"', ..], b"" | b"u8" | b"L" | b"u" | b"U") => {
                self.at += 1;
                self.body(b"\"", true, self.host == Host::Rust)
            }
            _ => return None,
        };
        let is_formatted = has(b'f') || has(b't');
        Some(Token { is_raw: has(b'r'), is_formatted, ..self.token(LITERAL, bytes) })
    }

    /// Passes a character constant, or the mark of one of Rust's lifetimes.
    fn skip_character(&mut self) {
        self.at += 1;
        let is_lifetime = self.host == Host::Rust
            && matches!(self.rest(), &[first, second, ..] if is_in_word(first) && second != b'\'');
        if !is_lifetime {
            self.body(b"'", true, false);
        }
    }
}

impl<'s> Iterator for Scanner<'s> {
    type Item = Token<'s>;

    fn next(&mut self) -> Option<Token<'s>> {
        let is_python = self.host == Host::Python;
        loop {
            let (start, rest) = (self.at, self.rest());
            match rest {
                [] => return None,
                [b'\n' | b'\r', ..] if is_python && self.depth == 0 || self.is_in_directive => {
                    (self.at, self.is_in_directive) = (start + 1, false);
                    return Some(self.token(";", start..start));
                }
                [b'\\', ..] => self.skip_escape(),
                [b'#', ..] if is_python => _ = self.skip_while(is_in_line),
                [b'/', b'/', ..] if !is_python => _ = self.skip_while(is_in_line),
                [b'/', b'*', ..] if !is_python => self.skip_block_comment(),
                [b'\'', ..] if !is_python => {
                    self.skip_character();
                    return Some(self.token("'", start..self.at));
                }
                [byte, ..] if !byte.is_ascii_graphic() => self.at += 1,
                [first, ..] => {
                    // C++ may write a number as 1'000.
                    let is_number = first.is_ascii_digit() && self.host == Host::C;
                    let word =
                        self.skip_while(|byte| is_in_word(byte) || is_number && byte == b'\'');
                    if let Some(literal) = self.literal(word) {
                        return Some(literal);
                    }
                    if word.is_empty() {
                        let is_pair = OPERATORS.iter().any(|it| rest.starts_with(it.as_bytes()));
                        self.at += 1 + usize::from(is_pair);
                    }
                    match first {
                        b'(' | b'[' | b'{' => self.depth += 1,
                        b')' | b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                        b'#' => self.is_in_directive = self.host == Host::C,
                        _ => {}
                    }
                    let text = str::from_utf8(&self.source[start..self.at]).unwrap_or_default();
                    return Some(self.token(text, start..self.at));
                }
            }
        }
    }
}
