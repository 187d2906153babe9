//! The source lines that a diagnostic shows, copied so that it outlives its unit.
//!
//! The renderer sees each file as just those lines, made printable and cut to a readable length.

use std::ops::Range;

use codespan_reporting::diagnostic::Label;
use codespan_reporting::files::{Error, Files};
use rcfe_base::{FileId, SourceFile};

use super::printable::{printable, printable_length, push_printable};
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
    files: Vec<File>,
    underlines: Vec<Underline>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct File {
    name: String,
    text: String,
    /// Each line's start in `text`, and its number in the real file.
    lines: Vec<(usize, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Underline {
    /// The index of the mark, and so of the diagnostic's label.
    mark: usize,
    file: usize,
    bytes: Range<usize>,
    column: u32,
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
}

impl Excerpt {
    pub(super) fn new(marks: &[Mark], resolver: &Resolver<'_, '_>) -> Self {
        let mut excerpt = Self::default();
        for (index, mark) in marks.iter().enumerate() {
            if marks[..index].iter().all(|earlier| earlier.stretch.file != mark.stretch.file) {
                excerpt.add_file(mark.stretch.file, mark.anchor, marks, resolver);
            }
        }
        excerpt
    }

    fn add_file(&mut self, id: FileId, anchor: u32, marks: &[Mark], resolver: &Resolver<'_, '_>) {
        let source = resolver.sources.file(id);
        let name = printable(resolver.position(id, anchor).0.file.as_bytes());
        let mut file = File { name, text: String::new(), lines: Vec::new() };
        let mut marks: Vec<_> =
            marks.iter().enumerate().filter(|(_, mark)| mark.stretch.file == id).collect();
        marks.sort_by_key(|(_, mark)| mark.anchor);
        let mut shown: Option<(Window, usize)> = None;
        for (index, mark) in marks {
            let (place, before) = resolver.position(id, mark.anchor);
            let (window, start) = match shown {
                Some((window, start)) if mark.anchor as usize <= window.bytes.end => {
                    (window, start)
                }
                _ => {
                    let window = Window::around(source, mark.anchor);
                    // The renderer shows a gap of one line as that line, and a longer one as a dot.
                    match shown.map(|(previous, _)| window.line - previous.line) {
                        Some(2) => {
                            let between = source.line_starts()[window.line - 1];
                            let number = place.line.saturating_sub(1);
                            file.add_line(source, &Window::around(source, between), number);
                        }
                        Some(3..) => (0..2).for_each(|_| file.add_unseen_line()),
                        _ => {}
                    }
                    let start = file.add_line(source, &window, place.line);
                    (window, start)
                }
            };
            let in_excerpt = |offset: u32| {
                let offset = (offset as usize).clamp(window.bytes.start, window.bytes.end);
                start + printable_length(&source.text[window.bytes.start..offset])
            };
            let mut bytes =
                in_excerpt(mark.stretch.bytes.start)..in_excerpt(mark.stretch.bytes.end);
            if (mark.stretch.bytes.start as usize) < window.bytes.start {
                let underlined = file.text.get(bytes.clone()).unwrap_or_default();
                bytes.start += underlined.len() - underlined.trim_start().len();
            }
            let column = without_mark(before).len() as u32 + 1;
            self.underlines.push(Underline { mark: index, file: self.files.len(), bytes, column });
            shown = Some((window, start));
        }
        self.files.push(file);
    }

    /// The renderer's labels, with the words of `labels`.
    pub(super) fn labels(&self, labels: &[super::Label]) -> Vec<Label<usize>> {
        let convert = |underline: &Underline| {
            let label = labels.get(underline.mark)?;
            let new = if label.is_primary { Label::primary } else { Label::secondary };
            let message = printable(label.message.as_bytes());
            Some(new(underline.file, underline.bytes.clone()).with_message(message))
        };
        self.underlines.iter().filter_map(convert).collect()
    }
}

impl File {
    /// Returns where the window's first byte is in the text.
    fn add_line(&mut self, source: &SourceFile<'_>, window: &Window, number: u32) -> usize {
        self.lines.push((self.text.len(), number));
        self.text.reserve(window.bytes.len() + 1);
        self.text += if window.is_cut_before { "… " } else { "" };
        let start = self.text.len();
        push_printable(&mut self.text, &source.text[window.bytes.clone()]);
        self.text += if window.is_cut_after { " …\n" } else { "\n" };
        start
    }

    fn add_unseen_line(&mut self) {
        self.lines.push((self.text.len(), 0));
        self.text.push('\n');
    }
}

impl<'e> Files<'e> for Excerpt {
    type FileId = usize;
    type Name = &'e str;
    type Source = &'e str;

    fn name(&'e self, file: usize) -> Result<&'e str, Error> {
        Ok(&self.files[file].name)
    }

    fn source(&'e self, file: usize) -> Result<&'e str, Error> {
        Ok(&self.files[file].text)
    }

    fn line_index(&self, file: usize, byte: usize) -> Result<usize, Error> {
        Ok(self.files[file].lines.partition_point(|&(start, _)| start <= byte) - 1)
    }

    /// `#line 0` is a GNU extension, but the renderer counts from 1.
    fn line_number(&self, file: usize, line: usize) -> Result<usize, Error> {
        Ok(self.files[file].lines[line].1.max(1) as usize)
    }

    /// The column of the anchor, so that the heading names the place that the one-line form does.
    fn column_number(&self, file: usize, _: usize, byte: usize) -> Result<usize, Error> {
        let here = self.underlines.iter().filter(|it| it.file == file && it.bytes.start == byte);
        Ok(here.min_by_key(|it| it.mark).map_or(1, |it| it.column as usize))
    }

    fn line_range(&self, file: usize, line: usize) -> Result<Range<usize>, Error> {
        let File { text, lines, .. } = &self.files[file];
        let missing = Error::LineTooLarge { given: line, max: lines.len() - 1 };
        let &(start, _) = lines.get(line).ok_or(missing)?;
        Ok(start..lines.get(line + 1).map_or(text.len(), |&(next, _)| next))
    }
}
