//! Results that point into the frame that their `return` ends.

use rcfe_ast::{AddressSpace, BinaryOperator, CastKind, DeclKind, Expr, ExprKind, UnaryOperator};
use rcfe_base::messages;

use crate::checker::Checker;

messages! {
    OF_VARIABLE: Warning("return-stack-address") "this returns an address in `{}`, which is gone after the `return`";
    OF_LITERAL: Warning("return-stack-address") "this returns an address in a compound literal, which is gone after the `return`";
    OF_LABEL: Warning("return-stack-address") "this returns the address of a label, which means nothing outside its function";
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_returned_address(&self, value: &'a Expr<'a>) {
        use BinaryOperator::{Add, Comma, Subtract};
        use CastKind::*;
        let (types, mut waiting) = (self.unit.types, Vec::new());
        let mut next = Some(value);
        while let Some(pointer) = next.map(Expr::without_parens) {
            let operand: Option<&Expr<'a>> = match &pointer.kind {
                ExprKind::ImplicitCast { kind: ArrayToPointerDecay, operand }
                | ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => {
                    self.check_returned_object(operand)
                }
                ExprKind::ImplicitCast { kind, operand } | ExprKind::Cast { kind, operand } => {
                    let keeps = matches!(
                        kind,
                        NoOp | BitCast
                            | AddressSpaceConversion
                            | PointerToIntegral
                            | IntegralToPointer
                            | IntegralCast
                    );
                    keeps.then_some(operand)
                }
                ExprKind::Binary { operator: Comma, right, .. } => Some(right),
                ExprKind::Binary { operator: Add | Subtract, left, right, .. }
                    if types.is_pointer(pointer.ty) =>
                {
                    Some(if types.is_pointer(left.ty) { left } else { right })
                }
                ExprKind::Conditional(it) => {
                    waiting.push(&*it.otherwise);
                    Some(it.then)
                }
                ExprKind::LabelAddress(_) => {
                    self.unit.warn_at(&OF_LABEL, pointer.span.first, |it| it.at(pointer.span));
                    None
                }
                _ => None,
            };
            next = operand.or_else(|| waiting.pop());
        }
    }

    /// Warns of an object on the stack. For one that is reached through a pointer, returns that.
    fn check_returned_object(&self, mut object: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
        let unit = self.unit;
        loop {
            object = object.without_parens();
            object = match &object.kind {
                ExprKind::Member { base, is_arrow: false, .. } => base,
                ExprKind::Member { base, .. } | ExprKind::Subscript { base, .. } => {
                    return Some(base);
                }
                ExprKind::Unary { operator: UnaryOperator::Dereference, operand } => {
                    return Some(operand);
                }
                _ => break,
            };
        }
        let help = "return the value itself, or use memory that the caller provides";
        match object.kind {
            // A block's captured variables belong to the function around it.
            ExprKind::DeclRef(decl)
                if let DeclKind::Variable(it) | DeclKind::Parameter(it) = unit.decls[decl].kind
                    && !it.has_static_storage
                    && unit.types.address_space(object.ty) != AddressSpace::Local
                    && (self.returning == self.declared || decl > self.returning) =>
            {
                unit.warn_at(&OF_VARIABLE, object.span.first, |it| {
                    it.with(object.span, &[&unit.name(decl)]).help(help)
                });
            }
            ExprKind::CompoundLiteral { is_static: false, .. } => {
                unit.warn_at(&OF_LITERAL, object.span.first, |it| it.at(object.span).help(help));
            }
            _ => {}
        }
        None
    }
}
