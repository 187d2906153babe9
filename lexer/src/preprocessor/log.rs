//! What the preprocessor did, kept only for the source index and for `-dD`.

use rcfe_base::{Location, Span, Symbol};

use super::Preprocessor;
use super::definition::Form;
use crate::Token;

#[derive(Debug, Default)]
pub struct PreprocessorLog<'a> {
    /// What the parser was given.
    pub tokens: Vec<Token>,
    /// Every definition. The other lists name them by their position here.
    pub macros: Vec<LoggedMacro<'a>>,
    /// Each replaced macro, from its name to its `)`.
    pub expansions: Vec<(u32, Span)>,
    pub mentions: Vec<MacroMention>,
    pub includes: Vec<LoggedInclude<'a>>,
    /// From the end of the directive before each skipped group to the name of the one after it.
    pub skipped: Vec<Span>,
    /// The names of the predefined macros, used or not.
    pub predefined: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct LoggedMacro<'a> {
    pub name: Symbol,
    /// None for a computed macro, such as `__LINE__`.
    pub location: Location,
    /// `None` for an object-like macro.
    pub parameters: Option<&'a [Symbol]>,
    pub is_variadic: bool,
    pub body: &'a [u8],
    pub body_start: Location,
}

/// A macro's name in a directive.
#[derive(Clone, Copy, Debug)]
pub struct MacroMention {
    pub kind: MentionKind,
    pub name: Symbol,
    pub location: Location,
    /// The definition that the name has there.
    pub definition: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MentionKind {
    Define,
    Undefine,
    /// `#ifdef`, `defined`, or an undefined name in a condition.
    Test,
}

#[derive(Clone, Debug)]
pub struct LoggedInclude<'a> {
    /// Without its quotes or brackets.
    pub name: String,
    pub location: Location,
    /// The path at which it was found.
    pub path: Option<&'a str>,
}

impl<'a> Preprocessor<'_, 'a> {
    pub fn take_log(&mut self) -> Option<PreprocessorLog<'a>> {
        let macros = self.macros.definitions.iter().map(|definition| LoggedMacro {
            name: definition.name,
            location: definition.location,
            parameters: matches!(definition.form, Form::Function | Form::Variadic)
                .then_some(definition.parameters),
            is_variadic: definition.form == Form::Variadic,
            body: definition.text,
            body_start: definition.start,
        });
        let log = *self.log.take()?;
        Some(PreprocessorLog {
            macros: macros.collect(),
            predefined: self.predefined_names(),
            ..log
        })
    }

    #[inline]
    pub(super) fn log_mention(&mut self, kind: MentionKind, name: Symbol, location: Location) {
        if self.log.is_some() {
            self.push_mention(kind, name, location);
        }
    }

    #[cold]
    fn push_mention(&mut self, kind: MentionKind, name: Symbol, location: Location) {
        let definition = self.binding(name).index().map(|index| index as u32);
        if let Some(log) = &mut self.log {
            log.mentions.push(MacroMention { kind, name, location, definition });
        }
    }

    #[inline]
    pub(super) fn log_expansion(&mut self, definition: usize, site: Span) {
        if let Some(log) = &mut self.log {
            std::hint::cold_path();
            log.expansions.push((definition as u32, site));
        }
    }

    #[inline]
    pub(super) fn log_skipped(&mut self, from: Location, to: Location) {
        if let Some(log) = &mut self.log {
            log.skipped.push(Span::new(from, to));
        }
    }
}
