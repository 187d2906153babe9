//! State that pragmas switch, looked up by a token's place in the token order.

use crate::{Location, SourceMap};

/// A value and its changes. Sema runs a declaration behind the parser, so "now" is no use to it.
#[derive(Debug, Default)]
pub struct Timeline<T> {
    initial: T,
    changes: Vec<(Location, T)>,
}

impl<T> Timeline<T> {
    pub fn new(initial: T) -> Self {
        Self { initial, changes: Vec::new() }
    }

    /// Records a change. Changes come in token order.
    pub fn change(&mut self, location: Location, value: T) {
        self.changes.push((location, value));
    }

    pub fn latest(&self) -> &T {
        self.changes.last().map_or(&self.initial, |(_, value)| value)
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The value in force for the token at `location`.
    pub fn at(&self, location: Location, sources: &SourceMap<'_>) -> &T {
        let precedes = |(change, _): &(Location, T)| sources.order(*change, location).is_le();
        if self.changes.last().is_none_or(precedes) {
            return self.latest();
        }
        let count = self.changes.partition_point(precedes);
        self.changes[..count].last().map_or(&self.initial, |(_, value)| value)
    }
}
