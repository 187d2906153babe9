//! The dialect that a unit is written in.

use crate::target::System;
use crate::{Extension, ExtensionSet, Generation, Target};

/// An edition of ISO C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Standard {
    /// C89, also called C90.
    C89,
    /// C99, which OpenCL C builds on.
    C99,
    /// C11.
    C11,
    /// C17, also called C18.
    C17,
    /// C23.
    C23,
}

/// A version of OpenCL C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OpenClVersion {
    /// OpenCL C 1.0.
    V1_0 = 100,
    /// OpenCL C 1.1.
    V1_1 = 110,
    /// OpenCL C 1.2.
    V1_2 = 120,
    /// OpenCL C 2.0.
    V2_0 = 200,
    /// OpenCL C 3.0.
    V3_0 = 300,
    /// OpenCL C 3.1.
    V3_1 = 310,
}

/// As in `1.2`.
impl std::fmt::Display for OpenClVersion {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}.{}", *self as u16 / 100, *self as u16 / 10 % 10)
    }
}

/// Between which vectors of one size a value converts without a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaxVectors {
    None,
    Integer,
    All,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language {
    pub standard: Standard,
    /// The `gnu` form of the standard: `unix` is a macro, and more library functions are known.
    pub gnu: bool,
    /// `typeof` and `asm` are keywords.
    pub gnu_keywords: bool,
    /// `-fgnuc-version=`, with two decimal digits for each of its last two parts.
    pub gnu_version: Option<u32>,
    pub opencl: Option<OpenClVersion>,
    /// What the device supports. The features that a version makes mandatory are in the set too,
    /// so a rule asks for the feature and never for the version.
    pub extensions: ExtensionSet,
    /// `__OPENCL_VERSION__`, where a device is named.
    pub device_version: Option<u16>,
    /// What that device lists. Each is a macro, whether or not it is an [`Extension`].
    pub device_extensions: Vec<String>,
    /// That device has the embedded profile.
    pub is_embedded: bool,
    pub blocks: bool,
    pub microsoft: bool,
    /// The macros are those of Microsoft's compiler, not GCC's.
    pub microsoft_compatibility: bool,
    /// `_MSC_FULL_VER`
    pub microsoft_version: u32,
    /// Apple's `TARGET_OS_*` macros are defined.
    pub names_target_system: bool,
    pub lax_vectors: LaxVectors,
    pub generation: Generation,
    pub declspec: bool,
    pub matrix: bool,
    pub fixed_point: bool,
    pub openmp: bool,
    /// `_OPENMP`
    pub openmp_date: u32,
    pub digraphs: bool,
    pub trigraphs: bool,
    /// `-Wwrite-strings`: a string literal's characters are `const`.
    pub has_constant_strings: bool,
    pub dollars_in_identifiers: bool,
    /// `inline` has its GNU89 meaning.
    pub gnu89_inline: bool,
    pub short_enums: bool,
    /// `-ffreestanding`
    pub freestanding: bool,
    /// Library functions such as `memcpy` are known to sema; off under `-fno-builtin`.
    pub library_builtins: bool,
    /// `-cl-single-precision-constant`
    pub single_precision_constants: bool,
    /// OpenCL's types, macros and functions are predeclared; off under `-cl-no-stdinc`.
    pub opencl_library: bool,
    /// The main file is a header, so what it leaves unused is for its includers.
    pub is_header: bool,
}

impl Language {
    pub fn c(standard: Standard, gnu: bool) -> Self {
        Self {
            standard,
            gnu,
            gnu_keywords: gnu,
            gnu_version: None,
            opencl: None,
            extensions: ExtensionSet::default(),
            device_version: None,
            device_extensions: Vec::new(),
            is_embedded: false,
            blocks: false,
            microsoft: false,
            microsoft_compatibility: false,
            microsoft_version: 193_300_000,
            names_target_system: false,
            lax_vectors: LaxVectors::All,
            generation: Generation::default(),
            declspec: false,
            matrix: false,
            fixed_point: false,
            openmp: false,
            openmp_date: 202_011,
            digraphs: gnu || standard >= Standard::C99,
            trigraphs: !gnu && standard < Standard::C23,
            has_constant_strings: false,
            dollars_in_identifiers: true,
            gnu89_inline: standard == Standard::C89,
            short_enums: false,
            freestanding: false,
            library_builtins: true,
            single_precision_constants: false,
            opencl_library: false,
            is_header: false,
        }
    }

    pub fn opencl(version: OpenClVersion, extensions: ExtensionSet) -> Self {
        Self {
            opencl: Some(version),
            extensions,
            blocks: extensions.contains(Extension::DeviceEnqueue),
            library_builtins: false,
            opencl_library: true,
            lax_vectors: LaxVectors::None,
            ..Self::c(Standard::C99, false)
        }
    }

    /// The language as the target's usual compiler reads it without flags.
    pub fn for_target(self, target: &Target) -> Self {
        let (is_microsoft, is_apple) =
            (target.system == System::WindowsMsvc, target.system == System::Darwin);
        Self {
            microsoft: is_microsoft,
            microsoft_compatibility: is_microsoft,
            declspec: is_microsoft,
            blocks: self.blocks || (is_apple && !self.is_opencl()),
            names_target_system: is_apple,
            generation: Generation::usual(target, self.is_opencl()),
            ..self
        }
    }

    /// The version of GCC that the macros claim, if they claim one.
    pub fn imitated_gnu_version(&self) -> Option<[u32; 3]> {
        let number =
            self.gnu_version.unwrap_or(if self.microsoft_compatibility { 0 } else { 40201 });
        (number != 0).then_some([number / 10000, number / 100 % 100, number % 100])
    }

    pub fn is_opencl(&self) -> bool {
        self.opencl.is_some()
    }

    pub fn is_c23(&self) -> bool {
        self.standard >= Standard::C23
    }

    /// Whether the device lists an extension or a feature of this name.
    pub fn lists(&self, name: &str) -> bool {
        self.device_extensions.iter().any(|listed| listed == name)
    }

    /// Whether there are 64-bit integers.
    pub fn has_int64(&self) -> bool {
        !self.is_embedded || self.supports(Extension::EmbeddedInt64)
    }

    pub fn supports(&self, extension: Extension) -> bool {
        self.extensions.contains(extension)
    }
}
