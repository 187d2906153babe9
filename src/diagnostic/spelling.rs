//! "Did you mean" for macros, which the stage that finds a name unknown never sees.

use rcfe_base::{Diagnostic, Typo, closest, distance};
use rcfe_platform::Session;

/// Lets each unknown name have meant a macro, where one is nearer than the earlier guess.
pub(crate) fn suggest_macros(reported: &mut [Diagnostic], session: &Session<'_>) {
    let mut misspellings = reported.iter_mut().filter(|it| it.is_misspelling).peekable();
    if misspellings.peek().is_none() {
        return;
    }
    session.symbols.borrow_mut().catch_up();
    let (sources, diagnostics) = (session.sources.borrow(), session.diagnostics.borrow());
    let name = |&(name, at): &_| (session.name(name), at);
    let macros: Vec<_> = diagnostics.macros().iter().map(name).collect();
    for diagnostic in misspellings {
        let Some(typed) = diagnostic.text.split('`').nth(1) else { continue };
        let typo = Typo::new(typed);
        let defined = macros.iter().filter(|&&(name, at)| {
            typo.may_mean(name) && sources.order(at, diagnostic.location).is_lt()
        });
        let guess = diagnostic.edits.first().map(|edit| edit.text.as_str());
        let predeclared = rcfe_lexer::opencl_macros_near(&typo, &session.language, &session.target);
        let candidates = defined.map(|it| it.0).chain(predeclared);
        // On a tie, what is declared is the likelier.
        let meant = closest(typed, candidates)
            .filter(|&name| guess.is_none_or(|it| distance(typed, name) < distance(typed, it)));
        if let Some(meant) = meant.map(str::to_owned) {
            diagnostic.suggest(&meant);
        }
    }
}
