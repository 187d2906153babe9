//! GCC's `__sync_*` builtins. A call names the variant for the size of its object.

use rcfe_ast::{DeclId, Qualifiers, Type};

use super::arguments::Invocation;
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    /// Returns the sized builtin that the call stands for, and the call's type.
    pub(super) fn sync_call(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        values: usize,
    ) -> Option<(DeclId, Type)> {
        self.require_count(call, values + 1, usize::MAX)?;
        let object = self.argument_pointee(call, 0)?;
        let value = self.types.unqualified(object);
        let size = self.types.size_of(value).filter(|size| size.is_power_of_two() && *size <= 16);
        let suits = (self.types.is_integer(value) || self.types.is_pointer(value))
            && !self.types.qualifiers(object).contains(Qualifiers::CONST);
        self.require_argument(
            call,
            0,
            suits && size.is_some(),
            "a pointer to a modifiable integer or pointer",
        )?;
        for index in 1..=values {
            self.pass_argument(call, index, value)?;
        }
        let stem = call
            .name
            .trim_end_matches(|letter: char| letter.is_ascii_digit())
            .trim_end_matches('_');
        let name = format!("{stem}_{}", size?);
        let known = self.session.symbols.borrow_mut().find(name.as_bytes());
        let name =
            known.unwrap_or_else(|| self.session.intern(self.session.allocator.alloc_str(&name)));
        let sized = self.lookup(name).or_else(|| self.declare_builtin(name, call.span.first))?;
        let result = call.function.result;
        Some((sized, if result == Type::BOOL || result == Type::VOID { result } else { value }))
    }
}
