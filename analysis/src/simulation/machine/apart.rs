//! Most kernels give each work-item a slab of a buffer to itself, as in `out[id].field`. While the
//! slabs stay apart nothing can race, so the accesses are only listed, and no cell is visited.

use std::ops::Range;
use std::rc::Rc;

use super::races::{Order, Record};
use crate::simulation::address;
use crate::simulation::mask::Mask;
use crate::simulation::value::Value;

/// With more addresses than this in the list, the cells take less memory.
const MOST_ADDRESSES: usize = 1 << 16;

/// An access whose cells haven't been visited.
pub(super) struct Listed {
    pub address: Value,
    pub value: Value,
    pub mask: Mask,
    pub record: Record,
    /// What ordered its work-group then.
    pub order: Order,
}

/// The slabs of one work-group.
struct Slabs {
    group: u32,
    /// By lane, the address of the first access. They ascend.
    anchors: Rc<[i64]>,
    /// The least distance between two of those.
    gap: i64,
    /// The bytes that have been used, counted from an anchor.
    used: Range<i64>,
}

impl Slabs {
    fn new(group: u32, anchors: &Rc<[i64]>) -> Option<Self> {
        let (first, last) = (*anchors.first()?, *anchors.last()?);
        let gap = anchors.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).min()?;
        let is_sound = gap > 0 && address::is_same_object(first, last);
        is_sound.then(|| Self { group, anchors: anchors.clone(), gap, used: 0..0 })
    }

    fn hull(&self) -> Range<i64> {
        self.anchors[0] + self.used.start..self.anchors[self.anchors.len() - 1] + self.used.end
    }
}

#[derive(Default)]
pub(super) struct Apart {
    /// In the order in which the work-groups run.
    slabs: Vec<Slabs>,
    pub listed: Vec<Listed>,
}

impl Apart {
    /// Extends the slabs by an access of `size` bytes for each lane. `None` if they may then meet.
    pub fn admit(&mut self, group: u32, addresses: &Rc<[i64]>, size: i64) -> Option<()> {
        if self.slabs.last().is_none_or(|last| last.group != group) {
            self.slabs.push(Slabs::new(group, addresses)?);
        }
        let (own, earlier) = self.slabs.split_last_mut()?;
        address::is_same_object(addresses[0], own.anchors[0]).then_some(())?;
        let shift = addresses[0] - own.anchors[0];
        let pairs = addresses.iter().zip(&*own.anchors);
        let deviation = pairs.fold(0, |all, (now, anchor)| all | now.wrapping_sub(*anchor) ^ shift);
        own.used = own.used.start.min(shift)..own.used.end.max(shift + size);
        let hull = own.hull();
        let is_apart = |other: Range<i64>| other.end <= hull.start || hull.end <= other.start;
        (deviation == 0
            && own.used.end - own.used.start <= own.gap
            && earlier.iter().map(Slabs::hull).all(is_apart)
            && self.listed.len() * addresses.len() < MOST_ADDRESSES)
            .then_some(())
    }
}
