//! What each word means where it stands: a keyword, a typedef name or another identifier.
//!
//! Scopes are an undo log. A mark is the log's length, and leaving a scope unwinds it to the mark.

use rcfe_base::{Symbol, SymbolMap};

use crate::context::Context;
use crate::keyword::Keyword;
use crate::token::Terminal;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The parser hasn't met the word yet.
    #[default]
    Unseen,
    Undeclared,
    /// An object, a function or an enumerator.
    Value,
    Type,
    Keyword,
}

/// How much a keyword's terminal depends on its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placing {
    Anywhere,
    Specifier,
    /// One that may be meant as a name.
    RecentSpecifier,
    Intricate,
}

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Word {
    pub(crate) meaning: Meaning,
    pub(crate) terminal: Terminal,
    pub(crate) placing: Placing,
    /// For a keyword, its index among those that have been met.
    keyword: u8,
}

impl Default for Word {
    fn default() -> Self {
        let (terminal, placing) = (Terminal::Name, Placing::Anywhere);
        Self { meaning: Meaning::Unseen, terminal, placing, keyword: u8::MAX }
    }
}

#[derive(Default)]
pub(crate) struct Names {
    words: SymbolMap<Word>,
    /// Each once. There are fewer than 255.
    keywords: Vec<Keyword>,
    hidden: Vec<(Symbol, Meaning)>,
}

impl Names {
    #[inline]
    pub(crate) fn word(&self, word: Symbol) -> Word {
        self.words.get(word)
    }

    #[inline]
    pub(crate) fn keyword(&self, word: Symbol) -> Option<Keyword> {
        self.keywords.get(usize::from(self.word(word).keyword)).copied()
    }

    /// Sets what a word that is no keyword means outside every scope.
    pub(crate) fn predefine(&mut self, word: Symbol, meaning: Meaning) {
        self.words.entry(word).meaning = meaning;
    }

    pub(crate) fn reserve(&mut self, word: Symbol, keyword: Keyword) {
        use Terminal::{Asm, AttributeKeyword, Available, Extension};
        let terminal = keyword.terminal();
        let placing = match terminal {
            Asm | AttributeKeyword | Available | Extension => Placing::Intricate,
            _ if keyword == Keyword::Atomic => Placing::Intricate,
            _ if keyword.is_recent() => Placing::RecentSpecifier,
            _ if terminal.is_specifier_keyword() => Placing::Specifier,
            _ => Placing::Anywhere,
        };
        let index = self.keywords.iter().position(|&known| known == keyword).unwrap_or_else(|| {
            self.keywords.push(keyword);
            self.keywords.len() - 1
        });
        *self.words.entry(word) =
            Word { meaning: Meaning::Keyword, terminal, placing, keyword: index as u8 };
    }

    /// Makes types of the words that were met before anything declared them.
    pub(crate) fn find_types(&mut self, is_type: impl Fn(Symbol) -> bool) {
        let undeclared = self.words.iter().filter(|it| it.1.meaning == Meaning::Undeclared);
        let types: Vec<_> = undeclared.map(|(word, _)| word).filter(|&it| is_type(it)).collect();
        types.into_iter().for_each(|word| self.predefine(word, Meaning::Type));
    }
}

impl Context<'_, '_> {
    #[inline]
    pub(crate) fn bind(&self, name: Symbol, meaning: Meaning) {
        let Names { words, hidden, .. } = &mut *self.names.borrow_mut();
        let current = &mut words.entry(name).meaning;
        // Recovery lets a keyword be declared, but it stays a keyword.
        if *current != meaning && *current != Meaning::Keyword {
            hidden.push((name, std::mem::replace(current, meaning)));
            self.set_mark(hidden.len() as u32);
        }
    }

    #[inline(always)]
    pub(crate) fn scope_mark(&self) -> u32 {
        self.mark.get()
    }

    fn set_mark(&self, mark: u32) {
        self.mark.set(mark);
        self.is_rescoped.set(true);
    }

    #[inline(always)]
    pub(crate) fn leave_scope(&self, mark: u32) {
        if mark < self.scope_mark() {
            self.unwind(mark);
        }
    }

    #[inline(never)]
    fn unwind(&self, mark: u32) {
        let Names { words, hidden, .. } = &mut *self.names.borrow_mut();
        for &(name, meaning) in hidden[mark as usize..].iter().rev() {
            words.entry(name).meaning = meaning;
        }
        hidden.truncate(mark as usize);
        self.set_mark(mark);
    }
}
