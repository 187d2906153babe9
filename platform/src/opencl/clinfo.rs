//! Reads devices from the output of `clinfo --json`.

use super::json::Json;
use super::{Device, DeviceLimits, Extension};
use crate::OpenClVersion::{self, V1_0, V1_1, V1_2, V2_0, V3_0, V3_1};

const LANGUAGES: [OpenClVersion; 6] = [V1_0, V1_1, V1_2, V2_0, V3_0, V3_1];

impl Device {
    /// The devices that have a compiler. The error says what is wrong with the text.
    pub fn from_clinfo(text: &str) -> Result<Vec<Self>, String> {
        let document = Json::parse(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("it is not the JSON of `clinfo --json`: {error}"))?;
        let platforms = document.get("devices").map_or(&[][..], Json::items);
        let mut online =
            platforms.iter().filter_map(|it| it.get("online")).flat_map(Json::items).peekable();
        if online.peek().is_none() {
            return Err("it lists no device; `clinfo --json` writes what is needed".into());
        }
        let has_compiler = |it: &&Json| !is_false(it, "CL_DEVICE_COMPILER_AVAILABLE");
        let devices: Vec<_> = online.filter(has_compiler).map(device).collect::<Result<_, _>>()?;
        if devices.is_empty() {
            Err("none of its devices has a compiler".into())
        } else {
            Ok(devices)
        }
    }
}

fn is_false(device: &Json, key: &str) -> bool {
    device.get(key) == Some(&Json::Bool(false))
}

fn lacks(key: &str) -> String {
    format!("a device has no valid `{key}`")
}

fn text<'j>(device: &'j Json, key: &str) -> Result<&'j str, String> {
    device.get(key).and_then(Json::text).ok_or_else(|| lacks(key))
}

fn device(device: &Json) -> Result<Device, String> {
    let numbered = |key| version_number(text(device, key)?).ok_or_else(|| lacks(key));
    let version = numbered("CL_DEVICE_VERSION")?;
    // The query came with OpenCL 1.1.
    let declared = if version == 100 { 100 } else { numbered("CL_DEVICE_OPENCL_C_VERSION")? };
    let features = device.get("CL_DEVICE_OPENCL_C_FEATURES").map_or(&[][..], Json::entries);
    let names = text(device, "CL_DEVICE_EXTENSIONS")?.split_ascii_whitespace();
    let listed: Vec<_> =
        names.map(String::from).chain(features.iter().map(|it| it.0.clone())).collect();
    let lists = |name: &str| listed.iter().any(|it| it == name);
    let mut implied = Vec::new();
    if let Some(&Json::Bool(has_images)) = device.get("CL_DEVICE_IMAGE_SUPPORT") {
        implied.push(format!("{}{}", if has_images { '+' } else { '-' }, Extension::Images.name()));
    }
    let is_embedded =
        text(device, "CL_DEVICE_PROFILE").is_ok_and(|it| it.trim() == "EMBEDDED_PROFILE");
    if is_embedded && lists("__opencl_c_int64") {
        implied.push(format!("+{}", Extension::EmbeddedInt64.name()));
    }
    let languages = listed_languages(device).unwrap_or_else(|| {
        // A device of OpenCL 3 has OpenCL C 3, though it doesn't declare so. It has OpenCL C 2.0
        // only with all of that version's features, for which the rarest stands.
        let has = |&language: &OpenClVersion| match language {
            _ if language as u16 <= declared => true,
            V2_0 => version >= 300 && lists(Extension::DeviceEnqueue.name()),
            _ => language >= V3_0 && language as u16 <= version,
        };
        LANGUAGES.into_iter().filter(has).collect()
    });
    Ok(Device {
        name: text(device, "CL_DEVICE_NAME")?.trim().into(),
        address_bits: match device.get("CL_DEVICE_ADDRESS_BITS") {
            Some(Json::Count(32)) => 32,
            Some(Json::Count(64)) => 64,
            _ => return Err(lacks("CL_DEVICE_ADDRESS_BITS")),
        },
        is_big_endian: is_false(device, "CL_DEVICE_ENDIAN_LITTLE"),
        limits: limits(device, is_embedded)?,
        version,
        default_language: languages.iter().copied().filter(|&it| it < V2_0).max().unwrap_or(V1_2),
        languages,
        is_embedded,
        listed,
        implied,
    })
}

fn listed_languages(device: &Json) -> Option<Vec<OpenClVersion>> {
    let entries = device.get("CL_DEVICE_OPENCL_C_ALL_VERSIONS")?.entries();
    let numbers = entries.iter().filter_map(|(_, it)| version_number(it.get("version")?.text()?));
    let known = |number| LANGUAGES.into_iter().find(|&language| language as u16 == number);
    Some(Vec::from_iter(numbers.filter_map(known))).filter(|languages| !languages.is_empty())
}

/// A limit that the device doesn't state isn't checked.
fn limits(device: &Json, is_embedded: bool) -> Result<DeviceLimits, String> {
    let count = |key: &str, value: Option<&Json>| match value {
        None => Ok(u64::MAX),
        Some(&Json::Count(count)) => Ok(count),
        Some(_) => Err(format!("a device's `{key}` is not a number; correct it, or remove it")),
    };
    let limit = |key| count(key, device.get(key));
    let has_images = !is_false(device, "CL_DEVICE_IMAGE_SUPPORT");
    let image_limit = |key| if has_images { limit(key) } else { Ok(0) };
    let keys = ["CL_DEVICE_MAX_WORK_GROUP_SIZES", "CL_DEVICE_MAX_WORK_ITEM_SIZES"];
    let extent = |index: usize| match keys.iter().find_map(|&key| Some((key, device.get(key)?))) {
        Some((key, Json::List(extents))) => count(key, extents.get(index)),
        Some((key, _)) => Err(lacks(key)),
        None => Ok(u64::MAX),
    };
    let parameter_size = limit("CL_DEVICE_MAX_PARAMETER_SIZE")?;
    Ok(DeviceLimits {
        local_memory: limit("CL_DEVICE_LOCAL_MEM_SIZE")?,
        parameter_size,
        // No query gives it: the specification ties it to the size.
        parameters: if parameter_size == 1024 && !is_embedded { 128 } else { 255 },
        constant_parameters: limit("CL_DEVICE_MAX_CONSTANT_ARGS")?,
        read_images: image_limit("CL_DEVICE_MAX_READ_IMAGE_ARGS")?,
        write_images: image_limit("CL_DEVICE_MAX_WRITE_IMAGE_ARGS")?,
        writable_images: image_limit("CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS")?,
        samplers: image_limit("CL_DEVICE_MAX_SAMPLERS")?,
        constant_buffer_size: limit("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE")?,
        work_group_size: limit("CL_DEVICE_MAX_WORK_GROUP_SIZE")?,
        work_item_sizes: [extent(0)?, extent(1)?, extent(2)?],
    })
}

/// 120 for "OpenCL 1.2 …", "OpenCL C 1.2 …" or "1.2.0".
fn version_number(text: &str) -> Option<u16> {
    let mut parts = text.split_ascii_whitespace().find(|word| word.contains('.'))?.split('.');
    let mut part = || parts.next()?.parse::<u8>().ok().map(u16::from);
    Some(part()? * 100 + part()? * 10)
}
