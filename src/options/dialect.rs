//! Settles a unit's language and target, which depend on its name as well as on the flags.

use std::path::Path;

use rcfe_platform::target::{MachineFlags, Triple};
use rcfe_platform::{Extension, ExtensionSet, Language, OpenClVersion, Standard, Target};

use super::OptionsError;
use crate::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SourceKind {
    C,
    OpenCl,
}

/// What `-fname` (true) or `-fno-name` (false) does.
pub(super) type Switch = fn(&mut Language, &mut Target, bool);

/// What a flag does to the language or the target, and the value that it does it with.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Switch(Switch, bool),
    Number(fn(&mut Language, &mut Target, u32), u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Dialect {
    /// `-x`
    pub(crate) kind: Option<SourceKind>,
    /// `-x c-header` or `-x cl-header`
    is_header: bool,
    /// The edition, and whether it is the `gnu` form.
    pub(super) standard: Option<(Standard, bool)>,
    pub(super) opencl_version: Option<OpenClVersion>,
    /// The items of `-cl-ext=`.
    pub(super) extensions: Vec<String>,
    /// The extensions whose macros `-D` defines.
    pub(super) defined_extensions: Vec<Extension>,
    /// The devices to check for. A language is resolved for the last.
    pub(crate) profiles: Vec<Profile>,
    target: Option<Triple>,
    /// The name of the build's compiler, if it is for a machine that rcfe doesn't know.
    pub(super) unknown_compiler: Option<String>,
    pub(super) machine: MachineFlags,
    pub(super) changes: Vec<Change>,
}

impl Dialect {
    pub(super) fn set_target(&mut self, triple: &str) -> Result<(), OptionsError> {
        self.target = Some(triple_of(triple)?);
        Ok(())
    }

    /// Applies `-arch`, which only Apple's compilers have.
    pub(super) fn set_apple_architecture(&mut self, name: &str) -> Result<(), OptionsError> {
        let triple = triple_of(&format!("{name}-apple-macos"))?;
        self.target = Some(match self.target.take() {
            Some(earlier) => earlier.with_architecture_of(triple),
            None => triple,
        });
        Ok(())
    }

    pub(super) fn add_profile(&mut self, profile: Profile) {
        profile.add_to(&mut self.profiles);
    }

    /// Applies the value of `-x`.
    pub(super) fn set_kind(&mut self, name: &str) -> Result<(), OptionsError> {
        self.is_header = name.ends_with("-header");
        self.kind = match name {
            "c" | "c-header" | "cpp-output" => Some(SourceKind::C),
            "cl" | "cl-header" => Some(SourceKind::OpenCl),
            "none" => None,
            _ => return Err(OptionsError(format!("`-x {name}` is neither `c` nor `cl`"))),
        };
        Ok(())
    }

    /// Applies the value of `-std=`, which may name a version of OpenCL C too.
    pub(super) fn set_standard(&mut self, name: &str) -> Result<(), OptionsError> {
        if name.starts_with("cl") || name.starts_with("CL") {
            return self.set_opencl_version(name);
        }
        let year = ["gnu", "c", "iso9899:"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let standard = match year {
            Some("89" | "90" | "1990" | "199409") => Standard::C89,
            Some("99" | "9x" | "1999" | "199x") => Standard::C99,
            Some("11" | "1x" | "2011" | "201x") => Standard::C11,
            Some("17" | "18" | "2017" | "2018") => Standard::C17,
            Some("23" | "2x" | "2024") => Standard::C23,
            _ => {
                return Err(OptionsError(format!(
                    "unknown standard `{name}`; use `c89`, `c99`, `c11`, `c17`, `c23` or the `gnu` form of one"
                )));
            }
        };
        self.standard = Some((standard, name.starts_with("gnu")));
        Ok(())
    }

    pub(super) fn set_opencl_version(&mut self, name: &str) -> Result<(), OptionsError> {
        self.opencl_version = Some(match name.to_ascii_uppercase().as_str() {
            "CL" | "CL1.0" => OpenClVersion::V1_0,
            "CL1.1" => OpenClVersion::V1_1,
            "CL1.2" => OpenClVersion::V1_2,
            "CL2.0" => OpenClVersion::V2_0,
            "CL3.0" => OpenClVersion::V3_0,
            "CL3.1" => OpenClVersion::V3_1,
            cxx if cxx.starts_with("CLC++") => {
                return Err(OptionsError(format!(
                    "`{name}` is C++ for OpenCL, which rcfe doesn't read"
                )));
            }
            _ => {
                return Err(OptionsError(format!(
                    "unknown OpenCL C version `{name}`; use `CL1.0`, `CL1.1`, `CL1.2`, `CL2.0`, `CL3.0` or `CL3.1`"
                )));
            }
        });
        Ok(())
    }

    /// Finds the flags that contradict each other, before any unit is named.
    pub(super) fn validate(&self) -> Result<(), OptionsError> {
        if let (Some(compiler), None) = (&self.unknown_compiler, &self.target) {
            return Err(OptionsError(format!(
                "rcfe doesn't know the machine that `{compiler}` compiles for; name one with the same data model with `--target=`"
            )));
        }
        if !self.extensions.is_empty() {
            Self { profiles: Vec::new(), ..self.clone() }.resolve_as(SourceKind::OpenCl)?;
        }
        if !self.machine.is_empty() {
            self.resolve_as(SourceKind::C)?;
        }
        Ok(())
    }

    /// The version that `-cl-std=` names, or else the one after 1.2 that every device is checked
    /// as. A driver takes no other without being told.
    pub(crate) fn common_opencl_version(&self) -> Option<OpenClVersion> {
        let mut versions =
            self.profiles.iter().map(|profile| profile.device.version_for(None).ok());
        let first = versions.next().flatten().filter(|&it| it > OpenClVersion::V1_2);
        self.opencl_version.or(first.filter(|_| versions.all(|other| other == first)))
    }

    /// Whether the unit called `name` is OpenCL C.
    pub(crate) fn is_opencl(&self, name: &str) -> bool {
        let by_name = match Path::new(name).extension().and_then(|end| end.to_str()) {
            _ if has_opencl_name(Path::new(name)) => true,
            Some("c") if self.standard.is_some() => false,
            Some("c") => self.opencl_version.is_some(),
            _ => self.opencl_version.is_some() || !self.profiles.is_empty(),
        };
        self.kind.map_or(by_name, |kind| kind == SourceKind::OpenCl)
    }

    /// Whether the last device has an extension or optional feature, in its own version or the
    /// later one that `-cl-std=` names.
    pub(crate) fn has_feature(&self, name: &str) -> bool {
        let has = |language: &Language| match Extension::from_name(name) {
            Some(feature) => language.supports(feature),
            None if name == "__opencl_c_int64" => language.has_int64(),
            None => {
                language.lists(name)
                    || self.extensions.iter().any(|item| item.strip_prefix('+') == Some(name))
            }
        };
        let own = Self { opencl_version: None, ..self.clone() };
        let resolved = [self, &own].into_iter().flat_map(|it| it.resolve_as(SourceKind::OpenCl));
        // A device that can't be resolved is checked, so that the fault is reported.
        resolved.max_by_key(|it| it.0.opencl).is_none_or(|it| has(&it.0))
    }

    /// The language and target of the unit called `name`.
    pub(crate) fn resolve(&self, name: &str) -> Result<(Language, Target), OptionsError> {
        if self.kind.is_none() && name.ends_with(".clcpp") {
            return Err(OptionsError(format!(
                "`{name}` is C++ for OpenCL, which rcfe doesn't read"
            )));
        }
        let kind = if self.is_opencl(name) { SourceKind::OpenCl } else { SourceKind::C };
        let (mut language, target) = self.resolve_as(kind)?;
        let is_named_as_header = Path::new(name).extension().is_some_and(|end| end == "h");
        language.is_header = self.is_header || (self.kind.is_none() && is_named_as_header);
        Ok((language, target))
    }

    pub(crate) fn resolve_as(&self, kind: SourceKind) -> Result<(Language, Target), OptionsError> {
        let profile = self.profiles.last();
        let mut target = match (&self.target, kind) {
            (Some(triple), _) => Target::new(triple.clone(), &self.machine),
            (None, SourceKind::C) => Target::new(Triple::host(), &self.machine),
            // The processor's flags are for the host's code, in a command that has both.
            (None, SourceKind::OpenCl) => {
                let device = profile.map_or_else(|| target_of("spir64"), Profile::target)?;
                let is_big_endian = device.is_big_endian;
                Target::new(device.triple, &self.machine.for_device()).map(|mut target| {
                    target.is_big_endian = is_big_endian;
                    target
                })
            }
        }
        .map_err(OptionsError)?;
        let language = match kind {
            SourceKind::C => {
                let (standard, gnu) = self.standard.unwrap_or((Standard::C17, true));
                Language::c(standard, gnu)
            }
            SourceKind::OpenCl => {
                target = target.for_opencl();
                let (asked, items) = (self.opencl_version, &self.extensions);
                let defined = self.defined_extensions.iter().copied();
                let defined = defined.fold(ExtensionSet::EMPTY, ExtensionSet::with);
                let version = asked.unwrap_or(OpenClVersion::V1_2);
                match profile {
                    Some(profile) => profile.device.language(asked, &target, items, defined),
                    None => ExtensionSet::configure(version, &target, items)
                        .map(|extensions| Language::opencl(version, extensions.union(defined))),
                }
                .map_err(OptionsError)?
            }
        };
        let mut language = language.for_target(&target);
        for &change in &self.changes {
            match change {
                Change::Switch(apply, is_on) => apply(&mut language, &mut target, is_on),
                Change::Number(apply, value) => apply(&mut language, &mut target, value),
            }
        }
        Ok((language, target))
    }
}

pub(crate) fn has_opencl_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| ["cl", "ocl", "opencl"].iter().any(|it| end.eq_ignore_ascii_case(it)))
}

pub(crate) fn target_of(triple: &str) -> Result<Target, OptionsError> {
    Target::new(triple_of(triple)?, &MachineFlags::default()).map_err(OptionsError)
}

fn triple_of(triple: &str) -> Result<Triple, OptionsError> {
    Triple::parse(triple).ok_or_else(|| {
        OptionsError(format!(
            "unknown target `{triple}`; use a triple such as `x86_64-linux-gnu` or `spir64`"
        ))
    })
}
