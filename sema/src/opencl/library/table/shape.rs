//! The types that builtin functions take and return, apart from any unit's table of types.

use std::fmt;

use rcfe_ast::{AccessQualifier, AddressSpace, BuiltinType, ImageKind, Qualifiers};
use rcfe_platform::{Extension, Target};

use super::super::predeclared;
use super::Requirement;

/// The scalar types under OpenCL's names, each signed integer type before its unsigned one.
const SCALARS: [(&str, BuiltinType); 13] = [
    ("char", BuiltinType::Char),
    ("uchar", BuiltinType::UnsignedChar),
    ("short", BuiltinType::Short),
    ("ushort", BuiltinType::UnsignedShort),
    ("int", BuiltinType::Int),
    ("uint", BuiltinType::UnsignedInt),
    ("long", BuiltinType::Long),
    ("ulong", BuiltinType::UnsignedLong),
    ("half", BuiltinType::Half),
    ("float", BuiltinType::Float),
    ("double", BuiltinType::Double),
    ("bool", BuiltinType::Bool),
    ("void", BuiltinType::Void),
];

const IMAGES: [ImageKind; 12] = {
    use ImageKind::*;
    [
        Image1d,
        Image1dArray,
        Image1dBuffer,
        Image2d,
        Image2dArray,
        Image2dDepth,
        Image2dArrayDepth,
        Image2dMsaa,
        Image2dArrayMsaa,
        Image2dMsaaDepth,
        Image2dArrayMsaaDepth,
        Image3d,
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    Scalar(BuiltinType),
    Atomic(BuiltinType),
    Image(ImageKind),
    /// Any other predeclared typedef name.
    Named(&'static str),
}

impl Element {
    pub(crate) fn scalar(name: &str) -> Option<BuiltinType> {
        SCALARS.iter().find(|scalar| scalar.0 == name).map(|scalar| scalar.1)
    }

    pub(super) fn parse(word: &'static str) -> Self {
        let image = || IMAGES.into_iter().find(|image| image.spelling() == word).map(Self::Image);
        Self::scalar(word).map(Self::Scalar).or_else(image).unwrap_or(Self::Named(word))
    }

    /// The element that `derivation:self` stands for.
    pub(super) fn derived(self, derivation: &str) -> Self {
        use BuiltinType::{Double, Float, Half};
        let position = |scalar| match scalar {
            Half => 2,
            Float => 4,
            Double => 6,
            _ => SCALARS.iter().position(|known| known.1 == scalar).unwrap_or_default(),
        };
        Self::Scalar(match (derivation, self) {
            ("atomic", Self::Scalar(scalar)) => return Self::Atomic(scalar),
            ("signed", Self::Scalar(scalar)) => SCALARS[position(scalar) & !1].1,
            ("unsigned", Self::Scalar(scalar)) => SCALARS[position(scalar) | 1].1,
            ("wide", Self::Scalar(scalar)) => SCALARS[position(scalar) + 2].1,
            ("texel", Self::Named(channel)) => return Self::parse(texel_name(channel)),
            (role, Self::Named(stage)) => return Self::Named(motion_estimation_type(role, stage)),
            _ => unreachable!("the table has `{derivation}:` before {self:?}"),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub element: Element,
    /// 1 for what is no vector.
    pub lanes: u8,
    /// Of an image.
    pub access: AccessQualifier,
    /// For a pointer, the qualifiers of what it points to.
    pub pointee: Option<Qualifiers>,
}

impl Shape {
    pub(crate) fn of(element: Element, lanes: u8) -> Self {
        Self { element, lanes, access: AccessQualifier::ReadOnly, pointee: None }
    }

    /// Reads a name such as `uint` or `float4`.
    pub(crate) fn arithmetic(name: &str) -> Option<Self> {
        let element = name.trim_end_matches(|it: char| it.is_ascii_digit());
        let lanes = match &name[element.len()..] {
            "" => 1,
            "2" => 2,
            "3" => 3,
            "4" => 4,
            "8" => 8,
            "16" => 16,
            _ => return None,
        };
        Some(Self::of(Element::Scalar(Element::scalar(element)?), lanes))
    }

    /// What a device must offer to have this type.
    #[inline]
    pub(crate) fn requirement(self, target: &Target) -> Requirement {
        let none = Requirement::NONE;
        let own = match self.element {
            // Without the extension `half` is still a format of storage (OpenCL C 6.3.1.1).
            Element::Scalar(BuiltinType::Half) if self.lanes > 1 || self.pointee.is_none() => {
                none.with(Extension::Fp16)
            }
            Element::Scalar(BuiltinType::Double) => none.with(Extension::Fp64),
            Element::Scalar(_) => none,
            Element::Atomic(value) => predeclared::atomic_requirement(value),
            Element::Image(kind) => image_requirement(kind, self.access),
            Element::Named(name) => predeclared::find(name, target).expect("a type in the table").1,
        };
        match self.pointee.map(Qualifiers::address_space) {
            Some(AddressSpace::Generic) => own.with(Extension::GenericAddressSpace),
            _ => own,
        }
    }
}

/// The type that `role:stage` stands for, such as `payload:ime`.
pub(crate) fn motion_estimation_type(role: &str, stage: &str) -> &'static str {
    let is_it = |name: &&str| {
        name.rsplit('_').nth(1) == Some(role) && name.split('_').any(|word| word == stage)
    };
    predeclared::MOTION_ESTIMATION_TYPES.into_iter().find(is_it).expect("a type in the table")
}

/// The element type that the suffix of `read_image` or `write_image` stands for.
pub(crate) fn texel_name(channel: &str) -> &'static str {
    match channel {
        "f" => "float",
        "h" => "half",
        "i" => "int",
        _ => "uint",
    }
}

fn image_requirement(kind: ImageKind, access: AccessQualifier) -> Requirement {
    use ImageKind::*;
    let images = Requirement::NONE.with(Extension::Images);
    let own = match kind {
        Image2dDepth | Image2dArrayDepth => images.with(Extension::DepthImages),
        Image2dMsaa | Image2dArrayMsaa | Image2dMsaaDepth | Image2dArrayMsaaDepth => {
            images.with(Extension::MsaaSharing)
        }
        Image3d if access == AccessQualifier::WriteOnly => images.with(Extension::ImageWrites3d),
        _ => images,
    };
    if access == AccessQualifier::ReadWrite { own.with(Extension::ReadWriteImages) } else { own }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(pointee) = self.pointee {
            for (qualifier, word) in
                [(Qualifiers::CONST, "const "), (Qualifiers::VOLATILE, "volatile ")]
            {
                out.write_str(if pointee.contains(qualifier) { word } else { "" })?;
            }
            out.write_str(match pointee.address_space() {
                AddressSpace::Global => "global ",
                AddressSpace::Local => "local ",
                AddressSpace::Constant => "constant ",
                AddressSpace::Generic => "generic ",
                _ => "private ",
            })?;
        }
        let name = |scalar| SCALARS.iter().find(|known| known.1 == scalar).map_or("", |it| it.0);
        match self.element {
            Element::Scalar(scalar) => out.write_str(name(scalar))?,
            Element::Atomic(value) => write!(out, "atomic_{}", name(value))?,
            Element::Image(kind) => write!(out, "{} {}", self.access.spelling(), kind.spelling())?,
            Element::Named(name) => out.write_str(name)?,
        }
        if self.lanes > 1 {
            write!(out, "{}", self.lanes)?;
        }
        out.write_str(if self.pointee.is_some() { " *" } else { "" })
    }
}
