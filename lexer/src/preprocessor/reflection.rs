//! Expands macros one at a time after the unit has ended, for tools that want their values.

use rcfe_base::{Location, Symbol};

use super::Preprocessor;
use super::builtin::Builtin;
use super::definition::{Binding, Form, Macro, Role};
use crate::scanner::Scanner;
use crate::{Token, TokenKind};

/// Their values depend on where or when a macro is used, so a macro that names one has no value.
const CIRCUMSTANTIAL: &str = "__FILE__ __FILE_NAME__ __BASE_FILE__ __LINE__ __INCLUDE_LEVEL__ \
    __DATE__ __TIME__ __TIMESTAMP__ __func__ __FUNCTION__ __PRETTY_FUNCTION__ __builtin_LINE \
    __builtin_COLUMN __builtin_FILE __builtin_FILE_NAME __builtin_FUNCTION";

/// Why a macro has no expansion of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unexpandable {
    /// It depends on the place or the time of its use.
    Circumstantial,
    /// It takes more tokens than it was allowed, or nests too deeply.
    TooLong,
}

/// A preprocessor at the end of its unit, which is of no other use afterwards.
pub struct MacroExpander<'p, 's, 'a> {
    preprocessor: &'p mut Preprocessor<'s, 'a>,
    /// The abbreviated macros, each with the definition that is not in force.
    abbreviated: Vec<(Symbol, Binding)>,
}

impl<'a> Preprocessor<'_, 'a> {
    /// The object-like macros with a body that are defined now, in the order of their definitions.
    /// Those that are predefined are left out.
    pub fn object_macros(&self) -> Vec<(Symbol, Location)> {
        let sources = self.session.sources.borrow();
        let is_predefined = |location| {
            sources.file_offset(location).is_none_or(|it| sources.file(it.0).name == "<built-in>")
        };
        let is_listed = |&(index, definition): &(usize, &Macro<'_>)| {
            self.macros.bindings.get(definition.name).index() == Some(index)
                && definition.form == Form::Object
                && !definition.text.is_empty()
                && !is_predefined(definition.location)
        };
        let listed = self.macros.definitions.iter().enumerate().filter(is_listed);
        listed.map(|(_, definition)| (definition.name, definition.location)).collect()
    }

    /// Acts as `#define` does on the rest of its line.
    fn define_from(&mut self, line: &str) -> Option<()> {
        let text = self.session.allocator.alloc_str(line).as_bytes();
        let start = self.add_text("<built-in>", text, Location::NONE, true)?;
        let outer = std::mem::replace(&mut self.scanner, Scanner::line(text, start, self.dialect));
        let outcome = self.define();
        self.scanner = outer;
        outcome
    }
}

impl<'p, 's, 'a> MacroExpander<'p, 's, 'a> {
    pub fn new(preprocessor: &'p mut Preprocessor<'s, 'a>) -> Self {
        // The counter then tells whether any of them was expanded.
        for name in CIRCUMSTANTIAL.split(' ').map(|name| preprocessor.session.intern(name)) {
            let binding = preprocessor.macros.add_builtin(name, Builtin::Counter);
            *preprocessor.macros.bindings.entry(name) = binding;
        }
        preprocessor.define_from("_Pragma(text)");
        preprocessor.define_from("__pragma(...)");
        Self { preprocessor, abbreviated: Vec::new() }
    }

    /// Appends the identifiers in the body of the macro `name`, if there is such a macro.
    pub fn append_names_in(&mut self, name: Symbol, names: &mut Vec<Symbol>) {
        let Some(index) = self.preprocessor.binding(name).index() else { return };
        let body = self.preprocessor.body(index);
        let plain = self.preprocessor.macros.items[body].iter().filter(|it| it.role == Role::Plain);
        names.extend(plain.filter_map(|item| item.token.identifier()));
    }

    pub fn is_macro(&mut self, token: Token) -> bool {
        token.identifier().is_some_and(|name| self.preprocessor.is_defined(name))
    }

    /// Replaces `tokens` with the expansion of a macro that is defined `at`. The tokens that this
    /// takes, rescanned ones included, come out of `allowance`.
    pub fn expand(
        &mut self,
        (name, at): (Symbol, Location),
        allowance: &mut u64,
        tokens: &mut Vec<Token>,
    ) -> Result<(), Unexpandable> {
        let preprocessor = &mut *self.preprocessor;
        let counter = preprocessor.counter;
        preprocessor.tokens_left = *allowance;
        preprocessor.pending.push(Token::new(TokenKind::End, at, None));
        preprocessor.pending.push(Token::new(TokenKind::Identifier, at, Some(name)));
        tokens.clear();
        tokens.extend(std::iter::from_fn(|| {
            Some(preprocessor.next_expanded()).filter(|token| !token.is_end())
        }));
        preprocessor.discard_pending();
        *allowance = preprocessor.tokens_left;
        if std::mem::take(&mut preprocessor.is_halted) {
            Err(Unexpandable::TooLong)
        } else if preprocessor.counter != counter {
            Err(Unexpandable::Circumstantial)
        } else {
            Ok(())
        }
    }

    /// Gives a macro a shorter body that means the same.
    pub fn abbreviate(&mut self, name: Symbol, body: &str) {
        self.abbreviated.push((name, self.preprocessor.binding(name)));
        self.preprocessor.define_from(&format!("{} {body}", self.preprocessor.session.name(name)));
    }

    /// Runs `work` with every macro as it was written.
    pub fn unabbreviated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.swap_definitions();
        let result = work(self);
        self.swap_definitions();
        result
    }

    fn swap_definitions(&mut self) {
        for (name, other) in &mut self.abbreviated {
            std::mem::swap(self.preprocessor.macros.bindings.entry(*name), other);
        }
    }

    /// The tokens as text, spaced as they were written.
    pub fn spell(&self, tokens: &[Token]) -> String {
        let mut text = Vec::new();
        for &token in tokens {
            text.extend(token.is_after_space().then_some(b' '));
            text.extend_from_slice(self.preprocessor.spelling(token));
        }
        String::from_utf8_lossy(&text).into()
    }
}
