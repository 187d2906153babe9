//! The source index, the questions that it answers, and the language server on it.

mod client;
mod index;
mod queries;
mod rename;
mod server;
mod walk;

use rcfe::index::{Extent, FileId, Index};
use rcfe::{Arena, Options};

/// Indexes a source whose `$` marks a cursor, and gives `ask` the cursor's offset.
fn at<T>(name: &str, marked: &str, ask: impl FnOnce(Index<'_, '_>, u32) -> T) -> T {
    at_with(&Options::new(), name, marked, ask)
}

fn at_with<T>(
    options: &Options,
    name: &str,
    marked: &str,
    ask: impl FnOnce(Index<'_, '_>, u32) -> T,
) -> T {
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, name, marked.replace('$', ""), &options.clone().index(true));
    ask(unit.index().unwrap(), marked.find('$').unwrap_or(0) as u32)
}

fn text(index: Index<'_, '_>, extent: Extent) -> String {
    String::from_utf8_lossy(index.text(extent)).into_owned()
}

/// The main file with each of `extents` in `«»`.
fn marked(index: Index<'_, '_>, extents: impl IntoIterator<Item = Extent>) -> String {
    let mut source = String::from_utf8(index.file(FileId::MAIN).text.to_vec()).unwrap();
    let extents = std::collections::BTreeSet::from_iter(extents);
    for extent in extents.into_iter().rev().filter(|it| it.file == FileId::MAIN) {
        source.insert(extent.end as usize, '»');
        source.insert(extent.start as usize, '«');
    }
    source
}

/// A temporary folder with these files in it.
fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
