//! Finds the cases below `corpus/`. The tests that want many real units share this file.

use std::fs;
use std::path::{Path, PathBuf};

use rcfe::{CommandLine, Options};
use walkdir::WalkDir;

/// A file whose first line is `// args: FLAGS` or `# args: FLAGS`.
pub struct Case {
    pub path: PathBuf,
    pub text: String,
    pub flags: Vec<String>,
}

impl Case {
    pub fn all() -> Vec<Case> {
        let entries = WalkDir::new("corpus").sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.filter_map(|entry| Case::read(entry.into_path())).collect()
    }

    fn read(path: PathBuf) -> Option<Case> {
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let first = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
        let Some(flags) = first.strip_prefix("// args:").or(first.strip_prefix("# args:")) else {
            let is_source = path.extension().is_some_and(|it| it == "c" || it == "cl");
            let is_marked = is_source && text.contains("// expect");
            assert!(!is_marked, "{} has marks, but no `args:`", path.display());
            return None;
        };
        let flags = shlex::split(flags).expect("the flags' quotes close");
        Some(Case { path, text, flags })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap()
    }

    /// The options under which the library reads the case; `None` for a host program, and where only
    /// the command line knows the flags.
    pub fn options(&self) -> Option<Options> {
        self.path.extension().filter(|it| *it == "c" || *it == "cl")?;
        let command_line = CommandLine::parse_in(self.folder(), self.flags.clone());
        let options = command_line.and_then(CommandLine::refuse_unknown_flags).ok()?.options;
        options.args(["-ferror-limit=0"]).ok()
    }
}
