//! The faults that one run sees, and how much of the kernel it has exercised.

use super::path::{Path, Trust};
use super::races::{Item, Record};
use super::{Machine, Stop};
use crate::simulation::finding::{Access, Hazard, WorkItem};
use crate::simulation::mask::Mask;
use crate::simulation::program::{ObjectId, SiteId};

/// A run keeps no more than this many.
const MOST_SIGHTINGS: usize = 16;

#[derive(Clone, Debug)]
pub(in crate::simulation) struct Sighting {
    pub hazard: Hazard,
    pub access: Access,
    /// The access's site, and that of the other access if there is one.
    pub sites: [SiteId; 2],
    pub object: ObjectId,
    /// `None` where an unknown is added to it.
    pub offset: Option<i64>,
    /// The barrier before the access, for a race.
    pub barrier: Option<SiteId>,
}

impl Sighting {
    pub fn is_about_order(&self) -> bool {
        matches!(
            self.hazard,
            Hazard::Race(_)
                | Hazard::MissingFence { .. }
                | Hazard::DuringCopy(_)
                | Hazard::NeverAwaited
        )
    }

    /// Whether it is a race that a barrier would mend, and no other layout of the data.
    pub fn lacks_barrier(&self) -> bool {
        matches!(self.hazard, Hazard::Race(earlier) | Hazard::MissingFence { earlier, .. }
            if earlier.usage != self.access.usage && earlier.span != self.access.span)
    }

    /// One missing barrier or one short array shows at many accesses, and is one fault.
    pub fn is_same_fault(&self, other: &Self) -> bool {
        let kind = |it: &Self| match it.hazard {
            Hazard::OutsidePart { .. } => std::mem::discriminant(&Hazard::Outside),
            _ => std::mem::discriminant(&it.hazard),
        };
        (kind(self), self.object, self.barrier) == (kind(other), other.object, other.barrier)
    }
}

/// How far a run is from clean. A launch that the kernel isn't meant for mostly shows in accesses
/// that don't fit their objects, so those weigh more than races.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::simulation) struct Badness {
    misfits: usize,
    races: usize,
}

impl Badness {
    pub const CLEAN: Self = Self { misfits: 0, races: 0 };
    pub const ANY: Self = Self { misfits: usize::MAX, races: 0 };

    /// The worst that is better than this, which isn't clean.
    pub fn next_better(self) -> Self {
        match self.races {
            0 => Self { misfits: self.misfits - 1, races: usize::MAX },
            races => Self { races: races - 1, ..self },
        }
    }

    pub fn of<'s>(sightings: impl IntoIterator<Item = &'s Sighting>) -> Self {
        sightings.into_iter().fold(Self::CLEAN, |all, it| match it.is_about_order() {
            true => Self { races: all.races + 1, ..all },
            false => Self { misfits: all.misfits + 1, ..all },
        })
    }
}

/// The ways in which a site has been reached. A launch that reaches it in fewer says nothing of a
/// fault there: with one work-item, or one round, nothing races.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::simulation) struct Coverage {
    /// By which of the work-groups that are run, a bit each.
    pub groups: u8,
    /// The dimensions in which the work-items that reach it differ, a bit each.
    pub dimensions: u8,
    /// In a later round of how many loops at once.
    pub repeating: u32,
    /// It is in `local` memory, and in a loop of which some rounds were passed over.
    pub is_sampled: bool,
}

impl Machine<'_, '_> {
    pub(super) fn cover(&mut self, site: SiteId, mask: &Mask) {
        let (shape, coverage) =
            (&self.setting.shape, self.outcome.coverage.entry(site).or_default());
        let differing = |first: [u64; 3], second: [u64; 3]| {
            (0..3).fold(0, |bits, it| bits | u8::from(first[it] != second[it]) << it)
        };
        coverage.groups |= 1 << self.group.index;
        coverage.repeating = coverage.repeating.max(self.rounds.repeating);
        coverage.dimensions |= differing(self.group.id, [0; 3]);
        let possible = differing(shape.local_size.map(u64::from), [1; 3]);
        if possible & !coverage.dimensions == 0 || mask.count() == self.math.lanes {
            coverage.dimensions |= possible;
        } else if self.group.index == 0 {
            let id = |lane| shape.local_id(lane).map(u64::from);
            let first = id(mask.first());
            for lane in mask.lanes() {
                coverage.dimensions |= differing(first, id(lane));
                if possible & !coverage.dimensions == 0 {
                    break;
                }
            }
        }
    }

    pub(super) fn describe(&self, record: &Record) -> Access {
        let (shape, site) = (&self.setting.shape, self.program.site(record.site));
        let item = WorkItem {
            local_id: record.item.lane().map(|lane| shape.local_id(lane)),
            group_id: shape.sampled_groups()[record.item.group() as usize],
        };
        Access {
            span: site.span,
            call: record.call.map(|call| self.program.site(call).span),
            usage: if record.is_scattered { site.usage } else { record.usage },
            item,
            depends_on_data: record.trust != Trust::Certain || record.is_scattered,
        }
    }

    /// Notes a fault of one access by one lane.
    pub(super) fn sight_lane(
        &mut self,
        hazard: Hazard,
        site: SiteId,
        (object, offset): (ObjectId, i64),
        lane: usize,
        path: &Path,
    ) -> Result<(), Stop> {
        let record =
            Record { item: Item::new(self.group.index, Some(lane)), ..self.record(site, path) };
        self.sight(hazard, &record, site, object, Some(offset))
    }

    pub(super) fn sighting(
        &self,
        hazard: Hazard,
        record: &Record,
        other: SiteId,
        object: ObjectId,
        offset: Option<i64>,
    ) -> Sighting {
        let barrier = self.group.order.last_barrier.filter(|_| hazard.is_race());
        Sighting {
            hazard,
            access: self.describe(record),
            sites: [record.site, other],
            object,
            offset,
            barrier,
        }
    }

    pub(super) fn sight(
        &mut self,
        hazard: Hazard,
        record: &Record,
        other: SiteId,
        object: ObjectId,
        offset: Option<i64>,
    ) -> Result<(), Stop> {
        let sighting = self.sighting(hazard, record, other, object, offset);
        let sightings = &mut self.outcome.sightings;
        let is_known = |it: &Sighting| {
            it.is_same_fault(&sighting)
                || hazard.is_race() && it.hazard.is_race() && it.sites.contains(&record.site)
        };
        if sightings.len() < MOST_SIGHTINGS && !sightings.iter().any(is_known) {
            sightings.push(sighting);
        }
        // A race may yet explain what reads as unset.
        let lasting = sightings.iter().filter(|it| it.hazard != Hazard::Unset);
        if Badness::of(lasting) > self.worst { Err(Stop::Outdone) } else { self.spend(8) }
    }

    /// A read that races with the store that it waits for, or whose array is too short for that
    /// store, finds its memory unset. That is no second fault.
    pub(super) fn drop_explained_sightings(&mut self) {
        let sightings = &mut self.outcome.sightings;
        let faulty: Vec<_> =
            sightings.iter().filter(|it| it.hazard != Hazard::Unset).map(|it| it.object).collect();
        sightings.retain(|it| it.hazard != Hazard::Unset || !faulty.contains(&it.object));
    }
}
