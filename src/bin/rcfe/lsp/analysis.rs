//! A checked unit that owns its arena, and what tells when it is out of date.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rcfe::index::{FileId, Index, real_path};
use rcfe::{Arena, Host, Options, Report, Unit};

self_cell::self_cell! {
    struct Cell {
        owner: Arena,
        #[not_covariant]
        dependent: Unit,
    }
}

pub struct Analysis {
    cell: Cell,
    /// For a host program, what is wrong with the kernels in its strings.
    hosted: Option<Report>,
}

impl Analysis {
    pub fn new(root: &Path, options: &Options) -> io::Result<Self> {
        // The index must reach the end of a file with any number of errors.
        let mut limits = options.current_limits();
        limits.errors = 0;
        let options = options.clone().limits(limits).index(true);
        // Of another language's file, the index keeps only the lines and columns.
        let foreign = options.unsaved_text(root).filter(|_| is_foreign(root, &options));
        let blank = |&byte: &u8| if byte.is_ascii_graphic() { b' ' } else { byte };
        let blanked = foreign.iter().fold(options.clone(), |options, text| {
            options.unsaved(root, Vec::from_iter(text.iter().map(blank)))
        });
        let cell = Cell::try_new(Arena::new(), |arena| rcfe::analyze_file(arena, root, &blanked))?;
        let unhosted = Self { cell, hosted: None };
        let hosted = unhosted.with_index(|index| {
            let source = foreign.as_ref().map_or(index.file(FileId::MAIN).text, |text| &text[..]);
            let options = options.index(false);
            let host = Host::of_source(root, source, &options)?;
            Some(host.check(&root.to_string_lossy(), source, &options))
        });
        Ok(Self { hosted, ..unhosted })
    }

    pub fn with_report<T>(&self, ask: impl FnOnce(&Report, Index<'_, '_>) -> T) -> T {
        self.cell.with_dependent(|_, unit| {
            let index = unit.index().expect("`new` asks for an index");
            ask(self.hosted.as_ref().unwrap_or(unit.report()), index)
        })
    }

    pub fn with_index<T>(&self, ask: impl FnOnce(Index<'_, '_>) -> T) -> T {
        self.with_report(|_, index| ask(index))
    }

    /// The real paths of the files that it has read, and of its missing headers if they were to
    /// appear beside the files that include them.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.with_report(|report, index| {
            let read = index.files().filter_map(|(_, file)| file.path.clone());
            let missing = index.includes().filter(|it| it.file.is_none()).filter_map(|it| {
                Some(index.file(it.extent.file).path.as_ref()?.with_file_name(it.name))
            });
            // What is embedded, or is included only under other variants, is not in the index.
            let known: Vec<_> = index.files().map(|(_, file)| Path::new(file.name)).collect();
            let others = report.included_files().filter(|path| !known.contains(path));
            read.chain(missing).chain(others.map(real_path)).collect()
        })
    }

    /// Counted from 1.
    pub fn syntax_error_lines(&self) -> Vec<u32> {
        self.with_report(|report, _| {
            let errors = report.errors().filter(|it| !it.code().starts_with("semantic/"));
            errors.filter_map(|it| Some(it.place.as_ref()?.line)).collect()
        })
    }

    pub fn misses_header(&self) -> bool {
        self.with_index(|index| index.includes().any(|it| it.file.is_none()))
    }
}

/// Whether a file is a host program that isn't C.
fn is_foreign(file: &Path, options: &Options) -> bool {
    Host::of(file, options).is_some() && super::flags::is_host(file)
}

/// The state of an input. It differs whenever the contents do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stamp {
    Open {
        revision: u64,
    },
    Saved {
        time: Option<SystemTime>,
        size: u64,
    },
    Missing,
    /// It was written while it was being read.
    Unsettled,
}

impl Stamp {
    pub fn on_disk(path: &Path) -> Self {
        let saved = |it: fs::Metadata| Self::Saved { time: it.modified().ok(), size: it.len() };
        fs::metadata(path).map_or(Self::Missing, saved)
    }

    /// For a stamp that is taken after work which began at `start`.
    pub fn since(self, start: SystemTime) -> Self {
        match self {
            Self::Saved { time: Some(time), .. } if (start..SystemTime::now()).contains(&time) => {
                Self::Unsettled
            }
            stamp => stamp,
        }
    }
}
