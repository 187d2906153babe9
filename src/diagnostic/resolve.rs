//! Turns a diagnostic's locations into places in files, following macros and includes.

use std::iter;
use std::ops::Range;

use rcfe_base::diagnostics::{self as raw, EditPlace};
use rcfe_base::{FileId, Location, Position, Severity, SourceMap, Span, Symbols};
use rcfe_platform::Language;

use super::excerpt::{Excerpt, Mark};
use super::{Diagnostic, Edit, Label, Place};
use crate::host::Origin;

/// A longer chain of macros shows only its two ends.
const MOST_MACROS_SHOWN: usize = 4;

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
    /// For a unit that is written in a host file's literals: how, and that file.
    pub(crate) host: Option<(&'r Origin, FileId)>,
}

impl<'a> Resolver<'_, 'a> {
    pub(crate) fn resolve(&self, raw: raw::Diagnostic) -> Diagnostic {
        let mut raw = raw.into_contents();
        let named = self.stretch(raw.location.into()).map(|token| match raw.is_after_token {
            true => Stretch { bytes: token.bytes.end..token.bytes.end, ..token },
            false => token,
        });
        let mut marks = Vec::new();
        if let Some(named) = &named {
            let line = |offset| self.sources.file(named.file).line_index(offset);
            let is_on_named_line = |Stretch { file, bytes }: &Stretch| {
                *file == named.file
                    && (bytes.contains(&named.bytes.start)
                        || (line(bytes.start)..=line(bytes.end)).contains(&line(named.bytes.start)))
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
        let edits = self.edits(raw.edits);
        let place =
            named.as_ref().map(|named| (named.file, self.place(named.file, named.bytes.start)));
        let excerpt = Excerpt::new(&marks, self);
        let labels = marks.into_iter().map(|mark| self.label(mark, place.as_ref())).collect();
        let mut diagnostic = Diagnostic {
            severity: raw.severity,
            message: raw.text,
            warning: raw.message.warning,
            place: place.map(|it| it.1),
            included_from: named.map_or(Vec::new(), |named| self.trace_includes(named.file)),
            notes: raw.notes,
            help: raw.help,
            edits: edits.unwrap_or_default(),
            profiles: Vec::new(),
            variants: Vec::new(),
            is_conditional: false,
            row: raw.message.row,
            excerpt,
            labels,
        };
        if self.language.is_opencl()
            && diagnostic.severity == Severity::Error
            && let Some(Stretch { file, bytes }) =
                self.token(self.sources.spelling_location(raw.location))
            && let Ok(name) = str::from_utf8(
                &self.sources.file(file).text[bytes.start as usize..bytes.end as usize],
            )
        {
            diagnostic.advise_on(name);
        }
        diagnostic
    }

    /// Where a byte is after `#line`, and the text before it on its line.
    pub(super) fn position(&self, id: FileId, offset: u32) -> (Position<'a>, &'a [u8]) {
        let file = self.sources.file(id);
        let position = file.position(offset);
        (position, &file.text[(offset + 1 - position.column) as usize..offset as usize])
    }

    fn place(&self, id: FileId, offset: u32) -> Place {
        let (position, before) = self.position(id, offset);
        Place::new(position.file, position.line, before, offset)
    }

    /// As [`Self::place`], but whatever `#line` says.
    fn real_place(&self, id: FileId, offset: u32) -> Place {
        let file = self.sources.file(id);
        Place {
            file: file.name.into(),
            line: file.line_index(offset) as u32 + 1,
            ..self.place(id, offset)
        }
    }

    /// Most labels start at the diagnostic's own place, which is `known`.
    fn label(&self, mark: Mark, known: Option<&(FileId, Place)>) -> Label {
        let Mark { stretch: Stretch { file, bytes }, message, is_primary, .. } = mark;
        let [start, end] = [bytes.start, bytes.end].map(|offset| match known {
            Some((id, place)) if (*id, place.offset) == (file, offset) => place.clone(),
            _ => self.place(file, offset),
        });
        Label { start, end, message, is_primary }
    }

    /// The bytes of a token that is not in a macro.
    fn token(&self, location: Location) -> Option<Stretch> {
        let (file, start) = self.sources.file_offset(location)?;
        let text = self.sources.file(file).text;
        let start = start.min(text.len() as u32);
        let length = rcfe_lexer::token_length(&text[start as usize..], self.language);
        let bytes = start..start + length as u32;
        Some(match self.host.filter(|_| file == FileId::MAIN) {
            Some((origin, host)) => Stretch { file: host, bytes: origin.place(bytes) },
            None => Stretch { file, bytes },
        })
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
        if last == span.first {
            return Some(first);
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
            self.token(self.sources.written_location(directive))
        };
        iter::successors(includer(file), |directive| includer(directive.file))
            .map(|directive| self.place(directive.file, directive.bytes.start))
            .collect()
    }

    /// The macro parameters that a token was written for; `None` if it is from a macro's body.
    fn parameters_of(&self, mut location: Location) -> Option<Vec<Span>> {
        let mut parameters = Vec::new();
        while let Some((expansion, offset)) = self.sources.expansion(location) {
            parameters.push(expansion.name.is_none().then_some(expansion.site)?);
            location = expansion.spelling.advance(offset);
        }
        Some(parameters)
    }

    /// `None` unless all are outside macros or in one argument. A change in a macro's body would
    /// reach its other uses, and brackets that open in one argument can't close outside it.
    fn edits(&self, edits: Vec<raw::Edit>) -> Option<Vec<Edit>> {
        let mut ends = edits.iter().map(|it| it.place.span()).flat_map(|it| [it.first, it.last]);
        let parameters = self.parameters_of(ends.next()?)?;
        ends.all(|end| self.parameters_of(end).as_ref() == Some(&parameters)).then_some(())?;
        edits.into_iter().map(|edit| self.edit(edit)).collect()
    }

    fn edit(&self, edit: raw::Edit) -> Option<Edit> {
        let Stretch { file, bytes } = self.stretch(edit.place.span())?;
        let (start, end) = match edit.place {
            EditPlace::Before(_) => (bytes.start, bytes.start),
            EditPlace::After(_) => (bytes.end, bytes.end),
            EditPlace::Replace(_) => (bytes.start, bytes.end),
            // A host's own escapes would shift the offsets.
            EditPlace::Inside { .. } if self.host.is_some_and(|(_, host)| host == file) => {
                return None;
            }
            EditPlace::Inside { start, end, .. } => (bytes.start + start, bytes.start + end),
        };
        let replacement = match self.host.filter(|&(_, host)| host == file) {
            Some((origin, _)) => origin.quote(start as usize..end as usize, &edit.text)?,
            None => edit.text,
        };
        Some(Edit {
            start: self.real_place(file, start),
            end: self.real_place(file, end),
            replacement,
        })
    }
}
