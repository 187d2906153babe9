//! Bindings for the programs that run kernels: Rust, C and Python.
//!
//! Of the user's text, only identifiers and escaped string literals reach them.

mod c;
mod devices;
mod program;
mod python;
mod rust;

pub use c::write as write_c;
pub use devices::reconcile;
pub use program::{Interface, Program};
pub use python::write as write_python;
pub use rust::write as write_rust;

/// Source as text. A byte that is not UTF-8 becomes its octal escape, which means the same in a
/// literal and does no harm in a comment.
pub fn source_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        // A zero would end the text early, and is white space to a compiler.
        text += &chunk.valid().replace('\0', " ");
        text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:03o}")));
    }
    text
}
