//! Turns a diagnostic's locations into places in files, following macros and includes.

use std::iter;
use std::ops::Range;

use rcfe_base::diagnostics::{self as raw, EditPlace};
use rcfe_base::{FileId, Location, SourceMap, Span, Symbols};
use rcfe_platform::Language;

use super::excerpt::{Excerpt, Mark};
use super::{Diagnostic, Edit, Label, Place};

/// A longer chain of macros shows only its two ends.
const MOST_MACROS_SHOWN: usize = 4;

/// Beyond this column, counting characters for each diagnostic would take quadratic time.
const LONGEST_COUNTED_LINE: usize = 1 << 14;

/// Bytes of one file.
#[derive(Clone)]
pub(super) struct Stretch {
    pub(super) file: FileId,
    pub(super) bytes: Range<u32>,
}

pub(crate) struct Resolver<'r, 'a> {
    pub(crate) sources: &'r SourceMap<'a>,
    pub(crate) symbols: &'r Symbols<'a>,
    pub(crate) language: &'r Language,
}

impl Resolver<'_, '_> {
    pub(crate) fn resolve(&self, mut raw: raw::Diagnostic) -> Diagnostic {
        let named = self.stretch(raw.location.into()).map(|token| match raw.is_after_token {
            true => Stretch { bytes: token.bytes.end..token.bytes.end, ..token },
            false => token,
        });
        let mut marks = Vec::new();
        if let Some(named) = &named {
            let line = |offset| self.sources.file(named.file).line_index(offset);
            let is_on_named_line = |Stretch { file, bytes }: &Stretch| {
                *file == named.file
                    && (line(bytes.start)..=line(bytes.end)).contains(&line(named.bytes.start))
            };
            let whole = self.stretch(raw.primary.span).filter(|_| !raw.is_after_token);
            marks.push(Mark {
                stretch: whole.filter(is_on_named_line).unwrap_or_else(|| named.clone()),
                anchor: named.bytes.start,
                message: raw.primary.text,
                is_primary: true,
            });
        }
        let others = raw.secondary.into_iter();
        marks
            .extend(others.filter_map(|it| Some(Mark::secondary(self.stretch(it.span)?, it.text))));
        self.trace_macros(raw.location, &mut marks, &mut raw.notes);
        let edits: Option<_> = raw.edits.into_iter().map(|edit| self.edit(edit)).collect();
        Diagnostic {
            severity: raw.severity,
            message: raw.text,
            warning: raw.message.warning,
            place: named.as_ref().map(|named| self.place(named.file, named.bytes.start)),
            included_from: named.map_or(Vec::new(), |named| self.trace_includes(named.file)),
            notes: raw.notes,
            help: raw.help,
            edits: edits.unwrap_or_default(),
            profiles: Vec::new(),
            excerpt: Excerpt::new(&marks, self),
            labels: marks.into_iter().map(|mark| self.label(mark)).collect(),
        }
    }

    pub(super) fn place(&self, id: FileId, offset: u32) -> Place {
        let file = self.sources.file(id);
        let position = self.sources.position(file.start.advance(offset));
        let position = position.expect("a place in a file has a position");
        let line_start = file.line_starts()[file.line_index(offset)];
        let before = &file.text[line_start as usize..offset as usize];
        // No editor counts a byte order mark as a column.
        let before = before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before);
        let units = match before.len() {
            ..LONGEST_COUNTED_LINE => String::from_utf8_lossy(before).encode_utf16().count(),
            bytes => bytes,
        };
        Place {
            file: position.file.into(),
            line: position.line,
            column: before.len() as u32 + 1,
            utf16_column: units as u32 + 1,
            offset,
        }
    }

    fn label(&self, Mark { stretch, message, is_primary, .. }: Mark) -> Label {
        let (start, end) = self.ends(&stretch);
        Label { start, end, message, is_primary }
    }

    fn ends(&self, stretch: &Stretch) -> (Place, Place) {
        (self.place(stretch.file, stretch.bytes.start), self.place(stretch.file, stretch.bytes.end))
    }

    /// The bytes of a token that is not in a macro.
    fn token(&self, location: Location) -> Option<Stretch> {
        let (file, start) = self.sources.file_offset(location)?;
        let text = self.sources.file(file).text;
        let start = start.min(text.len() as u32);
        let length = rcfe_lexer::token_length(&text[start as usize..], self.language);
        Some(Stretch { file, bytes: start..start + length as u32 })
    }

    /// The source that the user wrote for `span`: a macro's whole use stands for its body.
    fn stretch(&self, span: Span) -> Option<Stretch> {
        let first = self.token(self.sources.written_location(span.first))?;
        let mut last = span.last;
        while let Some((expansion, offset)) = self.sources.expansion(last) {
            last = match expansion.name {
                Some(_) => expansion.site.last,
                None => expansion.spelling.advance(offset),
            };
        }
        let follows = |last: &Stretch| last.file == first.file && last.bytes.end > first.bytes.end;
        let end = self.token(last).filter(follows).map_or(first.bytes.end, |last| last.bytes.end);
        Some(Stretch { bytes: first.bytes.start..end, ..first })
    }

    /// Marks the token in the definition of each macro whose body produced it.
    fn trace_macros(&self, mut location: Location, marks: &mut Vec<Mark>, notes: &mut Vec<String>) {
        let mut steps = Vec::new();
        while let Some((expansion, offset)) = self.sources.expansion(location) {
            location = expansion.spelling.advance(offset);
            if let Some(name) = expansion.name {
                steps.push((name, location));
                location = expansion.site.first;
            }
        }
        if steps.len() > MOST_MACROS_SHOWN {
            let hidden = steps.drain(MOST_MACROS_SHOWN / 2..steps.len() - MOST_MACROS_SHOWN / 2);
            notes.push(format!("the expansion passes through {} more macros", hidden.count()));
        }
        for (name, location) in steps.into_iter().rev() {
            let name = self.symbols.name(name);
            let Some(token) = self.token(self.sources.spelling_location(location)) else {
                continue;
            };
            match self.sources.file(token.file).name {
                file if file.starts_with('<') && file.ends_with('>') && file != "<stdin>" => {
                    notes.push(format!("in the expansion of `{name}`, from {file}"));
                }
                _ => marks.push(Mark::secondary(token, format!("in the expansion of `{name}`"))),
            }
        }
    }

    fn trace_includes(&self, file: FileId) -> Vec<Place> {
        let includer = |file| {
            let directive = self.sources.file(file).included_at;
            self.sources.file_offset(self.sources.written_location(directive))
        };
        iter::successors(includer(file), |&(file, _)| includer(file))
            .map(|(file, offset)| self.place(file, offset))
            .collect()
    }

    /// `None` inside a macro's body, where a change would reach its other uses.
    fn edit(&self, edit: raw::Edit) -> Option<Edit> {
        let span = match edit.place {
            EditPlace::Before(token) | EditPlace::After(token) => token.into(),
            EditPlace::Replace(span) => span,
        };
        let is_written =
            |at| self.sources.written_location(at) == self.sources.spelling_location(at);
        if !is_written(span.first) || !is_written(span.last) {
            return None;
        }
        let (start, end) = self.ends(&self.stretch(span)?);
        let (start, end) = match edit.place {
            EditPlace::Before(_) => (start.clone(), start),
            EditPlace::After(_) => (end.clone(), end),
            EditPlace::Replace(_) => (start, end),
        };
        Some(Edit { start, end, replacement: edit.text })
    }
}
