//! An excerpt as the renderer sees it: each file is just the lines shown, made printable.

use std::ops::Range;

use codespan_reporting::diagnostic::Label;
use codespan_reporting::files::{Error, Files};

use super::excerpt::{self, Excerpt, Line};
use super::printable;

const CUT_BEFORE: &str = "… ";

pub(super) struct Page {
    files: Vec<File>,
    underlines: Vec<Underline>,
}

struct File {
    name: String,
    text: String,
    /// Each line's start in `text`, and its number in the real file.
    lines: Vec<(usize, u32)>,
}

struct Underline {
    mark: usize,
    file: usize,
    bytes: Range<usize>,
    column: u32,
}

impl Page {
    pub(super) fn new(excerpt: &Excerpt) -> Self {
        let files: Vec<_> = excerpt.files.iter().map(File::new).collect();
        let place = |it: &excerpt::Underline| {
            let (file, line) = (&files[it.file], &excerpt.files[it.file].lines[it.line]);
            let start =
                file.lines[it.line].0 + if line.is_cut_before { CUT_BEFORE.len() } else { 0 };
            let on_page = |offset| start + printable(&line.text[..offset]).len();
            let mut bytes = on_page(it.bytes.start)..on_page(it.bytes.end);
            if it.is_continued {
                let underlined = file.text.get(bytes.clone()).unwrap_or_default();
                bytes.start += underlined.len() - underlined.trim_start().len();
            }
            Underline { mark: it.mark, file: it.file, bytes, column: it.column }
        };
        Self { underlines: excerpt.underlines.iter().map(place).collect(), files }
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
    fn new(file: &excerpt::File) -> Self {
        let (mut text, mut lines) = (String::new(), Vec::new());
        for Line { text: bytes, number, is_cut_before, is_cut_after } in &file.lines {
            lines.push((text.len(), *number));
            text += if *is_cut_before { CUT_BEFORE } else { "" };
            text += &printable(bytes);
            text += if *is_cut_after { " …\n" } else { "\n" };
        }
        Self { name: printable(file.name.as_bytes()), text, lines }
    }
}

impl<'e> Files<'e> for Page {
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
