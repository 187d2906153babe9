//! One report from the checks of a unit for several devices.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::{Diagnostic, Options, Profile, Report, check_source};

/// How a unit fared on one of the devices that it was checked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The name of the device's profile.
    pub profile: String,
    /// How many errors apply to it.
    pub errors: usize,
    /// How many warnings apply to it.
    pub warnings: usize,
}

/// Checks an OpenCL unit for each profile but the last, whose check is the caller's.
pub(crate) fn check_other_profiles(name: &str, source: &[u8], options: &Options) -> Vec<Report> {
    let others = match options.dialect.profiles.split_last() {
        Some((_, others)) if options.dialect.is_opencl(name) => others,
        _ => &[],
    };
    let check = |profile: &Profile| {
        let mut options = options.clone();
        options.dialect.profiles = vec![profile.clone()];
        check_source(name, source, &options)
    };
    others.iter().map(check).collect()
}

/// Merges the profiles' reports, so that each distinct diagnostic comes once and names those that
/// it applies to.
pub(crate) fn merge(options: &Options, others: Vec<Report>, last: Report) -> Report {
    if others.is_empty() {
        return last;
    }
    let (profiles, reports) = (&options.dialect.profiles, others.into_iter().chain([last]));
    let mut merged =
        Report { diagnostics: Vec::new(), included_files: Vec::new(), verdicts: Vec::new() };
    let (mut positions, mut files) = (HashMap::new(), HashMap::new());
    for (profile, report) in profiles.iter().zip(reports) {
        let (errors, warnings) = (report.errors().count(), report.warnings().count());
        merged.verdicts.push(Verdict { profile: profile.name.clone(), errors, warnings });
        merged.included_files.extend(report.included_files);
        for diagnostic in report.diagnostics {
            let count = files.len();
            files.entry(file_of(&diagnostic)).or_insert(count);
            let key = (diagnostic.place.clone(), diagnostic.severity, diagnostic.message.clone());
            let position = match positions.entry(key) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    merged.diagnostics.push(diagnostic);
                    *new.insert(merged.diagnostics.len() - 1)
                }
            };
            let names = &mut merged.diagnostics[position].profiles;
            if names.last() != Some(&profile.name) {
                names.push(profile.name.clone());
            }
        }
    }
    merged
        .diagnostics
        .sort_by_cached_key(|it| (files[&file_of(it)], it.place.as_ref().map(|at| at.offset)));
    merged.included_files.sort_unstable();
    merged.included_files.dedup();
    merged
}

fn file_of(diagnostic: &Diagnostic) -> Option<String> {
    diagnostic.place.as_ref().map(|place| place.file.clone())
}
