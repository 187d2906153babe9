//! Vector literals (OpenCL C 6.3.6).
//!
//! The grammar reads `(float4)(a, b).x` as a cast of `(a, b).x`. Once the type is known to be a
//! vector, the cast moves inside the postfix operators, and the commas separate its parts.

use rcfe_ast::syntax::ParsedExpr;
use rcfe_ast::{BinaryOperator, Expr, ExprKind, Type};
use rcfe_base::{Location, Span, messages};
use smallvec::SmallVec;

use crate::Sema;

messages! {
    POINTER_COMPONENT: Warning("int-conversion") "this vector is filled with the address in a pointer";
}

/// The operand of a postfix operator as the parser built it.
fn postfix_operand<'e, 'a>(expr: &'e mut Expr<'a>) -> Option<&'e mut Expr<'a>> {
    match &mut expr.kind {
        ExprKind::Parsed(ParsedExpr::Member(member)) => Some(member.base),
        ExprKind::Subscript { base, .. } => Some(base),
        ExprKind::Call(call) => Some(call.callee),
        ExprKind::Unary { operator, operand } if operator.is_postfix() => Some(operand),
        _ => None,
    }
}

impl<'a> Sema<'_, 'a> {
    /// Types a cast to a vector type whose operand starts with parentheses; `None` for any other.
    pub(in crate::expr) fn vector_literal(
        &mut self,
        ty: Type,
        operand: &mut Expr<'a>,
        span: Span,
    ) -> Option<Expr<'a>> {
        if !self.move_cast_inside(ty, operand, span.first) {
            return None;
        }
        self.expr(operand);
        Some(operand.take())
    }

    /// Replaces the parentheses under any postfix operators with the typed literal.
    fn move_cast_inside(&mut self, ty: Type, operand: &mut Expr<'a>, start: Location) -> bool {
        let span = Span::new(start, operand.span.last);
        if let ExprKind::Paren(_) = operand.kind {
            let mut literal = self.vector_from_parts(ty, operand, span);
            if literal.ty.is_error() {
                // A recovery node's parts would be typed a second time.
                literal = crate::expr::recovery(span);
            }
            *operand = literal;
            return true;
        }
        let is_literal =
            postfix_operand(operand).is_some_and(|inner| self.move_cast_inside(ty, inner, start));
        if is_literal {
            operand.span = span;
        }
        is_literal
    }

    fn vector_from_parts(&mut self, ty: Type, parentheses: &mut Expr<'a>, span: Span) -> Expr<'a> {
        let ExprKind::Paren(list) = &mut parentheses.kind else {
            return crate::expr::recovery(span);
        };
        let mut parts: SmallVec<[Expr<'a>; 4]> = SmallVec::new();
        let mut rest = list.take();
        while let ExprKind::Binary { operator: BinaryOperator::Comma, left, right, .. } =
            &mut rest.kind
        {
            parts.push(right.take());
            rest = left.take();
        }
        parts.push(rest);
        parts.reverse();
        parts.iter_mut().for_each(|part| self.expr(part));
        let [only] = &mut parts[..] else {
            let mut initializer = self.vector_initializer(&mut parts, ty, parentheses.span);
            let ty = if initializer.ty.is_error() { Type::ERROR } else { ty };
            return self.unnamed_object(&mut initializer, ty, span);
        };
        if self.types.is_vector(only.ty) {
            (parentheses.ty, parentheses.category) = (only.ty, only.category);
            **list = only.take();
            return self.cast_typed(self.detach(parentheses), ty, span);
        }
        self.to_value(only);
        let element = self.lane_type(ty);
        let is_address = self.types.is_pointer(only.ty);
        if is_address {
            self.report(POINTER_COMPONENT.at(only.span));
        }
        if is_address || self.types.is_arithmetic(only.ty) {
            self.convert_scalar(only, element);
        }
        self.cast_typed(self.detach(only), ty, span)
    }
}
