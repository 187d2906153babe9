//! What is remembered of the accesses to `local` and `global` memory.

use rcfe_ast::AddressSpace;
use rustc_hash::{FxHashMap, FxHashSet};

use super::apart::Apart;
use super::races::{Item, Record};
use crate::simulation::program::{ObjectId, Program};
use crate::simulation::value::{Origins, combine};

/// Two accesses by different work-items are enough: any third work-item differs from one of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair(pub [Option<Record>; 2]);

impl Pair {
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.0.iter().flatten()
    }

    /// `is_settled` tells a record that no later access of this work-group can race with.
    #[inline]
    pub fn add(&mut self, record: Record, is_settled: impl Fn(&Record) -> bool) {
        let [first, second] = &mut self.0;
        let gives_way =
            |it: &Record| it.item == record.item && it.trust >= record.trust || is_settled(it);
        if first.as_ref().is_none_or(gives_way) {
            *first = Some(record);
        } else if second.as_ref().is_none_or(|it| {
            gives_way(it) || it.trust > record.trust || it.item.group() != record.item.group()
        }) {
            *second = Some(record);
        }
    }
}

/// The latest value of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Stored {
    pub by: Pair,
    /// `None` if the value can't be compared.
    pub print: Option<u64>,
    /// The cell may hold an earlier value instead.
    pub is_uncertain: bool,
}

/// The cells of one object, or of the part of it at one unknown offset. A cell is as large as all
/// the accesses so far allow.
pub(super) struct Region {
    /// A cell has `1 << shift` bytes.
    pub shift: u32,
    pub stores: FxHashMap<i64, Stored>,
    pub reads: FxHashMap<i64, Pair>,
    pub atomics: FxHashMap<i64, Pair>,
    /// The work-items that have stored in a cell the value that another has too.
    pub twins: FxHashSet<(i64, Item)>,
    /// The lowest and the highest cell that has been stored in.
    pub stored_span: (i64, i64),
    /// The phase of the latest store, atomic or not.
    pub last_store: Option<u32>,
    /// All the accesses so far, as long as no cell has been visited.
    pub apart: Option<Apart>,
}

impl Region {
    /// The cells that some bytes lie in.
    pub fn cells(&self, offset: i64, size: u32) -> std::ops::RangeInclusive<i64> {
        offset >> self.shift..=(offset + i64::from(size.max(1)) - 1) >> self.shift
    }

    /// The offsets that have been stored at, if they leave no gap.
    pub fn gapless_stores(&self) -> Option<std::ops::Range<i64>> {
        let (low, high) = self.stored_span;
        (low <= high && high - low + 1 == self.stores.len() as i64)
            .then(|| low << self.shift..(high + 1) << self.shift)
    }

    /// Splits the cells until `bits`, the union of some offsets and a size, is a multiple of one.
    /// Returns the steps that it takes.
    pub fn fit(&mut self, bits: i64) -> usize {
        let finer = self.shift.saturating_sub(bits.trailing_zeros());
        if finer == 0 {
            return 0;
        }
        self.shift -= finer;
        if let (low, high) = self.stored_span
            && low <= high
        {
            self.stored_span = (low << finer, ((high + 1) << finer) - 1);
        }
        let parts = |cell: i64| (0..1 << finer).map(move |part| (cell << finer) + part);
        for map in [&mut self.reads, &mut self.atomics] {
            *map = map
                .iter()
                .flat_map(|(&cell, &pair)| parts(cell).map(move |it| (it, pair)))
                .collect();
        }
        let piece = |stored: Stored, part: i64| {
            let print =
                stored.print.map(|it| if it == 0 { 0 } else { combine(it, (part & 15) as u64) });
            (part, Stored { print, ..stored })
        };
        let stores = self.stores.iter();
        self.stores = stores
            .flat_map(|(&cell, &stored)| parts(cell).map(move |it| piece(stored, it)))
            .collect();
        self.twins = self
            .twins
            .iter()
            .flat_map(|&(cell, item)| parts(cell).map(move |it| (it, item)))
            .collect();
        self.stores.len() + self.reads.len() + self.atomics.len() + self.twins.len()
    }
}

impl Default for Region {
    fn default() -> Self {
        Self {
            shift: 4,
            stores: FxHashMap::default(),
            reads: FxHashMap::default(),
            atomics: FxHashMap::default(),
            twins: FxHashSet::default(),
            stored_span: (i64::MAX, i64::MIN),
            last_store: None,
            apart: Some(Apart::default()),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct History {
    /// How many stores the object has had.
    pub version: u32,
    /// Some went to places that aren't recorded, or that rest on a guess.
    pub is_blurred: bool,
    /// Those of the stored values.
    pub origins: Origins,
}

#[derive(Default)]
pub(super) struct Memory {
    /// By object, and by the print of the unknown in the address.
    pub regions: FxHashMap<(ObjectId, u64), Region>,
    pub histories: FxHashMap<ObjectId, History>,
    /// A store may have gone to any object in `local` memory.
    pub is_local_blurred: bool,
    /// The buffers that have been read on the belief that the kernel never stores in them.
    pub unrecorded: FxHashSet<ObjectId>,
}

impl Memory {
    pub fn start_group(&mut self, program: &Program) {
        let is_global = |object| program.object(object).space != AddressSpace::Local;
        self.regions.retain(|&(object, symbol), region| {
            if !is_global(object) {
                region.stores.clear();
                region.reads.clear();
                region.atomics.clear();
                region.twins.clear();
                (region.stored_span, region.last_store) = ((i64::MAX, i64::MIN), None);
            }
            symbol == 0
        });
        self.histories.retain(|&object, _| is_global(object));
        self.is_local_blurred = false;
    }

    pub fn history(&self, object: ObjectId) -> History {
        self.histories.get(&object).copied().unwrap_or_default()
    }

    pub fn note_store(&mut self, object: ObjectId, is_blurred: bool, origins: Origins) {
        let history = self.histories.entry(object).or_default();
        history.origins =
            if history.version == 0 { origins } else { history.origins.either(origins) };
        history.version += 1;
        history.is_blurred |= is_blurred;
    }

    pub fn blur(&mut self, object: ObjectId) {
        self.note_store(object, true, Origins::TIED);
    }
}
