//! Formats whose text can't be seen, and so can't be checked.

use rcfe_ast::{DeclId, Expr};
use rcfe_base::messages;

use super::{Family, Wrappers, signature};
use crate::Unit;
use crate::c::shape::named;

messages! {
    WITHOUT_ARGUMENTS: Warning("format-security") "this format is no string literal, so a `%` in it would read arguments that aren't there";
    UNSEEN: Off("format-nonliteral") "this format is no string literal, so its arguments can't be checked";
    PASSED_ON: Off("missing-format-attribute") "`{}` passes its format on, but has no `format` attribute to have its calls checked";
}

/// `arguments` are `None` where they come in a `va_list`.
pub(super) fn check_unseen<'a>(
    unit: Unit<'_, 'a>,
    wrappers: &mut Wrappers,
    caller: DeclId,
    family: Family,
    format: &Expr<'a>,
    arguments: Option<&[Expr<'a>]>,
) {
    let at = format.span.first;
    if arguments.is_some_and(<[_]>::is_empty) && family == Family::Print {
        return unit.warn_at(&WITHOUT_ARGUMENTS, at, |message| {
            message.at(format.span).help("print it with the format `\"%s\"`")
        });
    }
    let parameters = unit.function(caller).map_or(&[][..], |function| function.parameters);
    let position =
        parameters.iter().position(|&it| named(format) == Some(it)).map(|index| index + 1);
    let is_variadic =
        unit.types.as_function(unit.decls[caller].ty).is_some_and(|it| it.is_variadic);
    // The position that the attribute would give for the first argument, if they are passed on too.
    let first = match arguments {
        None => Some(if is_variadic { parameters.len() + 1 } else { 0 }),
        Some(arguments) => parameters.len().checked_sub(arguments.len()).and_then(|start| {
            let are_passed =
                arguments.iter().map(named).eq(parameters[start..].iter().copied().map(Some));
            are_passed.then_some(start + 1)
        }),
    };
    match (position, first, signature(unit, wrappers, caller)) {
        (Some(position), Some(_), Some((own, format, _)))
            if own == family && format as usize == position => {}
        (Some(position), Some(first), None) => unit.warn_at(&PASSED_ON, at, |message| {
            let found = (family, position as u32, first as u32);
            wrappers.0.extend(unit.decls[caller].name.map(|name| (name, found)));
            let kind = if family == Family::Print { "printf" } else { "scanf" };
            let help =
                format!("declare it with `__attribute__((format({kind}, {position}, {first})))`");
            message.with(format.span, &[&unit.name(caller)]).help(help)
        }),
        _ => unit.warn_at(&UNSEEN, at, |message| message.at(format.span)),
    }
}
