//! The short names that Arm's and RISC-V's vector intrinsics share.

use std::rc::Rc;

use rcfe_ast::{Call, CastKind, DeclId, Expr, ExprKind, FunctionType, Type, ValueCategory};
use rcfe_base::Symbol;
use rcfe_platform::intrinsics::Intrinsic;
use rustc_hash::FxHashSet;

use crate::Sema;

pub(super) type Overloads = Rc<[(Type, Rc<Intrinsic>)]>;

impl<'a> Sema<'_, 'a> {
    pub(super) fn add_overloads(&mut self, name: Symbol, found: Vec<Intrinsic>) {
        let (mut overloads, mut seen) = (Vec::new(), FxHashSet::default());
        for intrinsic in found {
            let ty = self.intrinsic_type(&intrinsic);
            if seen.insert(self.types.canonical(ty)) {
                overloads.push((ty, Rc::new(intrinsic)));
            }
        }
        self.intrinsics.overloads.insert(name, overloads.into());
    }

    /// Resolves and types a call whose arguments are typed but not converted.
    pub(crate) fn overloaded_intrinsic_call(&mut self, name: Symbol, expr: &mut Expr<'a>) {
        let ExprKind::Call(call) = &mut expr.kind else { return };
        expr.category = ValueCategory::RValue;
        match self.choose_intrinsic(name, call) {
            Some(function) => expr.ty = self.call_function(function, call, expr.span),
            None => {
                expr.kind = ExprKind::Recovery(std::mem::take(&mut call.arguments));
                expr.ty = Type::ERROR;
            }
        }
    }

    /// Turns a vector of a known size into the sizeless one that an overload takes at `index`.
    fn forget_size(&mut self, argument: &mut Expr<'a>, index: usize, overloads: &Overloads) {
        if !self.types.is_vector(argument.ty) {
            return;
        }
        for (ty, _) in overloads.iter() {
            let function = self.types.as_function(*ty);
            if let Some(&parameter) = function.and_then(|function| function.parameters.get(index))
                && self.is_sized_twin(argument.ty, parameter)
            {
                self.to_value(argument);
                return self.implicit_cast(argument, CastKind::BitCast, parameter);
            }
        }
    }

    fn choose_intrinsic(&mut self, name: Symbol, call: &mut Call<'a>) -> Option<DeclId> {
        if call.arguments.iter().any(|argument| argument.ty.is_error()) {
            return None;
        }
        let overloads = self.intrinsics.overloads[&name].clone();
        for (index, argument) in call.arguments.iter_mut().enumerate() {
            self.forget_size(argument, index, &overloads);
        }
        let all = overloads.iter().filter_map(|it| Some((self.types.as_function(it.0)?, &it.1)));
        // The vectors alone choose, so none is reinterpreted as another of its size.
        let keeps_vectors = |function: &FunctionType<'a>| {
            let mut pairs = function.parameters.iter().zip(call.arguments.iter());
            pairs.all(|(&parameter, argument)| {
                !self.types.is_vector(parameter)
                    || self.types.same_unqualified(parameter, argument.ty)
            })
        };
        let mut candidates: Vec<_> = all.clone().filter(|it| keeps_vectors(it.0)).collect();
        if candidates.is_empty() {
            candidates.extend(all);
        }
        let functions: Vec<_> = candidates.iter().map(|(function, _)| *function).collect();
        let (index, decl) = self.choose_among(name, &functions, call)?;
        self.intrinsics.declared.entry(decl).or_insert_with(|| candidates[index].1.clone());
        Some(decl)
    }
}
