//! Accesses to `local` and `global` memory: which are recorded, and what a read gives.

use rcfe_ast::AddressSpace;

use super::access::Request;
use super::apart::Listed;
use super::path::{Path, Trust};
use super::races::{Item, Judge, Record, Verdict};
use super::shadow::{Region, Stored};
use super::{Machine, Mode, Stop};
use crate::simulation::address::FARTHEST;
use crate::simulation::finding::{Hazard, Use};
use crate::simulation::mask::Mask;
use crate::simulation::program::{Detail, ObjectId, SiteId};
use crate::simulation::value::{Kind, Numbers, Origins, Value, combine};

/// A read of `local` memory that no earlier store races with. It needs recording only if a store
/// follows before the next barrier, and in a sound kernel mostly none does.
pub(super) struct WaitingRead {
    object: ObjectId,
    address: Value,
    mask: Mask,
    record: Record,
}

impl<'m> Machine<'m, '_> {
    /// The record of an access by the whole work-group.
    pub(super) fn record(&self, site: SiteId, path: &Path) -> Record {
        Record {
            item: Item::new(self.group.index, None),
            site,
            call: self.calls.get(1).copied(),
            phase: self.group.order.phase,
            way: path
                .doubts
                .iter()
                .rfind(|it| it.is_shared && it.trust != Trust::Plausible)
                .map_or(0, |it| it.way),
            usage: self.program.site(site).usage,
            trust: if self.group.order.is_unknown { Trust::Doubtful } else { path.trust() },
            is_own_choice: path.doubts.iter().any(|it| !it.is_shared),
            is_scattered: false,
        }
    }

    pub(super) fn judge<'j>(&self, object: ObjectId, path: &'j Path) -> Judge<'j>
    where
        'm: 'j,
    {
        let is_global = self.program.object(object).space != AddressSpace::Local;
        Judge {
            program: self.program,
            path,
            fenced: self.group.order.fenced[usize::from(is_global)],
        }
    }

    pub(super) fn report_verdict(
        &mut self,
        verdict: Verdict,
        now: &Record,
        object: ObjectId,
        offset: Option<i64>,
    ) -> Result<(), Stop> {
        let Verdict::Race(record) = verdict else { return Err(Stop::NeedsValues) };
        let earlier = self.describe(&record);
        let barrier = self
            .group
            .order
            .last_barrier
            .filter(|_| record.item.group() == now.item.group() && record.phase < now.phase);
        let hazard = match barrier {
            Some(barrier) => {
                Hazard::MissingFence { earlier, barrier: self.program.site(barrier).span }
            }
            None => Hazard::Race(earlier),
        };
        self.sight(hazard, now, record.site, object, offset)
    }

    pub(super) fn access_shared(
        &mut self,
        request: &Request<'_>,
        is_needed: bool,
    ) -> Result<Value, Stop> {
        let Request { id, site, object, address, value, path } = *request;
        let is_judged = self.mode == Mode::Judging
            && !(self.group.is_neighbour
                && self.program.object(object).space == AddressSpace::Local);
        let is_recorded = is_judged && address.kind <= Kind::Shared;
        if is_recorded {
            self.check_copies(request)?;
        }
        if is_judged && site.reads() && !site.is_whole_record {
            self.check_set(request)?;
        }
        if is_recorded && (site.stores() || path.trust() < Trust::Doubtful) {
            self.record_lanes(request, self.record(id, path))?;
        } else if is_judged && let Some(address) = self.first_choice(request) {
            let plain = self.record(id, path);
            let record = match site.usage {
                // Nobody counts what can come up only once.
                _ if site.is_count => Record { trust: plain.trust.max(Trust::Free), ..plain },
                Use::Read => Record { is_scattered: true, ..plain },
                // It has no order among its kind, as an atomic update hasn't.
                _ => Record { usage: Use::Atomic, is_scattered: true, ..plain },
            };
            self.record_lanes(&Request { address: &address, ..*request }, record)?;
        }
        if site.stores() {
            let is_blurred =
                !is_recorded || !request.is_sure(self.knowledge) || site.atomic.is_some();
            self.shared.note_store(object, is_blurred, value.origins);
        }
        if !is_needed || site.atomic.is_some() {
            return Ok(Value::opaque(Origins::TIED));
        }
        let value = self.read_shared(request)?;
        let held = self.shared.history(object).origins;
        let is_own = held.has(Origins::OWN_DATA) && address.is_exact() && !value.is_uniform();
        Ok(match () {
            _ if held.has(Origins::SIGNAL) => value.with(Origins::SIGNAL),
            _ if is_own => value.with(Origins::DATA | Origins::OWN_DATA),
            _ => value,
        })
    }

    /// Where the host's data alone chooses an element of an array in `local` memory, as a
    /// histogram's bin, it can choose the first. Returns that one's address.
    fn first_choice(&self, request: &Request<'_>) -> Option<Value> {
        let Request { site, object, address, path, .. } = *request;
        let &(start, size) = self.group.tables.get(&object)?;
        let is_free = address.kind > Kind::Shared
            && self.follows_data(address.origins)
            && !address.origins.has(Origins::TIED | Origins::SHIFTED);
        (is_free && size == site.size && path.trust() < Trust::Doubtful)
            .then(|| Value::number(start))
    }

    fn record_lanes(&mut self, request: &Request<'_>, record: Record) -> Result<(), Stop> {
        const MOST_WAITING: usize = 256;
        let Request { object, address, path, .. } = *request;
        let is_ordered =
            |region: &Region| region.last_store.is_none_or(|it| it < self.group.order.fenced[0]);
        if record.usage != Use::Read || self.group.waiting_reads.len() == MOST_WAITING {
            self.record_waiting_reads(object)?;
        } else if self.program.object(object).space == AddressSpace::Local
            && self.shared.regions.get(&(object, address.symbol)).is_none_or(is_ordered)
        {
            let (address, mask) = (address.clone(), path.mask.clone());
            self.group.waiting_reads.push(WaitingRead { object, address, mask, record });
            return self.spend(2);
        }
        if self.list_apart(request, record).is_some() {
            return self.spend(self.cost_of(address));
        }
        self.record_listed((object, address.symbol))?;
        self.judge_lanes(request, record)
    }

    /// Lists an access to a buffer whose work-items keep apart. The other runs need the cells, to know
    /// what they hold.
    fn list_apart(&mut self, request: &Request<'_>, record: Record) -> Option<()> {
        let Request { site, object, address, value, path, .. } = *request;
        let Numbers::Each(addresses) = &address.numbers else { return None };
        let is_buffer = self.program.object(object).space == AddressSpace::Global;
        (is_buffer && self.math.detail == Detail::Addresses).then_some(())?;
        let apart =
            self.shared.regions.entry((object, address.symbol)).or_default().apart.as_mut()?;
        apart.admit(self.group.index, addresses, site.size.into())?;
        let (address, value, mask) = (address.clone(), value.clone(), path.mask.clone());
        apart.listed.push(Listed { address, value, mask, record, order: self.group.order });
        Some(())
    }

    /// Visits the cells of the accesses that a region has only listed.
    pub(super) fn record_listed(&mut self, key: (ObjectId, u64)) -> Result<(), Stop> {
        let apart = self.shared.regions.entry(key).or_default().apart.take();
        apart.into_iter().flat_map(|it| it.listed).try_for_each(|it| {
            let Listed { address, value, mask, record, order } = it;
            let (id, path, site) =
                (record.site, &Path::start(mask), self.program.site(record.site));
            let request =
                Request { id, site, object: key.0, address: &address, value: &value, path };
            let present = std::mem::replace(&mut self.group.order, order);
            let steps_before = *self.steps_left;
            let result = self.judge_lanes(&request, record);
            self.steps_made_up += steps_before - *self.steps_left;
            self.group.order = present;
            result
        })
    }

    pub(super) fn record_waiting_reads(&mut self, object: ObjectId) -> Result<(), Stop> {
        self.spend(self.group.waiting_reads.len() / 16)?;
        let reads: Vec<_> =
            self.group.waiting_reads.extract_if(.., |it| it.object == object).collect();
        reads.into_iter().try_for_each(|WaitingRead { address, mask, record, .. }| {
            let (id, path, value) = (record.site, &Path::start(mask), &Value::UNSET);
            let request =
                Request { id, site: self.program.site(id), object, address: &address, value, path };
            self.judge_lanes(&request, record)
        })
    }

    fn judge_lanes(&mut self, request: &Request<'_>, record: Record) -> Result<(), Stop> {
        let Request { site, object, address, value, path, .. } = *request;
        let (judge, size) = (self.judge(object, path), i64::from(site.size));
        let mut bits = size;
        request.find(|offset| {
            bits |= if offset.abs() < FARTHEST { offset } else { 0 };
            false
        });
        let key = (object, address.symbol);
        let region = self.shared.regions.entry(key).or_default();
        let splitting = region.fit(bits);
        let (shift, has_twins) = (region.shift, !region.twins.is_empty());
        // Of many work-items that do the same to one address, two are as good as all.
        let is_alike = address.is_uniform() && record.usage != Use::Write && !has_twins;
        let lanes = if is_alike { 2 } else { path.mask.count() };
        self.spend(splitting + 2 * lanes * (size >> shift) as usize)?;
        let region = self.shared.regions.entry(key).or_default();
        let (mut found, has_prints) = (None, record.usage != Use::Read && value.has_prints());
        for lane in path.mask.lanes().take(lanes) {
            let (offset, now) = (
                request.offset(lane),
                Record { item: Item::new(record.item.group(), Some(lane)), ..record },
            );
            let print = has_prints.then(|| value.print(lane));
            for part in (0..size >> shift).filter(|_| offset.abs() < FARTHEST) {
                let print = print.map(|it| if it == 0 { 0 } else { it.wrapping_add(part as u64) });
                if let Some(verdict) = judge.visit(region, (offset >> shift) + part, now, print) {
                    found.get_or_insert((verdict, now, offset));
                }
            }
        }
        let Some((verdict, now, offset)) = found else { return Ok(()) };
        self.report_verdict(verdict, &now, object, address.is_exact().then_some(offset))
    }

    /// Checks that some store can have reached what is read from `local` memory.
    fn check_set(&mut self, request: &Request<'_>) -> Result<(), Stop> {
        let Request { id, site, object, address, path, .. } = *request;
        let (it, history) = (self.program.object(object), self.shared.history(object));
        let is_complete = !(history.is_blurred
            || self.shared.is_local_blurred
            || self.group.has_lost_lanes
            || self.group.order.is_unknown);
        let is_witness = match history.version {
            0 => path.trust() < Trust::Doubtful,
            _ => self.can_misfit(address, path),
        };
        if it.space != AddressSpace::Local || !is_complete || !is_witness {
            return Ok(());
        }
        if !address.is_exact() {
            let item = Item::new(self.group.index, Some(path.mask.first()));
            return self.sight(
                Hazard::Unset,
                &Record { item, ..self.record(id, path) },
                id,
                object,
                None,
            );
        }
        let (region, end) =
            (self.shared.regions.get(&(object, 0)), it.size.map_or(i64::MAX, i64::from));
        let stored = region.and_then(Region::gapless_stores).unwrap_or_default();
        let unset = request.find(|offset| {
            !stored.contains(&offset)
                && (0..end).contains(&offset)
                && region.is_none_or(|it| {
                    !it.cells(offset, site.size).any(|cell| it.stores.contains_key(&cell))
                })
        });
        match unset {
            Some((lane, offset)) => {
                self.sight_lane(Hazard::Unset, id, (object, offset), lane, path)
            }
            None => Ok(()),
        }
    }

    /// The value of memory that the kernel stores in. It has the print of what was stored there.
    fn read_shared(&mut self, request: &Request<'_>) -> Result<Value, Stop> {
        let Request { site, object, address, path, .. } = *request;
        let (history, size) = (self.shared.history(object), u64::from(site.size));
        let is_global = self.program.object(object).space != AddressSpace::Local;
        if is_global && history.version == 0 && self.mode == Mode::Judging {
            return Ok(self.unknown_at(address, size, Origins::DATA, &path.mask));
        }
        let region = self.shared.regions.get(&(object, 0));
        let print_at = |lane: usize| {
            let (region, initial) = (region?, combine(address.print(lane), size));
            let mut cells =
                region.cells(request.offset(lane), site.size).map(|cell| region.stores.get(&cell));
            let Some(first) = cells.next()? else {
                return (is_global && cells.all(|it| it.is_none())).then_some(initial);
            };
            let print_of = |it: &Stored| it.print.filter(|_| !it.is_uncertain);
            let start = print_of(first)?;
            (1..).zip(cells).try_fold(start, |all, (part, cell)| {
                let print = print_of(cell?)?;
                Some(if print == start.wrapping_add(part) || print == 0 {
                    all
                } else {
                    combine(all, print)
                })
            })
        };
        let is_known = self.math.detail == Detail::Values
            && address.is_exact()
            && !history.is_blurred
            && self.mode == Mode::Judging;
        let is_one_place =
            address.kind <= Kind::Shared && address.common_number(&path.mask).is_some();
        let value = match () {
            _ if is_one_place
                && is_known
                && let Some(print) = print_at(path.mask.first()) =>
            {
                Value::shared(print, Origins::TIED)
            }
            _ if is_one_place => {
                let state = combine(history.version.into(), self.group.index.into());
                self.unknown_at(address, state, Origins::TIED, &path.mask)
            }
            _ if is_known && path.mask.lanes().all(|lane| print_at(lane).is_some()) => {
                self.math.prints(Origins::TIED, |lane| {
                    path.mask.contains(lane).then(|| print_at(lane)).flatten().unwrap_or(0)
                })
            }
            _ => Value::opaque(Origins::TIED),
        };
        self.spend(if is_known && !is_one_place { 2 * self.math.lanes } else { 1 })?;
        Ok(value)
    }
}
