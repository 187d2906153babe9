//! The `-m` flags, whose meaning depends on the architecture.

use super::{System, Triple, triple};
use crate::architecture;
use crate::features::lists;

/// The flags that choose a system's oldest version, and the system.
const OLDEST_VERSIONS: [(&str, &str); 3] = [
    ("macos-version-min macosx-version-min", "macos"),
    ("ios-version-min iphoneos-version-min ios-simulator-version-min", "ios"),
    ("tvos-version-min appletvos-version-min", "tvos"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Bits32,
    Bits64,
    /// x86-64 with 32-bit pointers.
    X32,
}

/// What a command says of its machine beyond the triple.
#[derive(Clone, Debug, Default)]
pub struct MachineFlags {
    pub width: Option<Width>,
    pub is_big_endian: Option<bool>,
    /// `-mNAME=value`, in order.
    options: Vec<(String, String)>,
    /// `-mNAME` and `-mno-NAME`, in order.
    switches: Vec<(String, bool)>,
}

impl MachineFlags {
    /// Whether some architecture has the flag that has `name` after its `-m`.
    pub fn knows(name: &str) -> bool {
        let mut all = architecture::ALL.iter();
        match name.split_once('=') {
            Some((name, _)) => {
                all.any(|it| lists(it.options, name)) || oldest_version_of(name).is_some()
            }
            None => all.any(|it| it.has_switch(name.strip_prefix("no-").unwrap_or(name))),
        }
    }

    /// Takes in what follows `-m`.
    pub fn add(&mut self, flag: &str) {
        match (flag.split_once('='), flag.strip_prefix("no-")) {
            (Some((name, value)), _) => self.options.push((name.into(), value.into())),
            (None, negated) => {
                self.switches.push((negated.unwrap_or(flag).into(), negated.is_none()))
            }
        }
    }

    /// Every flag that some architecture has.
    pub fn spellings() -> impl Iterator<Item = String> {
        architecture::ALL.iter().flat_map(|it| {
            let options = it.options.split_ascii_whitespace().map(|name| format!("-m{name}="));
            options.chain(it.switch_names().map(|name| format!("-m{name}")))
        })
    }

    pub fn is_empty(&self) -> bool {
        (self.width, self.is_big_endian) == (None, None)
            && self.options.is_empty()
            && self.switches.is_empty()
    }

    /// Only what a device shares with its host: the width of a pointer.
    pub fn for_device(&self) -> Self {
        let width = self.width.map(|width| if width == Width::X32 { Width::Bits32 } else { width });
        Self { width, ..Self::default() }
    }

    /// The value of the last `-mNAME=`.
    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|option| option.0 == name).map(|option| &*option.1)
    }

    /// That value, which must be one of `choices`.
    pub(crate) fn choice(&self, name: &str, choices: &str) -> Result<Option<&str>, String> {
        self.value(name).map(|value| one_of(choices, name, value)).transpose()
    }

    /// The value of each `-mNAME=`, which must be one of `choices`.
    pub(crate) fn choices(&self, name: &str, choices: &str) -> Result<Vec<&str>, String> {
        let options = self.options.iter().filter(|option| option.0 == name);
        options.map(|option| one_of(choices, name, &option.1)).collect()
    }

    pub(crate) fn switches(&self) -> impl DoubleEndedIterator<Item = (&str, bool)> {
        self.switches.iter().map(|(name, is_on)| (&**name, *is_on))
    }

    /// The triple after the flags that change a part of it. Refuses another architecture's flags.
    pub(super) fn applied_to(&self, mut triple: Triple) -> Result<Triple, String> {
        let description = triple.description;
        let name = triple.architecture.clone();
        let foreign = |flag: &str| {
            Err(format!("`-m{flag}` is not a flag for `{name}`; name the machine with `--target=`"))
        };
        if let Some(width) = self.width {
            let bits = if width == Width::Bits32 { 32 } else { 64 };
            if width == Width::X32 && !lists(description.variants, "x32") {
                return foreign("x32");
            } else if bits != triple.bits && !lists(description.variants, "width") {
                return Err(format!("the target has no {bits}-bit form for `-m{bits}` to select"));
            }
            triple.bits = bits;
            triple.environment = triple.environment.trim_end_matches("x32").into();
            triple.environment += if width == Width::X32 { "x32" } else { "" };
        }
        if let Some(is_big) = self.is_big_endian.filter(|&is_big| is_big != triple.is_big_endian) {
            if !lists(description.variants, "byte-order") {
                return foreign(if is_big { "big-endian" } else { "little-endian" });
            }
            triple.is_big_endian = is_big;
        }
        if let Some((name, is_on)) = self.switches().find(|(name, _)| !description.has_switch(name))
        {
            return foreign(&format!("{}{name}", if is_on { "" } else { "no-" }));
        }
        for (name, value) in &self.options {
            match oldest_version_of(name) {
                Some(system) if triple.system == System::Darwin => {
                    let bad = || format!("`-m{name}=` needs a version, not `{value}`");
                    triple.version = triple::version(value).ok_or_else(bad)?;
                    triple.system_name = system.into();
                    if name.contains("simulator") {
                        triple.environment = "simulator".into();
                    }
                }
                _ if lists(description.options, name) => {}
                _ => return foreign(&format!("{name}={value}")),
            }
        }
        Ok(triple)
    }
}

fn oldest_version_of(flag: &str) -> Option<&'static str> {
    OLDEST_VERSIONS.iter().find(|row| lists(row.0, flag)).map(|row| row.1)
}

fn one_of<'v>(choices: &str, name: &str, value: &'v str) -> Result<&'v str, String> {
    if lists(choices, value) {
        return Ok(value);
    }
    let choices = choices.split_ascii_whitespace().collect::<Vec<_>>().join("`, `");
    Err(format!("rcfe does not support `-m{name}={value}` on this target; use `{choices}`"))
}
