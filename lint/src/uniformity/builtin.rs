//! What the builtins mean for uniformity, and what a function reveals of its work-group's shape.

use rcfe_ast::visit::{Flow, Visitor, Walker};
use rcfe_ast::{Call, DeclId, Expr, ExprKind};

use crate::Unit;
use crate::opencl::device::required_extents;
use rcfe_analysis::call_graph::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    GlobalId,
    LocalId,
    LocalSize,
    /// Another number of the work-item or of its sub-group.
    OtherId,
    /// All work-items of a work-group must call it, and all get one result.
    Collective,
    /// All must call it, and each gets its own result.
    Scan,
}

impl Builtin {
    pub(super) fn of(unit: Unit<'_, '_>, function: DeclId) -> Option<Self> {
        unit.function(function).filter(|_| unit.decls[function].is_implicit)?;
        Some(match unit.name(function) {
            "get_global_id" => Self::GlobalId,
            "get_local_id" => Self::LocalId,
            "get_local_size" | "get_enqueued_local_size" => Self::LocalSize,
            "get_global_linear_id"
            | "get_local_linear_id"
            | "get_sub_group_local_id"
            | "get_sub_group_id" => Self::OtherId,
            "barrier" | "wait_group_events" => Self::Collective,
            name if name.starts_with("work_group_scan_") => Self::Scan,
            name if ["work_group_", "async_work_group_", "intel_work_group_"]
                .iter()
                .any(|it| name.starts_with(it)) =>
            {
                Self::Collective
            }
            _ => return None,
        })
    }

    pub(super) fn synchronizes(self) -> bool {
        matches!(self, Self::Collective | Self::Scan)
    }
}

/// The value of an expression that is an integer as it stands.
pub(super) fn literal(expr: &Expr<'_>) -> Option<i128> {
    match expr.without_casts().kind {
        ExprKind::IntegerLiteral(value) => Some(value.get()),
        ExprKind::BoolLiteral(value) => Some(value.into()),
        _ => None,
    }
}

/// The dimension that a work-item function is asked about.
pub(super) fn dimension(call: &Call<'_>) -> Option<u8> {
    literal(call.arguments.first()?).and_then(|it| u8::try_from(it).ok()).filter(|&it| it < 3)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Geometry {
    /// The extents of `reqd_work_group_size`.
    pub extents: Option<[u32; 3]>,
    /// The dimensions whose local id the function or a callee asks for; a bit each.
    local_dimensions: u8,
}

impl Geometry {
    pub(super) fn of(
        unit: Unit<'_, '_>,
        node: &Node<'_>,
        callees: impl Iterator<Item = Self>,
    ) -> Self {
        let inherited = callees.fold(0, |all, callee| all | callee.local_dimensions);
        let mut asked = LocalDimensions { unit, found: inherited };
        if node.calls.iter().any(|call| Builtin::of(unit, call.callee) == Some(Builtin::LocalId)) {
            Walker::default().walk(unit.decls, unit.types, node.definition.into(), &mut asked);
        }
        Self { extents: required_extents(unit, node.definition), local_dimensions: asked.found }
    }

    /// Whether a work-group is one work-item wide in a dimension. A function that tells its
    /// work-items apart by other dimensions alone can only be meant for such work-groups.
    pub(super) fn is_flat(self, dimension: u8) -> bool {
        match self.extents {
            Some(extents) => extents[usize::from(dimension)] == 1,
            None => self.local_dimensions != 0 && self.local_dimensions & 1 << dimension == 0,
        }
    }
}

struct LocalDimensions<'u, 'a> {
    unit: Unit<'u, 'a>,
    found: u8,
}

impl<'a> Visitor<'a> for LocalDimensions<'_, 'a> {
    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        if let ExprKind::Call(call) = &expr.kind
            && call.direct_callee().and_then(|it| Builtin::of(self.unit, it))
                == Some(Builtin::LocalId)
        {
            self.found |= dimension(call).map_or(0b111, |dimension| 1 << dimension);
        }
        Flow::Descend
    }
}
