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

    #[inline]
    pub fn first(&self) -> usize {
        let index = self.0.iter().position(|&word| word != 0);
        index.map_or(0, |index| index * 64 + self.0[index].trailing_zeros() as usize)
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

    /// Removes the lanes that pass `test`, and returns them. It may be asked about others too.
    pub fn take(&mut self, test: impl Fn(usize) -> bool) -> Self {
        let mut taken = self.clone();
        for (index, (own, taken)) in self.0.iter_mut().zip(&mut taken.0).enumerate() {
            let (first, count) = (index * 64, 64 - own.leading_zeros() as usize);
            // Testing the lanes in between costs less than passing over them.
            let lanes = (first..first + count).rev();
            *taken &= lanes.fold(0, |word, lane| word << 1 | u64::from(test(lane)));
            *own &= !*taken;
        }
        taken
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}
