//! `switch`, `case` and `default` (C23 6.8.5.3).

use std::sync::Arc;

use num_bigint::BigInt;
use rcfe_ast::{CastKind, Expr, Stmt, Type};
use rcfe_base::{Location, Span, messages};
use rustc_hash::FxHashMap;

use super::jump::Region;
use crate::Sema;

messages! {
    NOT_AN_INTEGER: Error "`switch` needs an integer, but this is `{}`";
    STRAY_LABEL: Error "`{}` is outside any `switch`";
    SECOND_DEFAULT: Error "this `switch` already has a `default`";
    DUPLICATE_CASE: Error "this `switch` already has a case for {}";
    EMPTY_RANGE: Warning("empty-case-range") "this case range is empty";
    NEVER_MATCHES: Warning("unmatched-constant-switch") "this condition is always {}, and no case has that value";
    VALUE_CHANGES: Warning("switch") "the case value {} becomes {} in the type of the condition, `{}`";
}

struct Case {
    first: i128,
    last: i128,
    span: Span,
}

pub(super) struct Switch {
    /// The promoted type of the condition, and its type before the promotion.
    ty: Type,
    written_type: Type,
    region: Region,
    cases: Vec<Case>,
    /// The case values that no `i128` holds.
    wide_cases: FxHashMap<Arc<BigInt>, Span>,
    default: Option<Location>,
}

impl<'a> Sema<'_, 'a> {
    /// True also if the `switch` may be among tokens that recovery has skipped.
    pub(crate) fn is_in_switch(&self) -> bool {
        self.function.as_ref().is_some_and(|it| !it.switches.is_empty() || it.has_skipped_tokens)
    }

    pub(super) fn switch(&mut self, condition: &mut Expr<'a>, body: &mut Stmt<'a>) {
        self.expr(condition);
        self.to_value(condition);
        let written_type = condition.ty;
        let ty = if self.types.is_integer(written_type) {
            self.promote(condition);
            condition.ty
        } else {
            if !written_type.is_error() {
                self.report(NOT_AN_INTEGER.with(condition.span, &[&self.spell(written_type)]));
            }
            Type::ERROR
        };
        self.finish_full_expr(condition);
        let function = self.current_function();
        let region = function.jumps.current;
        function.switches.push(Switch {
            ty,
            written_type,
            region,
            cases: Vec::new(),
            wide_cases: FxHashMap::default(),
            default: None,
        });
        self.substatement(body);

        let function = self.current_function();
        let Some(mut switch) = function.switches.pop().filter(|_| !ty.is_error()) else { return };
        switch.cases.sort_by_key(|case| case.first);
        self.check_duplicate_cases(&switch.cases);
        if switch.default.is_none()
            && switch.wide_cases.is_empty()
            && !self.declaration_has_errors()
            && let Some(value) = self.fold_integer(condition)
            && !switch.cases.iter().any(|case| (case.first..=case.last).contains(&value))
        {
            self.report(NEVER_MATCHES.with(condition.span, &[&value]));
        }
    }

    /// Checks that the innermost `switch` may jump to a label here; false if there is none.
    fn enter_from_switch(&self, keyword: &str, at: Location) -> bool {
        let Some(function) = &self.function else { return false };
        let Some(switch) = function.switches.last() else {
            self.report(STRAY_LABEL.with(at, &[&keyword]));
            return false;
        };
        self.check_jump(
            &function.jumps,
            "the `switch`",
            at.into(),
            switch.region,
            function.jumps.current,
        );
        true
    }

    pub(super) fn default_label(&mut self, at: Location) {
        if self.enter_from_switch("default", at)
            && let Some(switch) = self.current_function().switches.last_mut()
            && let Some(earlier) = switch.default.replace(at)
        {
            self.report(SECOND_DEFAULT.at(at).also(earlier, "the other `default`"));
        }
    }

    pub(super) fn case_label(
        &mut self,
        at: Location,
        value: &mut Expr<'a>,
        last: Option<&mut Expr<'a>>,
    ) {
        self.enter_from_switch("case", at);
        let first = self.case_value(value);
        let (last, span) = match last {
            Some(last) => (self.case_value(last), value.span.to(last.span)),
            None => (first, value.span),
        };
        let Some(switch) = self.current_function().switches.last_mut() else { return };
        match first.zip(last) {
            Some((first, last)) if first <= last => switch.cases.push(Case { first, last, span }),
            Some(_) => self.report(EMPTY_RANGE.at(span)),
            None => {}
        }
    }

    fn case_value(&mut self, value: &mut Expr<'a>) -> Option<i128> {
        self.case_expr(value);
        let written = self.require_integer_constant(value, "a case label")?;
        let switch =
            self.current_function().switches.last().filter(|switch| !switch.ty.is_error())?;
        let (ty, narrow) = (switch.ty, switch.written_type);
        if !self.types.same_unqualified(value.ty, ty) {
            self.implicit_cast(value, CastKind::IntegralCast, ty);
        }
        if self.types.integer_width(ty).max(self.types.integer_width(value.without_implicit().ty))
            > 128
        {
            return self.wide_case_value(value);
        }
        let is_narrower = self.types.integer_width(narrow)
            < self.types.integer_width(value.without_implicit().ty);
        let held = self.wrap_integer(written, narrow);
        if is_narrower && held != written && !self.types.is_bool(narrow) {
            self.report(VALUE_CHANGES.with(value.span, &[&written, &held, &self.spell(narrow)]));
        }
        Some(self.wrap_integer(written, ty))
    }

    #[cold]
    fn wide_case_value(&mut self, value: &Expr<'a>) -> Option<i128> {
        let Some(number) = self.fold_wide_integer(value) else { return self.fold_integer(value) };
        let switch = self.current_function().switches.last_mut()?;
        let earlier = switch.wide_cases.insert(number.clone(), value.span)?;
        self.report(DUPLICATE_CASE.with(value.span, &[&number]).also(earlier, "the other case"));
        None
    }

    /// `cases` are sorted by their first value, and equal ones are in written order.
    fn check_duplicate_cases(&self, cases: &[Case]) {
        let Some((mut furthest, rest)) = cases.split_first() else { return };
        for case in rest {
            if case.first <= furthest.last {
                let is_later = self
                    .session
                    .sources
                    .borrow()
                    .order(case.span.first, furthest.span.first)
                    .is_gt();
                let (later, earlier) = if is_later { (case, furthest) } else { (furthest, case) };
                self.report(
                    DUPLICATE_CASE
                        .with(later.span, &[&case.first])
                        .also(earlier.span, "the other case"),
                );
            }
            if case.last > furthest.last {
                furthest = case;
            }
        }
    }
}
