//! The faults that show when a work-group runs. `rcfe_analysis::simulation` finds them, and the
//! modules here put each into words.

mod memory;
mod order;
mod witness;

use rcfe_analysis::simulation::{Finding, Gap, Hazard, Simulator};
use rcfe_analysis::{CallGraph, launch_of};
use rcfe_ast::DeclId;
use rcfe_base::{Diagnostic, Span, messages};
use rustc_hash::FxHashSet;

use crate::Unit;

messages! {
    LIMIT: Off("analysis-limit") "`{}` is checked for races and overruns only in part";
}

pub(crate) fn check(unit: Unit<'_, '_>, graph: &CallGraph<'_>) {
    let mut messages = order::MESSAGES.iter().chain(&memory::MESSAGES);
    if !messages.any(|message| unit.session.diagnostics.borrow().may_be_on(message)) {
        return;
    }
    let mut simulator = Simulator::new(unit.view, graph);
    // The fault of a helper, or of a macro that defines kernels, is reported for the first that shows it.
    let mut reported = FxHashSet::default();
    for (index, node) in graph.nodes.iter().enumerate() {
        let kernel = node.definition;
        if !unit.function(kernel).is_some_and(|it| it.is_kernel) || unit.is_damaged(kernel) {
            continue;
        }
        let examination =
            simulator.examine(index, launch_of(&unit, kernel, &unit.session.launches));
        for finding in &examination.findings {
            let diagnostic = describe(unit, kernel, finding);
            let (sources, at) = (unit.sources, diagnostic.location);
            let place = (sources.spelling_location(at), sources.expansion_span(at));
            if reported.insert((diagnostic.message.warning, place)) {
                unit.report(diagnostic);
            }
        }
        if let Some((gap, span)) = examination.gap {
            unit.session.partly_analyzed.update(|count| count + 1);
            unit.warn_at(&LIMIT, unit.decls[kernel].location, |_| limit(unit, kernel, gap, span));
        }
    }
}

fn describe(unit: Unit<'_, '_>, kernel: DeclId, finding: &Finding) -> Diagnostic {
    let witness = witness::Witness { unit, kernel, finding };
    let diagnostic = match finding.hazard {
        Hazard::Race(earlier) => order::race(&witness, &earlier),
        Hazard::MissingFence { earlier, barrier } => {
            order::missing_fence(&witness, &earlier, barrier)
        }
        Hazard::DuringCopy(copy) => order::during_copy(&witness, &copy),
        Hazard::NeverAwaited => order::never_awaited(&witness),
        Hazard::Outside => memory::outside(&witness),
        Hazard::OutsidePart { index, length } => memory::outside_part(&witness, index, length),
        Hazard::Unset => memory::unset(&witness),
        Hazard::Misaligned { needed, object_alignment, cast } => {
            memory::misaligned(&witness, needed, object_alignment, cast)
        }
    };
    witness.add_launch(diagnostic)
}

fn limit(unit: Unit<'_, '_>, kernel: DeclId, gap: Gap, span: Span) -> Diagnostic {
    let diagnostic = LIMIT.with(unit.decls[kernel].location, &[&unit.name(kernel)]);
    let state_launch = "state the launch with `reqd_work_group_size` and `__builtin_assume`";
    match gap {
        Gap::Steps => diagnostic
            .note("running it takes more steps than a kernel is given")
            .help(format!("{state_launch}, so that fewer are tried")),
        Gap::Loop => diagnostic.also(span, "this loop is cut short: it is long, and its rounds follow no pattern"),
        Gap::Call => diagnostic
            .also(span, "this call is not followed")
            .note("the function is not defined in this unit, has an error, recurses, or has a construct that isn't followed"),
        Gap::Construct => diagnostic.also(span, "this is not followed, or nests too deeply"),
        Gap::Assumptions => diagnostic
            .note("no launch that was tried meets its `__builtin_assume`s")
            .help("assume a value for each parameter that they tie together, and pass `--local-size=`"),
    }
}
