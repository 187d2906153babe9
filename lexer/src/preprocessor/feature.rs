//! The operators that ask what the compiler can do: `__has_feature`, `__has_builtin` and the rest.

use rcfe_platform::{Language, Standard, Target};

use super::{Preprocessor, Token, TokenKind};

rcfe_base::messages! {
    NO_FLAG: Warning("malformed-warning-check") "`__has_warning` takes a flag that starts with `-W`";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    Include,
    IncludeNext,
    Embed,
    Builtin,
    ConstexprBuiltin,
    Attribute,
    StandardAttribute,
    DeclspecAttribute,
    Feature,
    Extension,
    Warning,
    Identifier,
    Architecture,
    Vendor,
    System,
    Environment,
    /// A question about modules or Apple's variant targets, which rcfe has none of.
    Absent,
}

impl Query {
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"__has_include" => Self::Include,
            b"__has_include_next" => Self::IncludeNext,
            b"__has_embed" => Self::Embed,
            b"__has_builtin" => Self::Builtin,
            b"__has_constexpr_builtin" => Self::ConstexprBuiltin,
            b"__has_attribute" => Self::Attribute,
            b"__has_c_attribute" => Self::StandardAttribute,
            b"__has_declspec_attribute" => Self::DeclspecAttribute,
            b"__has_feature" => Self::Feature,
            b"__has_extension" => Self::Extension,
            b"__has_warning" => Self::Warning,
            b"__is_identifier" => Self::Identifier,
            b"__is_target_arch" => Self::Architecture,
            b"__is_target_vendor" => Self::Vendor,
            b"__is_target_os" => Self::System,
            b"__is_target_environment" => Self::Environment,
            b"__building_module"
            | b"__is_target_variant_os"
            | b"__is_target_variant_environment" => Self::Absent,
            _ => return None,
        })
    }
}

/// Whether a feature is part of the language, and whether it is at least an extension to it.
fn feature(name: &str, language: &Language) -> (bool, bool) {
    let name = name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name);
    match name {
        "c_alignas"
        | "c_alignof"
        | "c_atomic"
        | "c_generic_selections"
        | "c_static_assert"
        | "c_thread_local" => (language.standard >= Standard::C11, true),
        "c_fixed_enum" => (language.is_c23(), true),
        "blocks" => (language.blocks, language.blocks),
        "matrix_types" => (false, language.matrix),
        "attribute_analyzer_noreturn"
        | "attribute_availability"
        | "attribute_availability_with_message"
        | "attribute_availability_with_strict"
        | "attribute_availability_with_replacement"
        | "attribute_availability_with_version_underscores"
        | "attribute_availability_app_extension"
        | "attribute_availability_tvos"
        | "attribute_availability_watchos"
        | "attribute_availability_swift"
        | "attribute_cf_returns_retained"
        | "attribute_cf_returns_not_retained"
        | "attribute_deprecated_with_message"
        | "attribute_deprecated_with_replacement"
        | "attribute_diagnose_if_objc"
        | "attribute_ext_vector_type"
        | "attribute_overloadable"
        | "attribute_unavailable_with_message"
        | "attribute_unused_on_fields"
        | "assume_nonnull"
        | "c_thread_safety_attributes"
        | "enumerator_attributes"
        | "nullability"
        | "nullability_on_arrays"
        | "nullability_nullable_result"
        | "ownership_holds"
        | "ownership_returns"
        | "ownership_takes"
        | "tls" => (true, true),
        "c_attributes"
        | "cxx_binary_literals"
        | "cxx_fixed_enum"
        | "gnu_asm"
        | "gnu_asm_goto_with_outputs"
        | "gnu_asm_goto_with_outputs_full"
        | "overloadable_unmarked"
        | "pragma_clang_attribute_namespaces"
        | "pragma_clang_attribute_external_declaration"
        | "statement_attributes_with_gnu_syntax" => (false, true),
        _ => (language.generation.has_sanitizer(name), language.generation.has_sanitizer(name)),
    }
}

fn describes_target(query: Query, name: &str, target: &Target) -> bool {
    match query {
        Query::Architecture => target.triple.has_architecture(name),
        Query::Vendor => target.triple.has_vendor(name),
        Query::System => target.triple.has_system(name),
        _ => target.triple.has_environment(name),
    }
}

impl Preprocessor<'_, '_> {
    /// Reads the operand in parentheses, and answers the question about it.
    pub(super) fn answer(&mut self, query: Query) -> Option<u32> {
        let open = self.next_unexpanded();
        self.require(open, TokenKind::LeftParen, "`(` after the operator")?;
        let answer = match query {
            Query::Embed => return self.has_embed(),
            Query::Include | Query::IncludeNext => {
                self.has_include(query == Query::IncludeNext)?.into()
            }
            Query::Attribute | Query::StandardAttribute | Query::DeclspecAttribute => {
                return self.has_attribute(query);
            }
            _ => {
                let operand = self.next_unexpanded();
                self.answer_about(query, operand)?.into()
            }
        };
        let close = self.next_unexpanded();
        self.require(close, TokenKind::RightParen, "`)` after the operand").map(|_| answer)
    }

    fn answer_about(&self, query: Query, operand: Token) -> Option<bool> {
        let (name, language) = (self.word(operand), &self.session.language);
        Some(match query {
            Query::Identifier => !name.is_empty() && !self.features.is_keyword(name),
            Query::Warning => {
                let flag = self.require(operand, TokenKind::String, "a flag such as \"-Wall\"")?;
                let flag = str::from_utf8(self.spelling(flag)).unwrap_or_default();
                let name = flag.trim_matches('"').strip_prefix("-W");
                if name.is_none() {
                    self.session.report(NO_FLAG.at(operand.location));
                }
                name.is_some_and(rcfe_base::diagnostics::is_checked)
            }
            _ if name.is_empty() => return self.unexpected(operand, "a name"),
            Query::Builtin => {
                name.starts_with("__is_target_") && Query::named(name.as_bytes()).is_some()
                    || self.features.has_builtin(name)
            }
            Query::Feature => feature(name, language).0,
            Query::Extension => feature(name, language).1,
            Query::ConstexprBuiltin | Query::Absent => false,
            _ => describes_target(query, &name.to_ascii_lowercase(), &self.session.target),
        })
    }

    fn has_attribute(&mut self, query: Query) -> Option<u32> {
        let mut scope = None;
        let name = loop {
            let token = self.next_expanded();
            let name = self.word(self.require(
                token,
                TokenKind::Identifier,
                "the name of an attribute",
            )?);
            match self.next_unexpanded() {
                after if after.kind() == TokenKind::ColonColon && scope.is_none() => {
                    scope = Some(name)
                }
                after => {
                    self.require(after, TokenKind::RightParen, "`)` after the attribute")?;
                    break name;
                }
            }
        };
        Some(match query {
            Query::StandardAttribute => self.features.has_standard_attribute(scope, name),
            Query::Attribute => self.features.has_attribute(name).into(),
            _ => (self.session.language.declspec && self.features.has_declspec_attribute(name))
                .into(),
        })
    }
}
