//! `rcfe explain`: what a warning finds, which warnings a group holds, and the list of them all.

use std::fmt::Write;

use rcfe::{Warning, WarningDefault};

use crate::failure::Failure;

/// The page for a name, with or without its `-W`, or else the list.
pub fn page(name: Option<&str>) -> Result<String, Failure> {
    let Some(name) = name.map(|name| name.strip_prefix("-W").unwrap_or(name)) else {
        return Ok(list(Warning::all()));
    };
    let is_member = |warning: &&Warning| {
        warning.groups().any(|group| group == name)
            || name == "pedantic" && warning.default() == WarningDefault::Pedantic
    };
    let members = list(Warning::all().filter(is_member));
    match (Warning::named(name), members.is_empty()) {
        (Some(warning), true) => Ok(describe(warning)),
        (Some(warning), false) => {
            Ok(format!("{}\nIt also switches these.\n\n{members}", describe(warning)))
        }
        (None, false) => Ok(format!("-W{name} switches these warnings.\n\n{members}")),
        (None, true) => Err(Failure::new(match Warning::nearest_name(name) {
            Some(nearest) => format!("rcfe has no warning `{name}`; did you mean `{nearest}`?"),
            None => format!("rcfe has no warning `{name}`; `rcfe explain` lists them"),
        })),
    }
}

fn describe(warning: &Warning) -> String {
    let name = warning.name();
    let mut page =
        format!("-W{name}\n\n{}\n\nOn with: {}\n", warning.explanation(), warning.on_with());
    let groups: Vec<_> = warning.groups().map(|group| format!("-W{group}")).collect();
    if !groups.is_empty() {
        _ = writeln!(page, "Groups:  {}", groups.join(" "));
    }
    let flags: String = warning.example_flags().flat_map(|flag| [flag, " "]).collect();
    _ = writeln!(page, "\nExample, under {flags}-W{name}:\n");
    for line in warning.example().lines() {
        _ = writeln!(page, "    {}", line.replace('\0', "␀"));
    }
    page
}

fn list(warnings: impl Iterator<Item = &'static Warning>) -> String {
    let (mut text, mut topic) = (String::new(), "");
    for warning in warnings {
        if warning.topic() != topic {
            topic = warning.topic();
            _ = writeln!(text, "{}{topic}", if text.is_empty() { "" } else { "\n" });
        }
        _ = writeln!(text, "  {:<48} {}", warning.name(), warning.on_with());
    }
    text
}
