//! What a unit is read for: its dialect, its machine, and OpenCL's extensions and devices.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod architecture;
pub mod assembly;
mod features;
mod generation;
pub mod intrinsics;
mod language;
pub mod macros;
pub mod opencl;
mod session;
pub mod target;

pub use architecture::{Attributes, Convention};
pub use generation::Generation;
pub use language::{Language, LaxVectors, OpenClVersion, Standard};
pub use opencl::{Extension, ExtensionSet};
pub use session::Session;
pub use target::Target;
