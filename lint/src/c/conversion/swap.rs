//! A truth value and a floating number that have changed places in a call.

use rcfe_ast::{Call, Expr};
use rcfe_base::messages;

use crate::checker::Checker;

messages! {
    SWAPPED: Warning("implicit-conversion-floating-point-to-bool") "this number is passed as a truth value, and its neighbour the other way round";
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_swapped_truths(&self, call: &'a Call<'a>) {
        let types = self.unit.types;
        let becomes_truth =
            |it: &Expr<'a>| types.is_bool(it.ty) && types.is_floating(it.without_implicit().ty);
        let becomes_number =
            |it: &Expr<'a>| types.is_floating(it.ty) && types.is_bool(it.without_implicit().ty);
        for (index, argument) in call.arguments.iter().enumerate().filter(|it| becomes_truth(it.1))
        {
            let neighbours = [index.wrapping_sub(1), index + 1].map(|at| call.arguments.get(at));
            if let Some(other) = neighbours.into_iter().flatten().find(|it| becomes_number(it)) {
                self.unit.warn_at(&SWAPPED, argument.span.first, |message| {
                    let warning = message.at(argument.span).also(other.span, "a truth value");
                    warning.help("check the order of the arguments")
                });
            }
        }
    }
}
