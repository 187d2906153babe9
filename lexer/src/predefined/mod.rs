//! The macros that clang 22 predefines, looked up by name when the name is first met.

use std::borrow::Cow;

use rcfe_base::{Language, Target};

use crate::opencl_macros;

pub(crate) struct Predefined<'s> {
    language: &'s Language,
    target: &'s Target,
}

impl<'s> Predefined<'s> {
    pub(crate) fn new(language: &'s Language, target: &'s Target, _flags: &'s [String]) -> Self {
        Self { language, target }
    }

    /// What follows `#define name`.
    pub(crate) fn definition(&self, name: &[u8]) -> Option<Cow<'static, str>> {
        self.language
            .opencl
            .and_then(|_| opencl_macros::definition(name, self.language, self.target))
    }

    pub(crate) fn evaluation_method(&self) -> u8 {
        0
    }
}
