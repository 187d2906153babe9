//! The rules and the library that OpenCL C adds to C.

mod address_space;
mod declaration;
pub(crate) mod kernel;
pub mod library;
