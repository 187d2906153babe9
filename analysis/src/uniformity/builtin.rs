//! What the builtins mean for uniformity.

use rcfe_ast::DeclId;

use super::Scope;
use crate::View;

/// A work-item function that takes a dimension.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Query {
    GlobalId,
    LocalId,
    GroupId,
    GlobalSize,
    LocalSize,
    GroupCount,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Query(Query),
    LinearId {
        is_global: bool,
    },
    SubGroupId,
    SubGroupLocalId,
    SubGroupSize,
    /// The whole group must call it. Unless it is a scan or a block read, all get one result.
    Collective {
        scope: Scope,
        is_shared: bool,
    },
    /// Any who call it in a sub-group get one result.
    SubGroupVote,
    /// Each work-item gets a result of its own.
    Personal,
    /// `mul24` and `mad24`.
    Product,
    Assume,
    /// A lane of its result depends on other lanes of its arguments.
    AcrossLanes,
}

impl Builtin {
    pub fn of(view: &View<'_, '_>, function: DeclId) -> Option<Self> {
        if !view.decls[function].is_implicit {
            return None;
        }
        let name = view.name(function);
        let starts = |prefixes: &[&str]| prefixes.iter().any(|it| name.starts_with(it));
        let collective = |scope, is_shared| Self::Collective { scope, is_shared };
        Some(match name {
            "get_global_id" => Self::Query(Query::GlobalId),
            "get_local_id" => Self::Query(Query::LocalId),
            "get_group_id" => Self::Query(Query::GroupId),
            "get_global_size" => Self::Query(Query::GlobalSize),
            "get_local_size" | "get_enqueued_local_size" => Self::Query(Query::LocalSize),
            "get_num_groups" => Self::Query(Query::GroupCount),
            "get_global_linear_id" => Self::LinearId { is_global: true },
            "get_local_linear_id" => Self::LinearId { is_global: false },
            "get_sub_group_id" => Self::SubGroupId,
            "get_sub_group_local_id" => Self::SubGroupLocalId,
            "get_sub_group_size" | "get_max_sub_group_size" => Self::SubGroupSize,
            "mul24" | "mad24" => Self::Product,
            "__builtin_assume" => Self::Assume,
            "shuffle" | "shuffle2" | "cross" | "normalize" | "fast_normalize" => Self::AcrossLanes,
            "barrier" | "wait_group_events" => collective(Scope::WorkGroup, true),
            "sub_group_barrier" | "sub_group_all" | "sub_group_any" | "sub_group_broadcast" => {
                collective(Scope::SubGroup, true)
            }
            "sub_group_elect" => Self::Personal,
            "sub_group_ballot" | "sub_group_broadcast_first" => Self::SubGroupVote,
            _ if starts(&["work_group_scan_"]) => collective(Scope::WorkGroup, false),
            _ if starts(&["work_group_", "async_work_group_", "intel_work_group_"]) => {
                collective(Scope::WorkGroup, true)
            }
            _ if starts(&["sub_group_reduce_", "sub_group_reserve_", "sub_group_commit_"]) => {
                collective(Scope::SubGroup, true)
            }
            _ if starts(&["sub_group_scan_", "intel_sub_group_block_"]) => {
                collective(Scope::SubGroup, false)
            }
            _ if starts(&["sub_group_non_uniform_scan_"]) => Self::Personal,
            _ if starts(&[
                "sub_group_non_uniform_",
                "sub_group_shuffle",
                "intel_sub_group_shuffle",
            ]) =>
            {
                Self::SubGroupVote
            }
            // A load is one more read of one address.
            _ if starts(&["atomic_load"]) => return None,
            _ if starts(&["atomic_", "atom_"]) => Self::Personal,
            _ if starts(&["read_image"]) => Self::AcrossLanes,
            _ => return None,
        })
    }

    /// The group that must call it as one.
    pub fn gathers(self) -> Option<Scope> {
        match self {
            Self::Collective { scope, .. } => Some(scope),
            _ => None,
        }
    }
}
