//! `undefined-function`: a kernel calls a function that the program never defines.

use rcfe_analysis::CallGraph;
use rcfe_ast::{AttributeKind, DeclId, StorageClass};
use rcfe_base::messages;
use rcfe_sema::opencl::library::is_function_name;
use rustc_hash::FxHashSet;

use crate::Unit;

messages! {
    UNDEFINED: Warning("undefined-function") "`{}` is called, but the program never defines it";
}

pub(super) fn check(unit: Unit<'_, '_>, graph: &CallGraph<'_>) {
    let is_kernel = |decl| unit.function(decl).is_some_and(|function| function.is_kernel);
    let mut is_run: Vec<_> = graph.nodes.iter().map(|node| is_kernel(node.definition)).collect();
    graph.mark_callees(&mut is_run);
    let calls = graph.nodes.iter().zip(is_run).filter(|it| it.1).flat_map(|it| it.0.calls);
    let mut undefined = calls
        .filter(|it| graph.node_of(it.callee).is_none() && needs_definition(unit, it.callee))
        .peekable();
    // Recovery from an error may have dropped the definition.
    if undefined.peek().is_none() || unit.session.error_count() > 0 {
        return;
    }
    // A declaration in a block is not in the graph, though its function may be.
    let mut settled: FxHashSet<_> =
        graph.nodes.iter().map(|it| unit.decls[it.definition].name).collect();
    for call in undefined.filter(|call| settled.insert(unit.decls[call.callee].name)) {
        let diagnostic = UNDEFINED.with(call.span, &[&unit.name(call.callee)]);
        let help = "define it, or declare it `extern` if `clLinkProgram` supplies it";
        unit.session
            .report(diagnostic.also(unit.decls[call.callee].location, "declared here").help(help));
    }
}

/// False for what the driver may supply, and for what is said to come from elsewhere.
fn needs_definition(unit: Unit<'_, '_>, callee: DeclId) -> bool {
    use AttributeKind::{Alias, AsmLabel, Weak};
    let is_extern =
        |decl| unit.function(decl).is_none_or(|it| it.storage_class == Some(StorageClass::Extern));
    let (decl, name) = (&unit.decls[callee], unit.name(callee));
    !decl.is_implicit
        && !name.starts_with("__")
        && !is_extern(callee)
        && !unit.has_attribute(callee, |kind| matches!(kind, Alias { .. } | AsmLabel { .. } | Weak))
        && !unit.sources.is_in_system_header(decl.location)
        && !is_function_name(name)
}
