//! `rcfe reflect`.

use std::io::Write;

use rcfe::reflect::{HostBindings, Omission};

use crate::arguments::Invocation;
use crate::failure::{Failure, to_stderr};
use crate::plan::{Job, Plan};
use crate::{Outcome, conclude, to_stdout};

pub fn reflect(invocation: &Invocation) -> Result<Outcome, Failure> {
    let (command_line, format) = (invocation.command_line()?, invocation.value("format"));
    let count = command_line.inputs.len();
    if count == 0 || count > 1 && format == Some("json") {
        let message =
            format!("`rcfe reflect` takes one file, not {count}; bindings may be of several");
        return Err(Failure::new(message));
    }
    let mut files = Vec::new();
    let mut plan = Plan::default();
    command_line.inputs.iter().try_for_each(|path| plan.add_file(path.clone(), &command_line))?;
    plan.print_warnings(&command_line);
    for job in plan.jobs {
        let Job { input, options } = job?;
        match rcfe::reflect(&input.name(), input.read(&options)?, &options) {
            Ok(reflection) => {
                conclude(invocation, reflection.report())?;
                warn_of(reflection.omissions());
                files.push(reflection);
            }
            Err(report) => _ = conclude(invocation, &report)?,
        }
    }
    let bindings = match HostBindings::new(&files) {
        Ok(_) if files.len() < count => return Ok(Outcome::Rejected),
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
