//! Static assertions (C23 6.7.12).

use rcfe_ast::syntax::StaticAssert;
use rcfe_ast::{DeclId, DeclKind, Expr, ExprKind, Type};
use rcfe_base::{Diagnostic, messages};

use crate::Sema;

messages! {
    FAILED: Error "static assertion failed{}";
    NOT_CONSTANT: Error "the condition of a static assertion must be an integer constant expression";
    FOLDED: Pedantic("gnu-folding-constant") "this condition is not an integer constant expression, but it folds to a constant";
}

impl<'a> Sema<'_, 'a> {
    pub(crate) fn static_assertion(&mut self, assertion: &mut StaticAssert<'a>) -> DeclId {
        let condition = &mut *assertion.condition;
        self.expr(condition);
        self.to_condition(condition);
        self.forget_temporaries();
        let message = assertion.message.as_deref_mut().map(|message| {
            self.expr(message);
            self.freeze(message)
        });
        if !condition.ty.is_error() {
            let holds = self.integer_constant(condition).map(|value| value != 0).or_else(|| {
                self.fold_condition(condition).inspect(|_| self.report(FOLDED.at(condition.span)))
            });
            match holds {
                None => self.report(NOT_CONSTANT.at(condition.span)),
                Some(false) => self.report(self.failed_assertion(condition, message)),
                Some(true) => {}
            }
            self.convert_scalar(condition, Type::BOOL);
        }
        self.add_unnamed(
            DeclKind::StaticAssert { condition: self.freeze(condition), message },
            assertion.span,
        )
    }

    fn failed_assertion(&self, condition: &Expr<'a>, message: Option<&Expr<'a>>) -> Diagnostic {
        let text = match message {
            Some(Expr { kind: ExprKind::StringLiteral(literal), .. })
                if !literal.bytes.is_empty() =>
            {
                format!(": {}", String::from_utf8_lossy(literal.bytes))
            }
            _ => String::new(),
        };
        let diagnostic = FAILED.with(condition.span, &[&text]);
        if let ExprKind::Binary { operator, left, right, .. } = &condition.without_implicit().kind
            && let (Some(left), Some(right)) = (self.fold_integer(left), self.fold_integer(right))
        {
            return diagnostic.label(format!("this is `{left} {} {right}`", operator.spelling()));
        }
        diagnostic
    }
}
