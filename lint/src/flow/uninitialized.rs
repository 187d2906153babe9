//! Variables that are read before they are set. Each gets one warning, for its surest such read.

use rcfe_analysis::Cfg;
use rcfe_analysis::cfg::{BlockId, End};
use rcfe_analysis::initialization::{
    Cause, ReadKind, Suspect, UnsetRead, for_each_suspect, is_self_initialized,
};
use rcfe_ast::visit::Node;
use rcfe_ast::{AddressSpace, DeclKind, Expr, ExprKind, StmtKind};
use rcfe_base::{Diagnostic, Message, Span, messages};
use rustc_hash::FxHashMap;

use super::whole_condition;
use crate::Unit;

messages! {
    UNSET: Off("uninitialized") "`{}` is read here before it has a value";
    IN_OWN_INITIALIZER: Off("uninitialized") "`{}` is read in its own initializer, before it has a value";
    SOMETIMES: Off("sometimes-uninitialized") "`{}` is read without a value whenever {}";
    PERHAPS: Off("conditional-uninitialized") "`{}` may be read here before it has a value";
    THROUGH_CONST_POINTER: Off("uninitialized-const-pointer") "`{}` has no value yet, and this call can only read it";
}

pub(crate) static MESSAGES: &[&Message] = &[&UNSET, &SOMETIMES, &PERHAPS, &THROUGH_CONST_POINTER];

pub(super) fn check<'a>(unit: Unit<'_, 'a>, cfg: &Cfg<'a>) {
    let mut has_barrier = None;
    for_each_suspect(unit.view, cfg, |mut suspect| {
        // One work-item may set a `local` variable for the others, who never pass that store.
        if unit.types.address_space(unit.decls[suspect.variable].ty) == AddressSpace::Local
            && *has_barrier.get_or_insert_with(|| {
                cfg.reachable_expressions().any(|it| may_synchronize(unit, it))
            })
        {
            suspect.reads.retain(|read| read.is_certain);
        }
        Judge { unit, cfg, suspect: &suspect }.judge();
    });
}

fn may_synchronize<'a>(unit: Unit<'_, 'a>, expr: &'a Expr<'a>) -> bool {
    let ExprKind::Call(call) = &expr.kind else { return false };
    call.direct_callee()
        .is_none_or(|it| !unit.decls[it].is_implicit || unit.name(it).ends_with("barrier"))
}

struct Judge<'j, 'a> {
    unit: Unit<'j, 'a>,
    cfg: &'j Cfg<'a>,
    suspect: &'j Suspect<'j, 'a>,
}

impl<'a> Judge<'_, 'a> {
    /// Reports the surest read whose warning is on.
    fn judge(&self) -> Option<()> {
        let (unit, suspect) = (self.unit, self.suspect);
        let decl = &unit.decls[suspect.variable];
        let DeclKind::Variable(variable) = decl.kind else { return None };
        let own_name =
            variable.initializer.filter(|it| is_self_initialized(&unit, suspect.variable, it));
        let is_own_name = |read: &UnsetRead<'a>| own_name.is_some() && read.is_in_initializer;
        let reads =
            || suspect.reads.iter().filter(|it| it.kind == ReadKind::Value && !is_own_name(it));
        let never_set = |it: Diagnostic| it.also(decl.location, "no path from here sets it");
        let certain = |read: &UnsetRead<'a>| match own_name {
            Some(name) => self.warn(&IN_OWN_INITIALIZER, name.span, |it| {
                it.also(read.expr.span, "and read here")
            }),
            None => self.warn_of(&UNSET, read, never_set),
        };
        let uncertain = || {
            let mut causes = FxHashMap::default();
            let reads: Vec<_> = reads().filter(|read| !read.is_certain).collect();
            for read in reads.iter().filter(|_| own_name.is_none()) {
                causes.entry(read.block).or_insert_with(|| suspect.cause_of(read));
            }
            let mut ranked: Vec<_> =
                reads.into_iter().map(|read| (read, causes.get(&read.block))).collect();
            ranked.sort_by_key(|(_, cause)| match cause {
                Some(Cause::Call) => 0,
                Some(Cause::Declaration) => 1,
                Some(Cause::Branches(branches)) if !branches.is_empty() => 2,
                _ => 3,
            });
            ranked.into_iter().find_map(|(read, cause)| self.blame(read, cause))
        };
        let through_pointer = || {
            let mut reads =
                suspect.reads.iter().filter(|it| it.kind == ReadKind::ThroughConstPointer);
            reads.find_map(|read| self.warn(&THROUGH_CONST_POINTER, read.expr.span, never_set))
        };
        reads()
            .filter(|read| read.is_certain)
            .find_map(certain)
            .or_else(uncertain)
            .or_else(through_pointer)
    }

    /// Like the other reporting methods, it returns `None` if its warning is off.
    fn blame(&self, read: &UnsetRead<'a>, cause: Option<&Cause>) -> Option<()> {
        let (unit, variable) = (self.unit, self.suspect.variable);
        let declared = unit.decls[variable].location;
        let culprits: Vec<_> = match cause.filter(|_| !read.is_in_initializer) {
            Some(Cause::Call) => vec![(declared.into(), "the function is called")],
            Some(Cause::Declaration) => vec![(declared.into(), "its declaration is reached")],
            Some(Cause::Branches(branches)) => {
                branches.iter().filter_map(|&(block, way)| self.describe(block, way)).collect()
            }
            None => Vec::new(),
        };
        for &(span, event) in &culprits {
            unit.warn_at(&SOMETIMES, span.first, |message| {
                let warning = message
                    .with(span, &[&unit.name(variable), &event])
                    .label("nothing sets it on this path");
                self.with_help(warning.also(read.expr.span, "which leads to this read"))
            });
        }
        if let Some((last, _)) = culprits.last() {
            return unit.is_enabled(&SOMETIMES, last.first).then_some(());
        }
        self.warn_of(&PERHAPS, read, |warning| {
            let parting =
                self.suspect.parting_before(read).and_then(|it| self.cfg[it].end.condition());
            warning.also(
                parting.map_or(declared.into(), |it| it.span),
                "only some of the paths from here set it",
            )
        })
    }

    /// Where a way out of a block is chosen, and in what words.
    fn describe(&self, block: BlockId, way: usize) -> Option<(Span, &'static str)> {
        let end = self.cfg[block].end;
        if let End::Switch { .. } = end {
            let label = self.cfg[self.cfg.edges(block)[way].to].label?;
            let is_case = matches!(label.kind, StmtKind::Case(_) | StmtKind::Default(_));
            return is_case
                .then_some((label.span.first.into(), "the `switch` jumps to this label"));
        }
        let End::Branch { owner, .. } = end else { return None };
        let events = match owner {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::While { .. } | StmtKind::For(_) => {
                    ["this loop is entered", "this loop ends because its condition is false"]
                }
                _ => ["this condition is true", "this condition is false"],
            },
            Node::Expr(Expr { kind: ExprKind::BinaryConditional { .. }, .. }) => return None,
            _ => ["this operand is true", "this operand is false"],
        };
        Some((whole_condition(owner)?.span, events[way]))
    }

    fn warn_of(
        &self,
        message: &'static Message,
        read: &UnsetRead<'a>,
        explain: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Option<()> {
        match read.is_in_initializer {
            true => self.warn(&IN_OWN_INITIALIZER, read.expr.span, |it| it),
            false => self.warn(message, read.expr.span, |it| self.with_help(explain(it))),
        }
    }

    fn warn(
        &self,
        message: &'static Message,
        span: Span,
        explain: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Option<()> {
        let name = self.unit.name(self.suspect.variable);
        self.unit
            .is_enabled(message, span.first)
            .then(|| self.unit.report(explain(message.with(span, &[&name]))))
    }

    /// No edit is offered: only the author knows which value is right.
    fn with_help(&self, warning: Diagnostic) -> Diagnostic {
        let decl = &self.unit.decls[self.suspect.variable];
        warning.help(match self.unit.types.address_space(decl.ty) {
            AddressSpace::Local => "have one work-item set it, and put a barrier before the read",
            _ => "give it a value where it is declared, or on every path to the read",
        })
    }
}
