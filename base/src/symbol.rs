//! Interned spellings, so that later stages compare and index by a small number.

use std::borrow::Cow;
use std::hash::Hasher;
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// An interned name. Equal spellings within one unit are equal symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(NonZeroU32);

impl Symbol {
    /// Symbols are numbered densely from 0, in the order of their first interning.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    #[doc(hidden)]
    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }
}

/// The spellings of a unit's identifiers and literals. Text is borrowed, never copied.
#[derive(Debug, Default)]
pub struct Symbols<'a> {
    /// With its hash in the entry, the table stays small and grows without reading any text.
    by_text: HashTable<(u32, Symbol)>,
    texts: Vec<&'a [u8]>,
}

#[inline]
fn hash(text: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish() as u32
}

/// The table looks at both ends of a 64-bit hash.
#[inline]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Equality that needs no call for the short texts that most names are.
#[inline]
fn is_same(first: &[u8], second: &[u8]) -> bool {
    fn ends<const N: usize>(text: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (text.first_chunk(), text.last_chunk())
    }
    first.len() == second.len()
        && match first.len() {
            1 => first[0] == second[0],
            2..4 => ends::<2>(first) == ends(second),
            4..8 => ends::<4>(first) == ends(second),
            8..=16 => ends::<8>(first) == ends(second),
            _ => first == second,
        }
}

impl<'a> Symbols<'a> {
    #[inline]
    pub fn intern(&mut self, text: &'a [u8]) -> Symbol {
        let hash = hash(text);
        self.find_hashed(text, hash).unwrap_or_else(|| self.add(text, hash))
    }

    #[cold]
    fn add(&mut self, text: &'a [u8], hash: u32) -> Symbol {
        let symbol = Symbol::from_index(self.texts.len());
        self.texts.push(text);
        self.by_text.insert_unique(widened(hash), (hash, symbol), |entry| widened(entry.0));
        symbol
    }

    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.find_hashed(text, hash(text))
    }

    #[inline]
    fn find_hashed(&self, text: &[u8], hash: u32) -> Option<Symbol> {
        let is_match =
            |&(other, symbol): &(u32, Symbol)| other == hash && is_same(self.bytes(symbol), text);
        self.by_text.find(widened(hash), is_match).map(|&(_, symbol)| symbol)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &'a [u8] {
        self.texts[symbol.index()]
    }

    /// The spelling of an identifier, which the lexer has made sure is UTF-8.
    pub fn name(&self, symbol: Symbol) -> &'a str {
        str::from_utf8(self.bytes(symbol)).unwrap_or("\u{fffd}")
    }

    /// The spelling of any token, for display.
    pub fn text(&self, symbol: Symbol) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}

/// A table indexed by symbol, in which every symbol starts out with the default value.
#[derive(Debug)]
pub struct SymbolMap<T>(Vec<T>);

impl<T> Default for SymbolMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + Default> SymbolMap<T> {
    #[inline]
    pub fn get(&self, symbol: Symbol) -> T {
        self.0.get(symbol.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn entry(&mut self, symbol: Symbol) -> &mut T {
        if symbol.index() >= self.0.len() {
            self.0.resize(symbol.index() + 64, T::default());
        }
        &mut self.0[symbol.index()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, T)> {
        self.0.iter().enumerate().map(|(index, value)| (Symbol::from_index(index), *value))
    }
}
