//! Holds each access to `local` or `global` memory against the earlier ones of its cells.

use rcfe_ast::AddressSpace;

use super::super::address::FARTHEST;
use super::super::finding::{Hazard, Use};
use super::super::program::{Atomic, Detail, ObjectId, Program, SiteId};
use super::super::value::{Kind, Origins, Value, combine};
use super::access::Request;
use super::path::{Path, Trust};
use super::shadow::{Pair, Region, Stored};
use super::{Machine, Mode, Stop};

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
    phase: u32,
    /// The phase that began at the latest barrier with a fence for `local`, and for `global` memory.
    fenced: [u32; 2],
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
    program: &'j Program,
    path: &'j Path,
    /// The earliest phase of the work-group's own accesses that isn't ordered before this one.
    fenced: u32,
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
    #[inline]
    pub fn visit(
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
        let atomic =
            in_map(&region.atomics).filter(|_| now.usage != Use::Atomic).as_ref().and_then(racing);
        let readers = if now.usage == Use::Read { None } else { in_map(&region.reads) };
        if now.usage != Use::Write {
            let store = region.stores.get(&cell).and_then(|it| racing(&it.by));
            let store = store
                .filter(|_| now.usage == Use::Atomic || !region.twins.contains(&(cell, now.item)));
            let own = if now.usage == Use::Read { &mut region.reads } else { &mut region.atomics };
            own.entry(cell).or_default().add(now, is_settled);
            return store.or(atomic).or(readers.as_ref().and_then(racing)).map(Verdict::Race);
        }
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
        let is_judged = self.mode == Mode::Judging;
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
            // It has no order among its kind, as an atomic update hasn't.
            let usage = if site.stores() { Use::Atomic } else { Use::Read };
            let record = Record { usage, is_scattered: true, ..self.record(id, path) };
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
        let mut found = None;
        for lane in path.mask.lanes().take(lanes) {
            let (offset, now) = (
                request.offset(lane),
                Record { item: Item::new(self.group.index, Some(lane)), ..record },
            );
            let print = value.has_prints().then(|| value.print(lane));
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
        let unset = request.find(|offset| {
            (0..end).contains(&offset)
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
