//! What other languages need to know about a checked unit: the reflection of its kernels, layouts
//! and constants, the bindings for a kernel's hosts, and Rust bindings for a C header.
//!
//! This crate is a part of `rcfe` and carries no stability promise beyond what `rcfe` exports.

/// Appends a formatted line to a `String`.
macro_rules! emit {
    ($text:expr, $($format:tt)*) => {{
        _ = ::std::fmt::Write::write_fmt(&mut *$text, format_args!($($format)*));
        $text.push('\n');
    }};
}

#[cfg(feature = "headers")]
pub mod header;
pub mod host;
pub mod macros;
mod names;
mod omission;
pub mod reflection;
mod rust;
mod value;

pub use omission::Omission;
pub use value::Value;
