//! Finds headers along the include path, and remembers what each path led to.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rcfe_base::Symbol;
use rcfe_platform::target::System;
use rcfe_platform::{Session, Target};
use rustc_hash::FxHashMap;

use super::PreprocessorOptions;
use crate::scanner::Replay;
use crate::{IncludeProvider, headers};

/// The directory that rcfe's own headers appear to be in.
const BUILT_IN: &str = "<rcfe>";

#[derive(Debug)]
struct Directory {
    path: String,
    is_system: bool,
}

#[derive(Debug)]
pub(super) struct Header<'a> {
    pub(super) path: &'a str,
    pub(super) text: &'a [u8],
    /// While this macro is defined, including the header does nothing.
    pub(super) guard: Option<Symbol>,
    pub(super) was_included: bool,
    pub(super) replay: Option<Box<Replay<'a>>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Found {
    /// An index into `HeaderSearch::headers`.
    pub(super) header: usize,
    /// Where an `#include_next` in the header goes on; `None` if it was not found along the path.
    pub(super) next_directory: Option<usize>,
    pub(super) is_system: bool,
}

/// Where a search starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Start<'p> {
    /// `"name"`: beside the file with this path.
    Beside(&'p str),
    /// `<name>`
    Angled,
    Directory(usize),
}

pub(super) struct HeaderSearch<'s, 'a> {
    session: &'s Session<'a>,
    provider: &'s dyn IncludeProvider,
    directories: Vec<Directory>,
    first_angled: usize,
    pub(super) headers: Vec<Header<'a>>,
    by_path: FxHashMap<&'a str, Option<usize>>,
    /// The headers that said `#pragma once`, by their size.
    once_only: FxHashMap<usize, Vec<usize>>,
    /// The different texts that have been used so far, by their size.
    used_texts: FxHashMap<usize, Vec<&'a [u8]>>,
    path: String,
}

/// The directories in an environment variable.
fn listed_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).filter(|list| !list.is_empty());
    list.iter().flat_map(std::env::split_paths).collect()
}

fn system_directories(options: &PreprocessorOptions, target: &Target) -> Vec<PathBuf> {
    const APPLE_SDK: &str = "/Library/Developer/CommandLineTools/SDKs/MacOSX.sdk";
    let mut directories = Vec::new();
    let default_root = match target.system {
        System::Darwin => std::env::var_os("SDKROOT").unwrap_or(APPLE_SDK.into()),
        _ => "/".into(),
    };
    let root = options.sysroot.as_deref().unwrap_or(default_root.as_ref());
    directories.extend(target.library_directories().iter().map(|directory| root.join(directory)));
    if target.system == System::WindowsMsvc {
        directories.extend(listed_in("INCLUDE"));
    }
    directories
}

impl<'s, 'a> HeaderSearch<'s, 'a> {
    pub(super) fn new(
        session: &'s Session<'a>,
        options: &PreprocessorOptions,
        provider: &'s dyn IncludeProvider,
    ) -> Self {
        let (mut user, mut system) =
            (options.directories.clone(), options.system_directories.clone());
        user.extend(listed_in("CPATH"));
        system.extend(listed_in("C_INCLUDE_PATH"));
        if !options.omits_built_in_headers {
            system.push(BUILT_IN.into());
        }
        if !options.omits_library_headers {
            system.extend(system_directories(options, &session.target));
        }
        system.extend_from_slice(&options.after_directories);
        let root = options.sysroot.as_deref().unwrap_or("/".as_ref());
        let directory = |path: &PathBuf, is_system| Directory {
            path: match path.strip_prefix(PreprocessorOptions::SYSROOT) {
                Ok(rest) => root.join(rest).to_string_lossy().into(),
                Err(_) => path.to_string_lossy().into(),
            },
            is_system,
        };
        let mut directories: Vec<_> =
            options.quote_directories.iter().map(|p| directory(p, false)).collect();
        let first_angled = directories.len();
        // A directory is searched once, and as a system directory if it is one anywhere.
        let user = user.iter().filter(|path| !system.contains(path));
        let mut seen = rustc_hash::FxHashSet::default();
        for (path, is_system) in user.map(|p| (p, false)).chain(system.iter().map(|p| (p, true))) {
            if seen.insert(path) {
                directories.push(directory(path, is_system));
            }
        }
        let (headers, by_path, once_only, used_texts, path) = Default::default();
        Self {
            session,
            provider,
            directories,
            first_angled,
            headers,
            by_path,
            once_only,
            used_texts,
            path,
        }
    }

    pub(super) fn find(&mut self, name: &str, start: Start<'_>) -> io::Result<Option<Found>> {
        let outside_path = |header| Found { header, ..Found::default() };
        if Path::new(name).is_absolute() {
            self.path.clear();
            return Ok(self.open(name)?.map(outside_path));
        }
        let first = match start {
            Start::Beside(includer) => {
                let directory =
                    includer.rfind(std::path::is_separator).map(|end| &includer[..=end]);
                self.path.clear();
                self.path.push_str(directory.unwrap_or("./"));
                // `#include __FILE__` would otherwise double its path at each level.
                let joined = || format!("{}{name}", self.path);
                if name == includer && self.provider.is_same_file(joined().as_ref(), name.as_ref())
                {
                    self.path.clear();
                }
                if let Some(header) = self.open(name)? {
                    return Ok(Some(outside_path(header)));
                }
                0
            }
            Start::Angled => self.first_angled,
            Start::Directory(index) => index,
        };
        for index in first..self.directories.len() {
            self.path.clone_from(&self.directories[index].path);
            if !self.path.is_empty() && !self.path.ends_with('/') {
                self.path.push('/');
            }
            if let Some(header) = self.open(name)? {
                let is_system = self.directories[index].is_system;
                return Ok(Some(Found { header, next_directory: Some(index + 1), is_system }));
            }
        }
        Ok(None)
    }

    /// The header `name` in the directory that `self.path` holds.
    fn open(&mut self, name: &str) -> io::Result<Option<usize>> {
        self.path.push_str(name);
        if let Some(&known) = self.by_path.get(&*self.path) {
            return Ok(known);
        }
        let session = self.session;
        let text = match self.path.starts_with(BUILT_IN) {
            true => headers::text(name, session),
            false => match self.provider.read(self.path.as_ref(), session.limits.file_size) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                    let limit = session.limits.file_size;
                    let reason = format!("it is larger than the file size limit of {limit} bytes");
                    return Err(io::Error::other(reason));
                }
                contents => Some(session.arena.keep(contents?)),
            },
        };
        let path = &*session.allocator.alloc_str(&self.path);
        let header = text.map(|text| self.add(path, text));
        self.by_path.insert(path, header);
        Ok(header)
    }

    pub(super) fn add(&mut self, path: &'a str, text: &'a [u8]) -> usize {
        let recording = self.provider.recording(path.as_ref(), text);
        let replay = recording.map(|recording| Box::new(Replay::new(text, recording)));
        self.headers.push(Header { path, text, guard: None, was_included: false, replay });
        self.headers.len() - 1
    }

    /// Notes a use of the header, and says whether its text is new under any path.
    pub(super) fn is_first_use(&mut self, header: usize) -> bool {
        let text = self.headers[header].text;
        let alike = self.used_texts.entry(text.len()).or_default();
        let is_first = !alike.iter().any(|&other| std::ptr::eq(other, text) || other == text);
        alike.extend(is_first.then_some(text));
        is_first
    }

    pub(super) fn include_only_once(&mut self, header: usize) {
        let alike = self.once_only.entry(self.headers[header].text.len()).or_default();
        if !alike.contains(&header) {
            alike.push(header);
        }
    }

    /// Whether the header said `#pragma once`, under this path or another.
    pub(super) fn is_once_only(&self, header: usize) -> bool {
        let Header { path, text, .. } = self.headers[header];
        let is_same = |other: &Header<'_>| {
            other.text == text && self.provider.is_same_file(other.path.as_ref(), path.as_ref())
        };
        let mut alike = self.once_only.get(&text.len()).into_iter().flatten();
        alike.any(|&other| other == header || is_same(&self.headers[other]))
    }
}
