//! Chooses a target's processor and features, and answers questions about them.

use super::{MachineFlags, Target};
use crate::features::lists;

/// The message for a name that is not among `known`.
pub(crate) fn unknown<'n>(what: &str, name: &str, known: impl Iterator<Item = &'n str>) -> String {
    match rcfe_base::closest(name, known) {
        Some(nearest) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{name}` for this target; check `--target=`"),
    }
}

impl Target {
    /// Whether the processor has a feature, by its name in `__attribute__((target("name")))`.
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.has(name)
    }

    /// Whether the architecture has a feature of this name at all.
    pub fn knows_feature(&self, name: &str) -> bool {
        self.features.knows(name)
    }

    /// The flag that turns a feature on.
    pub fn flag_for_feature(&self, name: &str) -> Option<String> {
        let description = self.description();
        match self.knows_feature(name) {
            true if description.has_switch(name) => Some(format!("-m{name}")),
            true => (description.flag_for_feature)(self, name),
            false => None,
        }
    }

    /// The target inside a function with `__attribute__((target(list)))`. Names that rcfe doesn't
    /// know are passed over.
    pub fn with_attribute(&self, list: &str) -> Target {
        let mut target = self.clone();
        for item in list.split([',', ';']).map(str::trim) {
            match item.split_once('=') {
                Some(("arch" | "cpu", name)) if !name.starts_with('+') => {
                    _ = (self.description().select)(&mut target, name);
                }
                Some(("arch", names)) => names.split('+').for_each(|it| _ = target.extend(it)),
                Some(_) => {}
                None => item.split('+').for_each(|name| _ = target.extend(name)),
            }
        }
        target
    }

    /// The first unknown name in `__attribute__((target(list)))`, with the nearest known one.
    pub fn fault_in_attribute(&self, list: &str) -> Option<String> {
        let mut target = self.clone();
        list.split(',').map(str::trim).find_map(|item| match item.split_once('=') {
            Some(("arch", name)) => (self.description().select)(&mut target, name).err(),
            // The x87 unit is a feature that no macro or builtin depends on, so no table has it.
            None if !matches!(item, "default" | "" | "x87" | "no-x87") => target.extend(item).err(),
            _ => None,
        })
    }

    /// Adds the features of the processor in `name+extension+noextension`.
    pub(crate) fn select(&mut self, text: &str) -> Result<(), String> {
        let mut parts = text.split('+');
        let (name, processors) = (parts.next().unwrap_or_default(), self.description().processors);
        let names = processors.iter().flat_map(|it| it.names.split_ascii_whitespace());
        let macros = self.features.add_processor(processors, name);
        self.processor_macros = macros.ok_or_else(|| unknown("processor", name, names))?;
        self.processor = name.into();
        parts.try_for_each(|extension| self.extend(extension))
    }

    /// Turns on what `name` stands for after a `+`, or off after `no`.
    pub(crate) fn extend(&mut self, name: &str) -> Result<(), String> {
        let description = self.description();
        let negated = name.strip_prefix("no-").or(name.strip_prefix("no"));
        let positive = negated.unwrap_or(name);
        let mut rows = description.extensions.iter().chain(description.switches);
        match rows.find(|row| lists(row.names, positive)) {
            Some(row) => self.features.change(if negated.is_none() { row.on } else { row.off }),
            None if self.knows_feature(positive) => self.features.set(positive, negated.is_none()),
            None => {
                let aliases = description.extensions.iter().flat_map(|it| it.names.split(' '));
                let features = description.features.iter().map(|feature| feature.name);
                return Err(unknown("extension", positive, aliases.chain(features)));
            }
        }
        Ok(())
    }

    /// Applies each `-mNAME` and `-mno-NAME`.
    pub(crate) fn apply_switches(&mut self, flags: &MachineFlags) {
        for (name, is_on) in flags.switches() {
            match self.description().switches.iter().find(|row| lists(row.names, name)) {
                Some(row) => self.features.change(if is_on { row.on } else { row.off }),
                None => self.features.set(name, is_on),
            }
        }
    }
}
