//! Runs sema on a second thread, behind the preprocessor and the parser.
//!
//! Each thread has a session of its own. The parser's sends batches: what its source map has gained,
//! and then its declarations and the changes to its diagnostics, in the order in which they came.
//! Sema's session repeats those changes, so the result is the one that a single thread gives.

use std::sync::mpsc::{self, Receiver, Sender};
use std::{mem, thread};

use rcfe_ast::openmp::syntax::ParsedDirective;
use rcfe_ast::syntax::{ExternalDeclaration, Pragma, Sink};
use rcfe_base::{Session, SourceAdditions, Symbol, diagnostics};
use rcfe_sema::Sema;

use super::{Input, finish, into_unit, stack};
use crate::Unit;

/// How many plain declarations make a batch. Smaller batches wake the second thread more often, and
/// larger ones leave it more to do after the parser has finished.
const BATCH_WEIGHT: usize = 128;
const FUNCTION_WEIGHT: usize = 24;

enum Event<'a> {
    Declaration(ExternalDeclaration<'a>),
    Pragma(Box<Pragma<'a>>),
    Directive(&'a mut ParsedDirective<'a>),
    Diagnostics(diagnostics::Entry),
}

struct Batch<'a> {
    sources: SourceAdditions<'a>,
    events: Vec<Event<'a>>,
}

/// The parser's end.
struct Relay<'r, 'a> {
    session: &'r Session<'a>,
    events: Vec<Event<'a>>,
    weight: usize,
    sender: Sender<Batch<'a>>,
    on_full_batch: &'r mut dyn FnMut(),
}

/// Checks a unit. This thread's stack must be a large one.
pub(super) fn run<'a>(input: Input<'_, 'a>) -> Unit<'a> {
    let session = input.session();
    let (symbols, (sender, receiver)) = (session.symbols.borrow_mut().fork(), mpsc::channel());
    let mut check = Some(move || {
        let session = input.session();
        session.symbols.replace(symbols);
        let checked = finish(&session, replay(&session, &receiver), input.options);
        into_unit(session, checked)
    });
    thread::scope(|scope| {
        // A unit that fits in one batch isn't worth a second thread.
        let mut worker = None;
        let on_full_batch = &mut || {
            if let Some(check) = check.take() {
                worker = Some(stack::spawn(scope, &input.options.limits, check));
            }
        };
        session.diagnostics.borrow_mut().start_journal();
        let ((), files) = input.with_tokens(&session, |tokens| {
            let mut relay =
                Relay { session: &session, events: Vec::new(), weight: 0, sender, on_full_batch };
            rcfe_parser::parse(&session, tokens, &mut relay);
            relay.send();
        });
        drop(session);
        let unit = worker.map(stack::join).or_else(|| check.take().map(|check| check()));
        unit.expect("one of the threads has checked the unit").including(files)
    })
}

/// Sema's end.
fn replay<'s, 'a>(session: &'s Session<'a>, batches: &Receiver<Batch<'a>>) -> Sema<'s, 'a> {
    let mut sema = Sema::new(session);
    for batch in batches {
        session.symbols.borrow_mut().catch_up();
        session.sources.borrow_mut().add(batch.sources);
        for event in batch.events {
            match event {
                Event::Declaration(_) if session.diagnostics.borrow().has_fatal_error() => {}
                Event::Declaration(declaration) => sema.declaration(declaration),
                Event::Pragma(pragma) => sema.pragma(*pragma),
                Event::Directive(directive) => sema.directive(directive),
                Event::Diagnostics(entry) => {
                    session.diagnostics.borrow_mut().replay(entry, &session.sources.borrow());
                }
            }
        }
    }
    sema
}

impl<'a> Relay<'_, 'a> {
    fn take_journal(&mut self) {
        let mut diagnostics = self.session.diagnostics.borrow_mut();
        self.events.extend(diagnostics.drain_journal().map(Event::Diagnostics));
    }

    fn push(&mut self, event: Event<'a>, weight: usize) {
        self.take_journal();
        self.events.push(event);
        self.weight += weight;
        if self.weight >= BATCH_WEIGHT {
            self.send();
            (self.on_full_batch)();
        }
    }

    fn send(&mut self) {
        self.take_journal();
        let sources = self.session.sources.borrow_mut().take_additions();
        let room = Vec::with_capacity(mem::take(&mut self.weight).min(self.events.len()));
        // This fails only after a panic on the other thread, which joining it passes on.
        _ = self.sender.send(Batch { sources, events: mem::replace(&mut self.events, room) });
    }
}

impl<'a> Sink<'a> for Relay<'_, 'a> {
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
