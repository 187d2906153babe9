//! The stages run at once, each on a thread with a session of its own. A batch travels with what
//! its sender's source map has gained.

use std::mem;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rcfe_base::{Limits, SourceAdditions, Symbols};
use rcfe_platform::Session;

use super::{declarations, tokens};
use crate::Unit;
use crate::pipeline::{Input, check, into_unit, stack};

/// How far a stage may run ahead of the next. This bounds the memory of what waits between them.
const WAITING_BATCHES: usize = 8;

/// Checks a unit. This thread's stack must be a large one.
pub(in crate::pipeline) fn run<'a>(input: &Input<'_, 'a>) -> Unit<'a> {
    let (limits, mut symbols) = (&input.limits, Symbols::default());
    let (parser_symbols, sema_symbols) = (symbols.fork(), symbols.fork());
    let (give_back, given_back) = mpsc::channel();
    let (give_back_tokens, given_back_tokens) = mpsc::channel();
    let check = move |batches: Receiver<_>| {
        let session = session_with(input, sema_symbols);
        let checked = check(&session, input.options, |sema| {
            for mut batch in batches.iter().map(|parcel| unpack(&session, parcel)) {
                declarations::deliver(&session, &mut batch, sema);
                _ = give_back.send(batch);
            }
        });
        into_unit(session, checked, input.options)
    };
    let parse = move |batches: Receiver<_>| {
        let produce = |send: &mut dyn FnMut(_)| {
            let session = session_with(input, parser_symbols);
            session.diagnostics.borrow_mut().start_journal();
            let mut inlet = tokens::Inlet::new(&session, |batch| {
                let next = batches.recv().map(|parcel| unpack(&session, parcel));
                _ = give_back_tokens.send(mem::replace(batch, next.unwrap_or_default()));
            });
            let last = declarations::parse(&session, &mut inlet, &mut |batch| {
                send(pack(
                    &session,
                    mem::replace(batch, given_back.try_recv().unwrap_or_default()),
                ));
            });
            (pack(&session, last), ())
        };
        pipe(limits, produce, check).1
    };
    let preprocess = |send: &mut dyn FnMut(_)| {
        let session = session_with(input, symbols);
        session.diagnostics.borrow_mut().start_journal();
        input.with_tokens(&session, |source| {
            let mut batch = tokens::Batch::default();
            while !tokens::read(&session, source, &mut batch) {
                let empty = given_back_tokens.try_recv().unwrap_or_default();
                send(pack(&session, mem::replace(&mut batch, empty)));
            }
            pack(&session, batch)
        })
    };
    let (files, unit) = pipe(limits, preprocess, parse);
    unit.including(files)
}

type Parcel<'a, Batch> = (SourceAdditions<'a>, Batch);

fn pack<'a, Batch>(session: &Session<'a>, batch: Batch) -> Parcel<'a, Batch> {
    (session.sources.borrow_mut().take_additions(), batch)
}

fn unpack<'a, Batch>(session: &Session<'a>, (sources, batch): Parcel<'a, Batch>) -> Batch {
    session.symbols.borrow_mut().catch_up();
    session.sources.borrow_mut().add(sources);
    batch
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
