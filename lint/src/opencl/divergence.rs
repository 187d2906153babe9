//! `divergent-barrier`: a barrier or group function that only some work-items reach, or that they
//! give different arguments. The warning shows the path from the work-item's id.

use std::cmp::Ordering;

use rcfe_analysis::cfg::End;
use rcfe_analysis::uniformity::{Branch, Divergence, Scope, Step, StepKind, Uniformity};
use rcfe_analysis::{CallGraph, Cfgs};
use rcfe_ast::visit::{Flow, Node, Visitor, Walker};
use rcfe_ast::{Stmt, StmtKind};
use rcfe_base::{Diagnostic, Span, messages};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Unit;

messages! {
    DIVERGENT: Warning("divergent-barrier") "only some work-items of a {} may reach this `{}`";
    DIVERGENT_CALL: Warning("divergent-barrier") "only some work-items of a {} may reach the `{}` that `{}` leads to";
    VARYING_ARGUMENT: Warning("divergent-barrier") "the work-items of a {} may give `{}` different arguments";
}

/// How many blocks after an operand of `&&` or `||` its statement is looked for.
const LONGEST_CONDITION: usize = 32;

pub(crate) fn check<'a>(unit: Unit<'_, 'a>, graph: &CallGraph<'_>, cfgs: &Cfgs<'a>) {
    if !unit.session.diagnostics.borrow().may_be_on(&DIVERGENT) {
        return;
    }
    let mut reporter =
        Reporter { unit, cfgs, jumps: FxHashMap::default(), reported: FxHashSet::default() };
    for (scope, group) in [(Scope::WorkGroup, "work-group"), (Scope::SubGroup, "sub-group")] {
        let uniformity = Uniformity::of(unit.view, graph, cfgs, scope, &unit.session.launches);
        let mut found: Vec<_> = uniformity
            .divergences()
            .iter()
            .filter_map(|it| reporter.divergence(it, group))
            .collect();
        for (function, collective, call) in uniformity.collectives() {
            let name = unit.name(collective.builtin);
            let mut shared = call.arguments.iter().skip(first_shared_argument(name));
            if let Some((argument, path)) =
                shared.find_map(|it| Some((it, uniformity.path_to(function, it)?)))
                && reporter.is_wanted(collective.span)
            {
                let last = (argument.span, "so this argument differs".to_owned());
                let warning = VARYING_ARGUMENT.with(collective.span, &[&group, &name]);
                let note = format!(
                    "the whole {group} makes this one call together, so all must give the same"
                );
                found.push(reporter.with_path(warning, &path, [last]).note(note));
            }
        }
        found.sort_by(|first, second| unit.sources.order(first.location, second.location));
        found.into_iter().for_each(|warning| unit.report(warning));
    }
}

/// From which argument on a collective function needs the same values from all.
fn first_shared_argument(name: &str) -> usize {
    match name {
        "work_group_broadcast" | "sub_group_broadcast" => 1,
        _ if name == "wait_group_events" || name.starts_with("async_work_group_") => 0,
        _ => usize::MAX,
    }
}

struct Reporter<'r, 'a> {
    unit: Unit<'r, 'a>,
    cfgs: &'r Cfgs<'a>,
    /// The first jump out of each statement that has been searched.
    jumps: FxHashMap<*const Stmt<'a>, Option<Span>>,
    reported: FxHashSet<Span>,
}

impl<'a> Reporter<'_, 'a> {
    fn is_wanted(&mut self, call: Span) -> bool {
        self.unit.is_enabled(&DIVERGENT, call.first) && self.reported.insert(call)
    }

    fn divergence(&mut self, found: &Divergence, group: &str) -> Option<Diagnostic> {
        let (unit, Branch { function, block }) = (self.unit, found.branch);
        self.is_wanted(found.call).then_some(())?;
        let name = unit.name(found.collective.builtin);
        let warning = match found.through {
            None => DIVERGENT.with(found.call, &[&group, &name]),
            Some(callee) => DIVERGENT_CALL
                .with(found.call, &[&group, &name, &unit.name(callee)])
                .also(found.collective.span, format!("the `{name}` is here")),
        };
        let cfg = self.cfgs.of(unit.view, function);
        let condition = cfg[block].end.condition();
        let statement =
            cfg.blocks[block as usize..].iter().take(LONGEST_CONDITION).find_map(|it| {
                match it.end {
                    End::Branch { owner: Node::Expr(_), .. } => None,
                    End::Branch { owner: Node::Stmt(stmt), .. } | End::Switch { stmt, .. } => {
                        Some(Some(stmt))
                    }
                    _ => Some(None),
                }
            });
        let is_inside = |stmt: &Stmt<'a>, it: Span| {
            unit.sources.order(stmt.span.first, it.first) != Ordering::Greater
                && unit.sources.order(it.last, stmt.span.last) != Ordering::Greater
        };
        let around = statement
            .flatten()
            .filter(|it| !is_inside(it, found.call) && !is_inside(it, found.collective.span));
        let jump = around.and_then(|stmt| self.first_jump(stmt));
        let ends = [
            (condition.map(|it| it.span), "so this condition parts them"),
            (jump, "and some leave here"),
        ];
        let ends = ends.into_iter().filter_map(|(span, text)| Some((span?, text.to_owned())));
        let help = match jump {
            Some(_) => {
                "keep every work-item going until it, and put only their work under the condition"
            }
            None => "move it out of the condition, and keep only the work inside",
        };
        let note = "unless all reach it or none, the kernel may hang or compute wrong results";
        Some(self.with_path(warning, &found.path, ends).note(note).help(help))
    }

    fn with_path(
        &self,
        warning: Diagnostic,
        path: &[Step],
        ends: impl IntoIterator<Item = (Span, String)>,
    ) -> Diagnostic {
        let name = |decl| self.unit.name(decl);
        let steps = path.iter().map(|step| {
            let text = match step.kind {
                StepKind::Source => "this differs between work-items".to_owned(),
                StepKind::Assigned(variable) => format!("so does `{}`", name(variable)),
                StepKind::AssignedBySome(variable) => {
                    format!("so only some change `{}`", name(variable))
                }
                StepKind::Returned(function) => {
                    format!("so does the result of `{}`", name(function))
                }
            };
            (step.span, text)
        });
        (steps.chain(ends).zip(1..)).fold(warning, |warning, ((span, text), number)| {
            warning.also(span, format!("{number}. {text}"))
        })
    }

    fn first_jump(&mut self, stmt: &'a Stmt<'a>) -> Option<Span> {
        *self.jumps.entry(stmt).or_insert_with(|| {
            let mut search = FirstJump::default();
            Walker::default().walk(self.unit.decls, self.unit.types, stmt.into(), &mut search);
            search.found
        })
    }
}

/// Finds the first jump that leaves a statement.
#[derive(Default)]
struct FirstJump {
    open_loops: usize,
    open_switches: usize,
    found: Option<Span>,
}

impl FirstJump {
    fn depth_of(&mut self, stmt: &Stmt<'_>) -> Option<&mut usize> {
        match stmt.kind {
            StmtKind::For(_) | StmtKind::While { .. } | StmtKind::Do { .. } => {
                Some(&mut self.open_loops)
            }
            StmtKind::Switch { .. } => Some(&mut self.open_switches),
            _ => None,
        }
    }
}

impl<'a> Visitor<'a> for FirstJump {
    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        let leaves = match stmt.kind {
            StmtKind::Return(_) | StmtKind::Goto(_) => true,
            StmtKind::Continue => self.open_loops == 0,
            StmtKind::Break => self.open_loops + self.open_switches == 0,
            _ => false,
        };
        self.found = leaves.then_some(stmt.span);
        self.depth_of(stmt).into_iter().for_each(|depth| *depth += 1);
        if leaves { Flow::Stop } else { Flow::Descend }
    }

    fn leave(&mut self, node: Node<'a>) {
        if let Node::Stmt(stmt) = node {
            self.depth_of(stmt).into_iter().for_each(|depth| *depth -= 1);
        }
    }
}
