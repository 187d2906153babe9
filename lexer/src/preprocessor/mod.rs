//! The preprocessor, as a stream of tokens that the parser pulls.
//!
//! Tokens come from the scanner of the current file, unless some wait on the `pending` stack, where
//! macro expansion leaves its result to be rescanned. Directives are only met with an empty stack.

mod arguments;
mod builtin;
mod condition;
mod definition;
mod directive;
mod embed;
mod expansion;
mod expression;
mod feature;
mod inclusion;
mod inlining;
mod listing;
pub(crate) mod log;
mod marks;
mod output;
mod pending;
mod pragma;
mod print;
mod reflection;
mod search;
mod substitution;

use std::path::PathBuf;

use rcfe_base::{Diagnostic, Location, Symbol, messages};
use rcfe_platform::Session;
use rustc_hash::FxHashMap;

use crate::predefined::Predefined;
use crate::scanner::{Dialect, Scanner};
use crate::{IncludeProvider, Token, TokenKind, literal};
use arguments::Argument;
use condition::Conditional;
use definition::{Binding, Macros};
use inclusion::OpenFile;
pub use listing::MacroListing;
use log::PreprocessorLog;
use pending::Pending;
pub use reflection::{MacroExpander, Unexpandable};
use search::HeaderSearch;

messages! {
    TOO_MANY_TOKENS: Fatal "preprocessing exceeds the limit of {} tokens";
    TOO_DEEP: Fatal "{} nest deeper than the nesting limit of {}";
    OUT_OF_LOCATIONS: Fatal "the unit's files and macro expansions exceed the limit of 2 GiB each";
    EXPECTED: Error "expected {}, found {}";
}

/// The kind of token that ends a directive.
const END_OF_LINE: TokenKind = TokenKind::PragmaEnd;

/// Answers the `__has_*` operators whose tables live above the preprocessor.
pub trait Features {
    fn has_builtin(&self, name: &str) -> bool;
    fn has_attribute(&self, name: &str) -> bool;
    fn has_declspec_attribute(&self, name: &str) -> bool;
    fn has_standard_attribute(&self, scope: Option<&str>, name: &str) -> u32;
    fn is_keyword(&self, name: &str) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroFlag {
    /// The text after `-D`: `NAME`, `NAME=body` or `NAME(x)=body`.
    Define(String),
    Undefine(String),
}

#[derive(Clone, Debug, Default)]
pub struct PreprocessorOptions {
    pub quote_directories: Vec<PathBuf>,
    pub directories: Vec<PathBuf>,
    pub system_directories: Vec<PathBuf>,
    pub after_directories: Vec<PathBuf>,
    pub sysroot: Option<PathBuf>,
    /// `-nobuiltininc`
    pub omits_built_in_headers: bool,
    /// `-nostdlibinc`
    pub omits_library_headers: bool,
    pub macros: Vec<MacroFlag>,
    /// `-imacros`
    pub macro_files: Vec<PathBuf>,
    pub macro_listing: MacroListing,
    /// `-include`
    pub forced_includes: Vec<PathBuf>,
}

impl PreprocessorOptions {
    /// As a directory's first component, this stands for the sysroot.
    pub const SYSROOT: &str = "=";
}

pub struct Preprocessor<'s, 'a> {
    session: &'s Session<'a>,
    features: &'s dyn Features,
    dialect: Dialect,
    predefined: Predefined<'s>,
    search: HeaderSearch<'s, 'a>,
    macros: Macros<'a>,
    /// The stacks of `#pragma push_macro`.
    pushed_macros: FxHashMap<Symbol, Vec<Binding>>,

    scanner: Scanner<'a>,
    file: OpenFile<'a>,
    includers: Vec<(Scanner<'a>, OpenFile<'a>)>,
    conditionals: Vec<Conditional>,

    /// Tokens to read before the scanner's, among the marks of `expansion`.
    pending: Pending,
    /// What [`crate::TokenSource::next_tokens`] lends.
    run: Vec<Token>,
    /// The arguments of the invocations under way, innermost last, and their tokens.
    arguments: Vec<Argument>,
    argument_tokens: Vec<Token>,
    /// The replacement lists under construction, innermost last.
    replacement: Vec<Token>,
    /// How many arguments, operands or subexpressions enclose what is being read.
    depth: u32,
    is_collecting_arguments: bool,

    /// Printed text keeps the pragmas that its reader must act on too.
    keeps_pragmas: bool,
    macro_listing: MacroListing,
    log: Option<Box<PreprocessorLog<'a>>>,
    tokens_left: u64,
    counter: u32,
    /// After a fatal error only `End` comes.
    is_halted: bool,
}

impl<'s, 'a> Preprocessor<'s, 'a> {
    pub fn new(
        session: &'s Session<'a>,
        options: &'s PreprocessorOptions,
        provider: &'s dyn IncludeProvider,
        features: &'s dyn Features,
        name: &'a str,
        text: &'a [u8],
    ) -> Self {
        let dialect = Dialect::new(&session.language);
        let mut preprocessor = Self {
            session,
            features,
            dialect,
            predefined: Predefined::new(&session.language, &session.target),
            search: HeaderSearch::new(session, options, provider),
            macros: Macros::default(),
            pushed_macros: FxHashMap::default(),
            scanner: Scanner::file(b"", Location::NONE, dialect),
            file: OpenFile::default(),
            includers: Vec::new(),
            conditionals: Vec::new(),
            pending: Pending::default(),
            run: Vec::new(),
            arguments: Vec::new(),
            argument_tokens: Vec::new(),
            replacement: Vec::new(),
            depth: 0,
            is_collecting_arguments: false,
            keeps_pragmas: false,
            macro_listing: options.macro_listing,
            log: (session.is_indexed || options.macro_listing == MacroListing::InPlace)
                .then(Box::default),
            tokens_left: session.limits.tokens,
            counter: 0,
            is_halted: false,
        };
        preprocessor.open_unit(name, text, options);
        preprocessor
    }

    #[inline]
    pub fn next_token(&mut self) -> Token {
        let Some(token) = self.pending.peek() else { return self.next_scanned() };
        if !self.is_final(token) {
            return self.next_rescanned();
        }
        self.pending.skip(1);
        token
    }

    /// Whether a token goes to the parser as it is.
    #[inline]
    fn is_final(&self, token: Token) -> bool {
        match token.kind() {
            TokenKind::Identifier => self.is_no_macro(token),
            TokenKind::End | TokenKind::Hash => false,
            _ => true,
        }
    }

    /// The next token when none is pending.
    #[inline(never)]
    fn next_scanned(&mut self) -> Token {
        let token = self.scanner.next_token_inline(self.session);
        self.spend(1, token.location);
        if self.is_final(token) { token } else { self.finish_scanned(token) }
    }

    #[inline(never)]
    fn finish_scanned(&mut self, token: Token) -> Token {
        let first = self.after_directives(token);
        self.finish_token(first)
    }

    /// The next token when a macro, or the end of an expansion, is pending.
    #[inline(never)]
    fn next_rescanned(&mut self) -> Token {
        match self.peek_pending() {
            None => self.next_scanned(),
            Some(_) => {
                let first = self.next_unexpanded();
                self.finish_token(first)
            }
        }
    }

    /// Goes on from a token that may be a macro or the end of a header.
    #[inline]
    fn finish_token(&mut self, first: Token) -> Token {
        let mut token = if self.is_no_macro(first) { first } else { self.expanded(first) };
        while token.kind() == TokenKind::End && self.close_file() {
            token = self.next_expanded();
        }
        token
    }

    /// The next token of the file, after any directives.
    #[inline(never)]
    fn next_in_file(&mut self) -> Token {
        let token = self.scanner.next_token_inline(self.session);
        self.spend(1, token.location);
        self.after_directives(token)
    }

    /// `token`, which has just been scanned, or what follows the directives that it starts.
    #[inline]
    fn after_directives(&mut self, mut token: Token) -> Token {
        while token.kind() == TokenKind::Hash && token.starts_line() {
            if let Some(first) = self.directive(token.location) {
                return first;
            }
            token = self.scanner.next_token(self.session);
            self.spend(1, token.location);
        }
        token
    }

    /// Takes from the budget that stops macros and includes from doubling without end.
    #[inline]
    fn spend(&mut self, tokens: usize, at: Location) {
        match self.tokens_left.checked_sub(tokens as u64) {
            Some(left) => self.tokens_left = left,
            None => self.exhaust(at),
        }
    }

    /// Adds to the budget for text that is read for the first time, which multiplies nothing.
    fn earn(&mut self, tokens: usize) {
        self.tokens_left = self.tokens_left.saturating_add(tokens as u64);
    }

    #[cold]
    fn exhaust(&mut self, at: Location) {
        if !self.is_halted {
            let at = self.session.sources.borrow().expansion_span(at).first;
            let help = "look for macros or includes that multiply each other";
            self.halt(TOO_MANY_TOKENS.with(at, &[&self.session.limits.tokens]).help(help));
        }
    }

    /// Runs `read` one level deeper, unless that passes the nesting limit.
    fn nested<T>(
        &mut self,
        what: &str,
        at: Location,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let limit = self.session.limits.nesting;
        if self.depth >= limit {
            self.halt(TOO_DEEP.with(at, &[&what, &limit]));
            return None;
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reports a fatal error, and drops all input.
    #[cold]
    fn halt(&mut self, diagnostic: Diagnostic) {
        self.session.report(diagnostic);
        self.drop_input();
    }

    fn drop_input(&mut self) {
        self.is_halted = true;
        self.scanner.skip_all();
        self.includers.clear();
        self.conditionals.clear();
        self.discard_pending();
    }

    /// Reports an error, for a function that then has nothing to return.
    #[cold]
    fn fail<T>(&self, diagnostic: Diagnostic) -> Option<T> {
        self.session.report(diagnostic);
        None
    }

    #[cold]
    fn unexpected<T>(&self, found: Token, expected: &str) -> Option<T> {
        self.fail(
            EXPECTED.with(found.location, &[&expected, &literal::quoted(found, self.session)]),
        )
    }

    fn require(&self, token: Token, kind: TokenKind, expected: &str) -> Option<Token> {
        if token.kind() == kind { Some(token) } else { self.unexpected(token, expected) }
    }

    fn spelling(&self, token: Token) -> &'a [u8] {
        literal::spelling(token, self.session)
    }

    /// The spelling of an identifier, and nothing for any other token.
    fn word(&self, token: Token) -> &'a str {
        token.identifier().map_or("", |name| self.session.name(name))
    }

    /// A token that is written in no file.
    fn make_token(&self, kind: TokenKind, text: &[u8], location: Location) -> Token {
        let mut symbols = self.session.symbols.borrow_mut();
        let known = symbols.find(text);
        let copy = || symbols.intern(self.session.allocator.alloc_slice_copy(text));
        Token::new(kind, location, Some(known.unwrap_or_else(copy)))
    }
}
