//! What stops a command before it has a verdict.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::Outcome;

/// Bad usage, an unreadable input or an unwritable output, in one line.
#[derive(Clone)]
pub struct Failure(pub String);

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    pub fn unreadable(path: &Path, reason: impl Display) -> Self {
        Self(format!("cannot read `{}`: {reason}", path.display()))
    }

    pub fn print(&self) -> Outcome {
        to_stderr(format_args!("rcfe: error: {}\n", printable(&self.0)));
        Outcome::Failed
    }
}

impl From<rcfe::OptionsError> for Failure {
    fn from(error: rcfe::OptionsError) -> Self {
        Self::new(error)
    }
}

/// Writes `text` in one piece. If standard error is closed, there is nobody left to tell.
pub fn to_stderr(text: impl Display) {
    _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Text that can't steer a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let is_unsafe = |it: char| {
        it.is_control() || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_unsafe, "\u{fffd}")
}
