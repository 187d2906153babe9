//! What a call of an intrinsic needs beyond its prototype.

use rcfe_ast::{DeclId, Expr};
use rcfe_base::{Span, messages};
use rcfe_platform::intrinsics::Intrinsic;

use crate::Sema;

messages! {
    OUT_OF_RANGE: DefaultError("argument-outside-range") "`{}` needs {} here, not {}";
}

impl<'a> Sema<'_, 'a> {
    pub(crate) fn intrinsic(&self, decl: DeclId) -> Option<std::rc::Rc<Intrinsic>> {
        self.intrinsics.declared.get(&decl).cloned()
    }

    /// Checks the converted arguments, if `callee` is an intrinsic.
    pub(crate) fn check_intrinsic_call(
        &mut self,
        callee: DeclId,
        arguments: &mut [Expr<'a>],
        span: Span,
    ) {
        let Some(intrinsic) = self.intrinsic(callee) else { return };
        let name = self.name_of(callee);
        for (parameter, argument) in intrinsic.parameters.iter().zip(arguments) {
            let Some(constant) = &parameter.constant else { continue };
            if !self.types.is_integer(argument.ty) {
                continue;
            }
            // Compilers fold an immediate, so it needn't have a constant expression's form.
            let value = self.fold_integer(argument).or_else(|| {
                self.require_integer_constant(argument, &format!("this operand of `{name}`"))
            });
            if let Some(value) = value.filter(|&value| !constant.allows(value)) {
                let written = self.fold_integer(argument.without_implicit()).unwrap_or(value);
                let diagnostic = OUT_OF_RANGE.with(argument.span, &[&name, constant, &written]);
                self.intrinsics.doubts.add_range(span, diagnostic);
            }
        }
        if !intrinsic.missing_features(&self.types.target).is_empty() {
            self.intrinsics.doubts.add_features(span, callee);
        }
    }
}
