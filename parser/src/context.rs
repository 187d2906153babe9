//! The state that the automaton and the grammar's actions share.

use std::cell::{Cell, RefCell};

use rcfe_ast::syntax::{
    Attributes, ExternalDeclaration, FunctionDefinition, Pragma, Sink, TypeOrExpr,
};
use rcfe_ast::{Expr, Stmt};
use rcfe_base::{Diagnostic, Location, Message, Span, messages};
use rcfe_lexer::TokenSource;
use rcfe_platform::{Session, Standard};

use crate::automaton;
use crate::list::{List, Stacks};
use crate::names::Names;
use crate::spare::Spares;
use crate::stream::Stream;
use crate::token::{Terminal, Token};

messages! {
    TOO_DEEP: Fatal "this is nested more than {} levels deep, which is the nesting limit";
}

/// A run of tokens that was read outside the grammar, and that one token stands for.
pub(crate) enum Group<'a> {
    Attributes(Attributes<'a>),
    Expression(&'a mut Expr<'a>),
    Statement(&'a mut Stmt<'a>),
}

pub struct Context<'c, 'a> {
    pub(crate) session: &'c Session<'a>,
    pub(crate) stream: RefCell<Stream<'c>>,
    pub(crate) sink: RefCell<&'c mut dyn Sink<'a>>,
    pub(crate) names: RefCell<Names>,
    /// The mark of `names`, where reading it needs no borrow.
    pub(crate) mark: Cell<u32>,
    /// Whether that has changed since the last name got its terminal.
    pub(crate) is_rescoped: Cell<bool>,
    /// The headers whose tables name types.
    pub(crate) intrinsic_headers: RefCell<Vec<&'static str>>,
    pub(crate) has_altivec: bool,
    pub(crate) stacks: Stacks<'a>,
    pub(crate) spares: Spares<'a>,
    /// Each with its last token.
    groups: RefCell<Vec<(Option<Group<'a>>, Location)>>,
    /// Those that wait for the declaration before them to reach the sink.
    pragmas: RefCell<Vec<Pragma<'a>>>,
    pub(crate) has_pragmas: Cell<bool>,
    /// The token that was shifted last, which ends whatever is being reduced.
    pub(crate) last: Cell<Location>,
    /// The parts of the declarator that was completed last.
    pub(crate) last_declarator: Cell<List>,
    /// The head of a function that waits for the function before it to be closed.
    pub(crate) suspended: Cell<Option<&'a mut FunctionDefinition<'a>>>,
    /// How deep the tokens that are being read outside the grammar are nested.
    pub(crate) depth: Cell<u32>,
    /// The most postfix operators that any operand lies under, so far in the innermost brackets.
    pub(crate) tallest_chain: Cell<u32>,
    /// The same for the brackets that were closed last.
    pub(crate) enclosed_chain: Cell<u32>,
}

impl<'c, 'a> Context<'c, 'a> {
    pub(crate) fn new(
        session: &'c Session<'a>,
        tokens: &'c mut dyn TokenSource,
        sink: &'c mut dyn Sink<'a>,
    ) -> Self {
        Self {
            session,
            stream: RefCell::new(Stream::new(tokens)),
            sink: RefCell::new(sink),
            names: RefCell::default(),
            mark: Cell::new(0),
            is_rescoped: Cell::new(false),
            intrinsic_headers: RefCell::default(),
            has_altivec: session.target.has_feature("altivec"),
            stacks: Stacks::default(),
            spares: Spares::default(),
            groups: RefCell::default(),
            pragmas: RefCell::default(),
            has_pragmas: Cell::new(false),
            last: Cell::default(),
            last_declarator: Cell::new(List::EMPTY),
            suspended: Cell::new(None),
            depth: Cell::new(0),
            tallest_chain: Cell::new(0),
            enclosed_chain: Cell::new(0),
        }
    }

    pub(crate) fn parse_unit(&self) {
        if self.has_altivec {
            self.declare_altivec_words();
        }
        automaton::run(self);
        self.deliver_pragmas();
    }

    /// Reads `tokens` as one expression or type name, without reporting a syntax error.
    pub(crate) fn parse_fragment(&self, tokens: &[Token]) -> Option<TypeOrExpr<'a>> {
        let (last, depth) = (self.last.get(), self.depth.get());
        let outer = self.stream.borrow_mut().enter_fragment(tokens, last)?;
        let fragment = automaton::run(self);
        self.stream.borrow_mut().leave_fragment(outer);
        self.last.set(last);
        self.depth.set(depth);
        fragment
    }

    /// The token that stands for `group`, which starts at `first` and ends at `last`.
    pub(crate) fn group(
        &self,
        terminal: Terminal,
        first: Token,
        last: Location,
        group: Group<'a>,
    ) -> Token {
        let mut groups = self.groups.borrow_mut();
        groups.push((Some(group), last));
        Token { terminal, index: groups.len() as u32 - 1, ..first }
    }

    pub(crate) fn take_group(&self, token: Token) -> Option<Group<'a>> {
        self.groups.borrow_mut()[token.index as usize].0.take()
    }

    pub(crate) fn group_end(&self, token: Token) -> Location {
        self.groups.borrow()[token.index as usize].1
    }

    pub(crate) fn deliver(&self, declaration: ExternalDeclaration<'a>) {
        if !self.is_halted() {
            let mut sink = self.sink.borrow_mut();
            sink.declaration(declaration);
            std::iter::from_fn(|| sink.take_spent()).for_each(|spent| self.reuse(spent));
        }
    }

    pub(crate) fn hold_pragmas(&self, pragmas: impl IntoIterator<Item = Pragma<'a>>) {
        self.has_pragmas.set(true);
        self.pragmas.borrow_mut().extend(pragmas);
    }

    #[cold]
    pub(crate) fn deliver_pragmas(&self) {
        self.has_pragmas.set(false);
        self.pragmas.take().into_iter().for_each(|pragma| self.sink.borrow_mut().pragma(pragma));
    }

    /// From `first` to the end of what is being reduced.
    #[inline]
    pub(crate) fn since(&self, first: Location) -> Span {
        Span::new(first, self.last.get())
    }

    #[inline]
    pub(crate) fn alloc<T>(&self, value: T) -> &'a mut T {
        self.session.alloc(value)
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        self.session.report(diagnostic);
    }

    /// Warns of a construct that no standard has.
    #[inline]
    pub(crate) fn extension(&self, message: &'static Message, at: impl Into<Span>) {
        let span = at.into();
        if self.session.is_enabled(message, span.first) {
            self.report(message.at(span));
        }
    }

    /// Warns of a construct that `standard` introduced, if the unit's standard is older.
    #[inline]
    pub(crate) fn new_in(
        &self,
        standard: Standard,
        message: &'static Message,
        at: impl Into<Span>,
    ) {
        if self.session.language.standard < standard {
            self.extension(message, at);
        }
    }

    #[cold]
    pub(crate) fn report_too_deep(&self, at: Location) {
        self.report(TOO_DEEP.with(at, &[&self.session.limits.nesting]));
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.session.diagnostics.borrow().has_fatal_error()
    }
}
