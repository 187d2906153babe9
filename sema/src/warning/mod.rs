//! Warnings about valid code, made in one walk of each top-level declaration once it is typed.
//!
//! The walk only matches patterns. What costs more (folding, value ranges, the flow graph) is done
//! once a pattern has matched and its warning is known to be on.

mod arithmetic;
mod bounds;
mod discarded;
mod flow;
mod format;
mod nonnull;
mod parentheses;
mod range;
mod returns;
mod sign_compare;
mod unused;
mod walk;

use rcfe_ast::visit::Node;
use rcfe_ast::{AttributeKind, BinaryOperator, DeclId, DeclKind, Expr, ExprKind};
use rcfe_base::{Diagnostic, Location, Message};

use crate::Sema;

#[derive(Default)]
pub(crate) struct State<'a> {
    /// The number of types when the last declaration had been checked.
    earlier_types: usize,
    /// The number of declarations before the current one at file scope.
    earlier_decls: usize,
    /// By declaration, counted from there.
    uses: Vec<unused::Uses>,
    /// The variables, typedefs and labels that the current body declares.
    locals: Vec<DeclId>,
    /// The operands that the walk has yet to enter, the next one last.
    waiting: Vec<walk::Operand<'a>>,
}

impl<'a> Sema<'_, 'a> {
    /// Checks what the last file-scope declaration has added to `top_level` from `first` on.
    pub(crate) fn warn_about_declarations(&mut self, first: usize) {
        for index in first..self.top_level.len() {
            self.warn_about_declaration(self.top_level[index]);
        }
        self.warnings.earlier_decls = self.decls.count();
        self.warnings.uses.clear();
    }

    fn warn_about_declaration(&mut self, id: DeclId) {
        let root = match self.decls[id].kind {
            DeclKind::Function(function) => function.body.map(Node::from),
            DeclKind::Variable(variable) => variable.initializer.map(Node::from),
            _ => None,
        };
        if let Some(root) = root
            && !self.session.sources.borrow().is_in_system_header(self.decls[id].location)
        {
            let count = self.decls.count() - self.warnings.earlier_decls;
            self.warnings.uses.resize(count, unused::Uses::default());
            let mut checker = Checker {
                state: std::mem::take(&mut self.warnings),
                sema: self,
                returning: id,
                is_unevaluated: false,
                if_reachable: Vec::new(),
            };
            checker.check(id, root);
            self.warnings = checker.state;
        }
        self.warnings.earlier_types = self.types.all().size_hint().0;
    }

    pub(crate) fn warn_about_unit(&mut self) {
        if self.session.error_count() == 0 {
            self.warn_about_unused_statics();
        }
    }

    fn declares_attribute(
        &self,
        decl: DeclId,
        is_wanted: impl Fn(&AttributeKind<'a>) -> bool,
    ) -> bool {
        self.decls[decl].attributes.iter().any(|attribute| is_wanted(&attribute.kind))
    }

    /// Makes and reports a warning, if it is on at `at`.
    fn warn_at(
        &self,
        message: &'static Message,
        at: Location,
        make: impl FnOnce(&'static Message) -> Diagnostic,
    ) {
        if self.session.is_enabled(message, at) {
            self.report(make(message).placed_at(at));
        }
    }
}

struct Checker<'c, 's, 'a> {
    sema: &'c Sema<'s, 'a>,
    state: State<'a>,
    /// The function or block that a `return` leaves.
    returning: DeclId,
    /// Whether the walk is under `sizeof` or its like.
    is_unevaluated: bool,
    /// Warnings about what an expression does when it runs, which hold only if it can.
    if_reachable: Vec<(&'a Expr<'a>, Diagnostic)>,
}

impl<'a> Checker<'_, '_, 'a> {
    fn check(&mut self, decl: DeclId, root: Node<'a>) {
        let (sema, has_errors) = (self.sema, self.sema.declaration_has_errors());
        self.state.locals.clear();
        self.walk(root);
        // What an error removed from the tree may have been a use or a `return`.
        if has_errors {
            return;
        }
        self.check_unused_locals(decl);
        let falls_off = returns::warning_for_falling_off(sema, decl);
        if falls_off.is_none() && self.if_reachable.is_empty() {
            return;
        }
        let reach = flow::Reach::of(sema, root, self.if_reachable.iter().map(|(expr, _)| *expr));
        for (expr, diagnostic) in self.if_reachable.drain(..) {
            if reach.includes(expr) {
                sema.report(diagnostic);
            }
        }
        if let Some(diagnostic) = falls_off.filter(|_| reach.includes_end()) {
            sema.report(diagnostic());
        }
    }

    /// As [`Sema::warn_at`], but silent if `expr` is never evaluated.
    fn warn_if_reachable(
        &mut self,
        expr: &'a Expr<'a>,
        message: &'static Message,
        at: Location,
        make: impl FnOnce(&'static Message) -> Diagnostic,
    ) {
        if self.sema.session.is_enabled(message, at) {
            self.if_reachable.push((expr, make(message).placed_at(at)));
        }
    }
}

/// The parts that a binary operator and a compound assignment share.
#[derive(Clone, Copy)]
struct Operation<'a> {
    operator: BinaryOperator,
    at: Location,
    left: &'a Expr<'a>,
    right: &'a Expr<'a>,
}

impl<'a> Operation<'a> {
    fn binary(expr: &'a Expr<'a>) -> Option<Self> {
        let ExprKind::Binary { operator, at, left, right } = &expr.kind else { return None };
        Some(Self { operator: *operator, at: *at, left, right })
    }

    fn compound(expr: &'a Expr<'a>) -> Option<Self> {
        let ExprKind::CompoundAssign(it) = &expr.kind else { return None };
        Some(Self { operator: it.operator, at: it.at, left: it.left, right: it.right })
    }
}

/// The expression as written, parentheses included, without the conversions around it.
fn as_written<'a>(mut expr: &'a Expr<'a>) -> &'a Expr<'a> {
    while let ExprKind::ImplicitCast { operand, .. } | ExprKind::WithCleanups(operand) = &expr.kind
    {
        expr = operand;
    }
    expr
}
