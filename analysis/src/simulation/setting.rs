//! What one run assumes of the launch, and what the runs of a kernel learn of its inputs.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::program::{Integer, ObjectId};
use super::value::Origins;

/// The sizes of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub local_size: [u32; 3],
    pub group_count: [u64; 3],
}

impl Shape {
    pub fn lanes(&self) -> u64 {
        self.local_size.iter().fold(1, |all: u64, &size| all.saturating_mul(size.into()))
    }

    pub fn local_id(&self, lane: usize) -> [u32; 3] {
        let (lane, [width, height, _]) = (lane as u32, self.local_size);
        [lane % width, lane / width % height, lane / width / height]
    }

    /// The work-groups that are run: the first, its neighbour in each dimension, and the last.
    pub fn sampled_groups(&self) -> SmallVec<[[u64; 3]; 5]> {
        let last = self.group_count.map(|count| count - 1);
        let mut groups = SmallVec::from_elem([0; 3], 1);
        for dimension in (0..3).filter(|&dimension| last[dimension] > 0) {
            groups.push(std::array::from_fn(|it| u64::from(it == dimension)));
        }
        if !groups.contains(&last) {
            groups.push(last);
        }
        groups
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Setting {
    pub shape: Shape,
    /// By input, the value that replaces its first guess.
    pub values: SmallVec<[Option<i64>; 8]>,
}

impl Setting {
    pub fn with(&self, input: usize, value: i64) -> Self {
        let mut changed = self.clone();
        changed.values.resize(changed.values.len().max(input + 1), None);
        changed.values[input] = Some(value);
        changed
    }
}

/// An integer from the host: a parameter, an image's size, or a fixed place in a buffer.
#[derive(Debug)]
pub(super) struct Input {
    pub object: ObjectId,
    pub offset: i64,
    pub ty: Integer,
    pub guess: i64,
    /// Values under which a test in the kernel comes out the other way.
    pub hints: SmallVec<[i64; 4]>,
}

/// A first guess is a unit times one of these. So it is above every id, and wide enough for a pitch,
/// and two addresses that meet under it meet under nearly any values.
const PRIMES: [i64; Origins::MOST_INPUTS] = [
    67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163,
    167, 173, 179, 181, 191, 193,
];
const LEAST_UNIT: i64 = 64;
/// The value that an input gets when a large one makes no sense.
pub(super) const SMALL: i64 = 2;

#[derive(Debug)]
pub(super) struct Knowledge {
    pub inputs: Vec<Input>,
    /// The guesses that aren't guesses, since the kernel or the user fixes them.
    pub stated: Origins,
    /// The inputs that a path or an address has depended on.
    pub decisive: Origins,
    /// The `global` objects that the kernel stores in. Reads of the others need no record.
    pub written: FxHashSet<ObjectId>,
    unit: i64,
}

impl Knowledge {
    pub fn new(global_size: Option<[u64; 3]>) -> Self {
        let widest = global_size.into_iter().flatten().max().unwrap_or(0).min(1 << 28);
        Self {
            inputs: Vec::new(),
            stated: if global_size.is_some() { Origins::GROUP_COUNT } else { Origins::NONE },
            decisive: Origins::NONE,
            written: FxHashSet::default(),
            unit: (widest.next_power_of_two() as i64 / 32).max(LEAST_UNIT),
        }
    }

    /// The index of the input at a place, unless there are too many.
    pub fn input_at(&mut self, object: ObjectId, offset: i64, ty: Integer) -> Option<usize> {
        let known = self.inputs.iter().position(|it| (it.object, it.offset) == (object, offset));
        known.or_else(|| {
            let index = self.inputs.len();
            let guess = match (ty.bits, PRIMES.get(index)?) {
                (..=8, _) => LEAST_UNIT + index as i64,
                (..=16, prime) => LEAST_UNIT * prime,
                (_, prime) => self.unit * prime,
            };
            self.inputs.push(Input { object, offset, ty, guess, hints: SmallVec::new() });
            Some(index)
        })
    }

    pub fn value(&self, input: usize, setting: &Setting) -> i64 {
        let it = &self.inputs[input];
        it.ty.wrap(setting.values.get(input).copied().flatten().unwrap_or(it.guess))
    }

    pub fn is_guessed(&self, origins: Origins) -> bool {
        origins.guesses(self.stated) != Origins::NONE
    }

    pub fn add_hint(&mut self, input: usize, value: i64) {
        const MOST_HINTS: usize = 8;
        let hints = &mut self.inputs[input].hints;
        if hints.len() < MOST_HINTS && !hints.contains(&value) {
            hints.push(value);
        }
    }
}
