//! Types as the host sees them: memory, without C's names and qualifiers.

use rcfe_ast::{Layout, Type, TypeKind, Types};
use rcfe_platform::target::FloatFormat;

/// A Rust primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Scalar {
    pub(crate) rust: &'static str,
    /// The stem of the names of its vectors, which is OpenCL's name for it.
    pub(crate) stem: &'static str,
    pub(crate) size: u64,
}

impl Scalar {
    pub(crate) const BYTE: Self = Self { rust: "u8", stem: "uchar", size: 1 };

    /// Pointers are addresses on the target, `bool` is a byte, and `half` is its bits.
    pub(crate) fn of(types: &Types<'_>, ty: Type) -> Option<Self> {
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

    pub(crate) fn is_float(self) -> bool {
        self.rust.starts_with('f')
    }

    pub(crate) fn is_signed(self) -> bool {
        self.rust.starts_with('i')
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Vector {
    pub(crate) element: Scalar,
    pub(crate) lanes: u32,
    pub(crate) size: u64,
    pub(crate) align: u32,
}

impl Vector {
    pub(crate) fn new(element: Scalar, lanes: u32, layout: Layout) -> Self {
        Self { element, lanes, size: layout.size, align: layout.align }
    }

    /// OpenCL's name for it.
    pub(crate) fn name(self) -> String {
        format!("{}{}", self.element.stem, self.lanes)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Scalar(Scalar),
    Vector(Vector),
    Array(Box<Shape>, u64),
    /// An index into the reflection's records.
    Record(usize),
    /// An index into the reflection's enumerations, and the integer that holds it.
    Enum(usize, Scalar),
    /// A bit-field, with the integer type that it is read as.
    Bits(Scalar),
    /// This many bytes of what the hosts have no type for.
    Bytes(u64),
}

impl Shape {
    /// The same shape, with the indices that `records` and `enums` give for its own.
    pub(crate) fn renumbered(&self, records: &[usize], enums: &[usize]) -> Self {
        match *self {
            Self::Array(ref element, count) => {
                Self::Array(Box::new(element.renumbered(records, enums)), count)
            }
            Self::Record(index) => {
                records.get(index).map_or(Self::Bytes(0), |&it| Self::Record(it))
            }
            Self::Enum(index, scalar) => {
                enums.get(index).map_or(Self::Scalar(scalar), |&it| Self::Enum(it, scalar))
            }
            _ => self.clone(),
        }
    }
}

/// How `clSetKernelArg` passes a parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Passing {
    Value(Shape),
    /// A `cl_mem` of these elements; none for `void` and for an incomplete type.
    Buffer(Option<Shape>),
    /// A size in local memory, for these elements.
    Local(Option<Shape>),
    /// An OpenCL object, by the name of its handle in the bindings.
    Handle(&'static str),
}

impl Passing {
    pub(crate) fn map(&self, change: impl Fn(&Shape) -> Shape) -> Self {
        match self {
            Self::Value(shape) => Self::Value(change(shape)),
            Self::Buffer(element) => Self::Buffer(element.as_ref().map(change)),
            Self::Local(element) => Self::Local(element.as_ref().map(change)),
            Self::Handle(name) => Self::Handle(name),
        }
    }
}
