//! The typical devices that rcfe has built in.

use super::{Device, DeviceLimits};
use crate::OpenClVersion::{self, V1_0, V1_1, V1_2, V2_0, V3_0};

/// The least that the specification lets a device have; and the work-groups of a small GPU, since
/// the specification promises only one work-item.
const SMALL: DeviceLimits = DeviceLimits {
    local_memory: 32 << 10,
    parameter_size: 1024,
    parameters: 128,
    constant_parameters: 8,
    read_images: 128,
    write_images: 8,
    writable_images: 8,
    samplers: 16,
    constant_buffer_size: 64 << 10,
    work_group_size: 256,
    work_item_sizes: [256, 256, 64],
};

const LARGE: DeviceLimits = DeviceLimits {
    local_memory: 64 << 10,
    parameter_size: 4096,
    parameters: 255,
    constant_parameters: 16,
    read_images: 128,
    write_images: 64,
    writable_images: 64,
    samplers: 16,
    constant_buffer_size: 1 << 20,
    work_group_size: 1024,
    work_item_sizes: [1024; 3],
};

/// The extensions that became a part of OpenCL C 1.1, whose names every device since must list.
const SINCE_1_1: &str = "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics \
    cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics \
    cl_khr_local_int32_extended_atomics";

/// Name, version, address bits, and whether it has every option and the large limits.
const PROFILES: [(&str, OpenClVersion, u8, bool); 5] = [
    ("cl12-minimal", V1_2, 32, false),
    ("cl12-full", V1_2, 64, true),
    ("cl20", V2_0, 64, true),
    ("cl30-minimal", V3_0, 64, false),
    ("cl30-full", V3_0, 64, true),
];

impl Device {
    pub fn built_in() -> impl Iterator<Item = Self> {
        PROFILES.into_iter().map(|(name, version, address_bits, is_full)| {
            let has = |&language: &_| language <= version && (language != V2_0 || is_full);
            Self {
                name: name.into(),
                address_bits,
                is_big_endian: false,
                limits: if is_full { LARGE } else { SMALL },
                version: version as u16,
                languages: [V1_0, V1_1, V1_2, V2_0, V3_0].into_iter().filter(has).collect(),
                default_language: version,
                is_embedded: false,
                listed: SINCE_1_1.split(' ').map(String::from).collect(),
                implied: Vec::from_iter(is_full.then(|| "+all".into())),
            }
        })
    }
}
