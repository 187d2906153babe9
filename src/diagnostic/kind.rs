//! What kind of fault a diagnostic is about, apart from its words.

use super::Diagnostic;

/// The kinds whose edits give the one program that can have been meant. Other edits are guesses,
/// such as a spelling, or would hide a fault, such as brackets around an assignment.
const SAFELY_MENDED: [&str; 8] = [
    "syntax/expected-after",
    "syntax/unended-tag",
    "semantic/missing-tag-keyword",
    "semantic/needs-arrow",
    "semantic/needs-dot",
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

    /// Whether its edits may be applied unseen, as `rcfe check --fix` does.
    pub fn has_safe_edits(&self) -> bool {
        let code = self.code();
        match &self.edits[..] {
            [] => false,
            // The suffix would take precision from any device or variant that has `double`.
            _ if code == "double-constant" => self.profiles.is_empty() && self.variants.is_empty(),
            _ => SAFELY_MENDED.contains(&&*code),
        }
    }
}
