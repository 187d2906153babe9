//! A value for all the work-items of a work-group at once.
//!
//! An unknown is given a *print*, a hash of where it comes from. Equal prints are equal values, so
//! a run can tell that two stores agree, or that two addresses meet, without knowing either.

use std::ops::{BitOr, BitOrAssign};
use std::rc::Rc;

use super::mask::Mask;

/// What a value depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Origins(u32);

impl Origins {
    pub const MOST_INPUTS: usize = 26;
    pub const NONE: Self = Self(0);
    /// The number of work-groups, where that is a guess.
    pub const GROUP_COUNT: Self = Self(1 << 26);
    /// Each work-item has its own piece of data in it, which can turn a test of it either way.
    pub const OWN_DATA: Self = Self(1 << 27);
    /// An unknown to which a known number was added, so it may never be zero.
    pub const SHIFTED: Self = Self(1 << 28);
    /// What the host put in a buffer or an image, which can be anything.
    pub const DATA: Self = Self(1 << 29);
    /// An unknown that the kernel has tied to its ids or counters, so it can't be just anything.
    pub const TIED: Self = Self(1 << 30);
    /// What another work-item may have stored to say that it has finished.
    pub const SIGNAL: Self = Self(1 << 31);

    /// An integer from the host whose value is guessed.
    pub fn input(index: usize) -> Self {
        Self(1 << index)
    }

    pub fn inputs(self) -> impl Iterator<Item = usize> {
        (0..Self::MOST_INPUTS).filter(move |index| self.0 >> index & 1 == 1)
    }

    pub fn only_input(self) -> Option<usize> {
        let index = self.0.trailing_zeros() as usize;
        (self.0.is_power_of_two() && index < Self::MOST_INPUTS).then_some(index)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Those of a value that is one of two.
    pub fn either(self, other: Self) -> Self {
        (self | other).without(Self(Self::OWN_DATA.0 & !(self.0 & other.0)))
    }

    /// The guesses among them, but for those in `stated`.
    pub fn guesses(self, stated: Self) -> Self {
        Self(self.0 & (Self::OWN_DATA.0 - 1) & !stated.0)
    }
}

impl BitOr for Origins {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Origins {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Debug)]
pub(super) enum Numbers {
    Same(i64),
    /// By lane. Lanes that don't run hold anything.
    Each(Rc<[i64]>),
    /// A short vector of integers. A plain number stands for a vector of it.
    Components(Rc<[Value]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// The numbers are the value.
    Exact,
    /// The numbers plus one unknown that the work-group shares, whose print is `symbol`.
    Shared,
    /// An unknown for each work-item, and the numbers are their prints.
    Prints,
    /// An unknown for each work-item, and nothing tells whether two are equal.
    Opaque,
    /// A variable that has not been assigned.
    Unset,
}

/// Whatever its kind, the numbers of a pointer lie in the object that it points into.
#[derive(Clone, Debug)]
pub(super) struct Value {
    pub numbers: Numbers,
    pub symbol: u64,
    pub kind: Kind,
    pub origins: Origins,
}

impl Value {
    pub const UNSET: Self = Self::plain(Kind::Unset, 0, Origins::TIED);

    const fn plain(kind: Kind, symbol: u64, origins: Origins) -> Self {
        Self { numbers: Numbers::Same(0), symbol, kind, origins }
    }

    pub fn exact(numbers: Numbers, origins: Origins) -> Self {
        Self { numbers, symbol: 0, kind: Kind::Exact, origins }
    }

    pub fn number(number: i64) -> Self {
        Self::exact(Numbers::Same(number), Origins::NONE)
    }

    pub fn shared(print: u64, origins: Origins) -> Self {
        Self::plain(Kind::Shared, print, origins)
    }

    pub fn opaque(origins: Origins) -> Self {
        Self::plain(Kind::Opaque, 0, origins)
    }

    pub fn vector(components: Rc<[Self]>) -> Self {
        let origins = components.iter().fold(Origins::NONE, |all, it| all | it.origins);
        Self { numbers: Numbers::Components(components), symbol: 0, kind: Kind::Prints, origins }
    }

    pub fn with(mut self, origins: Origins) -> Self {
        self.origins |= origins;
        self
    }

    pub fn is_exact(&self) -> bool {
        self.kind == Kind::Exact
    }

    /// Whether all the work-items are known to have the same value.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        match &self.numbers {
            Numbers::Same(_) => self.kind <= Kind::Shared,
            Numbers::Each(_) => false,
            Numbers::Components(components) => components.iter().all(Self::is_uniform),
        }
    }

    /// Whether equal prints mean equal values.
    pub fn has_prints(&self) -> bool {
        match &self.numbers {
            Numbers::Components(components) => components.iter().all(Self::has_prints),
            _ => self.kind <= Kind::Prints,
        }
    }

    #[inline(always)]
    pub fn at(&self, lane: usize) -> i64 {
        match &self.numbers {
            Numbers::Same(number) => *number,
            Numbers::Each(numbers) => numbers[lane],
            Numbers::Components(components) => print_of_vector(components, lane) as i64,
        }
    }

    #[inline]
    pub fn print(&self, lane: usize) -> u64 {
        self.symbol.wrapping_add(self.at(lane) as u64)
    }

    /// The number that all the lanes of `mask` have, if they agree.
    pub fn common_number(&self, mask: &Mask) -> Option<i64> {
        match &self.numbers {
            Numbers::Same(number) => Some(*number),
            Numbers::Each(numbers) => {
                let first = numbers[mask.first()];
                mask.lanes().all(|lane| numbers[lane] == first).then_some(first)
            }
            Numbers::Components(_) => None,
        }
    }

    /// The value, if it is known and all the lanes of `mask` have it.
    pub fn known(&self, mask: &Mask) -> Option<i64> {
        self.is_exact().then(|| self.common_number(mask))?
    }

    /// Whether the two are copies of one value. It may miss that two values are equal.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        (self.kind, self.symbol) == (other.kind, other.symbol)
            && match (&self.numbers, &other.numbers) {
                (Numbers::Same(own), Numbers::Same(other)) => own == other,
                (Numbers::Each(own), Numbers::Each(other)) => Rc::ptr_eq(own, other),
                (Numbers::Components(own), Numbers::Components(other)) => Rc::ptr_eq(own, other),
                _ => false,
            }
    }
}

#[inline(never)]
fn print_of_vector(components: &[Value], lane: usize) -> u64 {
    components.iter().fold(0, |all, it| combine(all, it.print(lane)))
}

/// The print of a pair of prints.
#[inline]
pub(super) fn combine(first: u64, second: u64) -> u64 {
    let product = u128::from(first ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    let mixed = (product as u64 ^ (product >> 64) as u64).wrapping_add(second);
    let product = u128::from(mixed) * 0xd6e8_feb8_6659_fd93;
    product as u64 ^ (product >> 64) as u64
}
