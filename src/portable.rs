//! One report from the checks of a unit for several devices and variants.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::{Diagnostic, Options, Report};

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

/// One variant on one device. A name is `None` where there is no other to tell it from.
pub(crate) struct Configuration {
    variant: Option<String>,
    profile: Option<String>,
    pub(crate) options: Options,
}

impl Configuration {
    pub(crate) fn name(&self) -> String {
        Vec::from_iter(self.variant.iter().chain(&self.profile).cloned()).join(" on ")
    }
}

/// The checks that a unit needs, that of the first variant on the last device first. `None` if the
/// options describe one check as they stand; empty if each device lacks a required feature.
pub(crate) fn configurations(name: &str, options: &Options) -> Option<Vec<Configuration>> {
    let profiles = &options.dialect.profiles;
    let has_choice = profiles.len() > 1 || !profiles.is_empty() && !options.required.is_empty();
    let has_choice = has_choice && options.dialect.is_opencl(name);
    if !has_choice && options.axes.is_empty() {
        return None;
    }
    let (variants, mut configurations) = (options.variants(), Vec::new());
    let has_variants = variants.len() > 1;
    for (variant, mut options) in variants {
        let (variant, required) =
            (has_variants.then_some(variant), std::mem::take(&mut options.required));
        if !has_choice {
            configurations.push(Configuration { variant, profile: None, options });
            continue;
        }
        for profile in profiles.iter().rev() {
            let mut options = options.clone();
            options.dialect.profiles = vec![profile.clone()];
            if required.iter().all(|feature| options.dialect.has_feature(feature)) {
                let profile = (profiles.len() > 1).then(|| profile.name().to_owned());
                configurations.push(Configuration { variant: variant.clone(), profile, options });
            }
        }
    }
    Some(configurations)
}

/// Merges the reports, so that each distinct diagnostic comes once and names the devices and the
/// variants that have it.
pub(crate) fn merge(mut reports: Vec<(&Configuration, Report)>) -> Report {
    for of_variant in reports.chunk_by_mut(|a, b| a.0.variant == b.0.variant) {
        of_variant.reverse();
    }
    let mut merged = Report::empty();
    merged.programs = 1;
    let (mut positions, mut files) = (HashMap::new(), HashMap::new());
    let profiles: Vec<_> = reports
        .iter()
        .map_while(|it| it.0.profile.as_ref().filter(|_| it.0.variant == reports[0].0.variant))
        .collect();
    let variant_count = reports.chunk_by(|a, b| a.0.variant == b.0.variant).count();
    for (Configuration { variant, profile, .. }, mut report) in reports {
        for diagnostic in std::mem::take(&mut report.diagnostics) {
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
            let Diagnostic { profiles, variants, .. } = &mut merged.diagnostics[position];
            profiles.extend(profile.clone().filter(|name| !profiles.contains(name)));
            variants.extend(variant.clone().filter(|name| variants.last() != Some(name)));
        }
        merged.include(report);
    }
    merged
        .diagnostics
        .sort_by_cached_key(|it| (files[&file_of(it)], it.place.as_ref().map(|at| at.offset)));
    for it in &mut merged.diagnostics {
        it.is_conditional =
            it.profiles.len() < profiles.len() || it.variants.len().max(1) < variant_count;
    }
    for profile in profiles {
        let applies = |it: &&Diagnostic| it.profiles.contains(profile);
        let (errors, warnings) =
            (merged.errors().filter(applies).count(), merged.warnings().filter(applies).count());
        merged.verdicts.push(Verdict { profile: profile.clone(), errors, warnings });
    }
    merged
}

fn file_of(diagnostic: &Diagnostic) -> Option<String> {
    diagnostic.place.as_ref().map(|place| place.file.clone())
}
