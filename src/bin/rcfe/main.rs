//! The `rcfe` command: a thin client of the library.

mod arguments;
mod bindings;
mod check;
mod failure;
mod input;
mod json;
mod portable;
mod printer;
mod progress;
mod project;
mod sarif;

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
        if report.has_errors() { Self::Rejected } else { Self::Accepted }
    }
}

fn main() -> ExitCode {
    let invocation = Invocation::from_process();
    let outcome = match invocation.command.as_str() {
        "check" => check::run(&invocation),
        "preprocess" => preprocess(&invocation),
        "ast" => ast(&invocation),
        "builtins" => builtins(&invocation),
        "reflect" => bindings::reflect(&invocation),
        other => unreachable!("`{other}` is not a declared subcommand"),
    };
    ExitCode::from(outcome.unwrap_or_else(|failure| failure.print()) as u8)
}

fn preprocess(invocation: &Invocation) -> Result<Outcome, Failure> {
    let (input, options) = invocation.single_input()?;
    let source = input.read(&options)?;
    let report = to_stdout(|output| rcfe::preprocess(&input.name(), source, &options, output))?;
    report.map_or(Ok(Outcome::Accepted), |report| conclude(invocation, &report))
}

fn ast(invocation: &Invocation) -> Result<Outcome, Failure> {
    let format = match invocation.value("format") {
        Some("clang-json") => AstFormat::ClangJson,
        Some("atd-json") => AstFormat::AtdJson,
        _ => AstFormat::Tree,
    };
    let (input, options) = invocation.single_input()?;
    let unit = input.analyze_until_exit(&options)?;
    to_stdout(|output| unit.write_ast(format, output))?;
    conclude(invocation, unit.report())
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
    printer.print(report.diagnostics())?;
    printer.finish()?;
    Ok(Outcome::of(report))
}

/// Lets `write` fill a buffered standard output. `None` if the reader left early, which is no fault.
fn to_stdout<T>(
    write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<T>,
) -> Result<Option<T>, Failure> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    match write(&mut output).and_then(|result| output.flush().map(|()| result)) {
        Ok(result) => Ok(Some(result)),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => Err(Failure::new(error)),
        Err(error) => Err(Failure::new(format!("cannot write the output: {error}"))),
    }
}
