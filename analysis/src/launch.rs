//! What is known of how the host launches one kernel.

use rcfe_ast::{AttributeKind, DeclId};
use rcfe_base::{Launch, Launches};

use crate::View;

/// A kernel's `reqd_work_group_size` wins over what the user states, since no other size can run.
pub fn launch_of(view: &View<'_, '_>, kernel: DeclId, stated: &Launches) -> Launch {
    let launch = stated.of(view.name(kernel));
    Launch { local_size: required_local_size(view, kernel).or(launch.local_size), ..launch }
}

/// The sizes in a kernel's `reqd_work_group_size`.
pub fn required_local_size(view: &View<'_, '_>, kernel: DeclId) -> Option<[u32; 3]> {
    view.decls[kernel].attributes.iter().find_map(|attribute| match attribute.kind {
        AttributeKind::ReqdWorkGroupSize { x_dim, y_dim, z_dim, .. } => Some([x_dim, y_dim, z_dim]),
        _ => None,
    })
}
