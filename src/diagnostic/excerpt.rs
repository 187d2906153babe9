//! The source lines that a diagnostic shows, copied so that it outlives its unit.

use std::ops::Range;

use rcfe_base::{FileId, SourceFile};

use super::resolve::{Resolver, Stretch};
use super::without_mark;

/// A longer line shows only a window around each mark.
const LONGEST_LINE: usize = 240;
const WINDOW_BEFORE: usize = 50;
const WINDOW_AFTER: usize = 90;

pub(super) struct Mark {
    pub(super) stretch: Stretch,
    /// The byte that must be shown. The underline is cut to its line.
    pub(super) anchor: u32,
    pub(super) message: String,
    pub(super) is_primary: bool,
}

impl Mark {
    pub(super) fn secondary(stretch: Stretch, message: String) -> Self {
        Self { anchor: stretch.bytes.start, stretch, message, is_primary: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Excerpt {
    pub(super) files: Vec<File>,
    pub(super) underlines: Vec<Underline>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct File {
    pub(super) name: String,
    pub(super) lines: Vec<Line>,
}

/// A line, cut to a readable length. The default stands for one that isn't shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub(super) text: Vec<u8>,
    pub(super) number: u32,
    pub(super) is_cut_before: bool,
    pub(super) is_cut_after: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Underline {
    /// The index of the mark, and so of the diagnostic's label.
    pub(super) mark: usize,
    pub(super) file: usize,
    /// An index among that file's lines, and the bytes of that line's text.
    pub(super) line: usize,
    pub(super) bytes: Range<usize>,
    /// The mark starts before that text.
    pub(super) is_continued: bool,
    pub(super) column: u32,
}

/// The part of one line that is shown.
struct Window {
    line: usize,
    bytes: Range<usize>,
    is_cut_before: bool,
    is_cut_after: bool,
}

impl Window {
    fn around(source: &SourceFile<'_>, anchor: u32) -> Self {
        let (text, line) = (source.text, source.line_index(anchor));
        let starts = source.line_starts();
        let mut whole =
            starts[line] as usize..starts.get(line + 1).map_or(text.len(), |&next| next as usize);
        while whole.end > whole.start && matches!(text[whole.end - 1], b'\n' | b'\r') {
            whole.end -= 1;
        }
        let mut bytes = whole.clone();
        if whole.len() > LONGEST_LINE {
            let character_start = |at: usize| {
                let is_start = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
                (at.saturating_sub(3)..=at).rfind(is_start).unwrap_or(at)
            };
            let start = (anchor as usize).saturating_sub(WINDOW_BEFORE).max(whole.start);
            let end = (anchor as usize + WINDOW_AFTER).min(whole.end);
            bytes = character_start(start).max(whole.start)..character_start(end);
        }
        let (is_cut_before, is_cut_after) = (bytes.start > whole.start, bytes.end < whole.end);
        Self { line, bytes, is_cut_before, is_cut_after }
    }

    fn copy(&self, source: &SourceFile<'_>, number: u32) -> Line {
        let Self { is_cut_before, is_cut_after, .. } = *self;
        Line { text: source.text[self.bytes.clone()].into(), number, is_cut_before, is_cut_after }
    }
}

impl Excerpt {
    pub(super) fn new(marks: &[Mark], resolver: &Resolver<'_, '_>) -> Self {
        let mut excerpt = Self::default();
        let mut done = Vec::new();
        for mark in marks {
            if !done.contains(&mark.stretch.file) {
                done.push(mark.stretch.file);
                excerpt.add_file(mark.stretch.file, mark.anchor, marks, resolver);
            }
        }
        excerpt
    }

    fn add_file(&mut self, id: FileId, anchor: u32, marks: &[Mark], resolver: &Resolver<'_, '_>) {
        let source = resolver.sources.file(id);
        let mut lines = Vec::new();
        let mut marks: Vec<_> =
            marks.iter().enumerate().filter(|(_, mark)| mark.stretch.file == id).collect();
        marks.sort_by_key(|(_, mark)| mark.anchor);
        let mut shown: Option<Window> = None;
        for (index, Mark { stretch, anchor, .. }) in marks {
            let (place, before) = resolver.position(id, *anchor);
            let window = match shown {
                Some(window) if *anchor as usize <= window.bytes.end => window,
                _ => {
                    let window = Window::around(source, *anchor);
                    // The renderer shows a gap of one line as that line, and a longer one as a dot.
                    match shown.map(|previous| window.line - previous.line) {
                        Some(2) => {
                            let between =
                                Window::around(source, source.line_starts()[window.line - 1]);
                            lines.push(between.copy(source, place.line.saturating_sub(1)));
                        }
                        Some(3..) => lines.extend([Line::default(), Line::default()]),
                        _ => {}
                    }
                    lines.push(window.copy(source, place.line));
                    window
                }
            };
            let Range { start, end } = window.bytes;
            let in_window = |offset: u32| (offset as usize).clamp(start, end) - start;
            self.underlines.push(Underline {
                mark: index,
                file: self.files.len(),
                line: lines.len() - 1,
                bytes: in_window(stretch.bytes.start)..in_window(stretch.bytes.end),
                is_continued: (stretch.bytes.start as usize) < start,
                column: without_mark(before).len() as u32 + 1,
            });
            shown = Some(window);
        }
        self.files.push(File { name: source.position(anchor).file.into(), lines });
    }
}
