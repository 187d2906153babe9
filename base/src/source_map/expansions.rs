//! The table of macro expansions, in segments that threads can share.

use std::sync::Arc;

use super::Expansion;

/// Expansions in ascending order, each with its first address.
#[derive(Clone, Debug, Default)]
pub(super) struct Segment {
    starts: Vec<u32>,
    expansions: Vec<Expansion>,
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
        self.open.starts.push(start);
        self.open.expansions.push(expansion);
    }

    /// The expansion that holds `address`, and the offset of that in it.
    pub(super) fn find(&self, address: u32) -> Option<(&Expansion, u32)> {
        let segment = match self.open.starts.first() {
            Some(&first) if first <= address => &self.open,
            _ => &*self.sealed[last_up_to(&self.sealed_starts, address)?],
        };
        let index = last_up_to(&segment.starts, address)?;
        Some((&segment.expansions[index], address - segment.starts[index]))
    }

    /// The segments that are new since the last call.
    pub(super) fn take_additions(&mut self) -> Vec<Arc<Segment>> {
        if !self.open.starts.is_empty() {
            // A copy has no spare room, and the next expansions go to memory that is in cache.
            self.append(Arc::new(self.open.clone()));
            self.open.starts.clear();
            self.open.expansions.clear();
        }
        self.sealed[std::mem::replace(&mut self.taken, self.sealed.len())..].to_vec()
    }

    pub(super) fn append(&mut self, segment: Arc<Segment>) {
        self.sealed_starts.push(segment.starts[0]);
        self.sealed.push(segment);
    }
}
