//! `rcfe reflect` and `rcfe bindings`.

use std::io::Write;

use clap::{Arg, ArgAction};
use rcfe::bindings::{BindgenError, Builder, EnumVariation, MacroTypeVariation};
use rcfe::reflect::{HostBindings, Omission};

use crate::arguments::Invocation;
use crate::failure::{Failure, to_stderr};
use crate::plan::{Job, Plan};
use crate::{Outcome, conclude, to_stdout};

/// An option's name, its effect and its help.
type Row<T> = (&'static str, fn(Builder, T) -> Builder, &'static str);

/// Bindgen's options that take a pattern or a text, and may be repeated.
const VALUED: &[Row<String>] = &[
    ("allowlist-type", Builder::allowlist_type, "Bind the types that match"),
    ("allowlist-function", Builder::allowlist_function, "Bind the functions that match"),
    ("allowlist-var", Builder::allowlist_var, "Bind the variables and macros that match"),
    ("allowlist-item", Builder::allowlist_item, "Bind the items of any kind that match"),
    ("allowlist-file", Builder::allowlist_file, "Bind the items of the files that match"),
    ("blocklist-type", Builder::blocklist_type, "Leave out the types that match"),
    ("blocklist-function", Builder::blocklist_function, "Leave out the functions that match"),
    ("blocklist-var", Builder::blocklist_var, "Leave out the variables and macros that match"),
    ("blocklist-item", Builder::blocklist_item, "Leave out the items of any kind that match"),
    ("blocklist-file", Builder::blocklist_file, "Leave out the items of the files that match"),
    ("opaque-type", Builder::opaque_type, "Give the types that match only size and alignment"),
    ("constified-enum", Builder::constified_enum, "Write these enumerations as constants"),
    ("constified-enum-module", Builder::constified_enum_module, "... as modules of constants"),
    ("newtype-enum", Builder::newtype_enum, "... as structures with associated constants"),
    ("newtype-global-enum", Builder::newtype_global_enum, "... as structures and constants"),
    ("bitfield-enum", Builder::bitfield_enum, "... as structures with | and &"),
    ("rustified-enum", Builder::rustified_enum, "... as Rust's enums"),
    ("rustified-non-exhaustive-enum", Builder::rustified_non_exhaustive_enum, "... as open ones"),
    ("no-copy", Builder::no_copy, "Keep Copy from the records that match"),
    ("no-debug", Builder::no_debug, "Keep Debug from the records that match"),
    ("no-default", Builder::no_default, "Keep Default from the records that match"),
    ("ctypes-prefix", Builder::ctypes_prefix, "The module that has c_int and its like"),
    ("raw-line", Builder::raw_line, "Put a line of Rust at the top"),
];

/// Those that stand alone. One that starts with `no-` turns its setting off.
const SWITCHES: &[Row<bool>] = &[
    ("no-recursive-allowlist", Builder::allowlist_recursively, "Bind only what the patterns match"),
    ("no-prepend-enum-name", Builder::prepend_enum_name, "Give enumerators their C names"),
    ("no-size_t-is-usize", Builder::size_t_is_usize, "Keep size_t as a typedef"),
    ("no-layout-tests", Builder::layout_tests, "Assert no layouts"),
    ("no-doc-comments", Builder::generate_comments, "Leave out documentation comments"),
    ("no-derive-copy", Builder::derive_copy, "Derive no Copy and Clone"),
    ("no-derive-debug", Builder::derive_debug, "Derive no Debug"),
    ("with-derive-default", Builder::derive_default, "Implement Default"),
    ("with-derive-hash", Builder::derive_hash, "Derive Hash"),
    ("with-derive-partialeq", Builder::derive_partialeq, "Derive PartialEq"),
    ("with-derive-eq", Builder::derive_eq, "Derive Eq"),
    ("with-derive-partialord", Builder::derive_partialord, "Derive PartialOrd"),
    ("with-derive-ord", Builder::derive_ord, "Derive Ord"),
    ("use-core", |builder, _| builder.use_core(), "Name core instead of std"),
];

pub fn header_options() -> impl Iterator<Item = Arg> {
    let option = |name, help| Arg::new(name).long(name).help(help);
    let valued = VALUED
        .iter()
        .map(move |it| option(it.0, it.2).value_name("VALUE").action(ArgAction::Append));
    let switches = SWITCHES.iter().map(move |it| option(it.0, it.2).action(ArgAction::SetTrue));
    valued.chain(switches).chain([
        option("default-enum-style", "The style of the other enumerations")
            .value_name("STYLE")
            .value_parser(str::parse::<EnumVariation>),
        option("default-macro-constant-type", "The type of integer macros")
            .value_name("TYPE")
            .value_parser(["signed", "unsigned"]),
    ])
}

pub fn bindings(invocation: &Invocation) -> Result<Outcome, Failure> {
    let ((input, options, _), own) = (invocation.single_input()?, &invocation.own);
    let mut builder =
        Builder::default().header_contents(&input.name(), input.read(&options)?).options(options);
    for &(name, apply, _) in VALUED {
        builder = own.get_many(name).into_iter().flatten().cloned().fold(builder, apply);
    }
    for &(name, apply, _) in SWITCHES.iter().filter(|it| own.get_flag(it.0)) {
        builder = apply(builder, !name.starts_with("no-"));
    }
    builder =
        builder.default_enum_style(own.get_one("default-enum-style").copied().unwrap_or_default());
    if invocation.value("default-macro-constant-type") == Some("signed") {
        builder = builder.default_macro_constant_type(MacroTypeVariation::Signed);
    }
    match builder.generate() {
        Ok(bindings) => {
            conclude(invocation, bindings.report())?;
            warn_of(bindings.omissions());
            print(&bindings.to_string())
        }
        Err(BindgenError::Rejected(report)) => conclude(invocation, &report),
        Err(error) => Err(Failure::new(error)),
    }
}

pub fn reflect(invocation: &Invocation) -> Result<Outcome, Failure> {
    let (command_line, format) = (invocation.command_line()?, invocation.value("format"));
    let count = command_line.inputs.len();
    if count == 0 || count > 1 && format == Some("json") {
        let message =
            format!("`rcfe reflect` takes one file, not {count}; bindings may be of several");
        return Err(Failure::new(message));
    }
    let (mut files, mut outcome) = (Vec::new(), Outcome::Accepted);
    let mut plan = Plan::default();
    command_line.inputs.iter().try_for_each(|path| plan.add_file(path.clone(), &command_line))?;
    plan.print_warnings(invocation, &command_line);
    for job in plan.jobs {
        let Job { input, options } = job?;
        match rcfe::reflect(&input.name(), input.read(&options)?, &options) {
            Ok(reflection) => {
                conclude(invocation, reflection.report())?;
                warn_of(reflection.omissions());
                files.push(reflection);
            }
            Err(report) => outcome = outcome.max(conclude(invocation, &report)?),
        }
    }
    let bindings = match HostBindings::new(&files) {
        Ok(_) if outcome != Outcome::Accepted => return Ok(outcome),
        Ok(bindings) => bindings.opencl3(invocation.own.get_flag("opencl3")),
        Err(conflict) => {
            // The fault is in the source, not in the usage.
            Failure::new(conflict).print();
            return Ok(Outcome::Rejected);
        }
    };
    print(&match format {
        Some("rust") => bindings.to_rust(),
        Some("c") => bindings.to_c(),
        Some("python") => bindings.to_python(),
        _ => files[0].to_json(),
    })
}

fn warn_of(omissions: &[Omission]) {
    let line = |it: &Omission| format!("{}: warning: {}\n", it.place, it.message);
    to_stderr(String::from_iter(omissions.iter().map(line)));
}

fn print(text: &str) -> Result<Outcome, Failure> {
    to_stdout(|output| output.write_all(text.as_bytes())).map(|_| Outcome::Accepted)
}
