//! The rows of the message tables.

use std::fmt::{Display, Write};

use super::Diagnostic;
use crate::Span;

/// How serious a message is before flags and pragmas have their say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// An error after which nothing more is reported: a missing header, or a limit.
    Fatal,
    Error,
    /// A warning that is an error unless `-Wno-error=` or `-Wno-` names it.
    DefaultError,
    Warning,
    /// A warning about rcfe and not about the code, which plain `-Werror` leaves a warning.
    Notice,
    /// A warning about an extension; `-pedantic-errors` makes it an error.
    Extension,
    /// As `Extension`, but silent without `-pedantic`.
    Pedantic,
    /// A warning that a flag or a pragma must turn on.
    Off,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Message {
    pub level: Level,
    /// The name after `-W`; clang's, where it has one.
    pub warning: Option<&'static str>,
    /// The crate and the name of the row. An error's public code is made of them, so they must stay.
    pub row: &'static str,
    /// Each `{}` stands for the next argument.
    pub text: &'static str,
}

impl Message {
    /// An instance of a message without arguments, underlining `span` and placed at its start.
    #[cold]
    #[inline(never)]
    pub fn at(&'static self, span: impl Into<Span>) -> Diagnostic {
        self.with(span, &[])
    }

    /// As [`Message::at`], with an argument for each `{}`.
    #[cold]
    #[inline(never)]
    pub fn with(&'static self, span: impl Into<Span>, arguments: &[&dyn Display]) -> Diagnostic {
        Diagnostic::new(self, span.into(), self.filled(arguments))
    }

    #[inline(never)]
    fn filled(&self, arguments: &[&dyn Display]) -> String {
        let mut text = String::with_capacity(self.text.len() + 16 * arguments.len());
        // A search for one character starts much sooner than one for a string.
        let (mut pieces, mut holes) = (self.text.split('{'), 0);
        text.extend(pieces.next());
        for piece in pieces {
            let Some(rest) = piece.strip_prefix('}') else {
                text.extend(["{", piece]);
                continue;
            };
            if let Some(argument) = arguments.get(holes) {
                write!(text, "{argument}").expect("writing to a string cannot fail");
            }
            text.push_str(rest);
            holes += 1;
        }
        debug_assert_eq!(holes, arguments.len(), "{}", self.text);
        text
    }
}

/// Declares a table of messages, a row each: `NAME: Level("warning-name") "text with {}";`.
#[macro_export]
macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident: $level:ident $(($warning:literal))? $text:literal;)*) => {$(
        $(#[$doc])*
        pub(crate) static $name: $crate::Message = $crate::Message {
            level: $crate::diagnostics::Level::$level,
            warning: [$(Some($warning),)? None][0],
            row: concat!(env!("CARGO_PKG_NAME"), " ", stringify!($name)),
            text: $text,
        };
    )*};
}
