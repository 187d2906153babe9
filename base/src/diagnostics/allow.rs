//! `// rcfe: allow(NAME) reason`, which silences a warning on its own line or, on a line by itself,
//! in the next statement or declaration.
//!
//! A file is searched only once a warning is about to be reported in it, so the lexer pays nothing.
//! The extent of a statement is therefore taken from the text: its brackets and its `;`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Message;
use super::policy::Names;
use crate::{FileId, Location, SourceMap};

#[derive(Debug, Default)]
pub(super) struct Allowances {
    /// By file and name, stretches that ascend and don't overlap.
    by_file: FxHashMap<FileId, FxHashMap<String, Vec<Range<usize>>>>,
}

impl Allowances {
    /// Whether a comment covers `location`, or the body or the use of a macro that it came from.
    ///
    /// Finding where an argument is written takes a step for each macro on the way, so it is done
    /// only if `may_trace`.
    pub(super) fn cover(
        &mut self,
        message: &Message,
        location: Location,
        may_trace: bool,
        sources: &SourceMap<'_>,
    ) -> bool {
        let ends = [sources.expansion_span(location).first, sources.spelling_location(location)];
        let written = may_trace.then_some(location).into_iter();
        let places = ends.into_iter().chain(written.map(|it| sources.written_location(it)));
        places.filter_map(|place| sources.file_offset(place)).any(|(file, offset)| {
            let allowed = self.by_file.entry(file).or_insert_with(|| find(sources.file(file).text));
            let holds = |stretches: &[Range<usize>]| {
                let next = stretches.partition_point(|it| it.end <= offset as usize);
                stretches.get(next).is_some_and(|it| it.contains(&(offset as usize)))
            };
            allowed
                .iter()
                .any(|(name, stretches)| holds(stretches) && Names::of(message).contains(name))
        })
    }
}

fn find(text: &[u8]) -> FxHashMap<String, Vec<Range<usize>>> {
    let mut allowed = FxHashMap::<String, Vec<Range<usize>>>::default();
    if memchr::memmem::find(text, b"rcfe:").is_none() {
        return allowed;
    }
    let mut pieces = Pieces { text, at: 0 };
    while let Some(piece) = pieces.next() {
        let Some(names) = names_in(&text[piece.clone()]) else { continue };
        let line_start =
            memchr::memrchr2(b'\n', b'\r', &text[..piece.start]).map_or(0, |end| end + 1);
        let line = line_start..end_of_line(text, piece.end);
        let is_blank = |bytes: &[u8]| matches!(bytes.trim_ascii(), b"" | b"\xEF\xBB\xBF");
        let is_alone =
            is_blank(&text[line.start..piece.start]) && is_blank(&text[piece.end..line.end]);
        for name in names.split(',').map(|name| name.trim().trim_start_matches("-W")) {
            let stretches = allowed.entry(name.into()).or_default();
            let covered = stretches.last().map_or(0, |last| last.end);
            if covered <= piece.start {
                let end = if is_alone { pieces.clone().end_of_statement() } else { line.end };
                stretches.push(line.start.max(covered)..end);
            }
        }
    }
    allowed
}

/// The list in a comment that starts with `rcfe: allow(`.
fn names_in(piece: &[u8]) -> Option<&str> {
    let words = piece.strip_prefix(b"//").or_else(|| piece.strip_prefix(b"/*"))?.trim_ascii_start();
    let list = words.strip_prefix(b"rcfe:")?.trim_ascii_start().strip_prefix(b"allow(")?;
    str::from_utf8(&list[..memchr::memchr(b')', list)?]).ok()
}

fn end_of_line(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |length| from + length)
}

/// The comments, literals, words and single marks of C text.
#[derive(Clone)]
struct Pieces<'t> {
    text: &'t [u8],
    at: usize,
}

impl Iterator for Pieces<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let rest = self.text[self.at..].trim_ascii_start();
        let start = self.text.len() - rest.len();
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        let length = match rest {
            [] => return None,
            [b'/', b'/', ..] => end_of_line(rest, 0),
            [b'/', b'*', inside @ ..] => {
                memchr::memmem::find(inside, b"*/").map_or(rest.len(), |end| end + 4)
            }
            [quote @ (b'"' | b'\''), ..] => {
                let mut at = 1;
                while rest.get(at).is_some_and(|byte| byte != quote && *byte != b'\n') {
                    at += if rest[at] == b'\\' { 2 } else { 1 };
                }
                rest.len().min(at + 1)
            }
            _ => rest.iter().take_while(is_in_word).count().max(1),
        };
        self.at = start + length;
        Some(start..self.at)
    }
}

impl<'t> Pieces<'t> {
    /// The next piece that is not a comment; empty at the end.
    fn token(&mut self) -> &'t [u8] {
        let text = self.text;
        let is_token = |piece: &&[u8]| !piece.starts_with(b"//") && !piece.starts_with(b"/*");
        self.map(|piece| &text[piece]).find(is_token).unwrap_or_default()
    }

    fn skip_directive(&mut self) {
        self.at = end_of_line(self.text, self.at);
        while self.text[..self.at].ends_with(b"\\") && self.at < self.text.len() {
            let line_end = if self.text[self.at..].starts_with(b"\r\n") { 2 } else { 1 };
            self.at = end_of_line(self.text, self.at + line_end);
        }
    }

    /// The end of the statement, declaration or directive that comes next.
    fn end_of_statement(mut self) -> usize {
        let (mut depth, mut open_loops, mut previous) = (0_usize, 0_usize, &b""[..]);
        // Whether the outermost braces end it, as those of a record or an initializer don't.
        let mut is_block = true;
        loop {
            let token = self.token();
            match (token, depth) {
                (b"", _) | (b")" | b"]" | b"}", 0) => return self.at,
                (b"#", _) => {
                    // `#pragma unroll` belongs to the loop after it.
                    let is_whole = previous.is_empty() && self.clone().token() != b"pragma";
                    self.skip_directive();
                    if is_whole {
                        return self.at;
                    }
                    continue;
                }
                (b"{", 0) => {
                    (depth, is_block) =
                        (1, matches!(previous, b"" | b")" | b":" | b"else" | b"do"));
                }
                (b"(" | b"[" | b"{", _) => depth += 1,
                (b")" | b"]" | b"}", _) => depth -= 1,
                (b"do", 0) => open_loops += 1,
                _ => {}
            }
            if depth == 0 && (token == b";" || token == b"}" && is_block) {
                match self.clone().token() {
                    b"else" => {}
                    b"while" if open_loops > 0 => open_loops -= 1,
                    _ => return self.at,
                }
            }
            previous = token;
        }
    }
}
