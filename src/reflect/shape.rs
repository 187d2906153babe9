//! Types as the host sees them: memory, without C's names and qualifiers.

use rcfe_ast::{Layout, Type, TypeKind, Types};
use rcfe_platform::target::FloatFormat;

/// A Rust primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Scalar {
    pub(super) rust: &'static str,
    /// The stem of the names of its vectors, which is OpenCL's name for it.
    pub(super) stem: &'static str,
    pub(super) size: u64,
}

impl Scalar {
    /// Pointers are addresses on the target, `bool` is a byte, and `half` is its bits.
    pub(super) fn of(types: &Types<'_>, ty: Type) -> Option<Self> {
        let size = types.size_of(ty)?;
        let (rust, stem) = match (types.kind(ty), types.float_format(ty)) {
            (TypeKind::Pointer(_) | TypeKind::BlockPointer(_), _) => integer(size, false)?,
            (_, Some(FloatFormat::Half)) => ("u16", "half"),
            (_, Some(FloatFormat::BrainHalf)) => ("u16", "bfloat"),
            (_, Some(FloatFormat::Single)) => ("f32", "float"),
            (_, Some(FloatFormat::Double)) => ("f64", "double"),
            (TypeKind::Builtin(_) | TypeKind::Enum(_), _) if types.is_integer(ty) => {
                integer(size, types.is_signed(ty))?
            }
            _ => return None,
        };
        Some(Self { rust, stem, size })
    }

    pub(super) fn is_float(self) -> bool {
        self.rust.starts_with('f')
    }
}

fn integer(size: u64, is_signed: bool) -> Option<(&'static str, &'static str)> {
    let [unsigned, signed] = match size {
        1 => [("u8", "uchar"), ("i8", "char")],
        2 => [("u16", "ushort"), ("i16", "short")],
        4 => [("u32", "uint"), ("i32", "int")],
        8 => [("u64", "ulong"), ("i64", "long")],
        16 => [("u128", "uint128x"), ("i128", "int128x")],
        _ => return None,
    };
    Some(if is_signed { signed } else { unsigned })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vector {
    pub(super) element: Scalar,
    pub(super) lanes: u32,
    pub(super) size: u64,
    pub(super) align: u32,
}

impl Vector {
    pub(super) fn new(element: Scalar, lanes: u32, layout: Layout) -> Self {
        Self { element, lanes, size: layout.size, align: layout.align }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Scalar(Scalar),
    Vector(Vector),
    Array(Box<Shape>, u64),
    /// An index into the reflection's records.
    Record(usize),
    /// An index into the reflection's enumerations, and the integer that holds it.
    Enum(usize, Scalar),
    /// What Rust has no type for.
    Unrepresentable,
}

/// How `clSetKernelArg` passes a parameter.
#[derive(Clone, Debug)]
pub(super) enum Passing {
    Value(Shape),
    /// A `cl_mem` of these elements; none for `void` and for an incomplete type.
    Buffer(Option<Shape>),
    /// A size in local memory, for these elements.
    Local(Option<Shape>),
    /// An OpenCL object, by the name of its handle in the bindings.
    Handle(&'static str),
}
