//! Structured blocks: control leaves one only at its end.

use rcfe_ast::openmp::{Directive, DirectiveKind, Subject};
use rcfe_ast::visit::{Flow, Node, Visitor, Walker};
use rcfe_ast::{DeclId, Expr, ExprKind, Stmt, StmtKind};
use rcfe_base::{Span, messages};
use rustc_hash::FxHashSet;

use crate::Sema;

messages! {
    LEAVES: Error "`{}` can't leave the {} of `#pragma omp {}`";
    NO_SECTIONS: Error "`#pragma omp {}` must be followed by a block in braces";
    NOT_A_SECTION: Error "after the first, each statement here needs its `#pragma omp section`";
}

/// Finds the jumps out of a block.
#[derive(Default)]
struct Exits {
    /// How many of the outermost loops belong to the directive, so that they can't be broken.
    covered: usize,
    loops: usize,
    switches: usize,
    labels: FxHashSet<DeclId>,
    /// Each with its keyword, and the label of a `goto`.
    jumps: Vec<(&'static str, Span, Option<DeclId>)>,
}

impl<'a> Visitor<'a> for Exits {
    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        match stmt.kind {
            // It has been checked by itself.
            StmtKind::OpenMp(_) => return Flow::Skip,
            StmtKind::For(_) | StmtKind::While { .. } | StmtKind::Do { .. } => self.loops += 1,
            StmtKind::Switch { .. } => self.switches += 1,
            StmtKind::Label { label, .. } => _ = self.labels.insert(label),
            StmtKind::Goto(label) => self.jumps.push(("goto", stmt.span, Some(label))),
            StmtKind::Return(_) => self.jumps.push(("return", stmt.span, None)),
            StmtKind::Continue if self.loops == 0 => self.jumps.push(("continue", stmt.span, None)),
            StmtKind::Break if self.loops <= self.covered && self.switches == 0 => {
                self.jumps.push(("break", stmt.span, None));
            }
            _ => {}
        }
        Flow::Descend
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        if matches!(expr.kind, ExprKind::Block(_)) { Flow::Skip } else { Flow::Descend }
    }

    fn leave(&mut self, node: Node<'a>) {
        let Node::Stmt(stmt) = node else { return };
        match stmt.kind {
            StmtKind::For(_) | StmtKind::While { .. } | StmtKind::Do { .. } => self.loops -= 1,
            StmtKind::Switch { .. } => self.switches -= 1,
            _ => {}
        }
    }
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn check_region(&self, directive: &Directive<'a>, span: Span, body: &'a Stmt<'a>) {
        let (kind, mut exits) = (directive.kind, Exits::default());
        let is_loop = kind.subject() == Subject::Loop;
        if is_loop {
            exits.covered = self.check_loop_nest(directive, body);
        } else if kind.includes(DirectiveKind::Sections) {
            self.check_sections(kind, body);
        } else if kind == DirectiveKind::Atomic {
            self.check_atomic_statement(directive, body);
        }
        Walker::default().walk(&self.decls, &self.types, body.into(), &mut exits);
        for (keyword, at, label) in exits.jumps {
            if !label.is_some_and(|label| exits.labels.contains(&label)) {
                let part = if is_loop { "loop" } else { "block" };
                let diagnostic = LEAVES.with(at, &[&keyword, &part, &kind.spelling()]);
                self.report(diagnostic.also(span, "the construct starts here"));
            }
        }
        self.check_default_none(directive, body);
    }

    fn check_sections(&self, kind: DirectiveKind, body: &Stmt<'a>) {
        let StmtKind::Compound(items) = &body.kind else {
            return self.report(NO_SECTIONS.with(body.span.first, &[&kind.spelling()]));
        };
        let is_section = |item: &&Stmt<'a>| {
            matches!(item.kind, StmtKind::OpenMp(Directive { kind: DirectiveKind::Section, .. }))
        };
        if let Some(item) = items.iter().skip(1).find(|item| !is_section(item)) {
            self.report(NOT_A_SECTION.at(item.span.first));
        }
    }
}
