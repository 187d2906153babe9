//! Values that are tested for truth although they can't be false, or are meant as numbers.

use rcfe_ast::BinaryOperator::{BitAnd, LogicalAnd, ShiftLeft};
use rcfe_ast::visit::{Flow, Node};
use rcfe_ast::{AttributeKind, CastKind, DeclId, DeclKind, Expr, ExprKind, UnaryOperator};
use rcfe_base::{Location, messages};
use rustc_hash::FxHashMap;

use super::comparison::is_weak;
use super::shape::{is_string, literal, named};
use crate::checker::{Checker, Operation, as_written};

messages! {
    ALWAYS_TRUE: Warning("pointer-bool-conversion") "{} is never null, so this is always true";
    NEVER_NULL: Warning("tautological-pointer-compare") "{} is never null, so this comparison is always {}";
    STRING_AS_TRUTH: Off("string-conversion") "a string literal is always true";
    SHIFT_AS_TRUTH: Off("int-in-bool-context") "the result of this `<<` only counts as true or false";
    FIXED_TRUTH: Warning("tautological-constant-compare") "the result of this `{}` only counts as true or false, and is always {}";
    ENUMERATOR_AS_TRUTH: Off("int-in-bool-context") "the enumerator `{}` is {}, but only counts as true";
    CONSTANT_OPERAND: Warning("constant-logical-operand") "this operand of `{}` is the constant {}, which only counts as true";
    COMPLEMENT: Off("bool-operation") "`~` makes -1 or -2 of a truth value, and both are true";
    BITWISE: Off("bitwise-instead-of-logical") "`{}` evaluates both of these truth values, whatever the first is";
}

impl<'a> Checker<'_, 'a> {
    /// Checks a condition, or an operand of `!`, `&&` or `||`.
    #[inline]
    pub(crate) fn check_test(&mut self, tested: &'a Expr<'a>, test_at: Location) {
        self.check_tested_bits(tested);
        self.check_floating_truth(tested);
        let is_number = || {
            matches!(
                tested.without_parens().kind,
                ExprKind::Binary { operator: ShiftLeft, .. } | ExprKind::Conditional(_)
            )
        };
        if self.unit.types.is_pointer(tested.ty) || is_number() {
            self.check_conversion_to_truth(tested, test_at);
        }
    }

    #[inline(never)]
    pub(crate) fn check_conversion_to_truth(&self, operand: &'a Expr<'a>, test_at: Location) {
        let (unit, inner) = (self.unit, operand.without_implicit());
        if is_string(inner) {
            unit.warn_at(&STRING_AS_TRUTH, inner.span.first, |message| message.at(inner.span));
        } else if unit.types.is_pointer(operand.ty) {
            self.check_never_null(inner, test_at, None);
        } else if let Some(Operation { operator: ShiftLeft, at, left, right }) =
            Operation::binary(inner)
        {
            let value = match (literal(left), literal(right)) {
                (Some(0), _) => Some(0),
                (Some(_), Some(_)) => unit.fold_integer(inner),
                _ => None,
            };
            match value {
                Some(value) => unit
                    .warn_at(&FIXED_TRUTH, at, |it| it.with(inner.span, &[&"<<", &(value != 0)])),
                None if unit.types.is_signed(inner.ty) => {
                    unit.warn_at(&SHIFT_AS_TRUTH, at, |message| {
                        message
                            .at(inner.span)
                            .help("write `<` to compare, or compare the result with 0")
                    })
                }
                None => {}
            }
        } else if let ExprKind::Conditional(it) = &inner.kind
            && let (Some(first @ 1..), Some(second @ 1..)) =
                (literal(it.then), literal(it.otherwise))
            && first.max(second) > 1
        {
            unit.warn_at(&FIXED_TRUTH, inner.span.first, |it| it.with(inner.span, &[&"?:", &true]));
        }
    }

    /// `is_equal` tells `== NULL` from `!= NULL`; a test without either has `None`.
    pub(crate) fn check_never_null(
        &self,
        pointer: &'a Expr<'a>,
        test_at: Location,
        is_equal: Option<bool>,
    ) {
        let (unit, pointer) = (self.unit, as_written(pointer));
        let (at, Some((what, decl))) = (pointer.location(), self.never_null(pointer)) else {
            return;
        };
        // A macro that tests its argument does so for all its callers, whatever this one passes.
        if at.is_in_macro() && [at, test_at].into_iter().any(|it| unit.is_in_any_macro_body(it)) {
            return;
        }
        let subject = format!("{what} `{}`", unit.name(decl));
        let warning = match is_equal {
            Some(is_equal) => NEVER_NULL.with(pointer.span, &[&subject, &!is_equal]),
            None => ALWAYS_TRUE.with(pointer.span, &[&subject]),
        };
        let is_function = unit.types.is_function(pointer.ty);
        unit.report(
            if is_function { warning.help("add `()` to call it") } else { warning }.placed_at(at),
        );
    }

    /// Words for why a pointer can't be null, and the declaration that they are about.
    fn never_null(&self, pointer: &'a Expr<'a>) -> Option<(&'static str, DeclId)> {
        let unit = self.unit;
        let (object, is_address) = match &pointer.kind {
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => (&**operand, true),
            _ => (pointer, false),
        };
        let decl = match &object.kind {
            ExprKind::DeclRef(decl) | ExprKind::Member { field: decl, .. } => *decl,
            ExprKind::Call(call) => {
                let promises = |&it: &DeclId| {
                    unit.has_attribute(it, |it| matches!(it, AttributeKind::ReturnsNonNull))
                };
                return Some(("the result of", call.direct_callee().filter(promises)?));
            }
            _ => return None,
        };
        let what = match unit.decls[decl].kind {
            _ if is_address => "the address of",
            DeclKind::Function(_) => "the function",
            DeclKind::Parameter(_) if self.stays_nonnull(decl, object) => "the `nonnull` parameter",
            _ if unit.types.is_array(object.ty) => "the array",
            _ => return None,
        };
        (!unit.has_attribute(decl, is_weak)).then_some((what, decl))
    }

    /// Whether an attribute says that the parameter isn't null, and it is only read before `tested`.
    fn stays_nonnull(&self, parameter: DeclId, tested: &'a Expr<'a>) -> bool {
        let (unit, Some(function)) = (self.unit, self.unit.function(self.returning)) else {
            return false;
        };
        let covers = |kind: &_| {
            let AttributeKind::NonNull(positions) = kind else { return false };
            positions.is_empty()
                || positions
                    .iter()
                    .any(|&it| function.parameters.get(it as usize - 1) == Some(&parameter))
        };
        let is_promised = unit
            .has_attribute(parameter, |it| matches!(it, AttributeKind::NonNull(_)))
            || unit.has_attribute(self.returning, covers);
        let first_change =
            || self.first_changes.get_or_init(|| self.find_first_changes()).get(&parameter);
        is_promised
            && first_change().is_none_or(|&at| unit.sources.order(tested.span.first, at).is_lt())
    }

    /// For each variable of the body, the first place where it is named other than to be read.
    fn find_first_changes(&self) -> FxHashMap<DeclId, Location> {
        let mut changes = FxHashMap::default();
        self.unit.finds(self.declared, |node| {
            let Node::Expr(expr) = node else { return Flow::Descend };
            match &expr.kind {
                ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand }
                    if named(operand).is_some() =>
                {
                    return Flow::Skip;
                }
                ExprKind::DeclRef(decl) => _ = changes.entry(*decl).or_insert(expr.span.first),
                _ => {}
            }
            Flow::Descend
        });
        changes
    }

    pub(crate) fn check_logical(&mut self, Operation { operator, at, left, right }: Operation<'a>) {
        let (unit, types) = (self.unit, self.unit.types);
        // `assert(size > 0 && "why")` means its string to be true.
        for operand in
            [left, right].into_iter().filter(|it| operator != LogicalAnd || !is_string(it))
        {
            self.check_test(operand, at);
        }
        let large_enumerator = |operand: &'a Expr<'a>| match operand.kind {
            ExprKind::DeclRef(decl)
                if let DeclKind::Enumerator { value, .. } = unit.decls[decl].kind =>
            {
                (!matches!(value.get(), 0 | 1)).then_some((operand, decl, value.get()))
            }
            _ => None,
        };
        if let Some((operand, decl, value)) =
            large_enumerator(left).or_else(|| large_enumerator(right))
        {
            unit.warn_at(&ENUMERATOR_AS_TRUTH, at, |message| {
                message.with(operand.span, &[&unit.name(decl), &value])
            });
        } else if !at.is_in_macro()
            && types.is_integer(left.ty)
            && !types.is_bool(as_written(left).ty)
            && !unit.is_truth_value(right)
            && let Some(value @ (..0 | 2..)) = unit.fold_integer(right)
        {
            unit.warn_at(&CONSTANT_OPERAND, at, |message| {
                let (spelling, bitwise) = (operator.spelling(), &operator.spelling()[1..]);
                let help = format!(
                    "write `{bitwise}` to work on bits, or compare the constant with something"
                );
                message.with(right.span, &[&spelling, &value]).help(help)
            });
        }
    }

    pub(crate) fn check_complement(&self, expr: &Expr<'a>, operand: &Expr<'a>) {
        if self.unit.is_truth_value(operand) {
            self.unit.warn_at(&COMPLEMENT, expr.span.first, |message| {
                message.at(expr.span).help("write `!` to negate it")
            });
        }
    }

    /// `ready() & start()`
    pub(crate) fn check_bitwise_on_truths(
        &self,
        Operation { operator, at, left, right }: Operation<'a>,
    ) {
        let unit = self.unit;
        if unit.is_truth_value(right)
            && unit.is_truth_value(left)
            && !at.is_in_macro()
            && unit.is_enabled(&BITWISE, at)
            && unit.has_side_effects(right, true)
            && unit.has_side_effects(left, true)
        {
            let logical = if operator == BitAnd { "&&" } else { "||" };
            let warning = BITWISE.with(left.span.to(right.span), &[&operator.spelling()]);
            unit.report(
                warning.help(format!("write `{logical}`, or cast one to `int` if both must run")),
            );
        }
    }
}
