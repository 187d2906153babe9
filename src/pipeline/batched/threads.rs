//! The stages run at once, each with a session of its own. A batch travels with what its sender's
//! source map has gained.

use std::num::NonZeroUsize;
use std::{mem, thread};

use rcfe_base::{SourceAdditions, Symbols};
use rcfe_platform::Session;

use super::{crew, declarations, tokens};
use crate::Unit;
use crate::pipeline::{Input, check, into_unit};

/// Checks a unit. This thread's stack must be a large one.
pub(in crate::pipeline) fn run<'a>(input: &Input<'_, 'a>) -> Unit<'a> {
    let mut symbols = Symbols::default();
    let [parser, sema, preprocessor] = [symbols.fork(), symbols.fork(), symbols].map(|symbols| {
        let session = input.session();
        session.symbols.replace(symbols);
        session
    });
    preprocessor.diagnostics.borrow_mut().start_journal();
    parser.diagnostics.borrow_mut().start_journal();
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut files = Vec::new();
    let checked = check(&sema, input.options, |linter| {
        let consume = |parcel: &mut Parcel<'a, _>| {
            declarations::deliver(&sema, parcel.unpack(&sema), linter);
        };
        ((), files) = input.with_tokens(&preprocessor, |source| {
            let produce = |parcel: &mut Parcel<'a, _>| {
                let is_last = tokens::read(&preprocessor, source, &mut parcel.batch);
                parcel.pack(&preprocessor);
                is_last
            };
            // SAFETY: each closure reaches only its stage and that stage's session, which were built
            // from what threads may share. Nothing else uses them until `crew::run` has returned,
            // the stages keep nothing in a thread's own storage, and parcels are `Send`.
            #[allow(unsafe_code)]
            let (mut produce, mut consume) = unsafe { (movable(produce), movable(consume)) };
            crew::run(&input.limits, cores, &mut produce, &mut consume, |receive, send| {
                parse(&parser, receive, send);
            });
        });
    });
    into_unit(sema, checked, input.options).including(files)
}

fn parse<'a>(
    session: &Session<'a>,
    receive: &mut dyn FnMut(&mut Parcel<'a, tokens::Batch>),
    send: &mut dyn FnMut(&mut Parcel<'a, declarations::Batch<'a>>),
) {
    let mut inlet = tokens::Inlet::new(session, |batch| {
        let mut parcel = Parcel { sources: None, batch: mem::take(batch) };
        receive(&mut parcel);
        *batch = mem::take(parcel.unpack(session));
    });
    let mut send = |batch: &mut _| {
        let mut parcel = Parcel { sources: None, batch: mem::take(batch) };
        parcel.pack(session);
        send(&mut parcel);
        *batch = parcel.batch;
    };
    let mut last = declarations::parse(session, &mut inlet, &mut send);
    send(&mut last);
}

#[derive(Default)]
struct Parcel<'a, Batch> {
    sources: Option<SourceAdditions<'a>>,
    batch: Batch,
}

impl<'a, Batch> Parcel<'a, Batch> {
    fn pack(&mut self, sender: &Session<'a>) {
        self.sources = Some(sender.sources.borrow_mut().take_additions());
    }

    fn unpack(&mut self, receiver: &Session<'a>) -> &mut Batch {
        receiver.symbols.borrow_mut().catch_up();
        if let Some(sources) = self.sources.take() {
            receiver.sources.borrow_mut().add(sources);
        }
        &mut self.batch
    }
}

/// Lets a stage go from thread to thread together with the session that it borrows, which no type
/// can express. On two cores that saves a tenth of the time of a large C unit.
///
/// # Safety
///
/// While the result exists, nothing else may use a cell or an `Rc` that `stage` reaches.
#[allow(unsafe_code)]
unsafe fn movable<Batch, T>(
    stage: impl FnMut(&mut Batch) -> T,
) -> impl FnMut(&mut Batch) -> T + Send {
    struct Movable<F>(F);
    // SAFETY: the caller vouches that all that isn't `Sync` moves along.
    unsafe impl<F> Send for Movable<F> {}
    let mut stage = Movable(stage);
    move |batch| {
        // Naming only the field would capture it without its wrapper.
        let whole = &mut stage;
        whole.0(batch)
    }
}
