//! A variable that one expression changes and also changes or reads, in no fixed order (C23 6.5.1p2).
//!
//! Each node gathers the accesses of its operands. The smaller set always joins the larger one, so
//! that a long chain costs little more than its length.

use std::mem::{swap, take};

use rcfe_ast::visit::{Flow, Node, Visitor, Walker};
use rcfe_ast::{BinaryOperator, CastKind, DeclId, Expr, ExprKind, Stmt, UnaryOperator};
use rcfe_base::messages;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::Checker;

messages! {
    CHANGED_TWICE: Warning("unsequenced") "`{}` is changed twice in no fixed order, which is undefined";
    CHANGED_AND_READ: Warning("unsequenced") "`{}` is changed and read in no fixed order, which is undefined";
}

/// The variable that an assignment, `++` or `--` changes.
#[inline]
fn changed_variable(expr: &Expr<'_>) -> Option<DeclId> {
    use UnaryOperator::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
    let target: &Expr<'_> = match &expr.kind {
        ExprKind::Binary { operator: BinaryOperator::Assign, left, .. } => left,
        ExprKind::CompoundAssign(it) => it.left,
        ExprKind::Unary {
            operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement,
            operand,
        } => operand,
        _ => return None,
    };
    named(target)
}

#[inline]
fn named(expr: &Expr<'_>) -> Option<DeclId> {
    match expr.without_parens().kind {
        ExprKind::DeclRef(decl) => Some(decl),
        _ => None,
    }
}

impl<'a> Checker<'_, 'a> {
    /// For each assignment, `++` and `--`.
    #[inline]
    pub(crate) fn note_change(&mut self, expr: &'a Expr<'a>) {
        self.state.changed.extend(changed_variable(expr));
    }

    /// Runs after the walk of a full expression, which has noted its changes from `first` on.
    #[inline]
    pub(crate) fn check_order(&mut self, root: &'a Expr<'a>, first: usize) {
        let count = self.state.changed.len() - first;
        if count > 1 || count == 1 && changed_variable(root).is_none() {
            self.find_unordered(root, first);
        }
        self.state.changed.truncate(first);
    }

    #[inline(never)]
    fn find_unordered(&mut self, root: &'a Expr<'a>, first: usize) {
        let (unit, changed) = (self.unit, &mut self.state.changed[first..]);
        changed.sort_unstable();
        let mut mentions = Mentions { is_named: changed.iter().map(|_| false).collect(), changed };
        let mut walker = Walker::default();
        if walker.walk(unit.decls, unit.types, root.into(), &mut mentions) {
            return;
        }
        let mut search = Search { changed, open: Vec::new(), clashes: Vec::new() };
        walker.walk(unit.decls, unit.types, root.into(), &mut search);
        let mut reported = FxHashSet::default();
        for Clash { variable, change, other } in
            search.clashes.into_iter().filter(|it| reported.insert(it.variable))
        {
            let is_read =
                changed_variable(other).is_none() || matches!(other.kind, ExprKind::DeclRef(_));
            let (message, label) = if is_read {
                (&CHANGED_AND_READ, "read here")
            } else {
                (&CHANGED_TWICE, "and here")
            };
            self.warn_if_reachable(change, message, change.location(), |message| {
                let warning =
                    message.with(change.span, &[&unit.name(variable)]).label("changed here");
                warning.also(other.span, label).help("make the change in a statement of its own")
            });
        }
    }
}

/// Stops where one of the changed variables is named a second time. Most never are.
struct Mentions<'m> {
    changed: &'m [DeclId],
    is_named: smallvec::SmallVec<[bool; 16]>,
}

impl<'a> Visitor<'a> for Mentions<'_> {
    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        match expr.kind {
            ExprKind::DeclRef(decl) if let Ok(index) = self.changed.binary_search(&decl) => {
                if std::mem::replace(&mut self.is_named[index], true) {
                    Flow::Stop
                } else {
                    Flow::Skip
                }
            }
            ExprKind::Statement(_) => Flow::Skip,
            _ => Flow::Descend,
        }
    }
}

type Places<'a> = FxHashMap<DeclId, &'a Expr<'a>>;

#[derive(Default)]
struct Accesses<'a> {
    reads: Places<'a>,
    /// The changes that a sequence point has completed.
    done: Places<'a>,
    pending: Places<'a>,
}

fn gather<'a>(earlier: &mut Places<'a>, mut later: Places<'a>) {
    if earlier.len() < later.len() {
        swap(earlier, &mut later);
        earlier.extend(later);
    } else {
        later
            .into_iter()
            .for_each(|(variable, place)| _ = earlier.entry(variable).or_insert(place));
    }
}

impl<'a> Accesses<'a> {
    fn complete(&mut self) {
        gather(&mut self.done, take(&mut self.pending));
    }

    fn add(&mut self, later: Self) {
        gather(&mut self.reads, later.reads);
        gather(&mut self.done, later.done);
        gather(&mut self.pending, later.pending);
    }
}

struct Clash<'a> {
    variable: DeclId,
    change: &'a Expr<'a>,
    other: &'a Expr<'a>,
}

struct Search<'s, 'a> {
    changed: &'s [DeclId],
    /// Each open node, with how many of its operands are finished, and their accesses.
    open: Vec<(&'a Expr<'a>, usize, Accesses<'a>)>,
    clashes: Vec<Clash<'a>>,
}

impl<'a> Search<'_, 'a> {
    fn clash(&mut self, changes: &Places<'a>, others: &Places<'a>) {
        let (first, smaller) =
            (self.clashes.len(), if changes.len() < others.len() { changes } else { others });
        let found = smaller.keys().filter_map(|&it| {
            Some(Clash { variable: it, change: changes.get(&it)?, other: others.get(&it)? })
        });
        self.clashes.extend(found);
        self.clashes[first..].sort_unstable_by_key(|it| it.variable);
    }

    /// Adds a node's own access to those of its operands.
    fn finish(&mut self, expr: &'a Expr<'a>, accesses: &mut Accesses<'a>) {
        if let Some(variable) = changed_variable(expr) {
            let inner = accesses.pending.insert(variable, expr);
            self.clashes.extend(inner.map(|change| Clash { variable, change, other: expr }));
        }
        let read = match &expr.kind {
            ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand } => named(operand),
            ExprKind::Call(_) => return accesses.complete(),
            _ => None,
        };
        accesses
            .reads
            .extend(read.filter(|it| self.changed.binary_search(it).is_ok()).map(|it| (it, expr)));
    }
}

impl<'a> Visitor<'a> for Search<'_, 'a> {
    fn enter_stmt(&mut self, _: &'a Stmt<'a>) -> Flow {
        Flow::Skip
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        if matches!(expr.kind, ExprKind::TypeQuery { .. } | ExprKind::Block(_)) {
            self.open.last_mut().into_iter().for_each(|parent| parent.1 += 1);
            return Flow::Skip;
        }
        let mut accesses = Accesses::default();
        if let ExprKind::CompoundAssign(it) = &expr.kind {
            accesses.reads.extend(named(it.left).map(|variable| (variable, &*it.left)));
        }
        self.open.push((expr, 0, accesses));
        Flow::Descend
    }

    fn leave(&mut self, _: Node<'a>) {
        use BinaryOperator::{Comma, LogicalAnd, LogicalOr};
        let Some((expr, _, mut accesses)) = self.open.pop() else { return };
        self.finish(expr, &mut accesses);
        let Some((parent, finished, mut earlier)) = self.open.pop() else { return };
        match parent.kind {
            ExprKind::Binary { operator: Comma | LogicalAnd | LogicalOr, .. }
            | ExprKind::Conditional(_)
            | ExprKind::BinaryConditional { .. } => {
                if finished == 0 {
                    accesses.complete();
                }
            }
            // Only one of their operands is evaluated.
            ExprKind::GenericSelection(_) | ExprKind::Choose { .. } | ExprKind::PseudoObject(_) => {
                if !std::ptr::eq(parent.without_parens(), expr.without_parens()) {
                    accesses = Accesses::default();
                }
            }
            _ => {
                for changes in [&earlier.done, &earlier.pending] {
                    [&accesses.done, &accesses.pending, &accesses.reads]
                        .into_iter()
                        .for_each(|it| self.clash(changes, it));
                }
                [&accesses.done, &accesses.pending]
                    .into_iter()
                    .for_each(|it| self.clash(it, &earlier.reads));
            }
        }
        earlier.add(accesses);
        self.open.push((parent, finished + 1, earlier));
    }
}
