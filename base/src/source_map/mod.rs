//! Maps locations to files and macro expansions.
//!
//! Each inclusion of a file and each expansion takes the next free range of addresses, so a binary
//! search finds the entry of a location, and the offset within the entry leads to the spelling.

mod expansions;
mod written;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::{Location, Span, Symbol};
use expansions::{Expansions, Segment};

/// One inclusion of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u32);

impl FileId {
    /// The file that the unit is named after.
    pub const MAIN: Self = Self(0);
}

#[derive(Debug)]
pub struct SourceFile<'a> {
    /// The path as it was found, or a name in angle brackets for text that is in no file.
    pub name: &'a str,
    pub text: &'a [u8],
    /// The location of the first byte.
    pub start: Location,
    /// The `#include` that brought the file in; none for the main file.
    pub included_at: Location,
    /// Warnings are silent in system headers.
    pub is_system: bool,
    line_starts: OnceLock<Vec<u32>>,
    /// An offset with no CR before it, and the index of its line.
    counted: (usize, usize),
    markers: Vec<LineMarker<'a>>,
}

/// What `#line`, a line marker or `#pragma GCC system_header` says about the rest of a file.
#[derive(Clone, Copy, Debug)]
struct LineMarker<'a> {
    offset: u32,
    /// Added to the physical line number, wrapping.
    line_shift: u32,
    name: &'a str,
    is_system: bool,
}

impl<'a> SourceFile<'a> {
    fn marker(&self, offset: u32) -> LineMarker<'a> {
        let count = self.markers.partition_point(|marker| marker.offset <= offset);
        let whole =
            LineMarker { offset, line_shift: 0, name: self.name, is_system: self.is_system };
        self.markers[..count].last().copied().unwrap_or(whole)
    }

    /// The offset of each line. A line ends in LF, CRLF or CR.
    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', self.text)
                .filter(|&end| !self.text[end..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|end| end as u32 + 1)).collect()
        })
    }

    /// The index, from 0, of the line that holds the byte at `offset`.
    pub fn line_index(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// The place of the byte at `offset`, after `#line`.
    pub fn position(&self, offset: u32) -> Position<'a> {
        let (line, marker) = (self.line_index(offset), self.marker(offset));
        let column = offset - self.line_starts()[line] + 1;
        let line = (line as u32 + 1).wrapping_add(marker.line_shift);
        Position { file: marker.name, line, column }
    }

    /// [`Self::line_index`] for offsets that mostly ascend: counting on from the last one is much
    /// cheaper than the table of lines.
    fn count_lines_to(&mut self, offset: u32) -> usize {
        let (from, line) = self.counted;
        match self.text.get(from..offset as usize) {
            Some(passed)
                if self.line_starts.get().is_none() && memchr::memchr(b'\r', passed).is_none() =>
            {
                self.counted = (offset as usize, line + memchr::memchr_iter(b'\n', passed).count());
                self.counted.1
            }
            _ => self.line_index(offset),
        }
    }
}

/// A run of tokens that came out of a macro.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    /// Where the first token of the run comes from; the others keep their distance from it.
    pub spelling: Location,
    /// For a body, the macro's use from its name to its `)`. For an argument, the parameter that
    /// it replaced, as a location in the expansion of the body.
    pub site: Span,
    /// The macro whose body this is; `None` for an argument.
    pub name: Option<Symbol>,
}

/// A place as a person names it, after `#line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The name of the file.
    pub file: &'a str,
    /// The line, from 1.
    pub line: u32,
    /// The column in bytes, from 1.
    pub column: u32,
}

#[derive(Debug)]
pub struct SourceMap<'a> {
    files: Vec<SourceFile<'a>>,
    next_file_address: u32,
    expansions: Expansions,
    next_expansion_address: u32,
    /// How many files there were when the additions were last taken, and the markers since then.
    taken_files: usize,
    new_markers: Vec<(FileId, LineMarker<'a>)>,
}

/// What a source map has gained, for its copy on another thread.
#[derive(Debug)]
pub struct SourceAdditions<'a> {
    files: Vec<SourceFile<'a>>,
    markers: Vec<(FileId, LineMarker<'a>)>,
    expansions: Vec<Arc<Segment>>,
}

impl Default for SourceMap<'_> {
    fn default() -> Self {
        Self {
            files: Vec::new(),
            next_file_address: 1,
            expansions: Expansions::default(),
            next_expansion_address: Location::FIRST_EXPANSION,
            taken_files: 0,
            new_markers: Vec::new(),
        }
    }
}

impl<'a> SourceMap<'a> {
    /// Gives a file its addresses, one more than it has bytes. `None` when they have run out.
    pub fn add_file(
        &mut self,
        name: &'a str,
        text: &'a [u8],
        included_at: Location,
        is_system: bool,
    ) -> Option<FileId> {
        let start = Location::from_raw(self.next_file_address);
        let end = start.raw().checked_add(u32::try_from(text.len() + 1).ok()?)?;
        self.next_file_address = (end < Location::FIRST_EXPANSION).then_some(end)?;
        let line_starts = OnceLock::new();
        let markers = Vec::new();
        self.files.push(SourceFile {
            name,
            text,
            start,
            included_at,
            is_system,
            line_starts,
            counted: (0, 0),
            markers,
        });
        Some(FileId(self.files.len() as u32 - 1))
    }

    /// Changes how the text after `line_end`, the end of a directive, is numbered, named or trusted.
    pub fn mark_lines(
        &mut self,
        line_end: Location,
        next_line: Option<u32>,
        name: Option<&'a str>,
        is_system: Option<bool>,
    ) {
        let Some((id, offset)) = self.file_offset(line_end) else { return };
        let file = &mut self.files[id.0 as usize];
        let before = file.marker(offset);
        let shift = |line: u32| line.wrapping_sub(file.count_lines_to(offset) as u32 + 2);
        let marker = LineMarker {
            offset,
            line_shift: next_line.map_or(before.line_shift, shift),
            name: name.unwrap_or(before.name),
            is_system: is_system.unwrap_or(before.is_system),
        };
        file.markers.push(marker);
        self.new_markers.push((id, marker));
    }

    /// The first address that the next expansion gets.
    #[inline]
    pub fn next_expansion(&self) -> Location {
        Location::from_raw(self.next_expansion_address)
    }

    /// Gives an expansion `length` addresses and returns the first. `None` when they have run out.
    #[inline(always)]
    pub fn add_expansion(&mut self, expansion: Expansion, length: u32) -> Option<Location> {
        let start = self.next_expansion_address;
        self.next_expansion_address = start.checked_add(length)?;
        self.expansions.push(start, expansion);
        Some(Location::from_raw(start))
    }

    /// What has been added since the last call.
    pub fn take_additions(&mut self) -> SourceAdditions<'a> {
        let first = std::mem::replace(&mut self.taken_files, self.files.len());
        let copy = |file: &SourceFile<'a>| SourceFile {
            line_starts: OnceLock::new(),
            markers: Vec::new(),
            ..*file
        };
        SourceAdditions {
            files: self.files[first..].iter().map(copy).collect(),
            markers: std::mem::take(&mut self.new_markers),
            expansions: self.expansions.take_additions(),
        }
    }

    /// Follows another map. This one gives out no addresses of its own.
    pub fn add(&mut self, additions: SourceAdditions<'a>) {
        self.files.extend(additions.files);
        for (id, marker) in additions.markers {
            self.files[id.0 as usize].markers.push(marker);
            self.new_markers.push((id, marker));
        }
        additions.expansions.into_iter().for_each(|segment| self.expansions.append(segment));
    }

    pub fn file(&self, id: FileId) -> &SourceFile<'a> {
        &self.files[id.0 as usize]
    }

    pub fn files(&self) -> &[SourceFile<'a>] {
        &self.files
    }

    /// The expansion that a location lies in, and the location's offset in it.
    #[inline]
    pub fn expansion(&self, location: Location) -> Option<(&Expansion, u32)> {
        if location.is_in_macro() { self.expansions.find(location.raw()) } else { None }
    }

    /// Where the token's characters are written: in a macro's definition, for a token of its body.
    pub fn spelling_location(&self, mut location: Location) -> Location {
        while let Some((expansion, offset)) = self.expansion(location) {
            location = expansion.spelling.advance(offset);
        }
        location
    }

    /// The use of the outermost macro that produced the token, or the token itself.
    pub fn expansion_span(&self, location: Location) -> Span {
        self.expansions.outermost_use(location)
    }

    /// The place that a diagnostic names: the use of the macro, or the argument as written.
    pub fn written_location(&self, mut location: Location) -> Location {
        while let Some((expansion, offset)) = self.expansion(location) {
            location = match expansion.name {
                Some(_) => expansion.site.first,
                None => expansion.spelling.advance(offset),
            };
        }
        location
    }

    /// The file and byte offset of a location that is not in a macro.
    pub fn file_offset(&self, location: Location) -> Option<(FileId, u32)> {
        if location.is_in_macro() {
            return None;
        }
        let index = self.files.partition_point(|file| file.start.raw() <= location.raw());
        let index = index.checked_sub(1)?;
        Some((FileId(index as u32), location.raw() - self.files[index].start.raw()))
    }

    /// The position of [`Self::written_location`].
    pub fn position(&self, location: Location) -> Option<Position<'a>> {
        let (id, offset) = self.file_offset(self.written_location(location))?;
        Some(self.file(id).position(offset))
    }

    /// What `__FILE__` and `__LINE__` stand for at `location`.
    pub fn presumed_line(&mut self, location: Location) -> Option<(&'a str, u32)> {
        let (id, offset) = self.file_offset(self.expansion_span(location).last)?;
        let file = &mut self.files[id.0 as usize];
        let (line, marker) = (file.count_lines_to(offset), file.marker(offset));
        Some((marker.name, (line as u32 + 1).wrapping_add(marker.line_shift)))
    }

    /// Whether the token stands in a system header, or in a macro used in one.
    pub fn is_in_system_header(&self, location: Location) -> bool {
        self.is_in_system_file(self.expansion_span(location).first)
    }

    /// Whether the token came from the body of a macro that a system header defines.
    pub fn is_in_system_macro(&self, location: Location) -> bool {
        location.is_in_macro() && self.is_in_system_file(self.spelling_location(location))
    }

    fn is_in_system_file(&self, location: Location) -> bool {
        self.file_offset(location)
            .is_some_and(|(id, offset)| self.file(id).marker(offset).is_system)
    }

    /// How many expansions lie between a token and a file.
    pub fn expansion_depth(&self, location: Location) -> usize {
        let outer = |&inner: &Location| Some(self.expansion(inner)?.0.site.first);
        std::iter::successors(Some(location), outer).count() - 1
    }

    /// The order in which two tokens left the preprocessor.
    ///
    /// Inclusions and expansions form a tree, so the paths from its root decide.
    pub fn order(&self, first: Location, second: Location) -> Ordering {
        match [first, second].map(|it| self.expansion_span(it).first) {
            [one, other] if one == other => self.order_within_use(first, second),
            [one, other]
                if let Some((file, _)) = self.file_offset(one)
                    && self.file_offset(other).is_some_and(|it| it.0 == file) =>
            {
                one.raw().cmp(&other.raw())
            }
            [one, other] => self.path(one).iter().rev().cmp(self.path(other).iter().rev()),
        }
    }

    /// Walks up from two tokens of one macro use until their paths meet. An expansion has higher
    /// addresses than its site, so the higher of the two is the one to move.
    fn order_within_use(&self, first: Location, second: Location) -> Ordering {
        let mut ends = [first, second].map(|location| (location.raw(), 0));
        while ends[0].0 != ends[1].0 {
            let higher = usize::from(ends[1].0 > ends[0].0);
            let address = ends[higher].0;
            match self.expansion(Location::from_raw(address)) {
                Some((expansion, offset)) if address - offset > ends[1 - higher].0 => {
                    ends[higher] = (expansion.site.first.raw(), address);
                }
                _ => break,
            }
        }
        ends[0].cmp(&ends[1])
    }

    /// A location in a file, and those of the `#include`s that led to it.
    fn path(&self, mut location: Location) -> SmallVec<[u32; 8]> {
        let mut path = SmallVec::new();
        while let Some((id, _)) = self.file_offset(location) {
            path.push(location.raw());
            let included_at = self.file(id).included_at;
            // The command line and its `-include`s come before the main file.
            if included_at.is_none() && id != FileId::MAIN {
                path.push(0);
            }
            location = self.expansion_span(included_at).first;
        }
        path
    }
}
