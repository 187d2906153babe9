//! The control-flow graph of a function.
//!
//! A block holds what it evaluates in order: each expression after its operands, without
//! parentheses and without what is never evaluated. `&&`, `||` and `?:` end blocks as statements
//! do. An edge that a constant condition rules out stays in the graph, marked as not live.

mod builder;
mod condition;
mod expression;
mod statement;

use std::cell::RefCell;
use std::ops::{Index, Range};
use std::rc::Rc;

use rcfe_ast::visit::Node;
use rcfe_ast::{DeclId, DeclKind, Expr, ExprKind, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::condition::{
    Tautology, TautologyKind, holds, is_noreturn_attribute, is_same_object, mirrored,
};
use crate::View;
use crate::graph::Graph;

/// A block's place in [`Cfg::blocks`].
pub type BlockId = u32;

/// One thing that a block does.
#[derive(Clone, Copy, Debug)]
pub enum Element<'a> {
    /// An operation, whose operands have been evaluated.
    Expr(&'a Expr<'a>),
    /// A declaration is reached, and its initializer has been evaluated.
    Decl(DeclId),
    /// A `return`, an `asm`, an OpenMP directive or a `fallthrough`.
    Stmt(&'a Stmt<'a>),
}

/// How control leaves a block.
#[derive(Clone, Copy, Debug)]
pub enum End<'a> {
    /// By running on, or by the `return` that is its last element.
    Next,
    /// By a `goto`, `break`, `continue`, `asm goto`, `__try` or `__leave`.
    Jump(&'a Stmt<'a>),
    /// By the first edge if the condition holds, and else by the second.
    Branch {
        /// The operand that is tested last; `None` in `for (;;)`.
        condition: Option<&'a Expr<'a>>,
        /// The statement or operator that branches.
        owner: Node<'a>,
    },
    /// By an edge for each `case`, and a last one for all other values.
    Switch { condition: &'a Expr<'a>, stmt: &'a Stmt<'a> },
    /// Not at all: its last element is a call that doesn't return.
    NoReturn,
}

impl<'a> End<'a> {
    /// The expression that chooses the way out.
    pub fn condition(self) -> Option<&'a Expr<'a>> {
        match self {
            Self::Branch { condition, .. } => condition,
            Self::Switch { condition, .. } => Some(condition),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: BlockId,
    pub to: BlockId,
    /// False if a constant rules it out, or if it is for the values that a `switch` over all the
    /// constants of an enumeration doesn't name.
    pub is_live: bool,
}

#[derive(Clone, Debug)]
pub struct Block<'a> {
    /// The `case`, `default` or label that it starts at, or the `for` whose step it starts.
    pub label: Option<&'a Stmt<'a>>,
    pub end: End<'a>,
    /// Its part of [`Cfg::elements`].
    pub elements: Range<u32>,
    edges: Range<u32>,
}

#[derive(Debug)]
pub struct Cfg<'a> {
    /// After the three fixed ones, in the order of the source.
    pub blocks: Vec<Block<'a>>,
    pub elements: Vec<Element<'a>>,
    edges: Vec<Edge>,
    /// The live edges.
    pub live: Graph,
    is_reachable: Vec<bool>,
}

impl<'a> Cfg<'a> {
    pub const ENTRY: BlockId = 0;
    /// Where every `return` leads.
    pub const EXIT: BlockId = 1;
    /// The closing brace, which leads to the exit.
    pub const CLOSE: BlockId = 2;

    /// The graph of a function's or block literal's body, or of a variable's initializer.
    pub fn of(view: &View<'_, 'a>, decl: DeclId) -> Self {
        let root = match view.decls[decl].kind {
            DeclKind::Function(function) => function.body.map(Node::from),
            DeclKind::Block(block) => Some(block.body.into()),
            DeclKind::Variable(variable) => variable.initializer.map(Node::from),
            _ => None,
        };
        builder::build(view, root)
    }

    pub fn ids(&self) -> Range<BlockId> {
        0..self.blocks.len() as BlockId
    }

    pub fn elements_of(&self, block: BlockId) -> &[Element<'a>] {
        let Range { start, end } = self[block].elements;
        &self.elements[start as usize..end as usize]
    }

    /// A block's elements, each with its index in [`Cfg::elements`].
    pub fn numbered(&self, block: BlockId) -> impl Iterator<Item = (u32, Element<'a>)> {
        self[block].elements.clone().zip(self.elements_of(block).iter().copied())
    }

    /// All the edges from a block, live or not.
    pub fn edges(&self, block: BlockId) -> &[Edge] {
        let Range { start, end } = self[block].edges;
        &self.edges[start as usize..end as usize]
    }

    /// The graph of the edges that pass a test.
    pub fn graph_of(&self, is_wanted: impl Fn(&Edge) -> bool) -> Graph {
        let wanted = self.edges.iter().filter(|edge| is_wanted(edge));
        Graph::new(self.blocks.len(), wanted.map(|edge| (edge.from, edge.to)))
    }

    /// Whether live edges lead to the block from the entry.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.is_reachable[block as usize]
    }

    /// Whether control can run past the last statement.
    pub fn falls_off_end(&self) -> bool {
        self.is_reachable(Self::CLOSE)
    }

    /// The expressions of the reachable blocks.
    pub fn reachable_expressions(&self) -> impl Iterator<Item = &'a Expr<'a>> {
        let blocks = self.ids().filter(|&block| self.is_reachable(block));
        blocks.flat_map(|block| self.elements_of(block)).filter_map(|element| match element {
            Element::Expr(expr) => Some(*expr),
            _ => None,
        })
    }
}

impl<'a> Index<BlockId> for Cfg<'a> {
    type Output = Block<'a>;

    fn index(&self, block: BlockId) -> &Block<'a> {
        &self.blocks[block as usize]
    }
}

/// The graphs that rules have asked for, so that each is built once.
#[derive(Default)]
pub struct Cfgs<'a>(RefCell<FxHashMap<DeclId, Rc<Cfg<'a>>>>);

impl<'a> Cfgs<'a> {
    pub fn of(&self, view: &View<'_, 'a>, decl: DeclId) -> Rc<Cfg<'a>> {
        self.0.borrow_mut().entry(decl).or_insert_with(|| Rc::new(Cfg::of(view, decl))).clone()
    }

    /// Frees the graphs, once no rule will ask for them again.
    pub fn clear(&mut self) {
        self.0.get_mut().clear();
    }

    /// For each of the `asked` expressions, whether it can run: in `decl` itself, or in a block
    /// literal that `decl` reaches.
    pub fn can_run(&self, view: &View<'_, 'a>, decl: DeclId, asked: &[&'a Expr<'a>]) -> Vec<bool> {
        let key = |expr: &&'a Expr<'a>| std::ptr::from_ref(expr.without_parens());
        let mut unseen: FxHashSet<_> = asked.iter().map(key).collect();
        let mut pending = vec![decl];
        while let Some(decl) = pending.pop() {
            for expr in self.of(view, decl).reachable_expressions() {
                unseen.remove(&std::ptr::from_ref(expr));
                if let ExprKind::Block(block) = expr.kind {
                    pending.push(block);
                }
            }
        }
        asked.iter().map(|expr| !unseen.contains(&key(expr))).collect()
    }
}
