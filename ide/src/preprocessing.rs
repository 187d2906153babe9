//! Macros, includes and skipped groups.

use std::collections::BTreeMap;

use rcfe_base::Span;

use crate::{EntityId, Extent, FileId, Index};

/// A macro's definition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Macro<'a> {
    /// The parameters, with `__VA_ARGS__` for a bare `...`; `None` for an object-like macro.
    pub parameters: Option<Vec<&'a str>>,
    /// Whether the last parameter takes any number of arguments.
    pub is_variadic: bool,
    /// The rest of the directive, comments included.
    pub body: Extent,
}

/// A macro that is replaced where it is written, in running text or in another macro's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MacroUse {
    /// The macro.
    pub entity: EntityId,
    /// From its name to its `)`.
    pub extent: Extent,
    /// The same in the inclusion where it happened.
    pub(crate) span: Span,
}

/// An `#include`, `#include_next` or `#import`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Include<'u> {
    /// The header's name, without quotes or brackets.
    pub name: &'u str,
    /// The name with its quotes or brackets, or the macro that gives it.
    pub extent: Extent,
    /// The header, even if a guard kept it from being read again; `None` if it is missing.
    pub file: Option<FileId>,
}

impl<'u, 'a> Index<'u, 'a> {
    /// The definition of an entity that is a macro. One that is computed, as `__LINE__` is, has none.
    pub fn macro_definition(self, entity: EntityId) -> Option<Macro<'a>> {
        let logged = self.recording.preprocessor.macros[self.entity(entity).logged_macro? as usize];
        let (file, start) = self.offset(logged.body_start)?;
        let names = |list: &[_]| list.iter().map(|&it| self.tree.symbols.name(it)).collect();
        Some(Macro {
            parameters: logged.parameters.map(names),
            is_variadic: logged.is_variadic,
            body: Extent { file, start, end: start + logged.body.trim_ascii_end().len() as u32 },
        })
    }

    /// The uses of macros, in the order of their replacement. Those inside other macros' bodies are
    /// only among the [`Index::occurrences`].
    pub fn macro_uses(self) -> impl Iterator<Item = MacroUse> {
        let sources = &self.tree.sources;
        self.recording.preprocessor.expansions.iter().filter_map(move |&(definition, site)| {
            let name = sources.written_location(site.first);
            (name == sources.spelling_location(site.first)).then_some(())?;
            let span = Some(sources.written_span(site)).filter(|span| span.first == name);
            let span = span.unwrap_or(name.into());
            let entity = self.names().of_macro[definition as usize]?;
            Some(MacroUse { entity, extent: self.extent(span)?, span })
        })
    }

    /// The tokens that a use became, with one space wherever there was any. Empty in a directive.
    pub fn expansion(self, used: MacroUse) -> String {
        let mut text = String::new();
        for token in self.expanded_tokens(used) {
            if !text.is_empty() && token.is_after_space() {
                text.push(' ');
            }
            text += &String::from_utf8_lossy(self.spelling(*token));
        }
        text
    }

    pub(crate) fn expanded_tokens(self, used: MacroUse) -> &'u [rcfe_lexer::Token] {
        let (sources, tokens) = (&self.tree.sources, &self.recording.preprocessor.tokens);
        let inside = used.span.first.raw()..=used.span.last.raw();
        let belongs = |token: &rcfe_lexer::Token| {
            token.location.is_in_macro()
                && inside.contains(&sources.written_location(token.location).raw())
        };
        let rest = &tokens[tokens.iter().position(belongs).unwrap_or(tokens.len())..];
        &rest[..rest.iter().take_while(|token| belongs(token)).count()]
    }

    pub(crate) fn spelling(self, token: rcfe_lexer::Token) -> &'a [u8] {
        token.symbol().map_or(token.punctuation().as_bytes(), |it| self.tree.symbols.bytes(it))
    }

    /// The includes that were carried out, in order.
    pub fn includes(self) -> impl Iterator<Item = Include<'u>> {
        self.recording.preprocessor.includes.iter().filter_map(move |logged| {
            let mut extent = self.extent(logged.location.into())?;
            if let [b'<', rest @ ..] = &self.file(extent.file).text[extent.start as usize..] {
                let length = rest.iter().position(|&byte| byte == b'>').map_or(1, |at| at + 2);
                extent.end = extent.start + length as u32;
            }
            let file = logged.path.and_then(|path| {
                // `#pragma once` may have kept it from being read by this path.
                let same = || Some(self.files().find(|(_, it)| it.name.ends_with(&logged.name))?.0);
                let known = self.recording.files.by_name.get(path).copied();
                known.or_else(|| self.find_file(path)).or_else(same)
            });
            Some(Include { name: &logged.name, extent, file })
        })
    }

    /// The whole lines of a file that conditions skip every time that it is read, in order. The
    /// directives around a group are not a part of it.
    pub fn skipped_groups(self, file: FileId) -> Vec<Extent> {
        let (text, lines) = (self.file(file).text, self.line_starts(file));
        let line_start = |line: u32| lines.get(line as usize).copied().unwrap_or(text.len() as u32);
        // How many more readings skip the text from each offset on.
        let mut changes = BTreeMap::<u32, isize>::new();
        for span in &self.recording.preprocessor.skipped {
            if let (Some((skipped, from)), Some((_, to))) =
                (self.offset(span.first), self.offset(span.last))
                && skipped == file
                && let start = line_start(self.line(file, from))
                && let end =
                    if to as usize == text.len() { to } else { line_start(self.line(file, to) - 1) }
                && start < end
            {
                *changes.entry(start).or_default() += 1;
                *changes.entry(end).or_default() -= 1;
            }
        }
        let (mut groups, mut count, mut open) = (Vec::new(), 0, None);
        for (offset, change) in changes {
            count += change;
            if count == self.file(file).inclusions.len() as isize {
                open.get_or_insert(offset);
            } else if let Some(start) = open.take() {
                groups.push(Extent { file, start, end: offset });
            }
        }
        groups
    }
}
