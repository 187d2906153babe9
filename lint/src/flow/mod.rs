//! Warnings that depend on the paths through a function, or on the order of evaluation.

mod escape;
mod fallthrough;
mod recursion;
mod returns;
mod sequence;
mod tautology;
mod uninitialized;
mod unreachable;

use rcfe_ast::visit::Node;
use rcfe_ast::{Attribute, AttributeKind, DeclId, Expr, ExprKind, StmtKind};
use rcfe_base::Message;

use crate::checker::Checker;

/// Which of the checks that need a function's graph are worth it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gates {
    fallthrough: bool,
    recursion: bool,
    tautologies: bool,
    uninitialized: bool,
    unreachable: bool,
}

impl Gates {
    pub(crate) fn new(any: impl Fn(&[&Message]) -> bool) -> Self {
        Self {
            fallthrough: any(&[&fallthrough::UNMARKED]),
            recursion: any(&[&recursion::ENDLESS]),
            tautologies: any(tautology::MESSAGES),
            uninitialized: any(uninitialized::MESSAGES),
            unreachable: any(unreachable::MESSAGES),
        }
    }
}

/// What the walk of one file-scope declaration has met.
#[derive(Default)]
pub(crate) struct Sightings {
    pub(crate) block_literals: Vec<DeclId>,
    pub(crate) has_switch: bool,
    has_fallthrough: bool,
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn note_attributes(&mut self, attributes: &[Attribute<'a>]) {
        self.sightings.has_fallthrough |=
            attributes.iter().any(|it| matches!(it.kind, AttributeKind::FallThrough));
    }

    /// Runs after the walk of the body or initializer of `decl`, if that had no error.
    pub(crate) fn check_paths(&mut self, decl: DeclId) {
        let (unit, cfgs, gates) = (self.unit, &self.state.cfgs, self.state.gates.paths);
        if !self.if_reachable.is_empty() {
            let asked: Vec<_> = self.if_reachable.iter().map(|(expr, _)| *expr).collect();
            let findings = self.if_reachable.drain(..).zip(cfgs.can_run(&unit, decl, &asked));
            findings
                .filter(|(_, can_run)| *can_run)
                .for_each(|((_, warning), _)| unit.report(warning));
        }
        let Sightings { block_literals, has_switch, has_fallthrough } = &self.sightings;
        let function = unit.function(decl).map(|_| decl);
        for &body in block_literals.iter().chain(&function) {
            let cfg = || cfgs.of(&unit, body);
            if let Some(warning) =
                returns::warning_for_falling_off(unit, body).filter(|_| cfg().falls_off_end())
            {
                unit.report(warning());
            }
            // Much of a header is for other units.
            if gates.unreachable && is_in_main_file(unit, body) {
                unreachable::check(unit, &cfg());
            }
            if gates.uninitialized && !self.state.locals.is_empty() {
                uninitialized::check(unit, &cfg());
            }
            if *has_fallthrough || gates.fallthrough && *has_switch {
                fallthrough::check(unit, &cfg());
            }
            if gates.recursion && unit.decls[body].is_referenced {
                recursion::check(unit, body, &cfg());
            }
        }
        // OpenCL's lints need the graphs again once the unit is finished.
        if !unit.language.is_opencl() {
            self.state.cfgs.clear();
        }
    }
}

fn is_in_main_file(unit: crate::Unit<'_, '_>, decl: DeclId) -> bool {
    let place =
        unit.sources.file_offset(unit.sources.expansion_span(unit.decls[decl].location).first);
    place.is_some_and(|(file, _)| unit.sources.file(file).included_at.is_none())
}

/// The condition of a statement or operator that branches; for `&&` and `||`, the left operand.
fn whole_condition<'a>(owner: Node<'a>) -> Option<&'a Expr<'a>> {
    match owner {
        Node::Stmt(stmt) => match &stmt.kind {
            StmtKind::If(it) => Some(it.condition),
            StmtKind::While { condition, .. } | StmtKind::Do { condition, .. } => Some(condition),
            StmtKind::For(it) => it.condition.as_deref(),
            _ => None,
        },
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Conditional(it) => Some(it.condition),
            ExprKind::BinaryConditional { common, .. } => Some(common),
            ExprKind::Binary { left, .. } => Some(left),
            _ => None,
        },
        _ => None,
    }
}
