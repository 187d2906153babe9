//! The text that string literals stand for, with the place in the host file of each of its bytes.

use std::ops::Range;
use std::sync::Arc;

use rcfe_base::{FileId, Location};
use rcfe_platform::Session;

use super::Host;
use super::scan::Token;

#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    pub(super) bytes: Vec<u8>,
    /// For each byte, those of the host file that spell it.
    places: Vec<Range<u32>>,
    /// What is between each literal's quotes, and whether it is raw.
    literals: Vec<(Range<usize>, bool)>,
}

impl Text {
    /// Adds text that the host file doesn't spell.
    pub(super) fn invent(&mut self, text: &str, at: usize) {
        self.push(text.as_bytes(), at..at);
    }

    /// Takes in an `rcfe: allow(…)` from the host's comments in `gap`, which follows the last literal.
    pub(super) fn adopt_allowance(&mut self, source: &[u8], gap: Range<usize>) {
        let text = String::from_utf8_lossy(&source[gap.clone()]);
        let Some((before, after)) = text.split_once("rcfe: allow(") else { return };
        let Some((names, _)) = after.split_once(')').filter(|it| !it.0.contains('*')) else {
            return;
        };
        // Only at the end of a line is the text sure to be between two tokens.
        if !self.bytes.ends_with(b"\n") || self.bytes.ends_with(b"\\\n") {
            return;
        }
        let comment = format!("/* rcfe: allow({names}) */\n");
        if !before.contains('\n') {
            self.bytes.pop();
            self.places.pop();
        }
        self.invent(&comment, gap.start);
    }

    fn push(&mut self, bytes: &[u8], place: Range<usize>) {
        self.bytes.extend_from_slice(bytes);
        self.places.resize(self.bytes.len(), place.start as u32..place.end as u32);
    }

    pub(super) fn append(&mut self, host: Host, source: &[u8], literal: &Token<'_>) {
        self.literals.push((literal.bytes.clone(), literal.is_raw));
        let mut at = literal.bytes.start;
        while at < literal.bytes.end {
            let rest = &source[at..literal.bytes.end];
            let escape = rest.strip_prefix(b"\\").filter(|_| !literal.is_raw);
            match escape.and_then(|after| unescape(host, after)) {
                Some((character, length)) => {
                    let text = character.map_or(String::new(), String::from);
                    self.push(text.as_bytes(), at..at + 1 + length);
                    at += 1 + length;
                }
                None => {
                    self.push(&rest[..1], at..at + 1);
                    at += 1;
                }
            }
        }
    }
}

/// What the text after a backslash stands for, and its length. `None` if it is no escape.
fn unescape(host: Host, after: &[u8]) -> Option<(Option<char>, usize)> {
    let number = |skipped: usize, radix: u32, most: usize| {
        let digits = after.get(skipped..)?.iter().take(most);
        let digits: Vec<_> = digits.map_while(|&it| char::from(it).to_digit(radix)).collect();
        let value = digits.iter().copied().reduce(|value, digit| value << radix.ilog2() | digit)?;
        Some((char::from_u32(value), skipped + digits.len()))
    };
    let simple = |character| Some((Some(character), 1));
    match after {
        [b'\n' | b'\r', ..] if host == Host::Rust => {
            Some((None, after.len() - after.trim_ascii_start().len()))
        }
        [b'\r', b'\n', ..] => Some((None, 2)),
        [b'\n' | b'\r', ..] => Some((None, 1)),
        [b'n', ..] => simple('\n'),
        [b'r', ..] => simple('\r'),
        [b't', ..] => simple('\t'),
        [b'a', ..] => simple('\x07'),
        [b'b', ..] => simple('\x08'),
        [b'f', ..] => simple('\x0c'),
        [b'v', ..] => simple('\x0b'),
        [b'?', ..] if host == Host::C => simple('?'),
        &[own @ (b'\\' | b'"' | b'\''), ..] => simple(own.into()),
        [b'0', ..] if host == Host::Rust => simple('\0'),
        [b'0'..=b'7', ..] => number(0, 8, 3),
        [b'x', ..] => number(1, 16, if host == Host::C { 8 } else { 2 }),
        [b'u', b'{', ..] => number(2, 16, 6).map(|(character, length)| (character, length + 1)),
        [b'u', ..] => number(1, 16, 4),
        [b'U', ..] => number(1, 16, 8),
        _ => None,
    }
}

/// Where a unit's text is written in a host file.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(super) source: Arc<Vec<u8>>,
    pub(super) text: Text,
}

impl Origin {
    /// Gives the host file a place among a finished unit's sources.
    pub(crate) fn add_file(&self, session: &Session<'_>) -> Option<FileId> {
        let mut sources = session.sources.borrow_mut();
        let name = sources.files().first()?.name;
        sources.add_file(name, session.arena.keep(self.source.clone()), Location::NONE, false)
    }

    /// The host file's bytes for some of the unit's.
    pub(crate) fn place(&self, bytes: Range<u32>) -> Range<u32> {
        let places = &self.text.places;
        let end = places.last().map_or(0, |last| last.end);
        let start = places.get(bytes.start as usize).map_or(end, |first| first.start);
        let covered = places.get(bytes.start as usize..bytes.end as usize).unwrap_or_default();
        start..covered.last().map_or(start, |last| last.end)
    }

    /// How to write `replacement` over the host file's `bytes`. `None` if that would end a literal.
    pub(crate) fn quote(&self, bytes: Range<usize>, replacement: &str) -> Option<String> {
        let literals = &self.text.literals;
        let (literal, is_raw) =
            literals[..literals.partition_point(|it| it.0.start <= bytes.start)].last()?;
        if bytes.end > literal.end {
            return None;
        }
        if !is_raw {
            let escaped = replacement.replace('\\', "\\\\").replace('\n', "\\n");
            return Some(escaped.replace('"', "\\\"").replace('\'', "\\'"));
        }
        let has_room = !replacement.contains('\n') || self.source[literal.clone()].contains(&b'\n');
        (has_room && !replacement.contains(['"', '\'', '\\'])).then(|| replacement.into())
    }
}
