//! The lints of rcfe: faults in OpenCL C that a compiler accepts, and that show only at run time or
//! on another device. They only read a checked tree.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod device;
mod functions;
mod portability;
mod uniformity;

use std::ops::Deref;

use rcfe_analysis::{CallGraph, ConstantCache, View};
use rcfe_platform::Session;
use rcfe_sema::Checked;
use rcfe_sema::opencl::library::Facts;

pub use device::DeviceLimits;

/// What every lint reads, and where it reports.
#[derive(Clone, Copy)]
struct Unit<'u, 'a> {
    session: &'u Session<'a>,
    view: &'u View<'u, 'a>,
}

impl<'u, 'a> Deref for Unit<'u, 'a> {
    type Target = View<'u, 'a>;

    fn deref(&self) -> &Self::Target {
        self.view
    }
}

/// Reports the findings of every lint on an OpenCL unit, and what exceeds a device's `limits`.
pub fn check<'a>(
    session: &Session<'a>,
    checked: &Checked<'a>,
    facts: &Facts,
    limits: Option<&DeviceLimits>,
) {
    if session.diagnostics.borrow().has_fatal_error() {
        return;
    }
    let view = View {
        top_level: &checked.top_level,
        damaged: &checked.damaged,
        decls: &checked.decls,
        types: &checked.types,
        symbols: &session.symbols.borrow(),
        sources: &session.sources.borrow(),
        language: &session.language,
        constants: &ConstantCache::default(),
    };
    let unit = Unit { session, view: &view };
    let graph = CallGraph::new(view, &facts.calls);
    // Recovery from an error may have dropped the very statement that makes a barrier safe.
    if session.error_count() == 0 {
        uniformity::check(unit, &graph);
    }
    functions::check(unit, &graph);
    portability::check(unit, &checked.top_level, &facts.unguarded_halves);
    if let Some(limits) = limits {
        device::check(unit, &graph, limits);
    }
}
