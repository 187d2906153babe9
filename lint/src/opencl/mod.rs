//! Faults in OpenCL C that a compiler accepts, and that show only at run time or on another device.

pub(crate) mod device;
mod functions;
mod portability;

use rcfe_analysis::CallGraph;
use rcfe_sema::opencl::library::Facts;

use self::device::DeviceLimits;
use crate::{Unit, uniformity};

/// Reports the findings of every lint on a finished unit, and what exceeds a device's `limits`.
pub(crate) fn check(unit: Unit<'_, '_>, facts: &Facts, limits: Option<&DeviceLimits>) {
    let graph = CallGraph::new(*unit, &facts.calls);
    // Recovery from an error may have dropped the very statement that makes a barrier safe.
    if unit.session.error_count() == 0 {
        uniformity::check(unit, &graph);
    }
    functions::check(unit, &graph);
    portability::check(unit, unit.top_level, &facts.unguarded_halves);
    if let Some(limits) = limits {
        device::check(unit, &graph, limits);
    }
}
