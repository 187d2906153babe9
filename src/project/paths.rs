//! Paths compared by their text, so that a linked folder belongs to the project that links it.

use std::iter;
use std::path::{self, Component, Path, PathBuf};

/// From the root, without `.` and `..`.
pub(super) fn absolute(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let mut result = PathBuf::new();
    for component in path::absolute(&path).unwrap_or(path).components() {
        match component {
            Component::ParentDir => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}

/// The way to `path` from the folder `base`. Both are absolute.
pub(super) fn relative(path: &Path, base: &Path) -> PathBuf {
    let shared = path.components().zip(base.components()).take_while(|(a, b)| a == b).count();
    let up = iter::repeat_n(Component::ParentDir, base.components().count() - shared);
    if shared == 0 { path.into() } else { up.chain(path.components().skip(shared)).collect() }
}
