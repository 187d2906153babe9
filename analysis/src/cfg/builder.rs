//! Lays a body out as blocks, front to back.
//!
//! A node is replaced on a stack by the steps that make it up, so no depth of tree is a danger.
//! Each construct makes the blocks that it may need, and those that stay empty are dropped last.

use rcfe_ast::visit::Node;
use rcfe_ast::{Case, DeclId, Expr, Stmt};
use rustc_hash::FxHashMap;

use super::{Block, BlockId, Cfg, Edge, Element, End};
use crate::View;
use crate::graph::Graph;

/// Where the jumps inside a statement lead.
#[derive(Clone, Copy, Default)]
pub(super) struct Targets {
    pub on_break: Option<BlockId>,
    pub on_continue: Option<BlockId>,
    pub on_leave: Option<BlockId>,
}

/// A condition, and where control goes if it holds and if it doesn't.
#[derive(Clone, Copy)]
pub(super) struct Test<'a> {
    pub condition: &'a Expr<'a>,
    pub owner: Node<'a>,
    /// The `&&` or `||` whose right operand it is.
    pub completes: Option<&'a Expr<'a>>,
    pub ways: [BlockId; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Run(Node<'a>),
    Emit(Element<'a>),
    /// Evaluates a condition and branches on it.
    Test(Test<'a>),
    /// Branches on a condition that has been evaluated.
    Branch(Test<'a>),
    /// Runs on into a block, and fills that next.
    Enter(BlockId),
    Leave(End<'a>, Option<BlockId>),
    Retarget(Targets),
    OpenSwitch(End<'a>, BlockId),
    CloseSwitch,
    /// Ends an `asm goto`.
    JumpToLabels(&'a Stmt<'a>),
}

pub(super) struct Switch<'a> {
    pub dispatch: BlockId,
    pub cases: Vec<(&'a Case<'a>, BlockId)>,
    /// The `default` label, or else the end.
    pub otherwise: BlockId,
}

pub(super) struct Builder<'v, 'a> {
    pub view: &'v View<'v, 'a>,
    pub blocks: Vec<Block<'a>>,
    elements: Vec<Element<'a>>,
    edges: Vec<Edge>,
    /// The blocks in the order in which they were filled.
    filled: Vec<BlockId>,
    /// `None` after a jump.
    current: Option<BlockId>,
    /// The next one last.
    pub steps: Vec<Step<'a>>,
    pub targets: Targets,
    pub switches: Vec<Switch<'a>>,
    /// Under `None` is the block from which a computed `goto` reaches each label whose address is taken.
    labels: FxHashMap<Option<DeclId>, BlockId>,
}

pub(super) fn build<'a>(view: &View<'_, 'a>, root: Option<Node<'a>>) -> Cfg<'a> {
    let mut builder = Builder {
        view,
        blocks: Vec::with_capacity(32),
        elements: Vec::with_capacity(256),
        edges: Vec::with_capacity(32),
        filled: Vec::with_capacity(32),
        current: None,
        steps: Vec::with_capacity(32),
        targets: Targets::default(),
        switches: Vec::new(),
        labels: FxHashMap::default(),
    };
    let [entry, exit, close, first] = builder.new_blocks();
    builder.filled.extend([entry, exit, close]);
    builder.connect(entry, first, true);
    builder.connect(close, exit, true);
    builder.enter(first);
    builder.steps.extend(root.map(Step::Run));
    while let Some(step) = builder.steps.pop() {
        builder.take(step);
    }
    builder.leave(End::Next, Some(close));
    builder.finish()
}

impl<'a> Builder<'_, 'a> {
    #[inline]
    fn take(&mut self, step: Step<'a>) {
        match step {
            Step::Run(Node::Expr(expr)) => self.expression(expr),
            Step::Run(Node::Stmt(stmt)) => self.statement(stmt),
            Step::Run(Node::Decl(decl)) => self.declaration(decl),
            Step::Run(_) => {}
            Step::Emit(element) => self.emit(element),
            Step::Test(test) => self.test(test),
            Step::Branch(test) => self.branch(test),
            Step::Enter(block) => self.enter(block),
            Step::Leave(end, to) => self.leave(end, to),
            Step::Retarget(targets) => self.targets = targets,
            Step::OpenSwitch(end, otherwise) => {
                let dispatch = self.close(end);
                self.switches.push(Switch { dispatch, cases: Vec::new(), otherwise });
            }
            Step::CloseSwitch => self.close_switch(),
            Step::JumpToLabels(stmt) => self.jump_to_labels(stmt),
        }
    }

    /// Has the steps taken next, in their order.
    #[inline]
    pub(super) fn then<const N: usize>(&mut self, steps: [Step<'a>; N]) {
        self.steps.extend(steps.into_iter().rev());
    }

    /// Has the parts of a node run next.
    pub(super) fn then_parts(&mut self, node: Node<'a>) {
        let first = self.steps.len();
        node.for_each_part(self.view.decls, self.view.types, |it| self.steps.push(Step::Run(it)));
        self.steps[first..].reverse();
    }

    pub(super) fn new_blocks<const N: usize>(&mut self) -> [BlockId; N] {
        [(); N].map(|()| {
            self.blocks.push(Block { label: None, end: End::Next, elements: 0..0, edges: 0..0 });
            self.blocks.len() as BlockId - 1
        })
    }

    pub(super) fn block_of_label(&mut self, label: Option<DeclId>) -> BlockId {
        if let Some(&block) = self.labels.get(&label) {
            return block;
        }
        let [block] = self.new_blocks();
        self.labels.insert(label, block);
        self.filled.extend(label.is_none().then_some(block));
        block
    }

    pub(super) fn connect(&mut self, from: BlockId, to: BlockId, is_live: bool) {
        self.edges.push(Edge { from, to, is_live });
    }

    pub(super) fn enter(&mut self, block: BlockId) {
        self.leave(End::Next, Some(block));
        self.blocks[block as usize].elements.start = self.elements.len() as u32;
        self.filled.push(block);
        self.current = Some(block);
    }

    /// The block that is being filled. Code that follows a jump gets one that nothing leads to.
    #[inline]
    fn open(&mut self) -> BlockId {
        self.current.unwrap_or_else(|| {
            let [block] = self.new_blocks();
            self.enter(block);
            block
        })
    }

    #[inline]
    pub(super) fn emit(&mut self, element: Element<'a>) {
        self.open();
        self.elements.push(element);
    }

    /// Ends the current block, and returns it.
    pub(super) fn close(&mut self, end: End<'a>) -> BlockId {
        let id = self.open();
        let block = &mut self.blocks[id as usize];
        (block.end, block.elements.end) = (end, self.elements.len() as u32);
        self.current = None;
        id
    }

    pub(super) fn leave(&mut self, end: End<'a>, to: Option<BlockId>) {
        if self.current.is_some() || !matches!(end, End::Next) {
            let from = self.close(end);
            self.edges.extend(to.map(|to| Edge { from, to, is_live: true }));
        }
    }

    /// Numbers the blocks in source order, and leads the edges past those that do nothing.
    fn finish(mut self) -> Cfg<'a> {
        const DROPPED: BlockId = BlockId::MAX;
        let mut ways_out = vec![(0_u32, DROPPED); self.blocks.len()];
        for edge in &self.edges {
            let (count, to) = &mut ways_out[edge.from as usize];
            (*count, *to) = (*count + 1, edge.to);
        }
        let mut numbers = vec![DROPPED; self.blocks.len()];
        let (mut blocks, mut idle) = (Vec::with_capacity(self.filled.len()), Vec::new());
        for &id in &self.filled {
            let block = &self.blocks[id as usize];
            let is_plain = block.label.is_none() && matches!(block.end, End::Next);
            if id > Cfg::CLOSE
                && is_plain
                && block.elements.is_empty()
                && ways_out[id as usize].0 == 1
            {
                idle.push(id);
            } else {
                numbers[id as usize] = blocks.len() as BlockId;
                blocks.push(block.clone());
            }
        }
        self.edges.retain(|edge| numbers[edge.from as usize] != DROPPED);
        // An idle block leads to a later one, or else to the head of a loop, which needs a second pass.
        for &id in idle.iter().rev().chain(idle.iter().rev()) {
            numbers[id as usize] = numbers[ways_out[id as usize].1 as usize];
        }
        let mut edges = self.edges;
        // A label that an error removed is never filled.
        edges.retain_mut(|edge| {
            (edge.from, edge.to) = (numbers[edge.from as usize], numbers[edge.to as usize]);
            edge.to != DROPPED
        });
        edges.sort_by_key(|edge| edge.from);
        let mut start = 0;
        for own in edges.chunk_by(|first, second| first.from == second.from) {
            let end = start + own.len() as u32;
            blocks[own[0].from as usize].edges = start..end;
            start = end;
        }
        let live = edges.iter().filter(|edge| edge.is_live).map(|edge| (edge.from, edge.to));
        let live = Graph::new(blocks.len(), live);
        let mut is_reachable = vec![false; blocks.len()];
        live.mark_from(Cfg::ENTRY, &mut is_reachable);
        Cfg { blocks, elements: self.elements, edges, live, is_reachable }
    }
}
