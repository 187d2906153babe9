//! Interned spellings, so that later stages compare and index by a small number.

use std::borrow::Cow;
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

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
    by_text: FxHashMap<&'a [u8], Symbol>,
    texts: Vec<&'a [u8]>,
}

impl<'a> Symbols<'a> {
    #[inline]
    pub fn intern(&mut self, text: &'a [u8]) -> Symbol {
        self.find(text).unwrap_or_else(|| self.add(text))
    }

    #[cold]
    fn add(&mut self, text: &'a [u8]) -> Symbol {
        let symbol = Symbol::from_index(self.texts.len());
        self.texts.push(text);
        self.by_text.insert(text, symbol);
        symbol
    }

    /// Makes `text` another spelling of `name`.
    pub fn alias(&mut self, text: &'a [u8], name: &'a [u8]) -> Symbol {
        let symbol = self.intern(name);
        self.by_text.insert(text, symbol);
        symbol
    }

    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.by_text.get(text).copied()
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
