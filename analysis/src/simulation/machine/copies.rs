//! Asynchronous copies, from their start to the wait for their event.

use rcfe_ast::AddressSpace;

use super::access::Request;
use super::path::{Path, Trust};
use super::races::{Item, Record};
use super::{Machine, Mode, Stop};
use crate::simulation::finding::{Hazard, Use};
use crate::simulation::program::{ObjectId, SiteId};
use crate::simulation::value::{Origins, Value, combine};

/// Of a longer copy, only this many elements are held against other accesses.
const MOST_ELEMENTS: i64 = 4096;

/// The elements that a copy reads or writes.
#[derive(Clone, Copy)]
struct Side {
    record: Record,
    object: ObjectId,
    start: i64,
    size: i64,
    /// In bytes.
    stride: i64,
    count: i64,
}

impl Side {
    fn offsets(self) -> impl Iterator<Item = i64> {
        (0..self.count.min(MOST_ELEMENTS)).map(move |index| self.start + index * self.stride)
    }

    fn meets(&self, offset: i64, size: i64) -> bool {
        let index = (offset + size - 1 - self.start).div_euclid(self.stride).min(self.count - 1);
        index >= 0 && self.start + index * self.stride + self.size > offset
    }
}

#[derive(Default)]
pub(super) struct Pending {
    sides: Vec<(i64, Side)>,
    events_made: i64,
}

impl Pending {
    /// An unknown event may be any.
    pub fn wait(&mut self, event: Option<i64>) {
        self.sides.retain(|(own, _)| event.is_some_and(|event| event != *own));
    }

    /// The sides that an access of this object must keep clear of.
    fn guarding(&self, object: ObjectId, stores: bool) -> impl Iterator<Item = &Side> {
        let sides = self.sides.iter().map(|it| &it.1);
        sides.filter(move |it| it.object == object && (stores || it.record.usage == Use::Write))
    }
}

impl Machine<'_, '_> {
    /// Returns the copy's event.
    pub(super) fn start_copy(&mut self, id: SiteId, path: &Path) -> Result<Value, Stop> {
        let arguments: Vec<_> = self.arguments.drain(..).map(|it| it.1).collect();
        let [target, source, count, stride, event] = &arguments[..] else {
            return Ok(Value::opaque(Origins::TIED));
        };
        let is_guessed = |it: &Value| self.knowledge.is_guessed(it.origins);
        let (known_event, known_stride) = (event.known(&path.mask), stride.known(&path.mask));
        // Whatever the host passes, a copy that is worth making has a first element.
        let known_count = count.known(&path.mask).filter(|_| !is_guessed(count));
        let elements = known_count.unwrap_or(1).clamp(0, 1 << 24);
        self.group.copies.events_made += 1;
        let own_event =
            known_event.map(|it| if it == 0 { self.group.copies.events_made } else { it });
        let size = i64::from(self.program.site(id).size);
        let is_judged = self.mode == Mode::Judging && path.is_certain() && elements > 0;
        let mut is_target_recorded = false;
        for (pointer, usage) in [(target, Use::Write), (source, Use::Read)] {
            let place = pointer.known(&path.mask).and_then(|it| self.program.locate(it));
            let Some((object, start)) = place.filter(|_| is_judged) else { continue };
            let (stride, count) = match (self.program.object(object).space, known_stride) {
                (AddressSpace::Local, _) => (size, elements),
                (_, Some(stride @ 1..0x100_0000)) => (stride * size, elements),
                _ => (size, 1),
            };
            let side = Side {
                record: Record { usage, ..self.record(id, path) },
                object,
                start,
                size,
                stride,
                count,
            };
            self.cover(id, &path.mask);
            self.check_side(side, self.can_misfit(pointer, path), path)?;
            self.group.copies.sides.extend(own_event.map(|event| (event, side)));
            is_target_recorded |=
                usage == Use::Write && !self.knowledge.is_guessed(pointer.origins);
        }
        if !is_target_recorded || known_count.is_none_or(|count| count > MOST_ELEMENTS) {
            self.clobber(target, &path.mask)?;
        }
        Ok(own_event.map_or(Value::opaque(Origins::TIED), Value::number))
    }

    fn check_side(&mut self, side: Side, can_misfit: bool, path: &Path) -> Result<(), Stop> {
        let Side { record, object, size, .. } = side;
        let stores = record.usage == Use::Write;
        self.spend((2 + self.group.copies.sides.len()) * side.count.min(MOST_ELEMENTS) as usize)?;
        let (last, end) =
            (side.start + (side.count - 1) * side.stride, self.program.object(object).size);
        if can_misfit && (side.start < 0 || end.is_some_and(|end| last + size > end.into())) {
            self.sight(
                Hazard::Outside,
                &record,
                record.site,
                object,
                Some(if side.start < 0 { side.start } else { last }),
            )?;
        }
        let meeting =
            |other: &Side| Some((other.record, side.offsets().find(|&it| other.meets(it, size))?));
        let met = self.group.copies.guarding(object, stores).find_map(meeting);
        if let Some((other, offset)) = met {
            self.sight(
                Hazard::DuringCopy(self.describe(&other)),
                &record,
                other.site,
                object,
                Some(offset),
            )?;
        }
        if stores {
            self.note_written(object)?;
            self.record_waiting_reads(object)?;
            self.shared.note_store(object, false, Origins::TIED);
        } else if self.program.object(object).space != AddressSpace::Local
            && !self.knowledge.written.contains(&object)
        {
            self.shared.unrecorded.insert(object);
            return Ok(());
        }
        self.record_listed((object, 0))?;
        let (judge, region) =
            (self.judge(object, path), self.shared.regions.entry((object, 0)).or_default());
        let (steps, mut found) = (region.fit(side.start | size), None);
        for offset in side.offsets() {
            // Two work-groups that copy to one place each copy from their own `local` memory.
            let print = Some(combine(
                offset as u64,
                self.group.copies.events_made as u64 | u64::from(self.group.index) << 32,
            ));
            for cell in region.cells(offset, size as u32) {
                let verdict = judge.visit(region, cell, record, print);
                found = found.or(verdict.map(|verdict| (verdict, offset)));
            }
        }
        self.spend(steps)?;
        found.map_or(Ok(()), |(verdict, offset)| {
            self.report_verdict(verdict, &record, object, Some(offset))
        })
    }

    /// Holds a work-item's access against the copies in progress.
    pub(super) fn check_copies(&mut self, request: &Request<'_>) -> Result<(), Stop> {
        let Request { id, site, object, address, path, .. } = *request;
        if self.group.copies.sides.is_empty() || !address.is_exact() || path.trust() > Trust::Free {
            return Ok(());
        }
        self.spend(self.group.copies.sides.len() * self.cost_of(address))?;
        let meeting = |side: &Side| {
            Some((side.record, request.find(|offset| side.meets(offset, site.size.into()))?))
        };
        let met = self.group.copies.guarding(object, site.stores()).find_map(meeting);
        let Some((copy, (lane, offset))) = met else { return Ok(()) };
        let record =
            Record { item: Item::new(self.group.index, Some(lane)), ..self.record(id, path) };
        self.sight(
            Hazard::DuringCopy(self.describe(&copy)),
            &record,
            copy.site,
            object,
            Some(offset),
        )
    }

    /// At the end of the kernel, reports the copies that are still in progress.
    pub(super) fn finish_copies(&mut self) -> Result<(), Stop> {
        for (_, side) in std::mem::take(&mut self.group.copies.sides) {
            let is_reported = self
                .outcome
                .sightings
                .iter()
                .any(|it| it.sites.contains(&side.record.site) && it.is_about_order());
            if !is_reported {
                self.sight(
                    Hazard::NeverAwaited,
                    &side.record,
                    side.record.site,
                    side.object,
                    Some(side.start),
                )?;
            }
        }
        Ok(())
    }
}
