//! `abs` and its kin, called with a type that they don't take.

use rcfe_ast::{Expr, ExprKind, Type, TypeKind};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::messages;

use crate::checker::Checker;

messages! {
    NEVER_NEGATIVE: Warning("absolute-value") "this `{}` is never negative, so `{}` has nothing to do";
    OF_POINTER: Warning("absolute-value") "this takes the absolute value of an address";
    WRONG_FUNCTION: Warning("absolute-value") "`{}` takes `{}`, so this `{}` is converted first and may change";
}

/// The functions for integers, real and complex numbers, each from the narrowest to the widest.
const FAMILIES: [[&str; 3]; 3] =
    [["abs", "labs", "llabs"], ["fabsf", "fabs", "fabsl"], ["cabsf", "cabs", "cabsl"]];

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_absolute_value(&self, call: &Expr<'a>, name: &str, argument: &'a Expr<'a>) {
        let (unit, types, at) = (self.unit, self.unit.types, call.span.first);
        let Some(own) = FAMILIES.iter().position(|family| family.contains(&name)) else { return };
        let ty = types.unqualified(argument.without_implicit().ty);
        let family = match types.kind(ty) {
            TypeKind::Complex(_) => 2,
            _ if types.is_floating(ty) => 1,
            _ if types.is_integer(ty) && types.is_signed(ty) => 0,
            _ if types.is_integer(ty) => {
                return unit.warn_at(&NEVER_NEGATIVE, at, |message| {
                    let warning = message.with(argument.span, &[&unit.spell(ty), &name]);
                    match argument.without_implicit().kind {
                        ExprKind::Binary { .. } => {
                            warning.help("an unsigned difference wraps; compare the operands first")
                        }
                        _ => warning,
                    }
                });
            }
            _ => return unit.warn_at(&OF_POINTER, at, |message| message.at(argument.span)),
        };
        if family != own || types.size_of(ty) > types.size_of(argument.ty) {
            unit.warn_at(&WRONG_FUNCTION, at, |message| {
                let warning = message
                    .with(argument.span, &[&name, &unit.spell(argument.ty), &unit.spell(ty)]);
                let right = FAMILIES[family][self.rank(ty)];
                let warning = warning.help(format!("call `{right}`"));
                // An integer result in place of a floating one would change a division around it.
                let keeps_fraction = family != 0 || own == 0;
                match &call.kind {
                    ExprKind::Call(call) if keeps_fraction && self.is_declared_function(right) => {
                        warning.edit(EditPlace::Replace(call.callee.span), right)
                    }
                    _ => warning,
                }
            });
        }
    }

    /// Headers come first, so the search ends early if it succeeds, and is cut short if it doesn't.
    fn is_declared_function(&self, name: &str) -> bool {
        const MOST_SEARCHED: usize = 5000;
        let unit = self.unit;
        let is_it = |&decl| unit.function(decl).is_some() && unit.name(decl) == name;
        unit.top_level.iter().take(MOST_SEARCHED).any(is_it)
    }

    /// The position of a type's function in its family.
    fn rank(&self, ty: Type) -> usize {
        use rcfe_ast::BuiltinType::{Double, Float128, Int128, Long, LongDouble, LongLong};
        let types = self.unit.types;
        match types.builtin(if let TypeKind::Complex(part) = types.kind(ty) { part } else { ty }) {
            Some(Long | Double) => 1,
            Some(LongLong | Int128 | LongDouble | Float128) => 2,
            _ => 0,
        }
    }
}
