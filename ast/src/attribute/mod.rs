//! Typed attributes.

use rcfe_base::{Span, Symbol};

use crate::Expr;

node! {
    /// A checked attribute.
    #[derive(Clone, Copy)]
    pub struct Attribute<'a> {
        /// Which attribute it is, with its arguments.
        pub kind: AttributeKind<'a>,
        /// Its first and last token.
        pub span: Span,
    }
}

/// The attributes, under clang's names.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum AttributeKind<'a> {
    /// `aligned(n)` or `_Alignas(n)`
    Aligned {
        /// The argument as written.
        alignment_expr: Option<&'a Expr<'a>>,
        /// The alignment in bytes; 0 asks for nothing.
        bytes: u32,
    },
    /// `packed`
    Packed,
    /// The limit that `#pragma pack` sets, in bits.
    MaxFieldAlignment(u32),
    /// `ms_struct`
    MSStruct,
    /// `overloadable`
    Overloadable,
    /// `transparent_union`
    TransparentUnion,
    /// `_Noreturn`
    C11NoReturn,
    /// `gnu_inline`
    GNUInline,
    /// `weak`
    Weak,
    /// `used`
    Used,
    /// `cleanup(function)`
    Cleanup(crate::DeclId),
    /// `__block`
    Blocks,
    /// An attribute that rcfe doesn't know.
    Unknown(Symbol),
}
