//! Which code can run.
//!
//! Each node is given the point before it and the points after it, and joins them through its
//! parts. That needs no order among nodes, so a work list takes the place of recursion. A constant
//! condition has only one way out, and a call that doesn't return has none.

use rcfe_ast::visit::Node;
use rcfe_ast::{
    BinaryOperator, Case, DeclId, DeclKind, Expr, ExprKind, Stmt, StmtKind, TypeKind, UnaryOperator,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::returns::never_returns;
use crate::Unit;

/// A place between nodes.
type Point = usize;

const START: Point = 0;
const END: Point = 1;
/// Has no edge to it.
const NOWHERE: Point = 2;

pub(crate) struct Reach<'a> {
    is_reached: Vec<bool>,
    watched: FxHashMap<*const Expr<'a>, Point>,
}

impl<'a> Reach<'a> {
    /// Follows `root`, and keeps the answers for the `watched` expressions in it.
    pub(crate) fn of(
        unit: Unit<'_, 'a>,
        root: Node<'a>,
        watched: impl Iterator<Item = &'a Expr<'a>>,
    ) -> Self {
        let mut graph = Graph {
            unit,
            successors: vec![SmallVec::new(); 3],
            watched: watched.map(|expr| (std::ptr::from_ref(expr), NOWHERE)).collect(),
            labels: FxHashMap::default(),
            switches: Vec::new(),
            tasks: Vec::new(),
            targets: Targets::default(),
        };
        graph.run(root, START, END);
        while let Some(task) = graph.tasks.pop() {
            graph.targets = task.targets;
            match task.node {
                Node::Stmt(stmt) => graph.statement(stmt, task.before, task.if_true),
                Node::Expr(expr) => graph.expression(expr, task),
                Node::Decl(decl) => graph.declaration(decl, task.before, task.if_true),
                _ => graph.edge(task.before, task.if_true),
            }
        }
        std::mem::take(&mut graph.switches).iter().for_each(|switch| graph.dispatch(switch));
        let mut is_reached = vec![false; graph.successors.len()];
        let mut open = vec![START];
        while let Some(point) = open.pop() {
            if !std::mem::replace(&mut is_reached[point], true) {
                open.extend(&graph.successors[point]);
            }
        }
        Self { is_reached, watched: graph.watched }
    }

    pub(crate) fn includes(&self, expr: &Expr<'a>) -> bool {
        self.is_reached[self.watched[&std::ptr::from_ref(expr)]]
    }

    /// Whether control can run past the last statement.
    pub(crate) fn includes_end(&self) -> bool {
        self.is_reached[END]
    }
}

/// Where the jumps inside a statement lead.
#[derive(Clone, Copy, Default)]
struct Targets {
    on_break: Option<Point>,
    on_continue: Option<Point>,
    switch: Option<usize>,
}

#[derive(Clone, Copy)]
struct Task<'a> {
    node: Node<'a>,
    before: Point,
    /// The two differ only for a condition.
    if_true: Point,
    if_false: Point,
    targets: Targets,
}

struct Switch<'a> {
    condition: &'a Expr<'a>,
    /// After the condition.
    dispatch: Point,
    cases: Vec<(&'a Case<'a>, Point)>,
    /// The `default` label, or else the end.
    otherwise: Point,
}

struct Graph<'g, 'a> {
    unit: Unit<'g, 'a>,
    successors: Vec<SmallVec<[Point; 2]>>,
    watched: FxHashMap<*const Expr<'a>, Point>,
    /// Under `None` is the point from which a computed `goto` reaches the labels whose address is taken.
    labels: FxHashMap<Option<DeclId>, Point>,
    switches: Vec<Switch<'a>>,
    tasks: Vec<Task<'a>>,
    /// Those of the node at hand, which its parts inherit.
    targets: Targets,
}

impl<'a> Graph<'_, 'a> {
    fn point(&mut self) -> Point {
        self.successors.push(SmallVec::new());
        self.successors.len() - 1
    }

    fn edge(&mut self, from: Point, to: Point) {
        self.successors[from].push(to);
    }

    fn label(&mut self, label: Option<DeclId>) -> Point {
        let fresh = self.point();
        *self.labels.entry(label).or_insert(fresh)
    }

    fn jump(&mut self, from: Point, label: Option<DeclId>) {
        let to = self.label(label);
        self.edge(from, to);
    }

    fn branch(
        &mut self,
        node: impl Into<Node<'a>>,
        before: Point,
        if_true: Point,
        if_false: Point,
    ) {
        self.tasks.push(Task {
            node: node.into(),
            before,
            if_true,
            if_false,
            targets: self.targets,
        });
    }

    fn run(&mut self, node: impl Into<Node<'a>>, before: Point, after: Point) {
        self.branch(node, before, after, after);
    }

    /// Runs `node`, if there is one, and returns the point after it.
    fn then(&mut self, before: Point, node: Option<impl Into<Node<'a>>>) -> Point {
        let Some(node) = node.map(Into::into) else { return before };
        if self.watched.is_empty() && matches!(node, Node::Expr(expr) if is_straight(expr, 8)) {
            return before;
        }
        let after = self.point();
        self.run(node, before, after);
        after
    }

    /// Runs the children in turn, and returns the point after the last.
    fn children(&mut self, node: Node<'a>, mut point: Point) -> Point {
        let unit = self.unit;
        node.for_each_child(unit.decls, unit.types, |child| point = self.then(point, Some(child)));
        point
    }

    fn declaration(&mut self, decl: DeclId, before: Point, after: Point) {
        let last = match self.unit.decls[decl].kind {
            DeclKind::Variable(variable) => self.then(before, variable.initializer),
            DeclKind::Block(block) => {
                self.then(before, Some(block.body));
                before
            }
            _ => before,
        };
        self.edge(last, after);
    }

    /// Returns the points before the test and before the body.
    fn looping(
        &mut self,
        test: Option<&'a Expr<'a>>,
        body: &'a Stmt<'a>,
        step: Option<&'a Expr<'a>>,
        after: Point,
    ) -> [Point; 2] {
        let [before_test, before_body, after_body] = [(); 3].map(|()| self.point());
        match test {
            Some(test) => self.branch(test, before_test, before_body, after),
            None => self.edge(before_test, before_body),
        }
        let after_step = self.then(after_body, step);
        self.edge(after_step, before_test);
        self.targets =
            Targets { on_break: Some(after), on_continue: Some(after_body), ..self.targets };
        self.run(body, before_body, after_body);
        [before_test, before_body]
    }

    fn statement(&mut self, stmt: &'a Stmt<'a>, before: Point, after: Point) {
        match &stmt.kind {
            StmtKind::If(it) => {
                let (if_true, if_false) = (self.point(), self.point());
                self.branch(&*it.condition, before, if_true, if_false);
                self.run(&*it.then, if_true, after);
                let last = self.then(if_false, it.otherwise.as_deref());
                self.edge(last, after);
            }
            StmtKind::While { condition, body } | StmtKind::Do { body, condition } => {
                let [test, body] = self.looping(Some(condition), body, None, after);
                self.edge(before, if let StmtKind::Do { .. } = stmt.kind { body } else { test });
            }
            StmtKind::For(it) => {
                let ready = self.then(before, it.init.as_deref());
                let [test, _] =
                    self.looping(it.condition.as_deref(), it.body, it.step.as_deref(), after);
                self.edge(ready, test);
            }
            StmtKind::Switch { condition, body } => {
                let dispatch = self.then(before, Some(&**condition));
                self.targets = Targets {
                    on_break: Some(after),
                    switch: Some(self.switches.len()),
                    ..self.targets
                };
                self.switches.push(Switch {
                    condition,
                    dispatch,
                    cases: Vec::new(),
                    otherwise: after,
                });
                self.run(&**body, NOWHERE, after);
            }
            StmtKind::Case(Case { body, .. }) | StmtKind::Default(body) => {
                let entry = self.point();
                self.edge(before, entry);
                self.run(&**body, entry, after);
                match (self.targets.switch, &stmt.kind) {
                    (Some(switch), StmtKind::Case(case)) => {
                        self.switches[switch].cases.push((case, entry))
                    }
                    (Some(switch), _) => self.switches[switch].otherwise = entry,
                    (None, _) => {}
                }
            }
            StmtKind::Label { label, body } => {
                let entry = self.label(Some(*label));
                self.edge(before, entry);
                self.run(&**body, entry, after);
            }
            StmtKind::Goto(label) => self.jump(before, Some(*label)),
            StmtKind::IndirectGoto(address) => {
                let ready = self.then(before, Some(&**address));
                self.jump(ready, None);
            }
            StmtKind::Break => self.successors[before].extend(self.targets.on_break),
            StmtKind::Continue => self.successors[before].extend(self.targets.on_continue),
            StmtKind::Return(value) => _ = self.then(before, value.as_deref()),
            StmtKind::SehTry { body, handler } => {
                self.run(&**body, before, after);
                let guarded = self.then(before, Some(&**handler));
                self.successors[guarded]
                    .extend(matches!(handler.kind, StmtKind::SehExcept { .. }).then_some(after));
            }
            _ => {
                if let StmtKind::Asm(asm) = &stmt.kind {
                    for target in &*asm.labels {
                        if let ExprKind::LabelAddress(label) = target.kind {
                            self.jump(before, Some(label));
                        }
                    }
                }
                let last = self.children(Node::Stmt(stmt), before);
                self.edge(last, after);
            }
        }
    }

    fn expression(&mut self, expr: &'a Expr<'a>, Task { before, if_true, if_false, .. }: Task<'a>) {
        use BinaryOperator::{LogicalAnd, LogicalOr};
        if let Some(point) = self.watched.get_mut(&std::ptr::from_ref(expr)) {
            *point = before;
        }
        let last = match &expr.kind {
            ExprKind::Paren(inner) => return self.branch(&**inner, before, if_true, if_false),
            ExprKind::GenericSelection(_) | ExprKind::Choose { .. } => {
                return self.branch(chosen(expr), before, if_true, if_false);
            }
            ExprKind::Unary { operator: UnaryOperator::LogicalNot, operand } => {
                return self.branch(&**operand, before, if_false, if_true);
            }
            ExprKind::Binary {
                operator: operator @ (LogicalAnd | LogicalOr), left, right, ..
            } => {
                let between = self.point();
                match operator {
                    LogicalAnd => self.branch(&**left, before, between, if_false),
                    _ => self.branch(&**left, before, if_true, between),
                }
                return self.branch(&**right, between, if_true, if_false);
            }
            ExprKind::Conditional(it) => {
                let [first, second, last] = [(); 3].map(|()| self.point());
                self.branch(&*it.condition, before, first, second);
                self.run(&*it.then, first, last);
                self.run(&*it.otherwise, second, last);
                last
            }
            ExprKind::BinaryConditional { common, selection } => {
                let (second, last) = (self.point(), self.point());
                self.branch(*common, before, last, second);
                self.run(&*selection.otherwise, second, last);
                last
            }
            ExprKind::TypeQuery { .. } | ExprKind::Constant { .. } => before,
            ExprKind::LabelAddress(label) => {
                let computed = self.label(None);
                self.jump(computed, Some(*label));
                before
            }
            _ => self.children(Node::Expr(expr), before),
        };
        if matches!(&expr.kind, ExprKind::Call(call) if never_returns(self.unit, call)) {
            return;
        }
        let value = if if_true == if_false { Some(true) } else { self.unit.fold_condition(expr) };
        if value != Some(false) {
            self.edge(last, if_true);
        }
        if value != Some(true) {
            self.edge(last, if_false);
        }
    }

    /// A `switch` that names every constant of its enumeration is taken to match one of them.
    fn dispatch(&mut self, switch: &Switch<'a>) {
        let unit = self.unit;
        let value = unit.fold_integer(switch.condition);
        let mut ranges = Vec::new();
        for &(case, entry) in &switch.cases {
            let first = unit.fold_integer(case.value).unwrap_or_default();
            let last =
                case.last.as_deref().and_then(|last| unit.fold_integer(last)).unwrap_or(first);
            if value.is_none_or(|value| (first..=last).contains(&value)) {
                self.edge(switch.dispatch, entry);
                ranges.push((first, last));
            }
        }
        ranges.sort_unstable();
        let has_case = |&constant: &DeclId| match unit.decls[constant].kind {
            DeclKind::Enumerator { value, .. } => {
                let later = ranges.partition_point(|&(first, _)| first <= value.get());
                ranges[..later].last().is_some_and(|&(_, last)| value.get() <= last)
            }
            _ => true,
        };
        let always_matches = match (value, unit.types.kind(switch.condition.without_implicit().ty))
        {
            (Some(_), _) => true,
            (_, TypeKind::Enum(id)) => unit.types.enumeration(id).enumerators.iter().all(has_case),
            _ => false,
        };
        if !always_matches || ranges.is_empty() {
            self.edge(switch.dispatch, switch.otherwise);
        }
    }
}

/// Whether, as far as `depth` levels show, control only runs through the expression. Most are such,
/// and need no points of their own.
fn is_straight(mut expr: &Expr<'_>, depth: u32) -> bool {
    use BinaryOperator::{LogicalAnd, LogicalOr};
    for left_over in (0..depth).rev() {
        expr = match &expr.kind {
            ExprKind::DeclRef(_)
            | ExprKind::IntegerLiteral(_)
            | ExprKind::FloatingLiteral(_)
            | ExprKind::StringLiteral(_) => return true,
            ExprKind::Paren(operand)
            | ExprKind::Unary { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::ImplicitCast { operand, .. }
            | ExprKind::Member { base: operand, .. } => operand,
            ExprKind::Binary { operator: LogicalAnd | LogicalOr, .. } => return false,
            ExprKind::Binary { left, right, .. }
            | ExprKind::Subscript { base: left, index: right }
                if is_straight(right, left_over) =>
            {
                left
            }
            _ => return false,
        };
    }
    false
}

fn chosen<'a>(expr: &'a Expr<'a>) -> &'a Expr<'a> {
    match &expr.kind {
        ExprKind::GenericSelection(it) => &it.associations[it.chosen as usize].value,
        ExprKind::Choose { operands, is_true } => &operands[if *is_true { 1 } else { 2 }],
        _ => expr,
    }
}
