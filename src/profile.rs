//! Devices as data: the version, extensions and limits that a kernel is checked against.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::str::FromStr;

use rcfe_lint::DeviceLimits;
use rcfe_platform::{Extension, OpenClVersion, Target};
use serde_json::Value;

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
    pub(crate) name: String,
    /// The value of `__OPENCL_VERSION__`.
    pub(crate) device_version: u16,
    /// The version that units are checked as, unless `-cl-std=` names another.
    version: OpenClVersion,
    highest_version: OpenClVersion,
    address_bits: u8,
    is_big_endian: bool,
    /// As the items of `-cl-ext=`.
    pub(crate) extensions: Vec<String>,
    pub(crate) limits: DeviceLimits,
    /// The file that it was read from.
    pub(crate) file: Option<std::path::PathBuf>,
}

/// The least that the specification lets a device have; and the work-groups of a small GPU, since
/// the specification promises only one work-item.
const SMALL: DeviceLimits = DeviceLimits {
    local_memory: 32 << 10,
    parameter_size: 1024,
    constant_parameters: 8,
    constant_buffer_size: 64 << 10,
    work_group_size: 256,
    work_item_sizes: [256, 256, 64],
};

const LARGE: DeviceLimits = DeviceLimits {
    local_memory: 64 << 10,
    parameter_size: 4096,
    constant_parameters: 16,
    constant_buffer_size: 1 << 20,
    work_group_size: 1024,
    work_item_sizes: [1024; 3],
};

/// The extensions that became a part of OpenCL C 1.1, whose names every device since must list.
const SINCE_1_1: &str = "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics \
    cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics \
    cl_khr_local_int32_extended_atomics";

/// Name, version, address bits, what it has beyond the version's own, and limits.
const PROFILES: [(&str, OpenClVersion, u8, &str, DeviceLimits); 5] = [
    ("cl12-minimal", OpenClVersion::V1_2, 32, "", SMALL),
    ("cl12-full", OpenClVersion::V1_2, 64, "all", LARGE),
    ("cl20", OpenClVersion::V2_0, 64, "all", LARGE),
    ("cl30-minimal", OpenClVersion::V3_0, 64, "", SMALL),
    ("cl30-full", OpenClVersion::V3_0, 64, "all", LARGE),
];

impl Profile {
    /// The built-in profiles: `cl12-minimal`, `cl12-full`, `cl20`, `cl30-minimal` and `cl30-full`.
    pub fn all() -> impl Iterator<Item = Self> {
        PROFILES.into_iter().map(|(name, version, address_bits, more, limits)| Self {
            name: name.into(),
            device_version: version as u16,
            version,
            highest_version: version,
            address_bits,
            is_big_endian: false,
            extensions: only(SINCE_1_1.split(' ').chain(more.split_terminator(' '))),
            limits,
            file: None,
        })
    }

    /// A profile for each device in the output of `clinfo --json`.
    pub fn from_clinfo(json: &str) -> Result<Vec<Self>, OptionsError> {
        let document: Value =
            serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(|error| {
                OptionsError(format!("it is not the JSON of `clinfo --json`: {error}"))
            })?;
        let platforms = document["devices"].as_array().into_iter().flatten();
        let devices = platforms.filter_map(|platform| platform["online"].as_array()).flatten();
        let profiles: Vec<_> = devices.map(Self::from_device).collect::<Result<_, _>>()?;
        if profiles.is_empty() {
            return Err(OptionsError(
                "it lists no device; `clinfo --json` writes what is needed".into(),
            ));
        }
        Ok(profiles)
    }

    /// As [`Profile::from_clinfo`], from a file.
    pub fn read_clinfo(path: &Path) -> Result<Vec<Self>, OptionsError> {
        let fault = |reason: &dyn Display| {
            OptionsError(format!("cannot read a device from `{}`: {reason}", path.display()))
        };
        Self::from_clinfo(&fs::read_to_string(path).map_err(|error| fault(&error))?)
            .map_err(|error| fault(&error))
            .map(|all| all.into_iter().map(|it| Self { file: Some(path.into()), ..it }).collect())
    }

    fn from_device(device: &Value) -> Result<Self, OptionsError> {
        let lacks = |key| OptionsError(format!("a device has no valid `{key}`"));
        let numbered =
            |key| device[key].as_str().and_then(version_number).ok_or_else(|| lacks(key));
        let (device_version, declared) =
            (numbered("CL_DEVICE_VERSION")?, numbered("CL_DEVICE_OPENCL_C_VERSION")?);
        let address_bits = match device["CL_DEVICE_ADDRESS_BITS"].as_u64() {
            Some(32) => 32,
            Some(64) => 64,
            _ => return Err(lacks("CL_DEVICE_ADDRESS_BITS")),
        };
        let listed =
            device["CL_DEVICE_EXTENSIONS"].as_str().ok_or_else(|| lacks("CL_DEVICE_EXTENSIONS"))?;
        let features = device["CL_DEVICE_OPENCL_C_FEATURES"].as_object().into_iter().flatten();
        let names = listed.split_ascii_whitespace().chain(features.map(|(name, _)| name.as_str()));
        let mut extensions = only(names.filter(|name| Extension::from_name(name).is_some()));
        if let Some(has_images) = device["CL_DEVICE_IMAGE_SUPPORT"].as_bool() {
            extensions.push(format!(
                "{}{}",
                if has_images { '+' } else { '-' },
                Extension::Images.name()
            ));
        }
        let limit = |value: &Value| value.as_u64().unwrap_or(u64::MAX);
        Ok(Self {
            name: device["CL_DEVICE_NAME"]
                .as_str()
                .ok_or_else(|| lacks("CL_DEVICE_NAME"))?
                .trim()
                .into(),
            device_version,
            version: language_version(declared),
            // A device of OpenCL 3.0 has OpenCL C 3.0, though this query never says so.
            highest_version: language_version(if device_version >= 300 { 300 } else { declared }),
            address_bits,
            is_big_endian: device["CL_DEVICE_ENDIAN_LITTLE"] == false,
            extensions,
            file: None,
            limits: DeviceLimits {
                local_memory: limit(&device["CL_DEVICE_LOCAL_MEM_SIZE"]),
                parameter_size: limit(&device["CL_DEVICE_MAX_PARAMETER_SIZE"]),
                constant_parameters: limit(&device["CL_DEVICE_MAX_CONSTANT_ARGS"]),
                constant_buffer_size: limit(&device["CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"]),
                work_group_size: limit(&device["CL_DEVICE_MAX_WORK_GROUP_SIZE"]),
                work_item_sizes: [0, 1, 2]
                    .map(|it| limit(&device["CL_DEVICE_MAX_WORK_ITEM_SIZES"][it])),
            },
        })
    }

    /// The name of a built-in profile, or of the device.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn target(&self) -> Result<Target, OptionsError> {
        let target = target_of(if self.address_bits == 32 { "spir" } else { "spir64" })?;
        Ok(Target { is_big_endian: self.is_big_endian, ..target })
    }

    /// The version that the device compiles a unit as, given the one that `-cl-std=` asks for.
    pub(crate) fn version_for(
        &self,
        asked: Option<OpenClVersion>,
    ) -> Result<OpenClVersion, OptionsError> {
        let version = asked.unwrap_or(self.version);
        // A device of OpenCL 3.0 has OpenCL C 2.0 only with all of its features; the rarest stands for them.
        let has_2_0 = self.version == OpenClVersion::V2_0
            || self
                .extensions
                .iter()
                .any(|it| it == "+all" || it[1..] == *Extension::DeviceEnqueue.name());
        if version > self.highest_version || version == OpenClVersion::V2_0 && !has_2_0 {
            let (major, minor) = (version as u16 / 100, version as u16 / 10 % 10);
            return Err(OptionsError(format!(
                "the device has no OpenCL C {major}.{minor}, which `-cl-std=` asks for"
            )));
        }
        Ok(version)
    }
}

/// The items of `-cl-ext=` for a device that has these and no others.
fn only<'n>(names: impl Iterator<Item = &'n str>) -> Vec<String> {
    ["-all".to_owned()].into_iter().chain(names.map(|name| format!("+{name}"))).collect()
}

/// 120 for "OpenCL 1.2 …" or "OpenCL C 1.2 …".
fn version_number(text: &str) -> Option<u16> {
    let (major, minor) = text.split_ascii_whitespace().find_map(|word| word.split_once('.'))?;
    Some(u16::from(major.parse::<u8>().ok()?) * 100 + u16::from(minor.parse::<u8>().ok()?) * 10)
}

fn language_version(number: u16) -> OpenClVersion {
    use OpenClVersion::*;
    [V3_0, V2_0, V1_2, V1_1].into_iter().find(|&it| it as u16 <= number).unwrap_or(V1_0)
}

/// Finds a built-in profile by its name.
impl FromStr for Profile {
    type Err = OptionsError;

    fn from_str(name: &str) -> Result<Self, OptionsError> {
        Self::all().find(|profile| profile.name == name).ok_or_else(|| {
            let known = PROFILES.map(|profile| format!("`{}`", profile.0)).join(", ");
            OptionsError(format!("unknown profile `{name}`; use one of {known}"))
        })
    }
}
