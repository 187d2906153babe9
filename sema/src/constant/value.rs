//! What folding yields, and why it may fail.

use rcfe_ast::{DeclId, Expr, FloatValue};
use rcfe_base::{Diagnostic, Span};
use rustc_apfloat::Float;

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

#[derive(Clone, Copy)]
pub(super) enum Value<'e, 'a> {
    Real(Real),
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
    /// The string that `__builtin_FILE()` or its like returns.
    SourceText,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    RunTimeValue,
    Variable(DeclId),
    AutomaticAddress(DeclId),
    Call,
    SideEffect,
    DivisionByZero,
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
        };
        sema.report(match self.span == diagnostic.primary.span {
            true => diagnostic.label(text),
            false => diagnostic.also(self.span, text),
        });
    }
}
