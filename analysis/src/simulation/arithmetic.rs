//! Operations on values, for all lanes at once.

use std::rc::Rc;

use super::address;
use super::mask::Mask;
use super::program::{Detail, Integer, Operator};
use super::value::{Kind, Numbers, Origins, Value, combine};

/// The operator on two numbers of the type `ty`. A division by zero gives 0.
#[inline(always)]
pub(super) fn apply(operator: Operator, ty: Integer, left: i64, right: i64) -> i64 {
    let is_wide_unsigned = ty.bits == 64 && !ty.is_signed;
    let is_less = |a: i64, b: i64| if is_wide_unsigned { (a as u64) < b as u64 } else { a < b };
    // OpenCL C 6.5.10: a shift takes its count modulo the width.
    let count = right as u32 & (u32::from(ty.bits) - 1);
    ty.wrap(match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide | Operator::Remainder if right == 0 => 0,
        Operator::Divide if is_wide_unsigned => (left as u64 / right as u64) as i64,
        Operator::Remainder if is_wide_unsigned => (left as u64 % right as u64) as i64,
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
        Operator::ShiftLeft => left << count,
        Operator::ShiftRight if is_wide_unsigned => (left as u64 >> count) as i64,
        Operator::ShiftRight => left >> count,
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::Minimum => *[&right, &left][usize::from(is_less(left, right))],
        Operator::Maximum => *[&left, &right][usize::from(is_less(left, right))],
        Operator::Less => return is_less(left, right).into(),
        Operator::LessEqual => return (!is_less(right, left)).into(),
        Operator::Equal => return (left == right).into(),
        Operator::NotEqual => return (left != right).into(),
    })
}

#[inline(always)]
fn pairwise(left: &Numbers, right: &Numbers, each: impl Fn(i64, i64) -> i64) -> Numbers {
    use Numbers::{Each, Same};
    match (left, right) {
        (Same(left), Same(right)) => Same(each(*left, *right)),
        (Each(left), Same(right)) => Each(left.iter().map(|&it| each(it, *right)).collect()),
        (Same(left), Each(right)) => Each(right.iter().map(|&it| each(*left, it)).collect()),
        (Each(left), Each(right)) => {
            Each(left.iter().zip(&**right).map(|(&left, &right)| each(left, right)).collect())
        }
        _ => unreachable!("a vector is taken apart before its numbers are used"),
    }
}

/// The commonest operators and types each get a loop without the choice in it.
#[inline(never)]
fn apply_to_lanes(operator: Operator, ty: Integer, left: &Numbers, right: &Numbers) -> Numbers {
    use Operator::*;
    macro_rules! by_type {
        ($operator:ident) => {
            match ty {
                Integer::INT => pairwise(left, right, |a, b| apply($operator, Integer::INT, a, b)),
                Integer::UINT => {
                    pairwise(left, right, |a, b| apply($operator, Integer::UINT, a, b))
                }
                _ => pairwise(left, right, |a, b| apply($operator, ty, a, b)),
            }
        };
    }
    match operator {
        Add => by_type!(Add),
        Subtract => by_type!(Subtract),
        Multiply => by_type!(Multiply),
        Less => by_type!(Less),
        LessEqual => by_type!(LessEqual),
        And => pairwise(left, right, |a, b| apply(And, ty, a, b)),
        Equal => pairwise(left, right, |a, b| apply(Equal, ty, a, b)),
        _ => pairwise(left, right, |a, b| apply(operator, ty, a, b)),
    }
}

/// The one number, or that of each lane.
fn plain(numbers: &Numbers) -> &[i64] {
    match numbers {
        Numbers::Same(number) => std::slice::from_ref(number),
        Numbers::Each(numbers) => numbers,
        Numbers::Components(_) => &[],
    }
}

fn components_of(value: &Value) -> Option<&[Value]> {
    match &value.numbers {
        Numbers::Components(components) => Some(components),
        _ => None,
    }
}

/// Computes for a work-group of `lanes` work-items.
#[derive(Clone, Copy)]
pub(super) struct Arithmetic {
    pub lanes: usize,
    pub detail: Detail,
}

impl Arithmetic {
    pub fn each(self, number: impl FnMut(usize) -> i64) -> Numbers {
        Numbers::Each((0..self.lanes).map(number).collect())
    }

    /// An unknown for each lane, whose print is worked out only if stored values are compared.
    pub fn prints(self, origins: Origins, print: impl Fn(usize) -> u64) -> Value {
        if self.detail == Detail::Addresses {
            return Value::opaque(origins);
        }
        let numbers = self.each(|lane| print(lane) as i64);
        Value { numbers, symbol: 0, kind: Kind::Prints, origins }
    }

    /// The steps that it takes to mix this many values.
    pub fn cost_of_mixing(self, values: usize) -> usize {
        1 + values * if self.detail == Detail::Values { 1 + self.lanes / 8 } else { 1 }
    }

    /// An unknown function of two values.
    pub fn mix(self, tag: u64, first: &Value, second: &Value) -> Value {
        let origins = first.origins | second.origins;
        if !first.has_prints() || !second.has_prints() {
            return Value::opaque(origins);
        }
        let (tag, symbols) = (tag.rotate_right(17), (first.symbol, second.symbol));
        let print = move |a: i64, b: i64| {
            combine(symbols.0.wrapping_add(a as u64) ^ tag, symbols.1.wrapping_add(b as u64))
        };
        if first.is_uniform() && second.is_uniform() {
            return Value::shared(print(first.at(0), second.at(0)), origins);
        }
        let has_vector = components_of(first).or(components_of(second)).is_some();
        if has_vector || self.detail == Detail::Addresses {
            return self.prints(origins, |lane| print(first.at(lane), second.at(lane)));
        }
        let numbers = pairwise(&first.numbers, &second.numbers, |a, b| print(a, b) as i64);
        Value { numbers, symbol: 0, kind: Kind::Prints, origins }
    }

    /// As [`Self::mix`], but if `pointer` is an address, the result stays in its object.
    pub fn mix_within(self, tag: u64, pointer: &Value, other: &Value, mask: &Mask) -> Value {
        let mixed = self.mix(tag, pointer, other);
        if components_of(pointer).is_some() || address::split(pointer.at(mask.first())).is_none() {
            return mixed;
        }
        let numbers = match mixed.kind {
            Kind::Prints => self.each(|lane| address::scatter(pointer.at(lane), mixed.print(lane))),
            _ => pointer.numbers.clone(),
        };
        Value { numbers, ..mixed }
    }

    /// What a value may have become after further rounds of a loop. `holder` tells it from other
    /// values that are equal to it now.
    pub fn blur(self, holder: u64, value: &Value, mask: &Mask) -> Value {
        match value.kind {
            Kind::Unset => Value::opaque(Origins::TIED),
            _ => self.mix_within(1, value, &Value::number(holder as i64), mask).with(Origins::TIED),
        }
    }

    pub fn binary(
        self,
        operator: Operator,
        ty: Integer,
        left: &Value,
        right: &Value,
        mask: &Mask,
    ) -> Value {
        use Operator::*;
        let origins = left.origins | right.origins;
        if left.kind >= Kind::Opaque || right.kind >= Kind::Opaque {
            return Value::opaque(origins);
        }
        if let Some(components) = components_of(left).or(components_of(right)) {
            let each = (0..components.len() as u8).map(|index| {
                self.binary(
                    operator,
                    ty,
                    &self.extract(left, index),
                    &self.extract(right, index),
                    mask,
                )
            });
            return Value::vector(each.collect());
        }
        let (first, second) = (&left.numbers, &right.numbers);
        let kind = left.kind.max(right.kind);
        let is_undefined = matches!(operator, Divide | Remainder)
            && match second {
                Numbers::Each(divisors) => mask.lanes().any(|lane| divisors[lane] == 0),
                _ => right.at(0) == 0,
            };
        if kind == Kind::Exact && !is_undefined {
            let numbers = match (first, second) {
                (&Numbers::Same(a), &Numbers::Same(b)) => Numbers::Same(apply(operator, ty, a, b)),
                _ => apply_to_lanes(operator, ty, first, second),
            };
            return Value::exact(numbers, origins);
        }
        // An unknown passes through sums and multiples. Its known part is taken as signed, so that
        // adding `0xffffffff` to an unknown `uint` subtracts one.
        let factor = |value: &Value| value.is_uniform().then(|| value.known(mask))?;
        let symbol = match operator {
            _ if ty.bits < 32 => None,
            Add => Some(left.symbol.wrapping_add(right.symbol)),
            Subtract => Some(left.symbol.wrapping_sub(right.symbol)),
            Multiply if let Some(by) = factor(right) => Some(left.symbol.wrapping_mul(by as u64)),
            Multiply if let Some(by) = factor(left) => Some(right.symbol.wrapping_mul(by as u64)),
            _ if operator.is_comparison() && left.symbol == right.symbol => Some(0),
            _ => None,
        };
        match symbol.filter(|_| kind == Kind::Shared) {
            Some(symbol) => {
                let signed = Integer { is_signed: true, ..ty };
                let mut numbers = apply_to_lanes(operator, signed, first, second);
                if symbol == 0 {
                    numbers = pairwise(&numbers, &Numbers::Same(0), |number, _| ty.wrap(number));
                }
                let kind = if symbol == 0 { Kind::Exact } else { Kind::Shared };
                Value { numbers, symbol, kind, origins }
            }
            None => self.mix(operator as u64 + 2, left, right),
        }
    }

    pub fn convert(self, ty: Integer, value: &Value) -> Value {
        match (&value.numbers, value.kind) {
            (Numbers::Components(components), _) => {
                Value::vector(components.iter().map(|it| self.convert(ty, it)).collect())
            }
            (_, Kind::Unset) => Value::opaque(value.origins),
            (Numbers::Each(numbers), Kind::Exact)
                if numbers.iter().all(|&it| ty.wrap(it) == it) =>
            {
                value.clone()
            }
            (numbers, Kind::Exact) => Value::exact(
                pairwise(numbers, &Numbers::Same(0), |it, _| ty.wrap(it)),
                value.origins,
            ),
            _ if ty.bits < 32 => self.mix(ty.bits.into(), value, &Value::number(0)),
            _ => value.clone(),
        }
    }

    /// `pointer` moved by `index` elements of `size` bytes.
    pub fn offset(self, pointer: &Value, index: &Value, size: i64, mask: &Mask) -> Value {
        let kind = pointer.kind.max(index.kind);
        if kind > Kind::Shared {
            return self.mix_within(size as u64, pointer, index, mask);
        }
        let (starts, counts) = (&pointer.numbers, &index.numbers);
        let numbers =
            match address::are_central(plain(starts)) && address::is_short(plain(counts), size) {
                true => pairwise(starts, counts, |start, count| start.wrapping_add(count * size)),
                false => pairwise(starts, counts, |start, count| {
                    address::advance(start, count.saturating_mul(size))
                }),
            };
        let symbol = pointer.symbol.wrapping_add(index.symbol.wrapping_mul(size as u64));
        Value { numbers, symbol, kind, origins: pointer.origins | index.origins }
    }

    /// The value of a counter that went from `before` to `now` in a round, `rounds` rounds later.
    pub fn extrapolate(self, before: &Value, now: &Value, rounds: i64) -> Option<Value> {
        if now.kind > Kind::Shared || (before.kind, before.symbol) != (now.kind, now.symbol) {
            return None;
        }
        let numbers = pairwise(&before.numbers, &now.numbers, |before, now| {
            address::advance(now, now.wrapping_sub(before).saturating_mul(rounds))
        });
        Some(Value { numbers, ..now.clone() })
    }

    pub fn extract(self, vector: &Value, component: u8) -> Value {
        match components_of(vector).and_then(|it| it.get(usize::from(component))) {
            Some(value) => value.clone(),
            None if matches!(vector.kind, Kind::Exact | Kind::Unset) => vector.clone(),
            None => self.mix(0, vector, &Value::number(component.into())),
        }
    }

    pub fn insert(self, vector: &Value, component: u8, count: u8, value: &Value) -> Value {
        let each =
            |index| if index == component { value.clone() } else { self.extract(vector, index) };
        Value::vector((0..count).map(each).collect())
    }

    /// `first` in the lanes of `mask`, and `second` in the others, of which `lane` is one.
    pub fn blend(self, first: &Value, mask: &Mask, second: &Value, lane: usize) -> Value {
        if let Some(value) = self.without_choice(first, second) {
            return value;
        }
        if let Some(components) = components_of(first).or(components_of(second)) {
            let each = (0..components.len() as u8).map(|index| {
                self.blend(&self.extract(first, index), mask, &self.extract(second, index), lane)
            });
            return Value::vector(each.collect::<Rc<_>>());
        }
        let origins = first.origins.either(second.origins);
        let chosen = |lane| if mask.contains(lane) { first } else { second };
        if (first.kind, first.symbol) == (second.kind, second.symbol) && first.kind < Kind::Opaque {
            return Value { numbers: self.each(|it| chosen(it).at(it)), origins, ..first.clone() };
        }
        if address::split(first.at(mask.first())).or(address::split(second.at(lane))).is_some() {
            let numbers = self.each(|it| chosen(it).at(it));
            return Value { numbers, ..Value::opaque(origins | Origins::TIED) };
        }
        match first.has_prints() && second.has_prints() {
            true => self.prints(origins | Origins::TIED, |it| chosen(it).print(it)),
            false => Value::opaque(origins | Origins::TIED),
        }
    }

    /// One of two values, as the unknown `condition` decides.
    pub fn either(self, condition: &Value, first: &Value, second: &Value, mask: &Mask) -> Value {
        if let Some(value) = self.without_choice(first, second) {
            return value;
        }
        let object = |value: &Value| address::split(value.at(mask.first())).map(|it| it.0);
        let other = self.mix(0, condition, second).with(Origins::TIED);
        let value = match object(first) == object(second) {
            true => self.mix_within(0, first, &other, mask),
            false => self.mix(0, first, &other),
        };
        let choices = first.origins.either(second.origins);
        Value { origins: value.origins.without(Origins::OWN_DATA) | choices, ..value }
    }

    /// A program reads no variable that is unset, so that side of a choice doesn't count.
    fn without_choice(self, first: &Value, second: &Value) -> Option<Value> {
        match (first.kind, second.kind) {
            (_, Kind::Unset) => Some(first.clone()),
            (Kind::Unset, _) => Some(second.clone()),
            _ => first.is_copy_of(second).then(|| first.clone().with(second.origins)),
        }
    }
}
