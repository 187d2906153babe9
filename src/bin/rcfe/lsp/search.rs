//! Questions to all the units of a project.
//!
//! Units are too large to keep, and quick to read again. So each leaves only a summary, which tells
//! whether it need be read for the next question.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::SystemTime;

use lsp_server::ErrorCode;
use rcfe::index::{Identity, Index};
use rcfe::{FileCache, Options};

use super::analysis::Analysis;
use super::text::Lines;
use super::workspace::Stamps;
use super::{Answer, Server, failure, transport};

/// What a unit may have: an entity by its identity, or any entity of a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    pub fn of(subject: &(impl Hash + ?Sized)) -> Self {
        let mut hasher = DefaultHasher::new();
        subject.hash(&mut hasher);
        Self(hasher.finish())
    }
}

struct Summary {
    stamps: Stamps,
    /// Sorted.
    keys: Vec<Key>,
}

#[derive(Default)]
pub struct Summaries(HashMap<PathBuf, Summary>);

/// A range of a file, as the protocol counts.
pub type Found = (PathBuf, lsp_types::Range);

impl Server {
    /// The main files of the project around `file`, and those of the open documents.
    pub(super) fn project_units(&mut self, file: &Path) -> Answer<BTreeSet<PathBuf>> {
        let units = self.workspace.flags.units(file);
        let mut units = units.map_err(|error| failure(ErrorCode::RequestFailed, error))?;
        units.extend(self.workspace.roots());
        Ok(units)
    }

    /// Each configuration in which a main file is compiled.
    pub(super) fn configurations(&mut self, root: &Path) -> Answer<Vec<Options>> {
        let all = self.workspace.options(root);
        let all = all.map_err(|error| failure(ErrorCode::RequestFailed, error))?;
        Ok(all.iter().flat_map(|options| options.configurations(&root.to_string_lossy())).collect())
    }

    /// Whether a unit has one of `keys`; `None` if it must be read to tell.
    pub(super) fn has_any(&self, root: &Path, keys: &[Key]) -> Option<bool> {
        let summary =
            self.summaries.0.get(root).filter(|it| self.workspace.is_current(&it.stamps))?;
        Some(keys.iter().any(|key| summary.keys.binary_search(key).is_ok()))
    }

    /// The places that `select` picks for an entity, in each of `roots` that has it.
    pub(super) fn search(
        &mut self,
        mut roots: BTreeSet<PathBuf>,
        identity: &Identity,
        select: impl Fn(Index<'_, '_>, rcfe::index::EntityId) -> Vec<rcfe::index::Extent> + Sync,
    ) -> Answer<Vec<Found>> {
        roots.retain(|root| self.has_any(root, &[Key::of(identity)]) != Some(false));
        let open: BTreeSet<_> = self.workspace.documents.keys().cloned().collect();
        self.read_units(roots, |index| {
            let extents = index.find(identity).flat_map(|entity| select(index, entity));
            let found = extents.filter_map(|extent| {
                let file = index.file(extent.file);
                let (path, lines) = (
                    file.path.clone()?,
                    Lines::with_starts(file.text, index.line_starts(extent.file)),
                );
                let lines = if open.contains(&path) { lines } else { lines.on_disk() };
                Some((path, lines.range(extent.start, extent.end)))
            });
            found.collect()
        })
    }

    /// Reads units on all cores, asks each a question, and renews their summaries.
    pub(super) fn read_units(
        &mut self,
        roots: BTreeSet<PathBuf>,
        ask: impl Fn(Index<'_, '_>) -> Vec<Found> + Sync,
    ) -> Answer<Vec<Found>> {
        let (start, cache) = (SystemTime::now(), FileCache::new());
        let mut jobs = Vec::new();
        for root in roots {
            // One unit's bad flags are reported when it is opened, and stop no search.
            jobs.push((self.configurations(&root).unwrap_or_default(), root));
        }
        let cancellation = self.transport.cancellation();
        let read = |(configurations, root): (Vec<Options>, PathBuf)| {
            let (mut inputs, mut keys, mut found) = (Vec::new(), Vec::new(), Vec::new());
            for options in configurations {
                (!cancellation.is_requested()).then_some(())?;
                let options = options.file_cache(&cache).args(["-w"]).ok()?;
                let analysis = Analysis::new(&root, &options).ok()?;
                inputs.extend(analysis.inputs());
                analysis.with_index(|index| {
                    keys.extend(keys_of(index));
                    found.extend(ask(index));
                });
            }
            keys.sort_unstable();
            keys.dedup();
            keys.shrink_to_fit();
            Some((root, inputs, keys, found))
        };
        let results = in_parallel(jobs, read);
        let mut all = Vec::new();
        for (root, inputs, keys, found) in results.into_iter().flatten() {
            let stamps = self.workspace.stamps(&root, inputs, start);
            self.summaries.0.insert(root, Summary { stamps, keys });
            all.extend(found);
        }
        if cancellation.is_requested() { Err(transport::cancelled()) } else { Ok(all) }
    }
}

/// The results in any order.
fn in_parallel<Job: Send, T: Send>(jobs: Vec<Job>, work: impl Fn(Job) -> T + Sync) -> Vec<T> {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).pop();
    let drain = || Vec::from_iter(std::iter::from_fn(next).map(&work));
    thread::scope(|scope| {
        let workers: Vec<_> = (1..threads).map(|_| scope.spawn(drain)).collect();
        let mut results = drain();
        for worker in workers {
            results.extend(worker.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
        }
        results
    })
}

fn keys_of(index: Index<'_, '_>) -> impl Iterator<Item = Key> {
    index.entities().flat_map(move |(id, it)| [Key::of(it.name), Key::of(&index.identity(id))])
}
