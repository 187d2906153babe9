//! What bindings leave out, and why.

use std::fmt;

use rcfe_base::{Location, SourceMap};

/// An item that is left out of bindings, or is only storage in them. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omission {
    /// Where the item is declared, as `file:line:column`.
    pub place: String,
    /// Which item it is, and the reason.
    pub message: String,
}

impl Omission {
    pub(crate) fn new(sources: &SourceMap<'_>, location: Location, message: &str) -> Self {
        let place = sources
            .position(location)
            .map(|it| format!("{}:{}:{}", printable(it.file), it.line, it.column));
        Self { place: place.unwrap_or_default(), message: printable(message) }
    }

    pub(crate) fn long_macro(sources: &SourceMap<'_>, location: Location, name: &str) -> Self {
        let message =
            format!("`{name}` is left out: its expansion passes the limits on tokens or nesting");
        Self::new(sources, location, &message)
    }
}

/// Escapes what could end a line, move a terminal's cursor or reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            ' '..='~' => printable.push(character),
            _ => printable.extend(character.escape_debug()),
        }
    }
    printable
}

impl fmt::Display for Omission {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.message)
    }
}
