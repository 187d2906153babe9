//! What a version and device predeclare, for an editor to offer.

use rcfe_platform::{Language, Target};

use super::predeclared::{self, Definition};
use super::{emit, table};

pub fn function_names(language: &Language, target: &Target) -> Vec<String> {
    // Only the overloads tell that `convert_double` needs `double`, and few names have such a type.
    let exists = |name: &String| {
        !(name.contains("double") || name.contains("half"))
            || !prototypes(name, language, target).is_empty()
    };
    let names = language
        .opencl_library
        .then(|| table::names_in(language, |_| true).map(String::from).filter(exists));
    names.into_iter().flatten().collect()
}

/// The names of the types and of the enumerators.
pub fn type_and_enumerator_names(
    language: &Language,
    target: &Target,
) -> (Vec<String>, Vec<String>) {
    let definition = |name: &str| predeclared::definition(name, language, target);
    let known = predeclared::names().filter(|name| definition(name).is_some()).map(String::from);
    known.partition(|name| !matches!(definition(name), Some(Definition::Enumerator(_))))
}

/// The result and the parameters of each overload of `name`.
pub fn prototypes(name: &str, language: &Language, target: &Target) -> Vec<(String, Vec<String>)> {
    let listed = emit::overloads(name, language, target).into_iter().map(|overload| {
        let parameters = overload.parameters.iter().map(ToString::to_string);
        let rest = overload.is_variadic.then(|| "...".to_owned());
        (overload.result.to_string(), parameters.chain(rest).collect())
    });
    let custom =
        table::signatures(name).filter(|it| it.is_custom && it.requirement().is_met(language));
    let custom = custom.filter_map(|signature| {
        let (result, list) = signature.text.strip_suffix(')')?.split_once(" (")?;
        Some((result.to_owned(), list.split(", ").map(String::from).collect()))
    });
    listed.chain(custom).collect()
}
