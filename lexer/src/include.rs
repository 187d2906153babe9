//! The one place that reads files.

use std::io;
use std::path::Path;
use std::sync::Arc;

/// Supplies the contents of included files.
pub trait IncludeProvider: Send + Sync {
    /// The contents of the file at `path`. An error of kind `NotFound` continues the search.
    fn read(&self, path: &Path, size_limit: u64) -> io::Result<Arc<Vec<u8>>>;
}

/// Reads regular files from disk, each once however many units include it.
#[derive(Debug, Default)]
pub struct DiskProvider {}

/// Serves files from memory, and reads nothing from disk.
#[derive(Debug, Default)]
pub struct MemoryProvider {}
