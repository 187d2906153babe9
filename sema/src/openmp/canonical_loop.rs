//! Canonical loop nests (OpenMP 5.1, 2.11.1): loops whose rounds can be counted beforehand.

use rcfe_ast::openmp::{ClauseKind, Directive, DirectiveKind};
use rcfe_ast::{
    BinaryOperator, DeclId, DeclKind, Expr, ExprKind, For, Stmt, StmtKind, UnaryOperator,
};
use rcfe_base::{Diagnostic, Span, messages};

use super::item::named;
use crate::Sema;

messages! {
    NO_LOOP: Error "`#pragma omp {}` must be followed by a `for` loop";
    TOO_FEW_LOOPS: Error "this directive covers {} nested `for` loops, but there are only {}";
    BAD_START: Error "an OpenMP loop must start by setting one variable, as in `i = 0` or `int i = 0`";
    BAD_TYPE: Error "the variable of an OpenMP loop must be an integer or a pointer, but this is `{}`";
    BAD_TEST: Error "an OpenMP loop must compare `{}` with a bound by `<`, `<=`, `>`, `>=` or `!=`";
    BAD_STEP: Error "an OpenMP loop must step `{}` by adding or subtracting an integer";
    WRONG_WAY: Error "this step moves `{}` away from the loop's bound";
    SHARED_VARIABLE: Error "`{}` is the loop's variable, so it can't be in a `{}` clause";
}

/// The statement inside wrappers that change nothing about a loop.
fn unwrapped<'t, 'a>(mut stmt: &'t Stmt<'a>) -> &'t Stmt<'a> {
    loop {
        stmt = match &stmt.kind {
            StmtKind::Compound([only]) => only,
            StmtKind::Captured(body) => body,
            StmtKind::Attributed(attributed) => attributed.body,
            StmtKind::OpenMp(Directive {
                kind: DirectiveKind::Tile | DirectiveKind::Unroll,
                body: Some(body),
                ..
            }) => body,
            _ => return stmt,
        };
    }
}

fn as_loop<'t, 'a>(stmt: &'t Stmt<'a>) -> Option<(Span, &'t For<'a>)> {
    match unwrapped(stmt) {
        Stmt { kind: StmtKind::For(parts), span, .. } => Some((*span, parts)),
        _ => None,
    }
}

/// The loop that `stmt` is, then each that is the only one directly inside the last.
pub(super) fn nest<'t, 'a>(
    stmt: Option<&'t Stmt<'a>>,
) -> impl Iterator<Item = (Span, &'t For<'a>)> {
    std::iter::successors(stmt.and_then(as_loop), |(_, outer)| match &unwrapped(outer.body).kind {
        StmtKind::Compound(items) => {
            let mut loops = items.iter().filter_map(as_loop);
            loops.next().filter(|_| loops.next().is_none())
        }
        _ => as_loop(outer.body),
    })
}

pub(super) fn loop_variable(parts: &For<'_>) -> Option<DeclId> {
    match &parts.init.as_ref()?.kind {
        StmtKind::Decl([variable]) => Some(*variable),
        StmtKind::Expr(start) => match &start.without_parens().kind {
            ExprKind::Binary { operator: BinaryOperator::Assign, left, .. } => named(left),
            _ => None,
        },
        _ => None,
    }
}

/// Whether the test wants the variable to grow; `Some(None)` for `!=`, which takes either way.
fn direction(test: &Expr<'_>, variable: DeclId) -> Option<Option<bool>> {
    let ExprKind::Binary { operator, left, right, .. } = &test.without_implicit().kind else {
        return None;
    };
    let is_left = named(left) == Some(variable);
    if !is_left && named(right) != Some(variable) {
        return None;
    }
    match operator {
        BinaryOperator::Less | BinaryOperator::LessEqual => Some(Some(is_left)),
        BinaryOperator::Greater | BinaryOperator::GreaterEqual => Some(Some(!is_left)),
        BinaryOperator::NotEqual => Some(None),
        _ => None,
    }
}

/// Whether the step adds, and the amount unless it is `++` or `--`.
fn stride<'t, 'a>(step: &'t Expr<'a>, variable: DeclId) -> Option<(bool, Option<&'t Expr<'a>>)> {
    use {BinaryOperator::*, UnaryOperator::*};
    let is_variable = |expr: &Expr<'a>| named(expr) == Some(variable);
    let (operator, amount) = match &step.without_implicit().kind {
        ExprKind::Unary { operator, operand } if is_variable(operand) => match operator {
            PreIncrement | PostIncrement => (Add, None),
            PreDecrement | PostDecrement => (Subtract, None),
            _ => return None,
        },
        ExprKind::CompoundAssign(it) if is_variable(it.left) => (it.operator, Some(&*it.right)),
        ExprKind::Binary { operator: Assign, left, right, .. } if is_variable(left) => {
            match &right.without_implicit().kind {
                ExprKind::Binary { operator, left, right, .. } if is_variable(left) => {
                    (*operator, Some(&**right))
                }
                ExprKind::Binary { operator: Add, left, right, .. } if is_variable(right) => {
                    (Add, Some(&**left))
                }
                _ => return None,
            }
        }
        _ => return None,
    };
    matches!(operator, Add | Subtract).then_some((operator == Add, amount))
}

impl<'a> Sema<'_, 'a> {
    /// Checks the loops that the directive covers, and returns how many those are.
    pub(super) fn check_loop_nest(&self, directive: &Directive<'a>, body: &Stmt<'a>) -> usize {
        let counts =
            [ClauseKind::Collapse, ClauseKind::Ordered].map(|it| self.clause_count(directive, it));
        let tiled = directive.clause(ClauseKind::Sizes).map_or(1, |sizes| sizes.items.len());
        let depth = counts
            .into_iter()
            .flatten()
            .max()
            .map_or(tiled, |count| count.try_into().unwrap_or(usize::MAX));
        let (mut found, mut inner) = (0, body);
        for (span, parts) in nest(Some(body)).take(depth) {
            if let Err(diagnostic) = self.check_loop(directive, span, parts) {
                self.report(*diagnostic);
            }
            (found, inner) = (found + 1, &*parts.body);
        }
        // Tiling makes more loops than are written.
        let is_tiled =
            matches!(body.kind, StmtKind::OpenMp(Directive { kind: DirectiveKind::Tile, .. }));
        let at = unwrapped(inner).span.first;
        match found {
            0 => self.report(NO_LOOP.with(at, &[&directive.kind.spelling()])),
            _ if found < depth && !is_tiled => {
                self.report(TOO_FEW_LOOPS.with(at, &[&depth, &found]))
            }
            _ => {}
        }
        found
    }

    fn check_loop(
        &self,
        directive: &Directive<'a>,
        span: Span,
        parts: &For<'a>,
    ) -> Result<(), Box<Diagnostic>> {
        let start = parts.init.as_ref().map_or(span.first.into(), |init| init.span);
        let is_set = |&variable: &DeclId| match (self.decls[variable].kind, &parts.init) {
            (DeclKind::Variable(it), Some(Stmt { kind: StmtKind::Decl(_), .. })) => {
                it.initializer.is_some()
            }
            (kind, _) => matches!(kind, DeclKind::Variable(_) | DeclKind::Parameter(_)),
        };
        let variable = loop_variable(parts).filter(is_set).ok_or_else(|| BAD_START.at(start))?;
        let (name, ty) = (self.name_of(variable), self.decls[variable].ty);
        if !self.types.is_integer(ty) && !self.types.is_pointer(ty) {
            return Err(BAD_TYPE.with(start, &[&self.spell(ty)]).into());
        }
        let place = |part: Option<&Expr<'a>>| part.map_or(span.first.into(), |part| part.span);
        let (test, step) = (parts.condition.as_deref(), parts.step.as_deref());
        let must_grow = test.and_then(|test| direction(test, variable));
        let must_grow = must_grow.ok_or_else(|| BAD_TEST.with(place(test), &[&name]))?;
        let (adds, amount) = step
            .and_then(|step| stride(step, variable))
            .filter(|(_, amount)| {
                amount.is_none_or(|it| self.types.is_integer(it.without_implicit().ty))
            })
            .ok_or_else(|| BAD_STEP.with(place(step), &[&name]))?;
        let amount =
            amount.map_or(Some(1), |amount| self.integer_constant(amount.without_implicit()));
        if let Some((must_grow, amount)) = must_grow.zip(amount)
            && (amount == 0 || must_grow != (adds == (amount > 0)))
        {
            return Err(WRONG_WAY.with(place(step), &[&name]).into());
        }
        let shares = |kind| {
            matches!(kind, ClauseKind::Shared | ClauseKind::FirstPrivate | ClauseKind::Reduction)
        };
        let mut clauses = directive.clauses.iter().filter(|clause| shares(clause.kind));
        match clauses.find(|clause| clause.items.iter().any(|item| named(item) == Some(variable))) {
            Some(clause) => Err(SHARED_VARIABLE
                .with(start, &[&name, &clause.kind.spelling()])
                .also(clause.span, "listed here")
                .into()),
            None => Ok(()),
        }
    }
}
