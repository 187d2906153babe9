//! Scans a header once for all the units of a run.
//!
//! What a text's tokens mean depends on a unit's macros, but the quiet tokens that follow a token
//! don't. So a recording holds runs of those. A unit scans the first token of a run itself, and
//! copies the rest if the recording has a token at that place. If it hasn't, the unit scans on.

use std::sync::Arc;

use rcfe_base::{Location, Symbol, Symbols};

use super::{Dialect, Scanner, lexeme::token_end, skip};
use crate::{Token, TokenKind};

#[derive(Debug)]
pub struct Recording {
    /// In the text's order, each with its offset for a location and a symbol of the recording's own.
    /// An `End` stands at the end of each run.
    tokens: Vec<Token>,
    /// By symbol, the length of its spelling.
    lengths: Vec<u32>,
}

impl Recording {
    /// `text` must be shorter than 2 GiB.
    pub fn new(text: &[u8]) -> Self {
        let mut scanner = Scanner::file(text, Location::from_raw(0), Dialect::default());
        let (mut symbols, mut tokens) = (Symbols::default(), Vec::new());
        while scanner.at < text.len() {
            let (first, mut end) = (tokens.len(), scanner.location());
            while let Some(token) = scanner.next_quiet_token(&mut symbols) {
                tokens.push(token);
                end = scanner.location();
            }
            if tokens.len() > first {
                tokens.push(Token::new(TokenKind::End, end, None));
            }
            scanner.at = end_of_interruption(text, scanner.at);
        }
        tokens.shrink_to_fit();
        let length = |index| symbols.bytes(Symbol::from_index(index)).len() as u32;
        Self { tokens, lengths: (0..symbols.count()).map(length).collect() }
    }
}

/// The end of the directive, comment or intricate token at `at`. A wrong guess costs only time.
fn end_of_interruption(text: &[u8], at: usize) -> usize {
    let end = match text[at..] {
        [] => None,
        [b'#', ..] => skip::line_end(text, at, false, |_, _| {}).ok(),
        [b'/', b'*', ..] => skip::block_comment_end(text, at + 2, |_, _| {}),
        [b'/', b'/', ..] => Some(skip::physical_line_end(text, at, |_, _| {})),
        _ => Some(token_end(text, at, Dialect::default())),
    };
    end.unwrap_or(text.len())
}

/// One unit's use of a recording.
#[derive(Debug)]
pub(crate) struct Replay<'a> {
    text: &'a [u8],
    recording: Arc<Recording>,
    /// The unit's symbol for each of the recording's, once it has been met.
    symbols: Vec<Option<Symbol>>,
    /// The index of the token after the last that was copied.
    next: usize,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(text: &'a [u8], recording: Arc<Recording>) -> Self {
        Self { text, symbols: vec![None; recording.lengths.len()], recording, next: 0 }
    }

    /// The index of the recorded token at `offset`. It is nearly always a little ahead.
    #[inline]
    fn find(&self, offset: u32) -> Option<usize> {
        const NEAR: usize = 32;
        let (tokens, is_before) = (&self.recording.tokens, |it: &Token| it.location.raw() < offset);
        let index = match tokens.get(self.next..self.next + NEAR) {
            Some([first, ..]) if first.location.raw() == offset => self.next,
            Some(near @ [first, .., last]) if is_before(first) && !is_before(last) => {
                self.next + near.partition_point(is_before)
            }
            _ => tokens.partition_point(is_before),
        };
        let found = tokens.get(index)?;
        (found.location.raw() == offset && found.kind() != TokenKind::End).then_some(index)
    }
}

impl<'a> Scanner<'a> {
    /// Does what [`Self::scan_quietly`] does, with the help of a recording.
    #[inline(always)]
    pub(crate) fn replay_quietly(
        &mut self,
        replay: &mut Replay<'a>,
        symbols: &mut Symbols<'a>,
        room: &mut [Token],
        pass: impl Fn(&Token) -> bool,
    ) -> (usize, bool) {
        let Some((first, room)) = room.split_first_mut() else { return (0, false) };
        let Some(token) = self.next_quiet_token(symbols) else { return (0, false) };
        *first = token;
        if !pass(first) {
            return (0, true);
        }
        // Trigraphs and `_Pragma` give the scanner another text.
        let offset = token.location.raw() - self.start.raw();
        let Some(found) = replay.find(offset).filter(|_| std::ptr::eq(self.text, replay.text))
        else {
            return (1, false);
        };
        let (Recording { tokens, lengths }, start) = (&*replay.recording, self.start);
        let (recorded, mut count, mut is_stopped) = (&tokens[found + 1..], 0, false);
        for (place, &token) in room.iter_mut().zip(recorded) {
            let offset = token.location.raw();
            *place = token.at(start.advance(offset));
            if let Some(symbol) = token.symbol() {
                let own = &mut replay.symbols[symbol.index()];
                let spelling = || &self.text[offset as usize..][..lengths[symbol.index()] as usize];
                *place = place.respelled(*own.get_or_insert_with(|| symbols.intern(spelling())));
                is_stopped = !pass(place);
                if is_stopped {
                    break;
                }
            } else if token.kind() == TokenKind::End {
                break;
            }
            count += 1;
        }
        replay.next = found + 1 + count + usize::from(is_stopped);
        let next = tokens[replay.next];
        (self.at, self.flags) = (next.location.raw() as usize, next.flags());
        (1 + count, is_stopped)
    }
}
