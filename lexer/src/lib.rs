//! The lexer and preprocessor of rcfe.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod headers;
mod include;
pub mod literal;
mod opencl_macros;
mod predefined;
mod preprocessor;
mod scanner;
mod token;

pub use include::{DiskProvider, IncludeProvider, MemoryProvider};
pub use opencl_macros::opencl_macros_near;
pub use preprocessor::log::{MentionKind, PreprocessorLog};
pub use preprocessor::{
    Features, MacroExpander, MacroFlag, MacroListing, Preprocessor, PreprocessorOptions,
    Unexpandable,
};
pub use scanner::{Recording, pieces, token_length};
pub use token::{Token, TokenKind, TokenSource};
