//! The bounds that keep any input from exhausting time, memory or the stack.

/// Input beyond a limit is refused with one diagnostic that names the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How deep brackets, declarators, operators, statements and macro arguments may nest.
    pub nesting: u32,
    /// How deep `#include` may nest.
    pub include_depth: u32,
    /// How many tokens macros and repeated includes may add to a unit, rescanned ones included.
    pub tokens: u64,
    /// How many bytes one file may have.
    pub file_size: u64,
    /// How many errors are reported; 0 for all.
    pub errors: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            nesting: 2048,
            include_depth: 200,
            tokens: 8_000_000,
            file_size: 256 << 20,
            errors: 20,
        }
    }
}
