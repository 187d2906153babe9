//! A device as data: the versions, extensions and limits that a kernel is checked against.

use super::{Extension, ExtensionSet};
use crate::{Language, OpenClVersion, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    pub name: String,
    pub address_bits: u8,
    pub is_big_endian: bool,
    pub limits: DeviceLimits,
    /// The value of `__OPENCL_VERSION__`.
    pub(super) version: u16,
    /// The versions of OpenCL C that it compiles.
    pub(super) languages: Vec<OpenClVersion>,
    /// The one that it takes without `-cl-std=`.
    pub(super) default_language: OpenClVersion,
    pub(super) is_embedded: bool,
    /// The extensions and features that it lists, whether or not rcfe knows them.
    pub(super) listed: Vec<String>,
    /// Items of `-cl-ext=` for what it has or lacks besides.
    pub(super) implied: Vec<String>,
}

/// The most that a device offers a kernel. Sizes are in bytes, and `u64::MAX` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeviceLimits {
    pub local_memory: u64,
    pub parameter_size: u64,
    pub parameters: u64,
    pub constant_parameters: u64,
    pub read_images: u64,
    pub write_images: u64,
    /// Those that are `write_only` or `read_write`, for a kernel that has one of the latter.
    pub writable_images: u64,
    pub samplers: u64,
    pub constant_buffer_size: u64,
    pub work_group_size: u64,
    pub work_item_sizes: [u64; 3],
}

impl Device {
    /// The version that it compiles a unit as, given the one that `-cl-std=` asks for.
    pub fn version_for(&self, asked: Option<OpenClVersion>) -> Result<OpenClVersion, String> {
        match asked {
            None => Ok(self.default_language),
            Some(version) if self.languages.contains(&version) => Ok(version),
            Some(version) => {
                Err(format!("the device has no OpenCL C {version}, which `-cl-std=` asks for"))
            }
        }
    }

    /// The language that it compiles, after the `items` of `-cl-ext=` and with the extensions that
    /// `-D` has `defined`.
    pub fn language(
        &self,
        asked: Option<OpenClVersion>,
        target: &Target,
        items: &[String],
        defined: ExtensionSet,
    ) -> Result<Language, String> {
        let version = self.version_for(asked)?;
        let listed = self.listed.iter().filter(|name| Extension::from_name(name).is_some());
        let own = ["-all".to_owned()].into_iter().chain(listed.map(|name| format!("+{name}")));
        let all: Vec<_> = own.chain(self.implied.iter().chain(items).cloned()).collect();
        let configured = ExtensionSet::configure(version, target, &all)?;
        let is_turned_off = |name: &str| {
            let mut items = items.iter().rev().flat_map(|item| item.rsplit(','));
            let last =
                items.find(|item| [name, "all"].contains(&item.trim_start_matches(['+', '-'])));
            last.is_some_and(|item| item.starts_with('-'))
        };
        // A device's word holds in every version, but for the features that came with 3.0.
        let applies = |name: &&String| match Extension::from_name(name) {
            Some(known) if version >= OpenClVersion::V3_0 => configured.contains(known),
            Some(known) => !known.is_feature_of_3_0(),
            None => version >= OpenClVersion::V3_0 || !name.starts_with("__opencl_c_"),
        };
        let listed = self.listed.iter().filter(applies).filter(|name| !is_turned_off(name));
        let device_extensions: Vec<_> = listed.cloned().collect();
        let known = device_extensions.iter().filter_map(|name| Extension::from_name(name));
        let extensions = known.fold(configured.union(defined), ExtensionSet::with);
        Ok(Language {
            device_version: Some(self.version),
            is_embedded: self.is_embedded,
            device_extensions,
            ..Language::opencl(version, extensions)
        })
    }
}
