//! Comparisons whose result is fixed by their form, or that compare something else than is meant.

use rcfe_ast::BinaryOperator::{Add, Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
use rcfe_ast::{AttributeKind, CastKind, Expr, ExprKind, FloatValue};
use rcfe_base::messages;
use rcfe_platform::target::FloatFormat;

use super::enumeration;
use super::shape::{is_same_object, literal, named};
use crate::checker::{Checker, Operation};

messages! {
    WITH_ITSELF: Warning("tautological-compare") "both operands are the same, so this is always {}";
    OF_ARRAYS: Warning("tautological-compare") "this compares where two arrays are, not what they hold";
    TESTS_WRAPPING: Warning("tautological-compare") "a pointer never wraps around, so the compiler makes this test always {}";
    WITH_STRING: Warning("string-compare") "this compares addresses, not text";
    WITH_CHARACTER: Warning("pointer-compare") "this compares a pointer with a null pointer, not a character with `'\\0'`";
    FLOAT_EQUAL: Off("float-equal") "rounding makes `{}` on floating numbers unreliable";
    NEVER_EQUAL: Warning("literal-range") "no `{}` has exactly this value, so the comparison is always {}";
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_comparison(&mut self, expr: &'a Expr<'a>, it: Operation<'a>) {
        let types = self.unit.types;
        let is_equality = matches!(it.operator, Equal | NotEqual);
        self.check_enum_operands(&enumeration::COMPARED, it.at, it.left, it.right);
        if types.is_floating(types.vector(it.left.ty).map_or(it.left.ty, |(element, _)| element)) {
            return if is_equality {
                self.check_float_equality(it)
            };
        }
        if !self.is_unevaluated
            && !it.left.span.first.is_in_macro()
            && !it.right.span.first.is_in_macro()
        {
            self.check_operand_identity(expr, it);
        }
        if is_equality && types.is_pointer(it.left.ty) {
            for (pointer, other) in [(it.left, it.right), (it.right, it.left)] {
                if self.unit.is_null_constant(other) && !self.unit.is_null_constant(pointer) {
                    self.check_null_test(pointer, other, it);
                }
            }
        }
    }

    fn check_operand_identity(&self, expr: &'a Expr<'a>, it: Operation<'a>) {
        let (unit, Operation { operator, at, left, right }) = (self.unit, it);
        if is_same_object(left, right) && literal(left).is_none() {
            let result = matches!(operator, Equal | LessEqual | GreaterEqual);
            unit.warn_at(&WITH_ITSELF, at, |message| message.with(expr.span, &[&result]));
        }
        if !unit.types.is_pointer(left.ty) {
            return;
        }
        self.check_test_for_wrapping(expr, it);
        let array = |operand| {
            named(operand).filter(|&decl| {
                unit.types.is_array(unit.decls[decl].ty) && !unit.has_attribute(decl, is_weak)
            })
        };
        let is_text = |(text, other): (&Expr<'a>, _)| {
            matches!(text.without_casts().kind, ExprKind::StringLiteral(_))
                && !unit.is_null_constant(other)
        };
        if array(left).zip(array(right)).is_some_and(|(first, second)| first != second) {
            unit.warn_at(&OF_ARRAYS, at, |message| {
                message.at(expr.span).help("compare their elements, as `memcmp` does")
            });
        } else if [(left, right), (right, left)].into_iter().any(is_text) {
            unit.warn_at(&WITH_STRING, at, |message| message.at(expr.span).help("call `strcmp`"));
        }
    }

    /// `start + length < start`, with an unsigned `length`.
    fn check_test_for_wrapping(&self, expr: &Expr<'a>, it: Operation<'a>) {
        let (unit, types) = (self.unit, self.unit.types);
        let (sum, start) = match it.operator {
            Less | GreaterEqual => (it.left, it.right),
            Greater | LessEqual => (it.right, it.left),
            _ => return,
        };
        let is_step = |(pointer, length): (&'a Expr<'a>, &Expr<'a>)| {
            types.is_integer(length.ty)
                && !types.is_signed(length.ty)
                && is_same_object(pointer, start)
        };
        if let Some(Operation { operator: Add, left, right, .. }) =
            Operation::binary(sum.without_parens())
            && [(left, right), (right, left)].into_iter().any(is_step)
            && !unit.language.generation.pointers_wrap
        {
            unit.warn_at(&TESTS_WRAPPING, it.at, |message| {
                let result = matches!(it.operator, GreaterEqual | LessEqual);
                let help =
                    "compare the length with the room that is left, as in `length > end - start`";
                message.with(expr.span, &[&result]).help(help)
            });
        }
    }

    fn check_null_test(&self, pointer: &'a Expr<'a>, null: &'a Expr<'a>, it: Operation<'a>) {
        if let ExprKind::CharacterLiteral(_) = null.without_casts().kind {
            self.unit.warn_at(&WITH_CHARACTER, null.span.first, |message| {
                message
                    .at(null.span)
                    .help("write `*` before the pointer, or compare it with `NULL`")
            });
        }
        self.check_never_null(pointer, it.at, Some(it.operator == Equal));
    }

    fn check_float_equality(&self, Operation { operator, at, left, right }: Operation<'a>) {
        let unit = self.unit;
        for (constant, other) in [(left, right), (right, left)] {
            if let ExprKind::FloatingLiteral(value) = constant.without_parens().kind
                && let ExprKind::ImplicitCast { kind: CastKind::FloatingCast, operand }
                | ExprKind::Cast { kind: CastKind::FloatingCast, operand } =
                    &other.without_parens().kind
                && let Some(format) = unit.types.float_format(operand.ty)
                && FloatValue::rounded(value.to_quad(), format) != value
            {
                return unit.warn_at(&NEVER_EQUAL, at, |message| {
                    let ty = unit.spell(unit.types.unqualified(operand.ty));
                    let warning = message.with(constant.span, &[&ty, &(operator == NotEqual)]);
                    warning.help(format!("give the constant the type `{ty}`"))
                });
            }
        }
        if !self.state.gates.float_equality {
            return;
        }
        // `x != x` asks for a NaN, and what a builtin such as `floor` or `inf` gives is exact.
        let is_builtin = |operand: &Expr<'a>| match &operand.without_implicit().kind {
            ExprKind::Call(call) if let Some(callee) = call.direct_callee() => {
                unit.library_name(call).is_some()
                    && rcfe_sema::has_builtin(unit.name(callee), unit.language, unit.target())
            }
            _ => false,
        };
        let is_exempt = named(left).is_some_and(|decl| named(right) == Some(decl))
            || self.is_exact_literal(left).or_else(|| self.is_exact_literal(right)) == Some(true)
            || is_builtin(left)
            || is_builtin(right);
        if !is_exempt {
            unit.warn_at(&FLOAT_EQUAL, at, |message| {
                let warning = message.with(left.span.to(right.span), &[&operator.spelling()]);
                warning.help("compare their difference with a tolerance")
            });
        }
    }

    /// Whether a floating literal has the very value that is written; `None` for anything else.
    fn is_exact_literal(&self, operand: &Expr<'a>) -> Option<bool> {
        let operand = operand.without_implicit();
        let ExprKind::FloatingLiteral(value) = operand.kind else { return None };
        let text =
            String::from_utf8_lossy(self.unit.token_text(operand.span.first)).replace('\'', "");
        let digits = text.trim_end_matches(char::is_alphabetic);
        Some(FloatValue::parse(digits, FloatFormat::Quad) == Some(value))
    }
}

pub(crate) fn is_weak(attribute: &AttributeKind<'_>) -> bool {
    matches!(attribute, AttributeKind::Weak | AttributeKind::WeakImport | AttributeKind::WeakRef(_))
}
