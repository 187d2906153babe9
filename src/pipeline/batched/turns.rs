//! The stages take turns on one thread. They share a session, but for its diagnostics.

use std::cell::RefCell;

use rcfe_base::diagnostics::Diagnostics;
use rcfe_platform::Session;

use super::{declarations, tokens};
use crate::Unit;
use crate::pipeline::{Input, check, into_unit};

/// Checks a unit. This thread's stack must be a large one.
pub(in crate::pipeline) fn run<'a>(input: &Input<'_, 'a>) -> Unit<'a> {
    let session = input.session();
    // Each holds the diagnostics that a stage's turn displaces, and its own between turns.
    let [preprocessor, parser] = [(); 2].map(|()| input.session().diagnostics);
    preprocessor.borrow_mut().start_journal();
    parser.borrow_mut().start_journal();
    session.diagnostics.swap(&preprocessor);
    let (checked, files) = input.with_tokens(&session, |source| {
        session.diagnostics.swap(&preprocessor);
        let mut inlet = tokens::Inlet::new(&session, |batch| {
            swapped(&session, &preprocessor, || tokens::read(&session, source, batch));
        });
        check(&session, input.options, |sema| {
            let mut deliver = |batch: &mut _| {
                swapped(&session, &parser, || declarations::deliver(&session, batch, sema));
            };
            swapped(&session, &parser, || {
                let mut last = declarations::parse(&session, &mut inlet, &mut deliver);
                deliver(&mut last);
            });
        })
    });
    into_unit(session, checked, input.options).including(files)
}

/// Runs `work` with the session's diagnostics and `other` in each other's place.
fn swapped<T>(session: &Session<'_>, other: &RefCell<Diagnostics>, work: impl FnOnce() -> T) -> T {
    session.diagnostics.swap(other);
    let result = work();
    session.diagnostics.swap(other);
    result
}
