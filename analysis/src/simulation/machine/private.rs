//! Private memory: which bytes have been stored, and the values at known offsets.
//!
//! A byte counts as set once any work-item may have stored it.

use rcfe_ast::AddressSpace;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::access::Request;
use super::path::Path;
use super::{Machine, Mode, Stop};
use crate::simulation::address;
use crate::simulation::arithmetic::Arithmetic;
use crate::simulation::finding::{Hazard, Use};
use crate::simulation::layout::spell_part;
use crate::simulation::program::{Detail, Object, ObjectId, Site};
use crate::simulation::value::{Kind, Origins, Value};

/// The bytes of a larger object all count as set.
const LARGEST: u32 = 1 << 16;
/// An object with more values than this forgets them.
const MOST_CELLS: usize = 256;

#[derive(Clone)]
struct Cell {
    offset: i64,
    size: u32,
    value: Value,
}

impl Cell {
    fn end(&self) -> i64 {
        self.offset + i64::from(self.size)
    }
}

struct State {
    /// A bit for each byte that is still unset; empty if none is.
    unset: SmallVec<[u64; 2]>,
    /// In order of offset.
    cells: Vec<Cell>,
    /// What the bytes outside the cells hold.
    rest: Value,
    /// The address in unchanging memory that those bytes are a copy of.
    source: Option<i64>,
    /// The number of lanes and of doubts at its declaration. A store by as many, with no more
    /// doubts, is the only one that can reach a later read.
    owners: (usize, usize),
}

impl State {
    fn overlapping(&self, offset: i64, size: u32) -> std::ops::Range<usize> {
        let start = self.cells.partition_point(|cell| cell.end() <= offset);
        let end = offset + i64::from(size);
        start..start + self.cells[start..].iter().take_while(|cell| cell.offset < end).count()
    }

    /// The words of `unset` that some bytes lie in, each with the mask of those bytes.
    fn words(&self, offset: i64, size: u32) -> impl Iterator<Item = (usize, u64)> + use<> {
        let limit = self.unset.len() as i64 * 64;
        let (start, end) = (offset.clamp(0, limit), (offset + i64::from(size)).clamp(0, limit));
        (start / 64..(end + 63) / 64).map(move |word| {
            let below = |bound: i64| {
                u64::MAX.checked_shr((64 - (bound - word * 64).clamp(0, 64)) as u32).unwrap_or(0)
            };
            (word as usize, below(end) & !below(start))
        })
    }

    fn is_unset(&self, offset: i64, size: u32) -> bool {
        let mut words = self.words(offset, size).filter(|it| it.1 != 0).peekable();
        words.peek().is_some() && words.all(|(word, bytes)| self.unset[word] & bytes == bytes)
    }

    fn set(&mut self, offset: i64, size: u32) {
        self.words(offset, size).for_each(|(word, bytes)| self.unset[word] &= !bytes);
    }

    fn read(&self, math: Arithmetic, offset: i64, size: u32) -> Value {
        match &self.cells[self.overlapping(offset, size)] {
            [cell] if (cell.offset, cell.size) == (offset, size) => cell.value.clone(),
            [] if matches!(self.rest.kind, Kind::Exact | Kind::Unset) => self.rest.clone(),
            cells => self.digest(math, cells, &Value::number(offset)),
        }
    }

    /// An unknown that depends on `cells`, on the other bytes, and on `seed`.
    fn digest(&self, math: Arithmetic, cells: &[Cell], seed: &Value) -> Value {
        let values = cells
            .iter()
            .map(|cell| &cell.value)
            .chain([&self.rest])
            .filter(|it| it.kind != Kind::Unset);
        let start = math.mix(0, seed, &Value::number(0)).with(Origins::TIED);
        values.fold(start, |all, value| math.mix(0, &all, value))
    }

    fn forget(&mut self, rest: Value) {
        self.cells.clear();
        (self.rest, self.source) = (rest, None);
    }

    fn clobber(&mut self) {
        self.unset.clear();
        self.forget(Value::opaque(Origins::TIED));
    }

    /// Puts a value in place of what the bytes held. A cell that it covers in part becomes unknown.
    fn write(&mut self, math: Arithmetic, mut new: Cell) {
        let range = self.overlapping(new.offset, new.size);
        let cells = &self.cells[range.clone()];
        let start = cells.first().map_or(new.offset, |cell| cell.offset.min(new.offset));
        let end = cells.last().map_or(new.end(), |cell| cell.end().max(new.end()));
        let piece = |offset: i64, end: i64| {
            let value = || self.digest(math, cells, &Value::number(offset));
            (offset < end).then(|| Cell { offset, size: (end - offset) as u32, value: value() })
        };
        match (piece(start, new.offset), piece(new.end(), end)) {
            (None, None) if range.len() == 1 => {
                std::mem::swap(&mut self.cells[range.start], &mut new)
            }
            (before, after) => {
                _ = self.cells.splice(range, before.into_iter().chain([new]).chain(after))
            }
        }
        if self.cells.len() > MOST_CELLS {
            self.forget(Value::opaque(Origins::TIED));
        }
    }
}

#[derive(Default)]
pub(super) struct Memory {
    objects: FxHashMap<ObjectId, State>,
    /// The objects, in any address space, whose address has been stored in memory.
    pub escaped: Vec<ObjectId>,
}

impl Memory {
    /// Returns the steps that it takes.
    pub fn declare(
        &mut self,
        id: ObjectId,
        object: &Object,
        is_zeroed: bool,
        path: &Path,
    ) -> usize {
        let size = object.size.filter(|&size| !is_zeroed && size <= LARGEST).unwrap_or(0);
        let mut cells =
            self.objects.get_mut(&id).map(|it| std::mem::take(&mut it.cells)).unwrap_or_default();
        cells.clear();
        let state = State {
            unset: SmallVec::from_elem(u64::MAX, size.div_ceil(64) as usize),
            cells,
            rest: if is_zeroed { Value::number(0) } else { Value::UNSET },
            source: None,
            owners: (path.mask.count(), path.doubts.len()),
        };
        self.objects.insert(id, state);
        self.escaped.retain(|&it| it != id);
        2 + size as usize / 1024 + self.escaped.len() / 16
    }

    /// Returns the value and the steps that it takes.
    pub fn read(
        &self,
        math: Arithmetic,
        object: ObjectId,
        offset: i64,
        size: u32,
    ) -> (Value, usize) {
        match self.objects.get(&object) {
            Some(state) => (
                state.read(math, offset, size),
                math.cost_of_mixing(state.overlapping(offset, size).len()),
            ),
            None => (Value::opaque(Origins::TIED), 1),
        }
    }

    pub fn clobber(&mut self, object: ObjectId) {
        self.objects.get_mut(&object).into_iter().for_each(State::clobber);
    }

    /// Returns the steps that it takes.
    pub fn clobber_all(&mut self) -> usize {
        self.objects.values_mut().for_each(State::clobber);
        self.objects.len()
    }
}

impl Machine<'_, '_> {
    pub(super) fn access_private(
        &mut self,
        request: &Request<'_>,
        is_needed: bool,
    ) -> Result<Value, Stop> {
        if request.site.stores() {
            self.write_private(request)?;
            return Ok(Value::opaque(Origins::TIED));
        }
        let Request { id, site, object, address, path, .. } = *request;
        let Some(state) = self.group.private.objects.get(&object) else {
            return Ok(Value::opaque(Origins::TIED));
        };
        let size = self.program.object(object).size.unwrap_or(0);
        // An unset variable that is no array is `uninitialized`'s to report.
        if !state.unset.is_empty()
            && !site.is_whole_record
            && path.is_certain()
            && self.can_misfit(address, path)
            && let Some((lane, offset)) =
                request.find(|offset| offset < size.into() && state.is_unset(offset, site.size))
            && self.is_element(object, offset, site.size)
        {
            self.sight_lane(Hazard::Unset, id, (object, offset), lane, path)?;
        }
        if !is_needed {
            return Ok(Value::UNSET);
        }
        let (math, state) = (self.math, &self.group.private.objects[&object]);
        let Some(offset) = request.known_offset() else {
            let (value, steps) = match math.detail {
                Detail::Addresses => (Value::opaque(Origins::TIED), 1),
                Detail::Values => (
                    state.digest(math, &state.cells, address),
                    math.cost_of_mixing(state.cells.len()),
                ),
            };
            return self.spend(steps).map(|()| value);
        };
        let value = match state.source.filter(|_| state.overlapping(offset, site.size).is_empty()) {
            Some(source) => {
                let address = Value::number(address::advance(source, offset));
                let (object, offset) = address::split(address.at(0)).unwrap_or((object, offset));
                let site = Site { fixed_offset: offset.try_into().ok(), ..*site };
                self.read_unchanging(&Request {
                    site: &site,
                    object,
                    address: &address,
                    ..*request
                })?
            }
            None => {
                let (value, steps) = self.group.private.read(math, object, offset, site.size);
                self.spend(steps)?;
                value.with(address.origins)
            }
        };
        Ok(match site.integer {
            _ if self.mode == Mode::Blurring => math.blur(id.0.into(), &value, &path.mask),
            Some(ty) if value.is_exact() => math.convert(ty, &value),
            None if value.is_exact() && value.known(&path.mask) != Some(0) => {
                math.mix(0, &value, &Value::number(0)).with(Origins::TIED)
            }
            _ => value,
        })
    }

    fn is_element(&self, object: ObjectId, offset: i64, size: u32) -> bool {
        spell_part(self.view, self.program.object(object), offset, size).contains('[')
    }

    fn write_private(&mut self, request: &Request<'_>) -> Result<(), Stop> {
        let Request { id, site, object, address, path, .. } = *request;
        let is_sure = request.is_sure(self.knowledge);
        let (math, mode) = (self.math, self.mode);
        let Some(state) = self.group.private.objects.get_mut(&object) else { return Ok(()) };
        if is_sure {
            request.find(|offset| {
                state.set(offset, site.size);
                false
            });
        } else {
            state.unset.clear();
        }
        let value = match site.usage {
            Use::Write if site.integer.is_some() || !request.value.is_exact() => {
                request.value.clone()
            }
            Use::Write if request.value.known(&path.mask) == Some(0) => Value::number(0),
            _ => Value::opaque(Origins::TIED),
        };
        let Some(offset) = request.known_offset() else {
            let steps = math.cost_of_mixing(state.cells.len());
            let rest = state.digest(math, &state.cells, &math.mix(0, address, &value));
            state.forget(rest);
            return self.spend(steps);
        };
        let is_only = path.mask.count() >= state.owners.0 && path.doubts.len() <= state.owners.1;
        let value = if is_only && mode != Mode::Blurring {
            value
        } else {
            let old = match state.source {
                Some(_) => Value::opaque(Origins::TIED),
                None => state.read(math, offset, site.size),
            };
            match path.doubts.get(state.owners.1..).unwrap_or_default() {
                _ if mode == Mode::Blurring => {
                    let either = math.either(&value, &value, &old, &path.mask);
                    math.blur(id.0.into(), &either, &path.mask)
                }
                [] => math.blend(&value, &path.mask, &old, path.mask.first()),
                doubts => {
                    let start = if path.mask.count() >= state.owners.0 {
                        Value::number(0)
                    } else {
                        Value::opaque(Origins::TIED)
                    };
                    let conditions =
                        doubts.iter().map(|doubt| &self.group.forks[doubt.fork as usize]);
                    math.either(
                        &conditions.fold(start, |all, it| math.mix(0, &all, it)),
                        &value,
                        &old,
                        &path.mask,
                    )
                }
            }
        };
        let steps = 1 + site.size as usize / 256 + state.cells.len() / 16;
        state.write(math, Cell { offset, size: site.size, value: value.with(address.origins) });
        self.spend(steps + if is_only { 0 } else { self.math.cost_of_mixing(1) })
    }

    /// After a record has been stored as a whole, gives its members the values that they had.
    pub(super) fn transfer(
        &mut self,
        target: &Value,
        source: &Value,
        size: u32,
        path: &Path,
    ) -> Result<(), Stop> {
        let locate = |it: &Value| self.program.locate(it.known(&path.mask)?);
        let (Some((object, to)), Some((origin, from))) = (locate(target), locate(source)) else {
            return Ok(());
        };
        let objects = &mut self.group.private.objects;
        let is_only =
            |it: &State| path.mask.count() >= it.owners.0 && path.doubts.len() <= it.owners.1;
        if self.mode == Mode::Blurring || !objects.get(&object).is_some_and(is_only) {
            return Ok(());
        }
        let is_inside = |cell: &&Cell| cell.offset >= from && cell.end() <= from + i64::from(size);
        let cells: Vec<_> = objects
            .get(&origin)
            .iter()
            .flat_map(|it| &it.cells)
            .filter(is_inside)
            .cloned()
            .collect();
        let copied_from = match objects.get(&origin) {
            Some(it) if it.overlapping(from, size).len() == cells.len() => {
                it.source.map(|it| address::advance(it, from))
            }
            Some(_) => None,
            None => {
                let is_unchanging = self.program.object(origin).space != AddressSpace::Local
                    && !self.knowledge.written.contains(&origin);
                (is_unchanging && from == 0).then(|| source.at(path.mask.first()))
            }
        };
        let steps = 2 * cells.len();
        let Some(state) = objects.get_mut(&object) else { return Ok(()) };
        if copied_from.is_some() && self.program.object(object).size == Some(size) {
            state.forget(Value::opaque(Origins::DATA));
            state.source = copied_from;
        }
        for cell in cells {
            state.write(self.math, Cell { offset: cell.offset - from + to, ..cell });
        }
        self.spend(steps)
    }
}
