//! Vectors: GNU's `vector_size`, and the extended vectors of OpenCL C and `ext_vector_type`.

mod conversion;
mod literal;
mod operator;
mod sizeless;
mod swizzle;

use rcfe_ast::{BuiltinType, Type, TypeKind};

use crate::Sema;

impl Sema<'_, '_> {
    /// The element type of a vector; any other type itself.
    #[inline]
    pub(super) fn lane_type(&self, ty: Type) -> Type {
        self.types.vector(ty).map_or(ty, |(element, _)| element)
    }

    pub(super) fn is_extended_vector(&self, ty: Type) -> bool {
        matches!(self.types.kind(ty), TypeKind::ExtVector { .. })
    }

    fn extended_vector(&mut self, element: Type, lanes: u32) -> Type {
        self.types.intern(TypeKind::ExtVector { element, lanes })
    }

    /// The type of a comparison of vectors: signed integer lanes of the same size (OpenCL C 6.5.4).
    pub(super) fn mask_type(&mut self, vector: Type) -> Type {
        use BuiltinType::*;
        let Some((element, lanes)) = self.types.vector(vector) else { return Type::ERROR };
        let is_extended = self.is_extended_vector(vector);
        if is_extended && self.types.is_bool(element) {
            return vector;
        }
        // Where two types have the size, the order decides.
        let candidates = match is_extended {
            true => [Char, Short, Int, Int128, Long, LongLong],
            false => [Int128, LongLong, Long, Int, Short, Char],
        };
        let size = self.types.size_of(element);
        let element =
            candidates.map(Type::builtin).into_iter().find(|&ty| self.types.size_of(ty) == size);
        match (element.unwrap_or(Type::INT), is_extended) {
            (element, true) => self.extended_vector(element, lanes),
            (element, false) => self.types.intern(TypeKind::Vector { element, lanes }),
        }
    }
}
