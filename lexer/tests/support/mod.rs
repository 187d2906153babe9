//! Runs the preprocessor alone. The lexer's fuzz target uses this file too.

use std::io;
use std::path::Path;
use std::sync::Arc;

use rcfe_base::diagnostics::WarningPolicy;
use rcfe_base::{Arena, Limits};
use rcfe_lexer::{
    Features, IncludeProvider, Preprocessor, PreprocessorOptions, Recording, Token, TokenKind,
    literal,
};
use rcfe_platform::{Language, Session, Standard, Target};

struct NoFeatures;

impl Features for NoFeatures {
    fn has_builtin(&self, _: &str) -> bool {
        false
    }
    fn has_attribute(&self, _: &str) -> bool {
        false
    }
    fn has_declspec_attribute(&self, _: &str) -> bool {
        false
    }
    fn has_standard_attribute(&self, _: Option<&str>, _: &str) -> u32 {
        0
    }
    fn is_keyword(&self, _: &str) -> bool {
        false
    }
}

/// The one header, `other.h`.
pub struct Header<'t> {
    pub text: &'t [u8],
    pub is_recorded: bool,
}

impl IncludeProvider for Header<'_> {
    fn read(&self, path: &Path, _: u64) -> io::Result<Arc<Vec<u8>>> {
        path.ends_with("other.h")
            .then(|| Arc::new(self.text.to_vec()))
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn recording(&self, _: &Path, text: &[u8]) -> Option<Arc<Recording>> {
        self.is_recorded.then(|| Arc::new(Recording::new(text)))
    }
}

pub fn preprocess<T>(
    source: &str,
    header: &Header<'_>,
    read: impl FnOnce(&Session<'_>, &mut Preprocessor<'_, '_>) -> T,
) -> T {
    let (arena, mut options, mut limits) =
        (Arena::new(), PreprocessorOptions::default(), Limits::default());
    (limits.tokens, limits.nesting, options.omits_library_headers) = (2000, 8, true);
    let (language, target) =
        (Language::c(Standard::C17, false), Target::from_triple("x86_64-linux-gnu").unwrap());
    let session = Session::new(&arena, language, target, limits, WarningPolicy::default());
    let text = source.as_bytes();
    read(&session, &mut Preprocessor::new(&session, &options, header, &NoFeatures, "main.c", text))
}

/// Asserts that a header gives the same tokens and diagnostics with a recording as without, when it
/// is read twice, so many tokens at a time.
pub fn assert_replays(text: &[u8], at_a_time: usize) {
    let outcome = |is_recorded| {
        preprocess(
            &"#include \"other.h\"\n".repeat(2),
            &Header { text, is_recorded },
            |session, preprocessor| {
                let (mut room, mut tokens) =
                    (vec![preprocessor.next_token(); at_a_time], Vec::<Token>::new());
                while tokens.last().is_none_or(|last| last.kind() != TokenKind::End) {
                    let count = preprocessor.read_into(&mut room);
                    tokens.extend(&room[..count]);
                }
                let spellings = Vec::from_iter(
                    tokens.iter().map(|&it| literal::spelling(it, session).to_vec()),
                );
                let reported = session.diagnostics.borrow_mut().take_reported();
                (tokens, spellings, format!("{reported:?}"))
            },
        )
    };
    assert_eq!(outcome(true), outcome(false));
}
