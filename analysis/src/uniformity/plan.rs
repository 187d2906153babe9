//! Which functions and blocks can matter to a collective call, and the sizes that they run under.

use rcfe_ast::{Call, ExprKind};
use rcfe_base::Launches;

use super::Scope;
use super::builtin::{Builtin, Query};
use super::geometry::{Geometry, asked_dimension};
use crate::cfg::{BlockId, Cfg, Cfgs, Element};
use crate::{CallGraph, View};

/// Both lists are by node of the call graph.
pub(super) struct Plan {
    /// For each function to solve, which of its blocks.
    pub wanted: Vec<Option<Vec<bool>>>,
    pub geometries: Vec<Geometry>,
}

fn calls<'a>(cfg: &Cfg<'a>) -> impl Iterator<Item = (BlockId, &'a Call<'a>)> {
    cfg.ids().flat_map(|block| {
        cfg.elements_of(block).iter().filter_map(move |element| match element {
            Element::Expr(expr) if let ExprKind::Call(call) = &expr.kind => Some((block, &**call)),
            _ => None,
        })
    })
}

impl Plan {
    /// `None` if the unit makes no collective call.
    pub fn new<'a>(
        view: &View<'_, 'a>,
        graph: &CallGraph<'_>,
        cfgs: &Cfgs<'a>,
        scope: Scope,
        launches: &Launches,
    ) -> Option<Self> {
        let builtins = view.decls.iter().filter_map(|(id, _)| Some((id, Builtin::of(view, id)?)));
        let (mut collectives, mut local_ids) = (Vec::new(), Vec::new());
        for (id, builtin) in builtins {
            collectives.extend((builtin.gathers() == Some(scope)).then_some(id));
            local_ids.extend((builtin == Builtin::Query(Query::LocalId)).then_some(id));
        }
        if collectives.is_empty() {
            return None;
        }
        let count = graph.nodes.len();
        let mut gathers = vec![false; count];
        let leads_there = |callee, gathers: &[bool]| {
            collectives.binary_search(&callee).is_ok()
                || graph.node_of(callee).is_some_and(|it| gathers[it])
        };
        for &node in &graph.bottom_up {
            gathers[node] =
                graph.nodes[node].calls.iter().any(|call| leads_there(call.callee, &gathers));
        }
        let mut is_involved = gathers.clone();
        graph.mark_callees(&mut is_involved);

        let mut asked = vec![0_u8; count];
        for &node in graph.bottom_up.iter().filter(|&&node| is_involved[node]) {
            asked[node] = graph.edges(node).fold(0, |all, (_, callee)| all | asked[callee]);
            if graph.nodes[node].calls.iter().any(|call| local_ids.contains(&call.callee)) {
                for (_, call) in calls(&cfgs.of(view, graph.nodes[node].definition)) {
                    let dimension = asked_dimension(view, call, Query::LocalId);
                    asked[node] |= dimension.map_or(0, |it| it.map_or(0b111, |it| 1 << it));
                }
            }
        }

        let own =
            |node: usize| Geometry::of(view, graph.nodes[node].definition, asked[node], launches);
        let mut plan =
            Self { wanted: vec![None; count], geometries: (0..count).map(own).collect() };
        // Set for a function whose result or stores may matter to a caller.
        let mut is_called = vec![false; count];
        for &node in graph.bottom_up.iter().rev() {
            let definition = graph.nodes[node].definition;
            if !(gathers[node] || is_called[node]) || view.is_damaged(definition) {
                continue;
            }
            let cfg = cfgs.of(view, definition);
            let mut wanted = vec![is_called[node]; cfg.blocks.len()];
            let (ways_back, calls) = (cfg.live.reversed(), calls(&cfg));
            let calls: Vec<_> =
                calls.filter_map(|(block, call)| Some((block, call.direct_callee()?))).collect();
            for &(block, _) in calls.iter().filter(|it| leads_there(it.1, &gathers)) {
                ways_back.mark_from(block, &mut wanted);
            }
            let callees = calls.iter().filter(|it| wanted[it.0 as usize]);
            for callee in callees.filter_map(|it| graph.node_of(it.1)) {
                let is_kernel =
                    view.function(graph.nodes[callee].definition).is_some_and(|it| it.is_kernel);
                let is_shared = std::mem::replace(&mut is_called[callee], true) || is_kernel;
                let (caller, so_far) = (plan.geometries[node], plan.geometries[callee]);
                plan.geometries[callee] = if is_shared { so_far.common(caller) } else { caller };
            }
            plan.wanted[node] = Some(wanted);
        }
        Some(plan)
    }
}
