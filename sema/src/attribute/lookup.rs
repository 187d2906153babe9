//! Finds the row for an attribute's name.

use rcfe_ast::syntax::{AttributeSyntax, ParsedAttribute};
use rcfe_base::closest;
use rcfe_platform::{Language, Target};

use super::row::syntax::*;
use super::row::{Row, Syntaxes};
use super::table::TABLE;
use crate::Sema;

/// `__name__` means `name`, so that headers are safe from the user's macros.
pub(super) fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

fn rows() -> impl Iterator<Item = (&'static Row, &'static str)> + Clone {
    TABLE.iter().flat_map(|row| row.names.iter().map(move |&name| (row, name)))
}

fn find(name: &str, syntax: Syntaxes, target: &Target) -> Option<(&'static Row, &'static str)> {
    rows().find(|&(row, known)| {
        known == name && row.syntaxes & syntax != 0 && target.has_attributes(row.targets)
    })
}

fn syntax_of_scope(scope: Option<&str>) -> Syntaxes {
    match scope {
        None => STANDARD,
        Some("gnu" | "__gnu__") => GNU_SCOPE,
        Some("clang" | "_Clang") => CLANG_SCOPE,
        Some(_) => 0,
    }
}

/// Answers `__has_attribute`.
pub fn has_attribute(name: &str, _language: &Language, target: &Target) -> bool {
    find(without_underscores(name), GNU, target).is_some()
}

/// Answers `__has_declspec_attribute`.
pub fn has_declspec_attribute(name: &str, language: &Language, target: &Target) -> bool {
    language.declspec && find(without_underscores(name), DECLSPEC, target).is_some()
}

/// Answers `__has_c_attribute`: the date of a standard attribute's wording, or 1 for a vendor's.
pub fn has_standard_attribute(
    scope: Option<&str>,
    name: &str,
    _language: &Language,
    target: &Target,
) -> u32 {
    let name = without_underscores(name);
    match (scope, name) {
        (None, "deprecated") => 201_904,
        (None, "fallthrough") => 201_910,
        (None, "nodiscard") => 202_003,
        (None, "maybe_unused") => 202_106,
        (None, "noreturn" | "_Noreturn") => 202_202,
        _ => find(name, syntax_of_scope(scope), target).is_some().into(),
    }
}

impl Sema<'_, '_> {
    fn syntax_of(&self, attribute: &ParsedAttribute<'_>) -> Syntaxes {
        match attribute.syntax {
            AttributeSyntax::Gnu => GNU,
            AttributeSyntax::Standard => {
                syntax_of_scope(attribute.scope.map(|scope| self.session.name(scope)))
            }
            AttributeSyntax::Declspec => DECLSPEC,
            AttributeSyntax::Keyword => KEYWORD,
            AttributeSyntax::Pragma if attribute.scope.is_some() => LOOP_OPTION,
            AttributeSyntax::Pragma => PRAGMA,
        }
    }

    pub(super) fn attribute_row(
        &mut self,
        attribute: &ParsedAttribute<'_>,
    ) -> Option<(&'static Row, &'static str)> {
        let syntax = self.syntax_of(attribute);
        if syntax == GNU {
            return *self.attributes.rows.entry(attribute.name).or_insert_with(|| {
                let name = without_underscores(self.session.name(attribute.name));
                find(name, GNU, &self.session.target)
            });
        }
        let (name, target) = (self.session.name(attribute.name), &self.session.target);
        match syntax {
            KEYWORD => find(name, KEYWORD, target)
                .or_else(|| find(name.trim_start_matches('_'), KEYWORD, target)),
            _ => find(without_underscores(name), syntax, target),
        }
    }

    /// Why an attribute is unknown, if it is nearly known.
    pub(super) fn advice_on_unknown(&self, attribute: &ParsedAttribute<'_>) -> Option<String> {
        let name = without_underscores(self.session.name(attribute.name));
        let (syntax, target) = (self.syntax_of(attribute), &self.session.target);
        let forms = [
            (GNU_SCOPE, "[[gnu::", "]]"),
            (CLANG_SCOPE, "[[clang::", "]]"),
            (STANDARD, "[[", "]]"),
            (GNU, "__attribute__((", "))"),
        ];
        if let Some((_, open, close)) =
            forms.iter().find(|form| find(name, form.0, target).is_some())
        {
            return Some(format!("it is written `{open}{name}{close}`"));
        }
        let mut same_syntax = rows().filter(|(row, _)| row.syntaxes & syntax != 0);
        let nearest = closest(name, same_syntax.clone().map(|(_, name)| name));
        match same_syntax.any(|(_, known)| known == name) {
            true => Some("only other targets have it; choose one with `--target=`".to_owned()),
            false => nearest.map(|name| format!("did you mean `{name}`?")),
        }
    }
}
