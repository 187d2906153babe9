//! What the later stages can tell the preprocessor.

use rcfe_lexer::Features;
use rcfe_platform::Session;

/// Answers the preprocessor's `__has_*` questions from the parser's and sema's tables.
pub(super) struct Tables<'s, 'a>(pub(super) &'s Session<'a>);

impl Features for Tables<'_, '_> {
    fn has_builtin(&self, name: &str) -> bool {
        rcfe_sema::has_builtin(name, &self.0.language, &self.0.target)
    }

    fn has_attribute(&self, name: &str) -> bool {
        rcfe_sema::has_attribute(name, &self.0.language, &self.0.target)
    }

    fn has_declspec_attribute(&self, name: &str) -> bool {
        rcfe_sema::has_declspec_attribute(name, &self.0.language, &self.0.target)
    }

    fn has_standard_attribute(&self, scope: Option<&str>, name: &str) -> u32 {
        rcfe_sema::has_standard_attribute(scope, name, &self.0.language, &self.0.target)
    }

    fn is_keyword(&self, name: &str) -> bool {
        rcfe_parser::is_keyword(name, &self.0.language)
    }
}
