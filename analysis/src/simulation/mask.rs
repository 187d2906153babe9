//! Sets of a work-group's work-items.

use smallvec::{SmallVec, smallvec};

/// A lane is a work-item's linear local id.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Mask(SmallVec<[u64; 4]>);

impl Clone for Mask {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Mask {
    pub fn full(count: usize) -> Self {
        let mut words: SmallVec<_> = smallvec![u64::MAX; count.div_ceil(64)];
        if let Some(last) = words.last_mut() {
            *last >>= count.next_multiple_of(64) - count;
        }
        Self(words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn first(&self) -> usize {
        self.lanes().next().unwrap_or(0)
    }

    #[inline]
    pub fn lanes(&self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let lane = index * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(lane)
        })
    }

    /// Removes the lanes that pass `test`, and returns them.
    pub fn take(&mut self, test: impl Fn(usize) -> bool) -> Self {
        let mut taken: SmallVec<_> = smallvec![0u64; self.0.len()];
        self.lanes().for_each(|lane| taken[lane / 64] |= u64::from(test(lane)) << (lane % 64));
        self.0.iter_mut().zip(&taken).for_each(|(word, taken)| *word &= !taken);
        Self(taken)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}
