//! The `rcfe` command: a thin client of the library.

mod arguments;
mod bindings;
mod check;
mod dependencies;
mod explain;
mod failure;
mod fix;
mod heap;
#[cfg(target_os = "linux")]
mod huge_pages;
mod input;
mod json;
mod lsp;
mod plan;
mod portable;
mod printer;
mod progress;
mod sarif;
mod sized;
mod tally;

use std::io::{self, BufWriter, Stdout, Write};
use std::process::ExitCode;

use rcfe::{AstFormat, Report};

use arguments::Invocation;
use failure::Failure;
use printer::Printer;

/// How a command ended, from best to worst. The value is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Accepted = 0,
    Rejected = 1,
    /// Bad usage, or an input that can't be read.
    Failed = 2,
}

impl Outcome {
    fn of(report: &Report) -> Self {
        match (report.programs_checked(), report.has_errors()) {
            (0, _) => Self::Failed,
            (_, true) => Self::Rejected,
            (_, false) => Self::Accepted,
        }
    }
}

fn main() -> ExitCode {
    let invocation = Invocation::from_process();
    let outcome = match invocation.command.as_str() {
        "check" => check::run(&invocation),
        "lsp" => lsp::run(&invocation),
        "preprocess" => preprocess(&invocation),
        "ast" => ast(&invocation),
        "builtins" => builtins(&invocation),
        "bindings" => bindings::bindings(&invocation),
        "reflect" => bindings::reflect(&invocation),
        "explain" => explain(&invocation),
        other => unreachable!("`{other}` is not a declared subcommand"),
    };
    ExitCode::from(outcome.unwrap_or_else(|failure| failure.print()) as u8)
}

fn preprocess(invocation: &Invocation) -> Result<Outcome, Failure> {
    let (input, options, mut rules) = invocation.single_input()?;
    let source = input.read(&options)?;
    let mut report = None;
    to_stdout(|output| {
        report = Some(rcfe::preprocess(&input.name(), source, &options, Patient(Some(output)))?);
        Ok(())
    })?;
    let report = report.expect("a closed pipe doesn't end the preprocessing");
    rules.add(&input, &report);
    rules.write()?;
    conclude(invocation, &report)
}

/// Drops what is written once the reader has left, so that the errors further on are still found.
struct Patient<W>(Option<W>);

impl<W: Write> Write for Patient<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.as_mut().map(|output| output.write(bytes)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            Some(result) => return result,
            None => {}
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn ast(invocation: &Invocation) -> Result<Outcome, Failure> {
    let format = match invocation.value("format") {
        Some("clang-json") => AstFormat::ClangJson,
        Some("atd-json") => AstFormat::AtdJson,
        _ => AstFormat::Tree,
    };
    let (input, options, mut rules) = invocation.single_input()?;
    heap::expect_one_unit();
    let unit = input.analyze_until_exit(&options)?;
    to_stdout(|output| unit.write_ast(format, output))?;
    rules.add(&input, unit.report());
    rules.write()?;
    conclude(invocation, unit.report())
}

fn explain(invocation: &Invocation) -> Result<Outcome, Failure> {
    let page = match &invocation.rest[..] {
        [] => explain::page(None)?,
        [name] => explain::page(Some(&name.to_string_lossy()))?,
        _ => return Err(Failure::new("`rcfe explain` takes one name, or none")),
    };
    to_stdout(|output| output.write_all(page.as_bytes()))?;
    Ok(Outcome::Accepted)
}

fn builtins(invocation: &Invocation) -> Result<Outcome, Failure> {
    use rcfe::builtins::{write_header, write_signatures, write_tests};
    let command_line = invocation.command_line()?;
    let options = &command_line.options;
    let words: Vec<_> = command_line.inputs.iter().filter_map(|word| word.to_str()).collect();
    match words[..] {
        ["header"] => to_stdout(|output| write_header(options, output))?,
        ["tests"] => to_stdout(|output| write_tests(options, output))?,
        ["show", name] => to_stdout(|output| write_signatures(name, options, output))?,
        _ => return Err(Failure::new("`rcfe builtins` takes `header`, `tests` or `show NAME`")),
    };
    Ok(Outcome::Accepted)
}

/// Prints the diagnostics that go with a command's result.
fn conclude(invocation: &Invocation, report: &Report) -> Result<Outcome, Failure> {
    let mut printer = Printer::new(invocation);
    printer.print(&Vec::from_iter(report.diagnostics()), report.unchecked())?;
    printer.finish(invocation)?;
    Ok(Outcome::of(report))
}

/// Lets `write` fill a buffered standard output. It is no fault if the reader leaves early.
fn to_stdout(write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> Result<(), Failure> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    match write(&mut output).and_then(|()| output.flush()) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => Err(Failure::new(error)),
        Err(error) => Err(Failure::new(format!("cannot write the output: {error}"))),
    }
}
