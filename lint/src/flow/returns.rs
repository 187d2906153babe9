//! Functions that can reach their closing brace, and calls that don't come back.

use rcfe_ast::{AttributeKind, Call, DeclId, DeclKind, Linkage, StmtKind, Type};
use rcfe_base::{Diagnostic, messages};

use crate::Unit;

messages! {
    MISSING_RETURN: Warning("return-type") "`{}` can reach its end without returning a value";
    NORETURN_RETURNS: Warning("invalid-noreturn") "`{}` is declared not to return, but can reach its end";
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
        .is_some_and(|last| matches!(last.kind, StmtKind::Return(_) | StmtKind::MicrosoftAsm(_)))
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
        || unit.has_attribute(id, |it| matches!(it, AttributeKind::Naked))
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

fn is_noreturn_attribute(kind: &AttributeKind<'_>) -> bool {
    matches!(
        kind,
        AttributeKind::NoReturn | AttributeKind::C11NoReturn | AttributeKind::CXX11NoReturn
    )
}

pub(crate) fn never_returns<'a>(unit: Unit<'_, 'a>, call: &Call<'a>) -> bool {
    let ty =
        unit.types.pointee(call.callee.ty).and_then(|function| unit.types.as_function(function));
    if ty.is_some_and(|ty| ty.is_noreturn) {
        return true;
    }
    let Some(callee) = call.named_callee() else { return false };
    let DeclKind::Function(function) = unit.decls[callee].kind else { return false };
    let is_marked =
        |kind: &_| is_noreturn_attribute(kind) || matches!(kind, AttributeKind::AnalyzerNoReturn);
    unit.has_attribute(callee, is_marked)
        || match unit.decls[callee].name.map_or(&[][..], |name| unit.symbols.bytes(name)) {
            b"__builtin_assume" | b"__assume" => {
                call.arguments.first().and_then(|it| unit.fold_condition(it)) == Some(false)
            }
            b"abort" | b"exit" | b"_exit" | b"_Exit" | b"longjmp" | b"_longjmp" | b"siglongjmp" => {
                unit.language.library_builtins && function.linkage == Linkage::External
            }
            _ => false,
        }
}
