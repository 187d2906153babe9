//! Statements (C23 6.8).

mod asm;
mod asm_constraint;
mod function;
mod jump;
mod label;
mod returns;
mod switch;

use rcfe_ast::syntax::ParsedStmt;
use rcfe_ast::{Attributed, Expr, For, Stmt, StmtKind, Type};
use rcfe_base::{Span, messages};
use rcfe_platform::Standard;

pub(crate) use self::function::CurrentFunction;
use self::jump::Barrier;
use crate::Sema;
use crate::expr::Purpose;
use crate::scope::ScopeKind;

messages! {
    STRAY_BREAK: Error "`break` is outside any loop or `switch`";
    STRAY_CONTINUE: Error "`continue` is outside any loop";
    STRAY_LEAVE: Error "`__leave` is outside any `__try` block";
    FILTER_TYPE: Error "an exception filter must be an integer, but this is `{}`";
    STATIC_IN_FOR: Pedantic("c23-extensions") "before C23, a `for` loop can declare only automatic variables";
}

impl<'a> Sema<'_, 'a> {
    #[inline]
    pub(crate) fn stmt(&mut self, stmt: &mut Stmt<'a>) {
        match &mut stmt.kind {
            StmtKind::Null | StmtKind::Compound([]) => {}
            StmtKind::Expr(expr) => self.effect(expr),
            _ => self.stmt_chain(stmt),
        }
    }

    /// A statement that ends in another, as `else` and labels do, continues the loop rather than
    /// recursing, so that long chains take no stack.
    fn stmt_chain(&mut self, stmt: &mut Stmt<'a>) {
        let mut open_scopes = 0;
        let mut next = Some(stmt);
        while let Some(stmt) = next {
            if let StmtKind::Parsed(_) = stmt.kind
                && !self.resolve_stmt(stmt)
            {
                break;
            }
            next = match &mut stmt.kind {
                StmtKind::If(branch) => {
                    open_scopes += usize::from(self.open_statement_scope());
                    self.condition(branch.condition);
                    self.substatement(branch.then);
                    branch.otherwise.as_deref_mut()
                }
                StmtKind::Case(case) => {
                    self.case_label(stmt.span.first, case.value, case.last.as_deref_mut());
                    Some(case.body)
                }
                StmtKind::Default(body) => {
                    self.default_label(stmt.span.first);
                    Some(body)
                }
                StmtKind::Label { body, .. } => Some(body),
                kind => {
                    self.closed_stmt(kind, stmt.span);
                    None
                }
            };
        }
        (0..open_scopes).for_each(|_| self.scopes.close());
    }

    /// Replaces a form that only the parser builds. Returns whether parts are left to check.
    fn resolve_stmt(&mut self, stmt: &mut Stmt<'a>) -> bool {
        let StmtKind::Parsed(parsed) = stmt.take().kind else { return true };
        stmt.kind = match parsed {
            ParsedStmt::Declaration(declaration) => {
                let decls = self.local_declaration(declaration);
                self.protect_declarations(decls);
                self.check_automatic_initializers(decls);
                StmtKind::Decl(decls)
            }
            ParsedStmt::StaticAssert(assertion) => {
                StmtKind::Decl(self.session.alloc_slice([self.static_assertion(assertion)]))
            }
            ParsedStmt::LocalLabels(labels) => {
                StmtKind::Decl(self.declare_local_labels(labels.names))
            }
            ParsedStmt::Label(labeled) => {
                let attributes = std::mem::take(&mut labeled.attributes);
                let label = self.define_label(labeled.name, stmt.span, attributes);
                StmtKind::Label { label, body: labeled.body }
            }
            ParsedStmt::Goto(name) => StmtKind::Goto(self.goto(name, stmt.span)),
            ParsedStmt::Attributed(attributed) => {
                self.stmt(attributed.body);
                let parsed = std::mem::take(&mut attributed.attributes);
                match self.statement_attributes(parsed, attributed.body) {
                    [] => {
                        *stmt = attributed.body.take();
                        return false;
                    }
                    attributes => StmtKind::Attributed(
                        self.session.alloc(Attributed::new(attributes, attributed.body)),
                    ),
                }
            }
            ParsedStmt::OpenMp(directive) => self.openmp_statement(directive, |sema, body| {
                sema.behind_barrier(Barrier::Construct, stmt.span.first, |sema| {
                    sema.substatement(body)
                });
            }),
            ParsedStmt::Error => {
                self.current_function().has_skipped_tokens = true;
                StmtKind::Null
            }
        };
        matches!(stmt.kind, StmtKind::Label { .. })
    }

    /// Checks a statement that doesn't end in another.
    fn closed_stmt(&mut self, kind: &mut StmtKind<'a>, span: Span) {
        match kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Compound(items) => {
                self.block(|sema| items.iter_mut().for_each(|item| sema.stmt(item)))
            }
            StmtKind::Switch { condition, body } => {
                self.scoped(|sema| sema.switch(condition, body))
            }
            StmtKind::While { condition, body } => self.scoped(|sema| {
                sema.in_loop(|sema| sema.condition(condition));
                sema.loop_body(body);
            }),
            StmtKind::Do { body, condition } => self.scoped(|sema| {
                sema.loop_body(body);
                sema.in_loop(|sema| sema.condition(condition));
            }),
            StmtKind::For(parts) => self.block(|sema| sema.for_loop(parts)),
            StmtKind::IndirectGoto(target) => self.indirect_goto(target, span),
            StmtKind::Break
                if self.current_function().loops == 0
                    && self.current_function().switches.is_empty() =>
            {
                self.report(STRAY_BREAK.at(span.first));
            }
            StmtKind::Continue if self.current_function().loops == 0 => {
                self.report(STRAY_CONTINUE.at(span.first))
            }
            StmtKind::Return(value) => self.return_stmt(value.as_deref_mut(), span),
            StmtKind::Asm(asm) => self.asm(asm, span),
            StmtKind::SehTry { body, handler } => {
                self.current_function().try_blocks += 1;
                self.behind_barrier(Barrier::Guarded, span.first, |sema| sema.stmt(body));
                self.current_function().try_blocks -= 1;
                self.behind_barrier(Barrier::Guarded, handler.span.first, |sema| {
                    sema.stmt(handler)
                });
            }
            StmtKind::SehExcept { filter, body } => {
                self.expr(filter);
                self.to_value(filter);
                if !filter.ty.is_error() && !self.types.is_integer(filter.ty) {
                    self.report(FILTER_TYPE.with(filter.span, &[&self.spell(filter.ty)]));
                }
                self.stmt(body);
            }
            StmtKind::SehFinally(body) => self.stmt(body),
            StmtKind::SehLeave if self.current_function().try_blocks == 0 => {
                self.report(STRAY_LEAVE.at(span))
            }
            _ => {}
        }
    }

    /// From C99 on, selection and iteration statements and their bodies are blocks (C23 6.8.5.1).
    fn open_statement_scope(&mut self) -> bool {
        let is_block = self.language.standard >= Standard::C99;
        if is_block {
            self.scopes.open(ScopeKind::Block);
        }
        is_block
    }

    fn scoped(&mut self, check: impl FnOnce(&mut Self)) {
        let is_open = self.open_statement_scope();
        check(self);
        if is_open {
            self.scopes.close();
        }
    }

    fn substatement(&mut self, body: &mut Stmt<'a>) {
        match body.kind {
            StmtKind::Compound(_) => self.stmt(body),
            _ => self.scoped(|sema| sema.stmt(body)),
        }
    }

    /// Runs `check` in a scope for names, local labels and what jumps may not bypass.
    fn block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.open(ScopeKind::Block);
        let function = self.current_function();
        let (region, labels) = (function.jumps.current, function.labels.mark());
        let result = check(self);
        let function = self.current_function();
        function.jumps.current = region;
        function.labels.undo(labels);
        self.scopes.close();
        result
    }

    /// An expression that is evaluated for its effects alone.
    #[inline(never)]
    fn effect(&mut self, expr: &mut Expr<'a>) {
        self.expr(expr);
        self.discard(expr);
        self.finish_full_expr(expr);
    }

    fn condition(&mut self, condition: &mut Expr<'a>) {
        self.expr(condition);
        self.to_condition(condition);
        self.finish_full_expr(condition);
    }

    fn in_loop(&mut self, check: impl FnOnce(&mut Self)) {
        self.current_function().loops += 1;
        check(self);
        self.current_function().loops -= 1;
    }

    fn loop_body(&mut self, body: &mut Stmt<'a>) {
        self.in_loop(|sema| sema.substatement(body));
    }

    fn for_loop(&mut self, parts: &mut For<'a>) {
        if let Some(init) = &mut parts.init {
            self.stmt(init);
            if let StmtKind::Decl(decls) = init.kind
                && !self.language.is_c23()
                && let Some(&decl) = decls.iter().find(|&&decl| {
                    !matches!(self.decls[decl].kind, rcfe_ast::DeclKind::Variable(variable) if !variable.has_static_storage)
                })
            {
                self.report(STATIC_IN_FOR.at(self.decls[decl].location));
            }
        }
        // A statement expression in a loop's condition or step may `break` or `continue`.
        self.in_loop(|sema| {
            if let Some(condition) = &mut parts.condition {
                sema.condition(condition);
            }
            if let Some(step) = &mut parts.step {
                sema.effect(step);
            }
        });
        self.loop_body(parts.body);
    }

    /// Checks the compound statement of `({ ... })` and returns the type of its value.
    pub(crate) fn statement_expression(&mut self, body: &mut Stmt<'a>) -> Type {
        let span = body.span;
        if self.function.is_none() {
            return self.statement_expression_outside_function(body);
        }
        let StmtKind::Compound([items @ .., last]) = &mut body.kind else { return Type::VOID };
        self.block(|sema| {
            sema.raise_barrier(Barrier::StatementExpression, span.first);
            items.iter_mut().for_each(|item| sema.stmt(item));
            sema.result_stmt(last)
        })
    }

    /// Checks the last statement of a statement expression, whose value is kept.
    fn result_stmt(&mut self, mut stmt: &mut Stmt<'a>) -> Type {
        loop {
            let is_skipped = matches!(stmt.kind, StmtKind::Parsed(ParsedStmt::Error));
            if !matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::Parsed(ParsedStmt::Label(_))) {
                self.stmt(stmt);
                return if is_skipped { Type::ERROR } else { Type::VOID };
            }
            if let StmtKind::Parsed(_) = stmt.kind {
                self.resolve_stmt(stmt);
            }
            match &mut stmt.kind {
                StmtKind::Label { body, .. } => stmt = body,
                StmtKind::Expr(value) => {
                    self.expr(value);
                    self.to_value(value);
                    if self.types.as_record(value.ty).is_some() {
                        self.assign_convert(value, value.ty, Purpose::Initialization);
                    }
                    return value.ty;
                }
                _ => return Type::VOID,
            }
        }
    }
}
