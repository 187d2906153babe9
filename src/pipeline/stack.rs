//! Stacks that hold a walk of the deepest tree that the limits allow.
//!
//! Starting a thread takes longer than checking a small kernel. So where the processor allows it,
//! the caller's thread switches to a second stack. Only the pages that are touched cost memory.

use std::panic;
use std::thread::{self, Scope, ScopedJoinHandle};

use rcfe_base::Limits;

/// The costliest level is a pair of brackets behind an operator of each precedence.
const BYTES_PER_LEVEL: usize = if cfg!(any(unoptimized, fuzzing)) { 64 << 10 } else { 16 << 10 };
/// For the walks that have a bound of their own.
const SPARE_LEVELS: usize = 256;
const LARGEST: usize = if usize::BITS > 32 { 1 << 30 } else { 512 << 20 };

/// The nesting that the largest stack holds.
pub(super) const DEEPEST: u32 = (LARGEST / BYTES_PER_LEVEL - SPARE_LEVELS) as u32;

fn size(limits: &Limits) -> usize {
    (limits.nesting.min(DEEPEST) as usize + SPARE_LEVELS) * BYTES_PER_LEVEL
}

/// Runs `work` on such a stack, whatever the caller's own.
pub(crate) fn on_large_stack<T: Send>(limits: &Limits, work: impl FnOnce() -> T + Send) -> T {
    cfg_select! {
        any(target_arch = "x86_64", all(unix, target_arch = "aarch64")) => {
            use corosensei::stack::DefaultStack;
            use std::cell::Cell;

            thread_local! {
                /// The thread's last stack and its size, so that a small job makes no system call.
                static SPARE: Cell<Option<(DefaultStack, usize)>> = const { Cell::new(None) };
            }
            let size = size(limits);
            let spare = SPARE.try_with(Cell::take).ok().flatten().filter(|spare| spare.1 == size);
            let reserve = || DefaultStack::new(size).expect("there is memory for a stack");
            let mut stack = spare.map_or_else(reserve, |spare| spare.0);
            let result = corosensei::on_stack(&mut stack, work);
            _ = SPARE.try_with(|spare| spare.set(Some((stack, size))));
            result
        }
        _ => { thread::scope(|scope| join(spawn(scope, limits, work))) }
    }
}

/// Starts a thread with such a stack.
pub(super) fn spawn<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    limits: &Limits,
    work: impl FnOnce() -> T + Send + 's,
) -> ScopedJoinHandle<'s, T> {
    let builder = thread::Builder::new().stack_size(size(limits));
    builder.spawn_scoped(scope, work).expect("the system can start a thread")
}

pub(super) fn join<T>(worker: ScopedJoinHandle<'_, T>) -> T {
    worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
