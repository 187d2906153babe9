//! What the rules for builtin calls share: counting arguments, converting them, and complaining.

use rcfe_ast::{AddressSpace, Expr, FunctionType, Type, TypeKind, ValueCategory};
use rcfe_base::{Span, messages};

use crate::Sema;
use crate::expr::Purpose;

messages! {
    WRONG_COUNT: Error "`{}` takes {}, but this call has {}";
    OUT_OF_RANGE: Error "`{}` needs a value from 0 to {} here, not {}";
    WRONG_ARGUMENT: Error "`{}` needs {} here, but this is `{}`";
}

/// A call whose arguments are typed. A rule returns the call's type, or `None` after an error.
pub(super) struct Invocation<'c, 'a> {
    pub(super) name: &'a str,
    pub(super) function: &'a FunctionType<'a>,
    pub(super) arguments: &'c mut [Expr<'a>],
    pub(super) span: Span,
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn require_count(
        &self,
        call: &Invocation<'_, 'a>,
        least: usize,
        most: usize,
    ) -> Option<()> {
        let count = call.arguments.len();
        if (least..=most).contains(&count) {
            return Some(());
        }
        let (bound, at) = match call.arguments.get(most) {
            Some(excess) => (most, excess.span.first),
            None => (least, call.span.last),
        };
        let qualifier = match () {
            _ if least == most => "",
            _ if count < least => "at least ",
            _ => "at most ",
        };
        let wanted = format!("{qualifier}{bound} argument{}", if bound == 1 { "" } else { "s" });
        self.report(WRONG_COUNT.with(call.span, &[&call.name, &wanted, &count]).placed_at(at));
        None
    }

    /// Reports that argument `index` is not what `wanted` describes, unless `holds`.
    pub(super) fn require_argument(
        &self,
        call: &Invocation<'_, 'a>,
        index: usize,
        holds: bool,
        wanted: &str,
    ) -> Option<()> {
        let argument = &call.arguments[index];
        if !holds && !argument.ty.is_error() {
            self.report(
                WRONG_ARGUMENT
                    .with(argument.span, &[&call.name, &wanted, &self.spell(argument.ty)]),
            );
        }
        holds.then_some(())
    }

    /// Converts argument `index` to a value and returns its type.
    pub(super) fn argument_value(&mut self, call: &mut Invocation<'_, 'a>, index: usize) -> Type {
        self.to_value(&mut call.arguments[index]);
        call.arguments[index].ty
    }

    /// Converts argument `index` to a pointer and returns what it points to.
    pub(super) fn argument_pointee(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        index: usize,
    ) -> Option<Type> {
        let ty = self.argument_value(call, index);
        self.require_argument(call, index, self.types.is_pointer(ty), "a pointer")?;
        self.types.pointee(ty)
    }

    pub(super) fn pass_argument(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        index: usize,
        mut parameter: Type,
    ) -> Option<()> {
        if let TypeKind::LValueReference(referent) = self.types.kind(parameter) {
            let argument = &call.arguments[index];
            let binds = argument.category == ValueCategory::LValue
                && self.types.same_unqualified(argument.ty, referent);
            return self.require_argument(call, index, binds, "a `va_list` object");
        }
        // A builtin's pointer parameters take any address space.
        if let Some(pointee) = self.types.pointee(parameter) {
            let ty = self.argument_value(call, index);
            let space = self
                .types
                .pointee(ty)
                .map_or(AddressSpace::Default, |to| self.types.address_space(to));
            if space != AddressSpace::Default
                && self.types.address_space(pointee) == AddressSpace::Default
            {
                parameter = self
                    .types
                    .pointer_to(pointee.qualified(rcfe_ast::Qualifiers::NONE.in_space(space)));
            }
        }
        self.assign_convert(
            &mut call.arguments[index],
            parameter,
            Purpose::Argument { parameter: None },
        )
        .then_some(())
    }

    pub(super) fn prototype_call(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        let FunctionType { parameters, is_variadic, result, .. } = *call.function;
        self.require_count(
            call,
            parameters.len(),
            if is_variadic { usize::MAX } else { parameters.len() },
        )?;
        for (index, &parameter) in parameters.iter().enumerate() {
            self.pass_argument(call, index, parameter)?;
        }
        call.arguments[parameters.len()..]
            .iter_mut()
            .for_each(|argument| self.promote_argument(argument));
        Some(result)
    }

    pub(super) fn constants_call(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        first: usize,
        maxima: &[u32],
    ) -> Option<Type> {
        self.require_count(call, call.function.parameters.len(), first + maxima.len())?;
        let result = self.prototype_call(call)?;
        for (argument, &maximum) in call.arguments[first..].iter_mut().zip(maxima) {
            let value = self.require_integer_constant(argument, "this argument")?;
            if !(0..=maximum.into()).contains(&value) {
                self.report(OUT_OF_RANGE.with(argument.span, &[&call.name, &maximum, &value]));
                return None;
            }
        }
        Some(result)
    }
}
