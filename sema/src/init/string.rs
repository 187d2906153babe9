//! Character arrays that a string literal initializes (C23 6.7.11p15).

use rcfe_ast::{ArraySize, BuiltinType, Expr, ExprKind, Type, UnaryOperator, ValueCategory};
use rcfe_base::literal::{Encoding, StringLiteral};
use rcfe_base::messages;

use crate::Sema;

messages! {
    TOO_LONG: Extension("excess-initializers") "this string has {} characters, but the array holds only {}";
    WRONG_WIDTH: Error "an array of `{}` cannot be initialized by a string of `{}`";
}

fn literal_of<'a>(expr: &Expr<'a>) -> Option<&'a StringLiteral<'a>> {
    match expr.without_parens().kind {
        ExprKind::StringLiteral(literal) => Some(literal),
        _ => None,
    }
}

/// The literal takes the array's type, and so does everything that merely wraps it.
fn retype(mut expr: &mut Expr<'_>, ty: Type) {
    loop {
        (expr.ty, expr.category) = (ty, ValueCategory::RValue);
        expr = match &mut expr.kind {
            ExprKind::Paren(inner)
            | ExprKind::Unary { operator: UnaryOperator::Extension, operand: inner } => inner,
            ExprKind::GenericSelection(selection) => {
                &mut selection.associations[selection.chosen as usize].value
            }
            ExprKind::Choose { operands, is_true } => &mut operands[if *is_true { 1 } else { 2 }],
            _ => return,
        };
    }
}

impl<'a> Sema<'_, 'a> {
    /// Whether `value` is a string literal that suits an array of `element`.
    pub(super) fn string_suits(&self, value: &Expr<'a>, element: Type) -> bool {
        let (Some(literal), Some((unit, _))) = (literal_of(value), self.types.array(value.ty))
        else {
            return false;
        };
        match literal.encoding {
            Encoding::Plain | Encoding::Utf8 => matches!(
                self.types.builtin(element),
                Some(BuiltinType::Char | BuiltinType::SignedChar | BuiltinType::UnsignedChar)
            ),
            _ => self.compatible(self.types.unqualified(element), self.types.unqualified(unit)),
        }
    }

    /// Whether `value` is a string literal that is meant to fill an array of `element`.
    pub(super) fn initializes_characters(&self, value: &Expr<'a>, element: Type) -> bool {
        literal_of(value).is_some() && self.types.is_integer(element)
    }

    pub(super) fn string_initializer(&mut self, value: &mut Expr<'a>, ty: Type) -> Type {
        let (Some(literal), Some((element, size))) = (literal_of(value), self.types.array(ty))
        else {
            return ty;
        };
        let length = literal.units().len() as u64;
        let ty = self.with_length(ty, length + 1);
        if !self.string_suits(value, element) {
            let unit = self.types.unqualified(self.types.innermost_element(value.ty));
            let names = [self.spell(self.types.unqualified(element)), self.spell(unit)];
            self.report(WRONG_WIDTH.with(value.span, &[&names[0], &names[1]]));
            value.ty = Type::ERROR;
            return ty;
        }
        if let ArraySize::Constant(room) = size
            && length > room
        {
            self.report(TOO_LONG.with(value.span, &[&length, &room]));
        }
        retype(value, ty);
        ty
    }
}
