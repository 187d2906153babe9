//! Which branches decide whether a block runs.

use rcfe_ast::visit::Node;
use rcfe_ast::{Stmt, StmtKind};

use super::geometry::Geometry;
use crate::View;
use crate::cfg::{Cfg, End};
use crate::dominators::Dominators;
use crate::graph::Graph;

/// The live edges, less those that a test of the local size rules out.
pub(super) fn paths<'a>(view: &View<'_, 'a>, cfg: &Cfg<'a>, geometry: Geometry) -> Graph {
    let mut edges = Vec::new();
    for block in cfg.ids() {
        let truth = match cfg[block].end {
            // A variable that starts as the size may be counted down by its loop.
            End::Branch {
                owner: Node::Stmt(Stmt { kind: StmtKind::If(_), .. }) | Node::Expr(_),
                condition: Some(it),
            } => geometry.decide(view, it.without_parens()),
            _ => None,
        };
        let ways = cfg.edges(block).iter().enumerate();
        let open =
            ways.filter(|&(way, edge)| edge.is_live && truth.is_none_or(|it| it == (way == 0)));
        edges.extend(open.map(|(_, edge)| (block, edge.to)));
    }
    Graph::new(cfg.blocks.len(), edges.iter().copied())
}

/// For each block, branches that decide whether it runs; the rest decide whether those do.
///
/// A path that ends in a call that doesn't return is taken not to happen. An endless loop is taken
/// to end at its head, where each round's work-items meet again.
pub(super) fn deciding_branches(cfg: &Cfg<'_>, paths: &Graph, order: &[u32]) -> Graph {
    let count = cfg.blocks.len();
    let mut ranks = vec![usize::MAX; count];
    order.iter().enumerate().for_each(|(rank, &block)| ranks[block as usize] = rank);
    let mut edges: Vec<_> = paths.edges().filter(|it| ranks[it.0 as usize] != usize::MAX).collect();
    let backward =
        |edges: &[(u32, u32)]| Graph::new(count, edges.iter().map(|&(from, to)| (to, from)));
    let (ways_back, mut can_end) = (backward(&edges), vec![false; count]);
    ways_back.mark_from(Cfg::EXIT, &mut can_end);
    let closing = edges.iter().filter(|&&(from, to)| ranks[to as usize] <= ranks[from as usize]);
    let mut heads: Vec<_> =
        closing.map(|&(_, to)| to).filter(|&it| !can_end[it as usize]).collect();
    // The loops with a constant condition are the ones that keep the others from ending.
    heads.sort_by_key(|&it| (cfg.edges(it).iter().all(|edge| edge.is_live), !ranks[it as usize]));
    for head in heads {
        if !can_end[head as usize] {
            edges.push((head, Cfg::EXIT));
            ways_back.mark_from(head, &mut can_end);
        }
    }
    Dominators::new(&backward(&edges), &Graph::new(count, edges.iter().copied()), Cfg::EXIT)
        .frontiers
}
