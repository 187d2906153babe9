//! Where a unit's text comes from: the disk, memory, or both.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rcfe_lexer::{DiskProvider, IncludeProvider};

/// The include directory through which headers in memory are found from any file.
const MEMORY_DIRECTORY: &str = "<memory>";

/// Headers already read, to be shared by many units through [`crate::Options::file_cache`].
///
/// It never notices that a file has changed, so make a new one for each run over a project.
#[derive(Clone, Debug, Default)]
pub struct FileCache(Arc<DiskProvider>);

impl FileCache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FileSettings {
    headers: HashMap<PathBuf, Arc<Vec<u8>>>,
    pub(crate) avoids_disk: bool,
    pub(crate) cache: Option<FileCache>,
}

impl FileSettings {
    /// Returns, for the first header, the directory that must be searched from now on.
    pub(crate) fn add_header(&mut self, name: &Path, contents: Vec<u8>) -> Option<PathBuf> {
        let directory = self.headers.is_empty().then(|| MEMORY_DIRECTORY.into());
        self.headers.insert(normalize(name), Arc::new(contents));
        directory
    }

    pub(crate) fn provider(&self) -> Provider<'_> {
        Provider { settings: self, disk: self.cache.clone().unwrap_or_default() }
    }

    /// Whether the file that a unit calls `name` came from the disk.
    pub(crate) fn is_on_disk(&self, name: &str) -> bool {
        !self.avoids_disk && !name.starts_with('<') && self.header(Path::new(name)).is_none()
    }

    fn header(&self, path: &Path) -> Option<&Arc<Vec<u8>>> {
        if self.headers.is_empty() {
            return None;
        }
        self.headers.get(&normalize(path.strip_prefix(MEMORY_DIRECTORY).unwrap_or(path)))
    }
}

pub(crate) struct Provider<'o> {
    settings: &'o FileSettings,
    disk: FileCache,
}

impl IncludeProvider for Provider<'_> {
    fn read(&self, path: &Path, size_limit: u64) -> io::Result<Arc<Vec<u8>>> {
        match self.settings.header(path) {
            Some(header) if header.len() as u64 > size_limit => {
                Err(io::ErrorKind::FileTooLarge.into())
            }
            Some(header) => Ok(Arc::clone(header)),
            None if self.settings.avoids_disk || path.starts_with(MEMORY_DIRECTORY) => {
                Err(io::ErrorKind::NotFound.into())
            }
            None => self.disk.0.read(path, size_limit),
        }
    }
}

/// Reads a main file, or as much of it as shows that it is over the limit.
pub(crate) fn read_main_file(path: &Path, size_limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let most = size_limit.saturating_add(1);
    let mut contents = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut contents)?;
    Ok(contents)
}

/// Resolves `.` and `..` without asking the disk.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}
