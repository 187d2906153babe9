//! The stages take turns on one thread. They share a session, but for its diagnostics.

use std::cell::RefCell;

use rcfe_base::diagnostics::Diagnostics;
use rcfe_platform::Session;
use rcfe_sema::Checked;

use super::{declarations, tokens};
use crate::Unit;
use crate::pipeline::{Input, check, into_unit};

/// Checks a unit. This thread's stack must be a large one.
pub(in crate::pipeline) fn run<'a>(input: &Input<'_, 'a>) -> Unit<'a> {
    let (session, preprocessor) = (input.session(), journal(input));
    session.diagnostics.swap(&preprocessor);
    let (checked, files) = input.with_tokens(&session, |source| {
        session.diagnostics.swap(&preprocessor);
        parse_and_check(input, &session, &mut |batch| {
            swapped(&session, &preprocessor, || tokens::read(&session, source, batch));
        })
    });
    into_unit(session, checked, input.options).including(files)
}

/// Runs the parser and sema in turns, on the tokens that `receive` puts in a batch.
fn parse_and_check<'a>(
    input: &Input<'_, 'a>,
    session: &Session<'a>,
    receive: &mut dyn FnMut(&mut tokens::Batch),
) -> Checked<'a> {
    let (mut inlet, parser) = (tokens::Inlet::new(session, receive), journal(input));
    check(session, input.options, |sema| {
        let mut deliver = |batch: &mut _| {
            swapped(session, &parser, || declarations::deliver(session, batch, sema));
        };
        swapped(session, &parser, || {
            let mut last = declarations::parse(session, &mut inlet, &mut deliver);
            deliver(&mut last);
        });
    })
}

/// A stage's own diagnostics. During its turn, this cell holds those that they displace.
fn journal(input: &Input<'_, '_>) -> RefCell<Diagnostics> {
    let diagnostics = input.session().diagnostics;
    diagnostics.borrow_mut().start_journal();
    diagnostics
}

/// Runs `work` with the session's diagnostics and `other` in each other's place.
fn swapped<T>(session: &Session<'_>, other: &RefCell<Diagnostics>, work: impl FnOnce() -> T) -> T {
    session.diagnostics.swap(other);
    let result = work();
    session.diagnostics.swap(other);
    result
}
