//! Interned spellings, so that later stages compare and index by a small number.

mod index;

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};

use smallvec::SmallVec;

use index::{Index, Key};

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
    #[inline(always)]
    pub fn to_bits(symbol: Option<Self>) -> u32 {
        symbol.map_or(0, |symbol| symbol.0.get())
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(Self)
    }

    #[doc(hidden)]
    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }
}

/// The spellings of a unit's identifiers and literals. Text is borrowed, never copied.
#[derive(Debug, Default)]
pub struct Symbols<'a> {
    by_text: Index,
    texts: Vec<&'a [u8]>,
    /// All texts before this one are in `by_text`. Later ones may be, even twice.
    indexed: usize,
    searches: u32,
    /// After a fork, the texts of all its tables in the order of their symbols.
    common: Option<Arc<Mutex<Vec<&'a [u8]>>>>,
}

impl<'a> Symbols<'a> {
    pub fn intern(&mut self, text: &'a [u8]) -> Symbol {
        self.intern_prefix(text, text.len())
    }

    /// Interns the first `length` bytes of `text`.
    #[inline(always)]
    pub fn intern_prefix(&mut self, text: &'a [u8], length: usize) -> Symbol {
        let (key, text) = (Key::of_prefix(text, length), &text[..length]);
        self.find_by_key(text, key).unwrap_or_else(|| self.add(text, key))
    }

    #[cold]
    fn add(&mut self, text: &'a [u8], key: Key) -> Symbol {
        loop {
            if let Some(symbol) = self.find_unindexed(text, key) {
                return symbol;
            }
            let Some(common) = &self.common else { break };
            let mut texts = common.lock().unwrap_or_else(PoisonError::into_inner);
            if texts.len() == self.texts.len() {
                texts.push(text);
                break;
            }
            drop(texts);
            self.catch_up();
        }
        self.indexed += usize::from(self.indexed == self.texts.len());
        self.texts.push(text);
        self.index(self.texts.len() - 1, key)
    }

    fn index(&mut self, index: usize, key: Key) -> Symbol {
        let symbol = Symbol::from_index(index);
        self.by_text.insert(key, self.texts[index], symbol);
        symbol
    }

    /// A table for another thread, in which each text has the same symbol as in this one. Only a
    /// new text takes a lock. The order of the symbols then depends on timing, so no result may.
    pub fn fork(&mut self) -> Self {
        let common = self.common.get_or_insert_with(|| Arc::new(Mutex::new(self.texts.clone())));
        Self { common: Some(common.clone()), ..Self::default() }
    }

    /// Learns the symbols that the other tables of the fork have made.
    pub fn catch_up(&mut self) {
        /// So few that a thread which wants the lock meanwhile gets it before it goes to sleep.
        const AT_ONCE: usize = 64;
        let Some(common) = &self.common else { return };
        loop {
            let texts = common.lock().unwrap_or_else(PoisonError::into_inner);
            let new = &texts[self.texts.len()..];
            let copy = SmallVec::<[_; AT_ONCE]>::from_slice(&new[..new.len().min(AT_ONCE)]);
            drop(texts);
            self.texts.extend_from_slice(&copy);
            if copy.len() < AT_ONCE {
                return;
            }
        }
    }

    pub fn find(&mut self, text: &[u8]) -> Option<Symbol> {
        let key = Key::of_prefix(text, text.len());
        self.find_by_key(text, key).or_else(|| self.find_unindexed(text, key))
    }

    /// Looks among the texts from other tables. Most tables look for so few that a search through
    /// all of them costs less than indexing them.
    fn find_unindexed(&mut self, text: &[u8], key: Key) -> Option<Symbol> {
        const MOST_SEARCHES: u32 = 32;
        if self.indexed == self.texts.len() {
            return None;
        }
        if self.searches < MOST_SEARCHES {
            self.searches += 1;
            let distance = self.texts[self.indexed..].iter().position(|&other| other == text)?;
            return Some(self.index(self.indexed + distance, key));
        }
        for index in std::mem::replace(&mut self.indexed, self.texts.len())..self.texts.len() {
            let other = self.texts[index];
            self.index(index, Key::of_prefix(other, other.len()));
        }
        self.find_by_key(text, key)
    }

    #[inline(always)]
    fn find_by_key(&self, text: &[u8], key: Key) -> Option<Symbol> {
        self.by_text.find(key, text, &self.texts)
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
            self.grow_to(symbol);
        }
        &mut self.0[symbol.index()]
    }

    #[cold]
    fn grow_to(&mut self, symbol: Symbol) {
        self.0.resize(symbol.index() + 256, T::default());
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, T)> {
        self.0.iter().enumerate().map(|(index, value)| (Symbol::from_index(index), *value))
    }
}
