//! What each word means where it stands: a keyword, a typedef name or another identifier.
//!
//! Scopes are an undo log. A mark is the log's length, and leaving a scope unwinds it to the mark.

use rcfe_base::{Symbol, SymbolMap};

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
    Keyword(Keyword),
}

#[derive(Default)]
pub(crate) struct Names {
    meanings: SymbolMap<Meaning>,
    /// That of each word that has been met, at one more than its symbol's index.
    terminals: Vec<Option<Terminal>>,
    hidden: Vec<(Symbol, Meaning)>,
}

impl Names {
    #[inline]
    pub(crate) fn meaning(&self, word: Symbol) -> Meaning {
        self.meanings.get(word)
    }

    /// Sets what the word means outside every scope.
    pub(crate) fn predefine(&mut self, word: Symbol, meaning: Meaning) {
        *self.meanings.entry(word) = meaning;
        if word.index() + 1 >= self.terminals.len() {
            self.terminals.resize(word.index() + 256, None);
        }
        self.terminals[word.index() + 1] = Some(match meaning {
            Meaning::Keyword(keyword) => keyword.terminal(),
            _ => Terminal::Name,
        });
    }

    /// The terminal of a word that has been met.
    #[inline]
    pub(crate) fn terminal(&self, word: Option<Symbol>) -> Option<Terminal> {
        *self.terminals.get(word.map_or(0, |word| word.index() + 1))?
    }

    /// Makes types of the words that were met before anything declared them.
    pub(crate) fn find_types(&mut self, is_type: impl Fn(Symbol) -> bool) {
        let undeclared = self.meanings.iter().filter(|it| it.1 == Meaning::Undeclared);
        let types: Vec<_> = undeclared.map(|(word, _)| word).filter(|&it| is_type(it)).collect();
        types.into_iter().for_each(|word| self.predefine(word, Meaning::Type));
    }

    pub(crate) fn declare(&mut self, name: Symbol, meaning: Meaning) {
        let current = self.meanings.entry(name);
        // Recovery lets a keyword be declared, but it stays a keyword.
        if *current != meaning && !matches!(current, Meaning::Keyword(_)) {
            self.hidden.push((name, std::mem::replace(current, meaning)));
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> u32 {
        self.hidden.len() as u32
    }

    #[inline]
    pub(crate) fn leave(&mut self, mark: u32) {
        while self.mark() > mark {
            let Some((name, meaning)) = self.hidden.pop() else { return };
            *self.meanings.entry(name) = meaning;
        }
    }
}
