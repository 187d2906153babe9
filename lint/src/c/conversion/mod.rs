//! Implicit conversions that may change a value, and the comparisons that make them.
//!
//! A run of implicit casts is judged as one, from the type as written to the type at its end.

mod bit_field;
mod comparison;
mod floating;
mod integer;
mod overflow;
mod swap;

use rcfe_ast::visit::{Flow, Node, Visitor, Walker};
use rcfe_ast::{CastKind, Decl, DeclId, Expr, ExprKind, Stmt, Type, TypeKind};
use rcfe_base::{Diagnostic, Location, Message, messages};
use rustc_hash::FxHashSet;

use crate::Unit;
use crate::checker::Checker;
use crate::walk::Position;

messages! {
    DROPS_IMAGINARY: Off("conversion") "converting `{}` to `{}` drops the imaginary part";
    NULL_AS_TRUTH: Warning("null-conversion") "`nullptr` is taken for a truth value here";
    VECTOR_TO_SCALAR: Off("conversion") "this turns the vector `{}` into the scalar `{}`";
}

/// The warnings for which values that aren't constants must be looked at.
pub(crate) static ABOUT_VARIABLES: &[&Message] = &[
    &DROPS_IMAGINARY,
    &bit_field::NARROW_FOR_ENUM,
    &floating::DROPS_FRACTION,
    &floating::OVERFLOWS,
    &floating::BECOMES_ZERO,
    &floating::LOSES_PRECISION,
    &floating::PROMOTED,
    &floating::ROUNDS_INTEGER,
    &integer::SHORTENS,
    &integer::LOSES_BITS,
    &integer::NEGATION_LOSES_BITS,
    &integer::CHANGES_SIGN,
];
pub(crate) use self::comparison::{ABOUT_COMPARISONS, is_truth_macro};

#[derive(Default)]
pub(crate) struct State<'a> {
    /// The next cast of a run that has been judged.
    inner: Option<*const Expr<'a>>,
    /// Casts that the walk has yet to meet, and that were judged with what is around them.
    judged: FxHashSet<*const Expr<'a>>,
    /// Findings inside macros, which are dropped if a system header's macro asks for the conversion.
    in_macros: Vec<Finding<'a>>,
}

struct Finding<'a> {
    conversion: Conversion<'a>,
    warning: Diagnostic,
    needs_to_run: bool,
}

#[derive(Clone, Copy)]
struct Conversion<'a> {
    /// The outermost cast, or the condition.
    whole: &'a Expr<'a>,
    /// The expression as written.
    source: &'a Expr<'a>,
    target: Type,
    is_listed: bool,
}

impl<'a> Checker<'_, 'a> {
    /// For each implicit cast but loads and decays.
    #[inline]
    pub(crate) fn check_conversion(
        &mut self,
        cast: &'a Expr<'a>,
        operand: &'a Expr<'a>,
        position: Position,
    ) {
        if let ExprKind::IntegerLiteral(value) = operand.kind
            && (0..128).contains(&value.get())
            && self.state.conversions.judged.is_empty()
        {
            return;
        }
        self.check_run_of_casts(cast, operand, position);
    }

    /// The implicit casts right under a written one are part of it.
    #[inline]
    pub(crate) fn accept_conversion_of(&mut self, operand: &'a Expr<'a>) {
        self.state.conversions.inner = Some(operand);
    }

    #[inline(never)]
    fn check_run_of_casts(
        &mut self,
        cast: &'a Expr<'a>,
        operand: &'a Expr<'a>,
        position: Position,
    ) {
        let state = &mut self.state.conversions;
        let key = std::ptr::from_ref(cast);
        let is_inner = state.inner.replace(operand) == Some(key);
        if is_inner | (!state.judged.is_empty() && state.judged.remove(&key)) || self.is_unevaluated
        {
            return;
        }
        let (types, source) = (self.unit.types, cast.without_implicit());
        // Most casts only widen an integer, which no default warning minds.
        let widths = types.builtin_integer(source.ty).zip(types.builtin_integer(cast.ty));
        if self.state.gates.conversions || widths.is_none_or(|(from, to)| from.0 > to.0) {
            let is_listed = position == Position::Listed;
            self.check_converted(Conversion { whole: cast, source, target: cast.ty, is_listed });
        }
    }

    /// Has the walk pass over the casts around an operand.
    fn mark_judged(&mut self, operand: &'a Expr<'a>) {
        use CastKind::{ArrayToPointerDecay, FunctionToPointerDecay, LValueToRValue};
        let operand = operand.without_parens();
        if matches!(operand.kind, ExprKind::ImplicitCast { kind, .. } if !matches!(kind, LValueToRValue | ArrayToPointerDecay | FunctionToPointerDecay))
        {
            self.state.conversions.judged.insert(operand);
        }
    }

    /// Each result of a `?:` is judged by itself, against the type that it ends up with.
    fn check_converted(&mut self, conversion: Conversion<'a>) {
        let (mut next, mut waiting) = (Some(conversion.source), Vec::new());
        while let Some(source) = next {
            let choices = match &source.kind {
                ExprKind::Conditional(it) => Some([&*it.then, it.otherwise]),
                ExprKind::BinaryConditional { selection: it, .. } => {
                    Some([&*it.then, it.otherwise])
                }
                _ => None,
            };
            for choice in choices.into_iter().flatten().rev() {
                self.mark_judged(choice);
                waiting.push(choice.without_implicit());
            }
            if choices.is_none() {
                let source = if let ExprKind::OpaqueValue(it) = source.kind {
                    it.without_implicit()
                } else {
                    source
                };
                self.check_change_of_type(Conversion { source, ..conversion });
            }
            next = waiting.pop();
        }
    }

    /// For an operand that is compared with zero.
    #[inline]
    pub(crate) fn check_floating_truth(&mut self, condition: &'a Expr<'a>) {
        if self.unit.types.is_floating(condition.ty) && !self.is_unevaluated {
            let source = condition.without_implicit();
            self.check_change_of_type(Conversion {
                whole: condition,
                source,
                target: Type::BOOL,
                is_listed: false,
            });
        }
    }

    fn check_change_of_type(&mut self, conversion: Conversion<'a>) {
        let (unit, types) = (self.unit, self.unit.types);
        let (mut from, mut to) = (conversion.source.ty, conversion.target);
        if matches!(conversion.source.kind, ExprKind::NullPointerLiteral) && types.is_bool(to) {
            return self.warn_of_conversion(conversion, &NULL_AS_TRUTH, false, |message| {
                message.at(conversion.source.span).help("write `false`")
            });
        }
        if types.builtin(from).is_none() || types.builtin(to).is_none() {
            let is_complex = |ty| matches!(types.kind(ty), TypeKind::Complex(_));
            if types.is_vector(from) && types.is_arithmetic(to) {
                return self.warn_of_types(conversion, &VECTOR_TO_SCALAR, None);
            } else if is_complex(from) && types.is_real(to) && !types.is_bool(to) {
                return self.warn_of_types(conversion, &DROPS_IMAGINARY, None);
            } else if types.is_vector(from) && types.size_of(from) == types.size_of(to)
                || is_complex(from) != is_complex(to)
            {
                return;
            }
            (from, to) = (unit.scalar_part(from), unit.scalar_part(to));
        }
        if types.is_integer(from) {
            if types.is_integer(to) {
                self.check_integer_conversion(conversion, from, to);
            } else if types.is_floating(to) && types.builtin(from).is_some() {
                self.check_integer_to_floating(conversion, to);
            }
        } else if types.is_floating(from) {
            if types.is_floating(to) {
                self.check_floating_conversion(conversion, from, to);
            } else if types.is_integer(to) && types.builtin(to).is_some() {
                self.check_floating_to_integer(conversion, to);
            }
        }
    }

    /// Reports a message whose arguments are the two types.
    fn warn_of_types(
        &mut self,
        conversion: Conversion<'a>,
        message: &'static Message,
        help: Option<&str>,
    ) {
        let unit = self.unit;
        let needs_to_run = std::ptr::eq(message, &integer::SHORTENS);
        self.warn_of_conversion(conversion, message, needs_to_run, |message| {
            let [from, to] = [conversion.source.ty, conversion.target]
                .map(|it| unit.spell(unit.types.unqualified(it)));
            message
                .with(conversion.source.span, &[&from, &to])
                .help(help.unwrap_or("cast it, if that is meant"))
        });
    }

    fn warn_of_conversion(
        &mut self,
        conversion: Conversion<'a>,
        message: &'static Message,
        needs_to_run: bool,
        make: impl FnOnce(&'static Message) -> Diagnostic,
    ) {
        let at = conversion.source.location();
        if self.unit.is_enabled(message, at) {
            let finding =
                Finding { conversion, warning: make(message).placed_at(at), needs_to_run };
            match conversion.whole.span.first.is_in_macro() {
                true => self.state.conversions.in_macros.push(finding),
                false => self.accept_finding(finding),
            }
        }
    }

    fn accept_finding(&mut self, Finding { conversion, warning, needs_to_run }: Finding<'a>) {
        match needs_to_run {
            true => self.if_reachable.push((conversion.source, warning)),
            false => self.unit.report(warning),
        }
    }

    /// Runs after the walk of `decl`.
    #[inline]
    pub(crate) fn finish_conversions(&mut self, decl: DeclId) {
        if self.state.conversions.in_macros.is_empty() {
            return;
        }
        let (unit, findings) = (self.unit, std::mem::take(&mut self.state.conversions.in_macros));
        let blamed = findings.iter().map(|it| std::ptr::from_ref(it.conversion.whole)).collect();
        let mut search = SystemRequests { unit, requesters: Vec::new(), blamed };
        Walker::default().walk(unit.decls, unit.types, decl.into(), &mut search);
        for finding in findings {
            if search.blamed.contains(&std::ptr::from_ref(finding.conversion.whole)) {
                self.accept_finding(finding);
            }
        }
    }
}

/// Takes out of `blamed` the conversions that an operator or a declaration in a system macro needs.
struct SystemRequests<'u, 'a> {
    unit: Unit<'u, 'a>,
    /// For each open node, the place of what asks for the types of its operands.
    requesters: Vec<Location>,
    blamed: FxHashSet<*const Expr<'a>>,
}

impl<'a> Visitor<'a> for SystemRequests<'_, 'a> {
    fn enter_decl(&mut self, _: DeclId, decl: &Decl<'a>) -> Flow {
        self.requesters.push(decl.location);
        Flow::Descend
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        self.requesters.push(stmt.span.first);
        Flow::Descend
    }

    fn enter_attribute(&mut self, _: &'a rcfe_ast::Attribute<'a>) -> Flow {
        Flow::Skip
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        let (key, outer) = (std::ptr::from_ref(expr), self.requesters[self.requesters.len() - 1]);
        if outer.is_in_macro()
            && self.blamed.contains(&key)
            && self.unit.sources.is_in_system_macro(outer)
        {
            self.blamed.remove(&key);
        }
        self.requesters.push(match &expr.kind {
            ExprKind::Paren(_) | ExprKind::ImplicitCast { .. } | ExprKind::Conditional(_) => outer,
            _ => expr.location(),
        });
        Flow::Descend
    }

    fn leave(&mut self, _: Node<'a>) {
        self.requesters.pop();
    }
}
