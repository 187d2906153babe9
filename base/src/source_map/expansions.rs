//! The table of macro expansions, in segments that threads can share.

use std::sync::Arc;

use super::Expansion;
use crate::{Location, Span};

/// Expansions in ascending order, each with its first address.
#[derive(Clone, Debug, Default)]
pub(super) struct Segment {
    starts: Vec<u32>,
    expansions: Vec<Expansion>,
    /// For each run of expansions that lead out to one place in a file, its first address and that
    /// place. Macros may nest without limit, so following their sites would take quadratic time.
    run_starts: Vec<u32>,
    outermost_uses: Vec<Span>,
}

#[derive(Debug, Default)]
pub(super) struct Expansions {
    sealed: Vec<Arc<Segment>>,
    /// The first address of each of those.
    sealed_starts: Vec<u32>,
    /// How many of them have been taken as additions.
    taken: usize,
    open: Segment,
}

/// The index of the last of the ascending `starts` that is not after `address`.
fn last_up_to(starts: &[u32], address: u32) -> Option<usize> {
    /// Most questions are about the declaration being read, so the latest entries are tried first.
    const RECENT: usize = 16;
    let recent = starts.len().saturating_sub(RECENT);
    let first = if *starts.get(recent)? <= address { recent } else { 0 };
    (first + starts[first..].partition_point(|&start| start <= address)).checked_sub(1)
}

impl Expansions {
    #[inline]
    pub(super) fn push(&mut self, start: u32, expansion: Expansion) {
        let Span { first, last } = expansion.site;
        let outermost = Span::new(self.outermost_use(first).first, self.outermost_use(last).last);
        if self.open.outermost_uses.last() != Some(&outermost) {
            self.open.run_starts.push(start);
            self.open.outermost_uses.push(outermost);
        }
        self.open.starts.push(start);
        self.open.expansions.push(expansion);
    }

    fn segment(&self, address: u32) -> Option<&Segment> {
        match self.open.starts.first() {
            Some(&first) if first <= address => Some(&self.open),
            _ => Some(&self.sealed[last_up_to(&self.sealed_starts, address)?]),
        }
    }

    /// The expansion that holds `address`, and the offset of that in it.
    pub(super) fn find(&self, address: u32) -> Option<(&Expansion, u32)> {
        let segment = self.segment(address)?;
        let index = last_up_to(&segment.starts, address)?;
        Some((&segment.expansions[index], address - segment.starts[index]))
    }

    /// The use of the outermost macro that produced a token, or the token itself.
    #[inline(always)]
    pub(super) fn outermost_use(&self, location: Location) -> Span {
        if !location.is_in_macro() {
            return location.into();
        }
        match (self.open.run_starts.last(), self.open.outermost_uses.last()) {
            (Some(&start), Some(&latest)) if start <= location.raw() => latest,
            _ => self.earlier_outermost_use(location.raw()).unwrap_or(location.into()),
        }
    }

    #[inline(never)]
    fn earlier_outermost_use(&self, address: u32) -> Option<Span> {
        let segment = self.segment(address)?;
        Some(segment.outermost_uses[last_up_to(&segment.run_starts, address)?])
    }

    /// The segments that are new since the last call.
    pub(super) fn take_additions(&mut self) -> Vec<Arc<Segment>> {
        if !self.open.starts.is_empty() {
            // A copy has no spare room, and the next expansions go to memory that is in cache.
            self.append(Arc::new(self.open.clone()));
            self.open.starts.clear();
            self.open.expansions.clear();
            self.open.run_starts.clear();
            self.open.outermost_uses.clear();
        }
        self.sealed[std::mem::replace(&mut self.taken, self.sealed.len())..].to_vec()
    }

    pub(super) fn append(&mut self, segment: Arc<Segment>) {
        self.sealed_starts.push(segment.starts[0]);
        self.sealed.push(segment);
    }
}
