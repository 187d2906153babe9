//! Flags and pragmas that name a warning which rcfe can't give.

use std::fmt;

use super::catalog::{Warning, is_checked};
use super::{Diagnostic, WarningSetting};
use crate::Span;

crate::messages! {
    UNKNOWN: Warning("unknown-warning-option") "there is no warning `-W{}`";
    NOT_CHECKED: Notice("unknown-warning-option") "rcfe doesn't check clang's `-W{}`";
}

/// The names that clang 22 takes after `-W`, which tell a slip from a check that rcfe lacks.
const CLANG_NAMES: &str = include_str!("clang_names.txt");

/// A name after `-W` that switches nothing.
#[derive(Clone, Copy, Debug)]
pub struct Unchecked<'n> {
    pub name: &'n str,
    pub setting: WarningSetting,
}

impl<'n> Unchecked<'n> {
    /// For a flag. One that only turns a warning off or down has its way whatever the name.
    pub fn of_flag(name: &'n str, setting: WarningSetting) -> Option<Self> {
        let asks = matches!(setting, WarningSetting::Warning | WarningSetting::Error);
        (asks && !is_checked(name)).then_some(Self { name, setting })
    }

    /// For a pragma. A slip in one that silences leaves the meant warning on, so it counts too.
    pub fn of_pragma(name: &'n str, setting: WarningSetting) -> Option<Self> {
        let unchecked = (!is_checked(name)).then_some(Self { name, setting })?;
        (setting != WarningSetting::Ignored || !unchecked.is_clangs()).then_some(unchecked)
    }

    /// Whether it is `-Werror=NAME`: a gate that could never fire.
    pub fn is_gate(self) -> bool {
        self.setting == WarningSetting::Error
    }

    fn is_clangs(self) -> bool {
        let stem = self.name.split_inclusive('=').next().unwrap_or_default();
        CLANG_NAMES.split_ascii_whitespace().any(|name| name == self.name || name == stem)
    }

    pub fn diagnostic(self, span: impl Into<Span>) -> Diagnostic {
        let message = if self.is_clangs() { &NOT_CHECKED } else { &UNKNOWN };
        message.with(span, &[&self.name]).help(match Warning::nearest_name(self.name) {
            Some(nearest) => format!("did you mean `-W{nearest}`?"),
            None => "`rcfe explain` lists the warnings".to_owned(),
        })
    }
}

/// The fault and the way out in one line, for a flag.
impl fmt::Display for Unchecked<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let super::Contents { text, help, .. } = self.diagnostic(Span::NONE).into_contents();
        let consequence = if self.is_gate() { ", so this gate could never fire" } else { "" };
        write!(formatter, "{text}{consequence}; {}", help.unwrap_or_default())
    }
}
