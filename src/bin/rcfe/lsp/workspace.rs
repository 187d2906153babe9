//! The open documents, and the unit through which each is seen.
//!
//! Nothing is marked as changed. A unit keeps a stamp for each of its inputs, the files that give its
//! flags among them, and is read again when one of those differs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs};

use lsp_server::ErrorCode;
use lsp_types::{
    DidChangeTextDocumentParams, DidOpenTextDocumentParams, Location, TextDocumentPositionParams,
    Uri,
};
use rcfe::index::{Extent, FileId, Index, real_path};
use rcfe::{Options, OptionsError};

use super::analysis::{Analysis, Stamp};
use super::flags::{self, Flags};
use super::text::{self, Lines};
use super::{Answer, failure};
use crate::input::has_opencl_name;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<Vec<u8>>,
    is_opencl: bool,
    /// Counts the changes to all documents, so the highest is that of the latest.
    revision: u64,
    /// The main file of its unit: itself, or a file that includes it.
    root: Option<PathBuf>,
    /// The unit whose diagnostics the client has.
    pub published: Weak<Checked>,
}

/// A unit as it was when its inputs had these stamps.
pub struct Checked {
    pub root: PathBuf,
    /// Its error is for the user. Reading the unit fails only on an unreadable file or a panic.
    pub analysis: Result<Analysis, String>,
    /// Why the unit has the default flags and not the project's.
    pub flags_error: Option<OptionsError>,
    stamps: Stamps,
    misses_header: bool,
}

impl Checked {
    fn reads(&self, path: &Path) -> bool {
        self.stamps.iter().any(|(input, _)| input == path)
    }
}

pub type Stamps = Vec<(PathBuf, Stamp)>;

/// A place in a document.
#[derive(Clone, Copy)]
pub struct Cursor<'c, 'u, 'a> {
    pub workspace: &'c Workspace,
    pub path: &'c Path,
    pub root: &'c Path,
    pub index: Index<'u, 'a>,
    pub file: FileId,
    pub offset: u32,
}

pub struct Workspace {
    pub flags: Flags,
    /// By real path.
    pub documents: HashMap<PathBuf, Document>,
    /// By main file.
    units: HashMap<PathBuf, Rc<Checked>>,
    revision: u64,
}

impl Workspace {
    pub fn new(flags: Flags) -> Self {
        Self { flags, documents: HashMap::new(), units: HashMap::new(), revision: 0 }
    }

    pub fn open(&mut self, params: DidOpenTextDocumentParams) {
        let lsp_types::TextDocumentItem { uri, language_id, version, text } = params.text_document;
        let is_opencl = language_id == "opencl";
        self.revision += 1;
        self.close(&uri);
        // A buffer that has never been saved gets a path where no file is.
        let name =
            format!("rcfe-untitled-{}.{}", self.revision, if is_opencl { "cl" } else { "c" });
        let path = real_path(&text::path(&uri).unwrap_or_else(|| env::temp_dir().join(name)));
        let (text, revision) = (Arc::new(text.into_bytes()), self.revision);
        let published = Weak::new();
        let document = Document { uri, version, text, is_opencl, revision, root: None, published };
        self.documents.insert(path, document);
        self.expect_new_files();
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Answer<()> {
        let path = self.path_of(&params.text_document.uri)?;
        self.revision += 1;
        // A unit holds the text that it read, which would otherwise be copied.
        self.units.remove(&path);
        let Some(document) = self.documents.get_mut(&path) else { return Ok(()) };
        (document.version, document.revision) = (params.text_document.version, self.revision);
        let text = Arc::make_mut(&mut document.text);
        for change in params.content_changes {
            let replaced = change.range.map_or(0..text.len(), |range| {
                let lines = Lines::new(text);
                let [start, end] = [range.start, range.end].map(|it| lines.offset(it) as usize);
                start.min(end)..start.max(end)
            });
            text.splice(replaced, change.text.into_bytes());
        }
        Ok(())
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.retain(|_, document| document.uri != *uri);
        self.drop_unused_units();
    }

    fn drop_unused_units(&mut self) {
        let documents = &self.documents;
        self.units.retain(|root, _| documents.values().any(|it| it.root.as_ref() == Some(root)));
    }

    /// A missing header may have appeared anywhere on the include path.
    pub fn expect_new_files(&mut self) {
        self.units.retain(|_, unit| !unit.misses_header);
    }

    pub fn path_of(&self, uri: &Uri) -> Answer<PathBuf> {
        let mut open = self.documents.iter().filter(|(_, document)| document.uri == *uri);
        let by_path =
            || Some(real_path(&text::path(uri)?)).filter(|it| self.documents.contains_key(it));
        open.next().map(|(path, _)| path.clone()).or_else(by_path).ok_or_else(|| {
            failure(ErrorCode::InvalidParams, format!("`{}` is not open", uri.as_str()))
        })
    }

    /// The open documents, the latest to change first.
    pub fn by_recency(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.documents.keys().cloned().collect();
        paths.sort_by_key(|path| Reverse(self.documents[path].revision));
        paths
    }

    pub fn roots(&self) -> impl Iterator<Item = PathBuf> {
        let roots = self.documents.iter().map(|(path, it)| it.root.as_ref().unwrap_or(path));
        roots.filter(|root| !flags::is_host(root)).cloned()
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let open = self.documents.get(path).map(|it| Stamp::Open { revision: it.revision });
        open.unwrap_or_else(|| Stamp::on_disk(path))
    }

    /// The stamps of a unit that was read from `start` on.
    pub fn stamps(&self, root: &Path, read: Vec<PathBuf>, start: SystemTime) -> Stamps {
        let inputs = read.into_iter().chain([root.into()]).chain(self.flags.inputs(root));
        let stamped = |path: PathBuf| {
            let stamp = self.stamp(&path).since(start);
            (path, stamp)
        };
        inputs.map(stamped).collect()
    }

    pub fn is_current(&self, stamps: &Stamps) -> bool {
        stamps.iter().all(|(path, stamp)| self.stamp(path) == *stamp)
    }

    fn with_buffers(&self, options: Options) -> Options {
        self.documents.iter().fold(options, |it, (path, open)| it.unsaved(path, open.text.clone()))
    }

    /// The options of each way in which a file is compiled, with the open documents in them.
    pub fn options(&mut self, root: &Path) -> Result<Vec<Options>, OptionsError> {
        let is_opencl =
            has_opencl_name(root) || self.documents.get(root).is_some_and(|it| it.is_opencl);
        let all = self.flags.options(root, is_opencl)?;
        Ok(all.into_iter().map(|options| self.with_buffers(options)).collect())
    }

    /// The first of those, or else the defaults and the reason.
    pub fn main_options(&mut self, root: &Path) -> (Options, Option<OptionsError>) {
        match self.options(root) {
            Ok(mut all) => (all.swap_remove(0), None),
            Err(error) => (self.with_buffers(Options::new()), Some(error)),
        }
    }

    fn unit(&mut self, root: &Path) -> Rc<Checked> {
        if let Some(unit) = self.units.get(root).filter(|unit| self.is_current(&unit.stamps)) {
            return unit.clone();
        }
        self.units.remove(root);
        let start = SystemTime::now();
        let (options, flags_error) = self.main_options(root);
        // A unit that panics is kept like any other, or it would be tried again at once.
        let read = std::panic::AssertUnwindSafe(|| Analysis::new(root, &options));
        let analysis = match std::panic::catch_unwind(read) {
            Ok(read) => read.map_err(|error| format!("cannot read `{}`: {error}", root.display())),
            Err(_) => {
                Err("rcfe has a bug that this file brings out; its log has the details".into())
            }
        };
        let inputs = analysis.as_ref().map(Analysis::inputs).unwrap_or_default();
        let unit = Rc::new(Checked {
            root: root.into(),
            stamps: self.stamps(root, inputs, start),
            misses_header: analysis.as_ref().is_ok_and(Analysis::misses_header),
            analysis,
            flags_error,
        });
        self.units.insert(root.into(), unit.clone());
        unit
    }

    /// The unit, up to date, through which an open document is seen.
    pub fn unit_of(&mut self, path: &Path) -> Rc<Checked> {
        let unit = self.including_unit(path).unwrap_or_else(|| self.unit(path));
        if let Some(document) = self.documents.get_mut(path) {
            document.root = Some(unit.root.clone());
        }
        self.drop_unused_units();
        unit
    }

    /// A header seldom stands alone, so it is seen through a unit that includes it: the one that it
    /// had, that of another document, or when it is opened, one of the project's.
    fn including_unit(&mut self, path: &Path) -> Option<Rc<Checked>> {
        /// How many of the project's units are tried.
        const MOST_TRIES: usize = 8;
        let previous = self.documents.get(path)?.root.clone();
        let mut open: Vec<_> = self.units.values().filter(|it| it.reads(path)).collect();
        open.sort_by_key(|unit| (Reverse(flags::nearness(path, &unit.root)), &unit.root));
        let mut roots: Vec<_> =
            previous.iter().chain(open.iter().map(|it| &it.root)).cloned().collect();
        if previous.is_none() && !flags::is_source(path) && !flags::is_host(path) {
            let name = path.file_name()?.as_encoded_bytes();
            let mut units = Vec::from_iter(self.flags.units(path).unwrap_or_default());
            units.sort_by_key(|unit| Reverse(flags::nearness(path, unit)));
            let (naming, others): (Vec<_>, Vec<_>) =
                units.into_iter().take(MOST_TRIES * MOST_TRIES).partition(|it| mentions(it, name));
            roots.extend(naming.into_iter().chain(others).take(MOST_TRIES));
        }
        roots.retain(|root| root != path);
        if roots.is_empty() || self.flags.lists(path) {
            return None;
        }
        let includes = |unit: &Rc<Checked>| {
            unit.analysis.as_ref().is_ok_and(|it| it.with_index(|it| it.find_file(path).is_some()))
        };
        roots.iter().map(|root| self.unit(root)).find(includes)
    }

    /// Asks a question at a place in a document.
    pub fn at<T>(
        &mut self,
        place: &TextDocumentPositionParams,
        ask: impl FnOnce(Cursor<'_, '_, '_>) -> T,
    ) -> Answer<T> {
        let path = &self.path_of(&place.text_document.uri)?;
        let unit = self.unit_of(path);
        let analysis =
            unit.analysis.as_ref().map_err(|it| failure(ErrorCode::RequestFailed, it))?;
        Ok(analysis.with_index(|index| {
            let file = index.find_file(path).unwrap_or(FileId::MAIN);
            let offset = self.lines(index, file).offset(place.position);
            ask(Cursor { workspace: self, path, root: &unit.root, index, file, offset })
        }))
    }

    pub fn lines<'u>(&self, index: Index<'u, '_>, file: FileId) -> Lines<'u> {
        let lines = Lines::with_starts(index.file(file).text, index.line_starts(file));
        match index.file(file).path.as_ref().is_some_and(|it| self.documents.contains_key(it)) {
            true => lines,
            false => lines.on_disk(),
        }
    }

    /// The URI by which the client knows a file, if it has the file open.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.documents.get(path).map(|it| it.uri.clone()).or_else(|| text::uri(path))
    }

    /// `None` for text that is in no file.
    pub fn location(&self, index: Index<'_, '_>, extent: Extent) -> Option<Location> {
        let uri = self.uri(index.file(extent.file).path.as_ref()?)?;
        Some(Location::new(uri, self.lines(index, extent.file).range(extent.start, extent.end)))
    }
}

impl Cursor<'_, '_, '_> {
    pub fn range(&self, extent: Extent) -> lsp_types::Range {
        self.workspace.lines(self.index, extent.file).range(extent.start, extent.end)
    }

    pub fn location(&self, extent: Extent) -> Option<Location> {
        self.workspace.location(self.index, extent)
    }
}

/// Whether a file on disk has some text in it.
pub fn mentions(file: &Path, text: &[u8]) -> bool {
    fs::read(file).is_ok_and(|contents| memchr::memmem::find(&contents, text).is_some())
}
