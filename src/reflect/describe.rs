//! Runs a unit that has no errors once more for each device and variant, to describe it.

use std::collections::HashSet;
use std::path::PathBuf;

use rcfe_analysis::{ConstantCache, View};
use rcfe_base::Arena;
use rcfe_bindings::reflection::{Description, describe};
use rcfe_bindings::{host, macros};

use super::BindingsError;
use super::build_options::BuildOptions;
use crate::pipeline::{Input, on_large_stack, run};
use crate::portable::configurations;
use crate::{OpenClVersion, Options};

/// The description for the first variant on the last device, and why it doesn't serve the others.
/// It adds to `files` the headers that only the text for the driver needs.
pub(super) fn for_all_configurations(
    name: &str,
    source: &[u8],
    options: &Options,
    files: &mut Vec<PathBuf>,
) -> (Description, Option<BindingsError>) {
    let version = options.dialect.common_opencl_version();
    let mut describe = |options| for_one(name, source, options, version, files);
    let configurations = configurations(name, options).unwrap_or_default();
    let Some((first, others)) = configurations.split_first() else {
        return (describe(options), None);
    };
    let mut kept = describe(&first.options);
    let conflict = others.iter().find_map(|other| {
        host::reconcile(&mut kept, &describe(&other.options), [&other.name(), &first.name()]).err()
    });
    (kept, conflict.map(BindingsError))
}

fn for_one(
    name: &str,
    source: &[u8],
    options: &Options,
    version: Option<OpenClVersion>,
    files: &mut Vec<PathBuf>,
) -> Description {
    let (arena, mut text, mut calls, mut values) = (Arena::new(), None, Vec::new(), Vec::new());
    let unit = run(
        Input::new(&arena, name, source, options),
        Some(&mut |session, tokens, linter| {
            if let Some(facts) = linter.sema().take_opencl_facts() {
                calls = facts.calls;
                text = Some(macros::quietly(session, || tokens.self_contained_text()));
            }
            let mut own = tokens.object_macros();
            own.retain(|&(_, at)| !session.sources.borrow().is_in_system_header(at));
            values = macros::evaluate(session, tokens, linter.sema(), &own);
        }),
    );
    let mut description = on_large_stack(&options.limits, || {
        describe(View::of_tree(&unit.tree, &ConstantCache::default()), &calls, &values)
    });
    description.details.path = name.into();
    description.details.program = text.map(|text| {
        let BuildOptions { flags, directives } = BuildOptions::of(options, version);
        (directives + &host::source_text(&text), flags)
    });
    let known: HashSet<_> = files.iter().cloned().collect();
    files.extend(unit.report.included_files.into_iter().filter(|file| !known.contains(file)));
    description
}
