//! The lints of rcfe: faults in OpenCL C that a compiler accepts, and that show only at run time or
//! on another device. They only read a checked tree.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod call_graph;
mod device;
mod functions;
mod portability;
mod uniformity;

use rcfe_ast::{DeclId, DeclKind, Decls, Function, Types};
use rcfe_base::Session;
use rcfe_sema::Checked;
use rcfe_sema::opencl::library::Facts;

pub use device::DeviceLimits;

use crate::call_graph::CallGraph;

/// What every lint reads.
#[derive(Clone, Copy)]
struct Unit<'u, 'a> {
    session: &'u Session<'a>,
    decls: &'u Decls<'a>,
    types: &'u Types<'a>,
}

impl<'a> Unit<'_, 'a> {
    fn name(self, decl: DeclId) -> &'a str {
        self.decls[decl].name.map_or("", |name| self.session.name(name))
    }

    fn function(self, decl: DeclId) -> Option<Function<'a>> {
        match self.decls[decl].kind {
            DeclKind::Function(function) => Some(function),
            _ => None,
        }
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
    let unit = Unit { session, decls: &checked.decls, types: &checked.types };
    let graph = CallGraph::new(unit, &checked.top_level, &facts.calls);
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
