//! Which files a project has and what their flags are, by its `rcfe.toml` and compilation database.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rcfe::index::real_path;
use rcfe::project::{self, Database, Projects};
use rcfe::{Host, Options, OptionsError};

use super::analysis::Stamp;
use crate::input::has_opencl_name;

struct Commands {
    database: Database,
    /// Positions among the entries, by the real path of their file.
    by_file: HashMap<PathBuf, Vec<usize>>,
}

pub struct Flags {
    /// `-p`
    database: Option<PathBuf>,
    /// The server's own flags, which come last.
    extra: Vec<OsString>,
    /// The editor's folders, which stand for a project where there is none.
    pub folders: Vec<PathBuf>,
    databases: HashMap<PathBuf, (Stamp, Result<Rc<Commands>, OptionsError>)>,
}

impl Flags {
    pub fn new(database: Option<PathBuf>, extra: Vec<OsString>) -> Self {
        let file = |it: PathBuf| if it.is_file() { it } else { it.join(DATABASE_NAME) };
        let database = database.map(|it| real_path(&file(it)));
        Self { database, extra, folders: Vec::new(), databases: HashMap::new() }
    }

    /// The files that decide the flags of `file`, or would if they were made.
    pub fn inputs(&self, file: &Path) -> Vec<PathBuf> {
        let folders = file.ancestors().skip(1);
        let mut inputs: Vec<_> = folders.clone().map(|it| it.join(project::FILE_NAME)).collect();
        match &self.database {
            Some(given) => inputs.push(given.clone()),
            None => inputs.extend(
                folders
                    .flat_map(|it| [it.join(DATABASE_NAME), it.join("build").join(DATABASE_NAME)]),
            ),
        }
        inputs
    }

    fn commands(&mut self, file: &Path) -> Result<Option<Rc<Commands>>, OptionsError> {
        let Some(path) = self.database.clone().or_else(|| Database::find(file)) else {
            return Ok(None);
        };
        let stamp = Stamp::on_disk(&path);
        if self.databases.get(&path).is_none_or(|known| known.0 != stamp) {
            let commands = Database::open(&path).map(|database| {
                let mut by_file = HashMap::<_, Vec<_>>::new();
                for (position, entry) in database.entries().iter().enumerate() {
                    by_file.entry(real_path(entry.file())).or_default().push(position);
                }
                Rc::new(Commands { database, by_file })
            });
            self.databases.insert(path.clone(), (stamp, commands));
        }
        self.databases[&path].1.clone().map(Some)
    }

    /// Whether the project says how to check this very file.
    pub fn lists(&mut self, file: &Path) -> bool {
        matches!(self.commands(file), Ok(Some(it)) if it.by_file.contains_key(file))
            || matches!(Projects::new().of_file(file), Ok(Some(it)) if it.has_section_for(file))
    }

    /// The options of each of a file's entries; at least one. A file that the project doesn't list
    /// borrows the flags of the nearest entry in its language.
    pub fn options(&mut self, file: &Path, is_opencl: bool) -> Result<Vec<Options>, OptionsError> {
        let (mut projects, mut found) = (Projects::new(), Vec::new());
        let is_listed = self.lists(file);
        if let Some(commands) = self.commands(file)? {
            let nearest = || {
                let alike = commands.by_file.iter().filter(|(other, _)| {
                    !is_listed && is_source(other) && has_opencl_name(other) == is_opencl
                });
                alike.max_by_key(|(other, _)| (nearness(file, other), *other)).map(|it| &it.1[..1])
            };
            let own = commands.by_file.get(file).map(Vec::as_slice);
            for &position in own.or_else(nearest).unwrap_or_default() {
                let entry = &commands.database.entries()[position];
                found.extend(projects.command_for_entry(entry, &self.extra)?.map(|it| it.options));
            }
        }
        if found.is_empty() {
            found.push(projects.command_for(file, &self.extra)?.options);
        }
        if is_opencl && !has_opencl_name(file) {
            let language = if is_source(file) { "-xcl" } else { "-xcl-header" };
            return found.into_iter().map(|options| options.args([language])).collect();
        }
        Ok(found)
    }

    /// The sources of the project that `file` is in, but for those that only a database lists.
    fn sources(&mut self, file: &Path) -> Result<Vec<PathBuf>, OptionsError> {
        let (mut projects, commands) = (Projects::new(), self.commands(file)?);
        let folder = self.folders.iter().map(|it| real_path(it)).find(|it| file.starts_with(it));
        let sources = match (projects.of_file(file)?, folder) {
            (Some(project), _) => projects.sources_of(&project, &self.extra)?,
            (None, Some(folder)) if commands.is_none() => {
                projects.sources_in(&folder, &self.extra)?
            }
            (None, _) => Vec::new(),
        };
        Ok(sources.into_iter().flatten().collect())
    }

    /// The host files that hold a kernel, in the project that `file` is in.
    pub fn hosts(&mut self, file: &Path) -> Vec<PathBuf> {
        self.sources(file).unwrap_or_default().into_iter().filter(|it| is_host(it)).collect()
    }

    /// The real paths of the units in the project that `file` is in.
    pub fn units(&mut self, file: &Path) -> Result<BTreeSet<PathBuf>, OptionsError> {
        let (sources, commands) = (self.sources(file)?, self.commands(file)?);
        let sources = sources.iter().filter(|it| !is_host(it));
        let mut units: BTreeSet<_> = sources.map(|it| real_path(it)).collect();
        let listed = commands.iter().flat_map(|it| it.by_file.keys());
        units.extend(listed.filter(|it| is_source(it) && it.is_file()).cloned());
        Ok(units)
    }
}

const DATABASE_NAME: &str = "compile_commands.json";

/// Whether a file is named as one in another language, whose strings may hold kernels.
pub fn is_host(file: &Path) -> bool {
    Host::of(file, &Options::new()).is_some()
}

/// Whether a file is named as one that is compiled, and not as one that is included.
pub fn is_source(file: &Path) -> bool {
    has_opencl_name(file) || file.extension().is_some_and(|it| it == "c")
}

/// Higher for files that more likely belong together.
pub fn nearness(one: &Path, other: &Path) -> (bool, usize) {
    let shared = one.components().zip(other.components()).take_while(|(a, b)| a == b);
    (one.file_stem() == other.file_stem(), shared.count())
}
