//! The state that the stages share while they work on one unit.

use std::cell::{Cell, RefCell};

use rcfe_base::diagnostics::{Diagnostic, Diagnostics, Entry, Message, WarningPolicy};
use rcfe_base::{Allocator, Arena, Launches, Limits, Location, SourceMap, Symbol, Symbols};

use crate::{Language, Target};

/// The stages that run interleaved on one thread share a `&Session`. None holds a borrow of a cell
/// across a call to another stage or to [`Session::report`].
pub struct Session<'a> {
    pub arena: &'a Arena,
    pub allocator: Allocator<'a>,
    pub language: Language,
    pub target: Target,
    pub limits: Limits,
    /// Whether the stages keep logs for the source index.
    pub is_indexed: bool,
    pub launches: Launches,
    /// How many kernels the checks for races and overruns have covered only in part.
    pub partly_analyzed: Cell<usize>,
    pub symbols: RefCell<Symbols<'a>>,
    pub sources: RefCell<SourceMap<'a>>,
    pub diagnostics: RefCell<Diagnostics>,
}

impl<'a> Session<'a> {
    pub fn new(
        arena: &'a Arena,
        language: Language,
        target: Target,
        limits: Limits,
        policy: WarningPolicy,
    ) -> Self {
        Self {
            arena,
            allocator: arena.allocator(),
            language,
            target,
            limits,
            is_indexed: false,
            launches: Launches::default(),
            partly_analyzed: Cell::new(0),
            symbols: RefCell::default(),
            sources: RefCell::default(),
            diagnostics: RefCell::new(Diagnostics::new(policy, limits.errors)),
        }
    }

    #[inline]
    pub fn alloc<T>(&self, value: T) -> &'a mut T {
        const { assert!(!std::mem::needs_drop::<T>(), "the arena runs no destructors") };
        self.allocator.alloc(value)
    }

    #[inline]
    pub fn alloc_slice<T>(
        &self,
        values: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    ) -> &'a mut [T] {
        const { assert!(!std::mem::needs_drop::<T>(), "the arena runs no destructors") };
        self.allocator.alloc_slice_fill_iter(values)
    }

    pub fn intern(&self, name: &'a str) -> Symbol {
        self.symbols.borrow_mut().intern(name.as_bytes())
    }

    pub fn name(&self, symbol: Symbol) -> &'a str {
        self.symbols.borrow().name(symbol)
    }

    /// Records a diagnostic, unless it is a warning that is off at its place.
    #[cold]
    #[inline(never)]
    pub fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().report(diagnostic, &self.sources.borrow());
    }

    /// Repeats a change that another session has made to its diagnostics.
    pub fn replay(&self, entry: Entry) {
        self.diagnostics.borrow_mut().replay(entry, &self.sources.borrow());
    }

    /// Whether `message` would be reported at `location`; for checks that cost something to make.
    #[inline(never)]
    pub fn is_enabled(&self, message: &Message, location: Location) -> bool {
        self.diagnostics.borrow().severity(message, location, &self.sources.borrow()).is_some()
    }

    /// How many errors have been reported so far.
    pub fn error_count(&self) -> usize {
        self.diagnostics.borrow().error_count()
    }
}
