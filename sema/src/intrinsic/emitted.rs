//! The faults of a call that count only where a compiler makes code for it.
//!
//! Portable libraries test an operand in a constant condition, and keep inline functions for every
//! processor in one header. So an operand out of range counts only on a branch that can be taken,
//! and a missing feature only in a function that something emitted also refers to. Both wait for
//! the end of the unit, and a unit without either isn't walked.

use rcfe_ast::syntax::TargetPragma;
use rcfe_ast::visit::Node;
use rcfe_ast::{
    AttributeKind, BinaryOperator, DeclId, DeclKind, ExprKind, Linkage, StmtKind, TypeQuery,
};
use rcfe_base::{Diagnostic, Location, Span, Symbol, Timeline, messages};
use rcfe_platform::Target;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Sema;

messages! {
    MISSING_FEATURE: Warning("missing-target-feature") "`{}` needs the processor {}";
}

#[derive(Default)]
pub(super) struct Doubts {
    /// By the call that has them.
    ranges: FxHashMap<Span, Vec<Diagnostic>>,
    /// The calls that need what the unit's flags don't give, with their callees.
    features: FxHashMap<Span, DeclId>,
    /// The features that pragmas give functions, as a stack of the lists.
    pragmas: Timeline<Vec<String>>,
}

impl Doubts {
    pub(super) fn add_range(&mut self, call: Span, diagnostic: Diagnostic) {
        self.ranges.entry(call).or_default().push(diagnostic);
    }

    pub(super) fn add_features(&mut self, call: Span, callee: DeclId) {
        self.features.insert(call, callee);
    }
}

/// What the live code of a function or of a variable's initializer holds.
struct Contents {
    decl: DeclId,
    calls: Vec<Span>,
    names: Vec<Symbol>,
}

impl<'a> Sema<'_, 'a> {
    pub(crate) fn apply_target_pragma(&mut self, pragma: TargetPragma<'a>, at: Location) {
        let pragmas = &mut self.intrinsics.doubts.pragmas;
        let mut stack = pragmas.latest().clone();
        let mut top = stack.pop().unwrap_or_default();
        match pragma {
            TargetPragma::Push => stack.extend([top.clone(), top]),
            TargetPragma::Add(list) if top.split(',').all(|known| known != list) => {
                top.extend([",", list]);
                stack.push(top);
            }
            TargetPragma::Add(_) => stack.push(top),
            TargetPragma::Reset => stack.push(String::new()),
            TargetPragma::Pop => {}
        }
        pragmas.change(at, stack);
    }

    pub(crate) fn finish_intrinsics(&mut self) {
        let mut doubts = std::mem::take(&mut self.intrinsics.doubts);
        if doubts.ranges.is_empty() && doubts.features.is_empty() {
            return;
        }
        let all: Vec<_> = self.top_level.iter().filter_map(|&decl| self.contents(decl)).collect();
        let emitted = self.emitted(&all);
        for Contents { decl, calls, .. } in &all {
            let is_checked = calls.iter().any(|call| doubts.features.contains_key(call))
                && self.decls[*decl].name.is_some_and(|name| emitted.contains(&name));
            let target = is_checked.then(|| self.function_target(*decl, &doubts)).flatten();
            // One flag mends every call that needs it, so each function reports it once.
            let mut reported = FxHashSet::default();
            for call in calls {
                doubts.ranges.remove(call).into_iter().flatten().for_each(|it| self.report(it));
                if let (Some(target), Some(callee)) = (&target, doubts.features.get(call)) {
                    let missing = self.intrinsics.declared[callee].missing_features(target);
                    if !missing.is_empty() && reported.insert(missing.clone()) {
                        self.report(self.missing_features(*callee, &missing, *call));
                    }
                }
            }
        }
    }

    fn missing_features(&self, callee: DeclId, missing: &[&str], call: Span) -> Diagnostic {
        let plural = if missing.len() > 1 { "s" } else { "" };
        let features = format!("feature{plural} `{}`", missing.join("` and `"));
        let diagnostic = MISSING_FEATURE.with(call, &[&self.name_of(callee), &features]);
        let flags = missing.iter().map(|feature| self.types.target.flag_for_feature(feature));
        match flags.collect::<Option<Vec<_>>>() {
            Some(flags) => diagnostic.help(format!("pass {}", flags.join(" and "))),
            None => diagnostic,
        }
    }

    /// The machine that a function is compiled for; `None` if that is several.
    fn function_target(&self, function: DeclId, doubts: &Doubts) -> Option<Target> {
        let (mut target, sources) = (self.types.target.clone(), self.session.sources.borrow());
        for decl in std::iter::successors(Some(function), |&decl| self.decls[decl].previous) {
            let decl = &self.decls[decl];
            if let Some(list) = doubts.pragmas.at(decl.location, &sources).last() {
                target = target.with_attribute(list.trim_start_matches(','));
            }
            for attribute in decl.attributes {
                match attribute.kind {
                    AttributeKind::Target(list) => target = target.with_attribute(list),
                    AttributeKind::TargetClones(_)
                    | AttributeKind::TargetVersion(_)
                    | AttributeKind::CPUSpecific(_) => return None,
                    _ => {}
                }
            }
        }
        Some(target)
    }

    /// The names of what other units can use, and of all that this refers to.
    fn emitted(&self, all: &[Contents]) -> FxHashSet<Symbol> {
        let mut by_name = FxHashMap::<_, Vec<Symbol>>::default();
        let mut waiting = Vec::new();
        for contents in all {
            let decl = &self.decls[contents.decl];
            let is_exported = match decl.kind {
                DeclKind::Function(it) => it.linkage == Linkage::External && !it.is_inline,
                DeclKind::Variable(variable) => variable.linkage == Linkage::External,
                _ => false,
            };
            waiting.extend(decl.name.filter(|_| is_exported));
            by_name.entry(decl.name).or_default().extend(&contents.names);
        }
        let mut emitted = FxHashSet::default();
        while let Some(name) = waiting.pop() {
            if emitted.insert(name) {
                waiting.extend(by_name.remove(&Some(name)).into_iter().flatten());
            }
        }
        emitted
    }

    fn contents(&self, decl: DeclId) -> Option<Contents> {
        let mut waiting = vec![match self.decls[decl].kind {
            DeclKind::Function(function) => Node::from(function.body?),
            DeclKind::Variable(variable) => variable.initializer?.into(),
            _ => return None,
        }];
        let mut contents = Contents { decl, calls: Vec::new(), names: Vec::new() };
        while let Some(node) = waiting.pop() {
            match node {
                Node::Expr(expr) if let ExprKind::Call(_) = expr.kind => {
                    contents.calls.push(expr.span)
                }
                Node::Expr(expr) if let ExprKind::DeclRef(used) = expr.kind => {
                    contents.names.extend(self.decls[used].name)
                }
                _ => {}
            }
            let first = waiting.len();
            match self.only_live_part(node) {
                Some(part) => waiting.extend(part),
                None => node.for_each_part(&self.decls, &self.types, |part| waiting.push(part)),
            }
            waiting[first..].reverse();
        }
        Some(contents)
    }

    /// For a node that a constant decides: the part of it that runs, if any does.
    fn only_live_part(&self, node: Node<'a>) -> Option<Option<Node<'a>>> {
        match node {
            Node::Stmt(stmt) => match &stmt.kind {
                StmtKind::If(choice) => Some(match self.fold_condition(choice.condition)? {
                    true => Some((&*choice.then).into()),
                    false => choice.otherwise.as_deref().map(Node::from),
                }),
                StmtKind::While { condition, .. } => {
                    (!self.fold_condition(condition)?).then_some(None)
                }
                // All but one case is dead, and macros that do this have a case for each operand.
                StmtKind::Switch { condition, .. } => self.fold_integer(condition).map(|_| None),
                _ => None,
            },
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Conditional(choice) => {
                    let is_true = self.fold_condition(choice.condition)?;
                    Some(Some((if is_true { &*choice.then } else { &*choice.otherwise }).into()))
                }
                ExprKind::Binary { operator, left, .. }
                    if matches!(
                        operator,
                        BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr
                    ) && !matches!(left.kind, ExprKind::Binary { operator: inner, .. } if inner == *operator) =>
                {
                    let decides = *operator == BinaryOperator::LogicalOr;
                    (self.fold_condition(left)? == decides).then_some(None)
                }
                ExprKind::GenericSelection(_) | ExprKind::Choose { .. } => {
                    Some(Some(expr.without_parens().into()))
                }
                ExprKind::TypeQuery { query: TypeQuery::SizeOf, .. } => Some(None),
                _ => None,
            },
            _ => None,
        }
    }
}
