//! Where a unit's text comes from: the disk, memory, or both.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rcfe_lexer::{DiskProvider, IncludeProvider, MemoryProvider, Recording};

/// The include directory through which headers in memory are found from any file.
const MEMORY_DIRECTORY: &str = "<memory>";

/// Headers already read and scanned, to be shared by many units through [`crate::Options::file_cache`].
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
    headers: Option<MemoryProvider>,
    /// By real path.
    pub(crate) unsaved: rustc_hash::FxHashMap<PathBuf, Arc<Vec<u8>>>,
    pub(crate) avoids_disk: bool,
    pub(crate) cache: Option<FileCache>,
}

impl FileSettings {
    /// Returns, for the first header, the directory that must be searched from now on.
    pub(crate) fn add_header(&mut self, name: &Path, contents: Vec<u8>) -> Option<PathBuf> {
        let directory = self.headers.is_none().then(|| MEMORY_DIRECTORY.into());
        self.headers.get_or_insert_default().insert(name, contents);
        directory
    }

    pub(crate) fn unsaved(&self, path: &Path) -> Option<Arc<Vec<u8>>> {
        (!self.unsaved.is_empty()).then_some(())?;
        self.unsaved.get(&crate::index::real_path(path)).cloned()
    }

    pub(crate) fn provider(&self) -> Provider<'_> {
        let own = || FileCache(Arc::new(DiskProvider::for_one_unit()));
        let disk = self.cache.clone().unwrap_or_else(own);
        Provider { settings: self, disk, read_from_disk: Mutex::default() }
    }
}

/// One unit's view of the files: those in memory, and behind them those on disk.
pub(crate) struct Provider<'o> {
    settings: &'o FileSettings,
    disk: FileCache,
    read_from_disk: Mutex<Vec<PathBuf>>,
}

impl Provider<'_> {
    /// The files on disk that the unit has read, saved or not, sorted and each once.
    pub(crate) fn into_files_read(self) -> Vec<PathBuf> {
        let mut files = self.read_from_disk.into_inner().unwrap_or_else(PoisonError::into_inner);
        files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        files.dedup();
        files
    }
}

impl IncludeProvider for Provider<'_> {
    fn read(&self, path: &Path, size_limit: u64) -> io::Result<Arc<Vec<u8>>> {
        if let Some(headers) = &self.settings.headers {
            match headers.read(name_in_memory(path), size_limit) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                result => return result,
            }
        }
        let contents = match self.settings.unsaved(path) {
            Some(contents) if contents.len() as u64 > size_limit => {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            Some(contents) => contents,
            None if self.settings.avoids_disk || path.starts_with(MEMORY_DIRECTORY) => {
                return Err(io::ErrorKind::NotFound.into());
            }
            None => self.disk.0.read(path, size_limit)?,
        };
        self.read_from_disk.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
        Ok(crate::host::unwrapped(path, &contents).map_or(contents, Arc::new))
    }

    fn recording(&self, path: &Path, text: &[u8]) -> Option<Arc<Recording>> {
        self.disk.0.recording(path, text)
    }

    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        let in_memory = self.settings.headers.as_ref();
        in_memory.is_some_and(|it| it.is_same_file(name_in_memory(first), name_in_memory(second)))
            || (!self.settings.avoids_disk && self.disk.0.is_same_file(first, second))
    }
}

fn name_in_memory(path: &Path) -> &Path {
    path.strip_prefix(MEMORY_DIRECTORY).unwrap_or(path)
}

/// Reads a main file, or as much of it as shows that it is over the limit.
pub(crate) fn read_main_file(path: &Path, size_limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let most = size_limit.saturating_add(1);
    let mut contents = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut contents)?;
    Ok(contents)
}
