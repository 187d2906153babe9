//! The memory that a tree and its source text live in.

use std::fmt;
use std::sync::Arc;

/// One thread's handle for allocating in an [`Arena`]. Destructors of its values never run.
pub type Allocator<'a> = bumpalo_herd::Member<'a>;

/// Owns the trees and source text of the units analyzed in it, and frees them all when dropped.
///
/// Several threads may analyze into one arena at once.
#[derive(Default)]
pub struct Arena {
    bumps: bumpalo_herd::Herd,
    files: elsa::sync::FrozenVec<Arc<Vec<u8>>>,
}

impl Arena {
    /// Creates an empty arena.
    pub fn new() -> Self {
        Self::default()
    }

    #[doc(hidden)]
    pub fn allocator(&self) -> Allocator<'_> {
        self.bumps.get()
    }

    /// Keeps a file's contents alive without copying them, so that units can share one read.
    #[doc(hidden)]
    pub fn keep(&self, contents: Arc<Vec<u8>>) -> &[u8] {
        self.files.push_get(contents)
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Arena").finish_non_exhaustive()
    }
}
