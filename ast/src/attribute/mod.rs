//! Typed attributes.
//!
//! [`AttributeKind`] has a variant for each attribute, under clang's name. Code that treats all
//! attributes alike reads their payloads through [`AttributeKind::fields`].

mod choice;
mod field;
mod kind;
mod payload;

pub use choice::*;
pub use field::{FieldValue, Fields};
pub use kind::AttributeKind;
pub use payload::*;
use rcfe_base::Span;

use crate::Expr;

/// A checked attribute.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attribute<'a> {
    /// Which attribute it is, with its arguments.
    pub kind: AttributeKind<'a>,
    /// Its first and last token.
    pub span: Span,
    /// How it was written.
    pub form: AttributeForm,
    /// Whether it was written on an earlier declaration of the same entity.
    pub is_inherited: bool,
    /// Behind two references, so that the many attributes without any stay small.
    values: &'a &'a [&'a Expr<'a>],
}

const _: () = assert!(size_of::<Attribute<'_>>() <= 64);

impl<'a> Attribute<'a> {
    /// An attribute that a keyword stands for.
    #[doc(hidden)]
    pub fn new(kind: AttributeKind<'a>, span: Span) -> Self {
        Self {
            kind,
            span,
            form: AttributeForm::Keyword,
            is_inherited: false,
            values: &(&[] as &[_]),
        }
    }

    /// The constants that follow the text in `annotate` and `annotate_type`.
    pub fn values(&self) -> &'a [&'a Expr<'a>] {
        self.values
    }

    #[doc(hidden)]
    pub fn with_values(self, values: &'a &'a [&'a Expr<'a>]) -> Self {
        Self { values, ..self }
    }

    #[doc(hidden)]
    pub fn in_form(self, form: AttributeForm) -> Self {
        Self { form, ..self }
    }
}

/// The syntax that an attribute was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributeForm {
    /// `__attribute__((name))`
    Gnu,
    /// `[[name]]` or `[[scope::name]]`
    Standard,
    /// `__declspec(name)`
    Declspec,
    /// A keyword, such as `_Alignas` or `_Nonnull`.
    Keyword,
    /// A pragma before a statement, such as `#pragma unroll`.
    Pragma,
    /// None: it follows from an earlier pragma, or from what the declaration is.
    Implicit,
}
