//! The lints on whole functions: `recursion`, `plain-inline`, `builtin-name` and
//! `undefined-function`.

mod undefined;

use std::collections::VecDeque;

use rcfe_ast::{AttributeKind, DeclId, Function, Linkage, StorageClass};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Span, messages};
use rcfe_sema::opencl::library::{CallSite, has_function};
use rustc_hash::FxHashMap;

use crate::Unit;
use rcfe_analysis::call_graph::{CallGraph, Node};

messages! {
    RECURSION: Warning("recursion") "`{}` calls itself{}, and OpenCL C has no recursion";
    PLAIN_INLINE: Warning("plain-inline") "`{}` is `inline` and has no external definition, so the program links only if every call is inlined";
    BUILTIN_NAME: Warning("builtin-name") "`{}` is the name of a builtin function";
}

/// A longer cycle shows only its first calls.
const MOST_CALLS_SHOWN: usize = 6;

pub(crate) fn check(unit: Unit<'_, '_>, graph: &CallGraph<'_>) {
    undefined::check(unit, graph);
    let mut first_calls: Vec<Option<Span>> = vec![None; graph.nodes.len()];
    // A call matters only in code that ends up in the program.
    let mut is_emitted: Vec<_> = graph.nodes.iter().map(|node| is_exported(unit, node)).collect();
    graph.mark_callees(&mut is_emitted);
    let mut is_reported = vec![false; graph.nodes.len()];
    for (index, node) in graph.nodes.iter().enumerate() {
        for (call, callee) in graph.edges(index) {
            if is_emitted[index] {
                first_calls[callee].get_or_insert(call.span);
            }
            if graph.nodes[callee].component == node.component
                && !std::mem::replace(&mut is_reported[node.component], true)
            {
                report_recursion(unit, &shortest_cycle(graph, index));
            }
        }
    }
    for (node, first_call) in graph.nodes.iter().zip(first_calls) {
        if !unit.decls[node.definition].is_invalid {
            check_name(unit, node.definition);
            if let Some(call) = first_call {
                check_inline(unit, node, call);
            }
        }
    }
}

/// The fewest calls that lead from a function on a cycle back to it.
fn shortest_cycle<'u>(graph: &CallGraph<'u>, start: usize) -> Vec<&'u CallSite> {
    let (mut reached_by, mut queue) = (FxHashMap::default(), VecDeque::from([start]));
    while !reached_by.contains_key(&start)
        && let Some(node) = queue.pop_front()
    {
        for (call, callee) in graph.edges(node) {
            if graph.nodes[callee].component == graph.nodes[start].component {
                reached_by.entry(callee).or_insert_with(|| {
                    queue.push_back(callee);
                    (call, node)
                });
            }
        }
    }
    let earlier = |&(_, caller): &(_, usize)| (caller != start).then(|| reached_by[&caller]);
    let mut cycle: Vec<_> =
        std::iter::successors(Some(reached_by[&start]), earlier).map(|it| it.0).collect();
    cycle.reverse();
    cycle
}

fn report_recursion(unit: Unit<'_, '_>, cycle: &[&CallSite]) {
    let first = cycle[0];
    let route = if cycle.len() > 1 {
        format!(" through `{}`", unit.name(first.callee))
    } else {
        String::new()
    };
    let mut diagnostic = RECURSION.with(first.span, &[&unit.name(first.caller), &route]);
    for call in cycle.iter().take(MOST_CALLS_SHOWN).skip(1) {
        let (caller, callee) = (unit.name(call.caller), unit.name(call.callee));
        diagnostic = diagnostic.also(call.span, format!("`{caller}` calls `{callee}`"));
    }
    unit.session
        .report(diagnostic.help(
            "many devices have no call stack: use a loop, with an array for what is pending",
        ));
}

fn has_attribute(
    unit: Unit<'_, '_>,
    decl: DeclId,
    test: impl Fn(&AttributeKind<'_>) -> bool,
) -> bool {
    unit.decls[decl].attributes.iter().any(|attribute| test(&attribute.kind))
}

fn is_exported(unit: Unit<'_, '_>, node: &Node<'_>) -> bool {
    unit.function(node.definition).is_some_and(|it| it.linkage == Linkage::External)
        && !is_only_inline(unit, node)
}

/// C99 6.7.4: if every declaration says `inline` and none `extern`, the unit emits no function.
fn is_only_inline(unit: Unit<'_, '_>, node: &Node<'_>) -> bool {
    let is_plain = |it: Function<'_>| {
        it.is_inline
            && it.linkage == Linkage::External
            && it.storage_class != Some(StorageClass::Extern)
    };
    !unit.session.language.gnu89_inline
        && unit
            .decls
            .redeclarations(node.latest)
            .all(|decl| unit.function(decl).is_some_and(is_plain))
        && !has_attribute(unit, node.latest, |kind| matches!(kind, AttributeKind::GNUInline))
}

fn check_inline(unit: Unit<'_, '_>, node: &Node<'_>, call: Span) {
    let is_forced = |kind: &AttributeKind<'_>| matches!(kind, AttributeKind::AlwaysInline { .. });
    if !is_only_inline(unit, node) || has_attribute(unit, node.latest, is_forced) {
        return;
    }
    let diagnostic = PLAIN_INLINE
        .with(unit.decls[node.definition].location, &[&unit.name(node.definition)])
        .also(call, "called here")
        .help("declare it `static inline`");
    let starts = unit.decls.redeclarations(node.latest).map(|decl| unit.decls[decl].span.first);
    unit.session
        .report(starts.fold(diagnostic, |it, start| it.edit(EditPlace::Before(start), "static ")));
}

fn check_name(unit: Unit<'_, '_>, definition: DeclId) {
    let (session, name) = (unit.session, unit.name(definition));
    // An `overloadable` function is meant to stand beside the builtins.
    if session.language.opencl_library
        && has_function(name, &session.language, &session.target)
        && !has_attribute(unit, definition, |kind| matches!(kind, AttributeKind::Overloadable))
    {
        let diagnostic = BUILTIN_NAME.with(unit.decls[definition].location, &[&name]).note(
            "a driver that declares its builtins in a header or as macros rejects this definition",
        );
        session.report(diagnostic.help("give the function a name of its own"));
    }
}
