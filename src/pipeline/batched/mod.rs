//! Runs the preprocessor, the parser and sema a batch at a time: at once on several threads, or in
//! turns on one, where each stage then finds its code and its tables still in the processor's cache.
//!
//! A stage has diagnostics of its own, and sends their changes along with its output. The next stage
//! repeats each change at the point where it would have seen it happen if the stages ran token by
//! token, so the result is the same.

mod crew;
mod declarations;
pub(super) mod threads;
mod tokens;
pub(super) mod turns;
