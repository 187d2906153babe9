//! The table of macro expansions, in segments that threads can share.

use std::sync::Arc;

use super::Expansion;
use crate::{Location, Span};

/// A segment is sealed at this length, so that no table is ever moved or left half empty.
const SEGMENT_LENGTH: usize = 1024;

/// Expansions in ascending order, each with its first address.
#[derive(Clone, Debug, Default)]
pub(super) struct Segment {
    expansions: Vec<(u32, Expansion)>,
    /// For each run of expansions that lead out to one place in a file, its first address and that
    /// place. Macros may nest without limit, so following their sites would take quadratic time.
    runs: Vec<(u32, Span)>,
}

#[derive(Debug, Default)]
pub(super) struct Expansions {
    /// Each with its first address.
    sealed: Vec<(u32, Arc<Segment>)>,
    /// How many of them have been taken as additions.
    taken: usize,
    open: Segment,
}

/// The last of the ascending `entries` that doesn't start after `address`.
fn last_up_to<T>(entries: &[(u32, T)], address: u32) -> Option<&(u32, T)> {
    /// Most questions are about the declaration being read, so the latest entries are tried first.
    const RECENT: usize = 8;
    let recent = &entries[entries.len().saturating_sub(RECENT)..];
    let entries = if recent.first()?.0 <= address { recent } else { entries };
    entries[..entries.partition_point(|entry| entry.0 <= address)].last()
}

impl Expansions {
    #[inline(always)]
    pub(super) fn push(&mut self, start: u32, expansion: Expansion) {
        let lowest = expansion.site.first.raw().min(expansion.site.last.raw());
        let continues_run = self.open.runs.last().is_some_and(|run| run.0 <= lowest);
        if !continues_run || self.open.expansions.len() == SEGMENT_LENGTH {
            self.find_run(start, expansion.site);
        }
        self.open.expansions.push((start, expansion));
    }

    /// Makes the last run that of an expansion at `site`.
    #[inline(never)]
    fn find_run(&mut self, start: u32, Span { first, last }: Span) {
        let outermost = Span::new(self.outermost_use(first).first, self.outermost_use(last).last);
        if self.open.expansions.len() == SEGMENT_LENGTH {
            self.seal();
        }
        if self.open.runs.last().is_none_or(|run| run.1 != outermost) {
            self.open.runs.push((start, outermost));
        }
    }

    fn segment(&self, address: u32) -> Option<&Segment> {
        match self.open.expansions.first() {
            Some(&(first, _)) if first <= address => Some(&self.open),
            _ => Some(&last_up_to(&self.sealed, address)?.1),
        }
    }

    /// The expansion that holds `address`, and the offset of that in it.
    pub(super) fn find(&self, address: u32) -> Option<(&Expansion, u32)> {
        let (start, expansion) = last_up_to(&self.segment(address)?.expansions, address)?;
        Some((expansion, address - start))
    }

    /// The use of the outermost macro that produced a token, or the token itself.
    #[inline(always)]
    pub(super) fn outermost_use(&self, location: Location) -> Span {
        if !location.is_in_macro() {
            return location.into();
        }
        match self.open.runs.last() {
            Some(&(start, latest)) if start <= location.raw() => latest,
            _ => self.earlier_outermost_use(location.raw()).unwrap_or(location.into()),
        }
    }

    #[inline(never)]
    fn earlier_outermost_use(&self, address: u32) -> Option<Span> {
        Some(last_up_to(&self.segment(address)?.runs, address)?.1)
    }

    fn seal(&mut self) {
        if !self.open.expansions.is_empty() {
            // A copy has no spare room, and the next expansions go to memory that is in cache.
            self.append(Arc::new(self.open.clone()));
            self.open.expansions.clear();
            self.open.runs.clear();
        }
    }

    /// The segments that are new since the last call.
    pub(super) fn take_additions(&mut self) -> Vec<Arc<Segment>> {
        self.seal();
        let first = std::mem::replace(&mut self.taken, self.sealed.len());
        self.sealed[first..].iter().map(|(_, segment)| segment.clone()).collect()
    }

    pub(super) fn append(&mut self, segment: Arc<Segment>) {
        self.sealed.push((segment.expansions[0].0, segment));
    }
}
