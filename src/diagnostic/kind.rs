//! What kind of fault a diagnostic is about, apart from its words.

use super::Diagnostic;

/// The kinds whose edits give the one program that can have been meant. Other edits are guesses,
/// such as a spelling, or would hide a fault, such as brackets around an assignment.
const SAFELY_MENDED: [&str; 9] = [
    "syntax/expected-after",
    "syntax/unended-tag",
    "semantic/missing-tag-keyword",
    "semantic/needs-arrow",
    "semantic/needs-dot",
    "double-constant",
    "gnu-designator",
    "plain-inline",
    "vector-subscript",
];

impl Diagnostic {
    /// A name for its kind that later releases keep: the warning's name, or for an error that has
    /// none, one such as `semantic/undeclared`.
    pub fn code(&self) -> String {
        if let Some(warning) = self.warning {
            return warning.into();
        }
        let (package, row) = self.row.split_once(' ').unwrap_or_default();
        let stage = match package {
            "rcfe-lexer" => "preprocessor",
            "rcfe-parser" => "syntax",
            "rcfe" | "rcfe-base" => "input",
            _ => "semantic",
        };
        format!("{stage}/{}", row.to_ascii_lowercase().replace('_', "-"))
    }

    /// The name that it finds no declaration of.
    #[doc(hidden)]
    pub fn undeclared_name(&self) -> Option<&str> {
        let is_about_one = matches!(self.row, "rcfe-sema UNDECLARED" | "rcfe-sema UNKNOWN_TYPE")
            && self.warning.is_none()
            || self.warning == Some("implicit-function-declaration");
        self.message.split('`').nth(1).filter(|_| is_about_one)
    }

    /// Whether its edits may be applied unseen, as `rcfe check --fix` does.
    pub fn has_safe_edits(&self) -> bool {
        let code = self.code();
        // What suits one device or variant may not suit another, but for the syntax.
        let suits_all = !self.is_conditional || code.starts_with("syntax/");
        !self.edits.is_empty() && suits_all && SAFELY_MENDED.contains(&&*code)
    }
}
