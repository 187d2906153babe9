//! The attributes that are a part of a function's type: `noreturn` and the calling conventions.

use std::mem::discriminant;

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::{CallStandard, Choice};
use rcfe_ast::{AttributeKind, FunctionType, Type, TypeKind};
use rcfe_platform::Convention;
use smallvec::SmallVec;

use super::reader::Reader;
use super::row::FunctionRule;

impl<'a> Reader<'_, '_, 'a> {
    /// Applies `rule` to the function that `ty` is, or leads to through pointers and arrays. `None`,
    /// in silence, if there is no such function.
    pub fn change_function(&mut self, ty: Type, rule: FunctionRule) -> Option<Type> {
        let mut layers = SmallVec::<[Type; 4]>::new();
        let mut inner = ty;
        let old = loop {
            let next = match self.sema.types.kind(inner) {
                TypeKind::Function(function) => break *function,
                TypeKind::Pointer(next)
                | TypeKind::BlockPointer(next)
                | TypeKind::Array { element: next, .. } => next,
                _ => return None,
            };
            layers.push(std::mem::replace(&mut inner, next));
        };
        let mut new = old;
        let sugar = rule(self, &mut new);
        if new == old && sugar.is_none() {
            return Some(ty);
        }
        if new != old {
            let is_parenthesized =
                matches!(self.sema.types.written_kind(inner), TypeKind::Paren(_));
            inner = self.sema.types.function(new, &self.sema.session.allocator);
            if is_parenthesized {
                inner = self.sema.types.intern(TypeKind::Paren(inner));
            }
        }
        if let Some(kind) = sugar {
            inner = self.attributed(inner, kind);
        }
        let types = &mut self.sema.types;
        Some(layers.into_iter().rfold(inner, |inner, layer| {
            let kind = match types.kind(layer) {
                TypeKind::Array { size, .. } => TypeKind::Array { element: inner, size },
                TypeKind::BlockPointer(_) => TypeKind::BlockPointer(inner),
                _ => TypeKind::Pointer(inner),
            };
            types.intern(kind).qualified(types.desugared(layer).local_qualifiers())
        }))
    }

    pub fn noreturn(&self, function: &mut FunctionType<'a>) -> Option<AttributeKind<'a>> {
        function.is_noreturn = true;
        None
    }

    pub fn regparm(&mut self, function: &mut FunctionType<'a>) -> Option<AttributeKind<'a>> {
        let registers = match self.sema.session.target.register_parameters {
            0 => return self.refuse("is only for x86 targets"),
            most => most.into(),
        };
        let count = self.number_in(0, 0, registers)?;
        self.require(function.convention != Some("fastcall"), "can't be used with `fastcall`")?;
        function.register_parameters = Some(count as u8);
        None
    }

    /// An attribute that says what a function with a prototype may do.
    pub fn effect(
        &self,
        function: &FunctionType<'a>,
        kind: AttributeKind<'a>,
    ) -> Option<AttributeKind<'a>> {
        self.require(
            function.has_prototype,
            "needs a prototype; write `(void)` for no parameters",
        )?;
        Some(kind)
    }

    pub fn pcs(&self, function: &mut FunctionType<'a>) -> Option<AttributeKind<'a>> {
        match CallStandard::from_word(self.string(0)?) {
            Some(standard) => self.convention(function, Pcs(standard)),
            None => self.refuse("takes \"aapcs\" or \"aapcs-vfp\""),
        }
    }

    pub fn convention(
        &self,
        function: &mut FunctionType<'a>,
        kind: AttributeKind<'a>,
    ) -> Option<AttributeKind<'a>> {
        let target = &self.sema.session.target;
        let name = match (target.convention(kind.spelling()), kind) {
            (Convention::Unknown, SwiftAsyncCall)
                if target.convention("swiftcall") == Convention::Distinct =>
            {
                return self.refuse("needs tail calls that this target can't guarantee");
            }
            (Convention::Unknown, _) => {
                return self.ignore("names a convention that this target lacks");
            }
            (Convention::Default, _) => None,
            (_, Pcs(CallStandard::Aapcs)) => Some("pcs(\"aapcs\")"),
            (_, Pcs(_)) => Some("pcs(\"aapcs-vfp\")"),
            _ => Some(kind.spelling()),
        };
        if let Some(old) = function.convention.filter(|&old| Some(old) != name) {
            return self.refuse(format_args!("contradicts the calling convention `{old}`"));
        }
        self.require(
            name != Some("fastcall") || function.register_parameters.is_none(),
            "can't be used with `regparm`",
        )?;
        let pops_arguments =
            [StdCall, FastCall, ThisCall, Pascal, VectorCall, RegCall, SwiftCall, SwiftAsyncCall]
                .iter()
                .any(|popping| discriminant(popping) == discriminant(&kind));
        if name.is_some() && function.is_variadic && pops_arguments {
            let reason = "can't apply to a variadic function";
            return match kind {
                StdCall | FastCall => self.ignore(reason),
                _ => self.refuse(reason),
            };
        }
        function.convention = name;
        Some(kind)
    }
}
