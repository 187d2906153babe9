//! The blocks and edges of each sort of statement.

use rcfe_ast::visit::Node;
use rcfe_ast::{AttributeKind, Case, DeclId, DeclKind, Expr, ExprKind, Stmt, StmtKind, TypeKind};

use super::builder::Step::{Emit, Enter, Leave, Retarget, Run};
use super::builder::{Builder, Step, Switch, Targets, Test};
use super::{BlockId, Cfg, Element, End};

impl<'a> Builder<'_, 'a> {
    pub(super) fn declaration(&mut self, id: DeclId) {
        match self.view.decls[id].kind {
            DeclKind::Variable(_) => self.steps.push(Emit(Element::Decl(id))),
            DeclKind::Typedef => {}
            _ => return,
        }
        self.then_parts(Node::Decl(id));
    }

    pub(super) fn statement(&mut self, stmt: &'a Stmt<'a>) {
        let (owner, jump) = (Node::Stmt(stmt), End::Jump(stmt));
        let test = |condition, ways| Step::Test(Test { condition, owner, completes: None, ways });
        let run = |part: &'a Stmt<'a>| Run(part.into());
        match &stmt.kind {
            StmtKind::If(it) => {
                let [then, otherwise, after] = self.new_blocks();
                self.steps.push(Enter(after));
                self.steps.extend(it.otherwise.as_deref().map(run));
                self.then([
                    test(it.condition, [then, otherwise]),
                    Enter(then),
                    run(it.then),
                    Leave(End::Next, Some(after)),
                    Enter(otherwise),
                ]);
            }
            StmtKind::While { condition, body } => self.repeat(stmt, Some(condition), body, None),
            StmtKind::For(it) => {
                self.repeat(stmt, it.condition.as_deref(), it.body, it.step.as_deref());
                self.steps.extend(it.init.as_deref().map(run));
            }
            StmtKind::Do { body, condition } => {
                let [head, next, after] = self.new_blocks();
                self.then([Enter(next), test(condition, [head, after]), Enter(after)]);
                self.then_loop_body(head, body, next, after);
            }
            StmtKind::Switch { condition, body } => {
                let [after] = self.new_blocks();
                self.then([
                    Run(Node::Expr(condition)),
                    Step::OpenSwitch(End::Switch { condition, stmt }, after),
                    Retarget(Targets { on_break: Some(after), ..self.targets }),
                    run(body),
                    Retarget(self.targets),
                    Step::CloseSwitch,
                    Enter(after),
                ]);
            }
            StmtKind::Case(Case { body, .. }) | StmtKind::Default(body) => {
                let [block] = self.new_blocks();
                match (self.switches.last_mut(), &stmt.kind) {
                    (Some(switch), StmtKind::Case(case)) => switch.cases.push((case, block)),
                    (Some(switch), _) => switch.otherwise = block,
                    (None, _) => {}
                }
                self.enter_label(block, stmt, body);
            }
            StmtKind::Label { label, body } => {
                let mut block = self.block_of_label(Some(*label));
                // A label that is defined twice is an error, but must not tangle the graph.
                if self.blocks[block as usize].label.is_some() {
                    [block] = self.new_blocks();
                }
                self.enter_label(block, stmt, body);
            }
            StmtKind::Goto(label) => {
                let to = self.block_of_label(Some(*label));
                self.leave(jump, Some(to));
            }
            StmtKind::IndirectGoto(address) => {
                let to = self.block_of_label(None);
                self.then([Run(Node::Expr(address)), Leave(jump, Some(to))]);
            }
            StmtKind::Break => self.leave(jump, self.targets.on_break),
            StmtKind::Continue => self.leave(jump, self.targets.on_continue),
            StmtKind::SehLeave => self.leave(jump, self.targets.on_leave),
            StmtKind::Return(_) => {
                self.then([Emit(Element::Stmt(stmt)), Leave(End::Next, Some(Cfg::EXIT))]);
                self.then_parts(owner);
            }
            StmtKind::SehTry { body, handler } => self.guard(stmt, body, handler),
            StmtKind::Attributed(it) => {
                if it.attributes.iter().any(|it| matches!(it.kind, AttributeKind::FallThrough)) {
                    self.emit(Element::Stmt(stmt));
                }
                self.steps.push(run(it.body));
            }
            StmtKind::Asm(asm) => {
                self.steps.extend((!asm.labels.is_empty()).then_some(Step::JumpToLabels(stmt)));
                self.steps.push(Emit(Element::Stmt(stmt)));
                self.then_parts(owner);
            }
            StmtKind::MicrosoftAsm(_) | StmtKind::OpenMp(_) => {
                self.emit(Element::Stmt(stmt));
                self.then_parts(owner);
            }
            _ => self.then_parts(owner),
        }
    }

    fn enter_label(&mut self, block: BlockId, label: &'a Stmt<'a>, body: &'a Stmt<'a>) {
        self.blocks[block as usize].label = Some(label);
        self.enter(block);
        self.steps.push(Run(body.into()));
    }

    /// A loop that tests first.
    fn repeat(
        &mut self,
        stmt: &'a Stmt<'a>,
        condition: Option<&'a Expr<'a>>,
        body: &'a Stmt<'a>,
        step: Option<&'a Expr<'a>>,
    ) {
        let [head, first, next, after] = self.new_blocks();
        let owner = Node::Stmt(stmt);
        self.then([Leave(End::Next, Some(head)), Enter(after)]);
        if let Some(step) = step {
            self.blocks[next as usize].label = Some(stmt);
            self.steps.push(Run(Node::Expr(step)));
        }
        self.steps.push(Enter(next));
        self.then_loop_body(first, body, next, after);
        match condition {
            Some(condition) => {
                let ways = [first, after];
                self.steps.push(Step::Test(Test { condition, owner, completes: None, ways }));
            }
            None => {
                self.connect(head, first, true);
                self.connect(head, after, false);
                self.steps.push(Leave(End::Branch { condition, owner }, None));
            }
        }
        self.steps.push(Enter(head));
    }

    fn then_loop_body(
        &mut self,
        first: BlockId,
        body: &'a Stmt<'a>,
        next: BlockId,
        after: BlockId,
    ) {
        let inside = Targets { on_break: Some(after), on_continue: Some(next), ..self.targets };
        self.then([Enter(first), Retarget(inside), Run(body.into()), Retarget(self.targets)]);
    }

    /// Microsoft's `__try`. Its handler may run before any of its body has.
    fn guard(&mut self, stmt: &'a Stmt<'a>, body: &'a Stmt<'a>, handler: &'a Stmt<'a>) {
        let [guarded, handling, after] = self.new_blocks();
        let is_except = matches!(handler.kind, StmtKind::SehExcept { .. });
        let from = self.close(End::Jump(stmt));
        self.connect(from, guarded, true);
        if is_except {
            self.connect(from, handling, true);
        }
        let done = if is_except { after } else { handling };
        self.then([
            Enter(guarded),
            Retarget(Targets { on_leave: Some(done), ..self.targets }),
            Run(body.into()),
            Retarget(self.targets),
            Leave(End::Next, Some(done)),
            Enter(handling),
            Run(handler.into()),
            Enter(after),
        ]);
    }

    pub(super) fn jump_to_labels(&mut self, stmt: &'a Stmt<'a>) {
        let StmtKind::Asm(asm) = &stmt.kind else { return };
        let (from, [next]) = (self.close(End::Jump(stmt)), self.new_blocks());
        self.connect(from, next, true);
        for target in &*asm.labels {
            if let ExprKind::LabelAddress(label) = target.kind {
                let to = self.block_of_label(Some(label));
                self.connect(from, to, true);
            }
        }
        self.enter(next);
    }

    /// A `switch` that names every constant of its enumeration is taken to match one of them.
    pub(super) fn close_switch(&mut self) {
        let Some(Switch { dispatch, cases, otherwise }) = self.switches.pop() else { return };
        let End::Switch { condition, .. } = self.blocks[dispatch as usize].end else { return };
        let view = self.view;
        let value = view.fold_integer(condition);
        let mut ranges = Vec::new();
        for (case, block) in cases {
            let first = view.fold_integer(case.value).unwrap_or_default();
            let last = case.last.as_deref().and_then(|it| view.fold_integer(it)).unwrap_or(first);
            let may_match = value.is_none_or(|value| (first..=last).contains(&value));
            self.connect(dispatch, block, may_match);
            ranges.extend(may_match.then_some((first, last)));
        }
        ranges.sort_unstable();
        let has_case = |&constant: &DeclId| match view.decls[constant].kind {
            DeclKind::Enumerator { value, .. } => {
                let later = ranges.partition_point(|&(first, _)| first <= value.get());
                ranges[..later].last().is_some_and(|&(_, last)| value.get() <= last)
            }
            _ => true,
        };
        let always_matches = match (value, view.types.kind(condition.without_implicit().ty)) {
            (Some(_), _) => true,
            (_, TypeKind::Enum(id)) => view.types.enumeration(id).enumerators.iter().all(has_case),
            _ => false,
        };
        self.connect(dispatch, otherwise, !always_matches || ranges.is_empty());
    }
}
