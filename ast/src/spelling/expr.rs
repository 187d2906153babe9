//! Expressions, as they appear in array sizes, `typeof` and messages.

use super::Writer;
use crate::{Expr, ExprKind, UnaryOperator};

impl<'a> Writer<'_, 'a> {
    pub(super) fn expr(&mut self, expr: &Expr<'a>) {
        self.nested(|writer| writer.expr_parts(expr));
    }

    fn infix(&mut self, left: &Expr<'a>, operator: &str, right: &Expr<'a>) {
        self.expr(left);
        self.push(operator);
        self.expr(right);
    }

    fn enclosed(&mut self, open: &str, expr: &Expr<'a>, close: &str) {
        self.push(open);
        self.expr(expr);
        self.push(close);
    }

    fn type_name(&mut self, ty: crate::Type) {
        self.push("(");
        self.declaration(ty, "");
        self.push(")");
    }

    fn expr_parts(&mut self, expr: &Expr<'a>) {
        let decls = self.speller.decls;
        if let Some(text) = self.speller.literal(expr) {
            self.push(&text);
            return self.push(self.speller.literal_suffix(expr));
        }
        match &expr.kind {
            ExprKind::DeclRef(decl) => self.symbol(decls[*decl].name),
            ExprKind::Predefined { name, .. } => self.push(name.spelling()),
            ExprKind::Paren(inner) => self.enclosed("(", inner, ")"),
            ExprKind::ImplicitCast { operand, .. }
            | ExprKind::Constant { operand, .. }
            | ExprKind::MaterializeTemporary(operand)
            | ExprKind::WithCleanups(operand) => self.expr(operand),
            ExprKind::Cast { operand, .. } => {
                self.type_name(expr.ty);
                self.expr(operand);
            }
            ExprKind::Unary { operator, operand } if operator.is_postfix() => {
                self.enclosed("", operand, operator.spelling());
            }
            ExprKind::Unary { operator, operand } => {
                use UnaryOperator::{Extension, Imaginary, Real};
                self.push(operator.spelling());
                let is_word = matches!(operator, Extension | Imaginary | Real);
                self.enclosed(if is_word { " " } else { "" }, operand, "");
            }
            ExprKind::Binary { operator, left, right, .. } => {
                self.infix(left, &format!(" {} ", operator.spelling()), right);
            }
            ExprKind::CompoundAssign(it) => {
                self.infix(it.left, &format!(" {}= ", it.operator.spelling()), it.right);
            }
            ExprKind::Conditional(it) => {
                self.infix(it.condition, " ? ", it.then);
                self.enclosed(" : ", it.otherwise, "");
            }
            ExprKind::BinaryConditional { common, selection } => {
                self.infix(common, " ?: ", selection.otherwise);
            }
            ExprKind::Subscript { base, index } => {
                self.expr(base);
                self.enclosed("[", index, "]");
            }
            ExprKind::Call(call) => {
                self.enclosed("", call.callee, "(");
                self.separated(call.arguments, Self::expr);
                self.push(")");
            }
            ExprKind::Member { base, field, is_arrow } => {
                // An anonymous member writes nothing, so its operator serves the next one too.
                self.expr(base);
                if !matches!(base.kind, ExprKind::Member { field, .. } if decls[field].name.is_none())
                {
                    self.push(if *is_arrow { "->" } else { "." });
                }
                self.symbol(decls[*field].name);
            }
            ExprKind::Swizzle { base, accessor, is_arrow, .. } => {
                self.enclosed("", base, if *is_arrow { "->" } else { "." });
                self.symbol(Some(*accessor));
            }
            ExprKind::TypeQuery { query, argument, operand } => {
                self.push(query.spelling());
                match operand {
                    Some(operand) => self.enclosed(" ", operand, ""),
                    None => self.type_name(*argument),
                }
            }
            _ => self.push("..."),
        }
    }
}
