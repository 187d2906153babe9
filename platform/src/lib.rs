//! What a unit is read for: its dialect, its machine, and OpenCL's extensions and devices.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod architecture;
pub mod assembly;
mod extension;
mod features;
mod generation;
pub mod intrinsics;
mod language;
pub mod macros;
mod session;
pub mod target;

pub use architecture::{Attributes, Convention};
pub use extension::{Extension, ExtensionSet};
pub use generation::Generation;
pub use language::{Language, LaxVectors, OpenClVersion, Standard};
pub use session::Session;
pub use target::Target;
