//! From the parser to sema.

use rcfe_ast::openmp::syntax::ParsedDirective;
use rcfe_ast::syntax::{Declaration, ExternalDeclaration, Pragma, Sink};
use rcfe_base::{Symbol, diagnostics};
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

#[derive(Default)]
pub(super) struct Batch<'a> {
    events: Vec<Event<'a>>,
    /// On the way back, the declarations that sema has finished with.
    spent: Vec<&'a mut Declaration<'a>>,
}

/// Sends the unit's declarations, but for the last batch, which it returns. `send` leaves a batch
/// without events in the place of the one that it takes.
pub(super) fn parse<'a>(
    session: &Session<'a>,
    tokens: &mut dyn TokenSource,
    send: &mut dyn FnMut(&mut Batch<'a>),
) -> Batch<'a> {
    let mut outlet = Outlet { session, batch: Batch::default(), weight: 0, send };
    rcfe_parser::parse(session, tokens, &mut outlet);
    outlet.take_journal();
    outlet.batch
}

/// Gives sema a batch's events.
pub(super) fn deliver<'a>(session: &Session<'a>, batch: &mut Batch<'a>, sema: &mut impl Sink<'a>) {
    for event in batch.events.drain(..) {
        match event {
            Event::Declaration(_) if session.diagnostics.borrow().has_fatal_error() => {}
            Event::Declaration(declaration) => {
                sema.declaration(declaration);
                batch.spent.extend(sema.take_spent());
            }
            Event::Pragma(pragma) => sema.pragma(*pragma),
            Event::Directive(directive) => sema.directive(directive),
            Event::Diagnostics(entry) => session.replay(entry),
        }
    }
}

/// The parser's end.
struct Outlet<'o, 'a> {
    session: &'o Session<'a>,
    batch: Batch<'a>,
    weight: usize,
    send: &'o mut dyn FnMut(&mut Batch<'a>),
}

impl<'a> Outlet<'_, 'a> {
    fn take_journal(&mut self) {
        let mut diagnostics = self.session.diagnostics.borrow_mut();
        diagnostics.drain_journal(|entry| self.batch.events.push(Event::Diagnostics(entry)));
    }

    fn push(&mut self, event: Event<'a>, weight: usize) {
        self.take_journal();
        self.batch.events.push(event);
        self.weight += weight;
        if self.weight >= BATCH_WEIGHT {
            self.weight = 0;
            (self.send)(&mut self.batch);
        }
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

    fn take_spent(&mut self) -> Option<&'a mut Declaration<'a>> {
        self.batch.spent.pop()
    }

    fn is_predeclared_type(&mut self, name: Symbol) -> bool {
        let Session { symbols, language, target, .. } = self.session;
        rcfe_sema::predeclares_type(symbols.borrow().bytes(name), language, target)
    }
}
