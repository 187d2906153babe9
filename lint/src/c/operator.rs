//! Operators that do something else than their writer seems to expect, or nothing.

use rcfe_ast::BinaryOperator::{Add, Assign, Subtract};
use rcfe_ast::{AddressSpace, BuiltinType, CastKind, Expr, ExprKind, Type, UnaryOperator};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::messages;

use super::shape::{literal, named};
use crate::checker::{Checker, Operation, as_written};

messages! {
    SELF_ASSIGNMENT: Off("self-assign") "this assigns `{}` to itself, which changes nothing";
    REVERSED: Warning("reversed-assignment") "`={}` assigns a signed value, and is not `{}=`";
    XOR_AS_POWER: Warning("xor-used-as-pow") "`^` is exclusive or, so this is {} and no power of {}";
    STRING_PLUS_NUMBER: Warning("string-plus-int") "adding a number to a string skips characters, and appends nothing";
    STRING_PLUS_CHARACTER: Warning("string-plus-char") "adding a character to a pointer moves the pointer, and appends nothing";
    CHARACTER_INDEX: Off("char-subscripts") "this index is a `char`, which is negative above 127 on some machines";
    NULL_ACCESS: Warning("null-dereference") "an access through a null pointer may be deleted, and need not trap";
    NULL_STEP: Off("null-pointer-arithmetic") "arithmetic on a null pointer is undefined";
    NULL_AS_CAST: Pedantic("gnu-null-pointer-arithmetic") "adding to a null pointer, to make a pointer of a number, is a GNU extension";
    NULL_DIFFERENCE: Off("null-pointer-subtraction") "a difference with a null pointer is undefined";
    COMMA: Off("comma") "this `,` throws away the value on its left";
}

impl<'a> Checker<'_, 'a> {
    /// Checks `=`, `&=` and `|=`.
    #[inline]
    pub(crate) fn check_assignment_form(&mut self, it: Operation<'a>) {
        let (unit, Operation { at, left, right, .. }) = (self.unit, it);
        match left.kind {
            ExprKind::DeclRef(decl)
                if named(right) == Some(decl)
                    && ![at, left.span.first, right.without_implicit().span.first]
                        .iter()
                        .any(|it| it.is_in_macro())
                    && !unit.is_volatile(left) =>
            {
                unit.warn_at(&SELF_ASSIGNMENT, at, |message| {
                    let warning = message.with(left.span.to(right.span), &[&unit.name(decl)]);
                    warning.help("to mark it as used, cast it to `void`")
                });
            }
            _ => self.check_access(left),
        }
        if right.span.first == at.advance(1) && it.operator == Assign {
            self.check_reversed(it);
        }
    }

    /// `total =+ 1`
    fn check_reversed(&self, Operation { at, right, .. }: Operation<'a>) {
        if let Some([b'=', sign @ (b'+' | b'-'), b' ', ..]) = self.unit.spot(at).map(|it| it.rest())
        {
            let sign = char::from(*sign);
            self.unit.warn_at(&REVERSED, at, |message| {
                let help = format!("write `{sign}=`, or put a space after the `=`");
                message.with(right.span, &[&sign, &sign]).help(help)
            });
        }
    }

    /// Checks an object that is read or assigned.
    #[inline]
    pub(crate) fn check_access(&mut self, object: &'a Expr<'a>) {
        if let ExprKind::Unary { operator: UnaryOperator::Dereference, operand } = &object.kind
            && !matches!(
                operand.kind,
                ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, .. }
            )
            && self.unit.is_null_constant(operand)
            && !matches!(self.unit.types.address_space(object.ty), AddressSpace::Numbered(1..))
            && !self.unit.is_volatile(object)
        {
            self.warn_if_reachable(object, &NULL_ACCESS, object.span.first, |message| {
                message.at(object.span).help("to stop the program, call `__builtin_trap()`")
            });
        }
    }

    pub(crate) fn check_xor(&self, Operation { at, left, right, .. }: Operation<'a>) {
        let unit = self.unit;
        let decimal = |operand: &'a Expr<'a>| {
            let value = literal(operand)
                .filter(|_| !matches!(as_written(operand).kind, ExprKind::Paren(_)))?;
            let text = unit.token_text(operand.span.first);
            (text == b"0" || !text.starts_with(b"0") && !text.contains(&b'\'')).then_some(value)
        };
        if matches!(literal(left), Some(2 | 10))
            && !at.is_in_macro()
            && !(left.span.first.is_in_macro() && right.span.first.is_in_macro())
            && let (Some(base), Some(exponent)) = (decimal(left), decimal(right))
        {
            unit.warn_at(&XOR_AS_POWER, at, |message| {
                let power =
                    if base == 2 { format!("1 << {exponent}") } else { format!("1e{exponent}") };
                let help = format!("write `{power}`, or `{base:#x}` if the bits are meant");
                message.with(left.span.to(right.span), &[&(base ^ exponent), &base]).help(help)
            });
        }
    }

    /// Checks `+` and `-` with a pointer among their operands.
    #[inline(never)]
    pub(crate) fn check_pointer_arithmetic(&mut self, expr: &'a Expr<'a>, it: Operation<'a>) {
        let (unit, types, Operation { operator, at, left, right }) =
            (self.unit, self.unit.types, it);
        let (pointer, step) = if types.is_pointer(left.ty) { (left, right) } else { (right, left) };
        let points_to_bytes = || {
            types
                .pointee(pointer.ty)
                .is_some_and(|it| types.is_integer(it) && types.size_of(it) == Some(1))
        };
        if types.is_pointer(step.ty) {
            for null in [left, right].into_iter().filter(|it| unit.is_null_constant(it)) {
                if !unit.sources.is_in_system_macro(at) {
                    self.warn_if_reachable(expr, &NULL_DIFFERENCE, at, |message| {
                        message.at(null.span)
                    });
                }
            }
        } else if unit.is_null_constant(pointer) {
            let is_cast = operator == Add
                && matches!(expr.kind, ExprKind::Binary { .. })
                && points_to_bytes();
            unit.warn_at(if is_cast { &NULL_AS_CAST } else { &NULL_STEP }, at, |message| {
                message.at(expr.span).help("compute with `uintptr_t`, and cast the result")
            });
        } else if operator == Subtract || matches!(expr.kind, ExprKind::CompoundAssign(_)) {
            // Nobody takes these for appending.
        } else if let ExprKind::StringLiteral(_) = as_written(pointer).kind {
            unit.warn_at(&STRING_PLUS_NUMBER, at, |message| {
                message.at(expr.span).help("write `&\"…\"[n]` if skipping is meant")
            });
        } else if matches!(as_written(step).kind, ExprKind::CharacterLiteral(_))
            && points_to_bytes()
        {
            unit.warn_at(&STRING_PLUS_CHARACTER, at, |message| message.at(expr.span));
        }
    }

    #[inline]
    pub(crate) fn check_index_type(&self, expr: &Expr<'a>, index: &Expr<'a>) {
        let unit = self.unit;
        if unit.types.builtin(index.ty) == Some(BuiltinType::Char)
            && unit.integer_constant(index).is_none_or(|value| value < 0)
        {
            unit.warn_at(&CHARACTER_INDEX, expr.span.last, |message| {
                message.at(index.span).help("cast it to `unsigned char`")
            });
        }
    }

    pub(crate) fn check_comma(&self, Operation { at, left, .. }: Operation<'a>) {
        if at.is_in_macro() || self.is_in_loop_head {
            return;
        }
        let is_comma = |it: &Operation<'a>| it.operator == rcfe_ast::BinaryOperator::Comma;
        let discarded = Operation::binary(left).filter(is_comma).map_or(left, |it| it.right);
        let is_meant = self.unit.types.same(discarded.ty, Type::VOID)
            && matches!(discarded.without_parens().kind, ExprKind::Cast { .. } | ExprKind::Call(_));
        if !is_meant {
            self.unit.warn_at(&COMMA, at, |message| {
                message
                    .at(discarded.span)
                    .help("write two statements, or cast the left one to `void`")
                    .edit(EditPlace::Before(discarded.span.first), "(void)(")
                    .edit(EditPlace::After(discarded.span.last), ")")
            });
        }
    }
}
