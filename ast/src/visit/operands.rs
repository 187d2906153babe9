//! The expressions inside types and designators, which no node holds: the `N` of `int a[N]`.
//!
//! Types are interned, so sema can only list these. Each belongs to the innermost node that can
//! have a written type or a designator and whose span holds it, which is worked out when a walk
//! first asks.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ptr;

use rcfe_base::{Location, SourceMap, Span};
use rustc_hash::FxHashMap;

use super::{Node, Visitor, Walker};
use crate::{DeclId, Expr, ExprKind, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Decl(DeclId),
    /// By its address.
    Expr(usize),
}

impl Owner {
    fn of(node: Node<'_>) -> Option<Self> {
        use ExprKind::*;
        match node {
            Node::Decl(id) => Some(Self::Decl(id)),
            Node::Expr(expr) => matches!(
                expr.kind,
                Cast { .. }
                    | TypeQuery { .. }
                    | GenericSelection(_)
                    | CompoundLiteral { .. }
                    | InitList(_)
                    | VaArg(_)
                    | OffsetOf(_)
                    | TypesCompatible { .. }
                    | ConvertVector(_)
                    | AsType(_)
                    | BitCast(_)
                    | Recovery(_)
            )
            .then(|| Self::Expr(ptr::from_ref(expr).addr())),
            _ => None,
        }
    }
}

/// Each node's operands, in source order.
#[derive(Debug)]
#[doc(hidden)]
pub struct Operands<'a>(FxHashMap<Owner, Vec<&'a Expr<'a>>>);

impl<'a> Operands<'a> {
    pub fn new(tree: &Tree<'a>) -> Self {
        let mut sorted = tree.types.operands.clone();
        sorted.sort_by(|a, b| order(&tree.sources, a.span.first, b.span.first));
        // An attribute among the specifiers is read for each declarator.
        sorted.dedup_by(|a, b| ptr::eq(*a, *b));
        let unowned = (0..sorted.len()).collect();
        let mut search = Search { tree, sorted, unowned, owned: FxHashMap::default() };
        // Sema lists an operand after those inside it, so the inner ones find their owners first.
        let operands = tree.types.operands.iter().map(|&operand| Node::Expr(operand));
        let mut walker = Walker::default();
        for root in operands.chain(tree.top_level.iter().map(|&decl| decl.into())) {
            walker.walk(&tree.decls, &tree.types, root, &mut search);
        }
        // A declaration's span leaves out the attributes after its declarator.
        let mut ends: Vec<_> =
            tree.top_level.iter().map(|&it| (tree.decls[it].span.last, it)).collect();
        if !search.unowned.is_empty() {
            ends.sort_by(|a, b| order(&tree.sources, a.0, b.0));
        }
        for operand in search.unowned.iter().map(|&position| search.sorted[position]) {
            let count =
                ends.partition_point(|it| order(&tree.sources, it.0, operand.span.first).is_lt());
            if let Some(&(_, decl)) = ends[..count].last() {
                search.owned.entry(Owner::Decl(decl)).or_default().push(operand);
            }
        }
        Self(search.owned)
    }

    /// Visits each of `roots` and all below it, a node's operands before its children.
    pub fn walk<V: Visitor<'a> + ?Sized>(
        &self,
        tree: &Tree<'a>,
        roots: impl IntoIterator<Item = Node<'a>>,
        visitor: &mut V,
    ) {
        let parts = |node: Node<'a>, each: &mut dyn FnMut(Node<'a>)| {
            let Some(operands) = Owner::of(node).and_then(|owner| self.0.get(&owner)) else {
                return node.for_each_child(&tree.decls, &tree.types, each);
            };
            operands.iter().for_each(|&operand| each(operand.into()));
            // The children of `sizeof(int[n])` are among its operands.
            if !matches!(
                node,
                Node::Expr(Expr { kind: ExprKind::TypeQuery { operand: None, .. }, .. })
            ) {
                node.for_each_child(&tree.decls, &tree.types, each);
            }
        };
        let mut walker = Walker::default();
        for root in roots {
            let push = |node, stack: &mut Vec<_>| parts(node, &mut |it| stack.push((it, false)));
            if !walker.walk_parts(&tree.decls, root, visitor, push) {
                break;
            }
        }
    }
}

/// Within one file this is the order of the tokens, and far quicker than the order across files.
fn order(sources: &SourceMap<'_>, first: Location, second: Location) -> Ordering {
    let [one, other] = [first, second].map(|it| sources.expansion_span(it).first.raw());
    one.cmp(&other).then_with(|| sources.order(first, second))
}

struct Search<'t, 'a> {
    tree: &'t Tree<'a>,
    sorted: Vec<&'a Expr<'a>>,
    /// Positions in `sorted`.
    unowned: BTreeSet<usize>,
    owned: FxHashMap<Owner, Vec<&'a Expr<'a>>>,
}

impl<'a> Visitor<'a> for Search<'_, 'a> {
    fn leave(&mut self, node: Node<'a>) {
        let Some(owner) = Owner::of(node).filter(|_| !self.unowned.is_empty()) else { return };
        let Span { first, last, .. } = match node {
            Node::Decl(id) => self.tree.decls[id].span,
            Node::Expr(expr) => expr.span,
            _ => return,
        };
        let sources = &self.tree.sources;
        let file = |at| sources.file_offset(sources.expansion_span(at).first).map(|it| it.0);
        // An owner starts before its operands, so no node takes the operand that it is a part of.
        let start = self.sorted.partition_point(|it| order(sources, it.span.first, first).is_le());
        while let Some(&position) = self.unowned.range(start..).next()
            && let operand = self.sorted[position]
            && order(sources, operand.span.first, last).is_le()
            && (file(operand.span.first) == file(first) || file(operand.span.first) == file(last))
        {
            self.unowned.remove(&position);
            self.owned.entry(owner).or_default().push(operand);
        }
    }
}
