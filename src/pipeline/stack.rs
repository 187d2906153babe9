//! Threads whose stacks hold a walk of the deepest tree that the limits allow.

use std::panic;
use std::thread::{self, Scope, ScopedJoinHandle};

use rcfe_base::Limits;

/// Runs `work` on such a stack, whatever the caller's own.
pub(crate) fn on_large_stack<T: Send>(limits: &Limits, work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| join(spawn(scope, limits, work)))
}

/// Only the pages of the stack that `work` touches cost memory.
pub(super) fn spawn<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    limits: &Limits,
    work: impl FnOnce() -> T + Send + 's,
) -> ScopedJoinHandle<'s, T> {
    const BYTES_PER_LEVEL: usize = if cfg!(debug_assertions) { 192 << 10 } else { 48 << 10 };
    const LARGEST: usize = if usize::BITS > 32 { usize::MAX >> 32 } else { 512 << 20 };
    let levels = (limits.nesting as usize).saturating_add(256);
    let builder =
        thread::Builder::new().stack_size(levels.saturating_mul(BYTES_PER_LEVEL).min(LARGEST));
    builder.spawn_scoped(scope, work).expect("the system can start a thread")
}

pub(super) fn join<T>(worker: ScopedJoinHandle<'_, T>) -> T {
    worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
