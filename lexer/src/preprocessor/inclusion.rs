//! `#include` (C23 6.10.3), and the stack of open files.

use std::borrow::Cow;
use std::fmt::Write;

use rcfe_base::{Location, messages};

use super::log::LoggedInclude;
use super::search::{Found, Start};
use super::{MacroFlag, OUT_OF_LOCATIONS, Preprocessor, PreprocessorOptions, TokenKind};
use crate::headers;
use crate::scanner::{Scanner, without_trigraphs};

messages! {
    NOT_FOUND: Fatal "cannot find the file `{}`";
    UNREADABLE: Fatal "cannot read `{}`: {}";
    FOUND_BESIDE: Error "`{}` is not on the include path, but lies beside this file";
    NEXT_IN_MAIN_FILE: Warning("include-next-outside-header") "`#include_next` in the main file has no directory to go on from";
    NEXT_OFF_THE_PATH: Warning("include-next-absolute-path") "this file wasn't found on the include path, so `#include_next` searches all of it";
    EMPTY_NAME: Error "the file name is empty";
    TOO_DEEP: Fatal "`#include` nests deeper than the include depth limit of {}";
    TOO_LARGE: Fatal "the file is larger than the file size limit of {} bytes";
    WIDE_ENCODING: Fatal "the file is saved as {}";
}

/// What a repeated inclusion costs of the token budget besides its tokens, so that empty files count.
const INCLUSION_COST: usize = 256;
const BYTES_PER_TOKEN_SKIPPED: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpenFile<'a> {
    pub(super) path: &'a str,
    /// An index into `HeaderSearch::headers`.
    pub(super) header: Option<usize>,
    next_directory: Option<usize>,
    pub(super) is_system: bool,
    pub(super) first_token: Location,
    /// How many conditionals the files that include this one have open.
    pub(super) outer_conditionals: usize,
}

pub(super) struct HeaderName<'a> {
    pub(super) text: Cow<'a, str>,
    is_angled: bool,
    pub(super) location: Location,
}

fn wide_encoding(text: &[u8]) -> Option<&'static str> {
    match text {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some("UTF-32"),
        [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=0x7f, 0, 1..=0x7f, 0, ..]
        | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some("UTF-16"),
        _ => None,
    }
}

/// `-D`, `-U`, `-imacros` and `-include` as directives. After those of `-imacros` stands a token,
/// whose offset is returned too.
fn command_line(options: &PreprocessorOptions) -> (String, Option<u32>) {
    let mut text = String::new();
    for flag in &options.macros {
        let (MacroFlag::Define(argument) | MacroFlag::Undefine(argument)) = flag;
        let argument = argument.split(['\n', '\r']).next().unwrap_or_default();
        let (name, body) = argument.split_once('=').unwrap_or((argument, "1"));
        // The comment keeps a last backslash from continuing the line.
        let stop = if body.trim_end().ends_with('\\') { "/**/" } else { "" };
        _ = match flag {
            MacroFlag::Define(_) => writeln!(text, "#define {name} {body}{stop}"),
            MacroFlag::Undefine(_) => writeln!(text, "#undef {argument}"),
        };
    }
    let include = |path: &std::path::PathBuf| format!("#include \"{}\"\n", path.display());
    text.extend(options.macro_files.iter().map(include));
    let marker = (!options.macro_files.is_empty()).then_some(text.len() as u32);
    text.extend(marker.map(|_| ";\n"));
    text.extend(options.forced_includes.iter().map(include));
    (text, marker)
}

impl<'a> Preprocessor<'_, 'a> {
    /// Gives `text` its locations, and returns the first.
    pub(super) fn add_text(
        &mut self,
        name: &'a str,
        text: &'a [u8],
        included_at: Location,
        is_system: bool,
    ) -> Option<Location> {
        let id = self.session.sources.borrow_mut().add_file(name, text, included_at, is_system);
        if id.is_none() {
            self.halt(OUT_OF_LOCATIONS.at(included_at));
        }
        Some(self.session.sources.borrow().file(id?).start)
    }

    pub(super) fn open_unit(
        &mut self,
        name: &'a str,
        text: &'a [u8],
        options: &PreprocessorOptions,
    ) {
        let limit = self.session.limits.file_size;
        let is_too_large = text.len() as u64 > limit;
        let header = self.search.add(name, if is_too_large { b"" } else { text });
        self.open_file(Found { header, ..Found::default() }, Location::NONE);
        if is_too_large {
            return self.halt(TOO_LARGE.with(self.scanner.location(), &[&limit]));
        }
        let (flags, marker) = command_line(options);
        if !flags.is_empty() && !self.is_halted {
            let header = self
                .search
                .add("<command line>", self.session.allocator.alloc_str(&flags).as_bytes());
            self.includers.push((self.scanner, self.file));
            self.open_file(Found { header, ..Found::default() }, Location::NONE);
            if let Some(offset) = marker {
                self.drop_tokens_through(self.scanner.location().advance(offset));
            }
        }
    }

    fn drop_tokens_through(&mut self, last: Location) {
        loop {
            let token = self.next_token();
            if token.location == last || token.kind() == TokenKind::End {
                return;
            }
        }
    }

    pub(super) fn open_file(&mut self, found: Found, included_at: Location) -> Option<()> {
        let header = &mut self.search.headers[found.header];
        header.was_included = true;
        let (path, mut text) = (header.path, header.text);
        let start = self.add_text(path, text, included_at, found.is_system)?;
        if let Some(encoding) = wide_encoding(text) {
            self.halt(WIDE_ENCODING.with(start, &[&encoding]).help("save it as UTF-8"));
            return None;
        }
        if self.session.language.trigraphs {
            text = without_trigraphs(text, start, self.session);
        }
        self.scanner = Scanner::file(text, start, self.dialect);
        self.scanner.skip_trivia(self.session);
        self.file = OpenFile {
            path,
            header: Some(found.header),
            next_directory: found.next_directory,
            is_system: found.is_system,
            first_token: self.scanner.location(),
            outer_conditionals: self.conditionals.len(),
        };
        match self.search.is_first_use(found.header) {
            true => self.earn(text.len()),
            false => self.spend(INCLUSION_COST + text.len() / BYTES_PER_TOKEN_SKIPPED, included_at),
        }
        Some(())
    }

    /// Goes back to the file that included this one; false at the end of the unit.
    pub(super) fn close_file(&mut self) -> bool {
        self.close_conditionals_of_file();
        self.includers.pop().map(|outer| (self.scanner, self.file) = outer).is_some()
    }

    /// Reads `<name>` or `"name"`, as written or as macros produce it.
    pub(super) fn header_name(&mut self) -> Option<HeaderName<'a>> {
        let written = if self.peek_pending().is_none() {
            self.scanner.header_name(self.session)
        } else {
            None
        };
        let (spelling, location) = written.or_else(|| self.computed_header_name())?;
        let text = String::from_utf8_lossy(&spelling[1..spelling.len() - 1]);
        if text.is_empty() {
            return self.fail(EMPTY_NAME.at(location));
        }
        Some(HeaderName { text, is_angled: spelling[0] == b'<', location })
    }

    fn computed_header_name(&mut self) -> Option<(&'a [u8], Location)> {
        let first = self.next_expanded();
        if first.kind() == TokenKind::String && self.spelling(first)[0] == b'"' {
            return Some((self.spelling(first), first.location));
        }
        self.require(first, TokenKind::Less, "a file name as `\"name\"` or `<name>`")?;
        let mut name = vec![b'<'];
        loop {
            let token = self.next_expanded();
            if token.is_end() {
                return self.unexpected(token, "`>` after the file name");
            }
            name.extend(token.is_after_space().then_some(b' '));
            name.extend_from_slice(self.spelling(token));
            if token.kind() == TokenKind::Greater {
                return Some((self.session.allocator.alloc_slice_copy(&name), first.location));
            }
        }
    }

    /// The outer `None` is for a file that exists but cannot be read, which is fatal.
    pub(super) fn find_header(
        &mut self,
        name: &HeaderName<'_>,
        is_next: bool,
    ) -> Option<Option<Found>> {
        let start = match self.file.next_directory {
            Some(index) if is_next => Start::Directory(index),
            _ if name.is_angled => Start::Angled,
            _ => Start::Beside(self.file.path),
        };
        let found = self.search.find(&name.text, start);
        found.map_err(|error| self.halt(UNREADABLE.with(name.location, &[&name.text, &error]))).ok()
    }

    pub(super) fn require_header(&mut self, name: &HeaderName<'_>, is_next: bool) -> Option<Found> {
        if let Some(found) = self.find_header(name, is_next)? {
            return Some(found);
        }
        if !is_next
            && let Ok(Some(found)) = self.search.find(&name.text, Start::Beside(self.file.path))
        {
            let help = format!("write `\"{}\"`, or pass its directory with -I", name.text);
            self.session.report(FOUND_BESIDE.with(name.location, &[&name.text]).help(help));
            return Some(found);
        }
        let help = headers::advice(&name.text, self.session);
        let missing = NOT_FOUND.with(name.location, &[&name.text]).help(help);
        self.session.diagnostics.borrow_mut().hold_fatal(missing);
        // An editor wants the index of the rest.
        if !self.session.is_indexed {
            self.drop_input();
        }
        None
    }

    pub(super) fn has_include(&mut self, is_next: bool) -> Option<bool> {
        let name = self.header_name()?;
        if is_next {
            self.check_next_directory(name.location);
        }
        self.find_header(&name, is_next).map(|found| found.is_some())
    }

    fn check_next_directory(&self, at: Location) {
        if self.file.next_directory.is_none() && !self.session.language.is_header {
            let message =
                if self.includers.is_empty() { &NEXT_IN_MAIN_FILE } else { &NEXT_OFF_THE_PATH };
            self.session.report(message.at(at));
        }
    }

    /// `#include`, `#include_next` or `#import`, to the end of its line.
    pub(super) fn include(&mut self, directive: &[u8], at: Location) -> Option<()> {
        let name = self.header_name().inspect(|_| self.expect_end_of_line("include"));
        self.end_directive();
        let name = name?;
        let is_next = directive == b"include_next";
        if is_next {
            self.check_next_directory(at);
        }
        let found = self.require_header(&name, is_next);
        if let Some(log) = &mut self.log {
            let path = found.map(|found| self.search.headers[found.header].path);
            let (name, location) = (name.text.to_string(), name.location);
            log.includes.push(LoggedInclude { name, location, path });
        }
        let mut found = found?;
        found.is_system |= self.file.is_system;
        let header = &self.search.headers[found.header];
        let (guard, was_included) = (header.guard, header.was_included);
        if guard.is_some_and(|guard| self.is_defined(guard))
            || self.search.is_once_only(found.header)
        {
            return Some(());
        }
        if directive == b"import" {
            self.search.include_only_once(found.header);
            (!was_included).then_some(())?;
        }
        let limit = self.session.limits.include_depth;
        if self.includers.len() >= limit as usize {
            let help = "a header that includes itself needs an include guard or `#pragma once`";
            self.halt(TOO_DEEP.with(name.location, &[&limit]).help(help));
        }
        (!self.is_halted).then(|| self.includers.push((self.scanner, self.file)))?;
        self.open_file(found, if name.location.is_in_macro() { at } else { name.location })
    }
}
