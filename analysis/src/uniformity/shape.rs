//! What is known of an integer across a group of work-items: its bounds, and how it follows the ids.
//!
//! That is enough to see that `id / 64` or `id < 256` is the same for a whole group of 64. Overflow
//! is taken not to happen.

use rcfe_ast::BinaryOperator;

/// How many work-items wide the group is in each dimension.
pub(super) type Widths = [i64; 3];

/// `offset`, plus a multiple of `modulus` that the whole group shares, plus each stride times the
/// work-item's place in that dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Linear {
    modulus: i64,
    offset: i64,
    strides: [i64; 3],
}

impl Linear {
    const fn shared(modulus: i64, offset: i64) -> Self {
        Self { modulus, offset, strides: [0; 3] }
    }

    fn is_uniform(self) -> bool {
        self.strides == [0; 3]
    }

    fn sum(self, other: Self) -> Option<Self> {
        let stride = |it: usize| self.strides[it].checked_add(other.strides[it]);
        Some(Self {
            modulus: common_divisor(self.modulus, other.modulus),
            offset: self.offset.checked_add(other.offset)?,
            strides: [stride(0)?, stride(1)?, stride(2)?],
        })
    }

    fn scaled(self, factor: i64) -> Option<Self> {
        let stride = |it: usize| self.strides[it].checked_mul(factor);
        Some(Self {
            modulus: self.modulus.checked_mul(factor)?.checked_abs()?,
            offset: self.offset.checked_mul(factor)?,
            strides: [stride(0)?, stride(1)?, stride(2)?],
        })
    }

    fn product(self, other: Self) -> Option<Self> {
        match (self.is_uniform(), other.is_uniform()) {
            (_, true) if other.modulus == 0 => self.scaled(other.offset),
            (true, _) if self.modulus == 0 => other.scaled(self.offset),
            (true, true) => {
                let mixed = Self::shared(self.divisor().checked_mul(other.modulus)?, 0);
                self.scaled(other.offset)?.sum(mixed)
            }
            _ => None,
        }
    }

    /// The greatest number that is known to divide a uniform value.
    fn divisor(self) -> i64 {
        common_divisor(self.modulus, self.offset)
    }

    /// The least and the greatest value in a group, without the shared multiple.
    fn spread(self, widths: Widths) -> (i128, i128) {
        let reaches = (0..3).map(|it| i128::from(self.strides[it]) * i128::from(widths[it] - 1));
        let offset = i128::from(self.offset);
        reaches.fold((offset, offset), |(low, high), it| (low + it.min(0), high + it.max(0)))
    }

    /// Whether no multiple of `step` parts a group's values into those below it and the others.
    /// With 0 for a step, the only such multiple is 0.
    fn stays_between_multiples(self, step: i64, widths: Widths) -> bool {
        let (low, high) = self.spread(widths);
        match i128::from(common_divisor(self.modulus, step)) {
            0 => (low < 0) == (high < 0),
            step => low.div_euclid(step) == high.div_euclid(step),
        }
    }
}

fn common_divisor(first: i64, second: i64) -> i64 {
    let (mut first, mut second) = (first.unsigned_abs(), second.unsigned_abs());
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first.try_into().unwrap_or(1 << 62)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    low: i64,
    high: i64,
    linear: Option<Linear>,
}

impl Shape {
    pub const ANY: Self = Self { low: i64::MIN, high: i64::MAX, linear: None };
    pub const UNIFORM: Self = Self::multiple_of(1);

    pub const fn constant(value: i64) -> Self {
        Self { low: value, high: value, linear: Some(Linear::shared(0, value)) }
    }

    pub const fn multiple_of(modulus: i64) -> Self {
        Self { linear: Some(Linear::shared(modulus, 0)), ..Self::ANY }
    }

    /// A shared multiple of `modulus` plus the place in one dimension, all less than `end`.
    pub fn id(dimension: usize, modulus: i64, end: Option<i64>, widths: Widths) -> Self {
        let mut linear = Linear::shared(modulus, 0);
        linear.strides[dimension] = (widths[dimension] > 1).into();
        Self { low: 0, high: end.map_or(i64::MAX, |end| end - 1), linear: Some(linear) }
    }

    fn new(low: i128, high: i128, linear: Option<Linear>) -> Self {
        let [low, high] = [low, high].map(|it| it.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        match low == high && low != i64::MIN && low != i64::MAX {
            true => Self::constant(low),
            false => Self { low, high, linear },
        }
    }

    pub fn is_uniform(self) -> bool {
        self.linear.is_some_and(Linear::is_uniform)
    }

    pub fn as_constant(self) -> Option<i64> {
        self.linear.filter(|it| it.is_uniform() && it.modulus == 0).map(|it| it.offset)
    }

    /// The greatest number known to divide a uniform value.
    pub fn divisor(self) -> Option<i64> {
        self.linear.filter(|it| it.is_uniform()).map(Linear::divisor)
    }

    /// The same bounds, with no promise that work-items agree.
    pub fn scattered(self) -> Self {
        Self { linear: None, ..self }
    }

    /// The same bounds, with the promise that they do.
    pub fn shared(self) -> Self {
        if self.is_uniform() { self } else { Self { linear: Self::UNIFORM.linear, ..self } }
    }

    /// What is left in a group that may be narrower than the one that it was found for.
    pub fn within(mut self, widths: Widths) -> Self {
        for linear in self.linear.iter_mut() {
            (0..3).filter(|&it| widths[it] == 1).for_each(|it| linear.strides[it] = 0);
        }
        self
    }

    /// A value that is either, by a choice that the whole group makes alike.
    pub fn either(self, other: Self) -> Self {
        let both =
            self.linear.zip(other.linear).filter(|(one, other)| one.strides == other.strides);
        let linear = both.map(|(one, other)| {
            let apart = one.offset.checked_sub(other.offset).unwrap_or(1);
            Linear {
                modulus: common_divisor(common_divisor(one.modulus, other.modulus), apart),
                ..one
            }
        });
        Self { low: self.low.min(other.low), high: self.high.max(other.high), linear }
    }

    /// As [`Self::either`], but a bound that moves is given up, so that loops settle.
    pub fn widened(self, later: Self) -> Self {
        let low = if later.low < self.low { i64::MIN } else { self.low };
        let high = if later.high > self.high { i64::MAX } else { self.high };
        Self { low, high, ..self.either(later) }
    }

    /// The value in an integer type.
    pub fn converted(self, width: u32, is_signed: bool) -> Self {
        let bits = width.min(64) - u32::from(is_signed);
        let (least, greatest) = (if is_signed { -1_i128 << bits } else { 0 }, (1_i128 << bits) - 1);
        let is_exact = self.linear.is_some_and(|it| it.modulus == 0);
        if least <= self.low.into() && greatest >= self.high.into() {
            self
        } else if width >= 32 && !(is_exact && i128::from(self.low) < least) {
            Self::new(least.max(self.low.into()), self.high.into(), self.linear)
        } else {
            // `~63u` is no longer a constant here, but still a multiple of 64.
            let kept =
                self.divisor().map(|it| Linear::shared(common_divisor(it, 1 << bits.min(62)), 0));
            Self::new(least, greatest, kept)
        }
    }

    pub fn apply(self, operator: BinaryOperator, other: Self, widths: Widths) -> Self {
        use BinaryOperator::*;
        let power = || {
            other.as_constant().filter(|it| (0..62).contains(it)).map(|it| Self::constant(1 << it))
        };
        let result = match operator {
            Add => Some(self.sum(other)),
            Subtract => Some(self.difference(other)),
            Multiply => Some(self.product(other)),
            ShiftLeft => power().map(|factor| self.product(factor)),
            Divide => self.quotient(other, widths),
            ShiftRight => power().and_then(|divisor| self.quotient(divisor, widths)),
            Remainder => other.as_constant().and_then(|divisor| self.remainder(divisor, widths)),
            BitAnd => self.masked(other, widths).or_else(|| other.masked(self, widths)),
            Less | GreaterEqual => Some(self.is_less(other, operator == Less, widths)),
            Greater | LessEqual => Some(other.is_less(self, operator == Greater, widths)),
            Equal | NotEqual => Some(self.is_equal(other, operator == Equal, widths)),
            _ => None,
        };
        let result = result.unwrap_or(Self::ANY);
        if self.is_uniform() && other.is_uniform() { result.shared() } else { result }
    }

    fn bounds(self) -> [i128; 2] {
        [self.low.into(), self.high.into()]
    }

    fn sum(self, other: Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.bounds(), other.bounds());
        let linear = self.linear.zip(other.linear).and_then(|(one, other)| one.sum(other));
        Self::new(low + other_low, high + other_high, linear)
    }

    fn difference(self, other: Self) -> Self {
        self.sum(other.product(Self::constant(-1)))
    }

    fn product(self, other: Self) -> Self {
        let corners = self.bounds().map(|one| other.bounds().map(|other| one * other));
        let (low, high) = (corners.as_flattened().iter())
            .fold((i128::MAX, i128::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        Self::new(
            low,
            high,
            self.linear.zip(other.linear).and_then(|(one, other)| one.product(other)),
        )
    }

    fn quotient(self, other: Self, widths: Widths) -> Option<Self> {
        let step = other.divisor().filter(|&it| it != 0)?;
        let constant = other.as_constant().filter(|&it| it > 0);
        let linear = self.linear.and_then(|it| {
            let parts = [it.modulus, it.offset].into_iter().chain(it.strides);
            if constant.is_some() && parts.into_iter().all(|part| part % step == 0) {
                let strides = it.strides.map(|stride| stride / step);
                return Some(Linear {
                    modulus: it.modulus / step,
                    offset: it.offset / step,
                    strides,
                });
            }
            Self::UNIFORM.linear.filter(|_| it.stays_between_multiples(step, widths))
        });
        let [low, high] = constant
            .map_or(Self::ANY.bounds(), |it| self.bounds().map(|bound| bound / i128::from(it)));
        Some(Self::new(low, high, linear))
    }

    fn remainder(self, divisor: i64, widths: Widths) -> Option<Self> {
        if divisor <= 0 {
            return None;
        }
        if self.low >= 0 && self.high < divisor {
            return Some(self);
        }
        if let Some(value) = self.as_constant() {
            return Some(Self::constant(value % divisor));
        }
        let linear = self.linear.and_then(|it| {
            let strides = it.strides.map(|stride| stride % divisor);
            let it = Linear { modulus: common_divisor(it.modulus, divisor), strides, ..it };
            it.stays_between_multiples(divisor, widths).then_some(it)
        });
        let greatest = i128::from(divisor - 1);
        Some(Self::new(if self.low >= 0 { 0 } else { -greatest }, greatest, linear))
    }

    fn masked(self, mask: Self, widths: Widths) -> Option<Self> {
        if let Some(bits) =
            mask.as_constant().filter(|&it| (0..i64::MAX).contains(&it) && it & (it + 1) == 0)
        {
            return self.remainder(bits + 1, widths).map(|it| Self { low: it.low.max(0), ..it });
        }
        let step = 1 << mask.divisor()?.trailing_zeros().min(62);
        let is_shared = self.linear.is_some_and(|it| it.stays_between_multiples(step, widths));
        let [low, high] = if mask.low >= 0 { [0, mask.high.into()] } else { Self::ANY.bounds() };
        Some(Self::new(low, high, is_shared.then_some(Linear::shared(step, 0))))
    }

    fn truth(is_shared: bool) -> Self {
        Self { low: 0, high: 1, linear: Self::UNIFORM.linear.filter(|_| is_shared) }
    }

    fn is_less(self, other: Self, if_so: bool, widths: Widths) -> Self {
        if self.high < other.low || self.low >= other.high {
            return Self::constant(((self.high < other.low) == if_so).into());
        }
        let difference = self.difference(other).linear;
        Self::truth(difference.is_some_and(|it| it.stays_between_multiples(0, widths)))
    }

    fn is_equal(self, other: Self, if_so: bool, widths: Widths) -> Self {
        let difference = self.difference(other);
        if difference.low > 0 || difference.high < 0 || difference.as_constant() == Some(0) {
            return Self::constant(((difference.as_constant() == Some(0)) == if_so).into());
        }
        // No work-item's difference is 0 if the same ones are below 0 as are below 1.
        let is_never_zero = |it: Linear| {
            let (low, high) = it.spread(widths);
            match i128::from(it.modulus) {
                0 => low > 0 || high < 0,
                step => (low - 1).div_euclid(step) == high.div_euclid(step),
            }
        };
        Self::truth(difference.linear.is_some_and(is_never_zero))
    }
}
