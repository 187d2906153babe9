//! Functions that can reach their closing brace.

use rcfe_analysis::cfg::is_noreturn_attribute;
use rcfe_ast::{AttributeKind, DeclId, DeclKind, Stmt, StmtKind, Type};
use rcfe_base::{Diagnostic, messages};

use crate::Unit;

messages! {
    MISSING_RETURN: Warning("return-type") "`{}` can reach its end without returning a value";
    NORETURN_RETURNS: Warning("invalid-noreturn") "`{}` is declared not to return, but can reach its end";
}

/// Whether a statement is a `return`, perhaps with labels. That saves building the graph.
fn plainly_returns(mut statement: &Stmt<'_>) -> bool {
    while let StmtKind::Label { body, .. } = &statement.kind {
        statement = body;
    }
    matches!(statement.kind, StmtKind::Return(_))
}

/// Makes the warning that holds if the end of the function's body can be reached.
pub(crate) fn warning_for_falling_off<'s>(
    unit: Unit<'s, '_>,
    id: DeclId,
) -> Option<impl FnOnce() -> Diagnostic + 's> {
    let decl = &unit.decls[id];
    let (DeclKind::Function(function), Some(ty)) = (decl.kind, unit.types.as_function(decl.ty))
    else {
        return None;
    };
    let body = function.body?;
    let StmtKind::Compound(items) = &body.kind else { return None };
    // Microsoft's `__asm` leaves the result in a register.
    if items
        .last()
        .is_some_and(|last| matches!(last.kind, StmtKind::MicrosoftAsm(_)) || plainly_returns(last))
    {
        return None;
    }
    let is_noreturn = ty.is_noreturn || unit.has_attribute(id, is_noreturn_attribute);
    let returns_zero = || {
        unit.name(id) == "main"
            && unit.types.same(ty.result, Type::INT)
            && !unit.language.freestanding
    };
    if (!is_noreturn && (unit.types.is_void(ty.result) || returns_zero()))
        || unit.has_attribute(id, |it| {
            matches!(it, AttributeKind::Naked | AttributeKind::CPUDispatch { .. })
        })
    {
        return None;
    }
    let (message, end) =
        (if is_noreturn { &NORETURN_RETURNS } else { &MISSING_RETURN }, body.span.last);
    let (result, name_at) = (ty.result, decl.location);
    let warning = move || {
        let warning = message.with(end, &[&unit.name(id)]);
        if is_noreturn {
            return warning;
        }
        let promise = format!("declared to return `{}`", unit.spell(result));
        warning.also(name_at, promise).help("end every path with `return` and a value")
    };
    unit.is_enabled(message, end).then_some(warning)
}
