//! Expressions (C23 6.5).
//!
//! Every rule rewrites its node in place. An ill-formed expression gets the error type, on which
//! no rule reports anything further.

use std::marker::PhantomData;

use rcfe_ast::{CastKind, DeclId, Expr, Type};

use crate::Sema;

#[derive(Default)]
pub(crate) struct State<'a>(PhantomData<&'a ()>);

/// Why a value is converted as if by assignment; it decides the wording of a complaint.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Assignment,
    Initialization,
    Return,
    Argument { parameter: Option<DeclId> },
}

impl<'a> Sema<'_, 'a> {
    /// Types an expression as the parser left it, without converting the result.
    pub(crate) fn expr(&mut self, expr: &mut Expr<'a>) {
        todo!()
    }

    // The methods below take expressions that are already typed.

    /// Array and function decay, then lvalue conversion (C23 6.3.2.1).
    pub(crate) fn to_value(&mut self, expr: &mut Expr<'a>) {
        todo!()
    }
    /// `to_value`, then the integer promotions.
    pub(crate) fn promote(&mut self, expr: &mut Expr<'a>) {
        todo!()
    }
    /// The default argument promotions.
    pub(crate) fn promote_argument(&mut self, expr: &mut Expr<'a>) {
        todo!()
    }
    /// The conversions of an expression that is evaluated only for its effects.
    pub(crate) fn discard(&mut self, expr: &mut Expr<'a>) {
        todo!()
    }
    /// Converts and checks the controlling expression of `if` or a loop.
    pub(crate) fn to_condition(&mut self, expr: &mut Expr<'a>) {
        todo!()
    }
    /// Ends a full expression: wraps it if it made temporaries or capturing blocks.
    pub(crate) fn finish_full_expr(&mut self, expr: &mut Expr<'a>) {
        todo!()
    }
    /// Converts as if by assignment (C23 6.5.17.2), `to_value` included. False after an error.
    pub(crate) fn assign_convert(
        &mut self,
        expr: &mut Expr<'a>,
        target: Type,
        purpose: Purpose,
    ) -> bool {
        todo!()
    }
    /// The usual arithmetic conversions of two values; returns the common type.
    pub(crate) fn arithmetic_conversions(
        &mut self,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        todo!()
    }
    /// Converts a scalar value to a scalar type with the implicit casts that it takes, if any.
    pub(crate) fn convert_scalar(&mut self, expr: &mut Expr<'a>, target: Type) {
        todo!()
    }
    /// Wraps `expr` in one implicit cast.
    pub(crate) fn implicit_cast(&mut self, expr: &mut Expr<'a>, kind: CastKind, ty: Type) {
        todo!()
    }
    /// The type that the integer promotions give `ty`.
    pub(crate) fn promoted_type(&self, ty: Type) -> Type {
        todo!()
    }
    pub(crate) fn is_null_pointer_constant(&self, expr: &Expr<'a>) -> bool {
        todo!()
    }
    /// Reports an error unless `expr` is a modifiable lvalue.
    pub(crate) fn require_modifiable(&mut self, expr: &Expr<'a>) -> bool {
        todo!()
    }
    /// Whether a pointer into `inner` converts implicitly to a pointer into `outer`.
    pub(crate) fn space_encloses(
        &self,
        outer: rcfe_ast::AddressSpace,
        inner: rcfe_ast::AddressSpace,
    ) -> bool {
        todo!()
    }
    /// Makes `callee` a use of `function`, decayed to a pointer, and converts the typed arguments to
    /// its parameters. Returns the type of the call.
    pub(crate) fn call_function(
        &mut self,
        function: DeclId,
        call: &mut rcfe_ast::Call<'a>,
        span: rcfe_base::Span,
    ) -> Type {
        todo!()
    }
}
