//! The rules and the library that OpenCL C adds to C.

mod address_space;
mod declaration;
mod kernel;
pub mod library;

pub(crate) use kernel::Suspects;
