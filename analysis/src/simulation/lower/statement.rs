//! Statements. Every jump goes forward, but for the `Repeat` at the end of a loop.

use std::cell::OnceCell;

use rcfe_ast::{DeclId, Expr, Stmt, StmtKind};
use rcfe_base::Span;
use rustc_hash::FxHashMap;

use super::{Label, Lowering, NOTHING};
use crate::simulation::program::{Loop, Operand, Operation, Switch};

/// Where the jumps of the current statement lead.
#[derive(Default)]
pub(super) struct Jumps {
    on_break: Option<Label>,
    on_continue: Option<Label>,
    on_return: Option<Label>,
    /// The innermost entry of the function's switches.
    switch: Option<usize>,
    labels: FxHashMap<DeclId, Label>,
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn body(&mut self, body: &'a Stmt<'a>) {
        self.draft.jumps.on_return = Some(self.label());
        self.statement(body);
    }

    /// One that is never placed stands at the function's end.
    pub(super) fn label(&mut self) -> Label {
        self.draft.positions.push(None);
        Label(self.draft.positions.len() as u32 - 1)
    }

    pub(super) fn place_label(&mut self, label: Label) {
        self.draft.positions[label.0 as usize] = Some(self.position());
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.effect(Operation::Jump(label.0), [NOTHING; 2]);
    }

    pub(super) fn branch(&mut self, condition: Operand, when: bool, label: Label) {
        match condition {
            Operand::Number(number) if (number != 0) == when => self.jump(label),
            Operand::Number(_) => {}
            _ => self.effect(Operation::Branch { target: label.0, when }, [condition, NOTHING]),
        }
    }

    pub(super) fn statement(&mut self, stmt: &'a Stmt<'a>) {
        self.nested(stmt.span, (), |this| {
            // Chains of `else if` and runs of labels are taken in this loop.
            let (mut next, end) = (Some(stmt), this.label());
            while let Some(stmt) = next {
                next = this.statement_head(stmt, end);
            }
            this.place_label(end);
        });
    }

    /// Lowers a statement up to the one that it ends with, and returns that one.
    fn statement_head(&mut self, stmt: &'a Stmt<'a>, end: Label) -> Option<&'a Stmt<'a>> {
        match &stmt.kind {
            StmtKind::Null => {}
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Decl(decls) => decls.iter().for_each(|&decl| self.declaration(decl)),
            StmtKind::Compound(items) => self.items(items),
            StmtKind::If(it) if let Some(target) = self.only_jump(it.then) => {
                self.condition(it.condition, true, target);
                return it.otherwise.as_deref();
            }
            StmtKind::If(it) => {
                let otherwise = self.label();
                self.condition(it.condition, false, otherwise);
                self.statement(it.then);
                if it.otherwise.is_some() {
                    self.jump(end);
                }
                self.place_label(otherwise);
                return it.otherwise.as_deref();
            }
            StmtKind::While { condition, body } => self.repeat(Some(condition), body, end, |_| {}),
            StmtKind::For(it) => {
                it.init.iter().for_each(|init| self.statement(init));
                self.repeat(it.condition.as_deref(), it.body, end, |this| {
                    it.step.iter().for_each(|step| _ = this.value(step));
                });
            }
            StmtKind::Do { body, condition }
                if self.view.fold_condition(condition) == Some(false) =>
            {
                self.loop_body(body, end, end);
            }
            StmtKind::Do { body, condition } => {
                self.repeat(None, body, end, |this| this.condition(condition, false, end));
            }
            StmtKind::Switch { condition, body } => self.switch(condition, body, end),
            StmtKind::Case(it) => {
                let first = self.view.fold_integer(it.value)? as i64;
                let last = it.last.as_deref().and_then(|last| self.view.fold_integer(last));
                let case = (first, last.map_or(first, |it| it as i64), self.position());
                self.draft.function.switches[self.draft.jumps.switch?].cases.push(case);
                return Some(it.body);
            }
            StmtKind::Default(body) => {
                let label = self.label();
                self.place_label(label);
                self.draft.function.switches[self.draft.jumps.switch?].otherwise = label.0;
                return Some(body);
            }
            StmtKind::Label { label, body } => {
                let label = self.named_label(*label);
                self.place_label(label);
                return Some(body);
            }
            StmtKind::Goto(target) => {
                let label = self.named_label(*target);
                if self.draft.positions[label.0 as usize].is_some() {
                    self.draft.is_outdated |= self.special.insert(*target);
                    self.give_up(stmt.span);
                }
                self.jump(label);
            }
            StmtKind::Break => self.jump(self.draft.jumps.on_break?),
            StmtKind::Continue => self.jump(self.draft.jumps.on_continue?),
            StmtKind::Return(value) => {
                let value = value.as_deref().map(|value| self.value(value));
                if let (Some(value), Some(result)) = (value, self.draft.function.result) {
                    self.assign(result, value);
                }
                self.jump(self.draft.jumps.on_return?);
            }
            StmtKind::Attributed(it) => return Some(it.body),
            StmtKind::Asm(asm) => {
                for input in asm.inputs.iter() {
                    let value = self.value(input.value);
                    if self.is_written_through(input.value.ty) {
                        self.effect(Operation::Clobber, [value, NOTHING]);
                    }
                }
                for output in asm.outputs.iter() {
                    let (place, value) = (self.place(output.value, true), self.unknown());
                    self.store(&place, value);
                }
                if !asm.clobbers.is_empty() || asm.outputs.is_empty() {
                    self.unknown_synchronization(stmt.span);
                }
                if !asm.labels.is_empty() {
                    self.give_up(stmt.span);
                }
            }
            _ => self.give_up(stmt.span),
        }
        None
    }

    /// Where a statement goes, if it does nothing else. A test that leaves a loop then shows as one.
    fn only_jump(&self, stmt: &Stmt<'a>) -> Option<Label> {
        let only = if let StmtKind::Compound([only]) = &stmt.kind { only } else { stmt };
        match only.kind {
            StmtKind::Break => self.draft.jumps.on_break,
            StmtKind::Return(None) => self.draft.jumps.on_return,
            _ => None,
        }
    }

    fn named_label(&mut self, decl: DeclId) -> Label {
        let fresh = self.label();
        *self.draft.jumps.labels.entry(decl).or_insert(fresh)
    }

    pub(super) fn items(&mut self, items: &'a [Stmt<'a>]) {
        for (index, item) in items.iter().enumerate() {
            match &item.kind {
                // The rest of the block is a loop, which a `goto` to the label continues.
                StmtKind::Label { label, body } if self.special.contains(label) => {
                    let (start, again, end) =
                        (self.named_label(*label), self.label(), self.label());
                    self.place_label(start);
                    self.draft.jumps.labels.insert(*label, again);
                    let id = self.open_loop(item.span);
                    self.statement(body);
                    self.nested(item.span, (), |this| this.items(&items[index + 1..]));
                    self.jump(end);
                    self.place_label(again);
                    self.close_loop(id);
                    return self.place_label(end);
                }
                StmtKind::Expr(expr) => _ = self.value(expr),
                _ => self.statement(item),
            }
        }
    }

    fn open_loop(&mut self, span: Span) -> usize {
        let (head, id) = (self.position(), self.draft.function.loops.len());
        self.draft.function.loops.push(Loop {
            head,
            body: head + 1,
            end: head,
            span,
            changes: OnceCell::new(),
        });
        self.effect(Operation::Loop(id as u32), [NOTHING; 2]);
        id
    }

    fn close_loop(&mut self, id: usize) {
        self.draft.function.loops[id].end = self.position();
        self.effect(Operation::Repeat(id as u32), [NOTHING; 2]);
    }

    fn repeat(
        &mut self,
        test: Option<&'a Expr<'a>>,
        body: &'a Stmt<'a>,
        end: Label,
        step: impl FnOnce(&mut Self),
    ) {
        let (id, next) = (self.open_loop(body.span), self.label());
        test.into_iter().for_each(|test| self.condition(test, false, end));
        self.draft.function.loops[id].body = self.position();
        self.loop_body(body, end, next);
        self.place_label(next);
        step(self);
        self.close_loop(id);
    }

    fn loop_body(&mut self, body: &'a Stmt<'a>, end: Label, next: Label) {
        let jumps = &mut self.draft.jumps;
        let outer = (jumps.on_break.replace(end), jumps.on_continue.replace(next));
        self.statement(body);
        (self.draft.jumps.on_break, self.draft.jumps.on_continue) = outer;
    }

    fn switch(&mut self, condition: &'a Expr<'a>, body: &'a Stmt<'a>, end: Label) {
        let (value, id) = (self.value(condition), self.draft.function.switches.len());
        self.draft.function.switches.push(Switch { cases: Vec::new(), otherwise: end.0 });
        self.effect(Operation::Switch(id as u32), [value, NOTHING]);
        let jumps = &mut self.draft.jumps;
        let outer = (jumps.on_break.replace(end), jumps.switch.replace(id));
        self.statement(body);
        (self.draft.jumps.on_break, self.draft.jumps.switch) = outer;
    }
}
