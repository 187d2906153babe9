//! Runs the preprocessor, the parser and sema at once, each on a thread with a session of its own.
//!
//! A stage sends its output in batches, with what its source map has gained and with the changes to
//! its diagnostics. The next stage repeats each change at the point where a single thread would
//! have seen it happen, so the result is the same.

mod declarations;
mod tokens;

use std::sync::mpsc::{self, Receiver};
use std::thread;

use rcfe_base::{Limits, Symbols};
use rcfe_platform::Session;

use super::{Input, check, into_unit, stack};
use crate::Unit;

/// How far a stage may run ahead of the next. This bounds the memory of what waits between them.
const WAITING_BATCHES: usize = 16;

/// Checks a unit. This thread's stack must be a large one.
pub(super) fn run<'a>(input: &Input<'_, 'a>) -> Unit<'a> {
    let (limits, mut symbols) = (&input.limits, Symbols::default());
    let (parser_symbols, sema_symbols) = (symbols.fork(), symbols.fork());
    let check = |batches| {
        let session = session_with(input, sema_symbols);
        let checked =
            check(&session, input.options, |sema| declarations::deliver(&session, batches, sema));
        into_unit(session, checked, input.options)
    };
    let parse = |batches| {
        let produce = |send: &mut dyn FnMut(_)| {
            let session = session_with(input, parser_symbols);
            session.diagnostics.borrow_mut().start_journal();
            (declarations::parse(&session, &mut tokens::Inlet::new(&session, batches), send), ())
        };
        pipe(limits, produce, check).1
    };
    let preprocess = |send: &mut dyn FnMut(_)| {
        let session = session_with(input, symbols);
        session.diagnostics.borrow_mut().start_journal();
        input.with_tokens(&session, |source| tokens::preprocess(&session, source, send))
    };
    let (files, unit) = pipe(limits, preprocess, parse);
    unit.including(files)
}

fn session_with<'a>(input: &Input<'_, 'a>, symbols: Symbols<'a>) -> Session<'a> {
    let session = input.session();
    session.symbols.replace(symbols);
    session
}

/// Runs `produce`, which sends batches and returns the last, and `consume`, which receives them all.
/// A single batch isn't worth a thread, so `consume` gets one only when another is sent.
fn pipe<Batch: Send, Produced, Consumed: Send>(
    limits: &Limits,
    produce: impl FnOnce(&mut dyn FnMut(Batch)) -> (Batch, Produced),
    consume: impl FnOnce(Receiver<Batch>) -> Consumed + Send,
) -> (Produced, Consumed) {
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(WAITING_BATCHES);
        let (mut unstarted, mut worker) = (Some(move || consume(receiver)), None);
        // Sending fails if the consumer has ended early, which is for it to report.
        let (last, produced) = produce(&mut |batch| {
            _ = sender.send(batch);
            if let Some(work) = unstarted.take() {
                worker = Some(stack::spawn(scope, limits, work));
            }
        });
        _ = sender.send(last);
        drop(sender);
        let consumed = worker.map(stack::join).or_else(|| unstarted.map(|work| work()));
        (produced, consumed.expect("the consumer runs on one of the two threads"))
    })
}
