//! From the preprocessor to the parser.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use rcfe_base::diagnostics::Entry;
use rcfe_base::{Location, SourceAdditions};
use rcfe_lexer::{Preprocessor, Token, TokenKind, TokenSource};
use rcfe_platform::Session;

/// Smaller batches wake the parser more often, and larger ones let it start later.
const BATCH_LENGTH: usize = 2048;
/// How many tokens the parser gets at a time, so that its own copies stay in cache.
const RUN_LENGTH: usize = 256;

pub(super) struct Batch<'a> {
    sources: SourceAdditions<'a>,
    tokens: Vec<Token>,
    /// Each with the index of the token whose reading caused it.
    entries: VecDeque<(usize, Entry)>,
}

/// Sends the unit's tokens, but for the last batch, which it returns.
pub(super) fn preprocess<'a>(
    session: &Session<'a>,
    source: &mut Preprocessor<'_, 'a>,
    send: &mut dyn FnMut(Batch<'a>),
) -> Batch<'a> {
    loop {
        let mut tokens = Vec::with_capacity(BATCH_LENGTH + RUN_LENGTH);
        let (mut entries, mut has_ended) = (VecDeque::new(), false);
        while tokens.len() < BATCH_LENGTH && !has_ended {
            let first = tokens.len();
            source.append_tokens(&mut tokens);
            has_ended = tokens[first].kind == TokenKind::End;
            session.diagnostics.borrow_mut().drain_journal(|it| entries.push_back((first, it)));
        }
        let sources = session.sources.borrow_mut().take_additions();
        let batch = Batch { sources, tokens, entries };
        if has_ended {
            return batch;
        }
        send(batch);
    }
}

/// The parser's end.
pub(super) struct Inlet<'s, 'a> {
    session: &'s Session<'a>,
    batches: Receiver<Batch<'a>>,
    /// The tokens from `at` on are still to be read. After the last batch, `End` repeats.
    tokens: Vec<Token>,
    at: usize,
    entries: VecDeque<(usize, Entry)>,
}

impl<'s, 'a> Inlet<'s, 'a> {
    pub(super) fn new(session: &'s Session<'a>, batches: Receiver<Batch<'a>>) -> Self {
        Self { session, batches, tokens: Vec::new(), at: 0, entries: VecDeque::new() }
    }

    fn receive(&mut self) {
        self.at = 0;
        let Ok(batch) = self.batches.recv() else {
            let end = self.tokens.last().map_or(Location::NONE, |last| last.location);
            return self.tokens = vec![Token::new(TokenKind::End, end, None)];
        };
        self.session.symbols.borrow_mut().catch_up();
        self.session.sources.borrow_mut().add(batch.sources);
        (self.tokens, self.entries) = (batch.tokens, batch.entries);
    }
}

impl TokenSource for Inlet<'_, '_> {
    fn next_tokens(&mut self) -> &[Token] {
        if self.at == self.tokens.len() {
            self.receive();
        }
        let first = self.at;
        while let Some((_, entry)) = self.entries.pop_front_if(|(index, _)| *index == first) {
            self.session.replay(entry);
        }
        let end = self.entries.front().map_or(self.tokens.len(), |&(index, _)| index);
        self.at = end.min(first + RUN_LENGTH);
        &self.tokens[first..self.at]
    }
}
