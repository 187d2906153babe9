//! From the parser to sema.

use std::mem;
use std::sync::mpsc::Receiver;

use rcfe_ast::openmp::syntax::ParsedDirective;
use rcfe_ast::syntax::{ExternalDeclaration, Pragma, Sink};
use rcfe_base::{SourceAdditions, Symbol, diagnostics};
use rcfe_lexer::TokenSource;
use rcfe_platform::Session;

/// How many plain declarations make a batch. Smaller batches wake sema more often, and larger ones
/// leave it more to do after the parser has finished.
const BATCH_WEIGHT: usize = 128;
const FUNCTION_WEIGHT: usize = 24;

enum Event<'a> {
    Declaration(ExternalDeclaration<'a>),
    Pragma(Box<Pragma<'a>>),
    Directive(&'a mut ParsedDirective<'a>),
    Diagnostics(diagnostics::Entry),
}

pub(super) struct Batch<'a> {
    sources: SourceAdditions<'a>,
    events: Vec<Event<'a>>,
}

/// Sends the unit's declarations, but for the last batch, which it returns.
pub(super) fn parse<'a>(
    session: &Session<'a>,
    tokens: &mut dyn TokenSource,
    send: &mut dyn FnMut(Batch<'a>),
) -> Batch<'a> {
    let mut outlet = Outlet { session, events: Vec::new(), weight: 0, send };
    rcfe_parser::parse(session, tokens, &mut outlet);
    outlet.take_batch()
}

/// Gives sema all that the parser sends.
pub(super) fn deliver<'a>(
    session: &Session<'a>,
    batches: Receiver<Batch<'a>>,
    sema: &mut impl Sink<'a>,
) {
    for batch in batches {
        session.symbols.borrow_mut().catch_up();
        session.sources.borrow_mut().add(batch.sources);
        for event in batch.events {
            match event {
                Event::Declaration(_) if session.diagnostics.borrow().has_fatal_error() => {}
                Event::Declaration(declaration) => sema.declaration(declaration),
                Event::Pragma(pragma) => sema.pragma(*pragma),
                Event::Directive(directive) => sema.directive(directive),
                Event::Diagnostics(entry) => session.replay(entry),
            }
        }
    }
}

/// The parser's end.
struct Outlet<'o, 'a> {
    session: &'o Session<'a>,
    events: Vec<Event<'a>>,
    weight: usize,
    send: &'o mut dyn FnMut(Batch<'a>),
}

impl<'a> Outlet<'_, 'a> {
    fn take_journal(&mut self) {
        let mut diagnostics = self.session.diagnostics.borrow_mut();
        diagnostics.drain_journal(|entry| self.events.push(Event::Diagnostics(entry)));
    }

    fn push(&mut self, event: Event<'a>, weight: usize) {
        self.take_journal();
        self.events.push(event);
        self.weight += weight;
        if self.weight >= BATCH_WEIGHT {
            let batch = self.take_batch();
            (self.send)(batch);
        }
    }

    fn take_batch(&mut self) -> Batch<'a> {
        self.take_journal();
        let sources = self.session.sources.borrow_mut().take_additions();
        let room = Vec::with_capacity(mem::take(&mut self.weight).min(self.events.len()));
        Batch { sources, events: mem::replace(&mut self.events, room) }
    }
}

impl<'a> Sink<'a> for Outlet<'_, 'a> {
    fn declaration(&mut self, declaration: ExternalDeclaration<'a>) {
        let is_function = matches!(declaration, ExternalDeclaration::Function(_));
        self.push(Event::Declaration(declaration), if is_function { FUNCTION_WEIGHT } else { 1 });
    }

    fn pragma(&mut self, pragma: Pragma<'a>) {
        self.push(Event::Pragma(Box::new(pragma)), 0);
    }

    fn directive(&mut self, directive: &'a mut ParsedDirective<'a>) {
        self.push(Event::Directive(directive), 1);
    }

    fn is_predeclared_type(&mut self, name: Symbol) -> bool {
        let Session { symbols, language, target, .. } = self.session;
        rcfe_sema::predeclares_type(symbols.borrow().bytes(name), language, target)
    }
}
