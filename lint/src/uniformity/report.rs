//! The warning, with the path from the work-item's id to the condition.

use rcfe_ast::DeclId;
use rcfe_base::{Span, messages};

use super::Analysis;
use super::state::{Control, StepKind};

messages! {
    DIVERGENT: Warning("divergent-barrier") "only some work-items of a work-group may reach this `{}`";
    DIVERGENT_CALL: Warning("divergent-barrier") "only some work-items of a work-group may reach the `{}` that `{}` leads to";
}

/// A longer path shows only its two ends.
const MOST_STEPS_SHOWN: usize = 6;

impl Analysis<'_, '_> {
    #[cold]
    pub(super) fn report(
        &self,
        control: Control,
        span: Span,
        callee: Option<DeclId>,
        barrier: (Span, DeclId),
    ) {
        let unit = self.unit;
        if !unit.session.is_enabled(&DIVERGENT, span.first) {
            return;
        }
        let name = unit.name(barrier.1);
        let mut diagnostic = match callee {
            None => DIVERGENT.with(span, &[&name]),
            Some(callee) => DIVERGENT_CALL
                .with(span, &[&name, &unit.name(callee)])
                .also(barrier.0, format!("the `{name}` is here")),
        };
        let step = |index: u32| self.steps[index as usize];
        let mut path: Vec<_> =
            std::iter::successors(control.value.path.map(step), |it| it.previous.map(step))
                .collect();
        path.reverse();
        path.dedup_by_key(|step| step.span);
        if path.len() > MOST_STEPS_SHOWN {
            path.drain(MOST_STEPS_SHOWN / 2..path.len() - MOST_STEPS_SHOWN / 2);
        }
        let mut links: Vec<_> = path
            .iter()
            .map(|step| {
                (
                    step.span,
                    match step.kind {
                        StepKind::Id => "this differs between work-items".to_owned(),
                        StepKind::Assigned(variable) => {
                            format!("so does `{}`", unit.name(variable))
                        }
                        StepKind::AssignedBySome(variable) => {
                            format!("so only some change `{}`", unit.name(variable))
                        }
                        StepKind::Returned(function) => {
                            format!("so does the result of `{}`", unit.name(function))
                        }
                    },
                )
            })
            .collect();
        links.extend(control.condition.map(|it| (it, "so this condition parts them".to_owned())));
        links.extend(control.jump.map(|it| (it, "and some leave here".to_owned())));
        for (number, (span, text)) in links.into_iter().enumerate() {
            diagnostic = diagnostic.also(span, format!("{}. {text}", number + 1));
        }
        let help = match control.jump {
            Some(_) => {
                "keep every work-item going until it, and put only their work under the condition"
            }
            None => "move it out of the condition, and keep only the work inside",
        };
        unit.session.report(
            diagnostic
                .note("unless all reach it or none, the kernel may hang or compute wrong results")
                .help(help),
        );
    }
}
