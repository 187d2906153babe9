//! Structures, unions and enumerations: the types that are declared first and completed later.

use rcfe_base::Symbol;

use super::{Layout, Type};
use crate::DeclId;
use crate::operator::spelled;

spelled! {
    /// The keyword before a tag.
    TagKind { Struct "struct", Union "union", Enum "enum", }
}

/// Names a `struct` or `union` type of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(pub(super) u32);

/// Names an `enum` type of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnumId(pub(super) u32);

/// A `struct` or `union` type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// `struct` or `union`.
    pub kind: TagKind,
    /// The tag.
    pub name: Option<Symbol>,
    /// For an untagged record, the first typedef name that it was given.
    pub typedef_name: Option<Symbol>,
    /// The definition, or else the latest declaration.
    pub decl: Option<DeclId>,
    /// The fields in order, unnamed bit-fields and anonymous members included.
    pub fields: &'a [DeclId],
    /// Size and alignment; `None` while the type is incomplete.
    pub layout: Option<Layout>,
    /// Whether it ends in a flexible array member.
    pub has_flexible_array: bool,
    /// Whether a member, at any depth, is `const`.
    pub has_const_member: bool,
    /// Whether its definition had an error, so that members may be missing.
    pub is_invalid: bool,
}

impl Record<'_> {
    pub(super) fn incomplete(kind: TagKind, name: Option<Symbol>) -> Self {
        Self {
            kind,
            name,
            typedef_name: None,
            decl: None,
            fields: &[],
            layout: None,
            has_flexible_array: false,
            has_const_member: false,
            is_invalid: false,
        }
    }
}

/// An `enum` type.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Enumeration<'a> {
    /// The tag.
    pub name: Option<Symbol>,
    /// For an untagged enumeration, the first typedef name that it was given.
    pub typedef_name: Option<Symbol>,
    /// The definition, or else the latest declaration.
    pub decl: Option<DeclId>,
    /// The constants in order.
    pub enumerators: &'a [DeclId],
    /// The integer type that it is compatible with; `None` while the type is incomplete.
    pub underlying: Option<Type>,
    /// The type that the integer promotions give it; `None` while the type is incomplete.
    pub promoted: Option<Type>,
    /// Whether the underlying type is written.
    pub is_fixed: bool,
    /// The alignment in bytes that an attribute sets; 0 for none.
    pub align: u32,
}
