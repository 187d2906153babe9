//! What differs among OpenCL's devices: extensions, versions and limits.

mod clinfo;
mod device;
mod extension;
mod json;
mod profiles;

pub use device::{Device, DeviceLimits};
pub use extension::{Extension, ExtensionSet};
