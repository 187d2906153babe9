//! Runs a unit that has no errors once more for each device, to describe it.

use std::path::PathBuf;

use rcfe_analysis::{ConstantCache, View};
use rcfe_base::Arena;
use rcfe_bindings::reflection::{Description, describe};
use rcfe_bindings::{host, macros};

use super::BindingsError;
use super::build_options::BuildOptions;
use crate::Options;
use crate::pipeline::{Input, on_large_stack, run};

/// The description for the last device, and why it doesn't serve the others. It adds to `files`
/// the headers that only the text for the driver needs.
pub(super) fn for_all_devices(
    name: &str,
    source: &[u8],
    options: &Options,
    files: &mut Vec<PathBuf>,
) -> (Description, Option<BindingsError>) {
    let mut describe = |profile| {
        let mut options = options.clone();
        options.dialect.profiles = Vec::from_iter(profile);
        for_one_device(name, source, &options, files)
    };
    let profiles = options.dialect.profiles.split_last();
    let mut kept = describe(profiles.map(|(last, _)| last.clone()));
    let conflict =
        profiles.filter(|_| options.dialect.is_opencl(name)).and_then(|(last, others)| {
            others.iter().find_map(|other| {
                let devices = [other.name(), last.name()];
                host::reconcile(&mut kept, &describe(Some(other.clone())), devices).err()
            })
        });
    (kept, conflict.map(BindingsError))
}

fn for_one_device(
    name: &str,
    source: &[u8],
    options: &Options,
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
        let BuildOptions { flags, directives } = BuildOptions::of(options);
        (directives + &host::source_text(&text), flags)
    });
    let known: std::collections::HashSet<_> = files.iter().cloned().collect();
    files.extend(unit.report.included_files.into_iter().filter(|file| !known.contains(file)));
    description
}
