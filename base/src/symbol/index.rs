//! Finds the symbol of a text.
//!
//! A large unit's names don't stay in the processor's cache, so the time goes into reading memory.
//! A look-up here reads one slot, and for a long name a copy that lies among the other names. With a
//! general hash table it would read four places, one after the other. A new name reads only tags,
//! which are small enough to stay.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::Symbol;

/// A text of up to seven bytes itself, with its length. For a longer one, the upper half has the
/// length and a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key(u64);

const LONGEST_EXACT: usize = 7;
/// Longer texts are mostly strings, which are seldom looked for again.
const LONGEST_COPIED: usize = 62;
const IS_LONG: u64 = 1 << 63;
const NO_COPY: u32 = u32::MAX;

impl Key {
    /// The key of the first `length` bytes of `text`. Reading beyond them saves a loop.
    #[inline(always)]
    pub(super) fn of_prefix(text: &[u8], length: usize) -> Self {
        if length > LONGEST_EXACT {
            let mut hasher = FxHasher::default();
            hasher.write(&text[..length]);
            let length = length.min(LONGEST_COPIED + 1) as u64;
            return Self(IS_LONG | length << 57 | (hasher.finish() & ((1 << 25) - 1)) << 32);
        }
        let bytes = match text.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => text.iter().rfold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
        };
        Self(bytes & ((1 << (8 * length)) - 1) | (length as u64) << 56)
    }

    #[inline(always)]
    fn hash(self) -> usize {
        let product = u128::from(self.0) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).rotate_right(32) as usize
    }
}

/// Some of a hash's bits that seldom choose the slot. Never 0.
#[inline(always)]
fn tag(hash: usize) -> u8 {
    (hash >> 24) as u8 | 1
}

/// The lower half of a long text's key is the offset of its copy.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
struct Slot {
    key: u64,
    symbol: Option<Symbol>,
}

impl Slot {
    fn key(self) -> Key {
        Key(if self.key & IS_LONG == 0 { self.key } else { self.key >> 32 << 32 })
    }
}

#[derive(Debug, Default)]
pub(super) struct Index {
    /// None or a power of two, of which some are empty.
    slots: Vec<Slot>,
    /// One for each slot; 0 if it is empty.
    tags: Vec<u8>,
    count: usize,
    copies: Vec<u8>,
}

/// Equality of two texts of one length, at least 8, without a call for most names.
#[inline(always)]
fn is_same(first: &[u8], second: &[u8]) -> bool {
    fn ends<const N: usize>(text: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (text.first_chunk(), text.last_chunk())
    }
    match first.len() {
        ..=16 => ends::<8>(first) == ends(second),
        17..=32 => ends::<16>(first) == ends(second),
        _ => first == second,
    }
}

impl Index {
    /// `texts` are those of the symbols.
    #[inline(always)]
    pub(super) fn find(&self, key: Key, text: &[u8], texts: &[&[u8]]) -> Option<Symbol> {
        let (wanted, last) = (tag(key.hash()), self.tags.len().wrapping_sub(1));
        let mut at = key.hash() & last;
        loop {
            match *self.tags.get(at)? {
                tag if tag == wanted => {}
                0 => return None,
                _ => {
                    at = (at + 1) & last;
                    continue;
                }
            }
            let slot = *self.slots.get(at)?;
            let symbol = slot.symbol?;
            let is_match = match (text.len(), slot.key as u32) {
                (..=LONGEST_EXACT, _) => slot.key == key.0,
                _ if slot.key >> 32 != key.0 >> 32 => false,
                (_, NO_COPY) => texts[symbol.index()] == text,
                (length, start) => is_same(text, &self.copies[start as usize..][..length]),
            };
            if is_match {
                return Some(symbol);
            }
            at = (at + 1) & last;
        }
    }

    pub(super) fn insert(&mut self, key: Key, text: &[u8], symbol: Symbol) {
        if 8 * self.count >= 5 * self.slots.len() {
            self.grow();
        }
        let copy = match u32::try_from(self.copies.len()) {
            _ if text.len() <= LONGEST_EXACT => 0,
            Ok(start) if text.len() <= LONGEST_COPIED => {
                self.copies.extend_from_slice(text);
                start
            }
            _ => NO_COPY,
        };
        self.place(Slot { key: key.0 | u64::from(copy), symbol: Some(symbol) });
        self.count += 1;
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let last = self.slots.len() - 1;
        let hash = slot.key().hash();
        let mut at = hash & last;
        while self.tags[at] != 0 {
            at = (at + 1) & last;
        }
        (self.slots[at], self.tags[at]) = (slot, tag(hash));
    }

    #[cold]
    fn grow(&mut self) {
        // Small tables grow in larger steps, since each step moves every entry.
        let length = self.slots.len().max(64) * if self.slots.len() < 1 << 14 { 4 } else { 2 };
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); length]);
        self.tags = vec![0; length];
        old.into_iter().filter(|slot| { slot.symbol }.is_some()).for_each(|slot| self.place(slot));
    }
}

#[cfg(test)]
mod tests {
    use crate::Symbols;

    #[test]
    fn texts_of_every_length_keep_their_own_symbols() {
        let differing_at = |length: usize, at| (0..length).map(move |it| u8::from(it == at) * b'x');
        let texts: Vec<Vec<u8>> = (0..140)
            .flat_map(|length| (0..=length).map(move |at| differing_at(length, at).collect()))
            .collect();
        let mut symbols = Symbols::default();
        for _ in 0..2 {
            for (index, text) in texts.iter().enumerate() {
                assert_eq!(symbols.intern(text).index(), index);
            }
        }
    }
}
