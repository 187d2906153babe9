//! A `switch` held against the values that its condition can have.

use rcfe_ast::attribute::Extensibility;
use rcfe_ast::visit::{Flow, Node};
use rcfe_ast::{
    AttributeKind, Case, DeclId, DeclKind, EnumId, Expr, Stmt, StmtKind, Type, TypeKind,
};
use rcfe_base::{Location, Span, messages};

use crate::Unit;
use crate::checker::Checker;

messages! {
    UNHANDLED: Warning("switch") "this `switch` has no `default` and no case for {}";
    NOT_AN_ENUMERATOR: Warning("switch") "the case value {} is no enumerator of `{}`";
    LEFT_TO_DEFAULT: Off("switch-enum") "this `switch` leaves {} to its `default`";
    NO_DEFAULT: Off("switch-default") "this `switch` has no `default`";
    NEEDLESS_DEFAULT: Off("covered-switch-default") "every enumerator has a case, so this `default` only hides the next one that lacks it";
    ON_TRUTH: Warning("switch-bool") "this `switch` has a condition that is only ever 0 or 1";
    OTHER_ENUMERATION: Warning("enum-compare-switch") "this case is an enumerator of `{}`, but the condition is `{}`";
}

#[derive(Default)]
struct Labels<'a> {
    cases: Vec<&'a Case<'a>>,
    default: Option<Location>,
}

/// The values of one case.
struct Run {
    first: i128,
    last: i128,
    span: Span,
}

/// An enumeration's values in ascending order, made once for all the switches on it.
pub(crate) struct Values {
    all: Vec<i128>,
    /// Those that need a case, each with its first enumerator.
    required: Vec<(i128, DeclId)>,
}

impl Values {
    fn of(unit: Unit<'_, '_>, id: EnumId, promoted: Type) -> Self {
        let value_of = |&id: &DeclId| match unit.decls[id].kind {
            DeclKind::Enumerator { value, .. } => {
                Some((unit.wrap_integer(value.get(), promoted), id))
            }
            _ => None,
        };
        let mut required: Vec<_> =
            unit.types.enumeration(id).enumerators.iter().filter_map(value_of).collect();
        required.sort_by_key(|&(value, _)| value);
        required.dedup_by_key(|&mut (value, _)| value);
        let all = required.iter().map(|&(value, _)| value).collect();
        required.retain(|&(_, id)| !unit.has_attribute(id, is_optional));
        Self { all, required }
    }

    /// The stretches of required values between the sorted `runs`.
    fn gaps(&self, runs: &[Run]) -> Vec<&[(i128, DeclId)]> {
        let (mut rest, mut gaps) = (&self.required[..], Vec::new());
        for run in runs {
            gaps.push(&rest[..rest.partition_point(|&(value, _)| value < run.first)]);
            rest = &rest[rest.partition_point(|&(value, _)| value <= run.last)..];
        }
        gaps.push(rest);
        gaps
    }
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_switch(
        &mut self,
        stmt: &Stmt<'a>,
        condition: &'a Expr<'a>,
        body: &'a Stmt<'a>,
    ) {
        let (unit, at) = (self.unit, stmt.span.first);
        self.check_empty_body(stmt, "switch", body);
        if unit.is_truth_value(condition) {
            unit.warn_at(&ON_TRUTH, at, |message| message.at(condition.span).help("write an `if`"));
        }
        // Recovery from an error may have dropped a label.
        if self.has_errors {
            return;
        }
        if unit.is_enabled(&NO_DEFAULT, at) && self.labels_of(body).default.is_none() {
            unit.report(NO_DEFAULT.at(at));
        }
        if let TypeKind::Enum(id) = unit.types.kind(condition.without_implicit().ty)
            && !unit.types.enumeration(id).enumerators.is_empty()
        {
            let labels = self.labels_of(body);
            self.check_case_types(&labels, id, condition);
            if unit.fold_integer(condition).is_none() {
                self.check_enumerators(&labels, id, condition);
            }
        }
    }

    fn labels_of(&self, body: &'a Stmt<'a>) -> Labels<'a> {
        let mut labels = Labels::default();
        self.unit.finds(body, |node| {
            let Node::Stmt(stmt) = node else { return Flow::Skip };
            match &stmt.kind {
                StmtKind::Switch { .. } => return Flow::Skip,
                StmtKind::Case(case) => labels.cases.push(case),
                StmtKind::Default(_) => labels.default = Some(stmt.span.first),
                _ => {}
            }
            Flow::Descend
        });
        labels
    }

    fn check_case_types(&self, labels: &Labels<'a>, id: EnumId, condition: &Expr<'a>) {
        let unit = self.unit;
        for case in labels.cases.iter().filter(|_| unit.enumeration_name(id).is_some()) {
            if let TypeKind::Enum(own) = unit.types.kind(case.value.without_implicit().ty)
                && let Some(name) = unit.enumeration_name(own).filter(|_| own != id)
            {
                unit.warn_at(&OTHER_ENUMERATION, case.value.location(), |message| {
                    message.with(
                        case.value.span,
                        &[&name, &unit.spell(condition.without_implicit().ty)],
                    )
                });
            }
        }
    }

    fn check_enumerators(&mut self, labels: &Labels<'a>, id: EnumId, condition: &Expr<'a>) {
        let (unit, enumeration) = (self.unit, self.unit.types.enumeration(id));
        let run_of = |case: &&Case<'a>| {
            let last = case.last.as_deref().unwrap_or(case.value);
            let span = case.value.span.to(last.span);
            let (first, last) = (unit.fold_integer(case.value)?, unit.fold_integer(last)?);
            (first <= last).then_some(Run { first, last, span })
        };
        let mut runs: Vec<_> = labels.cases.iter().filter_map(run_of).collect();
        runs.sort_by_key(|run| run.first);
        let values =
            self.state.switched.entry(id).or_insert_with(|| Values::of(unit, id, condition.ty));

        let is_open =
            enumeration.decl.is_some_and(|decl| unit.has_attribute(decl, admits_other_values));
        let is_unnamed = |value: &i128| values.all.binary_search(value).is_err();
        for run in runs.iter().filter(|_| !is_open) {
            if let Some(value) = [run.first, run.last].into_iter().find(is_unnamed) {
                let ty = unit.spell(condition.without_implicit().ty);
                unit.report(NOT_AN_ENUMERATOR.with(run.span, &[&value, &ty]));
            }
        }
        let gaps = values.gaps(&runs);
        let missing: usize = gaps.iter().map(|gap| gap.len()).sum();
        let message = match labels.default {
            Some(at) if missing == 0 && !is_open => {
                return unit.warn_at(&NEEDLESS_DEFAULT, at, |message| message.at(at));
            }
            _ if missing == 0 => return,
            Some(_) => &LEFT_TO_DEFAULT,
            None => &UNHANDLED,
        };
        unit.warn_at(message, condition.location(), |message| {
            let names: Vec<_> = gaps
                .iter()
                .copied()
                .flatten()
                .take(3)
                .map(|&(_, id)| format!("`{}`", unit.name(id)))
                .collect();
            let list = match missing - names.len() {
                0 => names.join(", "),
                more => format!("{} and {more} more", names.join(", ")),
            };
            message.with(condition.span, &[&list])
        });
    }
}

/// Whether it says that an enumeration's values go beyond its enumerators.
fn admits_other_values(attribute: &AttributeKind<'_>) -> bool {
    matches!(
        attribute,
        AttributeKind::FlagEnum | AttributeKind::EnumExtensibility(Extensibility::Open)
    )
}

fn is_optional(attribute: &AttributeKind<'_>) -> bool {
    matches!(attribute, AttributeKind::Unused { .. } | AttributeKind::Unavailable { .. })
}
