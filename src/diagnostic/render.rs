//! The forms of a diagnostic that people read.

use std::fmt;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};
use rcfe_base::Severity;

use super::page::Page;
use super::{Diagnostic, Place, printable};

/// A longer chain of includes shows only its two ends.
const MOST_INCLUDES_SHOWN: usize = 6;

const MOST_VARIANTS_SHOWN: usize = 4;

impl Diagnostic {
    /// Clang's one-line form: `file:line:column: warning: text [-Wname]`.
    pub fn short(&self) -> impl fmt::Display {
        fmt::from_fn(|formatter| {
            let place = self.place.as_ref().map_or("rcfe".into(), ToString::to_string);
            let severity = if self.severity == Severity::Error { "error" } else { "warning" };
            write!(formatter, "{}: {severity}: {}", printable(place.as_bytes()), self.heading())
        })
    }

    /// The form that `Display` gives, with a terminal's colours.
    pub fn colored(&self) -> impl fmt::Display {
        fmt::from_fn(|formatter| self.render(Buffer::ansi(), formatter))
    }

    fn heading(&self) -> String {
        let mut message = printable(self.message.as_bytes());
        if !self.profiles.is_empty() {
            message += &format!(" [{}]", printable(self.profiles.join(", ").as_bytes()));
        }
        if !self.variants.is_empty() {
            let (shown, rest) =
                self.variants.split_at(self.variants.len().min(MOST_VARIANTS_SHOWN));
            let more =
                if rest.is_empty() { String::new() } else { format!("; and {} more", rest.len()) };
            message += &format!(" [{}{more}]", printable(shown.join("; ").as_bytes()));
        }
        match self.warning {
            Some(name) => format!("{message} [-W{name}]"),
            None => message,
        }
    }

    fn footnotes(&self) -> Vec<String> {
        let includes = self.included_from.iter();
        let step = |place: &Place| {
            format!("included from {}:{}", printable(place.file.as_bytes()), place.line)
        };
        let mut includes: Vec<_> = includes.map(step).collect();
        if includes.len() > MOST_INCLUDES_SHOWN {
            let hidden = MOST_INCLUDES_SHOWN / 2..includes.len() - MOST_INCLUDES_SHOWN / 2;
            includes.splice(hidden.clone(), [format!("… through {} more files", hidden.len())]);
        }
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let help = self.help.iter().map(|help| format!("help: {help}"));
        let by_line = |note: String| {
            note.lines().map(|line| printable(line.as_bytes())).collect::<Vec<_>>().join("\n")
        };
        includes.into_iter().chain(notes).chain(help).map(by_line).collect()
    }

    fn render(&self, mut buffer: Buffer, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = match self.severity {
            Severity::Warning => codespan::Severity::Warning,
            _ => codespan::Severity::Error,
        };
        let page = Page::new(&self.excerpt);
        let diagnostic = codespan::Diagnostic::new(severity)
            .with_message(self.heading())
            .with_labels(page.labels(&self.labels))
            .with_notes(self.footnotes());
        term::emit_to_write_style(&mut buffer, &Config::default(), &page, &diagnostic)
            .map_err(|_| fmt::Error)?;
        formatter.write_str(&String::from_utf8_lossy(buffer.as_slice()))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.render(Buffer::no_color(), formatter)
    }
}
