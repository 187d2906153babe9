//! The files of a unit, each once however often it is included, and byte ranges in them.

use std::ops::Range;
use std::path::{self, Path, PathBuf};

use rcfe_base::{Location, SourceFile, SourceMap, Span};
use rustc_hash::FxHashMap;

use crate::Index;

/// Names a file of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// The file that the unit is named after.
    pub const MAIN: Self = Self(0);
}

/// A file that a unit has read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File<'a> {
    /// The path as it was found, or a name in angle brackets for text that is in no file.
    pub name: &'a str,
    /// Its [`real_path`]; `None` for a built-in header, a predefined macro and the command line.
    pub path: Option<PathBuf>,
    /// Its contents.
    pub text: &'a [u8],
    /// Whether it is a system header.
    pub is_system: bool,
    /// Its entries in the source map.
    pub(crate) inclusions: Vec<usize>,
}

/// A range of bytes in a file as it was read. `#line` has no effect on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Extent {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Extent {
    /// The offsets, for slicing the file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether a cursor at `offset` is in the range or at either end.
    pub fn touches(self, file: FileId, offset: u32) -> bool {
        self.file == file && (self.start..=self.end).contains(&offset)
    }
}

/// The one absolute path by which the index knows a file, with links followed. The file itself need
/// not exist.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let path = path::absolute(path).unwrap_or_else(|_| path.into());
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name))
    })
}

pub(crate) struct Files<'a> {
    all: Vec<File<'a>>,
    /// In the order of the source map.
    of_inclusion: Vec<FileId>,
    /// By every path at which a file was found.
    pub(crate) by_name: FxHashMap<&'a str, FileId>,
}

impl<'a> Files<'a> {
    pub(crate) fn new(sources: &SourceMap<'a>) -> Self {
        let mut files =
            Self { all: Vec::new(), of_inclusion: Vec::new(), by_name: FxHashMap::default() };
        let mut by_path = FxHashMap::default();
        for (inclusion, &SourceFile { name, text, is_system, .. }) in
            sources.files().iter().enumerate()
        {
            // Each predefined macro is a text of its own, and they all have one name.
            let known = files.by_name.get(name).copied();
            let known = known.filter(|id| std::ptr::eq(files.all[id.0 as usize].text, text));
            let id = known.unwrap_or_else(|| {
                let path = (!name.starts_with('<')).then(|| real_path(name.as_ref()));
                let new = FileId(files.all.len() as u32);
                // A main file that includes itself may have been given with other contents.
                let key = path.clone().map(|path| (path, text.len()));
                let id = key.map_or(new, |key| *by_path.entry(key).or_insert(new));
                if id == new {
                    files.all.push(File { name, path, text, is_system, inclusions: Vec::new() });
                }
                id
            });
            files.by_name.insert(name, id);
            files.all[id.0 as usize].inclusions.push(inclusion);
            files.of_inclusion.push(id);
        }
        files
    }
}

impl<'u, 'a> Index<'u, 'a> {
    /// The unit's files, the main one first.
    pub fn files(self) -> impl Iterator<Item = (FileId, &'u File<'a>)> {
        (0..).map(FileId).zip(&self.recording.files.all)
    }

    /// The file that an id names.
    pub fn file(self, id: FileId) -> &'u File<'a> {
        &self.recording.files.all[id.0 as usize]
    }

    /// The file at `path`, if the unit has read it.
    pub fn find_file(self, path: impl AsRef<Path>) -> Option<FileId> {
        let path = Some(real_path(path.as_ref()));
        self.files().find(|(_, file)| file.path == path).map(|(id, _)| id)
    }

    /// The file that a diagnostic's place lies in, whatever `#line` has made of its name and line.
    #[doc(hidden)]
    pub fn file_of_position(self, name: &str, line: u32, offset: u32) -> Option<FileId> {
        let sources = &self.tree.sources;
        let all = sources.files().iter().zip(&self.recording.files.of_inclusion);
        let mut likeliest_first = all.clone().filter(|(file, _)| file.name == name).chain(all);
        let found = likeliest_first.find(|(file, _)| {
            offset as usize <= file.text.len()
                && (sources.position(file.start.advance(offset)))
                    .is_some_and(|position| (position.file, position.line) == (name, line))
        });
        found.map(|(_, &id)| id)
    }

    /// The offset of each line of a file. A line ends in LF, CRLF or CR.
    pub fn line_starts(self, file: FileId) -> &'u [u32] {
        self.first_inclusion(file).line_starts()
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line(self, file: FileId, offset: u32) -> u32 {
        self.first_inclusion(file).line_index(offset) as u32 + 1
    }

    /// The bytes in a range.
    pub fn text(self, extent: Extent) -> &'a [u8] {
        &self.file(extent.file).text[extent.range()]
    }

    /// The source of a node's span: a macro's argument if that holds it all, and otherwise the
    /// macro's whole use. `None` if its ends are in different files.
    pub fn extent(self, span: Span) -> Option<Extent> {
        let span = self.tree.sources.written_span(span);
        let ((file, start), last) = (self.offset(span.first)?, self.token(span.last)?);
        (file == last.file && start <= last.end).then_some(Extent { start, ..last })
    }

    pub(crate) fn first_inclusion(self, file: FileId) -> &'u SourceFile<'a> {
        &self.tree.sources.files()[self.file(file).inclusions[0]]
    }

    /// The file and offset of a location that is not in a macro.
    pub(crate) fn offset(self, location: Location) -> Option<(FileId, u32)> {
        let files = self.tree.sources.files();
        let count = files.partition_point(|file| file.start.raw() <= location.raw());
        let inclusion = count.checked_sub(1).filter(|_| !location.is_in_macro())?;
        let offset = location.raw() - files[inclusion].start.raw();
        let offset = offset.min(files[inclusion].text.len() as u32);
        Some((self.recording.files.of_inclusion[inclusion], offset))
    }

    /// The bytes of a token that is not in a macro.
    pub(crate) fn token(self, location: Location) -> Option<Extent> {
        let (file, start) = self.offset(location)?;
        let rest = &self.file(file).text[start as usize..];
        let end = start + rcfe_lexer::token_length(rest, &self.tree.language) as u32;
        Some(Extent { file, start, end })
    }
}
