//! `-MD` and its kin: rules for `make` that list the files on which a result depends.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use rcfe::project::Projects;
use rcfe::{Dependencies, Report};

use crate::failure::{Failure, printable};
use crate::input::Input;

pub struct Rules {
    flags: Dependencies,
    /// Any of the run's project files may change any result.
    project_files: Vec<PathBuf>,
    by_file: BTreeMap<PathBuf, String>,
}

impl Rules {
    pub fn new(flags: Dependencies, projects: &Projects) -> Self {
        let project_files =
            projects.opened().into_iter().map(|project| project.path().into()).collect();
        Self { flags, project_files, by_file: BTreeMap::new() }
    }

    pub fn add(&mut self, input: &Input, report: &Report) {
        let Dependencies { is_wanted, file, targets, unquoted_targets, output, .. } = &self.flags;
        if !is_wanted && file.is_none() {
            return;
        }
        let own_object = || Path::new(input.0.file_name().unwrap_or_default()).with_extension("o");
        let object = output.clone().unwrap_or_else(own_object);
        let mut names = targets.clone();
        names.extend(unquoted_targets.iter().map(|target| quote(Path::new(target))));
        let target = if names.is_empty() { quote(&object) } else { names.join(" ") };
        let is_listed =
            |path: &&Path| !self.flags.omits_system_headers || !report.is_system_header(path);
        let headers = report.included_files().filter(is_listed);
        // A build that names the input from the root may read the rule from another folder.
        let name = |path: &Path| match input.0.is_absolute() {
            true => quote(&std::path::absolute(path).unwrap_or_else(|_| path.into())),
            false => quote(path),
        };
        let project_files = self.project_files.iter().map(PathBuf::as_path);
        let headers: Vec<_> = headers.chain(project_files).map(name).collect();
        let rules = self.by_file.entry(file.clone().unwrap_or_else(|| object.with_extension("d")));
        let rules = rules.or_default();
        *rules += &format!("{target}:");
        let main = (!input.is_stdin()).then(|| quote(&input.0));
        main.iter().chain(&headers).for_each(|path| *rules += &format!(" \\\n  {path}"));
        *rules += "\n";
        if self.flags.has_phony_targets {
            headers.iter().for_each(|header| *rules += &format!("{header}:\n"));
        }
    }

    pub fn write(self) -> Result<(), Failure> {
        self.by_file.into_iter().try_for_each(|(file, rules)| match file.as_os_str() == "-" {
            true if io::stdout().is_terminal() => crate::to_stdout(|output| {
                rules.lines().try_for_each(|line| writeln!(output, "{}", printable(line)))
            }),
            true => crate::to_stdout(|output| output.write_all(rules.as_bytes())),
            false => fs::write(&file, rules)
                .map_err(|error| Failure(format!("cannot write `{}`: {error}", file.display()))),
        })
    }
}

/// `make` has no way to write a line break in a name.
fn quote(path: &Path) -> String {
    let name = path.to_string_lossy().replace('$', "$$").replace(['\n', '\r'], "?");
    name.replace(' ', "\\ ").replace('\t', "\\\t").replace('#', "\\#")
}
