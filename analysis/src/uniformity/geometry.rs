//! The sizes of the groups that a function runs in, and the ids that follow from them.

use rcfe_ast::{AttributeKind, BinaryOperator, Call, DeclId, DeclKind, Expr, ExprKind};
use rcfe_base::{Launch, Launches};

use super::Scope;
use super::builtin::{Builtin, Query};
use super::shape::{Shape, Widths};
use crate::cfg::holds;
use crate::{View, launch_of};

/// Primes above any device's limit stand for unknown local sizes. A multiple of one can only have
/// come from that size, so the arithmetic of known sizes serves for unknown ones too.
const UNKNOWN_SIZES: [i64; 3] = [8209, 8219, 8221];

/// The narrowest sub-group that kernels are written for. What parts this one parts any.
const NARROW_SUB_GROUP: i64 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Geometry {
    local: [i64; 3],
    global: [Option<i64>; 3],
    sub_group: i64,
}

impl Geometry {
    /// `asked` has a bit for each dimension whose local id the function or a callee asks for. One
    /// that tells its work-items apart by some dimensions alone can only be meant for groups that
    /// are flat in the others.
    pub fn of(view: &View<'_, '_>, function: DeclId, asked: u8, stated: &Launches) -> Self {
        let is_kernel = view.function(function).is_some_and(|it| it.is_kernel);
        let launch = if is_kernel { launch_of(view, function, stated) } else { Launch::default() };
        let global =
            [0, 1, 2].map(|it| launch.global_size.and_then(|sizes| sizes[it].try_into().ok()));
        let local = |it: usize| match launch.local_size {
            Some(sizes) => sizes[it].max(1).into(),
            None if global[it] == Some(1) || asked != 0 && asked & 1 << it == 0 => 1,
            None => UNKNOWN_SIZES[it],
        };
        let local = [0, 1, 2].map(local);
        // The number of groups can't be worked out from a size that only stands for an unknown.
        let global = [0, 1, 2].map(|it| global[it].filter(|_| local[it] != UNKNOWN_SIZES[it]));
        let sub_group = view.decls[function].attributes.iter().find_map(|it| match it.kind {
            AttributeKind::OpenCLIntelReqdSubGroupSize(size) => Some(size.max(1).into()),
            _ => None,
        });
        Self { local, global, sub_group: sub_group.unwrap_or(NARROW_SUB_GROUP) }
    }

    /// What holds for a function that both call.
    pub fn common(self, other: Self) -> Self {
        let local = |it: usize| {
            if self.local[it] == other.local[it] { self.local[it] } else { UNKNOWN_SIZES[it] }
        };
        Self {
            local: [0, 1, 2].map(local),
            global: [0, 1, 2]
                .map(|it| self.global[it].filter(|_| self.global[it] == other.global[it])),
            sub_group: self.sub_group.min(other.sub_group),
        }
    }

    /// A sub-group is taken to be a run of work-items along the first dimension.
    pub fn widths(self, scope: Scope) -> Widths {
        match scope {
            Scope::WorkGroup => self.local,
            Scope::SubGroup => [self.sub_group.min(self.local[0]), 1, 1],
        }
    }

    /// Whether a number is a product with an unknown local size in it.
    pub fn is_size_multiple(shape: Shape) -> bool {
        shape.divisor().is_some_and(|it| it != 0 && UNKNOWN_SIZES.iter().any(|size| it % size == 0))
    }

    /// The result of a builtin that tells of the launch; `None` for any other.
    pub fn answer(self, builtin: Builtin, dimension: Option<i64>, scope: Scope) -> Option<Shape> {
        let is_narrow = scope == Scope::SubGroup;
        Some(match (builtin, dimension) {
            (Builtin::Query(query), Some(dimension @ 0..3)) => {
                self.query(query, dimension as usize, scope)
            }
            (Builtin::Query(Query::GlobalId | Query::LocalId), None) if self.local != [1; 3] => {
                Shape::ANY
            }
            (Builtin::Query(_), _) => Shape::UNIFORM,
            (Builtin::LinearId { is_global }, _) => {
                let (id, size) = match is_global {
                    true => (Query::GlobalId, Query::GlobalSize),
                    false => (Query::LocalId, Query::LocalSize),
                };
                let widths = self.widths(scope);
                [2, 1, 0].into_iter().fold(Shape::constant(0), |outer, it| {
                    let rows =
                        outer.apply(BinaryOperator::Multiply, self.query(size, it, scope), widths);
                    rows.apply(BinaryOperator::Add, self.query(id, it, scope), widths)
                })
            }
            (Builtin::SubGroupSize, _) if is_narrow => Shape::constant(self.sub_group),
            (Builtin::SubGroupLocalId, _) if is_narrow => Shape::id(0, 0, None, self.widths(scope)),
            (Builtin::SubGroupId, _) if is_narrow => Shape::UNIFORM,
            (Builtin::SubGroupId | Builtin::SubGroupLocalId, _) if self.local != [1; 3] => {
                Shape::ANY
            }
            _ => return None,
        })
    }

    fn query(self, query: Query, dimension: usize, scope: Scope) -> Shape {
        let (local, global, widths) =
            (self.local[dimension], self.global[dimension], self.widths(scope));
        let (width, groups) = (widths[dimension], global.map(|it| (it - 1) / local + 1));
        match query {
            Query::GlobalId => Shape::id(dimension, width, global, widths),
            Query::LocalId => {
                Shape::id(dimension, if width == local { 0 } else { width }, Some(local), widths)
            }
            Query::GroupId => Shape::id(dimension, 1, groups, [1; 3]),
            Query::LocalSize if width == local || local != UNKNOWN_SIZES[dimension] => {
                Shape::constant(local)
            }
            Query::LocalSize => Shape::multiple_of(width),
            Query::GlobalSize => global.map_or(Shape::multiple_of(width), Shape::constant),
            Query::GroupCount => groups.map_or(Shape::UNIFORM, Shape::constant),
        }
    }

    /// The result of a test of a local size, in the groups that matter. Of an unknown size only
    /// this is taken for granted: where it is 1, there is nobody to part with.
    pub fn decide<'a>(self, view: &View<'_, 'a>, condition: &'a Expr<'a>) -> Option<bool> {
        use BinaryOperator::{Equal, Greater, NotEqual};
        let ExprKind::Binary { operator, left, right, .. } = &condition.kind else { return None };
        let size = match left.without_casts().kind {
            ExprKind::DeclRef(decl) if let DeclKind::Variable(it) = view.decls[decl].kind => {
                it.initializer?
            }
            _ => left,
        };
        let ExprKind::Call(call) = &size.without_casts().kind else { return None };
        let dimension = asked_dimension(view, call, Query::LocalSize)??;
        let (size, bound) = (self.local[dimension], view.fold_integer(right)?);
        let is_about_one = bound == 1 && matches!(operator, Equal | NotEqual | Greater);
        let is_direct = matches!(left.without_casts().kind, ExprKind::Call(_));
        let is_known = is_direct && operator.is_comparison() && size != UNKNOWN_SIZES[dimension];
        (is_about_one || is_known).then(|| holds(*operator, size.into(), bound))
    }
}

/// For a call of `query`, its dimension if that is a constant.
pub(super) fn asked_dimension<'a>(
    view: &View<'_, 'a>,
    call: &Call<'a>,
    query: Query,
) -> Option<Option<usize>> {
    (Builtin::of(view, call.direct_callee()?)? == Builtin::Query(query)).then_some(())?;
    let dimension = view.fold_integer(call.arguments.first()?);
    Some(dimension.filter(|it| (0..3).contains(it)).map(|it| it as usize))
}
