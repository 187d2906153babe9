//! The pragmas that the preprocessor hands on.

mod attribute;
mod intrinsics;
mod loop_hint;
mod state;

use rcfe_base::messages;
use rcfe_lexer::TokenKind;

use crate::context::Context;
use crate::token::{Terminal, Token};

messages! {
    UNKNOWN: Off("unknown-pragmas") "this pragma is unknown, and is ignored";
    UNKNOWN_OPENCL: Warning("unknown-pragmas") "this `OPENCL` pragma is unknown, and is ignored";
    OPENMP_IS_OFF: Off("source-uses-openmp") "OpenMP is off, so this directive is ignored";
    MALFORMED: Warning("ignored-pragmas") "this pragma is ignored, since it isn't of the form `{}`";
}

/// Pragmas that only steer code generation, by their first words.
const FOR_CODE_GENERATION: &[(&str, &[&str])] = &[
    ("STDC", &["FP_CONTRACT", "FENV_ACCESS", "FENV_ROUND", "CX_LIMITED_RANGE"]),
    (
        "clang",
        &[
            "fp",
            "optimize",
            "assume_nonnull",
            "max_tokens_here",
            "max_tokens_total",
            "unsafe_buffer_usage",
            "atomic",
            "riscv",
        ],
    ),
    ("float_control", &[]),
    ("region", &[]),
    ("endregion", &[]),
    ("mark", &[]),
];

/// Likewise under `-fms-extensions`.
const FOR_MICROSOFT_CODE_GENERATION: &[&str] = &[
    "alloc_text",
    "bss_seg",
    "code_seg",
    "const_seg",
    "data_seg",
    "fenv_access",
    "function",
    "intrinsic",
    "optimize",
    "pointers_to_members",
    "runtime_checks",
    "section",
    "strict_gs_check",
    "warning",
];

impl Context<'_, '_> {
    /// Reads the rest of a pragma's line.
    pub(crate) fn pragma_tokens(&self) -> Vec<Token> {
        let is_inside =
            |token: &Token| token.kind != TokenKind::PragmaEnd && token.terminal != Terminal::End;
        std::iter::repeat_with(|| self.next()).take_while(is_inside).collect()
    }

    /// Reads the pragma that `start` opens. One that is a part of a statement becomes a token.
    pub(crate) fn pragma(&self, start: Token) -> Option<Token> {
        let tokens = self.pragma_tokens();
        let word = |index: usize| tokens.get(index).map_or("", |&token| self.word(token));
        let first = *tokens.first()?;
        match (word(0), word(1)) {
            ("unroll" | "nounroll" | "unroll_and_jam" | "nounroll_and_jam", _) => {
                return self.unroll_pragma(start, &tokens);
            }
            ("GCC", "unroll" | "nounroll") => return self.unroll_pragma(start, &tokens[1..]),
            ("clang", "loop") => return self.loop_pragma(start, &tokens[1..]),
            ("omp", _) if self.session.language.openmp => self.openmp_pragma(start, &tokens),
            ("omp", _) => self.report(OPENMP_IS_OFF.at(first).help("enable it with -fopenmp")),
            _ if self.state_pragma(&tokens) => {}
            ("OPENCL", _) if self.session.language.is_opencl() => {
                self.report(UNKNOWN_OPENCL.at(*tokens.get(1).unwrap_or(&first)));
            }
            (name, _)
                if self.session.language.microsoft
                    && FOR_MICROSOFT_CODE_GENERATION.contains(&name) => {}
            (space, name) => {
                let is_known = FOR_CODE_GENERATION.iter().any(|&(first, seconds)| {
                    first == space && (seconds.is_empty() || seconds.contains(&name))
                });
                if !is_known {
                    self.report(UNKNOWN.at(first));
                }
            }
        }
        None
    }
}
