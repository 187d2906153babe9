//! `data-race`, `barrier-fence` and `unwaited-copy`: accesses that nothing puts in order.

use rcfe_analysis::simulation::{Access, Use};
use rcfe_ast::AddressSpace;
use rcfe_base::{Diagnostic, Message, Span, messages};

use super::witness::Witness;

messages! {
    RACE: Warning("data-race") "{} race on {}";
    MISSING_FENCE: Warning("barrier-fence") "this barrier doesn't make stores to `{}` memory visible, so {} race on {}";
    DURING_COPY: Warning("unwaited-copy") "{} is used while an asynchronous copy {} it";
    NEVER_AWAITED: Warning("unwaited-copy") "the kernel may end in the middle of this copy {} `{}`";
}

pub(super) static MESSAGES: [&Message; 3] = [&RACE, &MISSING_FENCE, &DURING_COPY];

fn parties(first: &Access, second: &Access) -> &'static str {
    match [first, second].map(|access| access.item.local_id.is_some()) {
        [true, true] => "two work-items",
        [false, false] => "two asynchronous copies",
        _ => "a work-item and an asynchronous copy",
    }
}

pub(super) fn race(witness: &Witness<'_, '_>, earlier: &Access) -> Diagnostic {
    let later = &witness.finding.access;
    let is_one_group = earlier.item.group_id == later.item.group_id;
    let is_one_place = (earlier.span, earlier.call) == (later.span, later.call);
    let ending = if is_one_group && !is_one_place { ", with no barrier between" } else { "" };
    let diagnostic = RACE
        .with(later.span, &[&parties(earlier, later), &witness.element()])
        .label(witness.deed(later, earlier) + ending)
        .also(earlier.span, witness.deed(earlier, later));
    witness.add_calls(diagnostic, &[earlier, later]).help(way_out(witness, earlier, later))
}

fn way_out(witness: &Witness<'_, '_>, earlier: &Access, later: &Access) -> String {
    // Where the two stand in one function.
    let [first, second] = match (earlier.call, later.call) {
        (first, second) if first == second => [earlier.span, later.span],
        (first, second) => [first.unwrap_or(earlier.span), second.unwrap_or(later.span)],
    };
    let (barrier, [first_line, second_line]) =
        (format!("`barrier({});`", witness.fence()), [first, second].map(|it| witness.line(it)));
    let is_update = earlier.usage != later.usage && first == second;
    let has_atomic = earlier.usage == Use::Atomic || later.usage == Use::Atomic;
    match () {
        _ if is_update && !has_atomic => "update it with an atomic function, or give each work-item its own element".to_owned(),
        _ if earlier.item.group_id != later.item.group_id => {
            "no barrier orders work-groups: give each its own elements, use atomic functions, or split the kernel in two".to_owned()
        }
        _ if first == second => "let one work-item store it, or give each its own element".to_owned(),
        _ if first_line < second_line => format!("add {barrier} after line {first_line}, where every work-item reaches it"),
        _ if first_line > second_line => format!("add {barrier} after line {first_line}, before the next round of the loop"),
        _ => format!("read into a private variable first, and put {barrier} between the reads and the stores"),
    }
}

pub(super) fn missing_fence(
    witness: &Witness<'_, '_>,
    earlier: &Access,
    barrier: Span,
) -> Diagnostic {
    let later = &witness.finding.access;
    let space = if witness.finding.space == AddressSpace::Local { "local" } else { "global" };
    let diagnostic = MISSING_FENCE
        .with(barrier, &[&space, &parties(earlier, later), &witness.element()])
        .also(earlier.span, witness.deed(earlier, later))
        .also(later.span, witness.deed(later, earlier));
    witness
        .add_calls(diagnostic, &[earlier, later])
        .help(format!("add `{}` to the barrier's flags", witness.fence()))
}

pub(super) fn during_copy(witness: &Witness<'_, '_>, copy: &Access) -> Diagnostic {
    let access = &witness.finding.access;
    let verb = if copy.usage == Use::Read { "reads" } else { "writes" };
    let diagnostic = DURING_COPY
        .with(access.span, &[&witness.element(), &verb])
        .label(witness.deed(access, copy))
        .also(copy.span, witness.deed(copy, access));
    witness
        .add_calls(diagnostic, &[copy, access])
        .help("call `wait_group_events` with the copy's event first")
}

pub(super) fn never_awaited(witness: &Witness<'_, '_>) -> Diagnostic {
    let copy = &witness.finding.access;
    let direction = if copy.usage == Use::Read { "from" } else { "to" };
    let diagnostic = NEVER_AWAITED.with(copy.span, &[&direction, &witness.object()]).label(
        format!("{} starts it here, and never waits for it", witness.who(copy.item, copy.item)),
    );
    witness
        .add_calls(diagnostic, &[copy])
        .help("keep the event that it returns, and pass that to `wait_group_events`")
}
