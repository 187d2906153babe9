//! The protocol's names for places: URIs for paths, and lines with UTF-16 columns for byte offsets.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

/// The path in a `file:` URI.
pub fn path(uri: &Uri) -> Option<PathBuf> {
    uri.as_str().strip_prefix("file:")?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    let host = uri.authority().map(|it| it.as_str()).filter(|it| !matches!(*it, "" | "localhost"));
    Some(match host {
        Some(host) => format!("//{host}{path}").into(),
        None if cfg!(windows) => path.trim_start_matches('/').into(),
        None => path.into_owned().into(),
    })
}

pub fn uri(path: &Path) -> Option<Uri> {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let mut path = path.to_string_lossy();
    if cfg!(windows) {
        let plain = path.replace(r"\\?\UNC\", "//").replace(r"\\?\", "/");
        path = plain.replace('\\', "/").into();
    }
    let start = if path.starts_with("//") { "file:" } else { "file://" };
    format!("{start}{}", percent_encode(path.as_bytes(), ESCAPED)).parse().ok()
}

/// A text with the offsets of its lines, which end in LF, CRLF or CR.
pub struct Lines<'t> {
    text: &'t [u8],
    starts: Cow<'t, [u32]>,
    /// How many bytes at the start the editor doesn't show.
    hidden: usize,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text);
        let ends = ends.filter(|&end| !text[end..].starts_with(b"\r\n"));
        let starts = [0].into_iter().chain(ends.map(|end| end as u32 + 1)).collect();
        Self { text, starts, hidden: 0 }
    }

    pub fn with_starts(text: &'t [u8], starts: &'t [u32]) -> Self {
        Self { text, starts: starts.into(), hidden: 0 }
    }

    /// For a file that the editor has yet to open, when it will drop a byte order mark.
    pub fn on_disk(self) -> Self {
        let mark = "\u{feff}".as_bytes();
        Self { hidden: if self.text.starts_with(mark) { mark.len() } else { 0 }, ..self }
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let start = (self.starts[line] as usize).max(self.hidden);
        let before = self.text.get(start..offset as usize).unwrap_or_default();
        let units = match before.is_ascii() {
            true => before.len(),
            false => String::from_utf8_lossy(before).encode_utf16().count(),
        };
        Position::new(line as u32, units as u32)
    }

    pub fn range(&self, start: u32, end: u32) -> Range {
        Range::new(self.position(start), self.position(end))
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> u32 {
        let Some(&start) = self.starts.get(position.line as usize) else {
            return self.text.len() as u32;
        };
        let mut units = 0;
        let is_passed = |&&byte: &&u8| {
            let is_reached = units >= position.character;
            units += match byte {
                b'\n' | b'\r' => return false,
                0x80..0xc0 => return true,
                0xf0.. => 2,
                _ => 1,
            };
            !is_reached
        };
        start + self.text[start as usize..].iter().take_while(is_passed).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units() {
        let text = "a\r\n\u{e9}\u{1f600}x\ry";
        let lines = Lines::new(text.as_bytes());
        for (offset, line, column) in [(0, 0, 0), (3, 1, 0), (5, 1, 1), (9, 1, 3), (11, 2, 0)] {
            assert_eq!(lines.position(offset), Position::new(line, column));
            assert_eq!(lines.offset(Position::new(line, column)), offset);
        }
        assert_eq!(lines.offset(Position::new(0, 99)), 1);
        assert_eq!(lines.offset(Position::new(9, 0)), 12);
        assert_eq!(Lines::new("\u{feff}ab".as_bytes()).on_disk().position(4), Position::new(0, 1));
    }

    #[test]
    #[cfg(unix)]
    fn a_path_survives_its_uri() {
        let odd = Path::new("/a b/\u{e9}#%?.cl");
        assert_eq!(uri(odd).unwrap().as_str(), "file:///a%20b/%C3%A9%23%25%3F.cl");
        assert_eq!(path(&uri(odd).unwrap()).unwrap(), odd);
    }
}
