//! Which warnings the flags turn on, and which of them are errors.

use smallvec::SmallVec;

use super::{Level, Message, Severity, Unchecked, catalog};

/// What a flag or a pragma makes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningSetting {
    /// `-Wno-name`, or the pragma's `ignored`.
    Ignored,
    /// `-Wname`, or the pragma's `warning`.
    Warning,
    /// `-Werror=name`, or the pragma's `error`.
    Error,
    /// `-Wno-error=name`: never an error, and no more enabled than it was.
    NotError,
}

#[derive(Clone, Debug, Default)]
pub struct WarningPolicy {
    settings: Vec<(Box<str>, WarningSetting)>,
    /// `-w`
    pub is_silent: bool,
    /// `-Werror`
    pub warnings_are_errors: bool,
    /// `-pedantic-errors`
    pub extensions_are_errors: bool,
    /// `-Wsystem-headers`
    pub warns_in_system_headers: bool,
    /// `-Wfatal-errors`
    pub errors_are_fatal: bool,
}

/// The names after `-W` that control one message.
#[derive(Debug)]
pub(super) struct Names(SmallVec<[&'static str; 8]>);

impl Names {
    pub(super) fn of(message: &Message) -> Self {
        let mut names = message.warning.map(catalog::names_of).unwrap_or_default();
        if message.level == Level::Pedantic {
            names.push("pedantic");
        }
        Self(names)
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.0.contains(&name)
    }
}

impl WarningPolicy {
    /// Sets a warning or a group. Later settings override earlier ones.
    pub fn set(&mut self, name: &str, setting: WarningSetting) {
        self.settings.push((name.into(), setting));
    }

    /// Applies the text after `-W`, unless it asks for a warning that rcfe can't give.
    pub fn apply_flag<'f>(&mut self, flag: &'f str) -> Option<Unchecked<'f>> {
        let (name, is_on) = flag.strip_prefix("no-").map_or((flag, true), |name| (name, false));
        let (setting, error_setting) = match is_on {
            true => (WarningSetting::Warning, WarningSetting::Error),
            false => (WarningSetting::Ignored, WarningSetting::NotError),
        };
        match name {
            "" => self.set("extra", setting),
            "format=0" => self.set("format", WarningSetting::Ignored),
            "error" => self.warnings_are_errors = is_on,
            "system-headers" => self.warns_in_system_headers = is_on,
            "fatal-errors" => self.errors_are_fatal = is_on,
            _ => {
                let gate = name.strip_prefix("error=").or_else(|| name.strip_prefix("error-"));
                let (name, setting) = gate.map_or((name, setting), |name| (name, error_setting));
                match Unchecked::of_flag(name, setting) {
                    None => self.set(name, setting),
                    unchecked => return unchecked,
                }
            }
        }
        None
    }

    /// The settings that ask for a warning which rcfe can't give.
    pub fn unchecked(&self) -> impl Iterator<Item = Unchecked<'_>> {
        self.settings.iter().filter_map(|(name, setting)| Unchecked::of_flag(name, *setting))
    }

    /// The severity of `message` where no pragma speaks of it.
    pub(super) fn severity(&self, message: &Message) -> Option<Severity> {
        let mut severity = match message.level {
            Level::Extension | Level::Pedantic if self.extensions_are_errors => {
                Some(Severity::Error)
            }
            Level::Fatal | Level::Error | Level::DefaultError => Some(Severity::Error),
            Level::Warning | Level::Notice | Level::Extension => Some(Severity::Warning),
            Level::Pedantic | Level::Off => None,
        };
        let mut may_be_error = message.level != Level::Notice;
        let mut is_named = false;
        let names = (!self.settings.is_empty()).then(|| Names::of(message));
        for (name, setting) in &self.settings {
            if &**name == "everything" {
                // `-Weverything` yields to every more specific flag, wherever that stands.
                if is_named && *setting != WarningSetting::Ignored {
                    continue;
                }
            } else if names.as_ref().is_some_and(|names| names.contains(name)) {
                is_named = true;
            } else {
                continue;
            }
            severity = match setting {
                WarningSetting::Ignored => None,
                WarningSetting::Warning => severity.or(Some(Severity::Warning)),
                WarningSetting::Error => Some(Severity::Error),
                WarningSetting::NotError => {
                    may_be_error = false;
                    severity.map(|_| Severity::Warning)
                }
            };
        }
        let severity = self.unless_silenced(message, severity?)?;
        Some(if self.warnings_are_errors && may_be_error { Severity::Error } else { severity })
    }

    /// The severity of `message` under a pragma, which overrides every flag but `-w`.
    pub(super) fn pragma_severity(
        &self,
        message: &Message,
        setting: WarningSetting,
    ) -> Option<Severity> {
        let severity = match setting {
            WarningSetting::Ignored => return None,
            WarningSetting::Warning | WarningSetting::NotError => Severity::Warning,
            WarningSetting::Error => Severity::Error,
        };
        self.unless_silenced(message, severity)
    }

    /// `-w` spares only what is an error by default and still is one.
    fn unless_silenced(&self, message: &Message, severity: Severity) -> Option<Severity> {
        let is_spared = message.level == Level::DefaultError && severity == Severity::Error;
        (is_spared || !self.is_silent).then_some(severity)
    }
}

#[cfg(test)]
mod tests {
    use super::Severity::{Error, Warning};
    use super::*;

    fn severity(level: Level, name: &'static str, flags: &str) -> Option<Severity> {
        let mut policy = WarningPolicy::default();
        for flag in flags.split_whitespace() {
            match flag {
                "-w" => policy.is_silent = true,
                "-pedantic-errors" => policy.extensions_are_errors = true,
                _ => _ = policy.apply_flag(&flag[2..]),
            }
        }
        policy.severity(&Message { level, warning: Some(name), row: "", text: "" })
    }

    #[test]
    fn flags_combine_as_in_clang() {
        for (level, name, flags, expected) in [
            (Level::Off, "unused-variable", "", None),
            (Level::Off, "unused-const-variable", "-Wall", Some(Warning)),
            (Level::Off, "unused-parameter", "-Wall", None),
            (Level::Off, "unused-parameter", "-W", Some(Warning)),
            (Level::Off, "unused-variable", "-Wall -Wno-unused", None),
            (Level::Off, "unused-variable", "-Wno-unused -Wall -Werror", Some(Error)),
            (Level::Off, "unused-variable", "-Wno-error=unused-variable", None),
            (Level::Off, "shadow", "-Wno-shadow -Weverything", None),
            (Level::Off, "shadow", "-Weverything", Some(Warning)),
            (Level::Warning, "format", "-Wformat=0", None),
            (Level::Warning, "switch", "-Wno-error=switch -Werror", Some(Warning)),
            (Level::Warning, "switch", "-Werror=switch -Wall", Some(Error)),
            (Level::Warning, "switch", "-Werror=switch -w", None),
            (Level::DefaultError, "implicit-int", "-w", Some(Error)),
            (Level::DefaultError, "implicit-int", "-Wall", Some(Error)),
            (Level::DefaultError, "implicit-int", "-Wno-error=implicit", Some(Warning)),
            (Level::DefaultError, "implicit-int", "-Wno-error=implicit -w", None),
            (Level::Pedantic, "gnu-label-as-value", "-Wpedantic", Some(Warning)),
            (Level::Pedantic, "gnu-label-as-value", "-pedantic-errors", Some(Error)),
            (Level::Pedantic, "gnu-label-as-value", "-pedantic-errors -Wno-gnu", None),
        ] {
            assert_eq!(severity(level, name, flags), expected, "{name} under `{flags}`");
        }
    }
}
