//! The macros that OpenCL C predeclares, defined when their name is first met.

mod constants;
mod motion_estimation;

use std::borrow::Cow;
use std::sync::LazyLock;

use rcfe_base::Typo;
use rcfe_platform::{Extension, Language, OpenClVersion, Target};

/// What follows `#define name` for a predeclared macro: `" 3.14f"`, or `"(x) body"`. This covers
/// the version, extension and feature macros as well as the library's constants and `as_type`.
pub(crate) fn definition(
    name: &[u8],
    language: &Language,
    target: &Target,
) -> Option<Cow<'static, str>> {
    let version = language.opencl?;
    let name = str::from_utf8(name).ok()?;
    if let Some(text) = language_macro(name, version, language, target) {
        return Some(text.into());
    }
    if name == "__OPENCL_VERSION__" {
        return language.device_version.map(|number| format!(" {number}").into());
    }
    if !language.opencl_library {
        return None;
    }
    if let Some(ty) = name.strip_prefix("as_") {
        let is_known = can_reinterpret_as(ty, language);
        return is_known.then(|| format!("(x) __builtin_astype((x), {ty})").into());
    }
    let text = match name.strip_prefix("CLK_AVC_") {
        Some(_) if !language.supports(Extension::IntelMotionEstimation) => None,
        Some(rest) => motion_estimation::constant(rest.strip_suffix("_INTEL")?),
        None => constants::constant(name, version, language),
    };
    text.map(Cow::Borrowed)
}

/// The library's macros that this language and target have, and that `typo` may mean.
pub fn opencl_macros_near(
    typo: &Typo<'_>,
    language: &Language,
    target: &Target,
) -> Vec<&'static str> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        const ELEMENTS: &str = "char uchar short ushort int uint long ulong half float double";
        let mut names: Vec<_> = constants::NAMES.split_whitespace().map(str::to_owned).collect();
        names.extend(
            motion_estimation::NAMES.split_whitespace().map(|it| format!("CLK_AVC_{it}_INTEL")),
        );
        for element in ELEMENTS.split(' ') {
            names
                .extend(["", "2", "3", "4", "8", "16"].map(|lanes| format!("as_{element}{lanes}")));
        }
        names
    });
    if !language.is_opencl() {
        return Vec::new();
    }
    let near = NAMES.iter().map(String::as_str).filter(|name| typo.may_mean(name));
    near.filter(|name| definition(name.as_bytes(), language, target).is_some()).collect()
}

/// OpenCL C 6.12, and the macro of each extension and feature.
fn language_macro(
    name: &str,
    version: OpenClVersion,
    language: &Language,
    target: &Target,
) -> Option<&'static str> {
    let is_defined = match name {
        "CL_VERSION_1_0" => return Some(number(OpenClVersion::V1_0)),
        "CL_VERSION_1_1" => return Some(number(OpenClVersion::V1_1)),
        "CL_VERSION_1_2" => return Some(number(OpenClVersion::V1_2)),
        "CL_VERSION_2_0" => return Some(number(OpenClVersion::V2_0)),
        "CL_VERSION_3_0" => return Some(number(OpenClVersion::V3_0)),
        "CL_VERSION_3_1" if version >= OpenClVersion::V3_1 => {
            return Some(number(OpenClVersion::V3_1));
        }
        "__OPENCL_C_VERSION__" => return Some(number(version)),
        "__ENDIAN_LITTLE__" => !target.is_big_endian,
        "__IMAGE_SUPPORT__" => {
            target.description().is_portable && language.supports(Extension::Images)
        }
        "__EMBEDDED_PROFILE__" => language.is_embedded,
        "__opencl_c_int64" => language.has_int64(),
        _ if language.lists(name) => true,
        _ => Extension::from_name(name)
            .is_some_and(|extension| language.supports(extension) && extension.since() <= version),
    };
    is_defined.then_some(" 1")
}

fn number(version: OpenClVersion) -> &'static str {
    match version {
        OpenClVersion::V1_0 => " 100",
        OpenClVersion::V1_1 => " 110",
        OpenClVersion::V1_2 => " 120",
        OpenClVersion::V2_0 => " 200",
        OpenClVersion::V3_0 => " 300",
        _ => " 310",
    }
}

/// Whether `as_type` exists for the type of this name (OpenCL C 6.4.4.2).
fn can_reinterpret_as(ty: &str, language: &Language) -> bool {
    let element = ty.trim_end_matches(|it: char| it.is_ascii_digit());
    let lanes = &ty[element.len()..];
    matches!(lanes, "" | "2" | "3" | "4" | "8" | "16")
        && match element {
            "char" | "uchar" | "short" | "ushort" | "int" | "uint" | "long" | "ulong" | "float" => {
                true
            }
            "half" => language.supports(Extension::Fp16),
            "double" => language.supports(Extension::Fp64),
            "size_t" | "ptrdiff_t" | "intptr_t" | "uintptr_t" => lanes.is_empty(),
            _ => false,
        }
}
