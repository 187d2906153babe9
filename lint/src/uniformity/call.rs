//! Calls: where ids come from, where barriers are, and how a callee's summary applies.

use rcfe_ast::{Call, DeclId};
use rcfe_base::Span;

use super::builtin::{Builtin, dimension};
use super::expression::Target;
use super::state::{Control, Form, Step, StepKind, Value};
use super::{Analysis, Guarded, Summary};

/// A value of the callee's, given the arguments that it depends on.
fn substitute(value: Value, arguments: &[Value]) -> Value {
    let used = arguments
        .iter()
        .take(u64::BITS as usize)
        .enumerate()
        .filter(|it| value.parameters & 1 << it.0 != 0);
    used.fold(Value { parameters: 0, ..value }, |all, (_, &argument)| all.with(argument))
}

impl<'a> Analysis<'_, 'a> {
    pub(super) fn call(&mut self, call: &'a Call<'a>, span: Span) -> Value {
        let callee = call.direct_callee();
        if let Some((callee, node)) = callee.and_then(|it| Some((it, self.graph.node_of(it)?))) {
            return self.apply(&self.summaries[node], callee, call, span);
        }
        let arguments =
            call.arguments.iter().fold(Value::default(), |all, it| all.with(self.value(it)));
        let Some((callee, builtin)) = callee.and_then(|it| Some((it, Builtin::of(self.unit, it)?)))
        else {
            return arguments;
        };
        if builtin.synchronizes() {
            self.synchronize(span, None, (span, callee));
        }
        let dimension = dimension(call);
        let form = match builtin {
            Builtin::Collective => return Value::default(),
            Builtin::LocalSize => {
                return Value {
                    form: dimension.map_or(Form::Unknown, Form::LocalSize),
                    ..arguments
                };
            }
            Builtin::Scan | Builtin::OtherId => Form::Unknown,
            _ if dimension.is_some_and(|it| self.geometry.is_flat(it)) => return Value::default(),
            Builtin::GlobalId => dimension.map_or(Form::Unknown, Form::GlobalId),
            Builtin::LocalId => dimension.map_or(Form::Unknown, Form::LocalId),
        };
        let path = Some(self.step(Step { span, kind: StepKind::Id, previous: None }));
        Value { path, parameters: 0, form }
    }

    fn apply(
        &mut self,
        summary: &Summary,
        callee: DeclId,
        call: &'a Call<'a>,
        span: Span,
    ) -> Value {
        let mut targets: Vec<(usize, Target)> = Vec::new();
        let mut arguments = Vec::with_capacity(call.arguments.len());
        for (index, argument) in call.arguments.iter().enumerate() {
            arguments.push(if summary.stores.iter().any(|store| store.0 == index) {
                let target = self.pointee(argument);
                targets.push((index, target));
                target.address
            } else {
                self.value(argument)
            });
        }
        if let Some(barrier) = summary.barrier {
            self.synchronize(span, Some(callee), barrier);
        }
        for guarded in &summary.guarded {
            let value = substitute(
                Value { parameters: guarded.parameters, ..Value::default() },
                &arguments,
            );
            self.guard(Control::on(value, guarded.condition), span, Some(callee), guarded.barrier);
        }
        for &(index, member, value) in &summary.stores {
            let Some(&(_, target)) = targets.iter().find(|it| it.0 == index) else { continue };
            let target = member.map_or(target, |member| target.member(member));
            let value = substitute(value, &arguments);
            self.store(Target { is_part: true, ..target }, value, call.arguments[index].span);
        }
        let result = substitute(summary.result, &arguments);
        match result.form {
            Form::GlobalId(it) | Form::LocalId(it) if self.geometry.is_flat(it) => Value::default(),
            _ => self.traced(result, StepKind::Returned(callee), span),
        }
    }

    /// Notes that the call at `span` is `barrier`, or leads to it through `callee`.
    fn synchronize(&mut self, span: Span, callee: Option<DeclId>, barrier: (Span, DeclId)) {
        self.summary.barrier.get_or_insert(barrier);
        self.guard(self.control(), span, callee, barrier);
    }

    /// Reports a barrier that `control` is sure to part, and leaves to the callers one that it may.
    fn guard(
        &mut self,
        control: Control,
        span: Span,
        callee: Option<DeclId>,
        barrier: (Span, DeclId),
    ) {
        let (Some(condition), false) = (control.condition, self.is_solitary) else { return };
        let known = self.summary.guarded.iter().fold(0, |all, it| all | it.parameters);
        if control.value.path.is_some() {
            if self.reported.insert(span) {
                self.report(control, span, callee, barrier);
            }
        } else if control.value.parameters & !known != 0 {
            let parameters = control.value.parameters;
            self.summary.guarded.push(Guarded { parameters, condition, barrier });
        }
    }
}
