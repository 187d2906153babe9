//! Prints diagnostics in the form that `--message-format` chose.

use std::env;
use std::io::{self, IsTerminal, Write};

use rcfe::{Diagnostic, Severity, Unchecked};

use crate::arguments::Invocation;
use crate::failure::{Failure, printable, to_stderr};
use crate::{json, sarif, to_stdout};

/// The form for people shows only the first few of a longer run of one warning.
const LONGEST_RUN: usize = 10;
const SHOWN_OF_RUN: usize = 5;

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

    pub fn print(
        &mut self,
        diagnostics: &[&Diagnostic],
        unchecked: &[Unchecked],
    ) -> Result<(), Failure> {
        let is_same_warning = |a: &&Diagnostic, b: &&Diagnostic| {
            a.severity == Severity::Warning && (a.severity, a.warning) == (b.severity, b.warning)
        };
        for run in diagnostics.chunk_by(is_same_warning) {
            let is_folded = matches!(self, Self::Human { .. }) && run.len() > LONGEST_RUN;
            let (shown, folded) = run.split_at(if is_folded { SHOWN_OF_RUN } else { run.len() });
            shown.iter().try_for_each(|diagnostic| self.print_one(diagnostic))?;
            if let Some(last) = folded.last() {
                let until = last.place.as_ref().map_or(String::new(), |it| format!(", up to {it}"));
                let name = last.warning.map_or(String::new(), |name| format!(" [-W{name}]"));
                let line = format!("note: {} more of this warning{until}{name}", folded.len());
                to_stderr(format_args!(
                    "{}\n  = help: `--message-format=short` lists them all\n\n",
                    printable(&line)
                ));
            }
        }
        for program in unchecked {
            match self {
                Self::Sarif(log) => log.add_unchecked(program),
                _ => to_stderr(format_args!("{program}\n")),
            }
        }
        Ok(())
    }

    fn print_one(&mut self, diagnostic: &Diagnostic) -> Result<(), Failure> {
        match self {
            Self::Human { is_colored: true } => to_stderr(diagnostic.colored()),
            Self::Human { is_colored: false } => to_stderr(diagnostic),
            Self::Short => to_stderr(format_args!("{}\n", diagnostic.short())),
            Self::Json => to_stdout(|out| writeln!(out, "{}", json::line(diagnostic)))?,
            Self::Sarif(log) => log.add(diagnostic),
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

    pub fn finish(self, invocation: &Invocation) -> Result<(), Failure> {
        if let Self::Sarif(mut log) = self {
            invocation.warnings.borrow().iter().for_each(|warning| log.add_warning(warning));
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
