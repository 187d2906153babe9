//! Control that runs on into a `case` or `default` label, and the attribute that says it is meant
//! to (C23 6.7.13.6).

use rcfe_analysis::Cfg;
use rcfe_analysis::cfg::{BlockId, Element, End};
use rcfe_ast::{Case, Stmt, StmtKind};
use rcfe_base::messages;
use rustc_hash::FxHashSet;

use crate::Unit;

messages! {
    NO_LABEL_FOLLOWS: Error "`fallthrough` must be the last thing that runs before a `case` or `default`";
    UNMARKED: Off("implicit-fallthrough") "the code above runs on into this label";
    NEVER_FALLS: Off("unreachable-code-fallthrough") "this `fallthrough` is never reached";
}

pub(super) fn as_fallthrough<'a>(element: &Element<'a>) -> Option<&'a Stmt<'a>> {
    match *element {
        Element::Stmt(stmt @ Stmt { kind: StmtKind::Attributed(_), .. }) => Some(stmt),
        _ => None,
    }
}

fn switch_label<'a>(cfg: &Cfg<'a>, block: BlockId) -> Option<&'a Stmt<'a>> {
    cfg[block].label.filter(|it| matches!(it.kind, StmtKind::Case(_) | StmtKind::Default(_)))
}

/// Whether nothing stands between two labels.
fn is_stacked<'a>(upper: Option<&Stmt<'a>>, lower: &Stmt<'a>) -> bool {
    matches!(upper.map(|it| &it.kind),
        Some(StmtKind::Case(Case { body, .. }) | StmtKind::Default(body) | StmtKind::Label { body, .. })
            if std::ptr::eq(&**body, lower))
}

pub(super) fn check<'a>(unit: Unit<'_, 'a>, cfg: &Cfg<'a>) {
    let labels: Vec<_> =
        cfg.ids().filter_map(|block| Some((block, switch_label(cfg, block)?))).collect();
    // A label that no value can match still has its meaning.
    let mut can_run = vec![false; cfg.blocks.len()];
    for block in labels.iter().map(|it| it.0).chain([Cfg::ENTRY]) {
        cfg.live.mark_from(block, &mut can_run);
    }
    let (predecessors, mut placed) = (cfg.live.reversed(), FxHashSet::default());
    let mut is_passed = vec![false; cfg.blocks.len()];
    for (block, label) in labels {
        let (mut pending, mut is_unmarked) = (predecessors.from(block).to_vec(), false);
        while let Some(from) = pending.pop() {
            let (elements, runs_on) = (cfg.elements_of(from), matches!(cfg[from].end, End::Next));
            if matches!(cfg[from].end, End::Switch { .. }) || is_stacked(cfg[from].label, label) {
                continue;
            }
            if !can_run[from as usize] {
                if let Some(mark) = elements.iter().rev().find_map(as_fallthrough) {
                    placed.insert(mark.span);
                    unit.warn_at(&NEVER_FALLS, mark.span.first, |it| it.at(mark.span));
                }
            } else if let Some(mark) = elements.last().and_then(as_fallthrough).filter(|_| runs_on)
            {
                placed.insert(mark.span);
            } else if !runs_on || !elements.is_empty() || switch_label(cfg, from).is_some() {
                is_unmarked = true;
            } else if !std::mem::replace(&mut is_passed[from as usize], true) {
                pending.extend(predecessors.from(from));
            }
        }
        if is_unmarked {
            let help =
                "end it with `break;`, or write `__attribute__((fallthrough));` if this is meant";
            unit.warn_at(&UNMARKED, label.span.first, |it| it.at(label.span.first).help(help));
        }
    }
    for mark in
        cfg.elements.iter().filter_map(as_fallthrough).filter(|it| !placed.contains(&it.span))
    {
        if let StmtKind::Attributed(it) = &mark.kind {
            unit.report(NO_LABEL_FOLLOWS.at(it.attributes[0].span));
        }
    }
}
