//! Holds each access to `local` or `global` memory against the earlier ones of its cells.

use super::path::{Path, Trust};
use super::shadow::{Pair, Region, Stored};
use crate::simulation::finding::Use;
use crate::simulation::program::{Atomic, Detail, Program, SiteId};

/// A work-item of one of the work-groups that are run, or such a work-group as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Item(u32);

impl Item {
    const WHOLE_GROUP: u32 = (1 << 24) - 1;

    pub fn new(group: u32, lane: Option<usize>) -> Self {
        Self(group << 24 | lane.map_or(Self::WHOLE_GROUP, |lane| lane as u32))
    }

    pub fn group(self) -> u32 {
        self.0 >> 24
    }

    pub fn lane(self) -> Option<usize> {
        let lane = self.0 & Self::WHOLE_GROUP;
        (lane != Self::WHOLE_GROUP).then_some(lane as usize)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub item: Item,
    pub site: SiteId,
    pub call: Option<SiteId>,
    /// How many barriers its work-group had passed.
    pub phase: u32,
    /// The way that it took at the latest unknown condition that its work-group shares; 0 for none.
    /// A loop's test doesn't count, since going round excludes nothing that follows.
    pub way: u32,
    pub usage: Use,
    pub trust: Trust,
    /// The work-item's own data decides whether it happens.
    pub is_own_choice: bool,
    /// Data chooses the element, and may well give each work-item another.
    pub is_scattered: bool,
}

/// What orders the accesses of a work-group.
#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    pub phase: u32,
    /// The phase that began at the latest barrier with a fence for `local`, and for `global` memory.
    pub fenced: [u32; 2],
    pub last_barrier: Option<SiteId>,
    /// The work-items have waited for each other by some means of their own.
    pub is_unknown: bool,
}

impl Order {
    /// Flags that are unknown are taken to name all memory.
    pub fn pass_barrier(&mut self, site: SiteId, flags: Option<i64>) {
        self.phase += 1;
        self.last_barrier = Some(site);
        for (bit, fenced) in self.fenced.iter_mut().enumerate() {
            if flags.is_none_or(|flags| flags >> bit & 1 == 1) {
                *fenced = self.phase;
            }
        }
    }
}

/// Decides which earlier accesses one access races with.
pub(super) struct Judge<'j> {
    pub program: &'j Program,
    pub path: &'j Path,
    /// The earliest phase of the work-group's own accesses that isn't ordered before this one.
    pub fenced: u32,
}

/// What a cell's earlier accesses make of a new one.
pub(super) enum Verdict {
    Race(Record),
    /// Only the stored values can tell.
    Undecided,
}

impl Judge<'_> {
    fn is_settled(&self, earlier: &Record, now: &Record) -> bool {
        earlier.item.group() == now.item.group()
            && (earlier.phase < self.fenced || earlier.item.lane().is_none())
    }

    #[inline]
    fn races(&self, earlier: &Record, now: &Record) -> bool {
        earlier.item != now.item && !self.is_settled(earlier, now) && self.is_witness(earlier, now)
    }

    #[inline(never)]
    fn is_witness(&self, earlier: &Record, now: &Record) -> bool {
        let (first, second) = (self.program.site(earlier.site), self.program.site(now.site));
        let is_after_barrier =
            earlier.item.group() == now.item.group() && earlier.phase < now.phase;
        let can_both_happen = earlier.way == 0
            || now.way == 0
            || self.path.doubts.iter().any(|it| it.way == earlier.way);
        // `if (keys[id] == wanted) *found = id;` counts on the data to choose one work-item.
        let may_be_one_winner = earlier.is_own_choice
            && now.is_own_choice
            && (earlier.usage, now.usage) == (Use::Write, Use::Write)
            && self.program.detail == Detail::Values;
        let is_harmless = |plain: (&Record, bool), atomic: Option<Atomic>| {
            plain.0.usage == Use::Read
                && atomic.is_some_and(|it| {
                    plain.1 || matches!(it, Atomic::Load | Atomic::CompareExchange)
                })
        };
        // A fence makes stores visible. A read has its value by the time of any barrier.
        let is_excused = may_be_one_winner
            || earlier.is_scattered && now.is_scattered
            || is_after_barrier && earlier.usage == Use::Read
            || is_harmless((earlier, first.is_volatile), second.atomic)
            || is_harmless((now, second.is_volatile), first.atomic);
        earlier.trust.max(now.trust) < Trust::Doubtful && can_both_happen && !is_excused
    }

    /// Records an access to one cell. `print` is that of a stored value.
    #[inline(always)]
    pub fn visit(
        &self,
        region: &mut Region,
        cell: i64,
        now: Record,
        print: Option<u64>,
    ) -> Option<Verdict> {
        if now.usage == Use::Read {
            self.visit_to_read(region, cell, now)
        } else {
            self.visit_to_store(region, cell, now, print)
        }
    }

    #[inline(always)]
    fn visit_to_read(&self, region: &mut Region, cell: i64, now: Record) -> Option<Verdict> {
        region.reads.entry(cell).or_default().add(now, |it| self.is_settled(it, &now));
        let racing = |pair: &Pair| pair.records().find(|it| self.races(it, &now)).copied();
        let store = region.stores.get(&cell).and_then(|it| racing(&it.by));
        let store = store.filter(|_| !region.twins.contains(&(cell, now.item)));
        store.or_else(|| region.atomics.get(&cell).and_then(racing)).map(Verdict::Race)
    }

    #[inline(never)]
    fn visit_to_store(
        &self,
        region: &mut Region,
        cell: i64,
        now: Record,
        print: Option<u64>,
    ) -> Option<Verdict> {
        let racing = |pair: &Pair| pair.records().find(|it| self.races(it, &now)).copied();
        let in_map = |map: &rustc_hash::FxHashMap<i64, Pair>| {
            if map.is_empty() { None } else { map.get(&cell).copied() }
        };
        let is_settled = |it: &Record| self.is_settled(it, &now);
        let readers = in_map(&region.reads);
        region.last_store = Some(now.phase);
        if now.usage == Use::Atomic {
            let store = region.stores.get(&cell).and_then(|it| racing(&it.by));
            region.atomics.entry(cell).or_default().add(now, is_settled);
            return store.or(readers.as_ref().and_then(racing)).map(Verdict::Race);
        }
        let atomic = in_map(&region.atomics).as_ref().and_then(racing);
        region.stored_span = (region.stored_span.0.min(cell), region.stored_span.1.max(cell));
        let stored = region.stores.entry(cell).or_default();
        let store = racing(&stored.by);
        let is_comparable = print.is_some() && stored.print.is_some();
        if let Some(other) = store
            && (print == stored.print || !is_comparable)
        {
            if !is_comparable && self.program.detail == Detail::Addresses {
                return Some(Verdict::Undecided);
            }
            region.twins.extend([(cell, other.item), (cell, now.item)]);
            stored.by.add(now, is_settled);
            stored.print = print.filter(|_| is_comparable);
            let is_stranger =
                |it: &&Record| self.races(it, &now) && !region.twins.contains(&(cell, it.item));
            return readers
                .and_then(|it| it.records().find(is_stranger).copied())
                .or(atomic)
                .map(Verdict::Race);
        }
        if now.trust < Trust::Doubtful || stored.by.0[0].is_none() {
            *stored = Stored { by: Pair([Some(now), None]), print, is_uncertain: false };
        }
        stored.is_uncertain |= now.trust != Trust::Certain;
        store.or(readers.as_ref().and_then(racing)).or(atomic).map(Verdict::Race)
    }
}
