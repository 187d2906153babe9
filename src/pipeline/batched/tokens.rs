//! From the preprocessor to the parser.

use std::collections::VecDeque;

use rcfe_base::Location;
use rcfe_base::diagnostics::Entry;
use rcfe_lexer::{Preprocessor, Token, TokenKind, TokenSource};
use rcfe_platform::Session;

/// Smaller batches wake the parser more often, and larger ones let it start later.
const BATCH_LENGTH: usize = 2048;
/// How many tokens the parser gets at a time, so that its own copies stay in cache.
const RUN_LENGTH: usize = 256;

#[derive(Default)]
pub(super) struct Batch {
    tokens: Vec<Token>,
    /// Each with the index of the token whose reading caused it.
    entries: VecDeque<(usize, Entry)>,
}

/// Fills an empty batch; true if the unit ends in it.
pub(super) fn read(
    session: &Session<'_>,
    source: &mut Preprocessor<'_, '_>,
    batch: &mut Batch,
) -> bool {
    let Batch { tokens, entries } = batch;
    tokens.reserve(BATCH_LENGTH + RUN_LENGTH);
    while tokens.len() < BATCH_LENGTH {
        let first = tokens.len();
        source.append_tokens(tokens);
        session.diagnostics.borrow_mut().drain_journal(|it| entries.push_back((first, it)));
        if tokens[first].kind == TokenKind::End {
            return true;
        }
    }
    false
}

/// The parser's end.
pub(super) struct Inlet<'s, 'a, F> {
    session: &'s Session<'a>,
    /// Fills an empty batch, if there is another.
    receive: F,
    /// The tokens from `at` on are still to be read. After the last batch, `End` repeats.
    batch: Batch,
    at: usize,
}

impl<'s, 'a, F: FnMut(&mut Batch)> Inlet<'s, 'a, F> {
    pub(super) fn new(session: &'s Session<'a>, receive: F) -> Self {
        Self { session, receive, batch: Batch::default(), at: 0 }
    }

    fn refill(&mut self) {
        let last = self.batch.tokens.last().copied();
        self.at = 0;
        self.batch.tokens.clear();
        if last.is_none_or(|last| last.kind != TokenKind::End) {
            (self.receive)(&mut self.batch);
        }
        if self.batch.tokens.is_empty() {
            let end = last.map_or(Location::NONE, |last| last.location);
            self.batch.tokens.push(Token::new(TokenKind::End, end, None));
        }
    }
}

impl<F: FnMut(&mut Batch)> TokenSource for Inlet<'_, '_, F> {
    fn next_tokens(&mut self) -> &[Token] {
        if self.at == self.batch.tokens.len() {
            self.refill();
        }
        let (first, Batch { tokens, entries }) = (self.at, &mut self.batch);
        while let Some((_, entry)) = entries.pop_front_if(|(index, _)| *index == first) {
            self.session.replay(entry);
        }
        let end = entries.front().map_or(tokens.len(), |&(index, _)| index);
        self.at = end.min(first + RUN_LENGTH);
        &tokens[first..self.at]
    }
}
