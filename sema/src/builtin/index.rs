//! A hash index of the stems in the general builtin table, computed when rcfe is compiled.

use super::table::GENERAL;

const SLOTS: usize = 1024;
const EMPTY: (u16, u16) = (0, u16::MAX);

struct Index {
    /// Open addressing; a slot holds the upper half of a stem's hash, and its row.
    slots: [(u16, u16); SLOTS],
    /// A bit for the first three letters of each library function.
    beginnings: [u64; 128],
}

static INDEX: Index = {
    let (mut index, mut beginnings) = ([EMPTY; SLOTS], [0; _]);
    let mut row = 0;
    while row < GENERAL.len() {
        let mut rest = GENERAL[row].names.as_bytes();
        while !rest.is_empty() {
            let mut length = 0;
            while length < rest.len() && rest[length] != b' ' {
                length += 1;
            }
            let (stem, after) = rest.split_at(length);
            let hash = hash(stem);
            let mut slot = hash as usize % SLOTS;
            while index[slot].1 != EMPTY.1 {
                slot = (slot + 1) % SLOTS;
            }
            index[slot] = ((hash >> 16) as u16, row as u16);
            if GENERAL[row].header.is_some() {
                let bit = beginning(stem);
                beginnings[bit / 64] |= 1 << (bit % 64);
            }
            rest = after.trim_ascii_start();
        }
        row += 1;
    }
    Index { slots: index, beginnings }
};

const fn beginning(name: &[u8]) -> usize {
    (name[0] as usize * 961 + name[1] as usize * 31 + name[2] as usize) % (128 * 64)
}

/// False for nearly every name that is not one of the C library's known functions.
pub(crate) fn may_be_library_function(name: &[u8]) -> bool {
    name.len() >= 3 && {
        let bit = beginning(name);
        INDEX.beginnings[bit / 64] >> (bit % 64) & 1 != 0
    }
}

/// FNV-1a.
const fn hash(mut bytes: &[u8]) -> u32 {
    let mut hash = 0x811c_9dc5_u32;
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    hash
}

/// The rows that may list `stem`.
pub(super) fn rows_of(stem: &str) -> impl Iterator<Item = usize> {
    let hash = hash(stem.as_bytes());
    (hash as usize % SLOTS..)
        .map(|slot| INDEX.slots[slot % SLOTS])
        .take_while(|&slot| slot != EMPTY)
        .filter(move |&(tag, _)| tag == (hash >> 16) as u16)
        .map(|(_, row)| row.into())
}
