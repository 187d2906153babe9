//! Which of a unit's functions call which, and in what order callees come before their callers.

mod local_memory;

use rcfe_ast::DeclId;
use rcfe_sema::opencl::library::CallSite;

use crate::View;
pub use local_memory::LocalMemory;

/// A function that the unit defines.
pub struct Node<'u> {
    pub definition: DeclId,
    /// Its last declaration, from which all the others can be reached.
    pub latest: DeclId,
    pub calls: &'u [CallSite],
    /// Functions of one component call each other, directly or not.
    pub component: usize,
}

pub struct CallGraph<'u> {
    /// In source order.
    pub nodes: Vec<Node<'u>>,
    /// The nodes, each after all those that it calls outside its own component.
    pub bottom_up: Vec<usize>,
    /// By declaration, its node if it is of a defined function.
    by_decl: Vec<Option<u32>>,
}

impl<'u> CallGraph<'u> {
    pub fn new(view: View<'_, '_>, calls: &'u [CallSite]) -> Self {
        let by_decl = vec![None; view.top_level.iter().max().map_or(0, |last| last.index() + 1)];
        let mut graph = Self { nodes: Vec::new(), bottom_up: Vec::new(), by_decl };
        for &decl in view.top_level {
            let Some(function) = view.function(decl) else { continue };
            let previous = view.decls[decl].previous;
            if let Some(index) = previous.and_then(|previous| graph.node_of(previous)) {
                graph.nodes[index].latest = decl;
                graph.by_decl[decl.index()] = Some(index as u32);
            } else if function.body.is_some() {
                let index = graph.nodes.len();
                for declaration in view.decls.redeclarations(decl) {
                    graph.by_decl[declaration.index()] = Some(index as u32);
                }
                graph.nodes.push(Node { definition: decl, latest: decl, calls: &[], component: 0 });
            }
        }
        for own in calls.chunk_by(|first, second| first.caller == second.caller) {
            if let Some(index) = graph.node_of(own[0].caller) {
                graph.nodes[index].calls = own;
            }
        }
        graph.find_components();
        graph
    }

    pub fn node_of(&self, function: DeclId) -> Option<usize> {
        self.by_decl.get(function.index())?.map(|node| node as usize)
    }

    /// The calls that a function makes of defined functions, each with its target.
    pub fn edges(&self, node: usize) -> impl Iterator<Item = (&'u CallSite, usize)> {
        self.nodes[node].calls.iter().filter_map(|call| Some((call, self.node_of(call.callee)?)))
    }

    /// Marks everything that the marked functions call, directly or not.
    pub fn mark_callees(&self, marks: &mut [bool]) {
        let mut pending: Vec<_> = (0..marks.len()).filter(|&node| marks[node]).collect();
        while let Some(node) = pending.pop() {
            for (_, callee) in self.edges(node) {
                if !std::mem::replace(&mut marks[callee], true) {
                    pending.push(callee);
                }
            }
        }
    }

    /// Tarjan's algorithm, with a stack of its own so that a chain of calls may be of any length.
    fn find_components(&mut self) {
        const UNSEEN: usize = 0;
        const DONE: usize = usize::MAX;
        // The lowest number that each open node is known to reach.
        let mut low = vec![UNSEEN; self.nodes.len()];
        let (mut open, mut path, mut count) = (Vec::new(), Vec::new(), 0);
        for root in 0..self.nodes.len() {
            let mut entering = (low[root] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    count += 1;
                    low[node] = count;
                    open.push(node);
                    path.push((node, count, 0));
                }
                let Some(&mut (node, number, ref mut next)) = path.last_mut() else { break };
                if let Some(call) = self.nodes[node].calls.get(*next) {
                    match self.node_of(call.callee) {
                        Some(callee) if low[callee] == UNSEEN => entering = Some(callee),
                        callee => {
                            low[node] = low[node].min(callee.map_or(DONE, |callee| low[callee]));
                            *next += 1;
                        }
                    }
                    continue;
                }
                path.pop();
                while low[node] == number
                    && let Some(member) = open.pop()
                {
                    (low[member], self.nodes[member].component) = (DONE, node);
                    self.bottom_up.push(member);
                }
            }
        }
    }
}
