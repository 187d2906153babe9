//! The classes of types that the standard speaks of (C23 6.2.5), and their parts.

use rcfe_platform::target::FloatFormat;

use super::{ArraySize, BuiltinType, FunctionType, RecordId, Type, TypeKind, Types};

impl<'a> Types<'a> {
    #[inline]
    pub fn builtin(&self, ty: Type) -> Option<BuiltinType> {
        match self.kind(ty) {
            TypeKind::Builtin(builtin) => Some(builtin),
            _ => None,
        }
    }

    #[inline]
    pub fn is_void(&self, ty: Type) -> bool {
        self.builtin(ty) == Some(BuiltinType::Void)
    }

    #[inline]
    pub fn is_bool(&self, ty: Type) -> bool {
        self.builtin(ty) == Some(BuiltinType::Bool)
    }

    /// `_Bool`, the character types, `_BitInt` and complete enumerations are integer types too.
    #[inline]
    pub fn is_integer(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Builtin(builtin) => builtin.is_integer(),
            TypeKind::BitInt { .. } => true,
            TypeKind::Enum(id) => self.enumeration(id).underlying.is_some(),
            _ => false,
        }
    }

    /// Whether it is a signed integer type.
    #[inline]
    pub fn is_signed(&self, ty: Type) -> bool {
        self.builtin_integer(ty)
            .map_or_else(|| self.find_signedness(ty), |(_, is_signed)| is_signed)
    }

    fn find_signedness(&self, ty: Type) -> bool {
        use BuiltinType::*;
        match self.kind(ty) {
            TypeKind::Builtin(Char) => self.target.char_is_signed,
            TypeKind::Builtin(SignedChar | Short | Int | Long | LongLong | Int128) => true,
            TypeKind::BitInt { is_signed, .. } => is_signed,
            TypeKind::Enum(id) => {
                self.enumeration(id).underlying.is_some_and(|ty| self.is_signed(ty))
            }
            _ => false,
        }
    }

    /// The number of value and sign bits of an integer type.
    #[inline]
    pub fn integer_width(&self, ty: Type) -> u32 {
        self.builtin_integer(ty).map_or_else(|| self.find_width(ty), |(width, _)| width)
    }

    fn find_width(&self, ty: Type) -> u32 {
        match self.kind(ty) {
            TypeKind::Builtin(BuiltinType::Bool) => 1,
            TypeKind::BitInt { width, .. } => width,
            TypeKind::Enum(id) => {
                self.integer_width(self.enumeration(id).underlying.unwrap_or(Type::INT))
            }
            _ => self.size_of(ty).map_or(0, |size| size.saturating_mul(8) as u32),
        }
    }

    /// Whether it is a real floating type.
    #[inline]
    pub fn is_floating(&self, ty: Type) -> bool {
        self.builtin(ty).is_some_and(BuiltinType::is_floating)
    }

    pub fn float_format(&self, ty: Type) -> Option<FloatFormat> {
        Some(match self.builtin(ty)? {
            BuiltinType::Half | BuiltinType::Float16 => FloatFormat::Half,
            BuiltinType::BFloat16 => FloatFormat::BrainHalf,
            BuiltinType::Float => FloatFormat::Single,
            BuiltinType::Double if self.target.double.size == 4 => FloatFormat::Single,
            BuiltinType::Double => FloatFormat::Double,
            BuiltinType::LongDouble => self.target.long_double_format,
            BuiltinType::Float128 => FloatFormat::Quad,
            _ => return None,
        })
    }

    /// An integer, real floating or fixed-point type.
    #[inline]
    pub fn is_real(&self, ty: Type) -> bool {
        self.is_integer(ty)
            || self.is_floating(ty)
            || matches!(self.kind(ty), TypeKind::FixedPoint(_))
    }

    #[inline]
    pub fn is_arithmetic(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Builtin(builtin) => builtin.is_integer() || builtin.is_floating(),
            TypeKind::BitInt { .. } | TypeKind::FixedPoint(_) | TypeKind::Complex(_) => true,
            TypeKind::Enum(id) => self.enumeration(id).underlying.is_some(),
            _ => false,
        }
    }

    #[inline]
    pub fn is_scalar(&self, ty: Type) -> bool {
        use TypeKind::{BlockPointer, Builtin, Pointer};
        matches!(self.kind(ty), Pointer(_) | BlockPointer(_) | Builtin(BuiltinType::NullPointer))
            || self.is_arithmetic(ty)
    }

    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Pointer(pointee) => Some(pointee),
            _ => None,
        }
    }

    #[inline]
    pub fn is_pointer(&self, ty: Type) -> bool {
        self.pointee(ty).is_some()
    }

    /// An array's element type, which takes the array's qualifiers (C23 6.7.4.1), and its size.
    #[inline]
    pub fn array(&self, ty: Type) -> Option<(Type, ArraySize<'a>)> {
        match self.kind(ty) {
            TypeKind::Array { element, size } => {
                Some((element.qualified(self.desugared(ty).local_qualifiers()), size))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array { .. })
    }

    /// The type inside all levels of an array; any other type itself.
    pub fn innermost_element(&self, mut ty: Type) -> Type {
        while let Some((element, _)) = self.array(ty) {
            ty = element;
        }
        ty
    }

    /// The element type and the lanes of a vector of either sort.
    #[inline]
    pub fn vector(&self, ty: Type) -> Option<(Type, u32)> {
        match self.kind(ty) {
            TypeKind::Vector { element, lanes } | TypeKind::ExtVector { element, lanes } => {
                Some((element, lanes))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn is_vector(&self, ty: Type) -> bool {
        self.vector(ty).is_some()
    }

    #[inline]
    pub fn as_function(&self, ty: Type) -> Option<&'a FunctionType<'a>> {
        match self.kind(ty) {
            TypeKind::Function(function) => Some(function),
            _ => None,
        }
    }

    #[inline]
    pub fn is_function(&self, ty: Type) -> bool {
        self.as_function(ty).is_some()
    }

    #[inline]
    pub fn as_record(&self, ty: Type) -> Option<RecordId> {
        match self.kind(ty) {
            TypeKind::Record(id) => Some(id),
            _ => None,
        }
    }

    /// False for `void`, a tag without a definition, and an array of unknown size.
    #[inline]
    pub fn is_complete(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Builtin(BuiltinType::Void) => false,
            TypeKind::Record(id) => self.record(id).layout.is_some(),
            TypeKind::Enum(id) => self.enumeration(id).underlying.is_some(),
            TypeKind::Array { size, .. } => !matches!(size, ArraySize::Incomplete),
            _ => true,
        }
    }

    /// Whether it is complete, and no vector whose length the processor decides.
    #[inline]
    pub fn has_size(&self, ty: Type) -> bool {
        self.is_complete(ty) && !matches!(self.kind(ty), TypeKind::Sizeless(_))
    }

    /// Whether it is an array whose size is known only at run time.
    #[inline]
    pub fn is_variable_length(&self, mut ty: Type) -> bool {
        while let TypeKind::Array { element, size } = self.kind(ty) {
            if matches!(size, ArraySize::Variable(_) | ArraySize::Star) {
                return true;
            }
            ty = element;
        }
        false
    }
}
