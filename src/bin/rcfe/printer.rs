//! Prints diagnostics in the form that `--message-format` chose.

use std::env;
use std::io::{self, IsTerminal, Write};

use rcfe::Diagnostic;

use crate::arguments::Invocation;
use crate::failure::{Failure, to_stderr};
use crate::{json, sarif, to_stdout};

pub enum Printer {
    Human {
        is_colored: bool,
    },
    Short,
    Json,
    /// One document for the whole run, so it is printed at the end.
    Sarif(sarif::Log),
}

impl Printer {
    pub fn new(invocation: &Invocation) -> Self {
        match invocation.value("message-format") {
            Some("short") => Self::Short,
            Some("json") => Self::Json,
            Some("sarif") => Self::Sarif(sarif::Log::default()),
            _ => Self::Human { is_colored: wants_color(invocation.value("color")) },
        }
    }

    pub fn print(&mut self, diagnostics: &[Diagnostic]) -> Result<(), Failure> {
        for diagnostic in diagnostics {
            match self {
                Self::Human { is_colored: true } => to_stderr(diagnostic.colored()),
                Self::Human { is_colored: false } => to_stderr(diagnostic),
                Self::Short => to_stderr(format_args!("{}\n", diagnostic.short())),
                Self::Json => _ = to_stdout(|out| writeln!(out, "{}", json::line(diagnostic)))?,
                Self::Sarif(log) => log.add(diagnostic),
            }
        }
        Ok(())
    }

    /// Reports an input that could not be checked, in a run that goes on.
    pub fn print_failure(&mut self, failure: &Failure) {
        failure.print();
        if let Self::Sarif(log) = self {
            log.add_failure(&failure.0);
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        if let Self::Sarif(log) = self {
            to_stdout(|output| writeln!(output, "{:#}", log.into_document()))?;
        }
        Ok(())
    }
}

fn wants_color(choice: Option<&str>) -> bool {
    match choice {
        Some("always") => true,
        Some("never") => false,
        _ => {
            io::stderr().is_terminal()
                && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
        }
    }
}
