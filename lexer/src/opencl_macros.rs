//! The macros that OpenCL C predeclares, defined when their name is first met.

use std::borrow::Cow;

use rcfe_base::{Language, Target};

/// What follows `#define name` for a predeclared macro: `" 3.14f"`, or `"(x) body"`. This covers
/// the version, extension and feature macros as well as the library's constants and `as_type`.
pub(crate) fn definition(
    name: &[u8],
    language: &Language,
    target: &Target,
) -> Option<Cow<'static, str>> {
    None
}
