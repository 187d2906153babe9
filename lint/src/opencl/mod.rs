//! Faults in OpenCL C that a compiler accepts, and that show only at run time or on another device.

pub(crate) mod arguments;
pub(crate) mod device;
mod divergence;
mod functions;
mod hazards;
mod portability;

use rcfe_analysis::{CallGraph, Cfgs};
use rcfe_sema::opencl::library::Facts;

use self::device::DeviceLimits;
use crate::Unit;

/// Reports the findings of every lint on a finished unit, and what exceeds a device's `limits`.
pub(crate) fn check<'a>(
    unit: Unit<'_, 'a>,
    facts: &Facts,
    cfgs: &Cfgs<'a>,
    limits: Option<&DeviceLimits>,
) {
    let graph = CallGraph::new(*unit, &facts.calls);
    divergence::check(unit, &graph, cfgs);
    hazards::check(unit, &graph);
    functions::check(unit, &graph);
    portability::check(unit, unit.top_level, &facts.unguarded_halves);
    if let Some(limits) = limits {
        device::check(unit, &graph, limits);
    }
}
