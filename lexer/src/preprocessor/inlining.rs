//! Writes a unit as one text that needs no include folder.
//!
//! Each `#include` gives way to its header, and all else stays as written: the text's compiler has
//! macros of its own, so it must see the conditionals, and the headers in groups that were skipped
//! here. A guarded header is written again only where the earlier copy may have been skipped.

use std::hash::BuildHasher;
use std::io::Write;
use std::ops::Range;

use rcfe_base::{FileId, Location};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Preprocessor;
use super::builtin::quote;
use crate::TokenKind;
use crate::scanner::Scanner;

/// Past this many bytes, the headers of skipped groups are left as directives.
const MOST_SPECULATIVE: usize = 16 << 20;

#[derive(Clone, Copy)]
struct File<'a> {
    path: &'a str,
    text: &'a [u8],
    /// Where the unit has this very inclusion, if it made it.
    start: Option<Location>,
}

struct Directive<'a> {
    name: &'a [u8],
    /// From the `#` to the end of the line.
    place: Range<usize>,
    operands: &'a [u8],
    next_line: usize,
}

/// The copy of a header that was written last.
#[derive(Clone, Copy)]
struct Written {
    /// It names the macro that stands for `#pragma once`. It follows from the header's text, so
    /// that the texts of several units can be joined.
    number: u64,
    was_entered: bool,
    is_open: bool,
    /// For a guarded header, the innermost group around it: its depth and its number.
    group: Option<(usize, usize)>,
}

struct Inliner<'p, 's, 'a> {
    preprocessor: &'p mut Preprocessor<'s, 'a>,
    /// The unit's inclusions, in the order of the addresses of their directives.
    inclusions: Vec<(u32, File<'a>)>,
    written: FxHashMap<&'a [u8], Written>,
    /// The conditional groups that are open, other than include guards; the first is the unit.
    groups: Vec<usize>,
    group_count: usize,
    depth: u32,
    output: Vec<u8>,
}

impl Preprocessor<'_, '_> {
    /// After `End`, the main file with its headers and those of `-include` written into it.
    pub fn self_contained_text(&mut self) -> Vec<u8> {
        let sources = self.session.sources.borrow();
        let files = sources.files().iter().map(|it| {
            let file = File { path: it.name, text: it.text, start: Some(it.start) };
            (sources.expansion_span(it.included_at).first.raw(), file)
        });
        let mut inclusions: Vec<_> = files.collect();
        let main = sources.file(FileId::MAIN);
        let main = File { path: main.name, text: main.text, start: Some(main.start) };
        let flags = inclusions.iter().map(|it| it.1).find(|file| file.path == "<command line>");
        drop(sources);
        inclusions.sort_by_key(|it| it.0);
        let outer = (self.scanner, self.file);
        let mut inliner = Inliner {
            preprocessor: self,
            inclusions,
            written: FxHashMap::default(),
            groups: vec![0],
            group_count: 0,
            depth: 0,
            output: Vec::new(),
        };
        if let Some(flags) = flags {
            let is_inclusion = |it: &&Directive<'_>| !matches!(it.name, b"define" | b"undef");
            for directive in inliner.directives(flags).iter().filter(is_inclusion) {
                inliner.include(flags, directive);
            }
        }
        inliner.write_file(main);
        let output = inliner.output;
        self.discard_pending();
        (self.scanner, self.file, self.is_halted) = (outer.0, outer.1, false);
        output
    }
}

impl<'a> Inliner<'_, '_, 'a> {
    fn directives(&self, file: File<'a>) -> Vec<Directive<'a>> {
        let (session, text) = (self.preprocessor.session, file.text);
        let mut scanner = Scanner::file(text, Location::NONE, self.preprocessor.dialect);
        let offset = |scanner: &Scanner<'_>| text.len() - scanner.rest().len();
        let (mut directives, mut counted, mut next_line) = (Vec::new(), 0, 2);
        while let Some(first) = scanner.skip_trivia(session) {
            let start = offset(&scanner);
            scanner.in_directive = true;
            let is_directive = matches!(first, b'#' | b'%')
                && scanner.next_token(session).kind() == TokenKind::Hash;
            let name = is_directive.then(|| scanner.directive_name(session)).flatten();
            let operands = scanner.skip_line(session);
            scanner.in_directive = false;
            if let Some((name, _)) = name {
                let end = offset(&scanner);
                let ends_line = |&at: &usize| match text[at] {
                    b'\r' => text.get(at + 1) != Some(&b'\n'),
                    byte => byte == b'\n',
                };
                next_line += (counted..end).filter(ends_line).count();
                counted = end;
                directives.push(Directive { name, place: start..end, operands, next_line });
            }
        }
        directives
    }

    fn write_file(&mut self, file: File<'a>) {
        let directives = self.directives(file);
        let is_once_only = directives.iter().any(says_once);
        let has_guard = has_guard(&directives);
        // A header that the unit entered twice in spite of `#pragma once` is two files of one text.
        let earlier =
            self.written.get(file.text).filter(|it| !it.was_entered || file.start.is_none());
        let was_entered = file.start.is_some() || earlier.is_some_and(|it| it.was_entered);
        let number = match self.written.get(file.text) {
            Some(it) => it.number.wrapping_add(earlier.is_none().into()),
            None => FxBuildHasher.hash_one(file.text),
        };
        let depth = self.groups.len() - 1;
        let group = (is_once_only || has_guard).then_some((depth, self.groups[depth]));
        let written = Written { number, was_entered, is_open: true, group };
        self.written.insert(file.text, written);
        if is_once_only {
            _ = writeln!(self.output, "#ifndef RCFE_ONCE_{number:X}\n#define RCFE_ONCE_{number:X}");
        }
        if !self.output.is_empty() {
            self.write_line_number(1, file);
            self.output.push(b'\n');
        }
        let mut copied = if file.text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let mut has_inlined = false;
        for (index, directive) in directives.iter().enumerate() {
            self.output.extend_from_slice(&file.text[copied..directive.place.start]);
            copied = directive.place.end;
            let is_guard = has_guard && (index == 0 || index == directives.len() - 1);
            let ends_group = directive.name.starts_with(b"el") || directive.name == b"endif";
            if ends_group && !is_guard && self.groups.len() > depth + 1 {
                self.groups.pop();
            }
            if !is_guard && (directive.name.starts_with(b"if") || directive.name.starts_with(b"el"))
            {
                self.group_count += 1;
                self.groups.push(self.group_count);
            }
            match directive.name {
                b"include" | b"include_next" | b"import" if self.include(file, directive) => {
                    has_inlined = true;
                    self.write_line_number(directive.next_line, file);
                }
                b"if" | b"elif" => self.write_condition(file, directive),
                _ if says_once(directive) => {}
                _ => self.output.extend_from_slice(&file.text[directive.place.clone()]),
            }
            // A `#line` in a group that is skipped has no effect.
            if ends_group && has_inlined {
                self.output.push(b'\n');
                self.write_line_number(directive.next_line, file);
            }
        }
        self.output.extend_from_slice(&file.text[copied..]);
        // The second line end is for a file whose last line is continued.
        if self.depth > 0 || is_once_only {
            self.output.extend_from_slice(if is_once_only { b"\n\n#endif\n" } else { b"\n\n" });
        }
        self.groups.truncate(depth + 1);
        self.written.insert(file.text, Written { is_open: false, ..written });
    }

    fn write_line_number(&mut self, line: usize, file: File<'_>) {
        // `?` may start a trigraph.
        let path = file.path.replace(|it: char| it.is_control() || it == '?', "_");
        _ = write!(self.output, "#line {line} {}", quote(&path));
    }

    /// Has the preprocessor read the operands of a directive.
    fn scan(&mut self, file: File<'a>, directive: &Directive<'a>) {
        let preprocessor = &mut *self.preprocessor;
        let start = preprocessor.session.sources.borrow().file(FileId::MAIN).start;
        preprocessor.discard_pending();
        preprocessor.is_halted = false;
        preprocessor.scanner = Scanner::line(directive.operands, start, preprocessor.dialect);
        preprocessor.file.path = file.path;
    }

    /// Writes what stands for an `#include`; false if the directive has to stay.
    fn include(&mut self, file: File<'a>, directive: &Directive<'a>) -> bool {
        let Some(header) = self.entered(file, directive).or_else(|| self.skipped(file, directive))
        else {
            return false;
        };
        let is_needless = self.written.get(header.text).is_some_and(|it| {
            let encloses = |(depth, number)| self.groups.get(depth) == Some(&number);
            it.is_open || it.group.is_some_and(encloses)
        });
        if header.start.is_none() && is_needless {
            return true;
        }
        let most_depth = self.preprocessor.session.limits.include_depth;
        if header.start.is_none()
            && (self.output.len() > MOST_SPECULATIVE || self.depth > most_depth)
        {
            return false;
        }
        self.depth += 1;
        self.write_file(header);
        self.depth -= 1;
        true
    }

    /// The header that the unit entered at a directive.
    fn entered(&self, file: File<'a>, directive: &Directive<'a>) -> Option<File<'a>> {
        let start = file.start?.raw() as usize;
        let place = start + directive.place.start..start + directive.place.end;
        let index = self.inclusions.partition_point(|it| (it.0 as usize) < place.start);
        self.inclusions.get(index).filter(|it| place.contains(&(it.0 as usize))).map(|it| it.1)
    }

    /// The header of a directive that the unit passed over. The host's own headers, which a file
    /// that is shared with the host includes under a condition, are of no use to a device.
    fn skipped(&mut self, file: File<'a>, directive: &Directive<'a>) -> Option<File<'a>> {
        (directive.name != b"include_next").then_some(())?;
        self.scan(file, directive);
        let name = self.preprocessor.header_name()?;
        let found = self.preprocessor.find_header(&name, false)??;
        let header = &self.preprocessor.search.headers[found.header];
        let file = File { path: header.path, text: header.text, start: None };
        (header.was_included || !found.is_system).then_some(file)
    }

    /// Writes `#if` or `#elif`, with the answer in place of each `__has_include(…)`.
    fn write_condition(&mut self, file: File<'a>, directive: &Directive<'a>) {
        let (session, end) = (self.preprocessor.session, directive.place.end);
        let mut copied = directive.place.start;
        self.scan(file, directive);
        let preprocessor = &mut *self.preprocessor;
        while preprocessor.scanner.skip_trivia(session).is_some() {
            let start = end - preprocessor.scanner.rest().len();
            let token = preprocessor.next_unexpanded();
            if preprocessor.word(token) == "__has_include"
                && preprocessor.next_unexpanded().kind() == TokenKind::LeftParen
                && let Some(is_found) = preprocessor.has_include(false)
                && preprocessor.next_expanded().kind() == TokenKind::RightParen
            {
                self.output.extend_from_slice(&file.text[copied..start]);
                self.output.extend_from_slice(if is_found { b" 1 " } else { b" 0 " });
                copied = end - preprocessor.scanner.rest().len();
            }
            preprocessor.discard_pending();
        }
        self.output.extend_from_slice(&file.text[copied..end]);
    }
}

fn says_once(directive: &Directive<'_>) -> bool {
    directive.name == b"pragma" && first_word(directive.operands) == b"once"
}

fn first_word(text: &[u8]) -> &[u8] {
    let mut words = text.trim_ascii().split(|&it| !it.is_ascii_alphanumeric() && it != b'_');
    words.next().unwrap_or_default()
}

/// Whether `#ifndef NAME` and `#define NAME` come first, and only the last directive ends the group.
fn has_guard(directives: &[Directive<'_>]) -> bool {
    let [test, definition, inside @ .., last] = directives else { return false };
    let mut depth = 0_usize;
    let mut stays_inside = |directive: &Directive<'_>| {
        let is_inside =
            depth > 0 || !directive.name.starts_with(b"el") && directive.name != b"endif";
        depth += usize::from(directive.name.starts_with(b"if"));
        depth = depth.saturating_sub(usize::from(directive.name == b"endif"));
        is_inside
    };
    [test.name, definition.name, last.name] == [&b"ifndef"[..], b"define", b"endif"]
        && first_word(test.operands) == first_word(definition.operands)
        && inside.iter().all(&mut stays_inside)
}
