//! The devices that a kernel can be checked for.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use rcfe_platform::Target;
use rcfe_platform::opencl::Device;

use crate::OptionsError;
use crate::options::target_of;

/// An OpenCL device, real or typical.
///
/// ```
/// let source = "kernel void halve(global double *values) { values[0] /= 2; }";
/// let check = |name: &str| {
///     let options = rcfe::Options::new().profile(name.parse().unwrap());
///     rcfe::check_source("halve.cl", source, &options)
/// };
/// assert!(check("cl12-minimal").has_errors());
/// assert!(!check("cl12-full").has_errors());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// The device's name, with a number if another device has that too.
    pub(crate) name: String,
    pub(crate) device: Arc<Device>,
    /// The files that describe it.
    pub(crate) files: Vec<PathBuf>,
}

impl Profile {
    fn new(device: Device) -> Self {
        Self { name: device.name.clone(), device: Arc::new(device), files: Vec::new() }
    }

    /// The built-in profiles: `cl12-minimal`, `cl12-full`, `cl20`, `cl30-minimal` and `cl30-full`.
    pub fn all() -> impl Iterator<Item = Self> {
        Device::built_in().map(Self::new)
    }

    /// A profile for each device that has a compiler, in the output of `clinfo --json`.
    pub fn from_clinfo(json: &str) -> Result<Vec<Self>, OptionsError> {
        Ok(Device::from_clinfo(json).map_err(OptionsError)?.into_iter().map(Self::new).collect())
    }

    /// As [`Profile::from_clinfo`], from a file in UTF-8 or with a byte order mark.
    pub fn read_clinfo(path: &Path) -> Result<Vec<Self>, OptionsError> {
        let fault = |reason: &dyn Display| {
            OptionsError(format!("cannot read a device from `{}`: {reason}", path.display()))
        };
        let bytes = fs::read(path).map_err(|error| fault(&error))?;
        let profiles = Self::from_clinfo(&encoding_rs::UTF_8.decode(&bytes).0);
        let profiles = profiles.map_err(|error| fault(&error))?.into_iter();
        Ok(profiles.map(|profile| Self { files: vec![path.into()], ..profile }).collect())
    }

    /// The name of a built-in profile, or of the device.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn target(&self) -> Result<Target, OptionsError> {
        let target = target_of(if self.device.address_bits == 32 { "spir" } else { "spir64" })?;
        Ok(Target { is_big_endian: self.device.is_big_endian, ..target })
    }

    /// Puts it last among `profiles`. Two devices that are alike in all are one model; two that
    /// share only their name, as under two drivers, are told apart by a number.
    pub(crate) fn add_to(mut self, profiles: &mut Vec<Self>) {
        for alike in profiles.extract_if(.., |known| known.device == self.device) {
            self.files.extend(alike.files);
        }
        for number in 2.. {
            if profiles.iter().all(|known| known.name != self.name) {
                break;
            }
            self.name = format!("{} #{number}", self.device.name);
        }
        profiles.push(self);
    }
}

/// Finds a built-in profile by its name.
impl FromStr for Profile {
    type Err = OptionsError;

    fn from_str(name: &str) -> Result<Self, OptionsError> {
        Self::all().find(|profile| profile.name == name).ok_or_else(|| {
            let known = Vec::from_iter(Self::all().map(|it| format!("`{}`", it.name))).join(", ");
            OptionsError(format!("unknown profile `{name}`; use one of {known}"))
        })
    }
}
