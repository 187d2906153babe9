//! Code that can never run. What a macro, a named constant or a `sizeof` rules out may run in
//! another configuration, and is left alone.

use rcfe_analysis::Cfg;
use rcfe_analysis::cfg::{BlockId, Element, End};
use rcfe_ast::visit::Node;
use rcfe_ast::{
    BinaryOperator, DeclId, DeclKind, Expr, ExprKind, Qualifiers, Stmt, StmtKind, UnaryOperator,
};
use rcfe_base::{Location, Message, Span, messages};

use super::fallthrough::{NEVER_FALLS, as_fallthrough};
use super::whole_condition;
use crate::Unit;
use crate::c::conversion::is_truth_macro;

messages! {
    NEVER_RUNS: Off("unreachable-code") "this code can never run";
    DEAD_BREAK: Off("unreachable-code-break") "this `break` can never run";
    DEAD_RETURN: Off("unreachable-code-return") "this `return` can never run";
    DEAD_STEP: Off("unreachable-code-loop-increment") "this step can never run, so the loop runs at most once";
}

pub(crate) static MESSAGES: &[&Message] = &[&NEVER_RUNS, &DEAD_BREAK, &DEAD_RETURN, &DEAD_STEP];

pub(super) fn check<'a>(unit: Unit<'_, 'a>, cfg: &Cfg<'a>) {
    if cfg.ids().all(|block| block <= Cfg::CLOSE || cfg.is_reachable(block)) {
        return;
    }
    let possible = cfg.graph_of(|edge| edge.is_live || may_differ(unit, cfg[edge.from].end));
    let (predecessors, mut is_covered) = (cfg.live.reversed(), vec![false; cfg.blocks.len()]);
    possible.mark_from(Cfg::ENTRY, &mut is_covered);
    let mut ruled_out_by = vec![None; cfg.blocks.len()];
    for edge in cfg.ids().flat_map(|block| cfg.edges(block)).filter(|edge| !edge.is_live) {
        if let End::Branch { condition, .. } = cfg[edge.from].end {
            ruled_out_by[edge.to as usize] = condition;
        }
    }
    // One warning covers all that follows from its place, so the places that nothing leads to come first.
    let (starts, others): (Vec<_>, Vec<_>) =
        cfg.ids().partition(|&it| predecessors.from(it).is_empty());
    let is_preamble = find_preambles(cfg, &is_covered);
    for block in starts.into_iter().chain(others).filter(|&it| !is_preamble[it as usize]) {
        let Some((span, at)) = first_code(unit, cfg, block).filter(|_| !is_covered[block as usize])
        else {
            continue;
        };
        if let Some((message, span, at)) =
            verdict(unit, cfg, block, span, at).filter(|_| !span.first.is_in_macro())
        {
            unit.warn_at(message, at, |message| match ruled_out_by[block as usize] {
                Some(condition) => {
                    message.at(span).also(condition.span, "this always goes the other way")
                }
                None => message.at(span),
            });
        }
        possible.mark_from(block, &mut is_covered);
    }
}

/// The operands of `&&` and `||` that lead to dead statements. In `if (0 && ready) run();` the
/// statement is the one to name.
fn find_preambles(cfg: &Cfg<'_>, is_covered: &[bool]) -> Vec<bool> {
    let is_operand = |block: usize| {
        matches!(cfg.blocks[block].end, End::Branch { .. })
            && matches!(
                cfg.blocks[block - 1].end,
                End::Branch { owner: Node::Expr(Expr { kind: ExprKind::Binary { .. }, .. }), .. }
            )
    };
    let mut is_preamble = vec![false; cfg.blocks.len()];
    for block in (1..cfg.blocks.len()).rev().filter(|&it| is_operand(it)) {
        let mut next = cfg.live.from(block as BlockId).iter().map(|&it| it as usize);
        is_preamble[block] =
            next.any(|it| it > block && !is_covered[it] && (is_preamble[it] || !is_operand(it)));
    }
    is_preamble
}

/// The first thing that a block does, and its place.
fn first_code<'a>(unit: Unit<'_, 'a>, cfg: &Cfg<'a>, block: BlockId) -> Option<(Span, Location)> {
    let is_comma = |it: &&Element<'a>| {
        matches!(
            it,
            Element::Expr(Expr {
                kind: ExprKind::Binary { operator: BinaryOperator::Comma, .. },
                ..
            })
        )
    };
    let span = match (cfg.elements_of(block).iter().find(|it| !is_comma(it)), cfg[block].end) {
        (Some(Element::Expr(expr)), _) => return Some((expr.span, expr.location())),
        (Some(Element::Decl(decl)), _) => unit.decls[*decl].span,
        (Some(&Element::Stmt(stmt)), _)
        | (None, End::Jump(stmt) | End::Branch { owner: Node::Stmt(stmt), .. }) => stmt.span,
        _ => return None,
    };
    Some((span, span.first))
}

/// The warning for a dead block that starts at `span`, unless it only says that it is dead.
fn verdict<'a>(
    unit: Unit<'_, 'a>,
    cfg: &Cfg<'a>,
    block: BlockId,
    span: Span,
    at: Location,
) -> Option<(&'static Message, Span, Location)> {
    let (elements, end) = (cfg.elements_of(block), cfg[block].end);
    let message = match (elements, end) {
        ([], End::Jump(Stmt { kind: StmtKind::Break, .. })) => &DEAD_BREAK,
        // The `while (0)` of a `do` that only groups statements.
        (
            [Element::Expr(first), ..],
            End::Branch {
                owner: Node::Stmt(Stmt { kind: StmtKind::Do { condition, .. }, .. }),
                ..
            },
        ) if std::ptr::eq(condition.without_casts(), *first)
            && unit.fold_integer(first).is_some() =>
        {
            return None;
        }
        ([Element::Expr(Expr { kind: ExprKind::DeclRef(callee), .. }), ..], End::NoReturn)
            if matches!(unit.name(*callee), "__builtin_unreachable" | "__builtin_assume") =>
        {
            return None;
        }
        ([first, ..], _)
            if as_fallthrough(first).is_some() && unit.is_enabled(&NEVER_FALLS, at) =>
        {
            return None;
        }
        ([.., Element::Stmt(last @ Stmt { kind: StmtKind::Return(_), .. })], _)
            if unit.sources.order(last.span.first, span.first).is_le() =>
        {
            &DEAD_RETURN
        }
        _ => match cfg[block].label {
            Some(Stmt { kind: StmtKind::For(it), .. }) => {
                return it.step.as_ref().map(|it| (&DEAD_STEP, it.span, it.span.first));
            }
            _ => &NEVER_RUNS,
        },
    };
    Some((message, span, at))
}

/// Whether a branch that is fixed here may go the other way in another configuration.
fn may_differ<'a>(unit: Unit<'_, 'a>, end: End<'a>) -> bool {
    let End::Branch { owner, condition: Some(last) } = end else {
        return matches!(end, End::Switch { .. });
    };
    let Some(condition) = whole_condition(owner) else { return false };
    match owner {
        Node::Expr(logical @ Expr { kind: ExprKind::Binary { .. }, .. }) => {
            is_configuration(unit, logical)
        }
        // A loop's lone condition says what sort of loop it is.
        Node::Stmt(Stmt {
            kind: StmtKind::While { .. } | StmtKind::Do { .. } | StmtKind::For(_),
            ..
        }) if std::ptr::eq(condition.without_parens(), last.without_parens()) => false,
        _ => is_configuration(unit, condition),
    }
}

/// How many operands of a condition are searched. A longer one is machine-made, and counts as configured.
const MOST_OPERANDS: usize = 256;

fn is_configuration<'a>(unit: Unit<'_, 'a>, condition: &'a Expr<'a>) -> bool {
    use BinaryOperator::{LogicalAnd, LogicalOr};
    // Each with whether a number there counts, and whether it has parentheses of its own.
    let mut pending = vec![(condition, true, false)];
    for _ in 0..MOST_OPERANDS {
        let Some((expr, counts, is_wrapped)) = pending.pop() else { return false };
        match &expr.kind {
            ExprKind::ImplicitCast { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::Unary {
                operator: UnaryOperator::LogicalNot | UnaryOperator::Minus,
                operand,
            } => {
                pending.push((operand, counts, is_wrapped));
            }
            ExprKind::Constant { operand, .. } => pending.push((operand, counts, is_wrapped)),
            ExprKind::Paren(inner) => {
                pending.push((inner, counts, is_wrapped || !expr.span.first.is_in_macro()))
            }
            ExprKind::Binary { operator, left, right, .. } => {
                let counts = counts
                    && (operator.is_comparison() || matches!(operator, LogicalAnd | LogicalOr));
                pending.extend([(&**left, counts, false), (right, counts, false)]);
            }
            ExprKind::IntegerLiteral(_) | ExprKind::BoolLiteral(_) => {
                let at = expr.span.first;
                if counts && (is_wrapped || at.is_in_macro() && !is_truth_macro(unit, at)) {
                    return true;
                }
            }
            ExprKind::DeclRef(decl) => match unit.decls[*decl].kind {
                DeclKind::Enumerator { initializer, .. } => {
                    pending.extend(initializer.map(|it| (it, true, false)))
                }
                _ if is_setting(unit, *decl) => return true,
                _ => {}
            },
            ExprKind::TypeQuery { .. } => return true,
            _ => {}
        }
    }
    true
}

/// A variable that can fix a condition is one that was declared to.
fn is_setting(unit: Unit<'_, '_>, decl: DeclId) -> bool {
    let decl = &unit.decls[decl];
    matches!(decl.kind, DeclKind::Variable(it) | DeclKind::Parameter(it)
        if it.has_static_storage || unit.types.qualifiers(decl.ty).contains(Qualifiers::CONST))
}
