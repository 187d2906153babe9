//! Shares the first and the last of three stages among threads.
//!
//! The middle stage, the parser, has a loop of its own and so keeps to the caller's thread. The other
//! two work a batch at a time, on whichever thread is free. With a thread for each stage, two of them
//! would often wait for one core while another stood idle.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use rcfe_base::Limits;

use crate::pipeline::stack;

/// How far a stage may run ahead of the next. This bounds the memory of what waits between them.
const WAITING_BATCHES: usize = 8;

/// Fills a batch anew; true if it is the last.
type Produce<'c, Input> = &'c mut (dyn FnMut(&mut Input) -> bool + Send);
type Consume<'c, Output> = &'c mut (dyn FnMut(&mut Output) + Send);

/// Runs `middle`, which receives what `produce` makes and sends what `consume` takes, each time in
/// exchange for another batch. Returns when the last batch is made and all that were sent are taken.
pub(super) fn run<'c, Input: Default + Send, Output: Default + Send>(
    limits: &Limits,
    cores: fn() -> usize,
    produce: Produce<'c, Input>,
    consume: Consume<'c, Output>,
    middle: impl FnOnce(&mut dyn FnMut(&mut Input), &mut dyn FnMut(&mut Output)),
) {
    let state = State {
        produce: Some(produce),
        consume: Some(consume),
        inputs: Queue::default(),
        outputs: Queue::default(),
        is_all_produced: false,
        is_over: false,
        has_news: false,
        has_sleepers: false,
    };
    let crew = &Crew { state: Mutex::new(state), changed: Condvar::new() };
    thread::scope(|scope| {
        let (dismissal, mut helper) = (Dismissal(crew), None);
        let mut receive = |batch: &mut Input| {
            // A single batch isn't worth a thread.
            if crew.receive(batch) && helper.is_none() {
                helper = Some(crew.start_helpers(scope, limits, cores));
            }
        };
        middle(&mut receive, &mut |batch| crew.send(batch));
        crew.finish();
        drop(dismissal);
        helper.map(stack::join);
    });
}

#[derive(Clone, Copy)]
enum Stage {
    First,
    Last,
}

#[derive(Default)]
struct Queue<Batch> {
    waiting: VecDeque<Batch>,
    /// Those that have been read, on their way back.
    used: Vec<Batch>,
}

struct State<'c, Input, Output> {
    /// A stage is missing while a thread runs it.
    produce: Option<Produce<'c, Input>>,
    consume: Option<Consume<'c, Output>>,
    inputs: Queue<Input>,
    outputs: Queue<Output>,
    is_all_produced: bool,
    /// The work is done, or a thread has panicked.
    is_over: bool,
    /// A stage has ended a batch since the sleepers were last woken.
    has_news: bool,
    has_sleepers: bool,
}

type Locked<'l, 'c, Input, Output> = MutexGuard<'l, State<'c, Input, Output>>;

impl<Input, Output> State<'_, Input, Output> {
    fn can_run(&self, stage: Stage) -> bool {
        match stage {
            Stage::First => {
                let has_room = self.inputs.waiting.len() < WAITING_BATCHES;
                self.produce.is_some() && !self.is_all_produced && has_room
            }
            Stage::Last => self.consume.is_some() && !self.outputs.waiting.is_empty(),
        }
    }
}

struct Crew<'c, Input, Output> {
    state: Mutex<State<'c, Input, Output>>,
    changed: Condvar,
}

impl<'c, Input: Default + Send, Output: Default + Send> Crew<'c, Input, Output> {
    /// Replaces a batch by the next, or by an empty one if there is none. True if more are to be made.
    fn receive(&self, batch: &mut Input) -> bool {
        let mut state =
            self.work_until(Stage::First, |it| !it.inputs.waiting.is_empty() || it.is_all_produced);
        let next = state.inputs.waiting.pop_front().unwrap_or_default();
        state.inputs.used.push(mem::replace(batch, next));
        let has_more = !state.is_all_produced && !state.is_over;
        self.release(state);
        has_more
    }

    /// Replaces a batch by a used or an empty one.
    fn send(&self, batch: &mut Output) {
        let mut state =
            self.work_until(Stage::Last, |it| it.outputs.waiting.len() < WAITING_BATCHES);
        let used = state.outputs.used.pop().unwrap_or_default();
        state.outputs.waiting.push_back(mem::replace(batch, used));
        self.release(state);
    }

    fn finish(&self) {
        let mut unread = Input::default();
        while self.receive(&mut unread) {}
        let is_all_consumed =
            |it: &State<'c, Input, Output>| it.outputs.waiting.is_empty() && it.consume.is_some();
        drop(self.work_until(Stage::Last, is_all_consumed));
    }

    /// With three cores, each stage mostly has a thread to itself.
    fn start_helpers<'s>(
        &'s self,
        scope: &'s Scope<'s, '_>,
        limits: &'s Limits,
        cores: fn() -> usize,
    ) -> ScopedJoinHandle<'s, ()> {
        let help = move |preferred| {
            let _dismissal = Dismissal(self);
            drop(self.work_until(preferred, |_| false));
        };
        stack::spawn(scope, limits, move || {
            // Counting the cores reads files, for which the parser need not wait.
            let other =
                (cores() > 2).then(|| stack::spawn(scope, limits, move || help(Stage::First)));
            help(Stage::Last);
            other.map(stack::join);
        })
    }

    /// Works on the outer stages until `is_enough` holds, and sleeps while neither can run.
    fn work_until(
        &self,
        preferred: Stage,
        is_enough: impl Fn(&State<'c, Input, Output>) -> bool,
    ) -> Locked<'_, 'c, Input, Output> {
        let mut state = self.lock();
        while !state.is_over && !is_enough(&state) {
            let stages = [preferred, Stage::First, Stage::Last];
            state = match stages.into_iter().find(|&stage| state.can_run(stage)) {
                Some(Stage::First) => self.produce(state),
                Some(Stage::Last) => self.consume(state),
                None => self.sleep(state),
            };
        }
        state
    }

    fn produce(&self, mut state: Locked<'_, 'c, Input, Output>) -> Locked<'_, 'c, Input, Output> {
        let produce = state.produce.take().expect("the stage can run");
        let mut batch = state.inputs.used.pop().unwrap_or_default();
        self.release(state);
        let is_last = produce(&mut batch);
        let mut state = self.lock();
        state.inputs.waiting.push_back(batch);
        (state.produce, state.is_all_produced, state.has_news) = (Some(produce), is_last, true);
        state
    }

    fn consume(&self, mut state: Locked<'_, 'c, Input, Output>) -> Locked<'_, 'c, Input, Output> {
        let consume = state.consume.take().expect("the stage can run");
        let mut batch = state.outputs.waiting.pop_front().expect("the stage can run");
        self.release(state);
        consume(&mut batch);
        let mut state = self.lock();
        state.outputs.used.push(batch);
        (state.consume, state.has_news) = (Some(consume), true);
        state
    }
}

impl<'c, Input, Output> Crew<'c, Input, Output> {
    fn lock(&self) -> Locked<'_, 'c, Input, Output> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the other threads see what has changed.
    fn release(&self, mut state: Locked<'_, 'c, Input, Output>) {
        let has_sleepers = mem::take(&mut state.has_sleepers);
        state.has_news = false;
        drop(state);
        if has_sleepers {
            self.changed.notify_all();
        }
    }

    fn sleep<'l>(&self, mut state: Locked<'l, 'c, Input, Output>) -> Locked<'l, 'c, Input, Output> {
        // Without news, two idle threads would wake each other for ever.
        if mem::take(&mut state.has_news) && state.has_sleepers {
            self.changed.notify_all();
        }
        state.has_sleepers = true;
        self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends the work of all threads when one leaves, be it by a panic.
struct Dismissal<'d, 'c, Input, Output>(&'d Crew<'c, Input, Output>);

impl<Input, Output> Drop for Dismissal<'_, '_, Input, Output> {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.is_over = true;
        self.0.release(state);
    }
}

#[cfg(test)]
mod tests;
