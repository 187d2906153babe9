//! A visitor with default walks.
//!
//! The walk keeps its own stack, so a tree of any depth is safe on any thread. A visitor therefore
//! never recurses: it is told when a node is entered and when it is left.

mod children;
mod names;
mod operands;

pub use operands::Operands;

use crate::{Attribute, Decl, DeclId, Decls, Expr, Stmt, StmtKind, Tree, Types};

/// Any node of the tree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Node<'a> {
    /// A declaration.
    Decl(DeclId),
    /// A statement other than an expression statement, which is just its expression.
    Stmt(&'a Stmt<'a>),
    /// An expression.
    Expr(&'a Expr<'a>),
    /// An attribute of a declaration or a statement.
    Attribute(&'a Attribute<'a>),
}

impl From<DeclId> for Node<'_> {
    fn from(decl: DeclId) -> Self {
        Self::Decl(decl)
    }
}

impl<'a> From<&'a Stmt<'a>> for Node<'a> {
    #[inline]
    fn from(stmt: &'a Stmt<'a>) -> Self {
        match &stmt.kind {
            StmtKind::Expr(expr) => Self::Expr(expr),
            _ => Self::Stmt(stmt),
        }
    }
}

impl<'a> From<&'a Expr<'a>> for Node<'a> {
    #[inline]
    fn from(expr: &'a Expr<'a>) -> Self {
        Self::Expr(expr)
    }
}

/// Where a walk goes after it has entered a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Visit the node's children, then leave it.
    Descend,
    /// Go on to the next node. This one is not left.
    Skip,
    /// End the walk. The nodes that are open are not left.
    Stop,
}

/// The callbacks of a walk. Each does nothing by default, and the walk goes everywhere.
///
/// Children come in clang's order, after the expressions inside the node's written types and
/// designators, such as the `N` of `int a[N]`. Each is visited once: an initializer of a range of elements is
/// not repeated, and an [`OpaqueValue`](crate::ExprKind::OpaqueValue) has no children.
#[expect(unused_variables, reason = "the names document the defaults")]
pub trait Visitor<'a> {
    /// Called before a declaration's children.
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        Flow::Descend
    }

    /// Called before a statement's children. An expression statement is only an expression.
    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        Flow::Descend
    }

    /// Called before an expression's operands.
    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        Flow::Descend
    }

    /// Called before the expressions among an attribute's arguments.
    fn enter_attribute(&mut self, attribute: &'a Attribute<'a>) -> Flow {
        Flow::Descend
    }

    /// Called after the children of a node that was entered with [`Flow::Descend`].
    fn leave(&mut self, node: Node<'a>) {}
}

/// Walks parts of one unit. Reusing one saves allocating its stack.
#[derive(Default)]
#[doc(hidden)]
pub struct Walker<'a> {
    /// Each node with whether it has been entered.
    stack: Vec<(Node<'a>, bool)>,
}

impl<'a> Walker<'a> {
    /// Visits `root` and all below it. Returns false if the visitor stopped the walk.
    pub fn walk<V: Visitor<'a> + ?Sized>(
        &mut self,
        decls: &Decls<'a>,
        types: &Types<'a>,
        root: Node<'a>,
        visitor: &mut V,
    ) -> bool {
        self.walk_parts(decls, root, visitor, |node, stack| {
            node.for_each_part(decls, types, |part| stack.push((part, false)));
        })
    }

    /// As [`Self::walk`], with `push_parts` saying what lies below a node.
    #[inline]
    fn walk_parts<V: Visitor<'a> + ?Sized>(
        &mut self,
        decls: &Decls<'a>,
        root: Node<'a>,
        visitor: &mut V,
        push_parts: impl Fn(Node<'a>, &mut Vec<(Node<'a>, bool)>),
    ) -> bool {
        let stack = &mut self.stack;
        stack.clear();
        stack.push((root, false));
        while let Some((node, is_entered)) = stack.pop() {
            if is_entered {
                visitor.leave(node);
                continue;
            }
            let flow = match node {
                Node::Decl(id) => visitor.enter_decl(id, &decls[id]),
                Node::Stmt(stmt) => visitor.enter_stmt(stmt),
                Node::Expr(expr) => visitor.enter_expr(expr),
                Node::Attribute(attribute) => visitor.enter_attribute(attribute),
            };
            match flow {
                Flow::Descend => stack.push((node, true)),
                Flow::Skip => continue,
                Flow::Stop => return false,
            }
            let first = stack.len();
            push_parts(node, stack);
            stack[first..].reverse();
        }
        true
    }
}

impl<'a> Tree<'a> {
    /// Visits every file-scope declaration, and all below it, in source order.
    pub fn walk<V: Visitor<'a> + ?Sized>(&self, visitor: &mut V) {
        let mut walker = Walker::default();
        for &decl in &self.top_level {
            if !walker.walk(&self.decls, &self.types, decl.into(), visitor) {
                break;
            }
        }
    }

    /// Visits `root` and all below it.
    pub fn walk_from<V: Visitor<'a> + ?Sized>(&self, root: Node<'a>, visitor: &mut V) {
        Walker::default().walk(&self.decls, &self.types, root, visitor);
    }
}
