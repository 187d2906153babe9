//! Directed graphs over dense numbers, in two flat arrays.

/// For each node a list of others, in the order in which the edges were given.
#[derive(Clone, Debug)]
pub struct Graph {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    pub fn new(count: usize, edges: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // Counted two places on, so that filling leaves each start in its own place.
        let mut starts = vec![0_u32; count + 2];
        edges.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut targets = vec![0; starts[count + 1] as usize];
        for (from, to) in edges {
            let next = &mut starts[from as usize + 1];
            targets[*next as usize] = to;
            *next += 1;
        }
        starts.pop();
        Self { starts, targets }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where the edges from a node lead.
    #[inline]
    pub fn from(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let nodes = 0..self.node_count() as u32;
        nodes.flat_map(|from| self.from(from).iter().map(move |&to| (from, to)))
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.node_count(), self.edges().map(|(from, to)| (to, from)))
    }

    /// Marks `root` and all that it leads to, without passing through what is marked already.
    pub fn mark_from(&self, root: u32, marks: &mut [bool]) {
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut marks[node as usize], true) {
                pending.extend(self.from(node));
            }
        }
    }

    /// Searches depth first. `enter` gets each node with the one that it was found from.
    pub fn search(
        &self,
        roots: impl IntoIterator<Item = u32>,
        mut enter: impl FnMut(u32, u32),
        mut leave: impl FnMut(u32),
    ) {
        let (mut is_seen, mut path) = (vec![false; self.node_count()], Vec::new());
        for root in roots {
            let mut found = (!is_seen[root as usize]).then_some((root, root));
            loop {
                if let Some((node, from)) = found {
                    is_seen[node as usize] = true;
                    enter(node, from);
                    path.push((node, self.from(node).iter()));
                }
                let Some((node, rest)) = path.last_mut() else { break };
                found = rest.find(|&&next| !is_seen[next as usize]).map(|&next| (next, *node));
                if found.is_none() {
                    leave(*node);
                    path.pop();
                }
            }
        }
    }

    /// What the roots lead to, each node after those that it leads to, except round a loop.
    pub fn postorder(&self, roots: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut order = Vec::with_capacity(self.node_count());
        self.search(roots, |_, _| {}, |node| order.push(node));
        order
    }

    pub fn reverse_postorder(&self, root: u32) -> Vec<u32> {
        let mut order = self.postorder([root]);
        order.reverse();
        order
    }
}
