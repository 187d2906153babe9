//! The builtins of one machine, whose rows are in the platform's tables.

use rcfe_ast::{DeclId, Type};

use super::arguments::Invocation;
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    pub(super) fn machine_call(
        &mut self,
        builtin: DeclId,
        call: &mut Invocation<'_, 'a>,
    ) -> Option<Type> {
        let row = self.intrinsic(builtin)?;
        let (count, typed) = (row.parameters.len(), call.function.parameters.len());
        self.require_count(call, count, if row.is_variadic { usize::MAX } else { count })?;
        for index in 0..call.arguments.len() {
            match row.parameters.get(index).map(|parameter| parameter.ty.as_str()) {
                Some("unread") => {}
                Some("any") => _ = self.argument_value(call, index),
                Some(written) => {
                    let parameter = self.written_type(written);
                    self.pass_argument(call, index, parameter)?
                }
                None => self.promote_argument(&mut call.arguments[index]),
            }
        }
        self.check_intrinsic_call(builtin, call.arguments, call.span);
        match row.result.as_str() {
            "same" => Some(call.arguments[typed].ty),
            "pointee" => self.argument_pointee(call, typed).map(|ty| self.types.unqualified(ty)),
            _ => Some(call.function.result),
        }
    }
}
