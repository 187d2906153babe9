//! A hash index of the stems in the general builtin table, computed when rcfe is compiled.

use super::table::GENERAL;

const SLOTS: usize = 1024;
const EMPTY: (u16, u16) = (0, u16::MAX);

/// Open addressing; a slot holds the upper half of a stem's hash, and its row.
static INDEX: [(u16, u16); SLOTS] = {
    let mut index = [EMPTY; SLOTS];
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
            rest = after.trim_ascii_start();
        }
        row += 1;
    }
    index
};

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
        .map(|slot| INDEX[slot % SLOTS])
        .take_while(|&slot| slot != EMPTY)
        .filter(move |&(tag, _)| tag == (hash >> 16) as u16)
        .map(|(_, row)| row.into())
}
