//! Diagnostics as owned data, and their rendering.

mod advice;
mod excerpt;
mod kind;
mod page;
mod printable;
mod render;
mod resolve;
mod spelling;

use std::fmt;
use std::str::Utf8Chunk;

use rcfe_base::Severity;

use excerpt::Excerpt;
pub(crate) use printable::printable;
pub(crate) use resolve::Resolver;
pub(crate) use spelling::suggest_macros;

/// One error or warning. It displays with its source lines, without colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it fails the check.
    pub severity: Severity,
    /// What is wrong, with code in backticks.
    pub message: String,
    /// The name after `-W` that controls it.
    pub warning: Option<&'static str>,
    /// Where it is. Inside a macro, that is the use of the macro, or the argument as written.
    pub place: Option<Place>,
    /// The source that it is about: the primary label, other places, then the macros that led here.
    pub labels: Vec<Label>,
    /// The `#include` lines that led to its file, innermost first.
    pub included_from: Vec<Place>,
    /// Further facts.
    pub notes: Vec<String>,
    /// The way out.
    pub help: Option<String>,
    /// Changes that together would mend it.
    pub edits: Vec<Edit>,
    /// In a check for several devices, the names of the profiles that it applies to.
    pub profiles: Vec<String>,
    /// In a check of several variants, the names of those that have it, such as `REAL=float, no FADE`.
    pub variants: Vec<String>,
    /// Some device or variant of the check doesn't have it.
    pub(crate) is_conditional: bool,
    /// The crate and the name of its row of messages.
    row: &'static str,
    excerpt: Excerpt,
}

/// A point in a file. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The file's name, after `#line`.
    pub file: String,
    /// The line, from 1, after `#line`.
    pub line: u32,
    /// The column in bytes, from 1.
    pub column: u32,
    /// The column in UTF-16 code units, from 1, as editors and SARIF count it.
    pub utf16_column: u32,
    /// The distance in bytes from the start of the file that was read.
    pub offset: u32,
}

/// A stretch of source with words about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Label {
    /// Its first byte.
    pub start: Place,
    /// The place just past its last byte.
    pub end: Place,
    /// The words; there may be none.
    pub message: String,
    /// Whether this is the source at fault.
    pub is_primary: bool,
}

/// A suggested change: the source from `start` up to `end` becomes `replacement`. Its places are
/// those of the file that was read, whatever `#line` says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// The first byte to replace.
    pub start: Place,
    /// The place just past the last byte to replace; `start` again, for an insertion.
    pub end: Place,
    /// The new text.
    pub replacement: String,
}

impl Place {
    /// The place at `offset`, before which its line has the text `before`.
    pub(crate) fn new(file: &str, line: u32, before: &[u8], offset: u32) -> Self {
        /// Beyond this column, counting characters for each diagnostic would take quadratic time.
        const LONGEST_COUNTED_LINE: usize = 1 << 14;
        let before = without_mark(before);
        let units = match before.len() {
            ..LONGEST_COUNTED_LINE if !before.is_ascii() => utf16_length(before),
            bytes => bytes,
        };
        let (column, utf16_column) = (before.len() as u32 + 1, units as u32 + 1);
        Self { file: file.into(), line, column, utf16_column, offset }
    }
}

/// Each malformed sequence counts as the one character that replaces it.
fn utf16_length(bytes: &[u8]) -> usize {
    let units = |byte: u8| usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0);
    let of_chunk = |chunk: Utf8Chunk<'_>| {
        chunk.valid().bytes().map(units).sum::<usize>() + usize::from(!chunk.invalid().is_empty())
    };
    bytes.utf8_chunks().map(of_chunk).sum()
}

/// No editor counts a byte order mark as a column.
fn without_mark(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_of_the_decoded_line() {
        let columns = |before: &[u8]| {
            let place = Place::new("a.c", 1, before, 0);
            (place.column, place.utf16_column)
        };
        assert_eq!(columns("\u{feff}a".as_bytes()), (2, 2));
        assert_eq!(columns("é€𝄞".as_bytes()), (10, 5));
        assert_eq!(columns(b"\xe9t\xf0\x9d\x84 \xff\x80"), (9, 7));
    }
}
