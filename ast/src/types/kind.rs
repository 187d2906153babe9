//! The ways in which types are built from other types.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use rcfe_base::Symbol;

use super::{BuiltinType, EnumId, RecordId, Type};
use crate::operator::spelled;
use crate::{Attribute, DeclId, Expr};

/// What a type is made of. The variants from `Typedef` on are sugar: other ways to write a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// A plain tag is read in one instruction, and no other field is read as often.
#[repr(u8)]
pub enum TypeKind<'a> {
    /// The type of what is ill-formed.
    Error,
    /// `int`, `void`, `sampler_t` and the other types without parts.
    Builtin(BuiltinType),
    /// `_BitInt(width)`
    BitInt {
        /// Whether it is signed.
        is_signed: bool,
        /// Its width in bits.
        width: u32,
    },
    /// `_Accum` or `_Fract`
    FixedPoint(FixedPoint),
    /// `_Complex element`
    Complex(Type),
    /// `pointee *`
    Pointer(Type),
    /// `function ^`
    BlockPointer(Type),
    /// A parameter that a builtin takes by reference; C has no spelling for it.
    LValueReference(Type),
    /// `element[size]`
    Array {
        /// The element type.
        element: Type,
        /// The number of elements.
        size: ArraySize<'a>,
    },
    /// A function, with or without a prototype.
    Function(&'a FunctionType<'a>),
    /// GNU's `vector_size` vector.
    Vector {
        /// The type of a lane.
        element: Type,
        /// The number of lanes.
        lanes: u32,
    },
    /// OpenCL's `float4`, and any other `ext_vector_type` vector.
    ExtVector {
        /// The type of a lane.
        element: Type,
        /// The number of lanes.
        lanes: u32,
    },
    /// A `matrix_type` matrix.
    Matrix {
        /// The element type.
        element: Type,
        /// The number of rows.
        rows: u32,
        /// The number of columns.
        columns: u32,
    },
    /// `_Atomic(value)`
    Atomic(Type),
    /// A `struct` or `union`.
    Record(RecordId),
    /// An `enum`.
    Enum(EnumId),
    /// OpenCL's `image2d_t` and its like.
    Image(ImageKind, AccessQualifier),
    /// OpenCL's `pipe packet`
    Pipe(Type, AccessQualifier),
    /// An opaque type of an OpenCL extension, by its name.
    Opaque(&'static str),
    /// A vector of Arm's SVE or of RISC-V, whose length the processor decides, by its name.
    Sizeless(&'a str),

    /// A typedef name.
    Typedef {
        /// Its declaration.
        decl: DeclId,
        /// The type that it names.
        target: Type,
        /// The alignment in bytes that an attribute on the typedef sets; 0 for none.
        align: u32,
    },
    /// A parenthesized declarator.
    Paren(Type),
    /// A parameter written as an array or function.
    Decayed {
        /// The type as written.
        original: Type,
        /// The pointer that it becomes.
        target: Type,
    },
    /// `typeof(expression)`
    TypeOfExpr {
        /// The operand.
        operand: Identity<'a, Expr<'a>>,
        /// The resulting type.
        target: Type,
    },
    /// `typeof(type)`
    TypeOf(Type),
    /// `auto` or `__auto_type`, with the type that was deduced.
    Auto(Type),
    /// A type with an attribute.
    Attributed {
        /// The attribute.
        attribute: Identity<'a, Attribute<'a>>,
        /// The type that results.
        target: Type,
    },
    /// A type with an attribute that a macro supplied.
    MacroQualified {
        /// The macro.
        name: Symbol,
        /// The attributed type.
        target: Type,
    },
}

impl TypeKind<'_> {
    /// The pointee, element or result from which this type is derived (C23 6.2.5).
    pub(super) const fn derived_from(self) -> Option<Type> {
        match self {
            Self::Pointer(part)
            | Self::BlockPointer(part)
            | Self::Atomic(part)
            | Self::Pipe(part, _)
            | Self::Array { element: part, .. } => Some(part),
            Self::Function(function) => Some(function.result),
            _ => None,
        }
    }

    /// For sugar, the type that it stands for.
    pub const fn sugar_target(self) -> Option<Type> {
        match self {
            Self::Typedef { target, .. }
            | Self::Paren(target)
            | Self::Decayed { target, .. }
            | Self::TypeOfExpr { target, .. }
            | Self::TypeOf(target)
            | Self::Auto(target)
            | Self::Attributed { target, .. }
            | Self::MacroQualified { target, .. } => Some(target),
            _ => None,
        }
    }
}

/// A node inside a type. Two are equal only if they are the same node.
#[derive(Debug)]
pub struct Identity<'a, T>(pub &'a T);

impl<T> Clone for Identity<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Identity<'_, T> {}

impl<T> PartialEq for Identity<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Identity<'_, T> {}

impl<T> Hash for Identity<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T> Deref for Identity<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

/// What stands between an array's brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArraySize<'a> {
    /// `[4]`
    Constant(u64),
    /// `[]`
    Incomplete,
    /// `[n]`
    Variable(Identity<'a, Expr<'a>>),
    /// `[*]`
    Star,
}

/// A function's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FunctionType<'a> {
    /// The result.
    pub result: Type,
    /// The parameters, with arrays and functions decayed. Empty without a prototype.
    pub parameters: &'a [Type],
    /// Whether the parameters end in `...`.
    pub is_variadic: bool,
    /// False for `f()` before C23, and for a K&R definition.
    pub has_prototype: bool,
    /// `__attribute__((noreturn))`
    pub is_noreturn: bool,
    /// The attribute that sets a calling convention other than the target's, such as `ms_abi`.
    pub convention: Option<&'static str>,
    /// How many parameters x86's `regparm` passes in registers.
    pub register_parameters: Option<u8>,
}

impl<'a> FunctionType<'a> {
    #[doc(hidden)]
    pub fn prototype(result: Type, parameters: &'a [Type], is_variadic: bool) -> Self {
        let (has_prototype, is_noreturn) = (true, false);
        Self {
            result,
            parameters,
            is_variadic,
            has_prototype,
            is_noreturn,
            convention: None,
            register_parameters: None,
        }
    }
}

node! {
    /// A fixed-point type of ISO/IEC TR 18037.
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct FixedPoint {
        /// `_Accum`, which has integer bits, rather than `_Fract`.
        pub is_accum: bool,
        /// Whether it is signed.
        pub is_signed: bool,
        /// `_Sat`
        pub is_saturating: bool,
        /// 0 for `short`, 1 for plain and 2 for `long`.
        pub rank: u8,
    }
}

spelled! {
    /// How a kernel may use an image or a pipe.
    AccessQualifier { ReadOnly "read_only", WriteOnly "write_only", ReadWrite "read_write", }
}

spelled! {
    /// OpenCL's image types.
    ImageKind {
        Image1d "image1d_t", Image1dArray "image1d_array_t", Image1dBuffer "image1d_buffer_t",
        Image2d "image2d_t", Image2dArray "image2d_array_t",
        Image2dDepth "image2d_depth_t", Image2dArrayDepth "image2d_array_depth_t",
        Image2dMsaa "image2d_msaa_t", Image2dArrayMsaa "image2d_array_msaa_t",
        Image2dMsaaDepth "image2d_msaa_depth_t", Image2dArrayMsaaDepth "image2d_array_msaa_depth_t",
        Image3d "image3d_t",
    }
}
