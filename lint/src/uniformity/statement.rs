//! Control flow: which work-items reach a statement, and with what in their variables.

use std::mem::{replace, take};

use rcfe_ast::visit::Node;
use rcfe_ast::{DeclId, DeclKind, Expr, If, Stmt, StmtKind};
use rcfe_base::Span;

use super::Analysis;
use super::builtin::literal;
use super::state::{Absent, Control, Form, Place, State};

/// A jump of each sort that leaves the code under scrutiny.
#[derive(Clone, Copy, Default)]
pub(super) struct Jumps {
    returns: Option<Span>,
    breaks: Option<Span>,
    continues: Option<Span>,
    gotos: Option<Span>,
}

impl Jumps {
    fn or(self, other: Self) -> Self {
        Self {
            returns: self.returns.or(other.returns),
            breaks: self.breaks.or(other.breaks),
            continues: self.continues.or(other.continues),
            gotos: self.gotos.or(other.gotos),
        }
    }

    /// Notes that the jumps are made only as `control` decides.
    fn thin_out(self, absent: &mut Absent, control: Control) {
        let sorts = [
            (self.returns, &mut absent.returned),
            (self.breaks, &mut absent.broken),
            (self.continues, &mut absent.continued),
            (self.gotos, &mut absent.gone_to_label),
        ];
        for (jump, reason) in sorts.into_iter().filter(|(jump, _)| jump.is_some()) {
            reason.join(Control { jump, ..control });
        }
    }
}

/// An open loop or switch.
#[derive(Default)]
pub(super) struct Frame {
    /// For a switch, the state in which it jumps to a case.
    dispatch: Option<State>,
    has_default: bool,
    at_break: State,
    at_continue: State,
    /// Why some work-items, having skipped to the next round, missed a `break`.
    missed_break: Control,
}

struct Loop<'a> {
    condition: Option<&'a Expr<'a>>,
    tests_first: bool,
    body: &'a Stmt<'a>,
    step: Option<&'a Expr<'a>>,
}

impl<'a> Analysis<'_, 'a> {
    /// Why only some work-items are here.
    pub(super) fn control(&self) -> Control {
        let Absent { returned, broken, continued, gone_to_label } = self.state.absent;
        returned.and(gone_to_label).and(broken).and(continued).and(self.enclosing)
    }

    fn fork(&mut self) -> State {
        self.budget = self.budget.saturating_sub(self.state.size() + 1);
        if self.budget == 0 {
            self.state = State::default();
        }
        self.state.clone()
    }

    pub(super) fn statement(&mut self, mut stmt: &'a Stmt<'a>) {
        if self.budget == 0 {
            return;
        }
        // Labels may be stacked without end.
        loop {
            stmt = match &stmt.kind {
                StmtKind::Attributed(it) => it.body,
                StmtKind::Case(case) => self.enter_case(false, case.body),
                StmtKind::Default(body) => self.enter_case(true, body),
                StmtKind::Label { label, body } => self.enter_label(*label, body),
                _ => break,
            };
        }
        match &stmt.kind {
            StmtKind::Compound(items) => items.iter().for_each(|item| self.statement(item)),
            _ if !self.state.is_reached => {}
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Decl(decls) => decls.iter().for_each(|&decl| self.declare(decl)),
            StmtKind::If(it) => self.branch(it),
            StmtKind::Switch { condition, body } => self.switch(condition, body),
            StmtKind::While { condition, body } | StmtKind::Do { body, condition } => {
                let tests_first = matches!(stmt.kind, StmtKind::While { .. });
                self.repeat(
                    stmt,
                    &Loop { condition: Some(condition), tests_first, body, step: None },
                );
            }
            StmtKind::For(it) => {
                it.init.iter().for_each(|init| self.statement(init));
                let (condition, step) = (it.condition.as_deref(), it.step.as_deref());
                self.repeat(stmt, &Loop { condition, tests_first: true, body: it.body, step });
            }
            StmtKind::Return(value) => self.leave_function(value.as_deref(), stmt.span),
            StmtKind::Break => {
                let state = take(&mut self.state);
                self.jumps.breaks.get_or_insert(stmt.span);
                if let Some(frame) = self.frames.last_mut() {
                    frame.missed_break.join(state.absent.continued);
                    frame.at_break.join(&state);
                }
            }
            StmtKind::Continue => {
                let state = take(&mut self.state);
                self.jumps.continues.get_or_insert(stmt.span);
                if let Some(frame) = self.frames.iter_mut().rfind(|it| it.dispatch.is_none()) {
                    frame.at_continue.join(&state);
                }
            }
            StmtKind::Goto(label) => self.go_to(*label, stmt.span),
            StmtKind::IndirectGoto(_) => self.state = State::default(),
            _ => Node::Stmt(stmt).for_each_child(self.unit.decls, self.unit.types, |child| {
                if let Node::Expr(operand) = child {
                    self.value(operand);
                }
            }),
        }
    }

    fn declare(&mut self, variable: DeclId) {
        let decl = &self.unit.decls[variable];
        if let DeclKind::Variable(it) = decl.kind
            && self.is_private(variable)
        {
            let value = it.initializer.map(|it| self.value(it)).unwrap_or_default();
            // Only the work-items that are here see the variable at all, so control adds nothing.
            let value = self.assigned(value, Control::default(), variable, decl.location.into());
            self.state.replace(Place { variable, member: None }, value);
        }
    }

    fn leave_function(&mut self, value: Option<&'a Expr<'a>>, span: Span) {
        if let Some(value) = value {
            let value = self.value(value);
            let control = self.control().value;
            // The first `return` sets the form, which an id function's wrapper keeps.
            match (self.summary.has_result, control.is_uniform()) {
                (false, true) => self.summary.result = value,
                _ => _ = self.summary.result.join(value.with(control)),
            }
            self.summary.has_result = true;
        }
        let absent = take(&mut self.state).absent;
        self.missed_return
            .join(Control { jump: Some(span), ..absent.broken.and(absent.continued) });
        self.jumps.returns.get_or_insert(span);
    }

    /// A jump backwards makes a loop, which is not followed round.
    fn go_to(&mut self, label: DeclId, span: Span) {
        let state = take(&mut self.state);
        let target = self.unit.decls[label].location;
        if self.unit.session.sources.borrow().order(span.first, target).is_lt() {
            self.jumps.gotos.get_or_insert(span);
            self.gotos.entry(label).or_default().join(&state);
        }
    }

    fn enter_label(&mut self, label: DeclId, body: &'a Stmt<'a>) -> &'a Stmt<'a> {
        if let Some(state) = self.gotos.remove(&label) {
            self.state.join(&state);
            if self.gotos.is_empty() {
                (self.state.absent.gone_to_label, self.jumps.gotos) = Default::default();
            }
        }
        body
    }

    fn enter_case(&mut self, is_default: bool, body: &'a Stmt<'a>) -> &'a Stmt<'a> {
        if let Some(Frame { dispatch: Some(dispatch), has_default, .. }) =
            self.frames.iter_mut().rfind(|frame| frame.dispatch.is_some())
        {
            *has_default |= is_default;
            self.budget = self.budget.saturating_sub(dispatch.size());
            self.state.join(dispatch);
        }
        body
    }

    fn condition(&mut self, condition: &'a Expr<'a>) -> Control {
        Control::on(self.value(condition), condition.span)
    }

    /// An `if`, with the whole chain of `else if`s after it.
    fn branch(&mut self, mut it: &'a If<'a>) {
        let (enclosing, mut jumps) = (self.enclosing, take(&mut self.jumps));
        let (mut merged, mut decided_by) = (State::default(), Control::default());
        let (mut absent, is_solitary) = (Absent::default(), self.is_solitary);
        let mut close_arm = |analysis: &mut Self, decided_by| {
            analysis.jumps.thin_out(&mut absent, decided_by);
            jumps = jumps.or(take(&mut analysis.jumps));
        };
        loop {
            let test = self.value(it.condition);
            decided_by.join(Control::on(test, it.condition.span));
            self.enclosing.join(decided_by);
            let mut otherwise = self.fork();
            match literal(it.condition) {
                Some(0) => self.state = State::default(),
                Some(_) => otherwise = State::default(),
                None => {}
            }
            let was_solitary = self.is_solitary;
            self.is_solitary |= test.form == Form::SizeTest(true);
            self.statement(it.then);
            self.is_solitary = was_solitary || test.form == Form::SizeTest(false);
            close_arm(self, decided_by);
            merged.join(&replace(&mut self.state, otherwise));
            match it.otherwise.as_deref() {
                Some(Stmt { kind: StmtKind::If(next), .. }) => it = next,
                last => break last.into_iter().for_each(|last| self.statement(last)),
            }
        }
        close_arm(self, decided_by);
        self.state.join(&merged);
        self.state.absent.join(absent);
        self.is_solitary = is_solitary;
        (self.enclosing, self.jumps) = (enclosing, jumps);
    }

    fn switch(&mut self, condition: &'a Expr<'a>, body: &'a Stmt<'a>) {
        let (enclosing, jumps, before) = (self.enclosing, take(&mut self.jumps), self.state.absent);
        let decided_by = self.condition(condition);
        self.enclosing.join(decided_by);
        self.frames.push(Frame { dispatch: Some(take(&mut self.state)), ..Frame::default() });
        self.statement(body);
        let frame = self.frames.pop().unwrap_or_default();
        self.state.join(&frame.at_break);
        if let (Some(dispatch), false) = (&frame.dispatch, frame.has_default) {
            self.state.join(dispatch);
        }
        self.jumps.breaks = None;
        self.state.absent.broken = before.broken;
        self.rejoin(decided_by, enclosing, jumps);
    }

    fn repeat(&mut self, stmt: &'a Stmt<'a>, it: &Loop<'a>) {
        let (enclosing, jumps, before) = (self.enclosing, take(&mut self.jumps), self.state.absent);
        let (mut exit, mut decided_by) = (State::default(), Control::default());
        if let Some(head) = self.heads.remove(&(stmt as *const _)) {
            self.state.join(&head);
        }
        let mut head = loop {
            let mut head = self.fork();
            if it.tests_first {
                self.test(it.condition, &mut exit, &mut decided_by);
            }
            self.frames.push(Frame::default());
            self.statement(it.body);
            let frame = self.frames.pop().unwrap_or_default();
            exit.join(&frame.at_break);
            self.state.join(&frame.at_continue);
            self.state.absent.continued = before.continued;
            self.state.absent.broken.join(frame.missed_break);
            it.step.into_iter().for_each(|step| _ = self.value(step));
            let is_newly_decided =
                !it.tests_first && self.test(it.condition, &mut exit, &mut decided_by);
            if !(head.join(&self.state) || is_newly_decided && self.state.is_reached)
                || self.budget == 0
            {
                break head;
            }
            self.state = head;
        };
        // Whoever is absent now is so again, or not, when the loop is next entered.
        head.absent = Absent::default();
        self.heads.insert(stmt, head);
        self.state = exit;
        (self.jumps.breaks, self.jumps.continues) = (None, None);
        (self.state.absent.broken, self.state.absent.continued) = (before.broken, before.continued);
        self.rejoin(decided_by, enclosing, jumps);
    }

    /// Sends those who fail a loop's condition to `exit`; true if it parts them for a new reason.
    fn test(
        &mut self,
        condition: Option<&'a Expr<'a>>,
        exit: &mut State,
        decided_by: &mut Control,
    ) -> bool {
        let Some(condition) = condition.filter(|it| literal(it).is_none_or(|it| it == 0)) else {
            return false;
        };
        let control = self.condition(condition);
        exit.join(&self.state);
        if literal(condition).is_some() {
            self.state = State::default();
        }
        self.enclosing.join(control);
        decided_by.join(control)
    }

    /// Closes a loop or switch: all meet again but those who jumped further.
    fn rejoin(&mut self, decided_by: Control, enclosing: Control, earlier: Jumps) {
        self.jumps.thin_out(&mut self.state.absent, decided_by);
        self.state.absent.returned.join(take(&mut self.missed_return));
        (self.enclosing, self.jumps) = (enclosing, earlier.or(self.jumps));
    }
}
