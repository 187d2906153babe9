//! Which nodes every path from the root must pass on its way to another, by Lengauer and Tarjan's
//! algorithm. On a reversed graph these are the post-dominators, and the frontiers say which
//! branches decide whether a block runs.

use crate::graph::Graph;

const NONE: u32 = u32::MAX;

pub struct Dominators {
    /// The nearest dominator of each node.
    parents: Vec<u32>,
    /// Each node's number in a walk of the dominator tree, and the first number past its subtree.
    spans: Vec<(u32, u32)>,
    /// Followed to its end, it gives the places where a node's paths meet paths that avoid it. A
    /// place that is found by way of another may be left out, which keeps ladders of `goto`s linear.
    pub frontiers: Graph,
}

impl Dominators {
    pub fn new(successors: &Graph, predecessors: &Graph, root: u32) -> Self {
        let count = successors.node_count();
        let (order, parents) = nearest_dominators(successors, predecessors, root);
        let mut sizes = vec![1; count];
        for &node in order[1..].iter().rev() {
            sizes[parents[node as usize] as usize] += sizes[node as usize];
        }
        let (mut spans, mut depths) = (vec![(NONE, NONE); count], vec![0_u32; count]);
        let mut next_free = vec![1; count];
        spans[root as usize] = (0, sizes[root as usize]);
        for node in order[1..].iter().map(|&node| node as usize) {
            let parent = parents[node] as usize;
            let first = next_free[parent];
            next_free[parent] += sizes[node];
            (spans[node], next_free[node]) = ((first, first + sizes[node]), first + 1);
            depths[node] = depths[parent] + 1;
        }

        let (mut latest, mut pairs, mut ways_in) = (vec![NONE; count], Vec::new(), Vec::new());
        for &meeting in &order[1..] {
            ways_in.clear();
            ways_in.extend(
                predecessors.from(meeting).iter().filter(|&&it| parents[it as usize] != NONE),
            );
            ways_in.sort_unstable_by_key(|&node: &u32| depths[node as usize]);
            for mut node in ways_in.iter().copied() {
                while node != parents[meeting as usize] {
                    let known = latest[node as usize];
                    if known == meeting || known != NONE && latest[known as usize] == meeting {
                        break;
                    }
                    latest[node as usize] = meeting;
                    pairs.push((node, meeting));
                    node = parents[node as usize];
                }
            }
        }
        Self { parents, spans, frontiers: Graph::new(count, pairs.iter().copied()) }
    }

    /// Whether the root leads to the node. The other questions are only about those that it does.
    pub fn includes(&self, node: u32) -> bool {
        self.parents[node as usize] != NONE
    }

    /// The nearest dominator; the root is its own.
    pub fn parent(&self, node: u32) -> u32 {
        self.parents[node as usize]
    }

    /// The numbers that a walk of the tree gives the node and all that it dominates.
    pub fn span(&self, node: u32) -> (u32, u32) {
        self.spans[node as usize]
    }

    pub fn dominates(&self, upper: u32, lower: u32) -> bool {
        let (first, end) = self.span(upper);
        (first..end).contains(&self.span(lower).0)
    }
}

/// The nodes in the order of a depth-first search, and each node's nearest dominator.
fn nearest_dominators(successors: &Graph, predecessors: &Graph, root: u32) -> (Vec<u32>, Vec<u32>) {
    // Until the end, a node is named by its place in `order`.
    let mut numbers = vec![NONE; successors.node_count()];
    let (mut order, mut found_from) = (Vec::new(), Vec::new());
    let enter = |node: u32, from: u32| {
        numbers[node as usize] = order.len() as u32;
        order.push(node);
        found_from.push(numbers[from as usize] as usize);
    };
    successors.search([root], enter, |_| {});
    let count = order.len();
    let mut forest = Forest {
        ancestors: vec![None; count],
        best: (0..count).collect(),
        semi: (0..count).collect(),
        path: Vec::new(),
    };
    let mut nearest = vec![0; count];
    // Linked lists of the nodes that wait at their semidominator.
    let (mut first_waiting, mut next_waiting) = (vec![None; count], vec![None; count]);
    for node in (1..count).rev() {
        for &from in predecessors.from(order[node]) {
            if numbers[from as usize] != NONE {
                let best = forest.best_above(numbers[from as usize] as usize);
                forest.semi[node] = forest.semi[node].min(forest.semi[best]);
            }
        }
        next_waiting[node] = first_waiting[forest.semi[node]].replace(node);
        let parent = found_from[node];
        forest.ancestors[node] = Some(parent);
        for waiting in std::iter::successors(first_waiting[parent].take(), |&it| next_waiting[it]) {
            let best = forest.best_above(waiting);
            nearest[waiting] = if forest.semi[best] < forest.semi[waiting] { best } else { parent };
        }
    }
    let mut parents = vec![NONE; numbers.len()];
    for node in 0..count {
        if nearest[node] != forest.semi[node] {
            nearest[node] = nearest[nearest[node]];
        }
        parents[order[node] as usize] = order[nearest[node]];
    }
    (order, parents)
}

struct Forest {
    ancestors: Vec<Option<usize>>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<(usize, usize)>,
}

impl Forest {
    /// The node with the least semidominator on the way up from `node`. Shortens that way.
    fn best_above(&mut self, node: usize) -> usize {
        let mut lower = node;
        while let Some(upper) = self.ancestors[lower].filter(|&it| self.ancestors[it].is_some()) {
            self.path.push((lower, upper));
            lower = upper;
        }
        while let Some((lower, upper)) = self.path.pop() {
            if self.semi[self.best[upper]] < self.semi[self.best[lower]] {
                self.best[lower] = self.best[upper];
            }
            self.ancestors[lower] = self.ancestors[upper];
        }
        self.best[node]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds both results against their definitions, on seeded graphs of every shape.
    #[test]
    fn dominators_and_frontiers_follow_their_definitions() {
        let mut seed = 1_u32;
        let mut below = |bound: u32| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 16) % bound
        };
        for _ in 0..2000 {
            let count = 2 + below(10);
            let edges: Vec<_> =
                (0..below(22)).map(|_| (below(count), 1 + below(count - 1))).collect();
            let graph = Graph::new(count as usize, edges.iter().copied());
            let found = Dominators::new(&graph, &graph.reversed(), 0);
            let nodes: Vec<_> = (0..count).filter(|&node| found.includes(node)).collect();
            let mut frontiers = Vec::new();
            for &upper in &nodes {
                let mut is_reached = vec![false; count as usize];
                is_reached[upper as usize] = true;
                graph.mark_from(0, &mut is_reached);
                let dominates = |lower: u32| lower == upper || !is_reached[lower as usize];
                assert!(nodes.iter().all(|&it| found.dominates(upper, it) == dominates(it)));
                let leaving = edges.iter().filter(|&&(from, to)| {
                    found.includes(from) && dominates(from) && (to == upper || !dominates(to))
                });
                frontiers.extend(leaving.map(|&(_, to)| (upper, to)));
            }
            let frontiers = Graph::new(count as usize, frontiers.iter().copied());
            let closure = |graph: &Graph, node| {
                let mut marks = vec![false; count as usize];
                graph.from(node).iter().for_each(|&next| graph.mark_from(next, &mut marks));
                marks
            };
            for &node in &nodes {
                assert_eq!(closure(&found.frontiers, node), closure(&frontiers, node), "{edges:?}");
            }
        }
    }
}
