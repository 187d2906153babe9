//! From the preprocessor to the parser.

use std::collections::VecDeque;

use rcfe_base::Location;
use rcfe_base::diagnostics::Entry;
use rcfe_lexer::{Preprocessor, Token, TokenKind, TokenSource};
use rcfe_platform::Session;

/// Smaller batches wake the parser more often, and larger ones let it start later.
const BATCH_LENGTH: usize = 2048;

#[derive(Default)]
pub(super) struct Batch {
    /// The first `length` are the batch's. The rest is room that stays initialized.
    tokens: Vec<Token>,
    length: usize,
    /// Each with the index of the token whose reading caused it.
    entries: VecDeque<(usize, Entry)>,
}

/// Fills a batch anew; true if the unit ends in it.
pub(super) fn read(
    session: &Session<'_>,
    source: &mut Preprocessor<'_, '_>,
    batch: &mut Batch,
) -> bool {
    let Batch { tokens, length, entries } = batch;
    *length = 0;
    while *length < BATCH_LENGTH {
        // A short unit touches little memory.
        if *length == tokens.len() {
            let blank = Token::new(TokenKind::End, Location::NONE, None);
            tokens.resize(if tokens.is_empty() { BATCH_LENGTH / 8 } else { BATCH_LENGTH }, blank);
        }
        *length += source.read_into(&mut tokens[*length..]);
        let last = *length - 1;
        session.diagnostics.borrow_mut().drain_journal(|it| entries.push_back((last, it)));
        if tokens[last].kind() == TokenKind::End {
            return true;
        }
    }
    false
}

/// The parser's end.
pub(super) struct Inlet<'s, 'a, F> {
    session: &'s Session<'a>,
    /// Replaces a batch that has been read by the next, if there is one.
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
        let last = self.batch.tokens[..self.batch.length].last().copied();
        (self.at, self.batch.length) = (0, 0);
        if last.is_none_or(|last| last.kind() != TokenKind::End) {
            (self.receive)(&mut self.batch);
        }
        if self.batch.length == 0 {
            let end = last.map_or(Location::NONE, |last| last.location);
            (self.batch.tokens, self.batch.length) =
                (vec![Token::new(TokenKind::End, end, None)], 1);
        }
    }
}

impl<F: FnMut(&mut Batch)> TokenSource for Inlet<'_, '_, F> {
    fn next_tokens(&mut self) -> &[Token] {
        if self.at == self.batch.length {
            self.refill();
        }
        let (first, Batch { tokens, length, entries }) = (self.at, &mut self.batch);
        while let Some((_, entry)) = entries.pop_front_if(|(index, _)| *index == first) {
            self.session.replay(entry);
        }
        self.at = entries.front().map_or(*length, |&(index, _)| index);
        &tokens[first..self.at]
    }
}
