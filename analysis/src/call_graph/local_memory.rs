//! How much `local` memory a kernel takes, with all that it calls.

use rcfe_ast::visit::{Flow, Visitor, Walker};
use rcfe_ast::{AddressSpace, Decl, DeclId, DeclKind, Expr};
use rustc_hash::FxHashSet;

use crate::{CallGraph, View};

/// The sizes of the `local` variables that a function and its callees declare, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LocalMemory {
    pub total: u64,
    /// The largest variable, after its size.
    pub largest: Option<(u64, DeclId)>,
}

/// Functions that call each other, which therefore take the same memory.
#[derive(Clone, Default)]
struct Component {
    own: LocalMemory,
    whole: LocalMemory,
    /// The nearest components that it calls which have variables, or which call several that do.
    callees: Vec<usize>,
}

impl LocalMemory {
    /// For each node of the graph.
    pub fn of_each(view: View<'_, '_>, graph: &CallGraph<'_>) -> Vec<Self> {
        let mut components = vec![Component::default(); graph.nodes.len()];
        // A component that adds nothing to its one callee is stood for by that callee.
        let mut stand_ins: Vec<Option<usize>> = vec![None; graph.nodes.len()];
        let component_of = |node: usize| graph.nodes[node].component;
        for members in graph.bottom_up.chunk_by(|&a, &b| component_of(a) == component_of(b)) {
            let (mut variables, mut callees) = (Variables { view, sum: Self::default() }, vec![]);
            for &node in members {
                let function = graph.nodes[node].definition;
                // Only a kernel declares `local` variables.
                if view.function(function).is_some_and(|it| it.is_kernel) {
                    Walker::default().walk(view.decls, view.types, function.into(), &mut variables);
                }
                callees.extend(graph.edges(node).filter_map(|it| stand_ins[component_of(it.1)]));
            }
            callees.sort_unstable();
            callees.dedup();
            let (index, own) = (component_of(members[0]), variables.sum);
            stand_ins[index] = if own.largest.is_none() && callees.len() < 2 {
                callees.first().copied()
            } else {
                let whole = own.plus(sum_once(&components, &callees));
                components[index] = Component { own, whole, callees };
                Some(index)
            };
        }
        let whole = |index: usize| components[index].whole;
        graph
            .nodes
            .iter()
            .map(|it| stand_ins[it.component].map_or(Self::default(), whole))
            .collect()
    }

    fn plus(self, other: Self) -> Self {
        Self {
            total: self.total.saturating_add(other.total),
            largest: self.largest.max(other.largest),
        }
    }
}

/// The memory of some components and their callees, each counted once however it is reached.
fn sum_once(components: &[Component], roots: &[usize]) -> LocalMemory {
    if let [only] = *roots {
        return components[only].whole;
    }
    let (mut pending, mut seen, mut sum) =
        (roots.to_vec(), FxHashSet::default(), LocalMemory::default());
    while let Some(index) = pending.pop() {
        if seen.insert(index) {
            sum = sum.plus(components[index].own);
            pending.extend(&components[index].callees);
        }
    }
    sum
}

struct Variables<'v, 'a> {
    view: View<'v, 'a>,
    sum: LocalMemory,
}

impl<'a> Visitor<'a> for Variables<'_, 'a> {
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        // The compiler drops a variable that nothing names.
        if matches!(decl.kind, DeclKind::Variable(_))
            && decl.is_referenced
            && self.view.types.address_space(decl.ty) == AddressSpace::Local
        {
            let total = self.view.types.size_of(decl.ty).unwrap_or(0);
            self.sum = self.sum.plus(LocalMemory { total, largest: Some((total, id)) });
        }
        Flow::Descend
    }

    fn enter_expr(&mut self, _: &'a Expr<'a>) -> Flow {
        Flow::Skip
    }
}
