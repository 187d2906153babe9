//! One reported problem, with its places still as locations.

use std::ops::{Deref, DerefMut};

use super::Message;
use crate::{Location, Span, Symbol};

/// Whether a diagnostic fails the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The code is accepted.
    Warning,
    /// The code is rejected.
    Error,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub enum EditPlace {
    Before(Location),
    After(Location),
    Replace(Span),
    /// Replaces these bytes of one token, as it is written.
    Inside {
        token: Location,
        start: u32,
        end: u32,
    },
}

impl EditPlace {
    /// The tokens that it touches.
    pub fn span(self) -> Span {
        match self {
            Self::Before(token) | Self::After(token) | Self::Inside { token, .. } => token.into(),
            Self::Replace(span) => span,
        }
    }
}

/// A change to the source that would mend the problem.
#[derive(Clone, Debug)]
pub struct Edit {
    pub place: EditPlace,
    pub text: String,
}

/// A macro's name, and where it is defined.
pub type DefinedMacro = (Symbol, Location);

/// It is one pointer, and its builders are never inlined. So the rules that may report, which is
/// most code that runs, stay small and need small frames.
#[derive(Clone, Debug)]
#[must_use = "pass it to `Session::report`"]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone, Debug)]
pub struct Contents {
    pub message: &'static Message,
    pub severity: Severity,
    pub text: String,
    /// The token that the one-line form names.
    pub location: Location,
    /// The place is the end of that token, as for a missing `;`.
    pub is_after_token: bool,
    pub primary: Label,
    pub secondary: Vec<Label>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    pub edits: Vec<Edit>,
    /// The missing feature that an error is due to. Only the first with each cause is shown.
    pub cause: Option<&'static str>,
    /// The token is a name that nothing declares, and its help is at most a guess at the spelling.
    pub is_misspelling: bool,
}

impl Deref for Diagnostic {
    type Target = Contents;

    #[inline]
    fn deref(&self) -> &Contents {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    #[inline]
    fn deref_mut(&mut self) -> &mut Contents {
        &mut self.0
    }
}

impl Diagnostic {
    pub(super) fn new(message: &'static Message, span: Span, text: String) -> Self {
        Self(Box::new(Contents {
            message,
            severity: Severity::Error,
            text,
            location: span.first,
            is_after_token: false,
            primary: Label { span, text: String::new() },
            secondary: Vec::new(),
            notes: Vec::new(),
            help: None,
            edits: Vec::new(),
            cause: None,
            is_misspelling: false,
        }))
    }

    pub fn into_contents(self) -> Contents {
        *self.0
    }

    /// Names `location`, such as an operator, instead of the start of the underlined span.
    pub fn placed_at(mut self, location: Location) -> Self {
        self.location = location;
        self
    }

    /// Points just past the token instead of at it.
    pub fn after_token(mut self) -> Self {
        self.is_after_token = true;
        self
    }

    /// Puts words under the underlined span.
    #[cold]
    #[inline(never)]
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.primary.text = text.into();
        self
    }

    /// Underlines another place. One that is written nowhere is left out.
    #[cold]
    #[inline(never)]
    pub fn also(mut self, span: impl Into<Span>, text: impl Into<String>) -> Self {
        let span = span.into();
        if !span.first.is_none() {
            self.secondary.push(Label { span, text: text.into() });
        }
        self
    }

    #[cold]
    #[inline(never)]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Says the way out.
    #[cold]
    #[inline(never)]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    #[cold]
    #[inline(never)]
    pub fn edit(mut self, place: EditPlace, text: impl Into<String>) -> Self {
        self.edits.push(Edit { place, text: text.into() });
        self
    }

    /// Offers `meant` in place of the underlined name, and withdraws any earlier guess.
    #[cold]
    #[inline(never)]
    pub fn suggest(&mut self, meant: &str) {
        self.help = Some(format!("did you mean `{meant}`?"));
        self.edits =
            vec![Edit { place: EditPlace::Replace(self.primary.span), text: meant.into() }];
    }

    /// Says that the underlined name is unknown, and which of the known ones is nearest.
    #[cold]
    #[inline(never)]
    pub fn misspelling_of(mut self, nearest: Option<&str>) -> Self {
        self.is_misspelling = true;
        nearest.inspect(|meant| self.suggest(meant));
        self
    }

    /// Cuts the middle out of texts that quote a machine-made name or type.
    pub(super) fn shorten(&mut self) {
        const KEPT_AT_EACH_END: usize = 1000;
        let Contents { text, primary, secondary, notes, help, .. } = &mut **self;
        let labels = secondary.iter_mut().map(|label| &mut label.text);
        for text in [text, &mut primary.text].into_iter().chain(labels).chain(notes).chain(help) {
            if text.len() > 3 * KEPT_AT_EACH_END {
                let head = &text[..text.floor_char_boundary(KEPT_AT_EACH_END)];
                let tail = &text[text.ceil_char_boundary(text.len() - KEPT_AT_EACH_END)..];
                *text = format!("{head}…{tail}");
            }
        }
    }
}
