//! Seeded properties of the token stream, on random mixtures of macros, directives and tokens.

mod support;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rcfe_lexer::{Preprocessor, Token, TokenKind, literal};
use rcfe_platform::Session;

fn preprocess<T>(
    source: &str,
    read: impl FnOnce(&Session<'_>, &mut Preprocessor<'_, '_>) -> T,
) -> T {
    support::preprocess(
        source,
        &support::Header { text: b"included id(2)", is_recorded: false },
        read,
    )
}

fn tokens(preprocessor: &mut Preprocessor<'_, '_>) -> Vec<Token> {
    std::iter::repeat_with(|| preprocessor.next_token())
        .take_while(|token| token.kind() != TokenKind::End)
        .collect()
}

fn spellings(source: &str) -> Vec<(TokenKind, Vec<u8>)> {
    preprocess(source, |session, preprocessor| {
        let spelled = |token: Token| (token.kind(), literal::spelling(token, session).to_vec());
        tokens(preprocessor).into_iter().map(spelled).collect()
    })
}

const MACROS: &str = "#define NONE\n#define id(x) x\n#define swap(a, b) b-a.b\n#define s(...) #__VA_ARGS__\n\
    #define cat(a, ...) a ## __VA_OPT__(__VA_ARGS__ ## a)\n";

/// Pieces that are valid in any order, and that tend to run together.
const TOKENS: &[&str] = &[
    "a",
    "L",
    "u8",
    "1",
    "1e",
    ".",
    "+",
    "-",
    ">",
    "<",
    "=",
    "/ ",
    "* ",
    " %",
    " :",
    "&",
    "\"s\"",
    "'c'",
    " ",
    "\n",
    "\\\n",
    "/**/",
    " NONE ",
    " id(+)",
    " id(/)",
    " id(*)",
    " id(L)",
    " id(id(1e))",
    " id(.)",
    " swap(,)",
    " swap(id(e), >)",
    " s(\"a\" b)",
    " cat(x, y)",
    " cat(<)",
    "\n#include \"other.h\"\n",
    " id(_Pragma(\"p q\") a)",
];

const DEBRIS: &[&str] = &[
    "\n#define ",
    "\n#undef ",
    "\n#if ",
    "\n#elif ",
    "\n#else",
    "\n#endif",
    "\n#ifndef ",
    "\n#include ",
    "\n#embed ",
    "\n#line ",
    "\n#pragma ",
    "\n%:",
    "\n",
    "\r",
    " id",
    " swap",
    " cat",
    " s",
    " x",
    " defined",
    " _Pragma",
    " __VA_OPT__",
    " __VA_ARGS__",
    " __has_include",
    " __has_embed",
    " __has_feature",
    " __LINE__",
    "GCC diagnostic",
    "push_macro",
    "(",
    "(",
    ")",
    ")",
    ",",
    "...",
    "#",
    "##",
    "\"",
    "'",
    "\"other.h\"",
    "<",
    ">",
    "/*",
    "*/",
    "/",
    "*",
    "\\",
    "??/",
    "??=",
    "?",
    ":",
    "0",
    "1",
    "0x",
    "e",
    "u",
    "\\u",
    "\\x",
    "é",
    "\u{a0}",
    "\0",
    " id(",
    " cat(",
];

const ARGUMENT_PIECES: &[&str] = &[
    "a",
    "1",
    " ",
    "\n",
    "(",
    ")",
    ",",
    ",",
    "\"),\"",
    "\"\\\",\"",
    "\"",
    "')'",
    "/*)*/",
    "//)\n",
    "/",
    "*",
    "\\\n",
    "%",
    ":",
    "\n#if 0\n)\n#endif\n",
    "\n%:error\n",
    "<",
    "\n<<<<<<< ours\n",
    "\0",
    "\u{a0}",
    "off(",
];

fn mixture(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let pieces = prop::collection::vec(prop::sample::select(pieces), 0..40);
    pieces.prop_map(|pieces| format!("{MACROS}{}", pieces.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_output_reads_back_as_the_same_tokens(source in mixture(TOKENS), has_markers: bool) {
        let mut output = Vec::new();
        preprocess(&source, |_, preprocessor| preprocessor.print(&mut output, has_markers)).unwrap();
        prop_assert_eq!(spellings(&source), spellings(str::from_utf8(&output).unwrap()));
    }

    #[test]
    fn locations_are_in_the_order_of_the_tokens(source in mixture(TOKENS)) {
        preprocess(&source, |session, preprocessor| {
            let (tokens, sources) = (tokens(preprocessor), session.sources.borrow());
            for pair in tokens.windows(2) {
                assert!(sources.order(pair[0].location, pair[1].location).is_lt(), "{pair:?}");
            }
        });
    }

    #[test]
    fn a_recording_changes_no_token(valid in mixture(TOKENS), any in mixture(DEBRIS), at_a_time in 1..9usize) {
        support::assert_replays(valid.replace("#include", "#undef").as_bytes(), at_a_time);
        support::assert_replays(any.as_bytes(), at_a_time);
    }

    /// A macro's first use collects its arguments, and later ones may pass over them.
    #[test]
    fn ignored_arguments_end_where_collected_ones_do(pieces in prop::collection::vec(prop::sample::select(ARGUMENT_PIECES), 0..9), parameters in "(a|a,b|a,\\.\\.\\.|\\.\\.\\.|)") {
        let outcome = |earlier: &str| {
            let (given, any) = (pieces.concat(), if parameters == "a,b" { "(,)" } else { "()" });
            let source = format!("#define off({parameters}) [\n#define all({parameters}) [\n{earlier}{any} off({given})) x\n");
            preprocess(&source, |session, preprocessor| {
                let tokens = Vec::from_iter(tokens(preprocessor).iter().map(|it| (it.kind(), it.is_after_space())));
                let reported = session.diagnostics.borrow_mut().take_reported();
                (tokens, Vec::from_iter(reported.into_iter().map(|it| (it.text.clone(), it.location))))
            })
        };
        prop_assert_eq!(outcome("off"), outcome("all"));
    }

    #[test]
    fn any_text_ends_and_its_tokens_have_places(source in mixture(DEBRIS)) {
        preprocess(&source, |session, preprocessor| {
            for token in tokens(preprocessor) {
                match token.kind() {
                    TokenKind::Number => _ = literal::number(token, session),
                    TokenKind::Character => _ = literal::character(token, session),
                    TokenKind::String => _ = literal::string(&[token], session),
                    TokenKind::Stray => literal::report_stray(token, session),
                    _ => {}
                }
                assert!(session.sources.borrow().position(token.location).is_some(), "{token:?}");
            }
            assert_eq!(preprocessor.next_token().kind(), TokenKind::End);
        });
    }
}
