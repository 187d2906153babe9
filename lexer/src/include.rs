//! The one place that reads files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::Recording;

/// Supplies the contents of included files.
pub trait IncludeProvider: Send + Sync {
    /// The contents of the file at `path`. An error of kind `NotFound` continues the search,
    /// and one of kind `FileTooLarge` says that the file exceeds `size_limit`.
    fn read(&self, path: &Path, size_limit: u64) -> io::Result<Arc<Vec<u8>>>;

    /// The tokens of `text`, which [`read`](Self::read) has just given, if other units have read it too.
    fn recording(&self, _path: &Path, _text: &[u8]) -> Option<Arc<Recording>> {
        None
    }

    /// Whether two paths that [`read`](Self::read) accepts name one file, for `#pragma once`.
    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        normalized(first) == normalized(second)
    }
}

/// The path without `.` and with each `..` applied.
fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            _ => result.push(component),
        }
    }
    result
}

fn check_size(size: u64, limit: u64) -> io::Result<()> {
    if size <= limit { Ok(()) } else { Err(ErrorKind::FileTooLarge.into()) }
}

fn within_limit(contents: Option<Arc<Vec<u8>>>, limit: u64) -> io::Result<Arc<Vec<u8>>> {
    let contents = contents.ok_or(ErrorKind::NotFound)?;
    check_size(contents.len() as u64, limit).map(|()| contents)
}

/// Making a recording costs about what two units would spend on scanning.
const UNITS_BEFORE_RECORDING: u32 = 2;
/// A recording takes up to twelve times the memory of its text.
const LONGEST_RECORDED: usize = 16 << 20;

#[derive(Debug, Default)]
struct SharedFile {
    contents: Arc<Vec<u8>>,
    units: AtomicU32,
    recording: OnceLock<Arc<Recording>>,
}

/// Reads regular files from disk, each once however many units include it.
#[derive(Debug, Default)]
pub struct DiskProvider {
    /// `None` for a path that leads to no file. As text, a path hashes many times faster.
    files: RwLock<FxHashMap<OsString, Option<Arc<SharedFile>>>>,
    readers: Readers,
}

#[derive(Debug, Default)]
enum Readers {
    #[default]
    ManyUnits,
    /// With whether each folder that has been searched exists. That can't be kept across units, since
    /// a build may write headers into a new folder between two of them.
    OneUnit { folders: Mutex<FxHashMap<OsString, bool>> },
}

impl DiskProvider {
    /// Creates a provider that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Self::new`], for a provider that no other unit will use.
    pub fn for_one_unit() -> Self {
        Self { readers: Readers::OneUnit { folders: Mutex::default() }, ..Self::default() }
    }

    fn known(&self, path: &Path) -> Option<Option<Arc<SharedFile>>> {
        self.files.read().unwrap_or_else(PoisonError::into_inner).get(path.as_os_str()).cloned()
    }

    /// Reads a file, unless its folder has turned out not to exist. Most folders on an include path
    /// lack the subfolder of a name like `bits/types.h`.
    fn read_anew(&self, path: &Path, size_limit: u64) -> io::Result<Option<Arc<Vec<u8>>>> {
        let Readers::OneUnit { folders } = &self.readers else {
            return read_regular_file(path, size_limit);
        };
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let folders = || folders.lock().unwrap_or_else(PoisonError::into_inner);
        let exists = folders().get(folder.as_os_str()).copied();
        if exists == Some(false) {
            return Ok(None);
        }
        let contents = read_regular_file(path, size_limit)?;
        if exists.is_none() {
            let is_missing = || folder.try_exists().is_ok_and(|exists| !exists);
            folders().insert(folder.into(), contents.is_some() || !is_missing());
        }
        Ok(contents)
    }
}

fn read_regular_file(path: &Path, size_limit: u64) -> io::Result<Option<Arc<Vec<u8>>>> {
    // Opening a pipe would block, so its kind is asked first.
    let metadata = match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => return Ok(None),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        result => result?,
    };
    if !metadata.is_file() {
        return Err(io::Error::other("it is a device or a pipe, not a regular file"));
    }
    check_size(metadata.len(), size_limit)?;
    let mut contents = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(metadata.len()).read_to_end(&mut contents)?;
    Ok(Some(Arc::new(contents)))
}

impl IncludeProvider for DiskProvider {
    fn read(&self, path: &Path, size_limit: u64) -> io::Result<Arc<Vec<u8>>> {
        let file = match self.known(path) {
            Some(file) => file,
            None => {
                let shared = |contents| Arc::new(SharedFile { contents, ..SharedFile::default() });
                let file = self.read_anew(path, size_limit)?.map(shared);
                let mut files = self.files.write().unwrap_or_else(PoisonError::into_inner);
                files.entry(path.into()).or_insert(file).clone()
            }
        };
        within_limit(file.map(|file| file.contents.clone()), size_limit)
    }

    fn recording(&self, path: &Path, text: &[u8]) -> Option<Arc<Recording>> {
        (matches!(self.readers, Readers::ManyUnits) && text.len() <= LONGEST_RECORDED)
            .then_some(())?;
        let file = self.known(path)?.filter(|file| std::ptr::eq(&file.contents[..], text))?;
        let is_popular = file.units.fetch_add(1, Ordering::Relaxed) >= UNITS_BEFORE_RECORDING;
        is_popular.then(|| file.recording.get_or_init(|| Arc::new(Recording::new(text))).clone())
    }

    fn is_same_file(&self, first: &Path, second: &Path) -> bool {
        matches!((fs::canonicalize(first), fs::canonicalize(second)), (Ok(a), Ok(b)) if a == b)
    }
}

/// Serves files from memory, and reads nothing from disk.
#[derive(Clone, Debug, Default)]
pub struct MemoryProvider {
    files: FxHashMap<PathBuf, Arc<Vec<u8>>>,
}

impl MemoryProvider {
    /// Creates a provider without files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at `path`.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.files.insert(normalized(path.as_ref()), Arc::new(contents.into()));
    }
}

impl IncludeProvider for MemoryProvider {
    fn read(&self, path: &Path, size_limit: u64) -> io::Result<Arc<Vec<u8>>> {
        within_limit(self.files.get(&normalized(path)).cloned(), size_limit)
    }
}
