//! What folding yields, and why it may fail.

use std::sync::Arc;

use num_bigint::BigInt;
use rcfe_ast::{DeclId, Expr, FloatValue, Type};
use rcfe_base::{Diagnostic, Span};
use rustc_apfloat::Float;

use super::wide::MOST_CONSTANT_BITS;
use crate::Sema;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Real {
    /// Already reduced to its type's range. A fixed-point value is the integer that represents it.
    Integer(i128),
    Float(FloatValue),
}

impl Real {
    pub(super) fn is_nonzero(self) -> bool {
        match self {
            Self::Integer(value) => value != 0,
            Self::Float(value) => !value.to_quad().is_zero(),
        }
    }
}

#[derive(Clone)]
pub(super) enum Value<'e, 'a> {
    Real(Real),
    /// An integer that no `i128` holds, of a type that is wider than that.
    Wide(Arc<BigInt>),
    Complex(Real, Real),
    /// A pointer, or an integer that holds one.
    Address(Address<'e, 'a>),
    /// A constant that only the linker can compute, such as the distance between two labels.
    Deferred,
}

impl Value<'_, '_> {
    pub(super) fn integer(value: impl Into<i128>) -> Self {
        Self::Real(Real::Integer(value.into()))
    }

    /// The value that was read from `slot`, in a form that refers to no node.
    pub(super) fn detached<'e, 'a>(self, slot: Slot) -> Value<'e, 'a> {
        match self {
            Self::Real(real) => Value::Real(real),
            Self::Wide(number) => Value::Wide(number),
            Self::Complex(real, imaginary) => Value::Complex(real, imaginary),
            Self::Deferred => Value::Deferred,
            Self::Address(Address { base, offset }) => {
                let base = match base {
                    Base::Null => Base::Null,
                    Base::Decl(decl) => Base::Decl(decl),
                    Base::Literal(literal) => Base::LiteralIn(slot, literal.span),
                    Base::LiteralIn(slot, span) => Base::LiteralIn(slot, span),
                    Base::SourceText => Base::SourceText,
                };
                Value::Address(Address { base, offset })
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Address<'e, 'a> {
    pub(super) base: Base<'e, 'a>,
    /// In bytes.
    pub(super) offset: i128,
}

impl<'e, 'a> Address<'e, 'a> {
    pub(super) fn of(base: Base<'e, 'a>) -> Self {
        Self { base, offset: 0 }
    }

    /// The object of type `ty` here, if it is in a variable.
    pub(super) fn slot(self, ty: Type, bit_field: Option<DeclId>) -> Option<Slot> {
        let Base::Decl(variable) = self.base else { return None };
        Some(Slot { variable, offset: self.offset.try_into().ok()?, ty, bit_field })
    }

    pub(super) fn advanced(self, bytes: i128) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Base<'e, 'a> {
    /// The address is just its offset.
    Null,
    /// A variable, function, label or block.
    Decl(DeclId),
    /// A string literal or a compound literal.
    Literal(&'e Expr<'a>),
    /// The literal with this span in an object's initializer. Unlike a reference, it can be cached.
    LiteralIn(Slot, Span),
    /// The string that `__builtin_FILE()` or its like returns.
    SourceText,
}

/// A variable that never changes, or a part of one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub(super) variable: DeclId,
    pub(super) offset: u64,
    pub(super) ty: Type,
    /// Bit-fields can share a byte, so the offset alone doesn't tell them apart.
    pub(super) bit_field: Option<DeclId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    RunTimeValue,
    Variable(DeclId),
    AutomaticAddress(DeclId),
    Call,
    SideEffect,
    DivisionByZero,
    TooWide,
    /// An error has been reported for a part of the expression.
    AlreadyReported,
}

/// The part of an expression that keeps it from being constant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub(crate) span: Span,
    pub(super) reason: Reason,
}

pub(super) type Folded<T> = Result<T, Obstacle>;

pub(super) fn fail<T>(expr: &Expr<'_>, reason: Reason) -> Folded<T> {
    let reason = if expr.ty.is_error() { Reason::AlreadyReported } else { reason };
    Err(Obstacle { span: expr.span, reason })
}

impl Obstacle {
    /// Reports `diagnostic` with this obstacle pointed out.
    pub(crate) fn report(self, sema: &Sema<'_, '_>, diagnostic: Diagnostic) {
        let text = match self.reason {
            Reason::AlreadyReported => return,
            Reason::RunTimeValue => "known only at run time".to_owned(),
            Reason::Variable(decl) => format!("`{}` is a variable", sema.name_of(decl)),
            Reason::AutomaticAddress(decl) => {
                format!("the address of `{}` is known only at run time", sema.name_of(decl))
            }
            Reason::Call => "a call happens only at run time".to_owned(),
            Reason::SideEffect => "this changes an object".to_owned(),
            Reason::DivisionByZero => "this divides by zero".to_owned(),
            Reason::TooWide => format!("a constant can have at most {MOST_CONSTANT_BITS} bits"),
        };
        sema.report(match self.span == diagnostic.primary.span {
            true => diagnostic.label(text),
            false => diagnostic.also(self.span, text),
        });
    }
}
