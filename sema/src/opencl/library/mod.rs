//! OpenCL C's predeclared types, constants and functions, and overload resolution.

mod advice;
mod custom;
mod emit;
mod facts;
pub mod listing;
mod mismatch;
mod nearest;
mod overload;
mod predeclared;
mod ranking;
mod table;

use rcfe_ast::{BuiltinType, DeclId, Type};
use rcfe_base::{Symbol, Typo};
use rcfe_platform::{Language, Target};
use rustc_hash::FxHashMap;

pub use emit::{write_header, write_signatures, write_tests};
pub use facts::{CallSite, Facts};

use self::overload::{Arguments, Family};
use self::predeclared::Definition;
use self::table::Requirement;
use crate::Sema;

#[derive(Default)]
pub(crate) struct State<'a> {
    predeclared: FxHashMap<Symbol, DeclId>,
    /// The vector types of the table, by element and lanes.
    vectors: FxHashMap<(BuiltinType, u8), Type>,
    families: FxHashMap<Symbol, Family<'a>>,
    /// The overloads that have been declared, by name and type.
    functions: FxHashMap<(Symbol, Type), DeclId>,
    /// The function for a name, the user's latest overload of it, and a call's arguments.
    choices: FxHashMap<(Symbol, Option<DeclId>, Arguments), DeclId>,
    calls: Vec<CallSite>,
}

/// What each overload of the function `name` needs.
fn requirements(name: &str, target: &Target) -> Vec<Requirement> {
    let mut found = Vec::new();
    for signature in table::signatures(name) {
        found.extend(signature.is_custom.then(|| signature.requirement()));
        signature.for_each_overload(target, |overload| found.push(overload.requirement));
    }
    found
}

/// Whether `language` has a builtin function called `name`.
pub fn has_function(name: &str, language: &Language, target: &Target) -> bool {
    requirements(name, target).iter().any(|requirement| requirement.is_met(language))
}

/// Whether any version or extension of OpenCL C has a builtin function called `name`.
pub fn is_function_name(name: &str) -> bool {
    table::signatures(name).next().is_some()
}

/// Whether `name` is a predeclared typedef name (`uint`, `float4`, `sampler_t`) in `language`.
pub(crate) fn is_type_name(name: &[u8], language: &Language, target: &Target) -> bool {
    // Each begins with a small letter, and ends with one or with a number of lanes.
    language.is_opencl()
        && matches!(name, [b'a'..=b'u', .., b'a'..=b'z' | b'2'..=b'8'])
        && str::from_utf8(name)
            .ok()
            .and_then(|name| predeclared::definition(name, language, target))
            .is_some_and(|definition| !matches!(definition, Definition::Enumerator(_)))
}

impl Sema<'_, '_> {
    /// Declares, at file scope, the typedef or enumerator that an unbound `name` denotes.
    pub(crate) fn declare_opencl_name(&mut self, name: Symbol) -> Option<DeclId> {
        self.language.opencl?;
        let decl = self.predeclaration(name)?;
        self.scopes.bind_at_file_scope(name, decl);
        Some(decl)
    }

    /// Whether `name` is a builtin function here.
    pub(crate) fn is_opencl_function(&mut self, name: Symbol) -> bool {
        let family = self.family(name);
        family.is_custom || !family.overloads.is_empty()
    }

    /// For a name that is undeclared here: what version or extension would declare it.
    pub(crate) fn opencl_requirement(
        &self,
        name: Symbol,
    ) -> Option<(String, Option<rcfe_platform::Extension>)> {
        self.language.opencl?;
        let (name, target) = (self.session.name(name), &self.types.target);
        let mut ways = requirements(name, target);
        ways.extend(predeclared::find(name, target).map(|(_, requirement)| requirement));
        let least =
            ways.into_iter().map(|it| it.unmet(self.language)).min_by_key(|it| it.weight())?;
        match least == Requirement::NONE {
            false => Some((
                format!("`{name}` needs {}", least.advice(self.language)),
                least.extensions().next(),
            )),
            true if self.language.opencl_library => None,
            true => Some((
                format!("`{name}` is a part of the library that `-cl-no-stdinc` leaves out"),
                None,
            )),
        }
    }

    /// A check for a device says once that the device lacks a feature, however often that is used.
    pub(crate) fn for_lack_of(
        &self,
        feature: Option<rcfe_platform::Extension>,
        mut error: rcfe_base::Diagnostic,
    ) -> rcfe_base::Diagnostic {
        error.cause =
            feature.filter(|_| self.language.device_version.is_some()).map(|it| it.name());
        error
    }

    /// The predeclared function and type names that `typed` may be a slip of.
    pub(crate) fn opencl_names_near(&self, typed: &str) -> Vec<&'static str> {
        if !self.language.is_opencl() || !self.language.opencl_library {
            return Vec::new();
        }
        let typo = Typo::new(typed);
        let near = predeclared::names().filter(|name| typo.may_mean(name));
        let defined = near.filter(|name| self.opencl_definition(name).is_some());
        defined.chain(table::names_in(self.language, |name| typo.may_mean(name))).collect()
    }
}
