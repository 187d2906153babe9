//! The parser chooses most terminals in a quick loop over a run of tokens, and the rest one by one.
//! Both ways must give the same tree and the same errors.

use rcfe_lexer::{Token, TokenSource};
use walkdir::WalkDir;

use super::*;
use crate::AstFormat;

/// With no run to work on, the parser takes the slow way.
struct OneByOne<'p, 's, 'a>(&'p mut Preprocessor<'s, 'a>, Option<Token>);

impl TokenSource for OneByOne<'_, '_, '_> {
    fn next_tokens(&mut self) -> &[Token] {
        std::slice::from_ref(self.1.insert(self.0.next_token()))
    }
}

fn run_one_by_one<'a>(input: &Input<'_, 'a>) -> Unit<'a> {
    let session = input.session();
    let (checked, files) = input.with_tokens(&session, |tokens| {
        let tokens = &mut OneByOne(tokens, None);
        check(&session, input.options, |sema| rcfe_parser::parse(&session, tokens, sema))
    });
    into_unit(session, checked, input.options).including(files)
}

fn outcome(unit: Unit<'_>) -> (Report, Vec<u8>) {
    let mut tree = Vec::new();
    unit.write_ast(AstFormat::Tree, &mut tree).unwrap();
    (unit.into_report(), tree)
}

#[test]
fn the_length_of_a_run_of_tokens_changes_nothing() {
    let options = Options::from_args(["-ferror-limit=0"]).unwrap();
    let paths = WalkDir::new("corpus").into_iter().map(|entry| entry.unwrap().into_path());
    let mut count = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "c" || it == "cl")) {
        let (arena, name) = (Arena::new(), path.to_string_lossy());
        let source = std::fs::read(&path).unwrap();
        let input = Input::new(&arena, &name, &source, &options);
        let (quick, slow) = on_large_stack(&input.limits, || {
            (run_interleaved(&input, None), run_one_by_one(&input))
        });
        assert!(outcome(quick) == outcome(slow), "{name}");
        count += 1;
    }
    assert!(count > 100, "the corpus was not found");
}
