//! `divergent-barrier`: a barrier or work-group function that only some work-items reach.
//!
//! A value *varies* if a chain of assignments, branches and calls leads to it from a work-item's id.
//! Each function is interpreted once over such values, callees first, and leaves a [`Summary`] for
//! its callers. Whatever the analysis cannot follow counts as uniform, so that every warning has a
//! path to show.

mod builtin;
mod call;
mod expression;
mod report;
mod state;
mod statement;

use rcfe_ast::{DeclId, Stmt};
use rcfe_base::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use self::builtin::{Builtin, Geometry};
use self::state::{Control, Place, State, Step, Value};
use self::statement::{Frame, Jumps};
use crate::Unit;
use rcfe_analysis::call_graph::CallGraph;

/// What a call of a function does, in terms of its arguments.
#[derive(Default)]
struct Summary {
    result: Value,
    has_result: bool,
    /// What it stores through a pointer parameter: the parameter's index, the member, the value.
    stores: Vec<(usize, Option<DeclId>, Value)>,
    /// A barrier that it leads to, with the builtin's name.
    barrier: Option<(Span, DeclId)>,
    /// The barriers that it reaches or not depending on its parameters.
    guarded: Vec<Guarded>,
}

#[derive(Clone, Copy)]
struct Guarded {
    parameters: u64,
    condition: Span,
    barrier: (Span, DeclId),
}

/// The interpretation of one function.
struct Analysis<'u, 'a> {
    unit: Unit<'u, 'a>,
    graph: &'u CallGraph<'u>,
    summaries: &'u [Summary],
    steps: &'u mut Vec<Step>,
    geometry: Geometry,
    parameters: &'a [DeclId],
    summary: Summary,
    state: State,
    /// The conditions of the branches and loops around the current statement.
    enclosing: Control,
    /// Whether the current expression is an operand that may not be evaluated.
    is_optional: bool,
    /// Whether the current code runs only in work-groups of one work-item, where nothing varies.
    is_solitary: bool,
    /// The loops and switches around it, innermost last.
    frames: Vec<Frame>,
    /// The sorts of jump met since the innermost branch began.
    jumps: Jumps,
    /// Why some work-items, having left a loop or a round of it, missed a `return`.
    missed_return: Control,
    /// The states on their way to a label further down.
    gotos: FxHashMap<DeclId, State>,
    /// Each loop's last state at its head, so that nested loops don't start afresh every round.
    heads: FxHashMap<*const Stmt<'a>, State>,
    reported: FxHashSet<Span>,
    /// How much more copying of states this function may cost.
    budget: usize,
}

/// The entries of states that a function may copy. Machine-made ones that need more are left
/// unfinished, and the time stays bounded.
const BUDGET: usize = 1 << 21;

pub(crate) fn check(unit: Unit<'_, '_>, graph: &CallGraph<'_>) {
    let mut barriers = FxHashSet::default();
    let mut is_needed = vec![false; graph.nodes.len()];
    for (id, decl) in unit.decls.iter() {
        if decl.is_implicit && Builtin::of(unit, id).is_some_and(Builtin::synchronizes) {
            barriers.insert(id);
        }
    }
    if barriers.is_empty() {
        return;
    }
    for &node in &graph.bottom_up {
        let is_direct = graph.nodes[node].calls.iter().any(|call| barriers.contains(&call.callee));
        is_needed[node] = is_direct || graph.edges(node).any(|(_, callee)| is_needed[callee]);
    }
    graph.mark_callees(&mut is_needed);

    let mut summaries: Vec<Summary> = graph.nodes.iter().map(|_| Summary::default()).collect();
    let mut geometries = vec![Geometry::default(); graph.nodes.len()];
    let mut steps = Vec::new();
    for &node in graph.bottom_up.iter().filter(|&&node| is_needed[node]) {
        let definition = graph.nodes[node].definition;
        let Some(function) = unit.function(definition) else { continue };
        let callees = graph.edges(node).map(|(_, callee)| geometries[callee]);
        geometries[node] = Geometry::of(unit, &graph.nodes[node], callees);
        let mut analysis = Analysis {
            unit,
            graph,
            summaries: &summaries,
            steps: &mut steps,
            geometry: geometries[node],
            parameters: function.parameters,
            summary: Summary::default(),
            state: State::entry(),
            enclosing: Control::default(),
            is_optional: false,
            is_solitary: false,
            frames: Vec::new(),
            jumps: Jumps::default(),
            missed_return: Control::default(),
            gotos: FxHashMap::default(),
            heads: FxHashMap::default(),
            reported: FxHashSet::default(),
            budget: BUDGET,
        };
        // The host gives every work-item of a kernel the same arguments, but a kernel can be called.
        for (index, &variable) in function.parameters.iter().enumerate().take(u64::BITS as usize) {
            analysis.state.replace(Place { variable, member: None }, Value::parameter(index));
        }
        function.body.into_iter().for_each(|body| analysis.statement(body));
        summaries[node] = analysis.summary;
    }
}
