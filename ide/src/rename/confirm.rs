//! Compares a unit before and after a renaming.

use rcfe_base::Location;
use rcfe_lexer::TokenKind;

use super::{RenameError, Site, refuse};
use crate::Index;

/// Succeeds if `after` is `before` with some of its `old` names now `new`, and nothing else changed.
pub fn confirm(
    before: Index<'_, '_>,
    after: Index<'_, '_>,
    old: &str,
    new: &str,
) -> Result<(), RenameError> {
    let sources = &before.tree.sources;
    let place = |at: Location| match before.token(sources.written_location(at)) {
        Some(extent) => format!(" at {}", Site::new(before, extent)),
        None => String::new(),
    };
    // Where a run of tokens ends depends on which names have been met, and the end repeats.
    let tokens = |index: Index<'_, '_>| {
        let all = &index.recording.preprocessor.tokens;
        all.iter().position(|token| token.kind() == TokenKind::End).unwrap_or(all.len())
    };
    let pairs = before.recording.preprocessor.tokens[..tokens(before)].iter();
    for (&one, &other) in pairs.zip(&after.recording.preprocessor.tokens) {
        let (was, is) = (before.spelling(one), after.spelling(other));
        if was == is || (was, is) == (old.as_bytes(), new.as_bytes()) {
            continue;
        }
        let place = place(one.location);
        if (one.kind(), other.kind()) != (TokenKind::String, TokenKind::String) {
            let [was, is] = [was, is].map(String::from_utf8_lossy);
            return refuse(format!("a macro would turn `{was}`{place} into `{is}`"));
        }
        // `__TIME__` changes by itself, and the message of an `assert` should follow the name.
        if String::from_utf8_lossy(was).contains(old) && !sources.is_in_system_macro(one.location) {
            return refuse(format!("a macro makes a string of `{old}`{place}"));
        }
    }
    if tokens(before) != tokens(after) {
        return refuse(format!("`{new}` would change what the preprocessor gives"));
    }

    // Entities are numbered in the order of their declarations, so equal meanings have equal ids.
    let (ones, others) = (before.occurrences(), after.occurrences());
    let mut pairs = ones.iter().zip(others);
    let changed = pairs.find(|(one, other)| (one.entity, one.role) != (other.entity, other.role));
    match changed {
        None if ones.len() == others.len() => Ok(()),
        None => refuse(format!("`{new}` would change what other names mean")),
        Some((one, _)) => {
            let (name, site) = (before.entity(one.entity).name, Site::new(before, one.site));
            refuse(format!("`{new}` is taken: the `{name}` at {site} would mean something else"))
        }
    }
}
