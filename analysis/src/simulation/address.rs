//! Addresses as numbers, so that comparing, subtracting and choosing them needs no code of its own.
//!
//! From the top, an address has a mark that no index reaches, its object, and a biased offset.

use super::program::ObjectId;

const MARK: i64 = 0x1a;
const OBJECT_BITS: u32 = 22;
const OFFSET_BITS: u32 = 36;
const BIAS: i64 = 1 << (OFFSET_BITS - 1);

/// How many objects can be told apart.
pub(super) const MOST_OBJECTS: usize = 1 << OBJECT_BITS;
/// Offsets stop at this distance on either side, so one that has reached it is no longer exact.
pub(super) const FARTHEST: i64 = BIAS - 1;

pub(super) fn start_of(object: ObjectId) -> i64 {
    ((MARK << OBJECT_BITS | i64::from(object.0)) << OFFSET_BITS) + BIAS
}

#[inline]
pub(super) fn split(address: i64) -> Option<(ObjectId, i64)> {
    let object = ObjectId((address >> OFFSET_BITS) as u32 & (MOST_OBJECTS as u32 - 1));
    (address >> (OFFSET_BITS + OBJECT_BITS) == MARK).then(|| (object, offset_in(address)))
}

#[inline]
pub(super) fn is_same_object(first: i64, second: i64) -> bool {
    (first ^ second) >> OFFSET_BITS == 0
}

#[inline]
pub(super) fn offset_in(address: i64) -> i64 {
    (address & ((1 << OFFSET_BITS) - 1)) - BIAS
}

/// `address` moved by `bytes`, without leaving its object's range. Any other number just adds.
#[inline]
pub(super) fn advance(address: i64, bytes: i64) -> i64 {
    match split(address) {
        Some((_, offset)) if offset.abs() == FARTHEST => address,
        Some((_, offset)) => {
            address - offset + offset.saturating_add(bytes).clamp(-FARTHEST, FARTHEST)
        }
        None => address.wrapping_add(bytes),
    }
}

/// Whether [`advance`] only adds for each of these, by any distance that [`is_short`].
#[inline]
pub(super) fn are_central(addresses: &[i64]) -> bool {
    addresses.iter().fold(BIAS, |all, address| all & (address ^ address << 1)) != 0
}

/// Whether each of these counts of elements of this size makes a short distance.
#[inline]
pub(super) fn is_short(counts: &[i64], size: i64) -> bool {
    let magnitude = counts.iter().fold(1, |all, count| all | count ^ count >> 63);
    magnitude.saturating_mul(size) < BIAS / 8
}

/// A place in the object of `address` that stands for the unknown `print`.
pub(super) fn scatter(address: i64, print: u64) -> i64 {
    address - offset_in(address) + (print >> (65 - OFFSET_BITS)) as i64
}
