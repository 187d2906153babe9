//! Sorts the arguments into rcfe's own options, which clap reads, and clang's flags and the inputs,
//! which the library reads.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use rcfe::{CommandLine, Options};

use crate::dependencies::Rules;
use crate::failure::{Failure, printable, to_stderr};
use crate::input::Input;
use crate::plan::{Job, Plan};

const FLAGS: &str = "\
FLAGS are clang's, joined or separate, before or after the file:
  -I DIR  -iquote DIR  -isystem DIR  -include FILE  -nostdinc  --sysroot DIR
  -D NAME[=BODY]  -U NAME  -x c|cl  -std=gnu17  --target=TRIPLE  -m32  -f...
  -cl-std=CL1.2  -cl-ext=+NAME,-NAME  and the other options of clBuildProgram
  -w  -Wall  -WNAME  -Wno-NAME  -Werror[=NAME]  -pedantic  -ferror-limit=N  @FILE
For OpenCL:
  --local-size=X[,Y[,Z]]  --global-size=X[,Y[,Z]]  the launch in which to look for hazards
  --profile=NAME  check for cl12-minimal, cl12-full, cl20, cl30-minimal or cl30-full
  --device FILE   check for the devices in the output of `clinfo --json`
  --portable      check for all five profiles
  --embedded      check the kernels in the string literals of .c and .h files
The flags of the nearest rcfe.toml come first; with no file, `check` checks that project.
The file `-` is standard input.

Exit status: 0 no error, 1 errors in the source, 2 bad usage or an unreadable input.";

/// Each subcommand's name, and what describes it.
const SUBCOMMANDS: [(&str, Describe); 8] = [
    ("check", check),
    ("lsp", lsp),
    ("preprocess", preprocess),
    ("ast", ast),
    ("builtins", builtins),
    ("explain", explain),
    ("reflect", reflect),
    ("bindings", bindings),
];

type Describe = fn(Command) -> Command;

/// If `first` names a subcommand, the others are left out: describing them would take longer than
/// parsing a small kernel.
fn command(first: Option<&OsString>) -> Command {
    let named = SUBCOMMANDS.iter().find(|it| first.is_some_and(|first| first == it.0));
    let subcommands = named.map_or(&SUBCOMMANDS[..], std::slice::from_ref).iter();
    Command::new("rcfe")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .subcommands(subcommands.map(|(name, describe)| describe(Command::new(name))))
}

fn check(command: Command) -> Command {
    let usage = "rcfe check [OPTIONS] [FLAGS] [FILE|FOLDER...]\n       \
        rcfe check -p DATABASE [OPTIONS] [FLAGS] [FILE|FOLDER...]";
    let jobs = Arg::new("jobs").short('j').long("jobs").value_name("N");
    command
        .about("Report the errors and warnings of files, folders or a project")
        .override_usage(usage)
        .after_help(FLAGS)
        .args(diagnostic_options(&["human", "short", "json", "sarif"]))
        .arg(database("Check the entries of a compile_commands.json, or of the one in a folder"))
        .arg(switch("fix").help("Apply the safe edits, and check again"))
        .arg(
            jobs.value_parser(value_parser!(NonZeroUsize))
                .help("How many cores to use [default: all]"),
        )
}

fn lsp(command: Command) -> Command {
    command
        .about("Serve an editor over the Language Server Protocol, on standard input and output")
        .override_usage("rcfe lsp [-p DATABASE] [FLAGS]")
        .after_help(FLAGS)
        .arg(database("Take flags from this compile_commands.json, and not the nearest one"))
        // Many clients pass it.
        .arg(switch("stdio").hide(true))
}

fn preprocess(command: Command) -> Command {
    command
        .about("Print a file after preprocessing; -P leaves out the line markers")
        .override_usage("rcfe preprocess [OPTIONS] [FLAGS] FILE")
        .after_help(FLAGS)
        .args(diagnostic_options(&["human", "short"]))
}

fn ast(command: Command) -> Command {
    command
        .about("Print a file's typed tree")
        .override_usage("rcfe ast [OPTIONS] [FLAGS] FILE")
        .after_help(FLAGS)
        .arg(choice("format", "The form of the tree", &["tree", "clang-json", "atd-json"]))
        .args(diagnostic_options(&["human", "short"]))
}

fn builtins(command: Command) -> Command {
    command
        .about("Print OpenCL C's builtins: all declarations, a call of each, or one's signatures")
        .override_usage("rcfe builtins header|tests|show NAME [FLAGS]")
        .after_help(FLAGS)
}

fn explain(command: Command) -> Command {
    command
        .about("Say what a warning finds and show an example, or list the warnings")
        .override_usage("rcfe explain [NAME]")
}

fn reflect(command: Command) -> Command {
    command
        .about("Describe a file's kernels, layouts and constants, as JSON or as a host's bindings")
        .override_usage("rcfe reflect [OPTIONS] [FLAGS] FILE...")
        .after_help(FLAGS)
        .arg(choice("format", "The form of the description", &["json", "rust", "c", "python"]))
        .arg(
            switch("opencl3").help("Let Rust bindings take the typed buffers of the opencl3 crate"),
        )
        .args(diagnostic_options(&["human", "short"]))
}

fn bindings(command: Command) -> Command {
    command
        .about("Write Rust bindings for a C header, as bindgen names and types them")
        .override_usage("rcfe bindings [OPTIONS] [FLAGS] FILE")
        .after_help(FLAGS)
        .args(diagnostic_options(&["human", "short"]))
        .args(crate::bindings::header_options())
}

fn switch(name: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue)
}

fn database(help: &'static str) -> Arg {
    let option = Arg::new("project").short('p').value_name("DATABASE").help(help);
    option.value_parser(value_parser!(PathBuf))
}

/// An option whose default is the first of its values.
fn choice(name: &'static str, help: &'static str, values: &[&'static str]) -> Arg {
    let option = Arg::new(name).long(name).value_name("VALUE").help(help);
    option.value_parser(values.to_vec()).default_value(values[0])
}

fn diagnostic_options(formats: &[&'static str]) -> [Arg; 2] {
    [
        choice("message-format", "The form of the diagnostics", formats),
        choice("color", "When to colour them", &["auto", "always", "never"]),
    ]
}

pub struct Invocation {
    pub command: String,
    pub own: ArgMatches,
    /// Clang's flags and the inputs.
    pub rest: Vec<OsString>,
    /// What [`Self::warn`] has printed, for a SARIF log.
    pub warnings: RefCell<Vec<String>>,
}

impl Invocation {
    /// Exits after printing the help, the version or a fault in rcfe's own options.
    pub fn from_process() -> Self {
        let mut arguments = std::env::args_os();
        let mut own: Vec<_> = arguments.by_ref().take(2).collect();
        let (command, mut rest) = (command(own.get(1)), Vec::new());
        let subcommand = own.get(1).and_then(|name| command.find_subcommand(name));
        while let Some(argument) = arguments.next() {
            match subcommand.map_or(Some(0), |it| values_after(it, &argument.to_string_lossy())) {
                Some(count) => {
                    own.extend([argument].into_iter().chain(arguments.by_ref().take(count)))
                }
                None => rest.push(argument),
            }
        }
        let mut matches = command.try_get_matches_from(own).unwrap_or_else(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            // It quotes the argument.
            to_stderr(String::from_iter(error.to_string().lines().map(|it| printable(it) + "\n")));
            std::process::exit(error.exit_code())
        });
        let chosen = matches.remove_subcommand();
        let (command, own) = chosen.expect("clap requires a subcommand");
        Self { command, own, rest, warnings: RefCell::default() }
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.own.get_one::<String>(name).map(String::as_str)
    }

    /// Prints a warning about the run, which has no place in a source.
    pub fn warn(&self, text: impl Display, notes: &[&String]) {
        let notes = notes.iter().map(|note| format!("\n  = note: {}", printable(note)));
        let text = printable(&text.to_string()) + &String::from_iter(notes);
        to_stderr(format_args!("rcfe: warning: {text}\n"));
        self.warnings.borrow_mut().push(text);
    }

    /// Reads the flags, and prints what is doubtful in them.
    pub fn command_line(&self) -> Result<CommandLine, Failure> {
        let command_line = CommandLine::parse(&self.rest)?.refuse_unknown_flags()?;
        command_line.warnings.iter().for_each(|it| self.warn(it, &[]));
        Ok(command_line)
    }

    /// The one input, the options that its project and the flags give it, and what `-MD` asks for.
    pub fn single_input(&self) -> Result<(Input, Options, Rules), Failure> {
        let command_line = self.command_line()?;
        let [path] = &command_line.inputs[..] else {
            let count = command_line.inputs.len();
            return Err(Failure(format!("`rcfe {}` takes one file, not {count}", self.command)));
        };
        let mut plan = Plan::default();
        plan.add_file(path.clone(), &command_line)?;
        plan.print_warnings(self, &command_line);
        let Job { input, options } = plan.jobs.remove(0)?;
        Ok((input, options, Rules::new(command_line.dependencies, &plan.projects)))
    }
}

/// For one of the subcommand's own options, how many more arguments belong to it.
fn values_after(subcommand: &Command, argument: &str) -> Option<usize> {
    if matches!(argument, "-h" | "--help") {
        return Some(0);
    }
    let name = argument.split('=').next().unwrap_or(argument);
    let option = subcommand.get_arguments().find(|option| match name.strip_prefix("--") {
        Some(long) => option.get_long() == Some(long),
        // Only a number may be joined to a short option, since `-pthread` is not `-p thread`.
        None => (name.trim_end_matches(|c: char| c.is_ascii_digit()).strip_prefix('-'))
            .is_some_and(|short| short.parse().ok().is_some_and(|c| option.get_short() == Some(c))),
    })?;
    let is_bare = name == argument && (name.starts_with("--") || name.len() == 2);
    Some(usize::from(is_bare && option.get_action().takes_values()))
}
