//! One reported problem, with its places still as locations.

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

#[derive(Clone, Debug)]
#[must_use = "pass it to `Session::report`"]
pub struct Diagnostic {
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

impl Diagnostic {
    pub(super) fn new(message: &'static Message, span: Span, text: String) -> Self {
        Self {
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
        }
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
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.primary.text = text.into();
        self
    }

    /// Underlines another place. One that is written nowhere is left out.
    pub fn also(mut self, span: impl Into<Span>, text: impl Into<String>) -> Self {
        let span = span.into();
        if !span.first.is_none() {
            self.secondary.push(Label { span, text: text.into() });
        }
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Says the way out.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    pub fn edit(mut self, place: EditPlace, text: impl Into<String>) -> Self {
        self.edits.push(Edit { place, text: text.into() });
        self
    }

    /// Offers `meant` in place of the underlined name, and withdraws any earlier guess.
    pub fn suggest(&mut self, meant: &str) {
        self.help = Some(format!("did you mean `{meant}`?"));
        self.edits =
            vec![Edit { place: EditPlace::Replace(self.primary.span), text: meant.into() }];
    }

    /// Says that the underlined name is unknown, and which of the known ones is nearest.
    pub fn misspelling_of(mut self, nearest: Option<&str>) -> Self {
        self.is_misspelling = true;
        nearest.inspect(|meant| self.suggest(meant));
        self
    }

    /// Cuts the middle out of texts that quote a machine-made name or type.
    pub(super) fn shorten(&mut self) {
        const KEPT_AT_EACH_END: usize = 1000;
        let labels = self.secondary.iter_mut().map(|label| &mut label.text);
        let texts = [&mut self.text, &mut self.primary.text].into_iter().chain(labels);
        for text in texts.chain(&mut self.notes).chain(&mut self.help) {
            if text.len() > 3 * KEPT_AT_EACH_END {
                let head = &text[..text.floor_char_boundary(KEPT_AT_EACH_END)];
                let tail = &text[text.ceil_char_boundary(text.len() - KEPT_AT_EACH_END)..];
                *text = format!("{head}…{tail}");
            }
        }
    }
}
