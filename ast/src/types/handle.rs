//! The handle of a type, and the qualifiers that travel with it.

use std::hash::{Hash, Hasher};
use std::ops::BitOr;

use super::BuiltinType;

/// The memory that an object lives in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddressSpace {
    /// No qualifier: all of C's memory, and in OpenCL C the lack of one on a value's type.
    Default,
    /// OpenCL's `private`
    Private,
    /// OpenCL's `global`
    Global,
    /// OpenCL's `local`
    Local,
    /// OpenCL's `constant`
    Constant,
    /// OpenCL's `generic`
    Generic,
    /// `__attribute__((address_space(n)))`
    Numbered(u16),
    /// What a pointer of the width that isn't the target's own points to: Microsoft's `__ptr32` on a
    /// 64-bit target, and `__ptr64` on a 32-bit one.
    OtherWidth,
    /// What a `__ptr32 __uptr` points to, which is widened with zeros.
    Unsigned32,
}

impl AddressSpace {
    /// The greatest number that [`AddressSpace::Numbered`] can have.
    pub const MAX_NUMBER: u16 = (1 << 12) - 1 - Self::FIRST_NUMBERED;
    const FIRST_NUMBERED: u16 = 8;

    /// Whether this is C's one memory, whatever the width of the pointer to it.
    #[doc(hidden)]
    #[inline]
    pub const fn is_plain(self) -> bool {
        matches!(self, Self::Default | Self::OtherWidth | Self::Unsigned32)
    }
}

/// `const`, `volatile`, `restrict`, `__unaligned` and an address space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers(u16);

impl Qualifiers {
    /// No qualifier.
    pub const NONE: Self = Self(0);
    /// `const`
    pub const CONST: Self = Self(1);
    /// `volatile`
    pub const VOLATILE: Self = Self(2);
    /// `restrict`
    pub const RESTRICT: Self = Self(4);
    /// Microsoft's `__unaligned`
    pub const UNALIGNED: Self = Self(8);
    const FLAGS: u16 = 15;

    /// Whether there is no qualifier, and no address space.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether all of `other`'s qualifiers are among these, address spaces aside.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        other.0 & !self.0 & Self::FLAGS == 0
    }

    /// These qualifiers less those of `other`. The address space stays.
    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !(other.0 & Self::FLAGS))
    }

    /// The address space.
    #[inline]
    pub const fn address_space(self) -> AddressSpace {
        match self.0 >> 4 {
            0 => AddressSpace::Default,
            1 => AddressSpace::Private,
            2 => AddressSpace::Global,
            3 => AddressSpace::Local,
            4 => AddressSpace::Constant,
            5 => AddressSpace::Generic,
            6 => AddressSpace::OtherWidth,
            7 => AddressSpace::Unsigned32,
            code => AddressSpace::Numbered(code - AddressSpace::FIRST_NUMBERED),
        }
    }

    /// These qualifiers in another address space.
    #[inline]
    pub const fn in_space(self, space: AddressSpace) -> Self {
        let code = match space {
            AddressSpace::Default => 0,
            AddressSpace::Private => 1,
            AddressSpace::Global => 2,
            AddressSpace::Local => 3,
            AddressSpace::Constant => 4,
            AddressSpace::Generic => 5,
            AddressSpace::OtherWidth => 6,
            AddressSpace::Unsigned32 => 7,
            AddressSpace::Numbered(number) => number.wrapping_add(AddressSpace::FIRST_NUMBERED),
        };
        Self(self.0 & Self::FLAGS | code << 4)
    }
}

/// The qualifiers of both. Where both have an address space, the right one's holds.
impl BitOr for Qualifiers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(other.0 | if other.0 > Self::FLAGS { self.0 & Self::FLAGS } else { self.0 })
    }
}

/// A type with its qualifiers, as a handle into its unit.
///
/// Handles are equal when the types are written alike; a typedef name differs from what it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed(2))]
pub struct Type {
    index: u32,
    qualifiers: Qualifiers,
}

impl Hash for Type {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.qualifiers.0) << 32 | u64::from(self.index));
    }
}

impl Type {
    /// The type of what is ill-formed. An operation on it reports no further error.
    pub const ERROR: Self = Self::from_index(0);
    /// `void`
    pub const VOID: Self = Self::builtin(BuiltinType::Void);
    /// `_Bool`
    pub const BOOL: Self = Self::builtin(BuiltinType::Bool);
    /// `char`
    pub const CHAR: Self = Self::builtin(BuiltinType::Char);
    /// `int`
    pub const INT: Self = Self::builtin(BuiltinType::Int);
    /// `unsigned int`
    pub const UNSIGNED_INT: Self = Self::builtin(BuiltinType::UnsignedInt);
    /// `float`
    pub const FLOAT: Self = Self::builtin(BuiltinType::Float);
    /// `double`
    pub const DOUBLE: Self = Self::builtin(BuiltinType::Double);

    /// The handle of a builtin type, which is the same in every unit.
    #[inline]
    pub const fn builtin(builtin: BuiltinType) -> Self {
        Self::from_index(builtin as usize + 1)
    }

    /// Whether this is [`Type::ERROR`]. No type is derived from that one, or sugar for it.
    #[inline]
    pub const fn is_error(self) -> bool {
        self.index == 0
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Self { index: index as u32, qualifiers: Qualifiers::NONE }
    }

    /// The same for all handles that differ only in their own qualifiers; dense from 0.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The qualifiers on this handle, without those behind a typedef name or on array elements.
    #[doc(hidden)]
    #[inline]
    pub const fn local_qualifiers(self) -> Qualifiers {
        self.qualifiers
    }

    #[doc(hidden)]
    #[inline]
    pub const fn without_local_qualifiers(self) -> Self {
        Self { index: self.index, qualifiers: Qualifiers::NONE }
    }

    /// This type with further qualifiers.
    #[doc(hidden)]
    #[inline]
    pub fn qualified(self, more: Qualifiers) -> Self {
        Self { index: self.index, qualifiers: self.qualifiers | more }
    }
}
