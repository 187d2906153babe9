//! Sizes and alignments. Records are laid out by sema, when they are defined.

use rcfe_platform::target::Scalar;

use super::{AddressSpace, ArraySize, BuiltinType, Type, TypeKind, Types};

node! {
    /// The size and alignment of a type on its unit's target.
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Layout {
        /// The size in bytes.
        pub size: u64,
        /// The alignment in bytes.
        pub align: u32,
    }
}

fn scalar(scalar: Scalar) -> Layout {
    Layout::new(scalar.size.into(), scalar.align.into())
}

fn natural(size: u32) -> Layout {
    Layout::new(size.into(), size)
}

impl Types<'_> {
    pub fn size_of(&self, ty: Type) -> Option<u64> {
        self.layout(ty).map(|layout| layout.size)
    }

    /// The alignment of a type, even of an array whose size is unknown.
    pub fn align_of(&self, ty: Type) -> Option<u32> {
        self.layout(ty)
            .or_else(|| self.layout(self.innermost_element(ty)))
            .map(|layout| layout.align)
    }

    /// `None` for a function, an incomplete type and a variable length array.
    pub fn layout(&self, ty: Type) -> Option<Layout> {
        let target = &self.target;
        let layout = match self.kind(ty) {
            TypeKind::Builtin(builtin) => self.builtin_layout(builtin)?,
            TypeKind::BitInt { width, .. } => {
                let limit = target.bit_int_alignment;
                let align = width.div_ceil(8).next_power_of_two().min(limit.into());
                Layout::new(width.div_ceil(8).next_multiple_of(align).into(), align)
            }
            TypeKind::FixedPoint(fixed) => natural(1 << (fixed.rank + u8::from(fixed.is_accum))),
            TypeKind::Complex(element) => self.repeated(element, 2)?,
            TypeKind::Array { element, size: ArraySize::Constant(count) } => {
                self.repeated(element, count)?
            }
            TypeKind::Matrix { element, rows, columns } => {
                self.repeated(element, u64::from(rows) * u64::from(columns))?
            }
            TypeKind::Vector { element, lanes } | TypeKind::ExtVector { element, lanes } => {
                // Three lanes take the room of four, and a lane of `bool` is one bit.
                let size = match self.is_bool(element) {
                    true => lanes.div_ceil(8).into(),
                    false => self.repeated(element, lanes.into())?.size,
                };
                let size = size.checked_next_power_of_two()?;
                let limit = target.max_vector_alignment.map_or(1 << 29, u64::from);
                Layout::new(size, size.min(limit) as u32)
            }
            TypeKind::Atomic(value) => match self.layout(value)? {
                plain if plain.size > target.max_atomic_size.into() => plain,
                plain => natural(plain.size.next_power_of_two() as u32),
            },
            TypeKind::Record(id) => self.record(id).layout?,
            TypeKind::Enum(id) => {
                let enumeration = self.enumeration(id);
                let plain = self.layout(enumeration.underlying?)?;
                if enumeration.align == 0 {
                    plain
                } else {
                    Layout::new(plain.size, enumeration.align)
                }
            }
            TypeKind::Pointer(pointee) => match self.address_space(pointee) {
                AddressSpace::OtherWidth if target.pointer.size == 4 => natural(8),
                AddressSpace::OtherWidth | AddressSpace::Unsigned32 => natural(4),
                _ => scalar(target.pointer),
            },
            TypeKind::BlockPointer(_)
            | TypeKind::LValueReference(_)
            | TypeKind::Image(..)
            | TypeKind::Pipe(..)
            | TypeKind::Opaque(_) => scalar(target.pointer),
            _ => return None,
        };
        Some(Layout::new(layout.size, self.typedef_alignment(ty).unwrap_or(layout.align)))
    }

    fn repeated(&self, element: Type, count: u64) -> Option<Layout> {
        let element = self.layout(element)?;
        Some(Layout::new(element.size.checked_mul(count)?, element.align))
    }

    fn builtin_layout(&self, builtin: BuiltinType) -> Option<Layout> {
        use BuiltinType::*;
        let target = &self.target;
        Some(match builtin {
            Void | BuiltinFunction => return None,
            Bool | Char | SignedChar | UnsignedChar => natural(1),
            Short | UnsignedShort => scalar(target.short),
            Int | UnsignedInt => scalar(target.int),
            Long | UnsignedLong => scalar(target.long),
            LongLong | UnsignedLongLong => scalar(target.long_long),
            Int128 | UnsignedInt128 => scalar(target.int128),
            Float128 => natural(16),
            BFloat16 | Float16 | Half => natural(2),
            Float => scalar(target.float),
            Double => scalar(target.double),
            LongDouble => scalar(target.long_double),
            NullPointer | Sampler | Event | ClockEvent | Queue | ReserveId => {
                scalar(target.pointer)
            }
        })
    }
}
